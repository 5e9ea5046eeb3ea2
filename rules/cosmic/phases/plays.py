"""The mains put their cards down, sealed, and they are revealed together."""

from typing import Any

from rules.core.flow import ask, seal
from rules.core.questions import Branch, Choice, Menu, Pick, Question
from rules.cosmic.model.cards import DUEL_KINDS, distinct, is_duel_card, of_kind, value_of
from rules.cosmic.model.effects import Effect
from rules.cosmic.model.places import DEFENCE
from rules.cosmic.model.state import Galaxy, Play
from rules.cosmic.phases.launch import abort_duel
from rules.cosmic.phases.renewal import renew
from rules.cosmic.verbs.asking import QuestionWithRiders
from rules.cosmic.verbs.blindfold import SLOT, index_of, move_before_twins, slots
from rules.cosmic.verbs.hands import discard, show
from rules.cosmic.verbs.pawns import send_all_home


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
    asked = {
        seat: QuestionWithRiders(g, seat, _question(g, seat))
        for seat in mains
        if g.has_duel_card(seat)
    }
    seers = [effect.seat for effect in g.acting(Effect.plays_last) if effect.plays_last(g)]
    answers = {} if seers else await seal({seat: each.question for seat, each in asked.items()})
    # Whoever has to play for a blindfolded seat does so after the reveal.
    for seat in sorted(mains, key=lambda seat: seat in seers if seers else seat == g.blind):
        if seat not in asked:
            _lay(g, seat, Play((), "virtual"))
            continue
        if seers:
            answers[seat] = await ask(seat, asked[seat].question)
        if seat in answers:
            _lay(g, seat, await _read(g, seat, asked[seat].unwrap(g, answers[seat])))
        else:
            _forfeit(g, seat)
    if len(duel.plays) == len(mains):
        g.phase = "revealed"
    else:
        duel.result, g.phase = "attack" if duel.attacker in duel.plays else "defence", "outcome"


def with_attacks(g: Galaxy, seat: int, extension: int, least: int = 0) -> Pick[str]:
    """The Attacks that may go with an extension. Extension 0 takes one."""
    attacks = of_kind("attack", g.hands[seat])
    return Pick("attacks", attacks, least, min(max(1, extension), len(attacks)))


def _question(g: Galaxy, seat: int) -> Menu:
    hand, about = g.hands[seat], {"side": g.duel.side_of(seat)}
    if seat == g.blind:
        return Menu("play", dict.fromkeys(slots(g, seat)), about)
    ways: dict[str, Question[Any] | None] = {}
    for card in distinct(of_kind("extension", hand)):
        ways[card] = with_attacks(g, seat, value_of(card))
    for effect in g.acting(Effect.combination):
        if effect.seat == seat and (question := effect.combination(g)):
            ways[effect.source] = question
    cards = dict.fromkeys(of_kind(DUEL_KINDS, hand))
    return Menu("play", cards | ways, about)


async def _read(g: Galaxy, seat: int, answer: Branch) -> Play:
    name, cards = answer
    if name.startswith(SLOT):
        return Play((await _card_in_slot(g, seat, index_of(name)),))
    if is_duel_card(name):
        return Play((name,))
    if name.startswith("extension"):
        return Play((name, *cards), "extension", worthless=value_of(name) == 0)
    (effect,) = [each for each in g.acting(Effect.combination) if each.source == name]
    effect.fire(g)
    return effect.combined(g, cards)


async def _card_in_slot(g: Galaxy, seat: int, slot: int) -> str:
    """The card in a blindfolded seat's slot, or its neighbour's pick if that is no duel card."""
    hand, proxy = g.hands[seat], g.right_of(seat)
    if is_duel_card(card := hand[slot]):
        move_before_twins(g, seat, slot)
        return card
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
