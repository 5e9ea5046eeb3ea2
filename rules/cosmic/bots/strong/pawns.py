"""Which of its own pawns the bot picks up."""

from collections import Counter
from collections.abc import Sequence

from rules.cosmic.bots.planner import Planner
from rules.cosmic.model.effect_kinds import has_enough_home_bases
from rules.cosmic.model.places import ATTACK, HOLE, SYSTEM_OF, place_of


def safe_crew(p: Planner, pawns: Sequence[str], most: int, least: int = 0) -> list[str]:
    """Those that it misses least, in that order.

    Unless it needs them to make up `least`, none is the last of a foreign base, nor of a home base
    that its power depends on.
    """
    g, crew, left = p.g, list[str](), Counter(pawns)

    def without(pawn: str) -> tuple[bool, float]:
        place = place_of(pawn)
        had_power = has_enough_home_bases(g, p.me) and bool(g.powers_of(p.me))
        is_abroad = SYSTEM_OF.get(place, p.me) != p.me
        count = g.count(p.me, place)
        p.move(p.me, [pawn], HOLE)
        is_ruinous = count == 1 and (
            is_abroad or (had_power and not has_enough_home_bases(g, p.me))
        )
        score = p.standing(p.me)[0] + 0.001 * count + (place == ATTACK)
        p.move(p.me, [HOLE], place)
        return not is_ruinous, score

    with p.supposing():
        while len(crew) < most and (candidates := _candidates(p, +left)):
            (is_safe, _), pawn = max([(without(pawn), pawn) for pawn in candidates])
            if not is_safe and len(crew) >= least:
                break
            crew.append(pawn)
            left[pawn] -= 1
            p.move(p.me, [pawn], HOLE)
    return crew


def _candidates(p: Planner, pawns: Counter[str]) -> list[str]:
    """Of the bases at home, and of those abroad, only the fullest need be weighed."""
    fullest: dict[object, str] = {}
    for pawn in sorted(pawns, key=lambda pawn: p.g.count(p.me, place_of(pawn))):
        system = SYSTEM_OF.get(place_of(pawn))
        fullest[pawn if system is None else system == p.me] = pawn
    return list(fullest.values())
