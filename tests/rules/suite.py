"""The suite that every game inherits: subclass `GameSuite` and describe the game.

`PARAVENT_GAMES=2000 pytest -k conserve` plays that many games instead of the usual slice.
"""

import copy
import hashlib
import os
import random
import re
import subprocess
import sys
from itertools import cycle, islice

import msgpack
import msgspec
import pytest

from rules.core.bots import LEVELS, RandomBot
from rules.core.catalog import LANGUAGES, load_texts
from rules.core.chance import Luck
from rules.core.errors import Refused
from rules.core.flow import Answered, Expired, Gather, Race, Seal
from rules.core.lesson import LEARNER, Tutor
from rules.core.library import load_game
from rules.core.match import Aside, Closed, Lapsed, Match
from rules.core.observation import Observation, observe
from rules.core.playout import Playout
from rules.core.questions import Choice, Form, Menu, Pick, Several
from rules.core.state import REFEREE, SPECTATOR, events_for
from rules.core.take_back import standing_events

MOST_INPUTS = 50_000
NONSENSE = ["nonsense", ("nonsense", 1), 10**9, None, {"x": 1}, (("nonsense", None),), 0.5]


def packed(seen):
    return msgpack.packb(msgspec.to_builtins(seen))


def as_received(seen):
    """An observation after a trip over the network."""
    return msgspec.convert(msgpack.unpackb(packed(seen), use_list=False), Observation)


def nested(question):
    yield question
    inner = getattr(question, "branches", None) or getattr(question, "fields", None) or {}
    for then in filter(None, inner.values()):
        yield from nested(then)


def options_of(question):
    if isinstance(question, Choice | Pick):
        return question.options
    if isinstance(question, Menu | Several):
        return question.branches
    return question.fields if isinstance(question, Form) else ()


class Run:
    """One seeded game between bots, with chance supplied as a table supplies it."""

    def __init__(self, game, seats, options, seed, level="random", state=None, rewindable=False):
        self.game, self.seats = game, seats
        self.setup = game.setup(seats, options, bots=range(seats) if level != "random" else ())
        self.rng = random.Random(f"play {seed}")
        self.seed, self.inputs = seed, 0
        self.match = Match(game, state or game.start(self.setup), rewindable=rewindable)
        bots = [game.bot(level, seat, self.setup, self.rng) for seat in range(seats)]
        self.playout = Playout(self.match, bots, self.rng)
        self._settle()

    def apply(self, move):
        self.match.apply(move)
        self.inputs += 1
        assert self.inputs < MOST_INPUTS, f"seed {self.seed} does not end"
        self._settle()

    def _settle(self):
        self.used_chance = self.match.needs_chance
        if self.used_chance:
            self.match.supply(Luck(random.Random(f"{self.seed} {self.inputs}")))
        self.happenings = self.match.take_happenings()
        self.playout.show(self.happenings)

    def next_input(self):
        """Mostly the bots' moves; now and then a timer, a lapse or an aside."""
        match, rng = self.match, self.rng
        if isinstance(self.playout.bots[0], RandomBot) and rng.random() < 0.02:
            odd = [Expired(timer.name) for timer in match.timers()]
            if isinstance(match.request, Gather):
                odd = [move for move in odd if move.timer not in self._gather_timers()]
            elif not isinstance(match.request, Seal):
                odd += [Lapsed(seat) for seat in match.awaited()]
            for seat in range(self.seats):
                if aside := match.aside(seat):
                    odd.append(Aside(seat, aside.question.sample(rng)))
            if odd:
                return rng.choice(odd)
        return self.playout.next_input()

    def _gather_timers(self):
        return [timer.name for timer in self.match.request.timers]

    def __iter__(self):
        """Pauses before each input, and once more at the end."""
        while not self.match.outcome:
            yield self
            self.apply(self.next_input())
        yield self

    def take_back(self, seat):
        self.match.take_back(seat)
        self._settle()

    def observe(self, viewer):
        return observe(self.match, self.happenings, viewer)

    def sent(self, viewer):
        """All that reaches a viewer, with what the ledger's shape gives away."""
        return as_received(self.observe(viewer)), self.used_chance, type(self.match.request)


def fingerprint(game_id, seats, options, seed):
    digest = hashlib.sha256()
    for run in Run(load_game(game_id), seats, options, seed):
        digest.update(packed(run.observe(run.inputs % seats)))
    return digest.hexdigest()


class GameSuite:
    game = None
    # Option sets to cycle through; give one as (seats, options) if it needs that seat count.
    variants = ({},)
    # How many games the quick checks play.
    games = 24
    # Kinds of event that may show a seat something that was hidden from it.
    reveals = frozenset()
    has_secrets = False

    def check_conserved(self, state, setup):
        """Assert that no component has appeared or vanished. Called between steps."""
        raise NotImplementedError

    def disguise(self, state, viewer, rng):
        """Change, between two steps, only what `viewer` can't know."""
        raise NotImplementedError

    def may_reveal(self, event, viewer):
        """Whether, from this event on, `viewer` may tell two disguises apart."""
        return event["kind"] in self.reveals

    def teaches(self, event, viewer):
        """Whether this event shows `viewer` a secret, so that its move must be final."""
        return self.may_reveal(event, viewer)

    def tables(self):
        info = self.game.info
        for variant in self.variants:
            if isinstance(variant, tuple):
                yield variant
            else:
                yield from ((n, variant) for n in range(info.least_seats, info.most_seats + 1))

    def runs(self, count=None, level="random", rewindable=False):
        tables = list(self.tables())
        random.Random(0).shuffle(tables)
        for seed, table in enumerate(islice(cycle(tables), count or len(tables))):
            yield Run(self.game, *table, seed, level, rewindable=rewindable)

    def watched(self, between_steps):
        """The game, calling `between_steps(state)` before each step."""
        game = copy.copy(self.game)

        def step(state):
            between_steps(state)
            return self.game.step(state)

        game.step = step
        return game

    def test_games_end_and_conserve_their_components(self):
        tables = list(self.tables())
        count = int(os.environ.get("PARAVENT_GAMES", max(self.games, len(tables))))
        for seed, (seats, options) in enumerate(islice(cycle(tables), count)):
            setup = self.game.setup(seats, options)
            game = self.watched(lambda state, setup=setup: self.check_conserved(state, setup))
            *_, run = Run(game, seats, options, seed)
            assert set(run.match.outcome.winners) <= set(range(seats))

    def test_a_refused_answer_changes_nothing(self):
        for run in self.runs(3):
            for _ in islice(run, 0, 600, 13):
                before = copy.deepcopy(run.match.state), run.sent(0), run.match.request
                for seat in range(run.seats):
                    prompt = run.match.prompt(seat)
                    for answer in NONSENSE[1:] if prompt else NONSENSE:
                        with pytest.raises(Refused):
                            run.match.apply(Answered(seat, answer))
                assert (run.match.state, run.sent(0), run.match.request) == before

    def test_a_replay_gives_the_same_game(self):
        for run in self.runs(3):
            twin = Run(self.game, run.seats, run.setup.options, run.seed)
            while not run.match.outcome:
                move = run.next_input()
                run.apply(move)
                twin.apply(copy.deepcopy(move))
                assert twin.happenings == run.happenings
            assert (twin.match.state, twin.match.outcome) == (run.match.state, run.match.outcome)

    def test_a_replay_does_not_depend_on_the_hash_seed(self):
        tables = [(self.game.info.id, run.seats, run.setup.options, 5) for run in self.runs(2)]
        code = f"from {__name__} import fingerprint; print([fingerprint(*t) for t in {tables}])"
        env = os.environ | {"PYTHONHASHSEED": "4242"}
        other = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
        assert other.strip() == str([fingerprint(*table) for table in tables])

    def test_a_take_back_restores_every_view_and_never_repeats_chance(self):
        for run in self.runs(3, rewindable=True):
            _check_take_backs(run)

    def test_no_move_that_reveals_a_secret_can_be_taken_back(self):
        for run in self.runs(3, rewindable=True):
            for _ in run:
                offers = [run.match.take_back_offer(seat) for seat in range(run.seats)]
                if any(offer.refusal is None for offer in offers):
                    assert not run.used_chance
                    for viewer in range(run.seats):
                        events = events_for(run.happenings, viewer)
                        assert not [each for each in events if self.teaches(each, viewer)]

    def snapshots(self, run, count):
        """States from between the steps of a game like `run`."""
        taken, rng = [], random.Random(run.seed)

        def take(state):
            if rng.random() < 1 / (1 + len(taken)):
                taken.append(copy.deepcopy(state))

        list(Run(self.watched(take), run.seats, run.setup.options, run.seed))
        return rng.sample(taken, min(count, len(taken)))

    def test_a_game_goes_on_from_any_snapshot(self):
        for run in self.runs(2):
            for state in self.snapshots(run, 3):
                *_, resumed = Run(self.game, run.seats, run.setup.options, 1, state=state)
                assert resumed.match.outcome

    def twins(self, game, level="random"):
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

    def check_secrecy(self, game):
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

    def test_secrets_stay_secret(self):
        if self.has_secrets:
            assert self.game.has_secrets
            assert self.check_secrecy(self.game) > 50
            return
        for run in self.runs(3):
            for _ in run:
                assert run.observe(REFEREE).events == run.observe(SPECTATOR).events
                assert run.observe(REFEREE).view == run.observe(SPECTATOR).view

    def test_a_planted_leak_is_caught(self):
        if not self.has_secrets:
            pytest.skip("this game hides nothing")
        leaky = copy.copy(self.game)
        leaky.view = lambda state, viewer: self.game.view(state, REFEREE)
        with pytest.raises(AssertionError, match="a secret reaches"):
            self.check_secrecy(leaky)

    def test_hidden_state_cannot_change_a_bots_choice(self):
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
    def test_bots_finish_a_game_on_what_the_network_brings(self, level):
        assert level in self.game.bot_types()
        (run,) = self.runs(1, level)
        for bot in run.playout.bots:
            bot.answer = _over_the_network(bot, run)
        assert list(run)[-1].match.outcome

    @pytest.mark.parametrize("lang", LANGUAGES)
    def test_everything_sent_can_be_put_into_words(self, lang):
        for run in self.runs(max(3, self.games // 6)):
            words = self.game.words(lang, run.setup, [f"P{seat}" for seat in range(run.seats)])
            for _ in run:
                asked = run.match.prompted()
                viewers = [*asked, SPECTATOR, REFEREE] if asked else [0]
                _word(words, as_received(run.observe(run.rng.choice(viewers))), run.rng)
            assert words.ending(run.match.outcome)
        assert words.rules().startswith("# ")
        assert all(article.title and article.body for article in words.glossary())

    def test_both_languages_have_the_same_texts(self):
        english, french = (load_texts(f"rules.{self.game.info.id}", lang) for lang in LANGUAGES)
        assert english.keys() == french.keys()
        for key, text in english.items():
            assert set(re.findall(r"{(\w+)", text)) == set(re.findall(r"{(\w+)", french[key])), key
        about = load_texts(f"rules.{self.game.info.id}", "en", "about")
        wanted = {"about.title", "about.blurb", "about.credit"}
        for option in self.game.info.options:
            wanted.add(f"setting.{option.key}.label")
            wanted.update(f"setting.{option.key}.{choice}" for choice in option.choices)
        assert wanted <= about.keys()

    def test_the_lesson_plays_to_a_win(self):
        lesson = self.game.lesson()
        tutor = Tutor(self.game, lesson)
        tips = ["lesson.intro", "lesson.outro"]
        for _ in range(MOST_INPUTS):
            if tutor.match.outcome:
                break
            if not tutor.play_other():
                tips.append(tutor.beat.tip)
                tutor.answer(tutor.beat.answer)
        assert LEARNER in tutor.match.outcome.winners
        assert len(tips) - 2 == sum(beat.seat == LEARNER for beat in lesson.beats)
        for lang in LANGUAGES:
            words = self.game.words(lang, tutor.setup, ["P"] * lesson.seats)
            assert all(words.text(tip) for tip in tips)


def _check_take_backs(run):
    """Plays `run` with take-backs, beside what each viewer saw. Returns how many there were."""
    match, viewers = run.match, (*range(run.seats), SPECTATOR)
    words = run.game.words("fr", run.setup, ["P"] * run.seats)
    told = {viewer: events_for(run.happenings, viewer) for viewer in viewers}
    # Since chance was last used: who moved, and what each viewer had before that move.
    moves, count = [], 0

    def seen():
        return [(_standing(run, viewer), len(standing_events(told[viewer]))) for viewer in viewers]

    while not match.outcome and run.inputs < 400:
        seat, ids = run.rng.randrange(run.seats), _ids(run)
        offer = match.take_back_offer(seat)
        is_taken_back = offer.refusal is None and run.rng.random() < 0.3
        if is_taken_back:
            last = max(number for number, (mover, _) in enumerate(moves) if mover == seat)
            assert set(offer.others) == {mover for mover, _ in moves[last + 1 :]}
            run.take_back(seat)
        else:
            if offer.refusal:
                assert words.text(offer.refusal)
                with pytest.raises(Refused):
                    match.take_back(seat)
            move = run.next_input()
            moves.append((getattr(move, "seat", None), seen()))
            run.apply(move)
        for viewer in viewers:
            told[viewer] += events_for(run.happenings, viewer)
        if is_taken_back:
            assert not run.used_chance
            assert seen() == moves[last][1]
            assert words.event(told[SPECTATOR][-1])
            assert all(match.prompt_id(each) > ids[each][0] for each in match.prompted())
            assert all(match.aside_id(each) < ids[each][1] for each in range(run.seats))
            del moves[last:]
            count += 1
        elif run.used_chance:
            moves.clear()
    return count


def _standing(run, viewer):
    seen = run.observe(viewer)
    return packed((seen.view, [each.prompt for each in seen.prompts], seen.awaited, seen.timers))


def _ids(run):
    return [(run.match.prompt_id(seat), run.match.aside_id(seat)) for seat in range(run.seats)]


def _legal_in_both(one, other):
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


def _over_the_network(bot, run):
    answer = bot.answer

    def answer_as_received(view, prompt):
        seen = as_received(run.observe(bot.seat))
        return answer(seen.view, seen.prompts[0].prompt)

    return answer_as_received


def _word(words, seen, rng):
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
