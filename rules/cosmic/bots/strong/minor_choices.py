"""The small questions that the strong bot weighs itself. The rest go by `SMALL_QUESTIONS`."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from rules.core.bots import Advice, Reason
from rules.core.questions import Choice, Form, Menu, Pick, Question, Value
from rules.cosmic.bots.small_questions import SMALL_QUESTIONS, about
from rules.cosmic.bots.strong.advice import Rated, advise, percent
from rules.cosmic.bots.strong.evaluation import Position
from rules.cosmic.bots.strong.hands import average, without
from rules.cosmic.bots.strong.pawns import safe_crew
from rules.cosmic.bots.strong.planner import StrongPlanner
from rules.cosmic.bots.values import CARD
from rules.cosmic.model.places import HOLE, SYSTEM_OF

MOST_SETTLERS: Final = 4


def _placed(p: StrongPlanner, places: Sequence[str], count: int) -> list[str]:
    """Where each of that many more pawns does most good, in turn."""
    pawns = {at: number for at, number in p.g.pawns[p.me].items() if at in SYSTEM_OF}
    chosen: list[str] = []
    for _ in range(count):
        thinnest: dict[bool, str] = {}
        for place in sorted(dict.fromkeys(places), key=lambda at: -pawns.get(at, 0)):
            thinnest[SYSTEM_OF.get(place) == p.me] = place
        grown = [(place, pawns | {place: pawns.get(place, 0) + 1}) for place in thinnest.values()]
        place, pawns = max(grown, key=lambda each: p.standing_with(p.me, each[1]).score)
        chosen.append(place)
    return chosen


def _garrison_reason(p: StrongPlanner, places: Sequence[str]) -> Reason:
    return Reason("why.garrison", {"place": places[0], "count": p.g.count(p.me, places[0])})


def _return(p: StrongPlanner, question: Pick[str]) -> Advice:
    places = _placed(p, question.options, question.most)
    return Advice(places, _garrison_reason(p, places))


def _recover(p: StrongPlanner, question: Choice[str]) -> Advice:
    places = _placed(p, question.options[:-1], 1)
    return Advice(places[0], _garrison_reason(p, places))


def _reward(p: StrongPlanner, question: Pick[str]) -> Advice:
    places = _placed(p, question.options, min(question.most, len(question.options)))
    rated = []
    for pawns in range(len(places) + 1):
        cards = about(question, "count") - pawns
        with p.supposing():
            for place in places[:pawns]:
                p.move(p.me, [HOLE], place)
            chance = p.position().chance(p.me, p.after_drawing(cards))
        fields = {"pawns": pawns, "cards": cards, "chance": percent(chance)}
        rated.append(Rated(places[:pawns], chance, "reward", fields))
    return advise(p, rated)


def _pawns_to(p: StrongPlanner, question: Pick[str], place: str, most: int, key: str) -> Advice:
    crew = safe_crew(p, question.options, most, question.least)
    rated = []
    for count in range(question.least, len(crew) + 1):
        with p.supposing():
            p.move(p.me, crew[:count], place)
            chance = p.chances(p.me)
            fields = {"chance": percent(chance), "bases": len(p.g.foreign_bases(p.me))}
        rated.append(Rated(crew[:count], chance, key, fields))
    return advise(p, rated)


def _lose(p: StrongPlanner, question: Pick[str]) -> Advice:
    return _pawns_to(p, question, HOLE, question.least, "spare_pawns")


def _settle(p: StrongPlanner, question: Pick[str]) -> Advice:
    return _pawns_to(p, question, about(question, "planet"), MOST_SETTLERS, "spare_pawns")


def _consolation(p: StrongPlanner, question: Choice[str]) -> Advice:
    """Cards taken from the winner are also a loss to it."""
    count, rival = about(question, "count"), about(question, "opponent")
    taken = min(count, p.view["seats"][rival]["cards"])
    robbed = average(
        [
            p.value_of([*p.hand, *p.rng.sample(hand, min(taken, len(hand)))])
            for hand in p.hands_of(rival)
        ]
    )
    chances = {
        "opponent": p.position({rival: -CARD * taken}).chance(p.me, robbed),
        "deck": p.now.chance(p.me, p.after_drawing(count)),
    }
    fields = {"rival": rival, "taken": taken, "count": count}
    return advise(p, [Rated(way, chances[way], f"consolation.{way}", fields) for way in chances])


def _by_hand(p: StrongPlanner, hands: dict[str, list[str]], key: str) -> Advice:
    rated = []
    for card, hand in hands.items():
        chance = p.now.chance(p.me, p.value_of(hand))
        rated.append(Rated(card, chance, key, {"card": card, "chance": percent(chance)}))
    return advise(p, rated)


def _discard(p: StrongPlanner, question: Choice[str]) -> Advice:
    return _by_hand(p, {card: without(p.hand, [card]) for card in question.options}, "discard")


def _retrieve(p: StrongPlanner, question: Choice[str]) -> Advice:
    return _by_hand(p, {card: [*p.hand, card] for card in question.options}, "retrieve")


def _colonise(p: StrongPlanner, question: Menu) -> Advice:
    form = question.branches["move"]
    assert isinstance(form, Form)
    fields: dict[str, Any] = dict(form.fields)
    (pawn,) = safe_crew(p, fields["pawn"].options, 1, 1)
    rated = []
    for planet in fields["planet"].options:
        with p.supposing():
            p.move(p.me, [pawn], planet)
            chance = p.chances(p.me)
            why = {"chance": percent(chance), "bases": len(p.g.foreign_bases(p.me))}
        rated.append(Rated(("move", {"pawn": pawn, "planet": planet}), chance, "spare_pawns", why))
    return advise(p, rated)


def _victim(p: StrongPlanner, question: Choice[int]) -> Advice:
    seat = max(question.options, key=p.threat)
    return Advice(seat, Reason("why.leader", {"seat": seat, "theirs": percent(p.now.chance(seat))}))


def _again(p: StrongPlanner, question: Choice[str]) -> Advice:
    g, standings = p.g, p.standings()
    fighting = Position(standings, p.hand_values, p.me, True, {}).chance(p.me)
    stopping = Position(standings, p.hand_values, g.left_of(p.me), False, {}).chance(p.me)
    fields = {"chance": percent(fighting), "otherwise": percent(stopping)}
    duel = Rated(question.options[0], fighting, "again.duel", fields)
    return advise(p, [duel, Rated("stop", stopping, "again.stop", fields)])


_ADVISERS: Final[dict[str, Callable[[StrongPlanner, Any], Advice]]] = {
    **dict.fromkeys(("return", "return.extra"), _return),
    **dict.fromkeys(("lose", "reinforce", "ally_pawns"), _lose),
    "again": _again,
    "recover": _recover,
    "reward": _reward,
    "settle": _settle,
    "consolation": _consolation,
    "discard": _discard,
    "retrieve": _retrieve,
    "colonia": _colonise,
    "victim": _victim,
}


def answer(p: StrongPlanner, question: Question[Any]) -> Advice:
    if question.key in _ADVISERS:
        return _ADVISERS[question.key](p, question)
    if question.key not in SMALL_QUESTIONS:
        return Advice(question.sample(p.rng), Reason("why.guess"))
    usual: Value = SMALL_QUESTIONS[question.key](p, question)
    return Advice(usual, Reason("why.usual", {"chance": percent(p.now.chance(p.me))}))
