"""Reaction windows. Every seat at the table is asked in every round, whatever it holds."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from rules.core.errors import Refused
from rules.core.flow import gather, stir
from rules.core.questions import Branch, Prompt, Question, Several
from rules.cosmic.model.effect_kinds import Card, Power
from rules.cosmic.model.effects import RENEWAL, REVEALED, ZAPS, Effect
from rules.cosmic.model.ruleset import replaceable
from rules.cosmic.model.state import Galaxy
from rules.cosmic.phases.victory import check_victory
from rules.cosmic.verbs.asking import ask_seat, gather_on_beat, new_beat
from rules.cosmic.verbs.blindfold import (
    SLOT,
    blind_question,
    give_up_slots,
    resolve_slots,
    slots,
)
from rules.cosmic.verbs.cheats import possible_cheats, settle_accusations
from rules.cosmic.verbs.declarations import declarable, declare, resolve_pending
from rules.cosmic.verbs.scoring import announce_score

# By seat, what is asked next if everyone passes.
Upcoming: TypeAlias = Callable[[Galaxy], Mapping[int, Question[Any]]]


async def window(g: Galaxy, name: str, upcoming: Upcoming | None = None) -> None:
    """Rounds of declarations until everyone passes, and then their effects."""
    duel = g.duel
    duel.window = name
    heard = None
    while heard != duel.news:
        if name == REVEALED:
            announce_score(g)
        heard = duel.news
        if anyone_might_react(g, name):
            await _round(g, name, upcoming(g) if upcoming else {})
        if g.accusations:
            await settle_accusations(g)
    if g.undoable and name != ZAPS:
        await undo_zapped_acts(g)
    # Only what was declared can have brought a seat nearer to winning.
    has_declarations = bool(duel.pending)
    if has_declarations:
        await resolve_pending(g)
    duel.window = None
    if has_declarations:
        await check_victory(g)


async def last_edicts(g: Galaxy, seat: int) -> None:
    """A seat about to renew may play its Edicts, which only Zaps and Un-Zaps can answer."""
    g.duel.window = RENEWAL
    offered = {source: e for source, e in declarable(g, [seat])[seat].items() if e.is_edict}
    orders = await ask_for_last_edicts(g, seat, _menu(g, seat, "last_edicts", offered))
    await _declare_all(g, seat, offered, orders)
    if g.duel.pending:
        await window(g, ZAPS)
    g.duel.window = None


@replaceable
async def ask_for_last_edicts(g: Galaxy, seat: int, menu: Several) -> Sequence[Branch]:
    orders: Sequence[Branch] = (await gather_on_beat(g, {seat: Prompt(menu)}))[seat]
    return orders


@replaceable
def anyone_might_react(g: Galaxy, name: str) -> bool:
    """Going by public facts alone. If nobody could, the round is not held."""
    if name != ZAPS and g.inventory.powers:  # nobody knows which Flares are in play
        return True
    held = [moon for moon in g.moons.values() if moon.holders]
    if any(name in moon.windows if moon.up else name != ZAPS for moon in held):
        return True
    edicts = [card for card in g.inventory.timely_cards[name] if card.startswith("edict")]
    return any(_might_be_played(g, card) for card in edicts)


def _might_be_played(g: Galaxy, edict: str) -> bool:
    is_out = g.discard.count(edict) < g.inventory.cards.count(edict)
    kind = g.inventory.effects[edict]
    # No Edict's conditions depend on a secret.
    return is_out and any(hand and kind(seat).can(g) for seat, hand in enumerate(g.hands))


@replaceable
async def undo_zapped_acts(g: Galaxy) -> None:
    acts, g.undoable = g.undoable, []
    for power, seat, detail in acts:
        if power.seat == seat and _is_zapped(g, power):
            g.tell("undone", seat=seat, source=power.source)
            await power.undo(g, detail)


def _is_zapped(g: Galaxy, power: Power) -> bool:
    verdicts = [card.permits_powers(g, power.seat, power.primary) for card in g.duel.cards_in_force]
    return False in verdicts and not power.is_active(g)


def _menu(g: Galaxy, seat: int, key: str, offered: dict[str, Effect]) -> Several:
    if seat != g.blind:
        return Several(key, {source: effect.question(g) for source, effect in offered.items()})
    branches: dict[str, Question[Any] | None] = dict.fromkeys(slots(g, seat))
    for source, effect in offered.items():
        if not isinstance(effect, Card):
            question = effect.question(g)
            branches[source] = question and blind_question(g, seat, question)
    return Several(key, branches)


async def _round(g: Galaxy, name: str, upcoming: Mapping[int, Question[Any]]) -> None:
    seats = g.seats if g.away is None else [s for s in g.seats if not g.is_absent(s)]
    offers = declarable(g, seats)
    key, menus = f"window.{name}", {}
    empty = Several(key, {})
    for seat, offered in offers.items():
        menus[seat] = _menu(g, seat, key, offered) if offered or seat == g.blind else empty
    answers = await gather(window_prompts(g, menus, upcoming), new_beat(g))
    await _cover_cheats(g)
    if any(answers.values()):
        for seat in g.in_turn():
            if answers.get(seat):
                await _declare_all(g, seat, offers[seat], answers[seat])


@replaceable
def window_prompts(
    g: Galaxy, menus: Mapping[int, Several], upcoming: Mapping[int, Question[Any]]
) -> dict[int, Prompt]:
    """A seat's `window` changes, and so ends its "keep passing", when it may have a new play."""
    duel, prompts = g.duel, {}
    earlier, duel.offered = duel.offered, {}
    calm = f"{duel.number}-{duel.news}"
    for seat, menu in menus.items():
        if menu.branches:
            # A power that has acted gives a Zap a use. A blindfolded seat's menu tells it nothing.
            offered = duel.offered[seat] = {**menu.branches, "acted": len(duel.announced)}
            if seat == g.blind or not offered.items() <= earlier.get(seat, {}).items():
                duel.wakes[seat] = duel.wakes.get(seat, 0) + 1
        token = f"{calm}-{duel.wakes[seat]}" if seat in duel.wakes else calm
        prompts[seat] = Prompt(menu, skippable=True, window=token, then=upcoming.get(seat))
    return prompts


async def _cover_cheats(g: Galaxy) -> None:
    """A cheat may be about to draw a card, and the ledger must not show whether it does."""
    if possible_cheats(g):
        await stir()


async def _declare_all(
    g: Galaxy, seat: int, offered: dict[str, Effect], orders: Sequence[Branch]
) -> None:
    if seat == g.blind:
        orders = await _legal_blind_orders(g, seat, offered, orders)
    for source, answer in orders:
        effect = offered[source]
        if not effect.is_covert:
            declare(g, effect, answer)
        elif effect.is_legal(g, answer):
            await effect.resolve(g, answer)


async def _legal_blind_orders(
    g: Galaxy, seat: int, offered: dict[str, Effect], orders: Sequence[Branch]
) -> list[Branch]:
    """A blindfolded seat's orders that are legal. A wrong one is a pass."""
    cards = {effect.card: effect for effect in offered.values() if isinstance(effect, Card)}
    legal: list[Branch] = []
    obeyed: list[Branch] = []
    for order in orders:
        name, answer = resolve_slots(g, seat, order)
        if not order[0].startswith(SLOT):
            with suppress(Refused):
                question = offered[name].question(g)
                legal.append((name, question and question.check(answer)))
                obeyed.append(order)
        elif (effect := cards.pop(name, None)) and effect.can(g):
            question = effect.question(g)
            legal.append((effect.source, question and await ask_seat(g, seat, question)))
            obeyed.append(order)
            await _cover_cheats(g)
    give_up_declared_slots(g, seat, orders, tuple(obeyed))
    if len(legal) < len(orders):
        g.whisper([seat], "blunder", seat=seat, proxy=None)
    return legal


@replaceable
def give_up_declared_slots(
    g: Galaxy, seat: int, orders: Sequence[Branch], obeyed: tuple[Branch, ...]
) -> None:
    give_up_slots(g, seat, obeyed)
