"""A lesson as a sitting: the tutor plays the other seats, at a pace that can be followed."""

import asyncio
import sys
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from client.screens import show
from client.sitting import Command, Happened, Phrase, Picture, Player, Sitting
from client.spelling import spell
from client.wording import client_texts
from net.problem import Problem
from rules.core.errors import Refused
from rules.core.game import Game
from rules.core.lesson import LEARNER, Tutor
from rules.core.questions import Value, freeze
from rules.core.sight import Sight, sight

PACE = 1.2
_BEGIN = Command("begin", Phrase("learn.begin"), pressing=True)
_SHOW = Command("show", Phrase("learn.show"))
_AGAIN = Command("again", Phrase("learn.again"))


async def teach(game: Game[Any, Any], name: str, lang: str, plain: bool) -> bool:
    """Until the learner leaves. Returns whether that was at the end."""
    with closing(LessonSitting(game, name, lang, PACE if sys.stdin.isatty() else 0)) as sitting:
        await show(sitting, lang, plain)
    return sitting.picture.outcome is not None


class LessonSitting(Sitting):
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
        self._next_look: asyncio.Handle | None = None
        self._open()

    @property
    def picture(self) -> Picture:
        return self._picture

    def answer(self, prompt_id: int, answer: Value) -> None:
        if all(posed.id != prompt_id for posed in self._picture.prompts):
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
        return (help_out, _AGAIN) if self._picture.prompts else (_AGAIN,)

    def run(self, command_id: str) -> None:
        if command_id == _AGAIN.id:
            self.close()
            self._open()
            self.changed()
        elif command_id == _BEGIN.id and not self._begun:
            self._begun = True
            self._moved()
        elif command_id == _SHOW.id and self._picture.prompts:
            self.answer(self._picture.prompts[0].id, self._tutor.beat.answer)

    def close(self) -> None:
        if self._next_look:
            self._next_look.cancel()

    def _open(self) -> None:
        self._tutor = Tutor(self._game, self._lesson)
        self._picture = Picture(self._game, self._tutor.setup, self._players, LEARNER)
        self._words = self._game.words(self._lang, self._tutor.setup, self._picture.names)
        self._begun = self._is_stuck = False
        self._inputs = self._taught = 0
        self._look()
        self._picture.tip = self._words.text("lesson.intro")

    def _taught_move(self) -> str:
        question = self._picture.prompts[0].prompt.question
        answer = question.check(self._tutor.beat.answer)
        return spell(self._words, self._picture.view, question, answer)

    def _look(self) -> Sight:
        match, picture = self._tutor.match, self._picture
        seen = sight(match, match.take_happenings(), LEARNER)
        picture.log += [Happened(self._inputs, event) for event in seen.events]
        picture.view, picture.prompts = freeze(seen.view), ()
        picture.awaited, picture.outcome = seen.awaited, seen.outcome
        self._inputs += 1
        return seen

    def _moved(self) -> None:
        """Shows the game as it stands. Another seat's move is shown after time to take this in."""
        picture = self._picture
        view, lines = picture.view, len(picture.log)
        seen = self._look()
        if picture.outcome:
            picture.phase, picture.tip = "over", self._words.text("lesson.outro")
        elif self._tutor.play_other():
            picture.tip = self._texts.text("learn.watch")
            pause = self._pace if (view, lines) != (picture.view, len(picture.log)) else 0
            self._next_look = asyncio.get_running_loop().call_later(pause, self._moved)
        else:
            steps = sum(beat.seat == LEARNER for beat in self._lesson.beats)
            tip = self._words.text(self._tutor.beat.tip)
            picture.tip = self._texts.text("learn.tip", step=self._taught + 1, of=steps, tip=tip)
            picture.prompts = [posed for posed in seen.prompts if posed.id > 0]
        self.changed()
