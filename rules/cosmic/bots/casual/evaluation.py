"""How the casual bot rates a position. The unit is one early foreign base."""

from typing import Final

from rules.cosmic.bots.values import LUCRE, SOON_OPEN, moon_worth
from rules.cosmic.forecast import missing
from rules.cosmic.model.places import HOLE, OUT, SYSTEM_OF
from rules.cosmic.model.state import Galaxy

# By how many bases are still missing.
PROGRESS: Final = (7.0, 5.0, 3.4, 2.1, 1.0, 0.0, -0.9)
PAWN: Final = 0.06
# A seat with fewer free pawns than this feels each loss more.
FEW_PAWNS: Final = 10
# By the pawns on a base.
HOME_GARRISON: Final = (0.0, 0.16, 0.20, 0.22, 0.23)
FOREIGN_GARRISON: Final = (0.0, 0.0, 0.03, 0.045, 0.05)
POWER: Final = 0.55
SECOND_DUEL: Final = 0.45


def standing(g: Galaxy, seat: int) -> tuple[float, int]:
    """How well placed a seat is, cards aside, and how many landings it is short of a win."""
    score, home, foreign, free = LUCRE * g.lucre[seat], 0, 0, 0
    for place, count in g.pawns[seat].items():
        system = SYSTEM_OF.get(place)
        if system == seat:
            home += 1
            score += HOME_GARRISON[min(count, 4)]
        elif system is not None:
            foreign += 1
            score += FOREIGN_GARRISON[min(count, 4)]
        elif place == OUT:
            continue
        elif place == HOLE:
            score += count * PAWN / 3
            continue
        elif moon := g.moons.get(place):
            score += moon_worth(moon, seat, len(g.seats))
            if moon.locks(seat) and moon.name not in SOON_OPEN:
                continue
        free += count
    score += PAWN * (free - max(FEW_PAWNS - free, 0))
    if "powers" in g.inventory.features:
        spare = home - (2 if len(g.seats) == 2 else 3)
        score += 0 if spare < 0 else POWER if spare else POWER * 0.8
    short = missing(g, seat, foreign)
    return score + PROGRESS[short], short
