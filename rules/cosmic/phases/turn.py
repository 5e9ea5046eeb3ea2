"""A turn, phase by phase. Each phase names the next."""

from collections.abc import Awaitable, Callable
from typing import Final

from rules.core.questions import Choice
from rules.cosmic.model.effect_kinds import might_have
from rules.cosmic.model.effects import ALLIED, REVEALED, START, Effect, in_turn
from rules.cosmic.model.state import Duel, Galaxy, Phase
from rules.cosmic.phases.alliances import form_alliances
from rules.cosmic.phases.deal import bargain
from rules.cosmic.phases.launch import abort_duel, launch
from rules.cosmic.phases.opening import deal_out
from rules.cosmic.phases.outcome import settle_duel
from rules.cosmic.phases.plays import get_ready, play_cards
from rules.cosmic.phases.renewal import renew
from rules.cosmic.phases.victory import check_deadlock, check_victory
from rules.cosmic.phases.windows import window
from rules.cosmic.verbs.asking import ask_seat
from rules.cosmic.verbs.cheats import settle_accusations
from rules.cosmic.verbs.faults import pay_for_faults
from rules.cosmic.verbs.hands import throw_away
from rules.cosmic.verbs.moons import change_orbits


async def step(g: Galaxy) -> None:
    for effect in g.acting(Effect.upkeep):
        effect.upkeep(g)
    await PHASES[g.phase](g)


async def _begin_turn(g: Galaxy) -> None:
    check_deadlock(g)
    g.turns += 1
    g.duels_this_turn, g.has_second_duel = 0, False
    _begin_duel(g)
    for effect in in_turn(g, Effect.on_turn):
        effect.on_turn(g)
    await renew(g, g.turn)
    if not g.has_duel_card(g.turn):
        await abort_duel(g, "cards")


def _begin_duel(g: Galaxy) -> None:
    g.duels_this_turn += 1
    g.duel = Duel(g.duel.number + 1, g.turn, nth=g.duels_this_turn)
    g.phase = "start"
    change_orbits(g)
    g.tell("duel", seat=g.turn, nth=g.duels_this_turn, number=g.duel.number)


async def _start(g: Galaxy) -> None:
    await window(g, START)
    g.phase = "launch"


async def _allied(g: Galaxy) -> None:
    await window(g, ALLIED)
    await get_ready(g)


async def _revealed(g: Galaxy) -> None:
    await window(g, REVEALED)
    if g.duel.plays:
        g.phase = "outcome"
    else:  # an effect took the plays back
        await get_ready(g)


async def _clean_up(g: Galaxy) -> None:
    duel = g.duel
    for effect in in_turn(g, Effect.on_cleanup):
        await effect.on_cleanup(g)
    for seat, cards in duel.table.items():
        throw_away(g, seat, cards)
    for seat, card in duel.set_aside:
        g.hands[seat].append(card)
    duel.table, duel.set_aside = {}, []
    await settle_accusations(g)
    await pay_for_faults(g)
    await check_victory(g)
    duel.cards_in_force = []
    g.phase = "again"


async def _offer_another_duel(g: Galaxy) -> None:
    seat = g.turn
    if g.has_second_duel and g.has_duel_card(seat):
        offers: dict[str, Effect | None] = {"second": None}
    else:
        offers = {each.source: each for each in g.acting(Effect.offers_duel) if each.offers_duel(g)}
    choice = "stop"
    if offers or g.has_second_duel or might_have(g, seat, Effect.offers_duel):
        choice = await ask_seat(g, seat, Choice("again", [*offers, "stop"]))
    if choice == "stop":
        g.turn, g.phase = g.left_of(seat), "turn"
        return
    _begin_duel(g)
    if effect := offers[choice]:
        effect.fire(g)
        await effect.grant_duel(g)
    else:
        g.has_second_duel = False


PHASES: Final[dict[Phase, Callable[[Galaxy], Awaitable[None]]]] = {
    "setup": deal_out,
    "turn": _begin_turn,
    "start": _start,
    "launch": launch,
    "alliances": form_alliances,
    "allied": _allied,
    "play": play_cards,
    "revealed": _revealed,
    "outcome": settle_duel,
    "deal": bargain,
    "cleanup": _clean_up,
    "again": _offer_another_duel,
}
