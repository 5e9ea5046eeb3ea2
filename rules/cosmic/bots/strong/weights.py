"""The numbers that `benchmarks/cosmic/fit.py` fits, by the name of the feature that each weighs."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Final, TypeAlias

Features: TypeAlias = Mapping[str, float]

_TABLES: Final = tomllib.loads(files(__package__).joinpath("weights.toml").read_text("utf-8"))
# Each sum of weighted features is a log of odds: of winning the game, of a rival's choice, or
# of its hand.
POSITION: Final[Features] = _TABLES["position"]
PLAY: Final[Features] = _TABLES["play"]
INVITE: Final[Features] = _TABLES["invite"]
ALLY: Final[Features] = _TABLES["ally"]
SIGNS: Final[Features] = _TABLES["signs"]


def weigh(weights: Features, features: Features) -> float:
    """A feature that was never fitted, such as a new power, counts for nothing."""
    return sum([weights.get(name, 0) * value for name, value in features.items()])
