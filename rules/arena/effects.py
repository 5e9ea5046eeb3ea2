"""The sixteen symbols, each the same on a cell, a card or a power, and how a card resolves."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Final, TypeVar

from rules.arena import deck
from rules.arena.cells import cells_of
from rules.arena.components import DECK, DECLINE, Symbol
from rules.arena.state import (
    FULL_HEALTH,
    JUDGES,
    MOST_SHIELDS,
    SLOTS,
    TOP_LEVEL,
    WIZZES,
    ArenaState,
    Fighter,
    Source,
)
from rules.core.flow import ask, finish
from rules.core.questions import Choice, Menu, Nested

T = TypeVar("T")

ATTACK_DAMAGE: Final = 5
HEAL_AMOUNT: Final = 5
SHIELD_STRENGTH: Final = 5
REINFORCEMENTS: Final = 2

ALL: Final = "all"
STOP: Final = "stop"
NEUTRAL: Final = "neutral"
OPPOSING: Final = "opposing"


async def next_symbol(g: ArenaState) -> None:
    """Symbols resolve one at a time, in any order, and those that are left may be skipped."""
    outer, source = g.resolving[:-1], g.resolving[-1]
    choice = ALL if source.symbols else STOP
    if source.symbols and not source.in_order:
        choice = await ask(g.turn, _symbol_question(source))
        if choice == STOP:
            g.tell("skipped", seat=g.turn, symbols=source.symbols)
    if choice == STOP:
        g.resolving = outer
        if source.id in g.components.dark_cards:
            g.discard += (source.id,)
        return
    left = list(source.symbols)
    g.effect = left.pop(0 if choice == ALL else source.symbols.index(choice))
    g.resolving = (*outer, Source(source.id, tuple(left), choice == ALL))


def play_dark(g: ArenaState, card: str) -> None:
    g.show_from_hand(card)
    g.tell("played", seat=g.turn, card=card)
    g.resolving += (Source(card, g.components.dark_cards[card].symbols),)


def playable(g: ArenaState) -> tuple[str, ...]:
    cards, player = g.components.dark_cards, g.player
    held = dict.fromkeys(player.hand)
    return tuple([card for card in held if card in cards and cards[card].level <= player.level])


def through_shields(damage: int, shields: int) -> tuple[int, int]:
    """The shields that one attack breaks, and the HP that it takes."""
    broken = min(shields, -(-damage // SHIELD_STRENGTH))
    return broken, max(0, damage - broken * SHIELD_STRENGTH)


async def shield(g: ArenaState) -> None:
    gained = g.player.shields < MOST_SHIELDS
    g.player.shields += gained
    g.tell("shielded", seat=g.turn, gained=gained, shields=g.player.shields)


async def gnak_heal(g: ArenaState) -> None:
    _recover(g, g.player.gnaks)


async def gnak_attack(g: ArenaState) -> None:
    _strike(g, g.player.gnaks)


async def reinforce(g: ArenaState) -> None:
    g.player.gnaks += REINFORCEMENTS
    g.tell("reinforced", seat=g.turn, gnaks=g.player.gnaks)


async def heal(g: ArenaState) -> None:
    _recover(g, HEAL_AMOUNT)


async def attack(g: ArenaState) -> None:
    _strike(g, ATTACK_DAMAGE)


async def star(g: ArenaState) -> None:
    gained = g.player.level < TOP_LEVEL
    g.player.level += gained
    g.tell("levelled", seat=g.turn, gained=gained, level=g.player.level)


async def draw(g: ArenaState) -> None:
    if sources := deck.sources(g):
        await deck.take(g, await _choose(g, "draw", sources))


async def peek(g: ArenaState) -> None:
    """A card of the river, or else a look at the deck's top two: `keep_one` follows."""
    if not (sources := deck.sources(g)):
        return
    if (source := await _choose(g, "peek", sources)) != DECK:
        await deck.take(g, source)
        return
    while len(g.peeked) < 2 and deck.can_draw(g):
        g.peeked += (await deck.top_card(g),)
    g.confide((g.turn,), "peeked", {"cards": g.peeked}, seat=g.turn, count=len(g.peeked))


async def keep_one(g: ArenaState) -> None:
    cards = list(g.peeked)
    # Asked even between two copies of one card, which nobody else may know.
    question = Choice("keep", tuple(dict.fromkeys(cards)))
    kept = await ask(g.turn, question) if len(cards) > 1 else cards[0]
    cards.remove(kept)
    g.player.take(kept)
    g.peeked, g.discard = (), (*g.discard, *cards)
    g.confide((g.turn,), "kept", {"card": kept}, seat=g.turn, discarded=tuple(cards))


async def dark(g: ArenaState) -> None:
    # Whoever holds any card is asked, playable or not: the question must not betray the hand.
    if g.player.hand:
        card = await ask(g.turn, Choice("dark", (*playable(g), DECLINE)))
        if card != DECLINE:
            play_dark(g, card)
            return
    g.tell("declined", seat=g.turn, symbol="dark")


async def light(g: ArenaState) -> None:
    player, card, slot = g.player, DECLINE, None
    if player.level and player.hand:
        held = [card for card in player.hand if card in g.components.light_cards]
        branches: dict[str, Nested | None] = dict.fromkeys(held, Choice("slot", SLOTS))
        card, slot = await ask(g.turn, Menu("light", branches | {DECLINE: None}))
    if slot is None:
        g.tell("declined", seat=g.turn, symbol="light")
        return
    slots = dict(zip(SLOTS, player.slots, strict=True))
    if replaced := slots[slot]:
        g.discard += (replaced,)
    g.show_from_hand(card)
    player.slots = tuple((slots | {slot: card}).values())
    g.tell("placed", seat=g.turn, card=card, slot=slot, replaced=replaced)


async def wizz(g: ArenaState) -> None:
    """A Wizz comes from the reserve, or else from the player's board, or else from the rival's."""
    player, rival = g.player, g.rival
    cells = tuple([cell for cell in cells_of(rival, g.components) if cell not in rival.covered])
    target = Choice("wizz", cells)
    if len(player.covered) + len(rival.covered) < WIZZES:
        origin, cell = None, await ask(g.turn, target)
    elif len(player.covered) == 1:
        origin, cell = player.covered[0], await ask(g.turn, target)
    else:
        key = "wizz_lift" if player.covered else "wizz_move"
        origins = dict.fromkeys(player.covered or rival.covered, target)
        origin, cell = await ask(g.turn, Menu(key, origins))
    board = None if origin is None else g.turn if player.covered else 1 - g.turn
    if origin is not None:
        uncover(player if player.covered else rival, origin)
    rival.covered = tuple(sorted((*rival.covered, cell)))
    g.tell("wizzed", seat=g.turn, victim=1 - g.turn, cell=cell, origin=origin, origin_board=board)


def uncover(fighter: Fighter, cell: str) -> None:
    fighter.covered = tuple([other for other in fighter.covered if other != cell])


async def judge(g: ArenaState) -> None:
    player, rival = g.player, g.rival
    if await _choose(g, "judge", (NEUTRAL, OPPOSING) if rival.judges else (NEUTRAL,)) == OPPOSING:
        rival.judges -= 1
        g.tell("unseated", seat=g.turn, victim=1 - g.turn)
        return
    player.judges += 1
    g.tell("convinced", seat=g.turn, judges=player.judges)
    if player.judges + rival.judges == JUDGES:
        winner = g.turn if player.judges > rival.judges else 1 - g.turn
        finish((winner,), "judges", judges=g.fighters[winner].judges)


async def green(g: ArenaState) -> None:
    player = g.player
    face = None if player.locked is None else player.dice[player.locked]
    player.locked, player.black = None, False
    g.tell("freed", seat=g.turn, face=face)


async def purple(g: ArenaState) -> None:
    if (die := await _opposing_die(g, "purple")) is not None:
        g.rival.marked = die
        g.tell("marked", seat=g.turn, victim=1 - g.turn, face=g.rival.dice[die])


async def black(g: ArenaState) -> None:
    if (die := await _opposing_die(g, "black")) is not None:
        g.rival.locked, g.rival.black, g.rival.marked = die, True, None
        g.tell("blackened", seat=g.turn, victim=1 - g.turn, face=g.rival.dice[die])


EFFECTS: Final[Mapping[str, Callable[[ArenaState], Awaitable[None]]]] = {
    effect.__name__: effect
    for effect in (
        shield, gnak_heal, gnak_attack, reinforce, heal, attack, star, draw, peek, dark, light,
        wizz, judge, green, purple, black,
    )
}  # fmt: skip


def _symbol_question(source: Source) -> Choice[str]:
    symbols: dict[Symbol, None] = dict.fromkeys(source.symbols)
    options = (ALL, *symbols, STOP) if len(source.symbols) > 1 else (*symbols, STOP)
    return Choice("symbol", options, {"source": source.id})


async def _choose(g: ArenaState, key: str, options: tuple[T, ...]) -> T:
    """Among options that everyone can see. A lone one needs no question."""
    return await ask(g.turn, Choice(key, options)) if len(options) > 1 else options[0]


async def _opposing_die(g: ArenaState, key: str) -> int | None:
    """Dice are named by their faces: between two that show the same, there is nothing to choose."""
    rival = g.rival
    if rival.black:
        g.tell("already_black", victim=1 - g.turn)
        return None
    return rival.dice.index(await _choose(g, key, tuple(dict.fromkeys(rival.dice))))


def _recover(g: ArenaState, amount: int) -> None:
    healed = min(amount, FULL_HEALTH - g.player.hp)
    g.player.hp += healed
    g.tell("healed", seat=g.turn, healed=healed, hp=g.player.hp)


def _strike(g: ArenaState, damage: int) -> None:
    rival = g.rival
    broken, lost = through_shields(damage, rival.shields)
    rival.shields -= broken
    rival.hp = max(0, rival.hp - lost)
    g.tell("struck", victim=1 - g.turn, damage=damage, broken=broken, lost=lost, hp=rival.hp)
    if not rival.hp:
        finish((g.turn,), "knockout", loser=1 - g.turn)
