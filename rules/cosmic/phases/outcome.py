"""What a duel's result does: losses, the landing, consolation, rewards, and the moon's effect."""

from rules.core.questions import Choice
from rules.cosmic.model.effects import Effect, in_turn
from rules.cosmic.model.places import ATTACK, DEFENCE, HOLE, SIDES
from rules.cosmic.model.ruleset import replaceable
from rules.cosmic.model.state import SUCCESSES, Galaxy, Result
from rules.cosmic.verbs.asking import ask_unless_forced
from rules.cosmic.verbs.hands import draw_cards, draw_extra_cards, take_at_random
from rules.cosmic.verbs.moons import resolve_landing
from rules.cosmic.verbs.pawns import (
    DEFEAT,
    free_from_hole,
    lose_all,
    ordinary,
    send_all_home,
    send_home,
    shift,
    shift_all,
    spread,
)
from rules.cosmic.verbs.scoring import announce_score


async def settle_duel(g: Galaxy) -> None:
    duel = g.duel
    duel.ship = {ATTACK: _aboard(g, ATTACK), DEFENCE: _aboard(g, DEFENCE)}
    if duel.result is None:
        winner = announce_score(g).winner
        if winner is None:
            await send_allies_home(g)
            g.phase = "deal"
            return
        duel.result = "attack" if winner == ATTACK else "defence"
    declare_result(g, duel.result)
    owed = _consolation(g)
    rewards = _rewards(g)
    if side := duel.losing_side:
        for seat in g.losers():
            duel.lost[seat] = await lose_all(g, seat, duel.post(seat, side), DEFEAT)
    landed = 0 if duel.result == "defence" else await _land(g)
    if side and owed:
        await _console(g, duel.main(side), owed)
    for seat, count in rewards.items():
        await _reward(g, seat, count)
    await send_all_home(g, DEFENCE)
    if landed and (moon := g.moons.get(duel.target or "")):
        await resolve_landing(g, moon, duel.attacker, landed)
    await conclude(g)


def _aboard(g: Galaxy, side: str) -> tuple[int, ...]:
    return tuple([pawns.get(side, 0) for pawns in g.pawns])


def declare_result(g: Galaxy, result: Result) -> None:
    duel = g.duel
    duel.result = result
    g.tell(
        "result", result=result, attacker=duel.attacker, defender=duel.defender, target=duel.target
    )
    g.has_second_duel = keeps_second_duel(g, result in SUCCESSES)


@replaceable
def keeps_second_duel(g: Galaxy, is_success: bool) -> bool:
    """A first success earns it. Losing an extra duel fought before it gives it up."""
    return is_success and (g.duels_this_turn == 1 or g.has_second_duel)


async def conclude(g: Galaxy) -> None:
    g.last_duel = g.duel
    for effect in in_turn(g, Effect.on_outcome):
        await effect.on_outcome(g)
    g.phase = "cleanup"


async def send_allies_home(g: Galaxy) -> None:
    for seat in g.in_turn():
        if not g.duel.is_main(seat):
            await send_home(g, seat, *SIDES)


def _share(g: Galaxy, seat: int, place: str) -> int:
    """What this seat's pawns there count for."""
    count = g.count(seat, place)
    for effect in g.acting(Effect.pawn_share):
        if count and (share := effect.pawn_share(g, seat)) != 1:
            effect.fire(g)
            count *= share
    return count


def _consolation(g: Galaxy) -> int:
    duel, side = g.duel, g.duel.losing_side
    if not (side and duel.score and duel.score.consoles):
        return 0
    return _share(g, duel.main(side), duel.post(duel.main(side), side))


def _rewards(g: Galaxy) -> dict[int, int]:
    duel = g.duel
    if duel.result != "defence" or duel.defender not in duel.plays:
        return {}
    allies = g.allies(DEFENCE)
    return {seat: _share(g, seat, DEFENCE) for seat in g.in_turn() if seat in allies}


async def _land(g: Galaxy) -> int:
    """The ship unloads. Returns how many of the attacker's pawns are put on a moon."""
    attacker, target = g.duel.attacker, g.duel.target
    assert target
    if target not in g.moons:
        for seat in g.fighters(ATTACK):
            g.tell("landed", seat=seat, place=target, count=shift_all(g, seat, ATTACK, target))
        return 0
    if count := ordinary(g, attacker, ATTACK):
        shift(g, attacker, ATTACK, target, count)
        g.tell("landed", seat=attacker, place=target, count=count)
    await send_home(g, attacker, ATTACK)  # Ex pawns can't land on a moon
    return count


async def _console(g: Galaxy, seat: int, count: int) -> None:
    winner = g.duel.opponent(seat)
    g.tell("consolation", seat=seat, count=count)
    sources = ("opponent", "deck") if g.hands[winner] else ("deck",)
    question = Choice("consolation", sources, {"count": count, "opponent": winner})
    if await ask_unless_forced(g, seat, question) == "deck":
        await draw_cards(g, seat, count)
    else:
        await draw_extra_cards(g, seat, await take_at_random(g, seat, winner, count))


async def _reward(g: Galaxy, seat: int, count: int) -> None:
    g.tell("reward", seat=seat, count=count)
    most = min(count, g.count(seat, HOLE))
    places = await ask_unless_forced(g, seat, spread("reward", g.bases(seat), 0, most, count))
    free_from_hole(g, seat, places)
    await draw_cards(g, seat, count - len(places))
