"""Winning, and the last chance to object to it."""

from dataclasses import dataclass, field
from typing import Final, NoReturn

from rules.core.flow import finish
from rules.core.questions import Choice, Prompt
from rules.cosmic.model.effects import Effect
from rules.cosmic.model.places import FOREIGN_PLANETS, SYSTEM_OF
from rules.cosmic.model.state import Galaxy
from rules.cosmic.verbs.asking import gather_on_beat
from rules.cosmic.verbs.pawns import FEWEST_PAWNS, pawns_in_game

BASES_TO_WIN: Final = 5
MOST_BARREN_ROUNDS: Final = 10


@dataclass
class Claim:
    seat: int
    bases: int
    needed: int
    supporters: list[Effect] = field(default_factory=list)


def bases_needed(g: Galaxy, seat: int) -> int:
    """Five, unless two seats are playing and fewer foreign planets are left."""
    if len(g.seats) > 2:
        return BASES_TO_WIN
    return min(BASES_TO_WIN, sum([SYSTEM_OF[place] != seat for place in g.planets]))


def claim_of(g: Galaxy, seat: int) -> Claim | None:
    """This seat's claim, if it has the bases to win."""
    claim = Claim(seat, len(g.foreign_bases(seat)), bases_needed(g, seat))
    for effect in g.acting(Effect.support):
        if claim.bases < claim.needed:
            effect.support(g, claim)
    return claim if claim.bases >= claim.needed else None


def _winners(g: Galaxy) -> list[int]:
    winners = []
    is_plain = len(g.seats) > 2 and not g.acting(Effect.support)
    for seat, places in enumerate(g.pawns):
        if is_plain and len(FOREIGN_PLANETS[seat].intersection(places)) < BASES_TO_WIN:
            continue
        claim = claim_of(g, seat)
        if claim and not any(effect.blocks(g, claim) for effect in g.acting(Effect.blocks)):
            winners.append(seat)
            for effect in claim.supporters:
                effect.fire(g)
    return winners


async def check_victory(g: Galaxy) -> None:
    if winners := _winners(g):
        await _hear_objections(g, winners)
        if winners := _winners(g):
            _end(g, winners, "bases")


async def _hear_objections(g: Galaxy, winners: list[int]) -> None:
    """Every seat on a face-down moon is asked, though only one of them might be able to object."""
    objectors = {e.seat: e for e in g.acting(Effect.can_object) if e.can_object(g)}
    prompts = {}
    for seat in g.seats:
        rivals = [winner for winner in winners if winner != seat]
        if rivals and (g.on_hidden_moon(seat) or seat in objectors):
            g.summon(seat)
            options = [*rivals, "none"] if seat in objectors else ["none"]
            # The game is lost otherwise, so doing nothing uses the veto.
            default = None if seat in winners else options[0]
            prompts[seat] = Prompt(Choice("veto", options), default=default)
    if prompts:
        g.tell("claim", seats=tuple(winners))
        for seat, winner in (await gather_on_beat(g, prompts)).items():
            if winner != "none":
                await objectors[seat].object_to(g, winner)


def check_deadlock(g: Galaxy) -> None:
    """End a game in which everyone has too few pawns left, the rest being locked or removed."""
    if any(_unlocked(g, seat) > FEWEST_PAWNS for seat in g.seats):
        g.barren_turns = 0
        return
    g.barren_turns += 1
    if g.barren_turns > MOST_BARREN_ROUNDS * len(g.seats):
        bases = [len(g.foreign_bases(seat)) for seat in g.seats]
        _end(g, [seat for seat in g.seats if bases[seat] == max(bases)], "stranded")


def _unlocked(g: Galaxy, seat: int) -> int:
    locked = [g.count(seat, moon.place) for moon in g.moons_of(seat) if moon.locks(seat)]
    return pawns_in_game(g, seat) - sum(locked)


def _end(g: Galaxy, winners: list[int], reason: str) -> NoReturn:
    g.phase, g.away, g.blind = "over", None, None
    if g.ages or g.cheats:
        cheats = tuple((cheat.seat, cheat.kind, cheat.duel) for cheat in g.cheats)
        g.tell("secrets", ages=tuple(sorted(g.ages.items())), cheats=cheats)
    finish(winners, reason)
