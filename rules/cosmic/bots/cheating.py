"""Cheating on Furtiva, and noticing that someone else has."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

from rules.core.questions import Branch, Choice, Menu, Value
from rules.core.state import Event
from rules.cosmic.bots.planner import Planner
from rules.cosmic.bots.values import CARD
from rules.cosmic.view import CosmicView

# A bot cheats in one duel of this many, and denounces one in this many of the cheats it notices.
ONE_IN: Final = 3
# The events that change the size of a hand.
_DEALINGS: Final = frozenset((
    "drew", "took", "retrieved", "hands_swapped", "hands_passed", "flare_found", "cheat_undone",
))  # fmt: skip


def cheat(p: Planner, ways: Menu) -> Branch:
    def worth(way: str, detail: Value) -> float:
        if way == "discard":
            return p.card_worth(detail)
        return p.threat(detail[0]) * CARD if way == "sink" else CARD * p.rng.random()

    options = [
        (way, detail)
        for way, then in ways.branches.items()
        for detail in (then.options if isinstance(then, Choice) else (None,))
    ]
    return p.best(options, lambda option: worth(*option))


def unexplained(
    before: CosmicView, events: Sequence[Event], now: CosmicView, me: int
) -> Iterator[dict[str, Any]]:
    """Charges for what changed between two views with nothing in the log to account for it."""
    kinds = {event["kind"] for event in events}
    if kinds & {"cheat_undone", "cheated"} or before["duel"]["number"] + 1 < now["duel"]["number"]:
        return
    hidden = [moon for moon in before["moons"] if moon["name"] in (None, "furtiva")]
    suspects = [
        s for s in range(len(now["seats"])) if s != me and any(at["pawns"][s] for at in hidden)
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
