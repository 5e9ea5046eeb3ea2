"""Rough values of cards and moons. The unit is one early foreign base."""

from collections.abc import Mapping
from typing import Final

from rules.cosmic.model.cards import COMPROMISE, kind_of, value_of
from rules.cosmic.model.effect_kinds import Moon, SystemMoon

CARD: Final = 0.09
LUCRE: Final = 0.04
# To whoever stays on it. The moons that bear on winning are counted as bases instead.
TO_OCCUPANT: Final[Mapping[str, float]] = {
    "ex_zapatonis": 0.35, "alien": 0.25, "antizap": 0.1, "proteus": 0.2, "x_doz": 0.15,
    "sextant": 0.2, "intrusa": 0.7, "mutatis": 0.1, "copia": 0.4, "extra": 0.15, "inversa": 0.45,
    "furtiva": 0.3, "fasme": 0.9, "veto": 0.7, "hyper_campus": 0.1, "trinitas": 0.5,
    "mimos": -0.1, "cantor": -0.1, "tacita": -0.1, "yesno": -0.1, "dictus": -0.1,
    "mancina": -0.1, "prismatique": -0.1, "decorum": -0.1, "sanite": -0.3, "vafot": -0.7,
    "caeca": -0.4,
}  # fmt: skip
# To the owner of its system, while anyone stays on it.
TO_SYSTEM_OWNER: Final[Mapping[str, float]] = {
    "x2": 0.5, "x3": 0.4, "alpha_coloris": 1.0, "gamma_coloris": 0.6, "epsilon_coloris": 0.2,
    "beta_coloris": -1.0, "delta_coloris": -0.6,
}  # fmt: skip
# To whoever turns it up. Half of all moons help, and a bot is a little curious.
TO_LANDER: Final[Mapping[str, float]] = {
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


def moon_worth(moon: Moon, seat: int, seats: int) -> float:
    """To a seat that stays on it."""
    if isinstance(moon, SystemMoon):
        return TO_SYSTEM_OWNER[moon.name] * (1 if moon.system == seat else -1 / (seats - 1))
    return TO_OCCUPANT.get(moon.name, 0)
