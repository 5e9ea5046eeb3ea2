"""The flow of a duel: secret picks, then turns of a roll and any number of actions."""

from collections.abc import Awaitable
from typing import Final, cast

from rules.arena import deck
from rules.arena.cells import (
    DOUBLE,
    POWER,
    RED,
    SUM,
    Payment,
    how_to_pay,
    printed_cells_open,
    trigger,
)
from rules.arena.components import Symbol, cards_of
from rules.arena.effects import EFFECTS, keep_one, next_symbol, play_dark, playable, uncover
from rules.arena.state import SLOTS, ArenaState, Fighter, Source
from rules.core.flow import ask, finish, roll, seal
from rules.core.questions import Choice, Menu, Nested

SEATS: Final = (0, 1)
LOCKED_DRAW: Final = "locked_draw"
LOCKED_DARK: Final = "locked_dark"
END: Final = "end"
OPENING: Final = {"opening": True}


def step(g: ArenaState) -> Awaitable[None]:
    """The next step of a duel that is set up."""
    if g.peeked:
        return keep_one(g)
    if g.effect:
        return _resolve(g, g.effect)
    if g.resolving:
        return next_symbol(g)
    if g.phase == "act":
        return _act(g)
    return _begin_turn(g)


async def set_up(g: ArenaState) -> None:
    picks = await seal(dict.fromkeys(SEATS, Choice("alien", tuple(g.components.alien))))
    if len(picks) < len(SEATS):
        finish(picks, "forfeit" if picks else "no_contest")
    for seat in SEATS:
        cards = cards_of(g.components.alien[picks[seat]])
        g.fighters.append(Fighter(picks[seat], hand=cards, known=cards))
        g.tell("entered", seat=seat, alien=picks[seat])
    await deck.fill_river(g)
    for seat, fighter in enumerate(g.fighters):
        fighter.dice, fighter.locked = await roll(6, 2, seat), 0
        g.tell("locked", seat=seat, face=fighter.dice[0])
    g.turn = (await roll(len(SEATS)))[0] - 1 if g.first is None else g.first
    g.phase = "roll"


def give_opening(g: ArenaState) -> None:
    """To make up for playing second, that player first spends the free die as it lies."""
    g.turn, g.phase, g.is_opening = 1 - g.turn, "act", True
    g.ready, g.used = (1,), (LOCKED_DRAW, LOCKED_DARK)
    g.tell("opening", seat=g.turn, face=g.player.dice[1])


async def _begin_turn(g: ArenaState) -> None:
    player = g.player
    g.tell("turn", seat=g.turn)
    if player.marked is not None:
        player.locked, player.marked = player.marked, None
        g.tell("locked", seat=g.turn, face=player.dice[player.locked])
    free = (0, 1) if player.locked is None else (1 - player.locked,)
    dice = list(player.dice)
    for die, face in zip(free, await roll(6, len(free), g.turn), strict=True):
        dice[die] = face
    player.dice, g.ready, g.double, g.phase = tuple(dice), free, dice[0] == dice[1], "act"
    if g.double:
        g.tell("double", seat=g.turn, face=dice[0])


async def _act(g: ArenaState) -> None:
    await deck.fill_river(g)
    actions = _locked_actions(g) | _cell_actions(g)
    # Whether a hand holds a playable card is a secret, so any hand at all keeps the turn open.
    if not actions and not (_offers(g, LOCKED_DARK) and g.player.hand):
        _end_turn(g)
        return
    about = OPENING if g.is_opening else None
    action, how = await ask(g.turn, Menu("turn", actions | {END: None}, about))
    if action == END:
        _end_turn(g)
        return
    g.used += (action,)
    if action == LOCKED_DRAW:
        await deck.take(g, how)
    elif action == LOCKED_DARK:
        play_dark(g, how)
    else:
        _enter(g, action, how)


def _cell_actions(g: ArenaState) -> dict[str, Nested | None]:
    actions: dict[str, Nested | None] = {}
    if not g.ready:
        return actions
    player = g.player
    dice = tuple([player.dice[die] for die in g.ready]), g.double, player.level
    for slot, card in zip(SLOTS, player.slots, strict=True):
        if card and (payment := how_to_pay(trigger(g.components.light_cards[card]), *dice)):
            actions[slot] = payment
    actions.update(printed_cells_open(*dice))
    for cell in g.used if player.locked is None else (*g.used, RED):
        actions.pop(cell, None)
    return actions


def _locked_actions(g: ArenaState) -> dict[str, Nested | None]:
    actions: dict[str, Nested | None] = {}
    if _offers(g, LOCKED_DRAW) and (sources := deck.sources(g)):
        actions[LOCKED_DRAW] = Choice("draw", sources)
    if _offers(g, LOCKED_DARK) and (cards := playable(g)):
        actions[LOCKED_DARK] = Choice("dark", cards)
    return actions


def _offers(g: ArenaState, locked_action: str) -> bool:
    return g.player.in_red_zone and locked_action not in g.used


def _enter(g: ArenaState, cell: str, payment: Payment) -> None:
    player = g.player
    dice = _spend(g, payment)
    card = player.card_in(cell)
    faces = tuple([player.dice[die] for die in dice])
    g.tell("used", seat=g.turn, cell=cell, card=card, dice=faces, double=payment == DOUBLE)
    if cell in player.covered:
        uncover(player, cell)
        g.tell("fizzled", seat=g.turn, cell=cell)
    elif cell == RED:
        player.locked = dice[0]
    elif cell == POWER:
        g.resolving = (Source(player.alien, g.components.alien[player.alien].power),)
    elif card:
        g.resolving = (Source(card, g.components.light_cards[card].symbols),)
    else:
        g.effect = cast(Symbol, cell)


def _spend(g: ArenaState, payment: Payment) -> tuple[int, ...]:
    """Takes the dice of a payment from those that are ready."""
    if payment == DOUBLE:
        g.double = False
    if payment == SUM or len(g.ready) == 1:
        spent, g.ready = g.ready, ()
        return spent
    die = 0 if payment == DOUBLE else g.player.dice.index(payment)
    g.ready = (1 - die,)
    return (die,)


async def _resolve(g: ArenaState, symbol: Symbol) -> None:
    await EFFECTS[symbol](g)
    g.effect = None


def _end_turn(g: ArenaState) -> None:
    g.ready, g.double, g.used, g.is_opening = (), False, (), False
    g.turn, g.phase = 1 - g.turn, "roll"
