"""What a bot says while a moon has a rule about talking."""

from typing import Final

from rules.core.chance import Rng
from rules.cosmic.content.moons.table_talk import LockingTalkMoon
from rules.cosmic.model.components import Vocabulary
from rules.cosmic.model.state import Inventory
from rules.cosmic.verbs.faults import TalkMoon
from rules.cosmic.view import CosmicView

# The moons that ask for a way of talking, where the others forbid something.
SPOKEN_ON: Final = ("mimos", "cantor", "mancina", "decorum")
# Every seat reads the same line in its own language, so these belong to both or to neither.
LINES: Final = (
    "En garde !", "Bravo, maestro.", "Grrr...", "Gare !", "!!!", "?!", "(>_<)", ":-)",
    "~laaa la laaa~", "~aaah, zaaa~", "~oooh~",
)  # fmt: skip
COUPLETS: Final = ("Automatic / systematic", "Diplomatique / fanatique")
RARE_WORDS: Final = (
    "zugzwang", "ouroboros", "kakemono", "lapilli", "quincunx", "sfumato", "tokamak", "nunatak",
    "ocarina", "axolotl", "zeugmas", "sastrugi", "pahoehoe", "quetzal", "balalaika",
)  # fmt: skip


def line_for(
    view: CosmicView, seat: int, inventory: Inventory, talk: Vocabulary, rng: Rng
) -> str | None:
    """A line that all of its moons allow, if one of them wants it to speak."""
    held = [moon for moon in view["moons"] if moon["up"] and moon["pawns"][seat]]
    kinds = [(inventory.effects[f"moon:{moon['name']}"], seat in moon["locked"]) for moon in held]
    moons = [(kind, is_locked) for kind, is_locked in kinds if issubclass(kind, TalkMoon)]
    if not any(
        kind.name in SPOKEN_ON or (issubclass(kind, LockingTalkMoon) and locked)
        for kind, locked in moons
    ):
        return None
    lines = [*LINES, *COUPLETS, *[f"*{word}*" for word in RARE_WORDS]]
    if not any(issubclass(kind, LockingTalkMoon) for kind, _ in moons):
        lines = list(LINES)
    fit = [line for line in lines if not any(kind.faults_in(line, talk) for kind, _ in moons)]
    return rng.choice(fit) if fit else None
