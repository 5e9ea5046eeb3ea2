"""What the strong bot declares in a window."""

from collections.abc import Mapping
from typing import Final

from rules.core.bots import Advice
from rules.core.questions import Choice, Menu, Several, Value
from rules.cosmic.bots import windows
from rules.cosmic.bots.strong import alliances, launches
from rules.cosmic.bots.strong.advice import Rated, advise, percent
from rules.cosmic.bots.strong.evaluation import BASE
from rules.cosmic.bots.strong.hands import average
from rules.cosmic.bots.strong.planner import StrongPlanner
from rules.cosmic.bots.strong.weights import POSITION
from rules.cosmic.bots.windows import LEAST_GAIN, Judge, Verdict
from rules.cosmic.content.powers.cards import SALVAGE_PRICE
from rules.cosmic.model.cards import of_kind
from rules.cosmic.model.effects import REVEALED
from rules.cosmic.verbs.scoring import score_duel

SQUATTER: Final = "power:squatter"


def _trade(p: StrongPlanner, source: str, question: Choice[int] | None) -> Verdict:
    """What it gains in cards its opponent loses, just before they play."""

    def gain(seat: int) -> float:
        theirs = average([p.value_of(hand) for hand in p.hands_of(seat)])
        better = p.in_bases(p.now.chance(p.me, theirs)) - p.hand_worth(p.hand)
        if seat != p.g.duel.opponent(p.me):
            return better
        return better + theirs.best - p.hand_values[p.me].best

    if question is None:
        return gain(p.g.duel.opponent(p.me)), None
    return gain(seat := max(question.options, key=gain)), seat


def _dictate(p: StrongPlanner, source: str, question: Choice[int]) -> Verdict:
    """The system whose duel suits it best, whoever attacks, against a disc drawn at random."""
    rate = launches.system_chance if p.g.duel.attacker == p.me else launches.rival_launch_chance
    chances = {system: rate(p, system) for system in question.options}
    best = max(chances, key=chances.__getitem__)
    return p.in_bases(chances[best] - sum(chances.values()) / len(chances)), best


def _replay(p: StrongPlanner, source: str, question: None) -> Verdict:
    """Chronos takes its play back, and the opponent must do without its own."""
    g, standing = p.g, windows.duel_worth(p)
    again = p.holding([*p.hand, *g.duel.plays[p.me].cards])
    with p.supposing():
        g.duel.plays = {}
        return again.prospect() - standing, None


def _buy_edict(p: StrongPlanner, source: str, question: None) -> Verdict:
    edicts = of_kind("edict", p.g.discard)
    worth = sum(p.hand_worth([*p.hand, edict]) for edict in edicts) / len(edicts)
    return worth - p.hand_worth(p.hand) - SALVAGE_PRICE * POSITION["lucre"] / BASE, None


JUDGES: Final[Mapping[str, Judge[StrongPlanner]]] = {
    **windows.JUDGES,
    **dict.fromkeys(("power:trader", "sauvage:trader"), _trade),
    "power:dictator": _dictate,
    "power:chronos": _replay,
    "parasite:vulch": _buy_edict,
}
# The other judges give a flat gain to rank by, which a hint must not show as if it were worked out.
WEIGHED_JUDGES: Final = (*windows.WEIGHED_JUDGES, _trade, _dictate, _replay, _buy_edict)


def react(p: StrongPlanner, question: Several) -> Advice:
    """One declaration at most: it opens another round, in which to think again."""
    if isinstance(sides := question.branches.get(SQUATTER), Menu):
        joining = alliances.ally(p, Menu("ally", {**sides.branches, "none": None}), is_last=True)
        if joining.answer[0] != "none":
            scores = [(_squatting(order), chance) for order, chance in joining.scores]
            return Advice(_squatting(joining.answer), joining.reason, scores)
    found = windows.gains(p, question, JUDGES)
    found = [(gain, order) for gain, order in found if not _zaps_itself(p, *order)]
    passing = p.now.chance(p.me)
    if p.g.duel.window == REVEALED and p.g.duel.plays:
        passing = p.slope * windows.duel_worth(p)
    rated = [Rated((), passing, "window.pass", {"chance": percent(passing)})]
    for gain, (source, answer) in found:
        if gain > LEAST_GAIN:
            chance = passing + p.slope * gain
            fields = {
                "source": source,
                "chance": percent(min(chance, 1)),
                "otherwise": percent(passing),
            }
            key = "window.overturn" if _overturns(p, source, answer) else "window.declare"
            if JUDGES[source] not in WEIGHED_JUDGES:
                key = "window.useful"
            rated.append(Rated(((source, answer),), chance, key, fields))
    return advise(p, rated)


def _squatting(order: Value) -> Value:
    return () if order[0] == "none" else ((SQUATTER, order),)


def _zaps_itself(p: StrongPlanner, source: str, answer: Value) -> bool:
    return source == "edict:cosmic_zap" and answer is not None and answer[0] == p.me


def _overturns(p: StrongPlanner, source: str, answer: Value) -> bool:
    """Whether it changes how the cards on the table settle the duel."""
    g = p.g
    if len(g.duel.plays) < 2 or source == "moon:proteus":
        return False
    before = score_duel(g).winner
    with p.supposing():
        windows.suppose_declared(p, source, answer)
        return score_duel(g).winner != before
