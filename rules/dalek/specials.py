"""The eight specials that a fight's leftover dice can buy.

Nobody is asked which dice pay. Every way of paying is kept open, so a joker spent on one special
never turns out to have been the die that the next one needed.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Final

from rules.core.flow import ask
from rules.core.questions import Choice, Menu, Value
from rules.dalek.allies import Request, call, offers
from rules.dalek.components import COLOURS, JOKER
from rules.dalek.sector import TILES, TRIPS
from rules.dalek.state import DalekState
from rules.dalek.verbs import destination, destroy, gain, move

# A joker may stand for any colour of a mixed set, and for none of a set of dice alike.
MIXED: Final = {
    "sonic1": "ryb",
    "sonic2": "ybg",
    "sonic3": "bgo",
    "paper_any": "gom",
    "paper_friend": "om*",
}
ALIKE: Final = {"paper_here": 2, "regroup": 3, "moment": 4}
RECIPES: Final[dict[str, str | int]] = {**MIXED, **ALIKE}
SPECIALS: Final = tuple(RECIPES)
SONIC_TOKENS: Final = {"sonic1": 1, "sonic2": 2, "sonic3": 3}
PAPERS: Final = ("paper_any", "paper_friend", "paper_here")

# Specials that are bought together, sorted.
Bundle = tuple[str, ...]


@cache
def remainders(dice: str, special: str) -> tuple[str, ...]:
    """What may be left of `dice` after paying for `special`. Empty if they can't."""
    if special in ALIKE:
        sets = [colour * ALIKE[special] for colour in COLOURS]
        return tuple([dice.replace(alike, "", 1) for alike in sets if alike in dice])
    left = {dice}
    for face in MIXED[special]:
        left = {rest.replace(die, "", 1) for rest in left for die in (face, JOKER) if die in rest}
    return tuple(sorted(left))


def affordable(spare: Iterable[str]) -> list[str]:
    return list(_affordable(tuple(spare)))


@lru_cache(maxsize=4096)
def _affordable(spare: tuple[str, ...]) -> list[str]:
    return [special for special in SPECIALS if any(remainders(dice, special) for dice in spare)]


@cache
def bundles(dice: str) -> frozenset[Bundle]:
    """The fullest sets of specials that these dice can buy together."""
    found = {
        tuple(sorted((special, *rest)))
        for special in SPECIALS
        for left in remainders(dice, special)
        for rest in bundles(left)
    }
    counts = [Counter(bundle) for bundle in found]
    return frozenset([b for b in found if not any(Counter(b) < n for n in counts)] or [()])


def after_paying(spare: Iterable[str], special: str) -> tuple[str, ...]:
    """The most useful remainder comes first, as it is the one shown."""
    left = {rest for dice in spare for rest in remainders(dice, special)}
    return tuple(sorted(left, key=lambda rest: (-len(affordable([rest])), rest)))


def paper_tiles(g: DalekState, special: str) -> list[int]:
    """Whose allies this Psychic Paper reaches."""
    if special == "paper_friend":
        return sorted({g.lords[seat].tile for seat in g.living()[1:]})
    return [g.lord.tile] if special == "paper_here" else list(TILES)


def movable(g: DalekState) -> list[int]:
    return [seat for seat in g.living() if not g.is_held(seat)]


def _branches(g: DalekState, spare: tuple[str, ...]) -> dict[str, Request]:
    branches: dict[str, Request] = {}
    for special in affordable(spare):
        if special in SONIC_TOKENS:
            if colours := g.in_supply():
                branches[special] = Choice("sonic", colours, {"count": SONIC_TOKENS[special]})
        elif special in PAPERS:
            if allies := offers(g, paper_tiles(g, special)):
                branches[special] = Menu("paper", allies, {"special": special})
        elif g.daleks if special == "moment" else movable(g):
            branches[special] = None
    return branches


async def use_specials(g: DalekState, dice: str) -> None:
    spare: tuple[str, ...] = (dice,)
    while g.lord.life and (branches := _branches(g, spare)):
        menu = Menu("special", branches | {"done": None}, {"spare": spare})
        special, wish = await ask(g.active, menu)
        if special == "done":
            return
        spare = after_paying(spare, special)
        g.tell("special", seat=g.active, special=special)
        await _use(g, special, wish)


async def _use(g: DalekState, special: str, wish: Value) -> None:
    if special in SONIC_TOKENS:
        gain(g, g.active, wish, SONIC_TOKENS[special])
    elif special in PAPERS:
        await call(g, *wish)
    elif special == "moment":
        moment(g)
    else:
        for seat in movable(g):
            move(g, seat, await destination(g, g.active, "regroup", seat, TRIPS), "regroup")


def moment(g: DalekState) -> None:
    """Davros goes last, as his fall ends the game."""
    davros = g.davros_slot()
    for slot in sorted(g.occupied(), key=lambda slot: slot == davros):
        destroy(g, slot, "moment")
