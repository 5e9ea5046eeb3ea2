"""Invitations, and the answers to them."""

from dataclasses import dataclass
from typing import Any

from rules.core.questions import Menu, Pick, Question
from rules.cosmic.model.effect_kinds import might_have
from rules.cosmic.model.effects import Effect
from rules.cosmic.model.places import ATTACK, DEFENCE, SIDES
from rules.cosmic.model.state import Galaxy
from rules.cosmic.phases.renewal import renew
from rules.cosmic.verbs.asking import QuestionWithRiders, ask_seat
from rules.cosmic.verbs.pawns import free_pawns, move, pawn_limit


@dataclass
class Terms:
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
            await _answer(g, seat, sides)
    g.phase = "allied"


def may_ally(g: Galaxy, seat: int) -> bool:
    return not any(effect.shuns(g, seat) for effect in g.acting(Effect.shuns))


async def _invite(g: Galaxy, side: str, guests: list[int]) -> None:
    main = g.duel.main(side)
    asked = QuestionWithRiders(
        g, main, Pick("invite", sorted(guests), 0, len(guests), about={"side": side})
    )
    g.duel.invited[side] = asked.unwrap(g, await ask_seat(g, main, asked.question))
    g.tell("invited", seat=main, side=side, guests=g.duel.invited[side])


async def _answer(g: Galaxy, seat: int, open_sides: list[str]) -> None:
    duel = g.duel
    invited = [side for side in open_sides if seat in duel.invited[side]]
    terms = Terms(seat, list(invited))
    for effect in g.acting(Effect.admit):
        effect.admit(g, terms)
    for effect in g.acting(Effect.compel):
        effect.compel(g, terms)
    terms.sides = [side for side in terms.sides if side in open_sides]
    if not (terms.sides or might_have(g, seat, Effect.admit)):
        return
    limit = pawn_limit(g, seat, "ally")
    name, pawns = await ask_seat(g, seat, _choices(g, terms, limit))
    if name == "none":
        if invited:
            g.tell("declined", seat=seat)
        return
    if terms.admitted_by and name not in invited:
        terms.admitted_by.fire(g)
    _join(g, seat, ATTACK if name == "both" else name, pawns)
    if name == "both" and (left := free_pawns(g, seat)):
        _join(g, seat, DEFENCE, await ask_seat(g, seat, _crew(DEFENCE, left, limit - len(pawns))))


def _choices(g: Galaxy, terms: Terms, limit: int) -> Menu:
    duel, pawns = g.duel, free_pawns(g, terms.seat)
    most = min(limit, len(pawns))
    branches: dict[str, Question[Any] | None] = {}
    if pawns:
        branches = {side: _crew(side, pawns, most) for side in terms.sides}
    if terms.may_split and len(branches) == len(SIDES) and most > 1:
        branches["both"] = _crew(ATTACK, pawns, most - 1)
    if terms.may_decline or not branches:
        branches["none"] = None
    about = {"attacker": duel.attacker, "defender": duel.defender, "target": duel.target}
    return Menu("ally", branches, about)


def _crew(side: str, pawns: list[str], most: int) -> Pick[str]:
    return Pick("ally_pawns", pawns, 1, min(most, len(pawns)), about={"side": side})


def _join(g: Galaxy, seat: int, side: str, pawns: tuple[str, ...]) -> None:
    g.tell("allied", seat=seat, side=side, count=len(pawns), pawns=pawns)
    move(g, seat, pawns, side)
