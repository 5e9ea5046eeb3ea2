"""From rated answers to the one that is played, with its reason."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.core.bots import Advice, Reason
from rules.core.questions import Value
from rules.cosmic.bots.planner import Planner


class Rated(NamedTuple):
    """An answer, the bot's chance of winning after it, and the text `why.<key>` that says why."""

    answer: Value
    chance: float
    key: str
    fields: Mapping[str, Value]


def advise(p: Planner, options: Sequence[Rated]) -> Advice:
    best = p.best(options, lambda option: p.in_bases(option.chance))
    scores = [(option.answer, min(max(option.chance, 0), 1)) for option in options]
    return Advice(best.answer, Reason(f"why.{best.key}", best.fields), scores)


def percent(share: float) -> int:
    return round(100 * share)
