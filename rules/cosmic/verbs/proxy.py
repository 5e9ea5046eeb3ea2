"""The question that a neighbour answers for a blindfolded seat. It may show nothing but the hand.

So it offers only moves that are legal whatever the seat's secret power and moons are.
"""

from typing import Any, Final, TypeVar

from msgspec.structs import replace

from rules.core.questions import Choice, Form, Menu, Pick, Question
from rules.cosmic.model.effect_kinds import possible_powers
from rules.cosmic.model.effects import Effect
from rules.cosmic.model.ruleset import replaceable
from rules.cosmic.model.state import Galaxy
from rules.cosmic.verbs.hands import show

T = TypeVar("T")

_OF_THE_HAND: Final = frozenset(("discard", "plague"))
_OF_BOARDING: Final = frozenset(("launch_pawns", "ally_pawns", "reinforce"))
_OF_OWN_PAWNS: Final = _OF_BOARDING | {"lose", "settle", "colonist"}


@replaceable
def question_for_proxy(
    g: Galaxy, seat: int, proxy: int, question: Question[T], public: Question[T] | None
) -> Question[T]:
    if question.key in _OF_THE_HAND:
        show(g, seat, [proxy], g.hands[seat])
    return _without_secrets(g, seat, public or question)


def _without_secrets(g: Galaxy, seat: int, question: Question[Any]) -> Question[Any]:
    if isinstance(question, Menu):
        branches = {
            name: then and _without_secrets(g, seat, then)
            for name, then in question.branches.items()
            if not ("none" in question.branches and _needs_hidden_moon(g, then))
        }
        return replace(question, branches=branches)
    if isinstance(question, Form):
        fields = {name: _without_secrets(g, seat, each) for name, each in question.fields.items()}
        return replace(question, fields=fields)
    if not isinstance(question, Choice | Pick) or question.key not in _OF_OWN_PAWNS:
        return question
    pawns = question.options if _needs_hidden_moon(g, question) else _known_free(g, question)
    if isinstance(question, Choice):
        return replace(question, options=pawns)
    may_be_limited = question.key in _OF_BOARDING and possible_powers(g, seat, Effect.pawn_limit)
    most = question.least if may_be_limited else min(question.most, len(pawns))
    return replace(question, options=pawns, most=most)


def _known_free(g: Galaxy, question: Choice[str] | Pick[str]) -> list[str]:
    """Whether a pawn on a face-down moon can move is a secret."""
    return [pawn for pawn in question.options if pawn not in g.moons or g.moons[pawn].up]


def _needs_hidden_moon(g: Galaxy, question: Question[Any] | None) -> bool:
    if not isinstance(question, Choice | Pick):
        return False
    return len(_known_free(g, question)) < (question.least if isinstance(question, Pick) else 1)
