"""Windows: what each Edict, Flare, power or moon would gain, and whether that is worth its card."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any, Final, TypeAlias

from rules.core.questions import Branch, Choice, Form, Menu, Number, Pick, Question, Several, Value
from rules.cosmic.bots.duels import prospect, stakes, system_worth
from rules.cosmic.bots.mind import Mind
from rules.cosmic.bots.worth import CARD, standing
from rules.cosmic.content.edicts import PLAGUE_PAWNS
from rules.cosmic.content.edicts import Counter as Cancelling
from rules.cosmic.forecast import active, declare
from rules.cosmic.model.cards import COMPROMISE, is_duel_card, kind_of
from rules.cosmic.model.effects import ALLIED, REVEALED, START, Effect
from rules.cosmic.model.places import HOLE, PLANETS, SIDES, TRANSIT, other_side
from rules.cosmic.verbs.declarations import withdraw
from rules.cosmic.verbs.scoring import score_duel

# What a declaration gains, with its answer.
Bet: TypeAlias = tuple[float, Value]
Judge: TypeAlias = Callable[[Mind, str, Any], Bet]

REGULAR: Final = (START, ALLIED, REVEALED)
EDICT_PRICE: Final = 0.15
# Even what is free is declared only for a gain, since it shows a card or a power.
LEAST_GAIN: Final = 0.02
SMALL_GAIN: Final = 0.1
NO_GAIN: Final[Bet] = (0, None)
# It is sorry to see these used by the other side of its duel.
MEDDLERS: Final = ("power:oracle", "power:trader", "power:mutant", "power:amoeba")
WEAK_POWERS: Final = ("vacuum", "void", "magnet", "dictator", "assessor", "selenite", "vulch")


def react(m: Mind, question: Several) -> tuple[Branch, ...]:
    """One declaration at most: it opens another round, in which to think again."""
    price = EDICT_PRICE if question.key != "last_edicts" else 0
    # In edition 1, Sanité watches for Flares.
    is_smoker = any(Effect.witness in moon.hooks for moon in m.g.moons_of(m.me))
    bets: list[tuple[float, Branch]] = []
    for source, then in question.branches.items():
        if source not in JUDGES or (is_smoker and kind_of(source) in ("parasite", "sauvage")):
            continue
        gain, answer = _judge(m, source, then)
        gain -= price if m.g.inventory.effects[source].is_edict else 0
        if gain > LEAST_GAIN:
            bets.append((gain, (source, answer)))
    return (m.best(bets, lambda bet: bet[0])[1],) if bets else ()


def _judge(m: Mind, source: str, question: Question[Any] | None) -> Bet:
    is_pending = any(
        (each.seat, each.effect.source, each.status) == (m.me, source, "pending")
        for each in m.g.duel.declared
    )
    if is_pending and not m.g.inventory.effects[source].interrupts:
        return NO_GAIN
    return JUDGES[source](m, source, question)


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


def _situation(m: Mind) -> float:
    """The worth of the duel as it stands in this window."""
    g, duel = m.g, m.g.duel
    if duel.defender is None:
        return m.worth()
    if duel.window == REVEALED:
        if any(
            each.status == "pending" and each.effect in active(g, "chronos")
            for each in duel.declared
        ):
            with m.supposing():
                g.duel.plays = {}
                return prospect(m)
        return stakes(m).of(score_duel(g).winner)
    meddling = [
        power
        for power in g.powers
        if power.source in MEDDLERS and power.answers(g) and power.is_active(g)
    ]
    is_main = duel.is_main(m.me)
    return prospect(m) + sum((0.3 if p.seat == m.me else -0.3) * is_main for p in meddling)


def _trying(m: Mind, question: Question[Any] | None, act: Callable[[Value], None]) -> Bet:
    """The answer that does most for the duel, where `act` supposes it."""
    before = _situation(m)

    def gain(answer: Value) -> float:
        with m.supposing():
            act(answer)
            return _situation(m) - before

    return max(((gain(answer), answer) for answer in _answers(question)), key=lambda bet: bet[0])


def _by_the_sums(m: Mind, source: str, question: Question[Any] | None) -> Bet:
    """For whatever bears on the reckoning, the rules themselves say what it would change."""
    g = m.g
    if g.duel.window == START:
        return NO_GAIN

    def act(answer: Value) -> None:
        if issubclass(m.g.inventory.effects[source], Cancelling):
            withdraw(g, g.duel.declared[answer[0]], "cancelled")
        else:
            declare(g, m.me, source, answer)

    return _trying(m, question, act)


def _zap(m: Mind, source: str, question: Question[Any]) -> Bet:
    """Before the cards, it waits unless a power is being used: a total can be zapped later."""
    is_meddled = any(each.effect.source in MEDDLERS for each in m.g.duel.declared)
    return _by_the_sums(m, source, question) if m.g.duel.plays or is_meddled else NO_GAIN


def _always(m: Mind, source: str, question: Question[Any] | None) -> Bet:
    return SMALL_GAIN, question and question.sample(m.rng)


def _when(condition: Callable[[Mind], object]) -> Judge:
    return lambda m, source, question: _always(m, source, question) if condition(m) else NO_GAIN


def _on_the_leader(m: Mind, source: str, question: Choice[int]) -> Bet:
    victim = m.best(question.options, m.threat)
    return SMALL_GAIN * (victim != m.me), victim


def _force_field(m: Mind, source: str, question: Pick[Any]) -> Bet:
    """Edition 1 picks seats, and edition 2 (seat, side) pairs."""
    by_group = question.key == "groups"

    def send_back(picked: tuple[Any, ...]) -> None:
        for seat, side in picked if by_group else product(picked, SIDES):
            m.move_all(seat, side, TRANSIT)

    def whole(side: str) -> tuple[Any, ...]:
        return tuple((seat, side) if by_group else seat for seat in m.g.allies(side))

    sides = [Choice("", [whole(side)]) for side in SIDES if m.g.allies(side)]
    return max((_trying(m, each, send_back) for each in (question, *sides)), key=lambda b: b[0])


def _turn_coat(m: Mind, source: str, question: Choice[int] | None) -> Bet:
    def cross(victim: int | None) -> None:
        seat = m.me if victim is None else victim
        side = m.g.sides_of_ally(seat)[0]
        m.move_all(seat, side, other_side(side))

    return _trying(m, question, cross)


def _moebius(m: Mind, source: str, question: None) -> Bet:
    if any(each.effect.source == "edict:moebius_rings" for each in m.g.duel.declared):
        return NO_GAIN
    seats = m.g.seats if source == "edict:moebius_rings" else [m.me]

    def free(_: None) -> None:
        for seat in filter(m.g.bases, seats):
            m.move_all(seat, HOLE, TRANSIT)

    return _trying(m, None, free)


def _leave_moon(m: Mind, source: str, question: Choice[str]) -> Bet:
    def clear(place: str) -> None:
        for seat in m.g.present(place) if source == "edict:moon_zap" else [m.me]:
            m.move_all(seat, place, TRANSIT)
        if source == "edict:moon_zap":
            del m.g.moons[place]

    return _trying(m, question, clear)


def _rival_at_hand(m: Mind) -> int | None:
    """Whom it most wants to weaken before the cards: its opponent, or an attacker about to win."""
    duel = m.g.duel
    if duel.window == ALLIED and duel.is_main(m.me):
        return duel.opponent(m.me)
    is_closing = duel.attacker != m.me and standing(m.g, duel.attacker)[1] == 1
    return duel.attacker if duel.window == ALLIED and is_closing else None


def _plague(m: Mind, source: str, question: Choice[int]) -> Bet:
    is_last_chance = m.g.duel.window not in REGULAR
    victim = m.best(question.options, m.threat)
    if not is_last_chance and victim != _rival_at_hand(m):
        return NO_GAIN
    return SMALL_GAIN * (PLAGUE_PAWNS + 1), victim


def _finder(m: Mind, source: str, question: Form) -> Bet:
    rivals = m.g.others(m.me)
    seen = [(m.keeps(card), seat, card) for seat in rivals for card in m.memory.known[seat]]
    worth, seat, card = max(seen, default=(0, rivals[0], COMPROMISE))
    rival = _rival_at_hand(m)
    if worth < 2 * EDICT_PRICE and (rival is not None or m.g.duel.window not in REGULAR):
        seat = m.best(rivals, m.threat) if rival is None else rival
        unseen = Counter([*m.memory.unseen(m.g), COMPROMISE])
        worth, card = 2 * EDICT_PRICE, max(unseen, key=lambda each: unseen[each] * m.keeps(each))
    return worth, {"seat": seat, "card": card}


def _stellar_gas(m: Mind, source: str, question: None) -> Bet:
    g, sums = m.g, score_duel(m.g)
    if not (sums.consoles and sums.winner and g.duel.main(sums.winner) == m.me):
        return NO_GAIN
    loser = sums.against(m.me)
    return 2 * CARD * loser.pawns[loser.seat], None


def _strength(m: Mind, hand: list[str]) -> float:
    return sum(max(m.keeps(card), 0) + CARD / 3 for card in hand)


def _trade(m: Mind, source: str, question: Choice[int] | None) -> Bet:
    def gain(seat: int) -> float:
        hands = m.hands_of(seat)
        return sum(_strength(m, hand) for hand in hands) / len(hands) - _strength(m, m.hand)

    if question is None:
        return gain(m.g.duel.opponent(m.me)), None
    return gain(seat := max(question.options, key=gain)), seat


def _fill_hand(m: Mind, source: str, question: Choice[str]) -> Bet:
    """Robbing the opponent pays twice, if it holds enough."""
    theirs = m.view["seats"][m.g.duel.opponent(m.me)]["cards"]
    return 2 * SMALL_GAIN, "opponent" if theirs > 8 - len(m.hand) else "deck"


def _heal(m: Mind, source: str, question: Pick[int]) -> Bet:
    def gain(seat: int) -> float:
        pawns = sum(m.g.count(seat, m.g.duel.post(seat, side)) for side in SIDES)
        return m.worth({m.me: CARD, seat: pawns * CARD / 2}) - m.worth()

    patients = [seat for seat in question.options if gain(seat) > 0]
    return SMALL_GAIN * bool(patients), patients


def _dictate(m: Mind, source: str, question: Choice[int]) -> Bet:
    """Its own launch goes where it does best. Another's goes home, or else at the leader."""
    g, attacker = m.g, m.g.duel.attacker
    if attacker == m.me:
        return SMALL_GAIN, m.best(question.options, lambda system: system_worth(m, system))

    def hindrance(system: int) -> float:
        is_open = any(not {system, attacker} & {*g.present(at)} for at in PLANETS[system])
        return 1 if system == attacker else m.threat(system) - 2 * is_open

    return SMALL_GAIN, m.best(question.options, hindrance)


def _bar(m: Mind, source: str, question: Choice[str]) -> Bet:
    homes = m.g.home_bases(m.me)
    if m.g.duel.attacker == m.me or not homes:
        return NO_GAIN
    return SMALL_GAIN, min(homes, key=lambda place: m.g.count(m.me, place))


def _proteus(m: Mind, source: str, question: Form) -> Bet:
    cards, disguises = question.fields["card"], question.fields["as"]
    assert isinstance(cards, Choice) and isinstance(disguises, Menu)
    bets = [(*_judge(m, edict, then), edict) for edict, then in disguises.branches.items()]
    gain, answer, edict = max(bets, key=lambda bet: bet[0])
    return gain, {"card": cards.options[0], "as": (edict, answer)}


def _has_declared(source: str) -> Callable[[Mind], bool]:
    return lambda m: any((d.seat, d.effect.source) == (m.me, source) for d in m.g.duel.declared)


def _played_well(m: Mind) -> bool:
    return max(map(m.keeps, m.g.duel.plays[m.me].cards), default=0) > 0


def _has_junk(m: Mind) -> bool:
    return min(map(m.keeps, m.hand)) < 0


_FREE: Final = (
    "power:oracle", "parasite:oracle", "sauvage:oracle", "parasite:clone", "parasite:mutant",
    "parasite:zombie", "sauvage:void", "parasite:vacuum", "sauvage:vacuum", "parasite:healer",
    "sauvage:healer", "parasite:machine", "sauvage:machine", "parasite:dictator",
    "parasite:pacifist", "sauvage:pacifist", "sauvage:vulch", "parasite:assessor",
    "sauvage:assessor", "parasite:selenite", "sauvage:macron", "power:amoeba", "parasite:amoeba",
    "sauvage:amoeba",
)  # fmt: skip
_ON_THE_SUMS: Final = (
    "edict:un_zap", "edict:flare_zap", "edict:emotion_control", "moon:antizap", "moon:inversa",
    "power:chronos", "parasite:macron", "parasite:antimatter", "sauvage:antimatter",
    "parasite:virus", "sauvage:virus", "parasite:warrior", "sauvage:warrior", "parasite:dragon",
    "sauvage:dragon",
)  # fmt: skip
JUDGES: Final[dict[str, Judge]] = {
    **dict.fromkeys(_FREE, _always),
    **dict.fromkeys(_ON_THE_SUMS, _by_the_sums),
    **dict.fromkeys(("edict:cosmic_zap", "edict:wild_zap"), _zap),
    **dict.fromkeys(("edict:moebius_rings", "edict:moebius_sphere"), _moebius),
    **dict.fromkeys(("edict:moon_zap", "sauvage:selenite"), _leave_moon),
    **dict.fromkeys(("sauvage:magnet", "sauvage:squatter"), _turn_coat),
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
    "moon:mutatis": _when(lambda m: any(p.name in WEAK_POWERS for p in m.g.powers_of(m.me))),
    "parasite:trader": _when(_has_junk),
    "parasite:sorcerer": _when(lambda m: sum(map(m.keeps, m.hand)) < 0),
    "parasite:squatter": _when(lambda m: len(m.g.bases(m.me)) < sum(m.g.pawns[m.me].values()) / 3),
    "parasite:vulch": _when(lambda m: m.g.lucre[m.me] > 3),
    "parasite:chronos": _when(lambda m: any(map(is_duel_card, m.hand))),
    "sauvage:chronos": _when(_has_declared("power:chronos")),
    "sauvage:zombie": _when(lambda m: max(m.g.seats, key=m.threat) not in m.g.losers()),
}
