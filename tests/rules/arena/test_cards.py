"""Every alien and card that we ship, played once from the same position."""

import pytest

from tests.rules.arena.ring import PACK, P, Ring, fighter

START = {"hp": 6, "gnaks": 3, "level": 2}
# A symbol that draws takes Bunker, and one that places a card places Club.
ANSWERS = {
    "draw": "bunker", "peek": "bunker", "dark": "decline", "light": ("club", "slot2"),
    "wizz": "heal", "purple": 3, "black": 3,
}  # fmt: skip

POWERS = {
    "krug": {"damage": 8},
    "mamoo": {"gnaks": 2, "damage": 5},
    "silka": {"judges": 1, "shields": 1},
    "glomp": {"shields": 1, "hp": 5, "damage": 3},
    "vexx": {"marked": 1, "wizzed": 1, "damage": 3},
    "orbix": {"level": 1, "drew": 1, "dark": 1},
}
# The level needed, and the result.
DARK = {
    "zap": (0, {"damage": 5}),
    "ambush": (0, {"damage": 3, "wizzed": 1}),
    "hatching": (0, {"gnaks": 2, "placed": 1}),
    "bunker": (0, {"shields": 1, "hp": 3}),
    "first_aid": (0, {"hp": 5, "freed": 1}),
    "training": (0, {"level": 1, "drew": 1}),
    "hypnosis": (1, {"marked": 1, "shields": 1}),
    "scheme": (1, {"drew": 1, "placed": 1, "dark": 1}),
    "stampede": (2, {"gnaks": 2, "damage": 5}),
    "tar": (2, {"black": 1}),
    "bribe": (2, {"judges": 1}),
    "riposte": (2, {"damage": 5, "shields": 1}),
    "meteor": (3, {"damage": 10}),
    "ovation": (3, {"judges": 1, "hp": 5}),
    "headbutt": (1, {"damage": 5, "gnaks": 2}),
    "rampage": (3, {"damage": 8}),
    "brood": (0, {"gnaks": 2, "shields": 1}),
    "swarm": (2, {"damage": 3, "hp": 3, "wizzed": 1}),
    "immunity": (0, {"level": 1, "shields": 1, "freed": 1}),
    "plea": (3, {"judges": 1}),
    "moult": (0, {"shields": 1, "hp": 5}),
    "crush": (1, {"damage": 5, "shields": 1, "marked": 1, "drew": 1}),
    "prank": (0, {"gnaks": 2, "wizzed": 1, "drew": 1}),
    "snare": (2, {"black": 1}),
    "prototype": (1, {"gnaks": 2, "placed": 1, "freed": 1}),
    "death_ray": (2, {"damage": 5, "judges": 1}),
}
# What works it, and the result.
LIGHT = {
    "turret": ("1/2/3", {"damage": 5}),
    "nursery": ("1/2", {"gnaks": 4, "hp": 7}),
    "catapult": ("3/4", {"damage": 6}),
    "barracks": ("2/4", {"gnaks": 2, "shields": 1}),
    "clinic": ("4/5", {"hp": 5, "shields": 1}),
    "cannon": ("5/6", {"damage": 5, "wizzed": 1}),
    "podium": ("+7", {"judges": 1, "shields": 1, "drew": 1}),
    "lab": ("=", {"level": 1, "damage": 5, "hp": 5}),
    "club": ("4/5", {"damage": 5}),
    "hive": ("1/5", {"gnaks": 2, "hp": 5}),
    "embassy": ("+9", {"judges": 1, "hp": 5}),
    "spines": ("1/4", {"shields": 1, "damage": 3}),
    "jammer": ("2/3", {"damage": 3, "wizzed": 1}),
    "reactor": ("4", {"drew": 1, "dark": 1, "shields": 1}),
}


def ring_with(dice, cards=(), **fields):
    return Ring(fighter(dice, hand=("club", *cards), **(START | fields)), fighter("3 [4]"))


def result_of(ring, action):
    """What changes when `action` is resolved whole, in its printed order."""
    p, o = ring.p, ring.o
    before = {name: getattr(p, name) for name in ("hp", "gnaks", "level", "shields", "judges")}
    was_locked = p.locked is not None
    ring.do(action)
    while ring.state.resolving:
        question = ring.question(P)
        ring.do(ANSWERS.get(question.key) or question.options[0])
    changes = {name: getattr(p, name) - value for name, value in before.items()} | {
        "damage": 16 - o.hp,
        "drew": p.hand.count("bunker"),
        "placed": p.slots[1] == "club",
        "dark": len(ring.events("declined")),
        "freed": was_locked and p.locked is None,
        "wizzed": len(o.covered),
        "marked": o.marked == 0,
        "black": o.black,
    }
    return {name: change for name, change in changes.items() if change}


def test_nothing_is_left_out():
    assert (POWERS.keys(), DARK.keys()) == (PACK.alien.keys(), PACK.dark_cards.keys())
    assert LIGHT.keys() == PACK.light_cards.keys()
    assert [sum(card.copies for card in cards) for cards in (PACK.dark, PACK.light)] == [24, 16]
    assert all((len(alien.light), len(alien.dark)) == (1, 2) for alien in PACK.aliens)


@pytest.mark.parametrize("alien", POWERS)
def test_a_power(alien):
    assert result_of(ring_with("2 2", alien=alien), ("power", "double")) == POWERS[alien]


@pytest.mark.parametrize("card", DARK)
def test_a_dark_card(card):
    level, result = DARK[card]
    if level:
        assert not ring_with("1 [2]", [card], level=level - 1).can("locked_dark", card)
    assert ring_with("1 [2]", [card], level=level).can("locked_dark", card)
    ring = ring_with("1 [2]", [card], level=max(level, 2))
    assert result_of(ring, ("locked_dark", card)) == result
    assert ring.state.discard[-1] == card


@pytest.mark.parametrize("card", LIGHT)
def test_a_light_card(card):
    trigger, result = LIGHT[card]
    ways = {}
    for one in range(1, 7):
        for other in range(one, 7):
            ring = ring_with(f"{one} {other}", slots=[card])
            payments = {one: str(one), "sum": f"+{one + other}", "double": "="}
            ways |= {name: (ring, how) for how, name in payments.items() if ring.can("slot1", how)}
    assert "/".join(ways) == trigger
    ring, how = ways.popitem()[1]
    assert result_of(ring, ("slot1", how)) == result
    assert ring.p.slots[0] == card
