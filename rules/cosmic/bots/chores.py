"""The small questions: where pawns go, which to lose, which card to keep."""

from collections.abc import Callable
from typing import Any, Final

from rules.core.questions import Branch, Choice, Form, Menu, Pick, Value
from rules.cosmic.bots.mind import Mind
from rules.cosmic.bots.worth import CARD
from rules.cosmic.model.places import ATTACK, SYSTEM_OF
from rules.cosmic.verbs.pawns import free_pawns

# With fewer pawns than this to hand, a reward is taken in pawns rather than cards.
ENOUGH_PAWNS: Final = 14


def _about(question: Choice[Any] | Pick[Any], field: str) -> Any:
    return (question.about or {})[field]


def _place(m: Mind, question: Pick[str]) -> list[str]:
    return m.spread(question.options, question.most)


def _recover(m: Mind, question: Choice[str]) -> str:
    return m.spread(question.options[:-1], 1)[0]


def _reward(m: Mind, question: Pick[str]) -> list[str]:
    wanted = max(ENOUGH_PAWNS - len(free_pawns(m.g, m.me)), 0)
    return m.spread(question.options, min(wanted, question.most, len(question.options)))


def _give_up_pawns(m: Mind, question: Pick[str]) -> list[str]:
    return m.spare(m.me, question.options, question.least)


def _cull(m: Mind, question: Pick[str]) -> list[str]:
    return m.spare(_about(question, "victim"), question.options, question.most, sign=-1)


def _settle(m: Mind, question: Pick[str]) -> list[str]:
    aboard = [pawn for pawn in question.options if pawn.startswith(ATTACK)]
    return aboard[:2] or m.spare(m.me, question.options, 1)


def _penalty(m: Mind, question: Choice[str]) -> str:
    """A pawn from the smallest foreign base, or else a card."""
    victim = _about(question, "victim")
    foreign = [at for at in question.options if SYSTEM_OF.get(at, victim) != victim]
    return min(foreign, key=lambda at: m.g.count(victim, at), default=question.options[-1])


def _consolation(m: Mind, question: Choice[str]) -> str:
    """What a winner has left is worth more than the deck, if there is enough of it."""
    held = m.view["seats"][_about(question, "opponent")]["cards"]
    return question.options[0] if held >= _about(question, "count") else "deck"


def _worst_card(m: Mind, question: Choice[str]) -> str:
    return m.best(question.options, lambda card: -m.keeps(card))


def _best_card(m: Mind, question: Choice[str]) -> str:
    return m.best(question.options, m.keeps)


def _plague(m: Mind, question: Form) -> dict[str, str]:
    fields: dict[str, Any] = dict(question.fields)
    return {kind: _worst_card(m, cards) for kind, cards in fields.items()}


def _crown(m: Mind, question: Choice[str]) -> str:
    """Its own thinnest base, abroad for choice."""
    bases = m.g.foreign_bases(m.me) or m.g.bases(m.me) or question.options
    return min(bases, key=lambda place: m.g.count(m.me, place))


def _colonise(m: Mind, question: Menu) -> Branch:
    form: Any = question.branches["move"]
    pawns, planets = form.fields["pawn"].options, form.fields["planet"].options
    (pawn,) = m.spare(m.me, pawns, 1)

    def settled(planet: str) -> float:
        with m.supposing():
            m.move(m.me, [pawn], planet)
            return m.worth({m.me: CARD * len(m.g.present(planet))})

    return "move", {"pawn": pawn, "planet": m.best(planets, settled)}


def _first(m: Mind, question: Choice[Value]) -> Value:
    """The active option, which by convention comes before the passive one."""
    return question.options[0]


# A question that is not here, such as an age or a guess at one, is answered at random.
CHORES: Final[dict[str, Callable[[Mind, Any], Value]]] = {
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
    "keep": lambda m, question: question.options,
    "victim": lambda m, question: m.best(question.options, m.threat),
}
