"""Life at the table: talking by a moon's rule, cheating, and noticing that someone else has."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

from rules.core.chance import Rng
from rules.core.questions import Branch, Choice, Menu, Value
from rules.core.state import Event
from rules.cosmic.bots.mind import Mind
from rules.cosmic.bots.worth import CARD
from rules.cosmic.content.moons.table_talk import LockingTalkMoon
from rules.cosmic.model.components import Vocabulary
from rules.cosmic.model.state import Inventory
from rules.cosmic.verbs.faults import TalkMoon
from rules.cosmic.view import CosmicView

# A bot cheats in one duel of this many, and denounces one in this many of the cheats it notices.
ONE_IN: Final = 3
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
# The events that change the size of a hand.
_DEALINGS: Final = frozenset((
    "drew", "took", "retrieved", "hands_swapped", "hands_passed", "flare_found", "cheat_undone",
))  # fmt: skip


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


def cheat(m: Mind, ways: Menu) -> Branch:
    def worth(way: str, detail: Value) -> float:
        if way == "discard":
            return m.keeps(detail)
        return m.threat(detail[0]) * CARD if way == "sink" else CARD * m.rng.random()

    options = [
        (way, detail)
        for way, then in ways.branches.items()
        for detail in (then.options if isinstance(then, Choice) else (None,))
    ]
    return m.best(options, lambda option: worth(*option))


def unexplained(
    before: CosmicView, events: Sequence[Event], now: CosmicView, me: int
) -> Iterator[dict[str, Any]]:
    """Charges for what changed between two views with nothing in the log to account for it."""
    kinds = {event["kind"] for event in events}
    if kinds & {"cheat_undone", "cheated"} or before["duel"]["number"] + 1 < now["duel"]["number"]:
        return
    hidden = [moon for moon in before["moons"] if moon["name"] in (None, "furtiva")]
    suspects = [
        s for s in range(len(now["seats"])) if s != me and any(m["pawns"][s] for m in hidden)
    ]
    # Flares go back to a hand without a word, and so does a play that Chronos set aside.
    is_dealing = kinds & _DEALINGS or before["declared"] or "declared" in kinds
    seats = list(zip(before["seats"], now["seats"], strict=True))
    for seat in suspects:
        was, own = seats[seat]
        if own["cards"] > was["cards"] and not is_dealing:
            is_drawn = sum(now["piles"]) < sum(before["piles"])
            yield {"seat": seat, "cheat": "draw" if is_drawn else "discard"}
        if own["lucre"] > was["lucre"] and "lucre" not in kinds:
            yield {"seat": seat, "cheat": "lucre"}
        if own["hole"] < was["hole"] and "recovered" not in kinds:
            yield {"seat": seat, "cheat": "recover"}
        if "lost" not in kinds and own["hole"] == was["hole"]:
            yield from ({"seat": seat, "cheat": "sink"} for a, b in seats if b["hole"] > a["hole"])
