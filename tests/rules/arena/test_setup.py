import copy

import pytest

from rules.arena.game import GAME
from rules.core.errors import BadSetup
from rules.core.flow import Outcome
from rules.core.library import load_game
from tests.rules.arena.ring import END, SETUP, O, P
from tests.rules.scene import Scene

RIVER = ["zap", "turret", "bunker"]


def picking(dice=(), cards=RIVER, **options):
    return Scene(GAME, GAME.start(GAME.setup(2, options)), dice, cards)


def test_both_may_pick_one_alien_and_each_gets_its_cards():
    scene = picking(dice=[3, 4, 5, 6, 2, 1])
    scene.together({P: "krug", O: "krug"})
    for fighter, locked in zip(scene.state.fighters, (3, 5), strict=True):
        assert fighter.hand == ("club", "headbutt", "rampage")
        assert (fighter.hp, fighter.gnaks, fighter.shields, fighter.level) == (16, 1, 0, 0)
        assert fighter.dice[fighter.locked] == locked
    assert (scene.state.river, len(scene.state.deck)) == (tuple(RIVER), 37)
    assert scene.match.awaited() == [P], "the toss was a 2, so the other player has the opening"


def test_the_second_player_opens_with_the_free_die_as_it_lies():
    scene = picking(dice=[3, 4, 6, 6, 2], first="1")
    scene.together({P: "krug", O: "vexx"})
    assert set(scene.question(O).branches) == {"attack", "purple", "star", "peek", "dark", "end"}
    scene.play(O, ("attack", 6))
    first, second = scene.state.fighters
    assert (first.hp, first.dice, second.dice) == (11, (3, 2), (6, 6))
    scene.play(P, END)
    assert {"locked_draw", "locked_dark"} < set(scene.question(O).branches)


def test_the_first_edition_had_no_opening():
    game = load_game("arena", 1)
    scene = Scene(game, game.start(game.setup(2, {"first": "1"})), cards=RIVER)
    scene.together({P: "krug", O: "vexx"})
    assert scene.match.awaited() == [P]


def test_the_first_river_has_both_colours():
    scene = picking(cards=["turret", "lab", "clinic", *RIVER])
    scene.together({P: "krug", O: "vexx"})
    assert scene.state.river == tuple(RIVER)


@pytest.mark.parametrize(
    ("picks", "winners"), [({P: "krug"}, (P,)), ({P: "nobody", O: "vexx"}, (O,)), ({}, ())]
)
def test_a_pick_that_is_missing_or_false_forfeits(picks, winners):
    scene = picking()
    scene.together(picks)
    assert scene.match.outcome.winners == winners


@pytest.mark.parametrize("winner", [P, O])
def test_the_loser_starts_a_rematch(winner):
    scene = picking(**GAME.rematch_options(SETUP, Outcome((winner,), "knockout")))
    scene.together({P: "krug", O: "vexx"})
    scene.play(winner, END)
    assert [event["seat"] for event in scene.events("turn")] == [1 - winner]


@pytest.mark.parametrize(
    ("colour", "change", "key", "place"),
    [
        ("dark", {"id": "deck"}, "pack.reserved", "dark #2, id"),
        ("dark", {"id": "zap"}, "pack.repeated", "dark #2, id"),
        ("dark", {"en": "\x1b[2J"}, "pack.unprintable", "dark #2"),
        ("dark", {"symbols": ["nuke"]}, "pack.shape.choice", "dark #2, symbols #1"),
        ("light", {"faces": []}, "pack.no_trigger", "light #2"),
    ],
)
def test_a_mistake_in_a_pack_is_named_with_its_place(colour, change, key, place):
    pack = copy.deepcopy(GAME.own_components)
    pack[colour][1] |= change
    with pytest.raises(BadSetup) as error:
        GAME.setup(2, components=pack)
    assert (error.value.key, error.value.fields["place"]) == (key, place)
