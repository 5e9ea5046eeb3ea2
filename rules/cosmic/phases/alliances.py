"""Invitations, and the answers to them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rules.core.questions import Menu, Pick, Question
from rules.cosmic.model.effects import Effect
from rules.cosmic.model.places import ATTACK, DEFENCE, SIDES
from rules.cosmic.model.ruleset import replaceable
from rules.cosmic.model.state import Galaxy
from rules.cosmic.phases.renewal import renew
from rules.cosmic.verbs.asking import QuestionWithRiders, ask_seat
from rules.cosmic.verbs.pawns import free_pawns, move, pawn_limit, reveal_locks


@dataclass
class AllyOptions:
    """How one seat may ally."""

    seat: int
    sides: list[str]
    may_split: bool = False
    may_decline: bool = True
    # The effect that lets it come uninvited.
    admitted_by: Effect | None = None


async def form_alliances(g: Galaxy) -> None:
    duel = g.duel
    await renew(g, duel.main(DEFENCE))
    if duel.target not in g.moons:
        guests = [s for s in g.others(duel.attacker) if s != duel.defender and may_ally(g, s)]
        sides = [side for side in SIDES if guests and may_ally(g, duel.main(side))]
        for side in sides:
            await _invite(g, side, guests)
        for seat in guests:
            await answer_invitations(g, seat)
    g.phase = "allied"


def may_ally(g: Galaxy, seat: int) -> bool:
    shunning = g.acting(Effect.shuns)
    return not (shunning and any(effect.shuns(g, seat) for effect in shunning))


async def _invite(g: Galaxy, side: str, guests: list[int]) -> None:
    main = g.duel.main(side)
    question = Pick("invite", sorted(guests), 0, len(guests), about={"side": side})
    asked = QuestionWithRiders(g, main, question)
    g.duel.invited[side] = asked.unwrap(g, await ask_seat(g, main, asked.question))
    g.tell("invited", seat=main, side=side, guests=g.duel.invited[side])


def ally_options(g: Galaxy, seat: int, admitting: Iterable[Effect]) -> AllyOptions:
    """How this seat may ally, given the effects that could let it come uninvited."""
    invited = g.duel.invited
    options = AllyOptions(seat, [side for side, guests in invited.items() if seat in guests])
    for effect in admitting:
        effect.admit(g, options)
    for effect in g.acting(Effect.compel):
        effect.compel(g, options)
    # A main that can have no ally has invited nobody, and is not listed.
    options.sides = [side for side in options.sides if side in invited]
    return options


async def answer_invitations(g: Galaxy, seat: int) -> None:
    admitting = g.acting(Effect.admit)
    options = ally_options(g, seat, admitting)
    known = [effect for effect in admitting if effect.is_public]
    public = options if known == admitting else ally_options(g, seat, known)
    if not is_asked_to_ally(g, public, options):
        return
    g.duel.asked_to_ally |= {seat}
    if not (options.may_decline or free_pawns(g, seat)):
        reveal_locks(g, seat)
    invited = [side for side, guests in g.duel.invited.items() if seat in guests]
    limit = pawn_limit(g, seat, "ally")
    for_proxy = _choices(g, public, limit) if seat == g.blind else None
    name, pawns = await ask_seat(g, seat, _choices(g, options, limit), public=for_proxy)
    if name == "none":
        if invited:
            g.tell("declined", seat=seat)
        return
    if options.admitted_by and name not in invited:
        options.admitted_by.fire(g)
    join(g, seat, ATTACK if name == "both" else name, pawns)
    if name == "both":
        await _join_the_defence_too(g, seat, limit - len(pawns))


@replaceable
def is_asked_to_ally(g: Galaxy, public: AllyOptions, actual: AllyOptions) -> bool:
    """Only public facts decide. A seat that has a secret way in uses it in the next window."""
    return bool(public.sides)


async def _join_the_defence_too(g: Galaxy, seat: int, most: int) -> None:
    if pawns := free_pawns(g, seat):
        join(g, seat, DEFENCE, await ask_seat(g, seat, crew(DEFENCE, pawns, most)))
    else:
        reveal_locks(g, seat)


def _choices(g: Galaxy, options: AllyOptions, limit: int) -> Menu:
    duel, pawns = g.duel, free_pawns(g, options.seat)
    most = min(limit, len(pawns))
    branches: dict[str, Question[Any] | None] = {}
    if pawns:
        branches = {side: crew(side, pawns, most) for side in options.sides}
    if options.may_split and len(branches) == len(SIDES) and most > 1:
        branches["both"] = crew(ATTACK, pawns, most - 1)
    if options.may_decline or not branches:
        branches["none"] = None
    about = {"attacker": duel.attacker, "defender": duel.defender, "target": duel.target}
    return Menu("ally", branches, about)


def crew(side: str, pawns: list[str], most: int) -> Pick[str]:
    return Pick("ally_pawns", pawns, 1, min(most, len(pawns)), about={"side": side})


def join(g: Galaxy, seat: int, side: str, pawns: tuple[str, ...]) -> None:
    g.tell("allied", seat=seat, side=side, count=len(pawns), pawns=pawns)
    move(g, seat, pawns, side)
