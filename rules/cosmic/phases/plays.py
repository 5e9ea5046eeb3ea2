"""The mains put their cards down, sealed, and they are revealed together."""

from typing import Any, Final

from msgspec.structs import replace

from rules.core.errors import Refused
from rules.core.flow import ask, seal
from rules.core.questions import Branch, Choice, Menu, Pick, Question, Value
from rules.cosmic.model.cards import (
    DUEL_CARDS,
    DUEL_KINDS,
    distinct,
    in_order,
    is_duel_card,
    of_kind,
    value_of,
)
from rules.cosmic.model.effects import Effect
from rules.cosmic.model.places import DEFENCE
from rules.cosmic.model.ruleset import replaceable
from rules.cosmic.model.state import Galaxy, Play
from rules.cosmic.phases.launch import abort_duel
from rules.cosmic.phases.renewal import renew
from rules.cosmic.verbs.blindfold import SLOT, move_before_twins, resolve_slots, slots
from rules.cosmic.verbs.hands import discard, show
from rules.cosmic.verbs.pawns import send_all_home

# The branch by which a blindfolded seat plays an Extension, and the most Attacks that one takes.
EXTENDED: Final = "extension"
MOST_EXTENDED: Final = 5


async def get_ready(g: Galaxy) -> None:
    """See that there is still a duel to fight, and cards to fight it with."""
    duel = g.duel
    defender = duel.main(DEFENCE)
    if g.has_duel_card(duel.attacker):
        await renew(g, defender)
    if not g.has_duel_card(duel.attacker):
        await abort_duel(g, "cards")
    elif duel.target not in g.pawns[defender]:
        g.tell("deserted", seat=defender)
        await send_all_home(g, DEFENCE)
        duel.result, g.phase = "unopposed", "outcome"
    else:
        g.phase = "play"


async def play_cards(g: Galaxy) -> None:
    duel = g.duel
    mains = [duel.attacker, duel.main(DEFENCE)]
    duel.riders = {}
    asked = {seat: play_question(g, seat) for seat in mains if g.has_duel_card(seat)}
    seers = [effect.seat for effect in g.acting(Effect.plays_last) if effect.plays_last(g)]
    answers = {} if seers else await seal(asked)
    # Whoever has to play for a blindfolded seat does so after the reveal.
    for seat in sorted(mains, key=lambda seat: seat in seers if seers else seat == g.blind):
        if seat not in asked:
            _lay(g, seat, Play((), "virtual"))
            continue
        if seers:
            answers[seat] = await ask(seat, asked[seat])
        if seat in answers:
            _lay(g, seat, await read_play(g, seat, answers[seat]))
        else:
            _forfeit(g, seat)
    if len(duel.plays) == len(mains):
        g.phase = "revealed"
    else:
        duel.result, g.phase = "attack" if duel.attacker in duel.plays else "defence", "outcome"


def upcoming_plays(g: Galaxy) -> dict[int, Question[Any]]:
    """So that the people who are to play can choose their cards during the window before."""
    people = [seat for seat in (g.duel.attacker, g.duel.main(DEFENCE)) if seat not in g.bots]
    if not people or any(each.answers(g) for each in g.acting(Effect.plays_last)):
        return {}
    return {seat: play_question(g, seat) for seat in people if g.has_duel_card(seat)}


def with_attacks(g: Galaxy, seat: int, extension: int, least: int = 0) -> Pick[str]:
    """The Attacks that may go with an extension. Extension 0 takes one."""
    attacks = of_kind("attack", g.hands[seat])
    return Pick("attacks", attacks, least, min(max(1, extension), len(attacks)))


@replaceable
def play_question(g: Galaxy, seat: int) -> Question[Any]:
    """A power is a branch of its own, so that a play made without it opens like anyone's."""
    plays = blind_plays(g, seat) if seat == g.blind else legal_plays(g, seat)
    for effect in g.acting(Effect.varies_play):
        if effect.seat == seat and (variant := effect.varies_play(g, plays)):
            # It comes first, since the last branch is played for a seat that runs out of time.
            return replace(plays, branches={effect.source: variant, **plays.branches})
    return plays


def legal_plays(g: Galaxy, seat: int) -> Menu:
    ways: dict[str, Question[Any] | None] = {}
    for card in in_order(g.hands[seat]):
        if card in DUEL_CARDS:
            ways[card] = None
        elif card.startswith("extension"):
            ways[card] = with_attacks(g, seat, value_of(card))
    for effect in g.acting(Effect.combination):
        if effect.seat == seat and (question := effect.combination(g)):
            ways[effect.source] = question
    return Menu("play", ways, {"side": g.duel.side_of(seat)})


@replaceable
def blind_plays(g: Galaxy, seat: int) -> Menu:
    """Any one slot, or several as an Extension with its Attacks or by way of a moon."""
    backs = slots(g, seat)
    moons = [each for each in g.acting(Effect.combination) if each.seat == seat]
    sizes = {EXTENDED: (1, 1 + MOST_EXTENDED)} | {moon.source: moon.combines for moon in moons}
    ways: dict[str, Question[Any] | None] = {
        name: Pick("slots", backs, least, min(most, len(backs)))
        for name, (least, most) in sizes.items()
        if least <= len(backs)
    }
    return Menu("play", {**dict.fromkeys(backs), **ways}, {"side": g.duel.side_of(seat)})


@replaceable
async def read_play(g: Galaxy, seat: int, answer: Value) -> Play:
    for effect in g.acting(Effect.varies_play):
        if effect.source == answer[0]:
            g.duel.riders[effect.source], answer = True, answer[1]
            effect.reveal(g)  # the opening is public, even if the opponent forfeits
    name, cards = await _read_blind_order(g, seat, answer) if seat == g.blind else answer
    if is_duel_card(name):
        return Play((name,))
    if name.startswith("extension"):
        return Play((name, *cards), "extension", worthless=value_of(name) == 0)
    (effect,) = [each for each in g.acting(Effect.combination) if each.source == name]
    effect.fire(g)
    return effect.combined(g, cards)


async def _read_blind_order(g: Galaxy, seat: int, order: Branch) -> Branch:
    """The play that is in the slots named, or the neighbour's pick if that is no legal play."""
    name, named = order[0], order[1] or (order[0],)
    cards = in_order(resolve_slots(g, seat, named))
    if name.startswith(SLOT):
        meant: Branch = cards[0], None
    else:  # an Extension sorts after Attacks
        meant = (cards[-1], tuple(cards[:-1])) if name == EXTENDED else (name, tuple(cards))
    try:
        play = legal_plays(g, seat).check(meant)
    except Refused:
        return await _neighbours_pick(g, seat), None
    move_before_twins(g, seat, named)
    return play


async def _neighbours_pick(g: Galaxy, seat: int) -> str:
    hand, proxy = g.hands[seat], g.right_of(seat)
    g.summon(proxy)
    g.tell("blunder", seat=seat, proxy=proxy)
    show(g, seat, [proxy], hand)
    cards = distinct(of_kind(DUEL_KINDS, hand))
    return await ask(proxy, Choice("blind_play", cards, {"victim": seat}))


def _lay(g: Galaxy, seat: int, play: Play) -> None:
    for card in play.cards:
        g.hands[seat].remove(card)
    g.duel.plays[seat], g.duel.table[seat] = play, list(play.cards)
    g.tell("played", seat=seat, cards=play.cards, way=play.way)


def _forfeit(g: Galaxy, seat: int) -> None:
    g.tell("forfeited", seat=seat)
    discard(g, seat, of_kind(DUEL_KINDS, g.hands[seat])[:1])
