import random

import pytest

from rules.core.bots import WAIT, Bot, RandomBot
from rules.core.chance import Luck, Rigged
from rules.core.errors import Refused
from rules.core.flow import (
    Answered,
    Countdown,
    Expired,
    Outcome,
    ask,
    draw,
    finish,
    gather,
    race,
    roll,
    seal,
)  # fmt: skip
from rules.core.game import Sideline
from rules.core.library import game_ids, load_game
from rules.core.match import Aside, Closed, Lapsed, Match, Said
from rules.core.observation import observe
from rules.core.playout import Playout
from rules.core.questions import Choice, Prompt
from rules.core.state import REFEREE, SPECTATOR, State, events_for
from tests.rules.core.toy import playing

MOVE = Choice("move", ("go", "pass"))
CLOCK = Countdown("deal-1", 60)


def racing(state):
    return race({0: "same", 1: "same", 2: len(state.results)}, offer, [CLOCK], vet)


def offer(seat):
    return Prompt(MOVE, optional=seat == 2)


def vet(seat, answer):
    if (seat, answer) == (1, "go"):
        raise Refused("refused.vetted")


def refuses(match, move):
    results, request = list(match.state.results), match.request
    with pytest.raises(Refused) as refusal:
        match.apply(move)
    assert match.state.results == results and match.request is request
    return refusal.value.key


def test_only_the_seat_that_is_asked_may_answer():
    match = playing(lambda state: ask(1, MOVE))
    assert refuses(match, Answered(0, "go")) == "refused.turn"
    assert refuses(match, Closed({1: "go"})) == "refused.turn"
    assert refuses(match, Expired("deal-1")) == "refused.timer"
    match.apply(Answered(1, "go"))
    match.apply(Lapsed(1))
    assert match.state.results == ["go", "pass"]
    assert (match.prompt_id(0), match.prompt_id(1)) == (0, 3)


def test_a_game_ends_from_any_depth_and_takes_no_more_input():
    async def counter(state, depth=0):
        if await ask(0, MOVE) == "go":
            await counter(state, depth + 1)
        finish((1, 0), "deep", depth=depth)

    match = playing(counter)
    for answer in ("go", "go", "pass"):
        match.apply(Answered(0, answer))
    assert match.outcome == Outcome((0, 1), "deep", {"depth": 2})
    assert refuses(match, Answered(0, "go")) == "refused.turn"


def test_a_supply_of_chance_lasts_until_the_next_prompt():
    async def rule(state):
        return await roll(6, 2, seat=0), await draw("abc"), await ask(0, MOVE)

    match = playing(rule)
    assert match.needs_chance and not match.awaited()
    assert refuses(match, Answered(0, "go")) == "refused.turn"
    match.supply(Rigged([4, 2, 6, 6], ["c"]))
    match.apply(Answered(0, "go"))
    assert match.state.results == [((4, 2), "c", "go")]
    assert match.needs_chance
    dice = {"kind": "dice", "seat": 0, "sides": 6, "values": (4, 2)}
    assert events_for(match.take_happenings(), SPECTATOR) == [dice], "a draw tells nothing"


def test_in_a_race_a_prompt_keeps_its_id_while_its_premise_stands():
    match = playing(racing)
    match.apply(Answered(0, "go"))
    assert [match.prompt_id(seat) for seat in range(3)] == [2, 1, 2]
    assert match.state.results == [Answered(0, "go")]


def test_a_race_is_vetted_and_waits_for_no_optional_prompt():
    match = playing(racing)
    assert match.awaited() == [0, 1]
    assert refuses(match, Answered(1, "go")) == "refused.vetted"
    assert refuses(match, Lapsed(2)) == "refused.turn"
    match.apply(Expired("deal-1"))
    assert match.state.results == [Expired("deal-1")]


def test_a_gather_closes_at_once_with_fallbacks_for_the_late():
    match = playing(lambda state: gather({0: Prompt(MOVE), 1: Prompt(MOVE)}, CLOCK))
    assert observe(match, [], 0).prompts[0].gathered
    assert refuses(match, Answered(0, "go")) == "refused.turn"
    assert refuses(match, Closed({0: "fly"})) == "refused.option"
    assert refuses(match, Closed({2: "go"})) == "refused.turn"
    assert refuses(match, Expired("deal-1")) == "refused.timer"
    match.apply(Closed({1: "go"}))
    assert match.state.results == [{0: "pass", 1: "go"}]


def test_a_missing_or_illegal_opening_forfeits():
    match = playing(lambda state: seal(dict.fromkeys(range(3), MOVE)))
    assert observe(match, [], 0).prompts[0].sealed
    assert not observe(match, [], SPECTATOR).prompts and not observe(match, [], REFEREE).prompts
    match.apply(Closed({0: "go", 1: "fly"}))
    assert match.state.results == [{0: "go"}]


class Heckling(Sideline):
    def listens(self, state, seat):
        return seat == 0

    def prompts(self, state):
        return {1: Prompt(MOVE, optional=True)}

    def timers(self, state):
        return [CLOCK]

    def hear(self, state, *what):
        state.results.append(what)

    answer = expire = hear


def test_the_sideline_acts_beside_the_flow():
    match = playing(lambda state: ask(0, MOVE), sideline=Heckling())
    assert refuses(match, Said(1, "hi")) == refuses(match, Aside(0, "go")) == "refused.turn"
    for move in (Said(0, "hi"), Aside(1, "go"), Expired("deal-1")):
        match.apply(move)
    assert match.state.results == [(0, "hi"), (1, "go"), ("deal-1",)]
    assert (match.prompt_id(0), match.aside_id(1), match.awaited()) == (1, -2, [0])


def test_each_viewer_is_told_its_own_form_of_an_event():
    state = State()
    state.confide([0], "drew", {"card": "ace"}, seat=0)
    state.whisper([1], "omen")
    public, secret = {"kind": "drew", "seat": 0}, {"kind": "drew", "seat": 0, "card": "ace"}
    assert events_for(state.happenings, 0) == [secret]
    assert events_for(state.happenings, 1) == [public, {"kind": "omen"}]
    assert events_for(state.happenings, SPECTATOR) == [public]
    assert events_for(state.happenings, REFEREE) == [secret, {"kind": "omen"}]


class Patient(Bot):
    def answer(self, view, prompt):
        return WAIT


def test_when_every_bot_waits_a_playout_lets_the_timer_run_out():
    rng = random.Random(0)
    playout = Playout(playing(racing), [Patient(seat, None, rng) for seat in range(3)], rng)
    assert (playout.next_input(), playout.answers) == (Expired("deal-1"), 0)


class Heckler(Bot):
    def __init__(self, seat, *heckles):
        super().__init__(seat, None, None)
        self.heckles = list(heckles)

    def interject(self):
        return self.heckles.pop(0) if self.heckles else None

    def answer(self, view, prompt):
        return "pass"


def test_a_playout_plays_a_bots_aside_only_if_it_is_legal():
    match = playing(lambda state: ask(0, MOVE), sideline=Heckling())
    playout = Playout(match, [Heckler(0, "go"), Heckler(1, "go", "fly")], random.Random(0))
    assert [playout.next_input() for _ in range(2)] == [Aside(1, "go"), Answered(0, "pass")]


@pytest.mark.parametrize("game_id", game_ids())
def test_unchecked_random_play_gives_the_same_game_as_checked_play(game_id):
    class Checked(RandomBot):
        pass

    def played(bot_type, seed):
        game, rng = load_game(game_id), random.Random(seed)
        setup = game.setup(game.info.usual_seats)
        match = Match(game, game.start(setup), Luck(rng))
        playout = Playout(match, [bot_type(seat, setup, rng) for seat in range(setup.seats)], rng)
        outcome = playout.run()
        ids = [match.prompt_id(seat) for seat in range(setup.seats)]
        return outcome, playout.answers, ids, game.view(match.state, REFEREE), rng.random()

    for seed in range(4):
        assert played(RandomBot, seed) == played(Checked, seed)
