"""The suite that every game inherits: subclass `GameSuite` and describe the game.

`PARAVENT_GAMES=2000 pytest -k conserve` plays that many games instead of the usual slice.
"""

import copy
import os
import random
import re
import subprocess
import sys
from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import cycle, islice
from typing import Any, Final, TypeAlias

import pytest

from rules.core.bots import LEVELS, Bot
from rules.core.catalog import LANGUAGES, load_texts
from rules.core.errors import Refused
from rules.core.flow import Alarm, Answered, Expired, Race
from rules.core.game import Game, Setup
from rules.core.lesson import LEARNER, Tutor
from rules.core.library import is_slow_play
from rules.core.match import Closed, Input
from rules.core.observation import Observation
from rules.core.questions import Prompt, Value
from rules.core.state import REFEREE, SPECTATOR, Event, Viewer, events_for
from rules.core.testing.run import MOST_INPUTS, Run, as_received, fingerprint, nested, options_of
from rules.core.testing.take_backs import TakeBackTrial
from rules.core.words import Words

AnyGame: TypeAlias = Game[Any, Any]
Options: TypeAlias = Mapping[str, str]

NONSENSE: Final = ["nonsense", ("nonsense", 1), 10**9, None, {"x": 1}, (("nonsense", None),), 0.5]


class GameSuite:
    game: AnyGame
    # Option sets to cycle through; give one as (seats, options) if it needs that seat count.
    variants: Sequence[Options | tuple[int, Options]] = ({},)
    # How many games the quick checks play.
    games = 24
    # Kinds of event that may show a seat something that was hidden from it.
    reveals: Collection[str] = frozenset()
    has_secrets = False

    def check_conserved(self, state: Any, setup: Setup[Any]) -> None:
        """Assert that no component has appeared or vanished. Called between steps."""
        raise NotImplementedError

    def disguise(self, state: Any, viewer: Viewer, rng: random.Random) -> None:
        """Change, between two steps, only what `viewer` can't know."""
        raise NotImplementedError

    def may_reveal(self, event: Event, viewer: Viewer) -> bool:
        """Whether, from this event on, `viewer` may tell two disguises apart."""
        return event["kind"] in self.reveals

    def teaches(self, event: Event, viewer: Viewer) -> bool:
        """Whether this event shows `viewer` a secret, so that its move must be final."""
        return self.may_reveal(event, viewer)

    def tables(self) -> Iterator[tuple[int, Options]]:
        info = self.game.info
        for variant in self.variants:
            if isinstance(variant, tuple):
                yield variant
            else:
                yield from ((n, variant) for n in range(info.least_seats, info.most_seats + 1))

    def runs(
        self, count: int = 0, level: str = "random", rewindable: bool = False
    ) -> Iterator[Run]:
        tables = list(self.tables())
        random.Random(0).shuffle(tables)
        for seed, table in enumerate(islice(cycle(tables), count or len(tables))):
            yield Run(self.game, *table, seed, level, rewindable=rewindable)

    def watched(self, between_steps: Callable[[Any], None]) -> AnyGame:
        """The game, calling `between_steps(state)` before each step."""
        game = copy.copy(self.game)

        def step(state: Any) -> Awaitable[None]:
            between_steps(state)
            return self.game.step(state)

        game.step = step  # type: ignore[method-assign]
        return game

    def test_games_end_and_conserve_their_components(self) -> None:
        tables = list(self.tables())
        count = int(os.environ.get("PARAVENT_GAMES", max(self.games, len(tables))))
        for seed, (seats, options) in enumerate(islice(cycle(tables), count)):
            setup = self.game.setup(seats, options)
            game = self.watched(partial(self._check_conserved, setup))
            *_, run = Run(game, seats, options, seed)
            assert run.match.outcome and set(run.match.outcome.winners) <= set(range(seats))

    def _check_conserved(self, setup: Setup[Any], state: Any) -> None:
        self.check_conserved(state, setup)

    def test_an_alarm_is_set_only_in_slow_play(self) -> None:
        for run in self.runs():
            if not is_slow_play(self.game.info.id, run.setup.options):
                for _ in islice(run, 50):
                    assert not any(isinstance(timer, Alarm) for timer in run.match.timers())

    def test_a_refused_answer_changes_nothing(self) -> None:
        for run in self.runs(3):
            for _ in islice(run, 0, 600, 13):
                before = copy.deepcopy(run.match.state), run.sent(0), run.match.request
                for seat in range(run.seats):
                    prompt = run.match.prompt(seat)
                    for answer in NONSENSE[1:] if prompt else NONSENSE:
                        with pytest.raises(Refused):
                            run.match.apply(Answered(seat, answer))
                assert (run.match.state, run.sent(0), run.match.request) == before

    def test_a_replay_gives_the_same_game(self) -> None:
        for run in self.runs(3):
            twin = Run(self.game, run.seats, run.setup.options, run.seed)
            while not run.match.outcome:
                move = run.next_input()
                run.apply(move)
                twin.apply(copy.deepcopy(move))
                assert twin.happenings == run.happenings
            assert (twin.match.state, twin.match.outcome) == (run.match.state, run.match.outcome)

    def test_a_replay_does_not_depend_on_the_hash_seed(self) -> None:
        setups = [run.setup for run in self.runs(2)]
        tables = [(self.game.info.id, each.edition, each.seats, each.options) for each in setups]
        code = f"import {fingerprint.__module__} as m; print([m.fingerprint(*t) for t in {tables}])"
        env = os.environ | {"PYTHONHASHSEED": "4242"}
        other = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
        assert other.strip() == str([fingerprint(*table) for table in tables])

    def test_a_take_back_restores_every_view_and_never_repeats_chance(self) -> None:
        for run in self.runs(3, rewindable=True):
            TakeBackTrial(run).play()

    def test_no_move_that_reveals_a_secret_can_be_taken_back(self) -> None:
        for run in self.runs(3, rewindable=True):
            for _ in run:
                offers = [run.match.take_back_offer(seat) for seat in range(run.seats)]
                if any(offer.refusal is None for offer in offers):
                    assert not run.used_chance
                    for viewer in range(run.seats):
                        events = events_for(run.happenings, viewer)
                        assert not [each for each in events if self.teaches(each, viewer)]

    def snapshots(self, run: Run, count: int) -> list[Any]:
        """States from between the steps of a game like `run`."""
        taken: list[Any] = []
        rng = random.Random(run.seed)

        def take(state: Any) -> None:
            if rng.random() < 1 / (1 + len(taken)):
                taken.append(copy.deepcopy(state))

        list(Run(self.watched(take), run.seats, run.setup.options, run.seed))
        return rng.sample(taken, min(count, len(taken)))

    def test_a_game_goes_on_from_any_snapshot(self) -> None:
        for run in self.runs(2):
            for state in self.snapshots(run, 3):
                *_, resumed = Run(self.game, run.seats, run.setup.options, 1, state=state)
                assert resumed.match.outcome

    def twins(self, game: AnyGame, level: str = "random") -> Iterator[tuple[Viewer, Run, Run]]:
        """Pairs of runs that differ only in what one viewer can't know."""
        for run in self.runs(max(4, self.games // 3)):
            for number, state in enumerate(self.snapshots(run, 8)):
                viewer = run.rng.choice([*range(run.seats), *range(run.seats), SPECTATOR])
                state.happenings.clear()
                other = copy.deepcopy(state)
                self.disguise(other, viewer, run.rng)
                if other != state:
                    table = game, run.seats, run.setup.options, number, level
                    yield viewer, Run(*table, state, True), Run(*table, other, True)

    def check_secrecy(self, game: AnyGame) -> int:
        """Returns how many inputs were compared."""
        compared = 0
        for viewer, one, other in self.twins(game):
            for _ in range(80):
                seen, seen_otherwise = one.sent(viewer), other.sent(viewer)
                if seen != seen_otherwise:
                    events = (*seen[0].events, *seen_otherwise[0].events)
                    if not any(self.may_reveal(event, viewer) for event in events):
                        assert seen == seen_otherwise, f"a secret reaches viewer {viewer}"
                    break
                compared += 1
                if one.match.outcome or not (move := _legal_in_both(one, other)):
                    break
                one.apply(move)
                other.apply(move)
        return compared

    def test_secrets_stay_secret(self) -> None:
        if self.has_secrets:
            assert self.game.has_secrets
            assert self.check_secrecy(self.game) > 50
            return
        for run in self.runs(3):
            for _ in run:
                assert run.observe(REFEREE).events == run.observe(SPECTATOR).events
                assert run.observe(REFEREE).view == run.observe(SPECTATOR).view

    def test_a_planted_leak_is_caught(self) -> None:
        if not self.has_secrets:
            pytest.skip("this game hides nothing")
        leaky = copy.copy(self.game)
        face_up = partial(self.game.view, viewer=REFEREE)
        leaky.view = lambda state, viewer: face_up(state)  # type: ignore[method-assign]
        with pytest.raises(AssertionError, match="a secret reaches"):
            self.check_secrecy(leaky)

    def test_hidden_state_cannot_change_a_bots_choice(self) -> None:
        if not self.has_secrets:
            pytest.skip("this game hides nothing")
        compared = 0
        for viewer, *pair in self.twins(self.game):
            seen = [run.sent(viewer)[0] for run in pair]
            if viewer is not SPECTATOR and seen[0] == seen[1] and seen[0].prompts:
                answers = []
                for run in pair:  # straight from the match, as in a simulation
                    bot = self.game.bot("strong", viewer, run.setup, random.Random(0))
                    own = run.observe(viewer)
                    bot.observe(own.events)
                    answers.append(bot.answer(own.view, own.prompts[0].prompt))
                assert answers[0] == answers[1]
                compared += 1
        assert compared

    @pytest.mark.parametrize("level", LEVELS[1:])
    def test_bots_finish_a_game_on_what_the_network_brings(self, level: str) -> None:
        if level not in self.game.bot_types():
            pytest.skip(f"this game has no {level} bot")
        (run,) = self.runs(1, level)
        for bot in run.playout.bots:
            bot.answer = _over_the_network(bot, run)  # type: ignore[method-assign,assignment]
        assert list(run)[-1].match.outcome

    @pytest.mark.parametrize("lang", LANGUAGES)
    def test_everything_sent_can_be_put_into_words(self, lang: str) -> None:
        for run in self.runs(max(3, self.games // 6)):
            words = self.game.words(lang, run.setup, [f"P{seat}" for seat in range(run.seats)])
            for _ in run:
                asked = run.match.prompted()
                viewers: list[Viewer] = [*asked, SPECTATOR, REFEREE] if asked else [0]
                _word(words, as_received(run.observe(run.rng.choice(viewers))), run.rng)
            assert run.match.outcome and words.ending(run.match.outcome)
        assert words.rules().startswith("# ")
        assert all(article.title and article.body for article in words.glossary())

    @pytest.mark.parametrize("lang", LANGUAGES[1:])
    def test_every_language_has_the_same_texts(self, lang: str) -> None:
        english, other = (load_texts(f"rules.{self.game.info.id}", each) for each in ("en", lang))
        assert english.keys() == other.keys()
        for key, text in english.items():
            assert set(re.findall(r"{(\w+)", text)) == set(re.findall(r"{(\w+)", other[key])), key
        about = load_texts(f"rules.{self.game.info.id}", "en", "about")
        wanted = {"about.title", "about.blurb", "about.credit"}
        for option in self.game.info.options:
            wanted.add(f"setting.{option.key}.label")
            wanted.update(f"setting.{option.key}.{choice}" for choice in option.choices)
        assert wanted <= about.keys()

    def test_the_lesson_plays_to_a_win(self) -> None:
        lesson = self.game.lesson()
        if lesson is None:
            pytest.skip("this game has no lesson")
        tutor = Tutor(self.game, lesson)
        tips = ["lesson.intro", "lesson.outro"]
        for _ in range(MOST_INPUTS):
            if tutor.match.outcome:
                break
            if not tutor.play_other():
                tips.append(tutor.beat.tip)
                tutor.answer(tutor.beat.answer)
        assert tutor.match.outcome and LEARNER in tutor.match.outcome.winners
        assert len(tips) - 2 == sum(beat.seat == LEARNER for beat in lesson.beats)
        for lang in LANGUAGES:
            words = self.game.words(lang, tutor.setup, ["P"] * lesson.seats)
            assert all(words.text(tip) for tip in tips)


def _legal_in_both(one: Run, other: Run) -> Input | None:
    for _ in range(20):
        move = one.playout.next_input()
        answers = move.answers if isinstance(move, Closed) else {}
        if isinstance(move, Answered):
            answers = {move.seat: move.answer}
        try:
            for seat, answer in answers.items():
                other.match.check(seat, answer)
        except Refused:
            continue
        if not isinstance(move, Expired) or isinstance(other.match.request, Race):
            return move
    return None


def _over_the_network(bot: Bot[Any], run: Run) -> Callable[[Any, Prompt], Value]:
    answer = bot.answer

    def answer_as_received(view: Any, prompt: Prompt) -> Value:
        seen = as_received(run.observe(bot.seat))
        return answer(seen.view, seen.prompts[0].prompt)

    return answer_as_received


def _word(words: Words[Any], seen: Observation, rng: random.Random) -> None:
    for event in seen.events:
        words.event(event)
    for timer in seen.timers:
        assert words.timer(timer.name)
    for posed in seen.prompts:
        top = posed.prompt.question
        words.warning(top, top.check(top.sample(rng)), seen.view)
        for question in nested(top):
            assert words.title(question, seen.view)
            closed = words.closed(question, seen.view)
            assert not set(closed) & set(options_of(question))
            for option in (*islice(options_of(question), 12), *closed):
                assert words.option(question, option, seen.view)
                words.detail(question, option, seen.view)
