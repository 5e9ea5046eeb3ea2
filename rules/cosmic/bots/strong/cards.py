"""Which card to play, and how many pawns the Amoeba fights with."""

from collections.abc import Sequence

from rules.core.bots import Advice
from rules.core.questions import Branch, Menu, Pick, Value
from rules.cosmic.bots.plays import SWAP, ways_to_play
from rules.cosmic.bots.strong.advice import Rated, advise, percent
from rules.cosmic.bots.strong.duel_model import DuelModel, Forecast
from rules.cosmic.bots.strong.pawns import safe_crew
from rules.cosmic.bots.strong.planner import StrongPlanner
from rules.cosmic.forecast import play_chosen
from rules.cosmic.model.cards import COMPROMISE, kind_of
from rules.cosmic.model.places import ATTACK, TRANSIT

# An answer that wins the duel this much less often than the surest is said to save cards.
THRIFT = 0.05


def _side_wins(side: str, forecast: Forecast) -> float:
    return forecast.attack_wins if side == ATTACK else 1 - forecast.attack_wins - forecast.deal


def _is_sound(way: Branch) -> bool:
    """Not an extension alone, nor Trinitas with a Compromise."""
    name, cards = way
    return not (kind_of(name) == "extension" and not cards) and COMPROMISE not in (cards or ())


def play(p: StrongPlanner, question: Menu, in_form: bool = False) -> Advice:
    """`in_form`: the Sorcerer's swap is a field beside the play, as edition 1 asks it."""
    ways = list(filter(_is_sound, ways_to_play(question)))
    swaps = (False, True) if in_form or SWAP in question.branches else (False,)
    options = [(way, swap) for way in ways for swap in swaps]
    plays = [(play_chosen(p.g, p.me, *way), swap) for way, swap in options]
    forecasts = DuelModel(p).rate_plays(plays)
    side = p.g.duel.side_of(p.me)
    surest = max(_side_wins(side, forecast) for forecast in forecasts)
    rated = []
    for (way, swap), forecast in zip(options, forecasts, strict=True):
        answer: Value = {"play": way, SWAP: swap} if in_form else (SWAP, way) if swap else way
        rated.append(Rated(answer, forecast.chance, *_why(p, way, swap, forecast, surest)))
    return advise(p, rated)


def _why(
    p: StrongPlanner, way: Branch, swap: bool, forecast: Forecast, surest: float
) -> tuple[str, dict[str, Value]]:
    duel = p.g.duel
    side = duel.side_of(p.me)
    wins = _side_wins(side, forecast)
    fields = {"odds": percent(wins), "surest": percent(surest), "deal": percent(forecast.deal)}
    fields |= {"rival": duel.opponent(p.me), "count": p.g.count(p.me, duel.post(p.me, side))}
    if swap:
        return "play.swap", fields
    if way[0] == COMPROMISE and not wins:
        return "play.compromise", fields
    return "play.thrift" if wins < surest - THRIFT else "play.surest", fields


def flow(p: StrongPlanner, question: Menu) -> Advice:
    g = p.g
    side = g.duel.side_of(p.me) if g.duel.is_main(p.me) else g.sides_of_ally(p.me)[0]
    orders: list[tuple[str, Sequence[str] | None]] = [("none", None)]
    for way, pick in question.branches.items():
        if isinstance(pick, Pick):
            pawns = safe_crew(p, pick.options, pick.most) if way == "add" else pick.options
            orders += [(way, pawns[:count]) for count in range(1, min(len(pawns), pick.most) + 1)]
    forecasts = []
    for way, crew in orders:
        with p.supposing():
            p.move(p.me, crew or (), g.duel.post(p.me, side) if way == "add" else TRANSIT)
            forecasts.append(DuelModel(p).forecast())
    before = percent(_side_wins(side, forecasts[0]))
    rated = []
    for order, forecast in zip(orders, forecasts, strict=True):
        fields = {"odds": percent(_side_wins(side, forecast)), "before": before}
        rated.append(Rated(order, forecast.chance, f"amoeba.{order[0]}", fields))
    return advise(p, rated)
