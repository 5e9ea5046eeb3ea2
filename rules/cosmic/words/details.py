"""What an option would do: its rule, or its arithmetic."""

from typing import Any

from rules.core.questions import Question, Value
from rules.cosmic.content import EFFECTS
from rules.cosmic.forecast import BLANK, bid_of, matchup, play_chosen, score_with
from rules.cosmic.model.cards import COMPROMISE, HIGHEST_ATTACK, kind_of, name_of
from rules.cosmic.model.places import (
    ATTACK,
    DEFENCE,
    SIDES,
    SYSTEM_OF,
    is_moon,
    is_planet,
    place_of,
)
from rules.cosmic.model.state import NOBODY, Play
from rules.cosmic.phases.plays import EXTENDED
from rules.cosmic.verbs.blindfold import SLOT
from rules.cosmic.view import CosmicView
from rules.cosmic.words.labels import (
    OF_CARDS,
    OF_HOMES,
    OF_PAWNS,
    OF_PLACES,
    OF_SEATS,
    about,
    pawns_on,
    whose,
)
from rules.cosmic.words.terms import BaseWords, sees_table


def detail(
    words: BaseWords, question: Question[Any], option: Value, view: CosmicView
) -> str | None:
    key, fields = question.key, about(question)
    if isinstance(option, str):
        if option.startswith(SLOT):
            return None
        if option == EXTENDED:
            return words.text("basic.extension.text")
        if option in EFFECTS:
            return words.rule_of(option)
        if words.has(fixed := f"detail.{key}.{option}") and key != "ally":
            return words.text(fixed, **fields)
    if key in ("swap", "magnet"):
        return words.rule_of("power:sorcerer" if key == "swap" else "power:magnet")
    if key == "give_up_power":
        return words.rule_of(f"power:{option}")
    if not sees_table(view) or "behalf" in fields:
        return None
    if key == "target":
        return _target(words, view, *option)
    if key in ("ally", "squat") and option in SIDES:
        return f"{_sides(words, view)} {words.text(f'detail.ally.{option}')}"
    if key == "deal" and option == "accept" and (offer := view["offer"]):
        gives, gets = words.terms_of(offer, "ask"), words.terms_of(offer, "give")
        return words.text("detail.offer", gives=gives, gets=gets)
    if key == "consolation":
        return words.text("detail.consoler", **view["seats"][seat := fields["opponent"]], seat=seat)
    if key == "play" and kind_of(option) == "attack":
        return _margin(words, view, option)
    if key in OF_CARDS or key == "play.swapped":
        return _card(words, view, option)
    if key == "zap":
        return _seat(words, view, option[0])
    if key in OF_SEATS and isinstance(option, int):
        guest = f"{words.text('detail.guest.' + fields['side'])} " if key == "invite" else ""
        return guest + _seat(words, view, option)
    if key in OF_PLACES:
        return _place(words, view, place_of(option), whose(question, view), key)
    return None


def source_of(view: CosmicView, card: str) -> str:
    """The effect that an Edict or a Flare has in the viewer's hands."""
    if kind_of(card) != "flare":
        return card
    me = view["me"]
    powers = view["seats"][me]["powers"] if me is not None and me >= 0 else ()
    is_own = any(power["name"] == name_of(card) for power in powers)
    return f"{'sauvage' if is_own else 'parasite'}:{name_of(card)}"


def _card(words: BaseWords, view: CosmicView, card: str) -> str:
    if kind_of(card) in ("edict", "flare"):
        return words.rule_of(source_of(view, card))
    if card == COMPROMISE and view["phase"] == "play":
        g = words.imagine(view)
        if view["me"] is not None and matchup(g).pacifist == g.duel.side_of(view["me"]):
            return words.rule_of("power:pacifist")
    return words.text(f"basic.{kind_of(card)}.text")


def _seat(words: BaseWords, view: CosmicView, seat: int) -> str:
    own = view["seats"][seat]
    powers = [words.text("detail.seat_power", p["name"]) for p in own["powers"] if p["name"]]
    return " ".join([words.text("detail.seat", seat=seat, **own), *powers])


def _moon(words: BaseWords, view: CosmicView, place: str) -> str:
    name = next((moon["name"] for moon in view["moons"] if moon["id"] == place), None)
    return words.rule_of(f"moon:{name}") if name else words.text("basic.moon.text")


def _place(words: BaseWords, view: CosmicView, place: str, owner: int, key: str) -> str | None:
    if is_moon(place):
        return _moon(words, view, place)
    if not is_planet(place):
        return None
    pawns = pawns_on(view, place)
    if key in OF_HOMES:
        return words.text("detail.spread")
    if key in ("launch_pawns", "ally_pawns") and pawns[owner] > 1:
        return words.text("detail.crew")
    there = [words.text("detail.pawns", seat, count) for seat, count in enumerate(pawns) if count]
    parts = [words.text("detail.present", there) if there else words.text("detail.empty")]
    if key in OF_PAWNS and pawns[owner] == 1:
        parts.insert(0, words.text("detail.last_pawn"))
    elif key == "ask_base":
        parts.insert(0, _gain(words, view, place))
    return " ".join(parts)


def _gain(words: BaseWords, view: CosmicView, planet: str) -> str:
    me = view["me"]
    assert me is not None
    if pawns_on(view, planet)[me]:
        return words.text("detail.gain.none")
    return words.text("detail.gain.home" if SYSTEM_OF[planet] == me else "detail.gain.foreign")


def _target(words: BaseWords, view: CosmicView, place: str, defender: int) -> str:
    prize = _moon(words, view, place) if is_moon(place) else _gain(words, view, place)
    if defender == NOBODY:
        return prize if is_moon(place) else f"{prize} {words.text('detail.unopposed')}"
    g = words.imagine(view)
    g.duel.target, g.duel.defender = place, defender
    defence = matchup(g).blank.defence.shown()
    return f"{prize} {words.text('detail.defended', seat=defender, sum=words.unplayed(defence))}"


def _sides(words: BaseWords, view: CosmicView) -> str:
    blank = matchup(words.imagine(view)).blank
    return words.text("detail.so_far", attack=blank.attack.total, defence=blank.defence.total)


def _margin(words: BaseWords, view: CosmicView, card: str) -> str:
    """The total that an Attack would make, and which single Attacks that beats."""
    g, me = words.imagine(view), view["me"]
    assert me is not None
    side, play = g.duel.side_of(me), play_chosen(g, me, card, None)
    plays: dict[str, Play] = {ATTACK: BLANK, DEFENCE: BLANK, side: play}
    own = words.sum(score_with(g, plays[ATTACK], plays[DEFENCE]).of(me).shown())
    ground, bid = matchup(g), bid_of(play)
    beaten = [
        value
        for value in range(HIGHEST_ATTACK + 1)
        if side
        == (ground.winner(bid, (value,)) if side == ATTACK else ground.winner((value,), bid))
    ]
    if len(beaten) in (0, HIGHEST_ATTACK + 1):
        return words.text("detail.margin.all" if beaten else "detail.margin.none", sum=own)
    if ground.blank.lower_wins:
        return words.text("detail.margin.from", sum=own, beaten=beaten[0])
    return words.text("detail.margin", sum=own, beaten=beaten[-1])
