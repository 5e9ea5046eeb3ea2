"""Two worlds that differ in one secret look the same to every other seat until it is used.

`PARAVENT_GAMES=20 pytest tests/rules/cosmic/leaks/test_rules.py` plays twenty times as long.
"""

from functools import cache
from itertools import count
from random import Random

import pytest

from rules.core.chance import Luck
from rules.core.errors import Refused
from rules.core.match import Match
from rules.core.observation import observe
from rules.core.state import SPECTATOR, events_for
from rules.cosmic.game import GAME
from rules.cosmic.model.places import PLANETS
from tests.rules.cosmic.leaks.two_worlds import (
    BLINDFOLDS,
    HOLDER,
    SCALE,
    SECRETS,
    deal,
    is_held,
    names_any,
    next_inputs,
    pair_for,
)
from tests.rules.cosmic.table import BLUE, GOLD, RED, Table

# How the holder passes: with a key; by letting beats pass, or passing ahead; or by no key at all.
WAYS = {
    "key": {},
    "beat": {"lets_beats_pass": True},
    "clock": {"lets_beats_pass": True, "lets_clock_run_out": True},
}


@cache
def setup_for(seats, edition):
    return GAME.setup(seats, edition=edition)


class RulesWorld:
    def __init__(self, pair, name, edition, seed):
        rng = Random(seed)
        state = deal(setup_for(pair.seats, edition), pair, name, rng)
        self.viewers = *state.others(HOLDER), SPECTATOR
        # Offers to take back are observable too, but are slow to keep.
        is_rewindable = rng.random() < 0.25
        self.match, self._luck = Match(GAME, state, rewindable=is_rewindable), Luck(rng)
        self._settle()

    def apply(self, move):
        self.match.apply(move)
        self._settle()

    def _settle(self):
        self.used_chance = self.match.needs_chance
        if self.used_chance:
            self.match.supply(self._luck)
        self.happenings = self.match.take_happenings()

    def news(self):
        return [event for viewer in self.viewers for event in events_for(self.happenings, viewer)]

    def observable(self):
        """What the others are sent, and what the ledger and the holder's silence tell them."""
        match, own = self.match, self.match.prompt(HOLDER)
        return {
            "sent": [observe(match, self.happenings, viewer) for viewer in self.viewers],
            "request": type(match.request),
            "chance": self.used_chance,
            "prompt id, which a commitment shows": match.prompt_id(HOLDER),
            "passes by itself": own and (own.window is not None, own.optional, own.skippable),
        }


def compare(secret, way, blind, edition, inputs):
    """Play pairs of worlds, each until the secret is out, for this many inputs in all."""
    for seed in (f"{secret} {way} {blind} {number}" for number in count()):
        rng = Random(seed)
        pair = pair_for(secret, blind, rng)
        worlds = [RulesWorld(pair, name, edition, seed) for name in pair.names]
        matches = [world.match for world in worlds]
        for _ in range(40):
            if (inputs := inputs - 1) < 0:
                return
            if any(names_any(world.news(), pair.names) for world in worlds):
                break
            assert worlds[0].observable() == worlds[1].observable(), seed
            if matches[0].outcome:
                break
            moves = next_inputs(matches, rng, **WAYS[way])
            assert is_refused(worlds[0], moves[0]) == is_refused(worlds[1], moves[1]), seed


def is_refused(world, move):
    try:
        world.apply(move)
    except Refused:
        return True
    return False


def check_secret(secret, edition=None, scale=SCALE):
    inputs = scale * (35 if secret.startswith(("power", "moon")) and is_held(secret) else 4)
    for way in WAYS:
        for blind in BLINDFOLDS:
            compare(secret, way, blind, edition, inputs)


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_shows_in_nothing_until_it_is_used(secret):
    check_secret(secret)


@pytest.mark.parametrize(
    "secret",
    [
        "power:sorcerer", "power:squatter", "power:machine", "power:macron", "moon:veto",
        "moon:salusa_secondus",
    ],
)  # fmt: skip
def test_the_leaks_of_edition_1_are_caught(secret):
    with pytest.raises(AssertionError):
        check_secret(secret, edition=1, scale=5)


def test_a_hidden_sine_qua_non_that_blocks_a_win_shows_the_basis_behind_it():
    four = {RED: ["p21", "p22", "p23", "p24"]}
    t = Table(on={"basis": (RED, 1)}, moons=["sine_qua_non"], bases=four).fight(4, 20).finish()
    assert [event["moon"] for event in t.events("moon_up")] == ["basis", "sine_qua_non"]
    t = Table(on={"basis": (RED, 1), "sine_qua_non": (GOLD, 1)}, bases=four).fight(4, 20).finish()
    assert not t.events("moon_up") and not t.events("effect")


def test_a_prison_turns_up_when_it_leaves_its_occupant_short_of_pawns():
    t = Table(on={"salusa_secondus": (RED, 20)}).close()
    assert [event["kind"] for event in t.events()][1:4] == ["moon_up", "effect", "grounded"]


def test_a_neighbour_who_launches_for_a_blindfolded_seat_is_offered_one_sure_pawn():
    t = Table(powers={RED: "clone"}, on={"mutatis": (RED, 2)}, moons=["caeca"])
    t.land("caeca").again().launch(["p35"], "p11", BLUE)
    pawns = t.question(GOLD).branches["attack"].fields["pawns"]
    assert (pawns.most, set(pawns.options)) == (1, set(PLANETS[RED]))
