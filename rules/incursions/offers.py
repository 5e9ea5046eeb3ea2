"""The moves that a seat may make now.

An answer names the cards that it chooses and where any pawn that it leads stands. So one that a
teammate has overtaken is refused, and never read as some other move.
"""

from collections.abc import Sequence
from typing import Any, Final, TypeAlias

from rules.core.questions import Choice, Menu, Pick, Prompt, Question, Value
from rules.incursions.state import Hero, World
from rules.incursions.terms import COLOURS, EVENTS, HAND_LIMIT, rune_cost

Branches: TypeAlias = dict[str, Question[Any] | None]

END: Final = ("end", None)
# Never on the menu: it is what the table plays for an absent seat, even one with cards to discard.
SKIP: Final = ("skip", None)


def premise(world: World, seat: int) -> Value:
    """What a seat's answer takes for granted without naming it."""
    return "divining" if seat == world.diviner else (world.day, world.heroes[seat].city)


def offer(world: World, seat: int) -> Prompt | None:
    if seat == world.diviner:
        count = len(world.omens)
        return Prompt(Pick("omens", world.omens, count, count, ordered=True), skippable=True)
    hero = world.heroes[seat]
    branches: Branches = {}
    if hero.overloaded:
        branches["discard"] = Choice("discard", tuple(hero.hand))
    elif hero.actions:
        branches = _actions(world, seat, hero)
    for card in (*hero.hand, hero.stored):
        if card in EVENTS:
            _add_event(world, card, branches)
    may_end = not hero.ended and world.diviner is None
    if may_end and not hero.overloaded:
        branches["end"] = None
    if not branches:
        return None
    about = {"actions": hero.actions, "excess": max(0, len(hero.hand) - HAND_LIMIT), "seat": seat}
    menu = Menu("turn", branches, about)
    return Prompt(menu, optional=not may_end, default=SKIP if may_end else None, skippable=may_end)


def _actions(world: World, seat: int, hero: Hero) -> Branches:
    here = hero.city
    cards = [card for card in hero.hand if card not in EVENTS]
    branches: Branches = {"fight": None} if world.cubes[here] else {}
    branches |= _ways(world, here, cards)
    if here in world.temples:
        _add_forge(world, hero, branches)
    elif hero.role == "cleric" or here in cards:
        branches["build"] = Choice("raze", tuple(world.temples)) if _all_built(world) else None
    _add_sharing(world, hero, cards, branches)
    if hero.role == "cleric" and cards and here in world.temples:
        anywhere = Choice("pilgrimage", world.atlas.elsewhere[here])
        branches["pilgrimage"] = Menu("offering", dict.fromkeys(cards, anywhere))
    elif hero.role == "wizard" and not hero.stored:
        if spent := tuple(event for event in EVENTS if event in world.discards):
            branches["recall"] = Choice("recall", spent)
    elif hero.role == "noble":
        _add_orders(world, seat, cards, branches)
    return branches


def _ways(world: World, here: str, cards: Sequence[str]) -> Branches:
    """How a pawn can leave `here`, with `cards` to pay. The cheapest ways come first."""
    atlas, about = world.atlas, {"origin": here}
    ways: Branches = {"road": Choice("road", atlas.roads[here], about)}
    if here in world.temples and len(world.temples) > 1:
        ways["express"] = Choice("express", tuple(to for to in world.temples if to != here), about)
    if named := tuple(card for card in cards if card != here):
        ways["seasons"] = Choice("seasons", named, about)
    if here in cards:
        ways["wolf"] = Choice("wolf", atlas.elsewhere[here], about)
    return ways


def _all_built(world: World) -> bool:
    return len(world.temples) == world.atlas.components.temples


def rune_cards(world: World, hero: Hero) -> tuple[str, ...]:
    """All the cards of a colour that the hero has enough of. Seven never hold two runes."""
    colours = [world.atlas.colour.get(card) for card in hero.hand]
    for colour in COLOURS:
        if colours.count(colour) >= rune_cost(hero.role) and colour not in world.runes:
            return tuple(card for card in hero.hand if world.atlas.colour.get(card) == colour)
    return ()


def _add_forge(world: World, hero: Hero, branches: Branches) -> None:
    """It asks which cards only if there are more than enough."""
    if cards := rune_cards(world, hero):
        cost, about = rune_cost(hero.role), {"colour": world.atlas.colour[cards[0]]}
        branches["forge"] = Pick("forge", cards, cost, cost, about=about) if cards[cost:] else None


def _add_sharing(world: World, hero: Hero, cards: Sequence[str], branches: Branches) -> None:
    here = hero.city
    gifts = []
    for seat, other in enumerate(world.heroes):
        if other.city == here and other is not hero and not other.overloaded:
            gifts += [(card, seat) for card in cards if card == here or hero.role == "fence"]
            if here in other.hand:
                branches["take"] = Choice("take", ((here, seat),))
    if gifts:
        branches["give"] = Choice("give", tuple(gifts))


def _add_orders(world: World, seat: int, cards: Sequence[str], branches: Branches) -> None:
    """The Noble's two powers."""
    led: Branches = {}
    summoned: Branches = {}
    occupied = dict.fromkeys(hero.city for hero in world.heroes)
    for pawn, other in enumerate(world.heroes):
        if pawn != seat:
            ways = _ways(world, other.city, cards)
            led[led_pawn(pawn, other.city)] = Menu("way", ways, {"pawn": pawn})
        if company := tuple(city for city in occupied if city != other.city):
            summoned[str(pawn)] = Choice("summon", company, {"pawn": pawn})
    branches["lead"] = Menu("led", led)
    if summoned:
        branches["summon"] = Menu("pawn", summoned)


def led_pawn(pawn: int, city: str) -> str:
    return f"{pawn}@{city}"


def pawn_of(branch: str) -> int:
    return int(branch.partition("@")[0])


def _add_event(world: World, event: str, branches: Branches) -> None:
    atlas = world.atlas
    if event == "pegasus":
        flights: Branches = {
            str(pawn): Choice("pegasus", atlas.elsewhere[hero.city], {"pawn": pawn})
            for pawn, hero in enumerate(world.heroes)
        }
        branches[event] = Menu("pawn", flights)
    elif event == "fervour":
        sites = Choice("fervour", tuple(city for city in atlas.ids if city not in world.temples))
        moving = Menu("raze", dict.fromkeys(world.temples, sites))
        branches[event] = moving if _all_built(world) else sites
    elif event == "resilience":
        if world.struck:
            branches[event] = Choice("resilience", tuple(world.struck))
    elif event == "quiet" or world.diviner is None:
        branches[event] = None
