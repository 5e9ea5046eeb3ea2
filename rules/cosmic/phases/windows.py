"""Reaction windows. Every seat at the table is asked in every round, whatever it holds."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, Final

from rules.core.errors import Refused
from rules.core.flow import Countdown, ask, gather, stir
from rules.core.questions import Branch, Prompt, Question, Several, Value
from rules.cosmic.model.cards import name_of
from rules.cosmic.model.effect_kinds import Card, Flare
from rules.cosmic.model.effects import RENEWAL, REVEALED, START, ZAPS, Effect
from rules.cosmic.model.state import Declaration, Galaxy, Status
from rules.cosmic.phases.victory import check_victory
from rules.cosmic.verbs.asking import ask_seat
from rules.cosmic.verbs.blindfold import (
    SLOT,
    blind_question,
    index_of,
    move_before_twins,
    resolve_slots,
    slots,
)
from rules.cosmic.verbs.cheats import settle_accusations, suspects
from rules.cosmic.verbs.hands import throw_away
from rules.cosmic.verbs.scoring import announce_score

LONGEST_ROUND: Final = 60


async def window(g: Galaxy, name: str) -> None:
    """Rounds of declarations until everyone passes, and then their effects."""
    duel = g.duel
    duel.window = name
    heard = None
    while heard != duel.news:
        if name == REVEALED:
            announce_score(g)
        heard = duel.news
        await _round(g, name)
        await settle_accusations(g)
    await _resolve(g)
    duel.window = None
    await check_victory(g)


async def last_edicts(g: Galaxy, seat: int) -> None:
    """A seat about to renew may play its Edicts, which only Zaps and Un-Zaps can answer."""
    g.duel.window = RENEWAL
    offered = {e.source: e for e in declarable(g, seat) if e.is_edict}
    menu = _menu(g, seat, "last_edicts", offered)
    # A blindfolded seat's menu is already made of slots, which `_declare_all` reads.
    orders = await (ask(seat, menu) if seat == g.blind else ask_seat(g, seat, menu))
    await _declare_all(g, seat, offered, orders)
    if g.duel.pending:
        await window(g, ZAPS)
    g.duel.window = None


def is_timely(g: Galaxy, kind: type[Effect]) -> bool:
    name = g.duel.window
    if name == RENEWAL and g.duel.defender is None and START in kind.windows:
        return kind.is_edict
    return name in kind.windows


def declarable(g: Galaxy, seat: int) -> list[Effect]:
    """What this seat could declare in the window that is open."""
    held = [each for each in (*g.powers, *g.moons.values()) if each.windows and each.seat == seat]
    return [
        effect
        for effect in (*_playable_cards(g, seat), *held)
        if is_timely(g, type(effect))
        and effect.can(g)
        and effect.is_active(g)
        and (effect.repeats or not _is_spent(g, effect))
    ]


def _playable_cards(g: Galaxy, seat: int) -> Iterator[Effect]:
    for card in sorted({card for card in g.hands[seat] if card.startswith(("edict", "flare"))}):
        if card.startswith("edict"):
            yield g.inventory.effects[card](seat)
        else:
            name = name_of(card)
            is_own = any(power.name == name for power in g.powers_of(seat))
            yield g.inventory.effects[f"sauvage:{name}" if is_own else f"parasite:{name}"](seat)


def _is_spent(g: Galaxy, effect: Effect) -> bool:
    card = effect.card if isinstance(effect, Card) else None
    return any(
        each.status != "lapsed" and (each.card == card if card else each.effect is effect)
        for each in g.duel.declared
    )


def _menu(g: Galaxy, seat: int, key: str, offered: dict[str, Effect]) -> Several:
    if seat != g.blind:
        return Several(key, {source: effect.question(g) for source, effect in offered.items()})
    branches: dict[str, Question[Any] | None] = dict.fromkeys(slots(g, seat))
    for source, effect in offered.items():
        if not isinstance(effect, Card):
            branches[source] = (question := effect.question(g)) and blind_question(
                g, seat, question
            )
    return Several(key, branches)


async def _round(g: Galaxy, name: str) -> None:
    duel, key = g.duel, f"window.{name}"
    offers = {
        seat: {effect.source: effect for effect in declarable(g, seat)}
        for seat in g.in_turn()
        if not g.is_absent(seat)
    }
    prompts = {
        seat: Prompt(_menu(g, seat, key, offers[seat]), skippable=True, window=duel.lull)
        for seat in sorted(offers)
    }
    seconds = g.window_seconds
    timer = Countdown(f"window-{g.next_serial()}", seconds, LONGEST_ROUND, among_people=True)
    answers = await gather(prompts, timer)
    await _cover_cheats(g)
    for seat, offered in offers.items():
        if answers[seat]:
            await _declare_all(g, seat, offered, answers[seat])


async def _cover_cheats(g: Galaxy) -> None:
    """A cheat may be about to draw a card, and the ledger must not show whether it does."""
    if suspects(g):
        await stir()


async def _declare_all(
    g: Galaxy, seat: int, offered: dict[str, Effect], orders: Sequence[Branch]
) -> None:
    if seat == g.blind:
        orders = await _legal_blind_orders(g, seat, offered, orders)
    for source, answer in orders:
        effect = offered[source]
        if not effect.is_covert:
            _declare(g, effect, answer)
        elif effect.is_legal(g, answer):
            await effect.resolve(g, answer)


async def _legal_blind_orders(
    g: Galaxy, seat: int, offered: dict[str, Effect], orders: Sequence[Branch]
) -> list[Branch]:
    """A blindfolded seat's orders that are legal. A wrong one is a pass."""
    cards = {effect.card: effect for effect in offered.values() if isinstance(effect, Card)}
    legal: list[Branch] = []
    for name, answer in [(order[0], resolve_slots(g, seat, order)) for order in orders]:
        if not name.startswith(SLOT):
            with suppress(Refused):
                question = offered[name].question(g)
                legal.append((name, question and question.check(answer[1])))
        elif (effect := cards.pop(answer[0], None)) and effect.can(g):
            if len(orders) == 1:
                move_before_twins(g, seat, index_of(name))
            question = effect.question(g)
            legal.append((effect.source, question and await ask_seat(g, seat, question)))
            await _cover_cheats(g)
    if len(legal) < len(orders):
        g.whisper([seat], "blunder", seat=seat, proxy=None)
    return legal


def _declare(g: Galaxy, means: Effect, answer: Value) -> None:
    duel = g.duel
    declaration = means.declaration(g, answer)
    effect, seat, card = declaration.effect, declaration.seat, declaration.card
    if card:
        if card not in g.hands[seat]:  # named twice in one answer, once in disguise
            return
        g.hands[seat].remove(card)
    means.reveal(g)
    g.tell("declared", seat=seat, source=effect.source, card=card, answer=declaration.answer)
    if means is not effect:
        means.fire(g)
    is_too_late = effect.interrupts and not effect.is_legal(g, declaration.answer)
    duel.declared.append(declaration)
    duel.pending.append(declaration)
    duel.news += 1
    if isinstance(effect, Card):
        duel.cards_in_force.append(effect)
    if is_too_late:
        withdraw(g, declaration, "fizzled")
    elif effect.interrupts:
        effect.fire(g)
        effect.on_declared(g, declaration.answer)
    for witness in g.acting(Effect.witness):
        witness.witness(g, declaration)


def withdraw(g: Galaxy, declaration: Declaration, status: Status) -> None:
    """Take a declaration out of force. Its card is spent all the same."""
    declaration.status = status
    g.duel.cards_in_force = [
        each for each in g.duel.cards_in_force if each is not declaration.effect
    ]
    g.tell(status, seat=declaration.seat, source=declaration.effect.source)


async def _resolve(g: Galaxy) -> None:
    duel = g.duel
    for each in sorted(duel.pending, key=lambda each: not each.effect.preempts):
        effect = each.effect
        if each.status != "pending":
            continue
        if not (effect.interrupts or effect.is_legal(g, each.answer)):
            withdraw(g, each, "fizzled")
            continue
        each.status = "done"
        if Effect.resolve in effect.hooks:
            effect.fire(g)
            await effect.resolve(g, each.answer)
    for each in duel.pending:
        if each.card and isinstance(each.effect, Flare) and each.status != "cancelled":
            g.hands[each.seat].append(each.card)
        elif each.card:
            throw_away(g, each.seat, [each.card])
    duel.pending = []
