"""A move can be taken back unless it shows the rival something new."""

import pytest

from rules.arena.game import GAME
from rules.core.match import Match
from tests.rules.arena.ring import SETUP, P, Ring, fighter

WORDS = GAME.words("en", SETUP, "PO")


def rewindable(player):
    """The turn begins again, on a match that keeps its history."""
    ring = Ring(player)
    ring.state.phase = "roll"
    ring.rig([face for die, face in enumerate(player.dice) if die != player.locked])
    ring.match = Match(GAME, ring.state, ring.chance, rewindable=True)
    return ring


def refusal(ring):
    return ring.match.take_back_offer(P).refusal


@pytest.mark.parametrize(("known", "why"), [(("zap",), None), ((), "take_back.played")])
def test_playing_a_card_is_final_only_if_it_was_a_secret(known, why):
    ring = rewindable(fighter(hand=["zap"], known=known))
    ring.do(("locked_dark", "zap"))
    assert refusal(ring) == why


@pytest.mark.parametrize(("known", "why"), [(("lab",), None), ((), "take_back.played")])
def test_so_is_placing_one(known, why):
    ring = rewindable(fighter(hand=["lab"], known=known, level=1))
    ring.do(("light", 1), ("lab", "slot1"))
    assert refusal(ring) == why


def test_a_card_from_the_river_is_known_and_one_from_the_deck_is_not():
    ring = Ring(fighter())
    ring.do(("locked_draw", "zap"), ("peek", 1), "deck")
    ring.do(ring.offered()[0])
    assert (len(ring.p.hand), ring.p.known) == (2, ("zap",))


@pytest.mark.parametrize(
    ("dice", "hand", "is_final"),
    [("1 [2]", [], False), ("1 {2}", [], True), ("1 {2}", ["lab"], False)],
)
def test_a_wasted_die_is_confirmed_only_if_the_rivals_roll_would_follow(dice, hand, is_final):
    ring = rewindable(fighter(dice, hand=hand))
    asked = ring.question(P), ("dark", 1), GAME.view(ring.state, P)
    assert (bool(WORDS.warning(*asked)), bool(WORDS.caution(*asked))) == (is_final, not is_final)
    ring.do(("dark", 1))
    assert bool(refusal(ring)) == is_final
