"""A turn, phase by phase. Each phase names the next."""

from collections.abc import Awaitable, Callable
from typing import Final

from rules.core.questions import Choice
from rules.cosmic.model.effect_kinds import possible_powers
from rules.cosmic.model.effects import ALLIED, REVEALED, START, Effect, in_turn
from rules.cosmic.model.ruleset import replaceable
from rules.cosmic.model.state import Duel, Galaxy, Phase
from rules.cosmic.phases.alliances import form_alliances
from rules.cosmic.phases.deal import bargain
from rules.cosmic.phases.launch import abort_duel, launch
from rules.cosmic.phases.opening import deal_out
from rules.cosmic.phases.outcome import settle_duel
from rules.cosmic.phases.plays import get_ready, play_cards, upcoming_plays
from rules.cosmic.phases.renewal import renew
from rules.cosmic.phases.victory import check_deadlock, check_victory
from rules.cosmic.phases.windows import window
from rules.cosmic.verbs.asking import ask_on_beat, ask_seat
from rules.cosmic.verbs.cheats import settle_accusations
from rules.cosmic.verbs.faults import pay_for_faults
from rules.cosmic.verbs.hands import throw_away
from rules.cosmic.verbs.moons import change_orbits


def step(g: Galaxy) -> Awaitable[None]:
    for effect in g.acting(Effect.upkeep):
        effect.upkeep(g)
    return PHASES[g.phase](g)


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
    if g.phase != "start":  # a Zap has called the duel off
        return
    if has_card_to_start(g):
        g.phase = "launch"
    else:
        await abort_duel(g, "cards")


@replaceable
def has_card_to_start(g: Galaxy) -> bool:
    return g.has_duel_card(g.duel.attacker)


async def _allied(g: Galaxy) -> None:
    await window(g, ALLIED, upcoming_plays)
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
    if g.accusations:
        await settle_accusations(g)
    await judge_duel(g)
    duel.cards_in_force = []
    g.phase = "again"


@replaceable
async def judge_duel(g: Galaxy) -> None:
    """A win stands before the duel's faults are paid for."""
    await check_victory(g)
    if g.faults:
        await pay_for_faults(g)


async def _offer_another_duel(g: Galaxy) -> None:
    seat = g.turn
    has_card = g.has_duel_card(seat)
    offering = [each for each in g.acting(Effect.offers_duel) if each.offers_duel(g)]
    if g.has_second_duel and has_card:
        offers: dict[str, Effect | None] = {"second": None}
    else:
        offers = {each.source: each for each in offering if has_card or each.renews_hand}
    is_expected = g.has_second_duel or any(each.is_public for each in offering)
    choice = await ask_to_duel_again(g, Choice("again", [*offers, "stop"]), is_expected)
    if choice == "stop":
        g.turn, g.phase = g.left_of(seat), "turn"
        return
    _begin_duel(g)
    if effect := offers[choice]:
        effect.fire(g)
        await effect.grant_duel(g)
    else:
        g.has_second_duel = False


@replaceable
async def ask_to_duel_again(g: Galaxy, question: Choice[str], is_expected: bool) -> str:
    if is_expected:
        return await ask_seat(g, g.turn, question)
    if any(power.offers_duel(g) for power in possible_powers(g, g.turn, Effect.offers_duel)):
        return await ask_on_beat(g, g.turn, question, "stop")
    return "stop"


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
