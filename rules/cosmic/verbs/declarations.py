"""Declarations: what a seat could declare in the open window, making one, and resolving them."""

from collections.abc import Iterator

from rules.core.questions import Value
from rules.cosmic.model.cards import name_of
from rules.cosmic.model.effect_kinds import Card, Flare
from rules.cosmic.model.effects import RENEWAL, START, Effect
from rules.cosmic.model.state import Declaration, Galaxy, Status
from rules.cosmic.verbs.hands import throw_away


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


def declare(g: Galaxy, means: Effect, answer: Value) -> None:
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


async def resolve_pending(g: Galaxy) -> None:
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
