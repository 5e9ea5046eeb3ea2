"""Every moon, power, Flare and Edict of today's edition."""

from collections.abc import Mapping
from typing import Final

from rules.cosmic.content import edicts, moons, powers
from rules.cosmic.model.effects import Effect, effects_in

# By id: "moon:magma", "power:macron", "parasite:macron", "sauvage:macron", "edict:plague".
EFFECTS: Final[Mapping[str, type[Effect]]] = effects_in(edicts, *moons.MODULES, *powers.MODULES)
