"""Windows: what each Edict, Flare, power or moon would gain, and whether that is worth its card."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any, Final, TypeAlias, TypeVar

from rules.core.questions import Branch, Choice, Form, Menu, Number, Pick, Question, Several, Value
from rules.cosmic.bots.planner import Planner
from rules.cosmic.bots.values import CARD
from rules.cosmic.content.edicts import PLAGUE_PAWNS
from rules.cosmic.content.edicts import Counter as Cancelling
from rules.cosmic.forecast import active, declare
from rules.cosmic.model.cards import COMPROMISE, is_duel_card, kind_of
from rules.cosmic.model.effects import ALLIED, REVEALED, START, Effect
from rules.cosmic.model.places import HOLE, PLANETS, SIDES, TRANSIT, other_side
from rules.cosmic.verbs.declarations import withdraw
from rules.cosmic.verbs.scoring import score_duel

# What a declaration gains, with its answer.
Verdict: TypeAlias = tuple[float, Value]
P = TypeVar("P", bound=Planner)
Judge: TypeAlias = Callable[[P, str, Any], Verdict]

REGULAR: Final = (START, ALLIED, REVEALED)
# What the Finder is expected to bring back when it goes by guesswork.
LUCKY_FIND: Final = 0.3
# Even what is free is declared only for a gain, since it shows a card or a power.
LEAST_GAIN: Final = 0.02
SMALL_GAIN: Final = 0.1
NO_GAIN: Final[Verdict] = (0, None)
# Powers that act before the cards, where no total shows what they are worth.
BEFORE_THE_CARDS: Final = ("power:oracle", "power:trader", "power:mutant", "power:amoeba")
WEAK_POWERS: Final = ("vacuum", "void", "magnet", "dictator", "assessor", "selenite", "vulch")


def gains(p: P, question: Several, judges: Mapping[str, Judge[P]]) -> list[tuple[float, Branch]]:
    """What each declaration on offer would gain, less the price of its card."""
    # In edition 1, Sanité watches for Flares.
    is_smoker = any(Effect.witness in moon.hooks for moon in p.g.moons_of(p.me))
    found: list[tuple[float, Branch]] = []
    for source, then in question.branches.items():
        if source not in judges or (is_smoker and kind_of(source) in ("parasite", "sauvage")):
            continue
        gain, answer = _judge(p, source, then, judges)
        if p.g.inventory.effects[source].is_edict and question.key != "last_edicts":
            gain -= p.edict_price(source)
        found.append((gain, (source, answer)))
    return found


def _judge(
    p: P, source: str, question: Question[Any] | None, judges: Mapping[str, Judge[P]]
) -> Verdict:
    is_pending = any(
        (each.seat, each.effect.source, each.status) == (p.me, source, "pending")
        for each in p.g.duel.declared
    )
    if is_pending and not p.g.inventory.effects[source].interrupts:
        return NO_GAIN
    return judges[source](p, source, question)


def _answers(question: Question[Any] | None) -> Iterator[Value]:
    """Enough of the legal answers: of a pick, each one alone and all together."""
    if isinstance(question, Choice):
        yield from question.options
    elif isinstance(question, Pick):
        yield from dict.fromkeys([*zip(question.options), tuple(question.options)])
    elif isinstance(question, Number):
        yield from range(question.low, question.high + 1)
    elif isinstance(question, Menu):
        yield from ((name, a) for name, then in question.branches.items() for a in _answers(then))
    else:
        yield None


def duel_worth(p: Planner) -> float:
    """The worth of the duel as it stands in this window."""
    g, duel = p.g, p.g.duel
    if duel.defender is None:
        return p.worth()
    if duel.window == REVEALED:
        if any(
            each.status == "pending" and each.effect in active(g, "chronos")
            for each in duel.declared
        ):
            with p.supposing():
                g.duel.plays = {}
                return p.prospect()
        return p.worth_after(score_duel(g).winner)
    in_use = [
        power
        for power in g.powers
        if power.source in BEFORE_THE_CARDS and power.answers(g) and power.is_active(g)
    ]
    is_main = duel.is_main(p.me)
    return p.prospect() + sum((0.3 if each.seat == p.me else -0.3) * is_main for each in in_use)


def _best_answer(
    p: Planner, question: Question[Any] | None, act: Callable[[Value], None]
) -> Verdict:
    """The answer that does most for the duel, where `act` supposes it."""
    before = duel_worth(p)

    def gain(answer: Value) -> float:
        with p.supposing():
            act(answer)
            return duel_worth(p) - before

    return max(
        ((gain(answer), answer) for answer in _answers(question)), key=lambda verdict: verdict[0]
    )


def _by_the_score(p: Planner, source: str, question: Question[Any] | None) -> Verdict:
    """For whatever bears on the reckoning, the rules themselves say what it would change."""
    if p.g.duel.window == START:
        return NO_GAIN
    return _best_answer(p, question, lambda answer: suppose_declared(p, source, answer))


def suppose_declared(p: Planner, source: str, answer: Value) -> None:
    g = p.g
    if issubclass(g.inventory.effects[source], Cancelling):
        withdraw(g, g.duel.declared[answer[0]], "cancelled")
    else:
        declare(g, p.me, source, answer)


def _zap(p: Planner, source: str, question: Question[Any]) -> Verdict:
    """Before the cards, it waits unless a power is being used: a total can be zapped later."""
    is_in_use = any(each.effect.source in BEFORE_THE_CARDS for each in p.g.duel.declared)
    return _by_the_score(p, source, question) if p.g.duel.plays or is_in_use else NO_GAIN


def _always(p: Planner, source: str, question: Question[Any] | None) -> Verdict:
    return SMALL_GAIN, question and question.sample(p.rng)


def _when(condition: Callable[[Planner], object]) -> Judge[Planner]:
    return lambda p, source, question: _always(p, source, question) if condition(p) else NO_GAIN


def _on_the_leader(p: Planner, source: str, question: Choice[int]) -> Verdict:
    victim = p.best(question.options, p.threat)
    return SMALL_GAIN * (victim != p.me), victim


def _force_field(p: Planner, source: str, question: Pick[Any]) -> Verdict:
    """Edition 1 picks seats, and edition 2 (seat, side) pairs."""
    by_group = question.key == "groups"

    def send_back(picked: tuple[Any, ...]) -> None:
        for seat, side in picked if by_group else product(picked, SIDES):
            p.move_all(seat, side, TRANSIT)

    def whole(side: str) -> tuple[Any, ...]:
        return tuple((seat, side) if by_group else seat for seat in p.g.allies(side))

    sides = [Choice("", [whole(side)]) for side in SIDES if p.g.allies(side)]
    return max(
        (_best_answer(p, each, send_back) for each in (question, *sides)), key=lambda b: b[0]
    )


def _switch_sides(p: Planner, source: str, question: Choice[int] | None) -> Verdict:
    def cross(victim: int | None) -> None:
        seat = p.me if victim is None else victim
        side = p.g.sides_of_ally(seat)[0]
        p.move_all(seat, side, other_side(side))

    return _best_answer(p, question, cross)


def _moebius(p: Planner, source: str, question: None) -> Verdict:
    if any(each.effect.source == "edict:moebius_rings" for each in p.g.duel.declared):
        return NO_GAIN
    seats = p.g.seats if source == "edict:moebius_rings" else [p.me]

    def free(_: None) -> None:
        for seat in filter(p.g.bases, seats):
            p.move_all(seat, HOLE, TRANSIT)

    return _best_answer(p, None, free)


def _leave_moon(p: Planner, source: str, question: Choice[str]) -> Verdict:
    def clear(place: str) -> None:
        for seat in p.g.present(place) if source == "edict:moon_zap" else [p.me]:
            p.move_all(seat, place, TRANSIT)
        if source == "edict:moon_zap":
            del p.g.moons[place]

    return _best_answer(p, question, clear)


def _rival_to_weaken(p: Planner) -> int | None:
    """Whom it most wants to weaken before the cards: its opponent, or an attacker about to win."""
    duel = p.g.duel
    if duel.window == ALLIED and duel.is_main(p.me):
        return duel.opponent(p.me)
    is_closing = duel.attacker != p.me and p.standing(duel.attacker)[1] == 1
    return duel.attacker if duel.window == ALLIED and is_closing else None


def _plague(p: Planner, source: str, question: Choice[int]) -> Verdict:
    is_last_chance = p.g.duel.window not in REGULAR
    victim = p.best(question.options, p.threat)
    if not is_last_chance and victim != _rival_to_weaken(p):
        return NO_GAIN
    return SMALL_GAIN * (PLAGUE_PAWNS + 1), victim


def _finder(p: Planner, source: str, question: Form) -> Verdict:
    rivals = p.g.others(p.me)
    seen = [(p.card_worth(card), seat, card) for seat in rivals for card in p.memory.known[seat]]
    worth, seat, card = max(seen, default=(0, rivals[0], COMPROMISE))
    rival = _rival_to_weaken(p)
    if worth < LUCKY_FIND and (rival is not None or p.g.duel.window not in REGULAR):
        seat = p.best(rivals, p.threat) if rival is None else rival
        unseen = Counter([*p.memory.unseen(p.g), COMPROMISE])
        worth, card = LUCKY_FIND, max(unseen, key=lambda each: unseen[each] * p.card_worth(each))
    return worth, {"seat": seat, "card": card}


def _stellar_gas(p: Planner, source: str, question: None) -> Verdict:
    g, sums = p.g, score_duel(p.g)
    if not (sums.consoles and sums.winner and g.duel.main(sums.winner) == p.me):
        return NO_GAIN
    loser = sums.against(p.me)
    return 2 * CARD * loser.pawns[loser.seat], None


def _strength(p: Planner, hand: Sequence[str]) -> float:
    return sum(max(p.card_worth(card), 0) + CARD / 3 for card in hand)


def _trade(p: Planner, source: str, question: Choice[int] | None) -> Verdict:
    def gain(seat: int) -> float:
        hands = p.hands_of(seat)
        return sum(_strength(p, hand) for hand in hands) / len(hands) - _strength(p, p.hand)

    if question is None:
        return gain(p.g.duel.opponent(p.me)), None
    return gain(seat := max(question.options, key=gain)), seat


def _fill_hand(p: Planner, source: str, question: Choice[str]) -> Verdict:
    """Robbing the opponent pays twice, if it holds enough."""
    theirs = p.view["seats"][p.g.duel.opponent(p.me)]["cards"]
    return 2 * SMALL_GAIN, "opponent" if theirs > 8 - len(p.hand) else "deck"


def _heal(p: Planner, source: str, question: Pick[int]) -> Verdict:
    def gain(seat: int) -> float:
        pawns = sum(p.g.count(seat, p.g.duel.post(seat, side)) for side in SIDES)
        return p.worth({p.me: CARD, seat: pawns * CARD / 2}) - p.worth()

    patients = [seat for seat in question.options if gain(seat) > 0]
    return SMALL_GAIN * bool(patients), patients


def _dictate(p: Planner, source: str, question: Choice[int]) -> Verdict:
    """Its own launch goes where it does best. Another's goes home, or else at the leader."""
    g, attacker = p.g, p.g.duel.attacker
    if attacker == p.me:
        return SMALL_GAIN, p.best(question.options, p.system_worth)

    def hindrance(system: int) -> float:
        is_open = any(not {system, attacker} & {*g.present(at)} for at in PLANETS[system])
        return 1 if system == attacker else p.threat(system) - 2 * is_open

    return SMALL_GAIN, p.best(question.options, hindrance)


def _bar(p: Planner, source: str, question: Choice[str]) -> Verdict:
    homes = p.g.home_bases(p.me)
    if p.g.duel.attacker == p.me or not homes:
        return NO_GAIN
    return SMALL_GAIN, min(homes, key=lambda place: p.g.count(p.me, place))


def _proteus(p: Planner, source: str, question: Form) -> Verdict:
    cards, disguises = question.fields["card"], question.fields["as"]
    assert isinstance(cards, Choice) and isinstance(disguises, Menu)
    verdicts = [
        (*_judge(p, edict, then, JUDGES), edict) for edict, then in disguises.branches.items()
    ]
    gain, answer, edict = max(verdicts, key=lambda verdict: verdict[0])
    return gain, {"card": cards.options[0], "as": (edict, answer)}


def _has_declared(source: str) -> Callable[[Planner], bool]:
    return lambda p: any((d.seat, d.effect.source) == (p.me, source) for d in p.g.duel.declared)


def _played_well(p: Planner) -> bool:
    return max(map(p.card_worth, p.g.duel.plays[p.me].cards), default=0) > 0


def _has_junk(p: Planner) -> bool:
    return min(map(p.card_worth, p.hand)) < 0


_FREE: Final = (
    "power:oracle", "parasite:oracle", "sauvage:oracle", "parasite:clone", "parasite:mutant",
    "parasite:zombie", "sauvage:void", "parasite:vacuum", "sauvage:vacuum", "parasite:healer",
    "sauvage:healer", "parasite:machine", "sauvage:machine", "parasite:dictator",
    "parasite:pacifist", "sauvage:pacifist", "sauvage:vulch", "parasite:assessor",
    "sauvage:assessor", "parasite:selenite", "sauvage:macron", "power:amoeba", "parasite:amoeba",
    "sauvage:amoeba",
)  # fmt: skip
_ON_THE_SCORE: Final = (
    "edict:un_zap", "edict:flare_zap", "edict:emotion_control", "moon:antizap", "moon:inversa",
    "power:chronos", "parasite:macron", "parasite:antimatter", "sauvage:antimatter",
    "parasite:virus", "sauvage:virus", "parasite:warrior", "sauvage:warrior", "parasite:dragon",
    "sauvage:dragon",
)  # fmt: skip
JUDGES: Final[dict[str, Judge[Planner]]] = {
    **dict.fromkeys(_FREE, _always),
    **dict.fromkeys(_ON_THE_SCORE, _by_the_score),
    **dict.fromkeys(("edict:cosmic_zap", "edict:wild_zap"), _zap),
    **dict.fromkeys(("edict:moebius_rings", "edict:moebius_sphere"), _moebius),
    **dict.fromkeys(("edict:moon_zap", "sauvage:selenite"), _leave_moon),
    **dict.fromkeys(("sauvage:magnet", "sauvage:squatter"), _switch_sides),
    **dict.fromkeys(("parasite:void", "parasite:magnet"), _on_the_leader),
    **dict.fromkeys(("power:trader", "sauvage:trader"), _trade),
    **dict.fromkeys(("power:mutant", "sauvage:mutant"), _fill_hand),
    **dict.fromkeys(("power:clone", "sauvage:clone", "sauvage:sorcerer"), _when(_played_well)),
    "edict:force_field": _force_field,
    "edict:plague": _plague,
    "edict:finder": _finder,
    "edict:stellar_gas": _stellar_gas,
    "power:healer": _heal,
    "power:dictator": _dictate,
    "sauvage:dictator": _bar,
    "moon:proteus": _proteus,
    "moon:mutatis": _when(lambda p: any(own.name in WEAK_POWERS for own in p.g.powers_of(p.me))),
    "parasite:trader": _when(_has_junk),
    "parasite:sorcerer": _when(lambda p: sum(map(p.card_worth, p.hand)) < 0),
    "parasite:squatter": _when(lambda p: len(p.g.bases(p.me)) < sum(p.g.pawns[p.me].values()) / 3),
    "parasite:vulch": _when(lambda p: p.g.lucre[p.me] > 3),
    "parasite:chronos": _when(lambda p: any(map(is_duel_card, p.hand))),
    "sauvage:chronos": _when(_has_declared("power:chronos")),
    "sauvage:zombie": _when(lambda p: max(p.g.seats, key=p.threat) not in p.g.losers()),
}
# Those whose gain comes from the planner's own estimates.
WEIGHED_JUDGES: Final = (_by_the_score, _zap, _moebius, _leave_moon, _switch_sides, _force_field)
