"""Why a move is not on offer, and why one that is would be ruinous."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from rules.core.questions import Question, Value
from rules.cosmic.forecast import matchup, missing, play_of
from rules.cosmic.model.cards import kind_of, of_kind
from rules.cosmic.model.effect_kinds import SystemMoon, has_enough_home_bases
from rules.cosmic.model.effects import ALLIED, REVEALED, START
from rules.cosmic.model.places import ATTACK, SIDES, SYSTEM_OF, is_planet, place_of
from rules.cosmic.model.state import NOBODY, Galaxy
from rules.cosmic.view import CosmicView
from rules.cosmic.words.details import source_of
from rules.cosmic.words.labels import about
from rules.cosmic.words.terms import BaseWords


def closed(words: BaseWords, question: Question[Any], view: CosmicView) -> dict[Value, str]:
    key, me, duel, text = question.key, view["me"], view["duel"], words.text
    if me is None or "behalf" in about(question):
        return {}
    why: dict[Value, str] = {}
    if key.startswith("window."):
        why = dict(_unplayable(words, view, me))
    elif key == "ally":
        mains = duel["attacker"], duel["defender"]
        invited = duel["attack_invited"], duel["defence_invited"]
        for side, main, guests in zip(SIDES, mains, invited, strict=True):
            why[side] = text("closed.forbidden" if me in guests else "closed.uninvited", main)
        why["none"] = text("closed.forbidden")
    elif key == "deal":
        offer = view["offer"]
        reason = "no_offer" if not offer else "own_offer" if offer["seat"] == me else "cannot_pay"
        why["accept"] = text(f"closed.{reason}")
    elif key == "again":
        has_earned = duel["nth"] == 1 and duel["result"] in (ATTACK, "unopposed", "deal")
        why["second"] = text("closed.no_card" if has_earned else "closed.second")
    offered = getattr(question, "branches", None) or getattr(question, "options", ())
    return {option: reason for option, reason in why.items() if option not in offered}


def _unplayable(words: BaseWords, view: CosmicView, me: int) -> Iterator[tuple[str, str]]:
    """Why each of the seat's Edicts, Flares and powers would not be playable now."""
    powers = {f"power:{power['name']}": power["on"] for power in view["seats"][me]["powers"]}
    cards = [source_of(view, card) for card in of_kind(("edict", "flare"), view["hand"])]
    used = {each["source"] for each in view["declared"] if each["seat"] == me}
    for source in (*powers, *cards):
        kind = words.inventory.effects[source]
        if not kind.windows:
            continue
        if view["window"] not in kind.windows:
            moments = [name for name in kind.windows if name in (START, ALLIED, REVEALED)]
            reason = words.text("closed.timing", moments)
        elif source in used and not kind.repeats:
            reason = words.text("closed.used")
        elif not powers.get(source.replace("sauvage:", "power:"), True):
            reason = words.text("closed.power_off")
        else:
            reason = words.text("closed.idle")
        yield source, f"{reason} {words.rule_of(source)}"


def can_be_taken_back(question: Question[Any], answer: Value, view: CosmicView) -> bool:
    """Only an attack that may have allies is followed by a question to its player: whom to invite.

    Any other move may be followed at once by a window or a draw, which makes it final.
    """
    match question.key, answer:
        case "launch", ("attack", {"target": (place, defender)}) if defender != NOBODY:
            present = {seat for seat, seen in enumerate(view["seats"]) if not seen["away"]}
            has_guests = view["me"] in present and bool(present - {view["me"], defender})
            # A defender with no card renews at once.
            return is_planet(place) and has_guests and view["seats"][defender]["cards"] > 0
    return False


def warnings(
    words: BaseWords, question: Question[Any], answer: Value, view: CosmicView
) -> Iterator[str]:
    me, key = view["me"], question.key
    if me is None or "behalf" in about(question):
        return
    # Edition 1's Sorcerer. A play that is swapped is meant to be poor.
    if key == "with_power" and answer.get("power:sorcerer") is False:
        key, answer = "play", answer["play"]
    g = words.imagine(view)
    match key.partition(".")[0], answer:
        case "launch", ("attack" | "moon:ruina", orders):
            yield from _about_target(words, view, g, *orders["target"])
            yield from _about_leaving(words, g, me, orders["pawns"])
        case "ally", (side, pawns) if side != "none":
            yield from _about_leaving(words, g, me, pawns)
            target, attacker = g.duel.target, g.duel.attacker
            if side == ATTACK and _wins(g, attacker, target) and not _wins(g, me, target):
                yield words.text("warning.kingmaker", attacker)
        case "settle" | "reinforce", pawns:
            yield from _about_leaving(words, g, me, pawns)
        case "play", (card, []) if kind_of(card) == "extension":
            if not matchup(g).blank.lower_wins:
                yield words.text("warning.zero")
        case "play", ("moon:trinitas", trio) if play_of(g, me, "moon:trinitas", trio).loses:
            yield words.text("warning.trinitas")
        case "deal", ("offer", terms):
            yield from _about_deal(words, view, g, terms["give_base"], terms["ask_base"])
        case "deal", ("accept", _) if offer := view["offer"]:
            yield from _about_deal(words, view, g, offer["ask_base"], offer["give_base"])
        case "window", orders if dict(orders).get("edict:cosmic_zap", (NOBODY,))[0] == me:
            yield words.text("warning.yourself")


def _about_target(
    words: BaseWords, view: CosmicView, g: Galaxy, place: str, defender: int
) -> Iterator[str]:
    moon = g.moons.get(place)
    is_harmful = moon and moon.name and g.components.moons[moon.name] % 2 == 0
    # Of the even moons, one is needed to win, and some act only on their system's owner.
    if moon and is_harmful and moon.name != "sine_qua_non" and not isinstance(moon, SystemMoon):
        yield words.text("warning.moon", moon.name)
    if defender != NOBODY and (place, "moon:x_doz") in view["marks"]:
        yield words.text("warning.crowned")


def _about_leaving(words: BaseWords, g: Galaxy, me: int, pawns: Sequence[str]) -> Iterator[str]:
    had_power = has_enough_home_bases(g, me) and bool(g.powers_of(me))
    for place, count in Counter(map(place_of, pawns)).items():
        if count == g.count(me, place):
            del g.pawns[me][place]
            if is_planet(place) and SYSTEM_OF[place] != me:
                yield words.text("warning.foreign_base", place)
    if had_power and not has_enough_home_bases(g, me):
        yield words.text("warning.homeland")


def _about_deal(
    words: BaseWords, view: CosmicView, g: Galaxy, given: str | None, got: str | None
) -> Iterator[str]:
    me = view["me"]
    assert me is not None
    other = g.duel.opponent(me)
    if _wins(g, other, given) and not _wins(g, me, got):
        yield words.text("warning.last_base", other)


def _wins(g: Galaxy, seat: int, planet: str | None) -> bool:
    """Whether a base there would be this seat's last."""
    is_new = SYSTEM_OF.get(planet or "", seat) != seat and planet not in g.pawns[seat]
    return is_new and not missing(g, seat, len(g.foreign_bases(seat)) + 1)
