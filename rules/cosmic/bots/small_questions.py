"""The small questions: where pawns go, which to lose, which card to keep."""

from collections.abc import Callable
from typing import Any, Final

from rules.core.questions import Branch, Choice, Form, Menu, Pick, Value
from rules.cosmic.bots.planner import Planner
from rules.cosmic.bots.values import CARD
from rules.cosmic.model.places import ATTACK, SYSTEM_OF
from rules.cosmic.verbs.pawns import free_pawns

# With fewer pawns than this to hand, a reward is taken in pawns rather than cards.
ENOUGH_PAWNS: Final = 14


def about(question: Choice[Any] | Pick[Any], field: str) -> Any:
    return (question.about or {})[field]


def _place(p: Planner, question: Pick[str]) -> list[str]:
    return p.spread(question.options, question.most)


def _recover(p: Planner, question: Choice[str]) -> str:
    return p.spread(question.options[:-1], 1)[0]


def _reward(p: Planner, question: Pick[str]) -> list[str]:
    wanted = max(ENOUGH_PAWNS - len(free_pawns(p.g, p.me)), 0)
    return p.spread(question.options, min(wanted, question.most, len(question.options)))


def _give_up_pawns(p: Planner, question: Pick[str]) -> list[str]:
    return p.spare_pawns(p.me, question.options, question.least)


def _cull(p: Planner, question: Pick[str]) -> list[str]:
    return p.spare_pawns(about(question, "victim"), question.options, question.most, sign=-1)


def _settle(p: Planner, question: Pick[str]) -> list[str]:
    aboard = [pawn for pawn in question.options if pawn.startswith(ATTACK)]
    return aboard[:2] or p.spare_pawns(p.me, question.options, 1)


def _penalty(p: Planner, question: Choice[str]) -> str:
    """A pawn from the smallest foreign base, or else a card."""
    victim = about(question, "victim")
    foreign = [at for at in question.options if SYSTEM_OF.get(at, victim) != victim]
    return min(foreign, key=lambda at: p.g.count(victim, at), default=question.options[-1])


def _consolation(p: Planner, question: Choice[str]) -> str:
    """What a winner has left is worth more than the deck, if there is enough of it."""
    held = p.view["seats"][about(question, "opponent")]["cards"]
    return question.options[0] if held >= about(question, "count") else "deck"


def _worst_card(p: Planner, question: Choice[str]) -> str:
    return p.best(question.options, lambda card: -p.card_worth(card))


def _best_card(p: Planner, question: Choice[str]) -> str:
    return p.best(question.options, p.card_worth)


def _plague(p: Planner, question: Form) -> dict[str, str]:
    fields: dict[str, Any] = dict(question.fields)
    return {kind: _worst_card(p, cards) for kind, cards in fields.items()}


def _crown(p: Planner, question: Choice[str]) -> str:
    """Its own thinnest base, abroad for choice."""
    bases = p.g.foreign_bases(p.me) or p.g.bases(p.me) or question.options
    return min(bases, key=lambda place: p.g.count(p.me, place))


def _colonise(p: Planner, question: Menu) -> Branch:
    form: Any = question.branches["move"]
    pawns, planets = form.fields["pawn"].options, form.fields["planet"].options
    (pawn,) = p.spare_pawns(p.me, pawns, 1)

    def settled(planet: str) -> float:
        with p.supposing():
            p.move(p.me, [pawn], planet)
            return p.worth({p.me: CARD * len(p.g.present(planet))})

    return "move", {"pawn": pawn, "planet": p.best(planets, settled)}


def _first(p: Planner, question: Choice[Value]) -> Value:
    """The active option, which by convention comes before the passive one."""
    return question.options[0]


# A question that is not here, such as an age or a guess at one, is answered at random.
SMALL_QUESTIONS: Final[dict[str, Callable[[Planner, Any], Value]]] = {
    **dict.fromkeys(("return", "return.extra"), _place),
    **dict.fromkeys(("lose", "reinforce", "ally_pawns"), _give_up_pawns),
    **dict.fromkeys(("again", "veto", "show_fifty", "take_flare", "draw_cards", "rob"), _first),
    **dict.fromkeys(("discard", "blind_play"), _worst_card),
    "recover": _recover,
    "reward": _reward,
    "lose.theirs": _cull,
    "settle": _settle,
    "penalty": _penalty,
    "consolation": _consolation,
    "retrieve": _best_card,
    "plague": _plague,
    "crown": _crown,
    "colonia": _colonise,
    "keep": lambda p, question: question.options,
    "victim": lambda p, question: p.best(question.options, p.threat),
}
