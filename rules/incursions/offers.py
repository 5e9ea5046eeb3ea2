"""The moves that a seat may make now.

An answer names the cards that it chooses and where any pawn that it leads stands. So one that a
teammate has overtaken is refused, and never read as some other move.
"""

from functools import lru_cache
from typing import Any, Final, TypeAlias

from rules.core.game import View
from rules.core.questions import Choice, Menu, Pick, Prompt, Question, Value
from rules.incursions.components import Atlas
from rules.incursions.state import Hero, IncursionsState
from rules.incursions.terms import COLOURS, EVENTS, HAND_LIMIT, rune_cost

Branches: TypeAlias = dict[str, Question[Any] | None]

END: Final = ("end", None)
# Never on the menu: it is what the table plays for an absent seat, even one with cards to discard.
SKIP: Final = ("skip", None)
FEWEST_RUNE_CARDS: Final = rune_cost("smith")


def premises(world: IncursionsState) -> dict[int, Value]:
    """What each seat's answer takes for granted without naming it."""
    day = world.day
    assumed: dict[int, Value] = {}
    for seat, hero in enumerate(world.heroes):
        assumed[seat] = day, hero.city
    if world.diviner is not None:
        assumed[world.diviner] = "divining"
    return assumed


def offer(world: IncursionsState, seat: int) -> Prompt | None:
    if seat == world.diviner:
        count = len(world.omens)
        return Prompt(Pick("omens", world.omens, count, count, ordered=True), skippable=True)
    hero = world.heroes[seat]
    hand = hero.hand
    excess = len(hand) - HAND_LIMIT
    # A hand is sorted, with its events last.
    cities = len(hand)
    while cities and hand[cities - 1] in EVENTS:
        cities -= 1
    branches: Branches = {}
    if excess > 0:
        branches["discard"] = Choice("discard", tuple(hand))
    elif hero.actions:
        branches = _actions(world, seat, hero, hand[:cities])
    for event in hand[cities:] + hero.stored:
        _add_event(world, event, branches)
    is_awaited = world.diviner is None and (not hero.ended or hero.owes_incursions)
    if is_awaited and excess <= 0:
        branches["end"] = None
    if not branches:
        return None
    about = {"actions": hero.actions, "excess": excess if excess > 0 else 0, "seat": seat}
    menu = Menu("turn", branches, about)
    if is_awaited:
        return Prompt(menu, default=SKIP, skippable=True)
    return Prompt(menu, optional=True)


def _actions(world: IncursionsState, seat: int, hero: Hero, cards: list[str]) -> Branches:
    here, role = hero.city, hero.role
    branches: Branches = {"fight": None} if world.cubes[here] else {}
    _add_ways(world, here, cards, branches)
    at_temple = here in world.temples
    if at_temple and len(cards) >= FEWEST_RUNE_CARDS:
        _add_forge(world, hero, branches)
    elif not at_temple and (role == "cleric" or here in cards):
        branches["build"] = Choice("raze", tuple(world.temples)) if _all_built(world) else None
    _add_sharing(world, hero, cards, branches)
    if role == "cleric" and cards and at_temple:
        anywhere = Choice("pilgrimage", world.atlas.elsewhere[here])
        branches["pilgrimage"] = Menu("offering", dict.fromkeys(cards, anywhere))
    elif role == "wizard" and world.may_recall(hero):
        if spent := [event for event in EVENTS if event in world.discards]:
            branches["recall"] = Choice("recall", tuple(spent))
    elif role == "noble":
        _add_orders(world, seat, cards, branches)
    return branches


def _add_ways(world: IncursionsState, here: str, cards: list[str], branches: Branches) -> None:
    """How a pawn can leave `here`, with `cards` to pay. The cheapest ways come first."""
    atlas, temples, about = world.atlas, world.temples, {"origin": here}
    branches["road"] = Choice("road", atlas.roads[here], about)
    if len(temples) > 1 and here in temples:
        branches["express"] = Choice("express", _without(temples, here), about)
    holds_origin = here in cards
    if destinations := _without(cards, here) if holds_origin else tuple(cards):
        branches["seasons"] = Choice("seasons", destinations, about)
    if holds_origin:
        branches["wolf"] = Choice("wolf", atlas.elsewhere[here], about)


def _without(cities: list[str], city: str) -> tuple[str, ...]:
    others = cities.copy()
    others.remove(city)
    return tuple(others)


def _all_built(world: IncursionsState) -> bool:
    return len(world.temples) == world.atlas.components.temples


def rune_cards(world: IncursionsState, hero: Hero) -> tuple[str, ...]:
    """All the cards of a colour that the hero has enough of. Seven never hold two runes."""
    colours = [world.atlas.colour.get(card) for card in hero.hand]
    for colour in COLOURS:
        if colours.count(colour) >= rune_cost(hero.role) and colour not in world.runes:
            return tuple(card for card in hero.hand if world.atlas.colour.get(card) == colour)
    return ()


def _add_forge(world: IncursionsState, hero: Hero, branches: Branches) -> None:
    """It asks which cards only if there are more than enough."""
    if cards := rune_cards(world, hero):
        cost, about = rune_cost(hero.role), {"colour": world.atlas.colour[cards[0]]}
        branches["forge"] = Pick("forge", cards, cost, cost, about=about) if cards[cost:] else None


def _add_sharing(world: IncursionsState, hero: Hero, cards: list[str], branches: Branches) -> None:
    here = hero.city
    gifts = []
    for seat, other in enumerate(world.heroes):
        if other.city != here or other is hero or other.overloaded:
            continue
        if hero.role == "fence":
            gifts += [(card, seat) for card in cards]
        elif here in cards:
            gifts.append((here, seat))
        if here in other.hand:
            branches["take"] = Choice("take", ((here, seat),))
    if gifts:
        branches["give"] = Choice("give", tuple(gifts))


def _add_orders(world: IncursionsState, seat: int, cards: list[str], branches: Branches) -> None:
    """The Noble's two powers."""
    led: Branches = {}
    summoned: Branches = {}
    occupied = list({hero.city: None for hero in world.heroes})
    for pawn, other in enumerate(world.heroes):
        about = {"pawn": pawn}
        if pawn != seat:
            ways: Branches = {}
            _add_ways(world, other.city, cards, ways)
            led[led_pawn(pawn, other.city)] = Menu("way", ways, about)
        if len(occupied) > 1:
            summoned[str(pawn)] = Choice("summon", _without(occupied, other.city), about)
    branches["lead"] = Menu("led", led)
    if summoned:
        branches["summon"] = Menu("pawn", summoned)


def led_pawn(pawn: int, city: str) -> str:
    return f"{pawn}@{city}"


def pawn_of(branch: str) -> int:
    return int(branch.partition("@")[0])


def card_spent(view: View, seat: int, answer: Value) -> Value:
    """The City card that a move would discard, unless it forges."""
    move, detail = answer
    origin = view["pawns"][seat]
    if move == "lead":
        origin, (move, detail) = view["pawns"][pawn_of(detail[0])], detail[1]
    if move == "wolf" or (move == "build" and view["roles"][seat] != "cleric"):
        return origin
    if move == "pilgrimage":
        return detail[0]
    return detail if move in ("seasons", "discard") else None


def _add_event(world: IncursionsState, event: str, branches: Branches) -> None:
    atlas = world.atlas
    if event == "pegasus":
        flights: Branches = {
            str(pawn): Choice("pegasus", atlas.elsewhere[hero.city], {"pawn": pawn})
            for pawn, hero in enumerate(world.heroes)
        }
        branches[event] = Menu("pawn", flights)
    elif event == "fervour":
        sites = _temple_sites(atlas, tuple(world.temples))
        if _all_built(world):
            branches[event] = Menu("raze", dict.fromkeys(world.temples, sites))
        else:
            branches[event] = sites
    elif event == "resilience":
        if world.struck:
            branches[event] = Choice("resilience", tuple(world.struck))
    elif event == "quiet" or world.diviner is None:
        branches[event] = None


@lru_cache(maxsize=64)
def _temple_sites(atlas: Atlas, temples: tuple[str, ...]) -> Choice[str]:
    return Choice("fervour", tuple([city for city in atlas.ids if city not in temples]))
