"""A wave: who starts, whose turn it is, and what the commandos do once it is cleared."""

from typing import Final

from rules.core.flow import ask, finish, roll
from rules.core.questions import Choice
from rules.robobellum.attack import attack, kill
from rules.robobellum.state import ZOMBIES, RobobellumState

NOBODY: Final = "nobody"


async def start_wave(g: RobobellumState) -> None:
    g.wave += 1
    g.finished, g.dice = (), ()
    for commando in g.commandos:
        commando.zombies = ZOMBIES
    g.tell("wave", wave=g.wave)
    if len(g.commandos) > 1:
        g.turn = await _initiative(g)
        g.tell("starts", seat=g.turn)
    g.phase = "attack"


async def take_turn(g: RobobellumState) -> None:
    if g.free_kill:
        g.free_kill = False
        kill(g, ZOMBIES[:1])
    else:
        await attack(g)
    if not g.commandos[g.turn].alive and not g.versus:
        finish((), "overrun" if g.waves else "survived", seat=g.turn, waves=g.wave - 1)
    seats = len(g.commandos)
    for offset in range(1, seats + 1):
        if g.commandos[seat := (g.turn + offset) % seats].is_fighting:
            g.turn = seat
            return
    g.phase = "end_wave"


async def end_wave(g: RobobellumState) -> None:
    if g.versus:
        await _end_versus_wave(g)
    elif g.wave == g.waves:
        finish(range(len(g.commandos)), "cleared", waves=g.wave)
    elif len(g.commandos) > 1:
        _resupply(g)
    g.phase = "start_wave"


async def _initiative(g: RobobellumState) -> int:
    """The highest of two dice starts. Those tied for it roll again."""
    tied = list(range(len(g.commandos)))
    while len(tied) > 1:
        g.tell("initiative", seats=tuple(tied))
        totals = {seat: sum(await roll(6, 2, seat)) for seat in tied}
        tied = [seat for seat in tied if totals[seat] == max(totals.values())]
    return tied[0]


def _resupply(g: RobobellumState) -> None:
    """The poorest gains a round, the last to finish among equals. A full team earns a kill."""
    poorest = min(reversed(g.finished), key=lambda seat: g.commandos[seat].ammo)
    commando = g.commandos[poorest]
    if commando.ammo < g.magazine:
        commando.ammo += 1
        g.tell("resupplied", seat=poorest, ammo=commando.ammo)
    else:
        g.free_kill = True
        g.tell("head_start")


async def _end_versus_wave(g: RobobellumState) -> None:
    if not g.finished:
        finish((), "wiped_out", waves=g.wave - 1)
    await _steal(g, g.finished[0])
    if g.wave == g.waves or len(g.finished) < len(g.commandos):
        most = max(g.commandos[seat].ammo for seat in g.finished)
        richest = [seat for seat in g.finished if g.commandos[seat].ammo == most]
        finish(richest, "most_ammo", ammo=most)


async def _steal(g: RobobellumState, thief: int) -> None:
    victims = [seat for seat in sorted(g.finished) if seat != thief and g.commandos[seat].ammo]
    if not victims:
        return
    g.turn = thief
    question: Choice[int | str] = Choice("steal", (*victims, NOBODY))
    victim = await ask(thief, question)
    if isinstance(victim, int):
        g.commandos[victim].ammo -= 1
        g.commandos[thief].ammo = min(g.magazine, g.commandos[thief].ammo + 1)
        g.tell("stole", seat=thief, victim=victim)
    else:
        g.tell("spared", seat=thief)
