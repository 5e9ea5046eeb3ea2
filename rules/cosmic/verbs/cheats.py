"""Cheats and denunciations. A cheat changes the board and leaves no line in the log."""

from typing import Any, Final

from rules.core.questions import Choice, Form, Menu, Question, Value
from rules.cosmic.model.cards import distinct
from rules.cosmic.model.effect_kinds import Moon
from rules.cosmic.model.offences import Accusation, Cheat
from rules.cosmic.model.places import HOLE, is_planet
from rules.cosmic.model.ruleset import replaceable
from rules.cosmic.model.state import Galaxy
from rules.cosmic.verbs.hands import at_random
from rules.cosmic.verbs.pawns import exposed_pawns, lose_these, ordinary, pick_rivals_pawns, shift

KINDS: Final = ("draw", "discard", "recover", "lucre", "sink")
BANK: Final = "bank"


def ways_to_cheat(g: Galaxy, seat: int) -> Menu:
    rivals = sorted(g.others(seat))
    crowded = [
        (rival, place)
        for rival in rivals
        for place in g.bases(rival)
        if g.count(rival, place) > 1 and ordinary(g, rival, place)
    ]
    choices: dict[str, Choice[Any]] = {
        "discard": Choice("cheat_card", distinct(g.discard)),
        "recover": Choice("cheat_base", g.bases(seat) if g.count(seat, HOLE) else []),
        "lucre": Choice("cheat_lucre", [*[rival for rival in rivals if g.lucre[rival]], BANK]),
        "sink": Choice("cheat_pawn", crowded),
    }
    ways: dict[str, Question[Any] | None] = {"draw": None} if g.deck else {}
    return Menu("cheat", ways | {kind: each for kind, each in choices.items() if each.options})


async def cheat(g: Galaxy, moon: Moon, kind: str, detail: Value) -> None:
    seat = moon.seat
    match kind:
        case "draw":
            detail = await g.deck.draw()
            g.hands[seat].append(detail)
        case "discard":
            g.discard.remove(detail)
            g.hands[seat].append(detail)
        case "recover":
            shift(g, seat, HOLE, detail, 1)
        case "lucre":
            _slip_lucre(g, detail, seat)
        case "sink":
            shift(g, detail[0], detail[1], HOLE, 1)
    g.cheats.append(Cheat(seat, kind, detail, g.duel.number, moon.place, moon.up))
    g.whisper([seat], "cheated", seat=seat, cheat=kind, detail=detail)


def _slip_lucre(g: Galaxy, giver: Value, taker: Value) -> None:
    if giver == BANK or g.lucre[giver]:
        for seat, change in ((giver, -1), (taker, 1)):
            if seat != BANK:
                g.lucre[seat] += change


def close_old_cheats(g: Galaxy) -> None:
    """A launch makes the cheats of earlier duels final."""
    for each in g.cheats:
        if each.duel < g.duel.number:
            each.is_open = False


def possible_cheats(g: Galaxy) -> list[int]:
    """The seats that, for all the table knows, can cheat now."""
    if "cheats" not in g.inventory.features:
        return []
    hiding: list[int] = []
    for moon in g.moons.values():
        if moon.holders and not moon.up:
            hiding += moon.holders
        elif moon.up and moon.is_covert:
            return list(moon.holders)
    if not hiding or any(moon.is_covert for moon in g.gone_moons):
        return []
    return sorted(set(hiding))


@replaceable
def suspects(g: Galaxy) -> list[int]:
    """The seats that can cheat now, or could at some time since the last launch but one."""
    if "cheats" not in g.inventory.features:
        return []
    lately = [seat for seat, launches in g.left_hideout.items() if g.launches - launches < 2]
    return sorted({*possible_cheats(g), *lately})


def denunciation(g: Galaxy, seat: int) -> Form | None:
    others = [suspect for suspect in suspects(g) if suspect != seat]
    if not others or seat in g.duel.accusers:
        return None
    return Form(
        "denounce", {"seat": Choice("suspect", others), "cheat": Choice("cheat_kind", KINDS)}
    )


def denounce(g: Galaxy, seat: int, accused: int, kind: str) -> None:
    """Judged at once, and paid for when no open question can depend on it."""
    g.duel.accusers |= {seat}
    g.summon(accused)
    its_own = [each for each in g.cheats if each.is_open and each.seat == accused]
    caught = its_own[-1] if any(each.kind == kind for each in its_own) else None
    g.tell("denounced", seat=seat, accused=accused, cheat=kind, right=caught is not None)
    is_relapse = False
    if caught:
        for each in its_own:
            each.is_open = False
        is_relapse = expose(g, caught)
    g.accusations.append(Accusation(seat, accused, caught, is_relapse))


@replaceable
def expose(g: Galaxy, caught: Cheat) -> bool:
    """Show the cheat's moon, even if it has left it. Returns whether it was face up already."""
    if moon := g.moons.get(caught.place):
        moon.fire(g, caught.seat)
        if not moon.holders:
            moon.turn_down(g)
    return caught.was_up


async def settle_accusations(g: Galaxy) -> None:
    while g.accusations:
        seat, accused, caught, is_relapse = g.accusations.pop(0)
        g.duel.news += 1
        if caught is None:
            g.pay(seat, accused, 1)
            continue
        await _undo(g, caught)
        g.tell("cheat_undone", seat=accused, cheat=caught.kind)
        if is_relapse:
            pawns = await pick_rivals_pawns(g, seat, accused, 1, "denounce")
            await lose_these(g, accused, pawns, "denounce", for_good=True)


async def _undo(g: Galaxy, caught: Cheat) -> None:
    """As nearly as it still can be."""
    seat, detail, hand = caught.seat, caught.detail, g.hands[caught.seat]
    match caught.kind:
        case "draw" | "discard":
            for card in await at_random([detail] if detail in hand else hand, 1):
                hand.remove(card)
                (g.deck.mix_in if caught.kind == "draw" else g.discard.append)(card)
        case "recover":
            if pawns := [pawn for pawn in exposed_pawns(g, seat) if is_planet(pawn)]:
                shift(g, seat, detail if detail in pawns else max(pawns, key=pawns.count), HOLE, 1)
        case "lucre":
            _slip_lucre(g, seat, detail)
        case "sink":
            victim, place = detail
            if g.count(victim, HOLE) and (bases := g.bases(victim)):
                shift(g, victim, HOLE, place if place in bases else bases[0], 1)
