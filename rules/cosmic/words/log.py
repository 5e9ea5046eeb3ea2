"""Events, as lines of the log."""

from collections.abc import Sequence
from typing import Any

from rules.core.state import Event
from rules.cosmic.model.places import ATTACK, SYSTEM_OF
from rules.cosmic.words.terms import BaseWords


def tell(words: BaseWords, event: Event) -> str:
    kind, fields = event["kind"], dict(event)
    if kind in ("dealt", "secrets"):
        return "\n".join(map(words.capital, _secrets(words, event)))
    if kind == "declared":
        fields["aim"] = words.aim(event["source"], event["answer"])
    elif kind == "offer":
        fields |= {"gives": words.terms_of(event, "give"), "asks": words.terms_of(event, "ask")}
    elif kind == "reckoning":
        fields["verdict"] = verdict(words, event)
    key = f"event.{kind}.{variant}" if (variant := _variant(event)) else f"event.{kind}"
    return words.capital(words.text(key, **fields))


def verdict(words: BaseWords, sums: Any) -> str:
    """Who is winning, and why."""
    if sums["winner"] is None:
        return words.text("verdict.deal")
    own, other = sums["attack"], sums["defence"]
    if sums["winner"] != ATTACK:
        own, other = other, own
    if own["compromise"] and other["compromise"]:
        why = "trinitas"
    elif own["compromise"] or other["compromise"]:
        why = "compromise" if own["compromise"] else "attack"
    elif own["total"] == other["total"]:
        why = "tie"
    else:
        why = "lower" if sums["lower_wins"] else "higher"
    return words.text(f"verdict.{why}", seat=own["seat"])


def summary(words: BaseWords, events: Sequence[Event]) -> str:
    """One line for a duel, from its `duel` event and those that have followed it."""
    last = {event["kind"]: event for event in events}
    if "duel" not in last:
        return words.text("fold.setup")
    fields = {"number": last["duel"]["number"], "attacker": last["duel"]["seat"]}
    if "result" in last:
        fields |= last["result"]
        line = words.text(f"fold.{fields['result']}", **fields)
    elif "grounded" in last:
        line = tell(words, last["grounded"])
    elif "launch" in last:
        line = tell(words, last["launch"])
    else:
        line = words.text("fold.start", **fields)
    if "result" in last and "reckoning" in last:
        line += _totals(words, last["reckoning"])
    return words.text("fold.duel", number=fields["number"], line=line)


def _totals(words: BaseWords, sums: Event) -> str:
    attack, defence = sums["attack"], sums["defence"]
    if attack["compromise"] or defence["compromise"]:
        return ""
    winner, loser = (attack, defence) if sums["winner"] == ATTACK else (defence, attack)
    return " " + words.text("fold.totals", winner["total"], loser["total"])


def _secrets(words: BaseWords, event: Event) -> list[str]:
    text = words.text
    if event["kind"] == "secrets":
        ages = [text("secret.age", *each) for each in event["ages"]]
        return ages + [text("secret.cheat", *each) for each in event["cheats"]]
    lines = [text("secret.cards", **event)]
    lines += [text("secret.moon", *each) for each in event["moons"]]
    return lines + ([text("secret.power", **event)] if event["power"] else [])


def _defends_home(event: Event) -> bool:
    """The planet's name then says who defends it."""
    return bool(SYSTEM_OF.get(event["target"]) == event["defender"])


def _variant(event: Event) -> str:
    """Which of its kind's texts an event takes."""
    match event:
        case {"kind": "duel", "nth": nth} if nth > 1:
            return "again"
        case {"kind": "disc", "seat": seat, "system": system} if seat == system:
            return "own"
        case {"kind": "launch", "defender": None}:
            return "unopposed"
        case {"kind": "launch"} | {"result": "attack"} if _defends_home(event):
            return "home"
        case {"kind": "invited", "guests": []}:
            return "nobody"
        case {"kind": "declared", "card": None}:
            return "used"
        case {"kind": "declared", "card": card, "source": source}:
            return "disguised" if card.startswith("edict") and card != source else ""
        case {"kind": "effect", "declared": True}:
            return "declared"
        case {"kind": "played", "way": way} if way not in ("card", "extension"):
            return "virtual" if way == "virtual" else "moon"
        case {"kind": "reckoning", "attack": attack, "defence": defence}:
            return "peace" if attack["compromise"] or defence["compromise"] else ""
        case {"kind": "new_hand" | "showed", "cards": []}:
            return "empty"
        case {"kind": "drew" | "took" | "showed", "cards": _} | {"kind": "moon_seen", "moon": _}:
            return "seen"
        case {"kind": "flare_found", "card": _}:
            return "seen"
        case {"kind": "lost", "place": "attack" | "defence" | "transit"}:
            return "aboard"
        case {"kind": "lucre", "giver": None}:
            return "gained"
        case {"kind": "lucre", "seat": None}:
            return "paid"
        case {"kind": "switched", "on": on}:
            return "on" if on else "off"
        case {"kind": "guessed" | "denounced", "right": right}:
            return "right" if right else "wrong"
        case {"kind": "cheated", "cheat": "draw" | "discard"}:
            return "card"
        case {"kind": "called_out", "line": ""}:
            return "aloud"
        case {"kind": "blunder", "proxy": None}:
            return "dropped"
        case {"reason": why} | {"result": why} | {"order": why} | {"cause": why}:
            return str(why)
    return ""
