"""Setting up, and the phases of a turn. Each is one step of the engine."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any, Final

from rules.core.flow import ask, draw
from rules.core.questions import Menu
from rules.dalek.allies import ALLIES, Request, call, offers
from rules.dalek.components import letters
from rules.dalek.dalek_phase import dalek_phase
from rules.dalek.fight import FindWins, Targets, fight, possible_wins, targets_from
from rules.dalek.sector import FACED, SLOTS, STEPS, TILES
from rules.dalek.specials import use_specials
from rules.dalek.state import DalekState, Phase
from rules.dalek.tardis import roll_tardis
from rules.dalek.verbs import choose, destination, gain, move, set_trap


def fight_branch(targets: Targets) -> str:
    return "-".join(("fight", *targets))


def branch_targets(branch: str) -> Targets:
    """The slots that a branch of the action menu fights, if it is a fight."""
    return tuple(branch.split("-")[1:])


async def _shuffled(cards: Iterable[str]) -> list[str]:
    left, order = sorted(cards), []
    while left:
        order.append(await draw(left))
        left.remove(order[-1])
    return order


async def _deal(g: DalekState) -> None:
    allies = await _shuffled(ALLIES)
    saucers = await _shuffled(map(letters, g.components.saucers))
    g.active = await draw(range(len(g.lords)))
    g.allies = dict(zip(TILES, allies, strict=True))
    g.slot_colours = dict(zip(SLOTS, "".join(saucers), strict=True))
    g.tell("deal", allies=tuple(allies), saucers=tuple(saucers), seat=g.active)
    g.phase = "equip"


async def _equip(g: DalekState) -> None:
    for seat in g.living():
        if colours := g.in_supply():
            gain(g, seat, await choose(seat, "equip", colours))
    g.phase = "daleks"


async def _daleks(g: DalekState) -> None:
    g.turn += 1
    g.tell("turn", seat=g.active, number=g.turn)
    await dalek_phase(g)
    if g.lord.stalled:
        g.lord.stalled = False
        g.tell("stalled", seat=g.active)
        end_turn(g)
    else:
        _go_on(g, "tardis")


async def _tardis(g: DalekState) -> None:
    await roll_tardis(g)
    g.phase = "move"


async def _move(g: DalekState) -> None:
    if g.is_held(g.active):
        g.tell("held", seat=g.active)
    else:
        move(g, g.active, await destination(g, g.active, "move", g.active, STEPS), "step")
    g.phase = "act"


async def act(g: DalekState, find_wins: FindWins = possible_wins) -> None:
    tile = g.lord.tile
    branches: dict[str, Request] = dict.fromkeys(map(fight_branch, targets_from(g, tile)))
    branches |= offers(g, [tile])
    branch, wish = "pass", None
    if branches:
        branch, wish = await ask(g.active, Menu("act", branches | {"pass": None}))
    if targets := branch_targets(branch):
        await use_specials(g, await fight(g, targets, find_wins))
    elif branch in ALLIES:
        await call(g, branch, wish)
    else:
        g.tell("pass" if branches else "idle", seat=g.active)
    _go_on(g, "neutralise")


def trap_slots(g: DalekState, tile: int) -> tuple[str, ...]:
    return tuple([slot for slot in FACED[tile] if slot not in g.daleks and slot not in g.traps])


async def offer_neutraliser(g: DalekState) -> bool:
    """Returns whether one was placed."""
    if g.lord.neutralisers == g.lord.fresh:
        return False
    slot = await choose(g.active, "trap", (*trap_slots(g, g.lord.tile), "keep"))
    if slot != "keep":
        set_trap(g, g.active, slot)
    return slot != "keep"


async def _neutralise(g: DalekState) -> None:
    await offer_neutraliser(g)
    end_turn(g)


def _go_on(g: DalekState, phase: Phase) -> None:
    if g.lord.life:
        g.phase = phase
    else:
        end_turn(g)


def end_turn(g: DalekState) -> None:
    """A dead Time Lord's turn is skipped whole, its Dalek phase included."""
    g.lord.fresh = 0
    g.active = (g.active + 1) % len(g.lords)
    g.active = g.living()[0]
    g.phase = "daleks"


PHASES: Final[dict[Phase, Callable[[DalekState], Coroutine[Any, Any, None]]]] = {
    "deal": _deal,
    "equip": _equip,
    "daleks": _daleks,
    "tardis": _tardis,
    "move": _move,
    "act": act,
    "neutralise": _neutralise,
}
