"""What things are worth to a seat. The unit is one early foreign base."""

from collections.abc import Mapping
from typing import Final

from rules.cosmic.forecast import missing
from rules.cosmic.model.cards import COMPROMISE, kind_of, value_of
from rules.cosmic.model.effect_kinds import Moon, SystemMoon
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
CARD: Final = 0.09
LUCRE: Final = 0.04
SECOND_DUEL: Final = 0.45

# To whoever stays on it. The moons that bear on winning are counted as bases instead.
HOLDING: Final[Mapping[str, float]] = {
    "ex_zapatonis": 0.35, "alien": 0.25, "antizap": 0.1, "proteus": 0.2, "x_doz": 0.15,
    "sextant": 0.2, "intrusa": 0.7, "mutatis": 0.1, "copia": 0.4, "extra": 0.15, "inversa": 0.45,
    "furtiva": 0.3, "fasme": 0.9, "veto": 0.7, "hyper_campus": 0.1, "trinitas": 0.5,
    "mimos": -0.1, "cantor": -0.1, "tacita": -0.1, "yesno": -0.1, "dictus": -0.1,
    "mancina": -0.1, "prismatique": -0.1, "decorum": -0.1, "sanite": -0.3, "vafot": -0.7,
    "caeca": -0.4,
}  # fmt: skip
# To the owner of its system, while anyone stays on it.
SHINING: Final[Mapping[str, float]] = {
    "x2": 0.5, "x3": 0.4, "alpha_coloris": 1.0, "gamma_coloris": 0.6, "epsilon_coloris": 0.2,
    "beta_coloris": -1.0, "delta_coloris": -0.6,
}  # fmt: skip
# To whoever turns it up. Half of all moons help, and a bot is a little curious.
LANDING: Final[Mapping[str, float]] = {
    "": 0.05, "zeta_boom": -0.15, "tortuga": 0.5, "magma": -0.3, "gemina": 0.7, "libris": 0.15,
    "tributum": -1.2, "fulgur": 0.15, "umbra": -0.1, "duodecim": -0.3, "ct_ekri": -0.7,
    "colonia": 1.1, "pesta": -0.5, "ruina": -0.3, "rapina": -0.3, "hecatomb": -1.2, "aetas": -1.0,
    "rota_dextra": -0.05, "rota_sinistra": -0.05, "dextra": -0.05, "sinistra": -0.05,
}  # fmt: skip
# A bot can wait these locks out.
SOON_OPEN: Final = ("dictus", "prismatique", "caeca")


def card_worth(card: str, lower_wins: bool = False) -> float:
    """A poor duel card is a burden, as it puts off a new hand."""
    kind = kind_of(card)
    if kind == "attack":
        return 0.018 * max(9 - value_of(card) if lower_wins else value_of(card) - 9, -4)
    if kind == "extension":
        return 0.12 if value_of(card) > 1 else -0.02
    return 0.02 if card == COMPROMISE else 0.14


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
            score += _holding(moon, seat, len(g.seats))
            if moon.locks(seat) and moon.name not in SOON_OPEN:
                continue
        free += count
    score += PAWN * (free - max(FEW_PAWNS - free, 0))
    if "powers" in g.inventory.features:
        spare = home - (2 if len(g.seats) == 2 else 3)
        score += 0 if spare < 0 else POWER if spare else POWER * 0.8
    short = missing(g, seat, foreign)
    return score + PROGRESS[short], short


def _holding(moon: Moon, seat: int, seats: int) -> float:
    if isinstance(moon, SystemMoon):
        return SHINING[moon.name] * (1 if moon.system == seat else -1 / (seats - 1))
    return HOLDING.get(moon.name, 0)
