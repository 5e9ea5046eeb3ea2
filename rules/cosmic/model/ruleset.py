"""What differs between editions: the effects, and the rules marked as replaceable."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import wraps
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

if TYPE_CHECKING:
    from rules.cosmic.model.effects import Effect
    from rules.cosmic.model.state import Galaxy

Rule = TypeVar("Rule", bound=Callable[..., Any])


class Ruleset(NamedTuple):
    # By id.
    effects: Mapping[str, type[Effect]]
    # What to call instead of each replaceable rule.
    replacements: Mapping[Callable[..., Any], Callable[..., Any]] = {}


def replaceable(rule: Rule) -> Rule:
    """Marks a rule that an earlier edition has otherwise. Its first argument is the galaxy."""

    @wraps(rule)
    def by_edition(g: Galaxy, *args: Any) -> Any:
        return g.inventory.replacements.get(by_edition, rule)(g, *args)

    return cast(Rule, by_edition)
