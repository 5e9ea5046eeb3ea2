"""A lesson as a session: the tutor plays the other seats, at a pace that can be followed."""

import asyncio
from collections.abc import Sequence
from typing import Any

from client.i18n.answers import spell
from client.i18n.messages import client_texts
from client.model import Command, GameEvent, Phrase, Player, Session, TableSnapshot
from net.problem import Problem
from rules.core.errors import Refused
from rules.core.game import Game
from rules.core.lesson import LEARNER, Tutor
from rules.core.observation import Observation, observe
from rules.core.questions import Value, freeze

PACE = 1.2
_BEGIN = Command("begin", Phrase("learn.begin"), pressing=True)
_SHOW = Command("show", Phrase("learn.show"))
_AGAIN = Command("again", Phrase("learn.again"))


class LessonSession(Session):
    def __init__(self, game: Game[Any, Any], name: str, lang: str, pace: float) -> None:
        super().__init__()
        lesson = game.lesson()
        if lesson is None:
            raise Problem("no_lesson", game=game.info.id)
        self._game, self._lesson, self._lang, self._pace = game, lesson, lang, pace
        self._texts = client_texts(lang)
        bots = [self._texts.text("learn.bot", seat=seat + 1) for seat in range(1, lesson.seats)]
        self._players = [Player(name), *(Player(bot, bot=True) for bot in bots)]
        # A learner is stuck after trying another move than the one taught.
        self._begun = self._is_stuck = False
        self._next_move: asyncio.Handle | None = None
        self._open()

    @property
    def snapshot(self) -> TableSnapshot:
        return self._snapshot

    def answer(self, prompt_id: int, answer: Value) -> None:
        if all(asked.id != prompt_id for asked in self._snapshot.prompts):
            raise Refused("refused.turn")
        try:
            self._tutor.answer(answer)
        except Refused as refusal:
            if refusal.key != "refused.lesson":
                raise
            self._is_stuck = True
            raise Problem("lesson_move", move=self._taught_move()) from None
        self._taught += 1
        self._is_stuck = False
        self._moved()

    def commands(self) -> Sequence[Command]:
        if not self._begun:
            return (_BEGIN,)
        help_out = _SHOW._replace(pressing=self._is_stuck)
        return (help_out, _AGAIN) if self._snapshot.prompts else (_AGAIN,)

    def run(self, command_id: str) -> None:
        if command_id == _AGAIN.id:
            self.close()
            self._open()
            self.changed()
        elif command_id == _BEGIN.id and not self._begun:
            self._begun = True
            self._moved()
        elif command_id == _SHOW.id and self._snapshot.prompts:
            self.answer(self._snapshot.prompts[0].id, self._tutor.beat.answer)

    def close(self) -> None:
        if self._next_move:
            self._next_move.cancel()

    def _open(self) -> None:
        self._tutor = Tutor(self._game, self._lesson)
        self._snapshot = TableSnapshot(self._game, self._tutor.setup, self._players, LEARNER)
        self._words = self._game.words(self._lang, self._tutor.setup, self._snapshot.names)
        self._begun = self._is_stuck = False
        self._inputs = self._taught = 0
        self._observe()
        self._snapshot.tip, self._snapshot.awaited = self._words.text("lesson.intro"), ()

    def _taught_move(self) -> str:
        question = self._snapshot.prompts[0].prompt.question
        answer = question.check(self._tutor.beat.answer)
        return spell(self._words, self._snapshot.view, question, answer)

    def _observe(self) -> Observation:
        match, snapshot = self._tutor.match, self._snapshot
        seen = observe(match, match.take_happenings(), LEARNER)
        snapshot.log += [GameEvent(self._inputs, event) for event in seen.events]
        snapshot.view, snapshot.prompts = freeze(seen.view), ()
        snapshot.awaited, snapshot.outcome = seen.awaited, seen.outcome
        self._inputs += 1
        return seen

    def _moved(self) -> None:
        """Shows the game as it stands. Another seat's move is shown after time to take this in."""
        snapshot = self._snapshot
        view, lines = snapshot.view, len(snapshot.log)
        seen = self._observe()
        if snapshot.outcome:
            snapshot.phase, snapshot.tip = "over", self._words.text("lesson.outro")
        elif self._tutor.play_other():
            snapshot.tip, snapshot.awaited = self._texts.text("learn.watch"), ()
            pause = self._pace if (view, lines) != (snapshot.view, len(snapshot.log)) else 0
            self._next_move = asyncio.get_running_loop().call_later(pause, self._moved)
        else:
            steps = sum(beat.seat == LEARNER for beat in self._lesson.beats)
            tip = self._words.text(self._tutor.beat.tip)
            snapshot.tip = self._texts.text("learn.tip", step=self._taught + 1, of=steps, tip=tip)
            snapshot.prompts = [asked for asked in seen.prompts if not asked.is_aside]
            # The tutor holds the other seats' answers until the learner has given theirs.
            snapshot.awaited = (LEARNER,)
        self.changed()
