"""What each weight is taken to be before any game: (mean, standard deviation), in log odds.

The fit moves a weight away from its mean only as far as the games support. A feature that is not
listed takes the prior of the longest prefix that is, up to a dot or a colon.
"""

from collections.abc import Mapping
from typing import Final, TypeAlias

Priors: TypeAlias = Mapping[str, tuple[float, float]]

POSITION: Final[Priors] = {
    "short.5": (0, 0.01), "short.4": (0.55, 0.3), "short.3": (1.15, 0.3), "short.2": (1.8, 0.4),
    "short.1": (2.55, 0.5), "lacks_sine_qua_non": (-0.3, 0.4),
    "lucre": (0.02, 0.02), "moons": (0.5, 0.2),
    "free": (0.015, 0.003), "few_free": (-0.025, 0.015), "hole": (0.006, 0.002), "out": (0, 0.002),
    "home.1": (0.05, 0.03), "home.2": (0.02, 0.015), "home.3": (0.01, 0.01),
    "home.4": (0.005, 0.005),
    "abroad.2": (0.04, 0.01), "abroad.3": (0.025, 0.008), "abroad.4": (0.015, 0.01),
    "power": (0.25, 0.15), "power:": (0, 0.15), "power_at_risk": (-0.05, 0.05),
    "experience": (0.03, 0.02),
    "wait.0": (0.3, 0.15), "wait.again": (0.1, 0.15), "wait.1": (0.25, 0.15),
    "wait.2": (0.15, 0.15), "wait.3": (0, 0.01), "wait.0.": (0, 0.2), "wait.again.": (0, 0.2),
    "wait.1.": (0, 0.15), "wait.2.": (0, 0.15), "wait.3.": (0, 0.15),
    "best": (0.5, 0.3), "best.": (0, 0.2), "best.now": (0.1, 0.2), "best.now.": (0, 0.3),
    "second": (0.35, 0.2), "second.": (0, 0.15),
    "opening": (0.1, 0.08), "opening.": (0, 0.1),
    "later_plays": (0.15, 0.15), "compromises": (0.02, 0.04), "spare_extension": (0.03, 0.04),
    "duel_cards.0": (0, 0.15), "duel_cards.1": (0.15, 0.1), "duel_cards.2": (0.08, 0.08),
    "duel_cards.3": (0.04, 0.06), "duel_cards.4": (0.02, 0.04), "duel_cards.5": (0, 0.01),
    "flares": (0.04, 0.03), "edicts": (0.05, 0.03), "edict:": (0, 0.04),
    "shared": (0.15, 0.2), "skill": (0.8, 1),
}  # fmt: skip
PLAY: Final[Priors] = {
    "wins": (1, 3), "wins.stake": (3, 3), "spent": (-0.7, 2), "extension": (0, 2),
    "compromise": (0, 3), "compromise.stake": (0, 3), "compromise.pawns": (0.3, 1),
    "compromise.deal": (0.5, 2), "compromise.pacifist": (3, 3),
}  # fmt: skip
# For invitations, alliances and the signs of a strong hand.
BY_SIDE: Final[Priors] = {"attack.": (0, 2), "defence.": (0, 2)}


def prior_of(priors: Priors, name: str) -> tuple[float, float]:
    prefixes = [key for key in priors if key[-1] in ".:" and name.startswith(key)]
    return priors[name] if name in priors else priors[max(prefixes, key=len)]
