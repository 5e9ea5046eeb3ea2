"""Declarations: what a seat could declare in the open window, making one, and resolving them."""

from collections.abc import Iterable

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


def declarable(g: Galaxy, seats: Iterable[int]) -> dict[int, dict[str, Effect]]:
    """What each of these seats could declare in the window that is open, by source."""
    name = g.duel.window
    assert name
    found: dict[int, dict[str, Effect]] = {}
    timely = g.inventory.timely_cards[name]
    candidates: list[Effect] = []
    for seat in seats:
        found[seat] = {}
        if not timely.isdisjoint(g.hands[seat]):
            for card in sorted(timely.intersection(g.hands[seat])):
                candidates.append(_effect_of(g, seat, card))
    for power in g.powers:
        if name in power.windows and power.seat in found:
            candidates.append(power)
    for moon in g.moons.values():
        if name in moon.windows and moon.seat in found:
            candidates.append(moon)
    for effect in candidates:
        if (
            (name in effect.windows or is_timely(g, type(effect)))
            and effect.can(g)
            and effect.is_active(g)
            and (effect.repeats or not (g.duel.declared and _is_spent(g, effect)))
        ):
            found[effect.seat][effect.source] = effect
    return found


def _effect_of(g: Galaxy, seat: int, card: str) -> Effect:
    """What an Edict or a Flare does in this seat's hands."""
    effects = g.inventory.effects
    if card in effects:
        return effects[card](seat)
    name = name_of(card)
    for power in g.powers:
        if power.seat == seat and power.name == name:
            return effects[f"sauvage:{name}"](seat)
    return effects[f"parasite:{name}"](seat)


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
