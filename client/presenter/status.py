"""The state of a table in words: who is awaited, the clocks, the lobby and the checks."""

import math
from collections.abc import Sequence
from typing import Any

from client.i18n.games import about
from client.i18n.messages import client_texts
from client.model import Player, TableSnapshot
from client.presenter.log import worded
from rules.core.bots import LEVELS
from rules.core.words import Words

# More names than this would not fit on the status line.
MOST_NAMED = 3
URGENT_SECONDS = 10
# How the names of reaction windows' timers begin.
WINDOW_TIMER = "window"


def status(snapshot: TableSnapshot, lang: str, is_my_move: bool, is_in_window: bool) -> str:
    text = client_texts(lang).text
    if snapshot.phase == "lobby":
        return text("status.lobby", count=len(snapshot.players), seats=snapshot.setup.seats)
    if snapshot.phase == "over":
        if snapshot.outcome is None:
            return text("status.abandoned")
        return text("status.won" if snapshot.me in snapshot.outcome.winners else "status.over")
    if snapshot.curtain:
        return text("status.curtain", name=snapshot.curtain)
    if snapshot.held_up:
        return text("status.held_up")
    if snapshot.me in snapshot.unready:
        return text("status.get_ready", name=snapshot.names[snapshot.me or 0])
    if is_my_move:
        return text("status.your_move", name=snapshot.names[snapshot.me or 0])
    if snapshot.unready:
        unready = [snapshot.players[seat] for seat in snapshot.unready]
        return text("status.unready", names=_names(unready, lang))
    if snapshot.tip and not set(snapshot.awaited) - {snapshot.me}:
        return text("status.lesson")
    others = [snapshot.players[seat] for seat in snapshot.awaited if seat != snapshot.me]
    # Who holds a window open is a secret, but one who is away can't pass it.
    if is_in_window or len(others) > MOST_NAMED:
        away = [each for each in others if not (each.present or each.bot)]
        others = away if away or is_in_window else others
    if len(others) > MOST_NAMED:
        return text("status.waiting_many", count=len(others))
    return text("status.waiting", names=_names(others, lang)) if others else text("status.playing")


def _names(players: Sequence[Player], lang: str) -> list[str]:
    text = client_texts(lang).text
    return [
        each.name if each.present or each.bot else text("status.away", name=each.name)
        for each in players
    ]


def is_window_running(snapshot: TableSnapshot) -> bool:
    return any(timer.startswith(WINDOW_TIMER) for timer in snapshot.deadlines)


def countdowns(snapshot: TableSnapshot, words: Words[Any], now: float) -> list[tuple[str, bool]]:
    """Each running timer in words, the soonest first, and whether it is urgent."""
    text = client_texts(words.lang).text
    found = []
    for name, deadline in sorted(snapshot.deadlines.items(), key=lambda each: each[1]):
        left = max(math.ceil(deadline - now), 0)
        if not left and name.startswith(WINDOW_TIMER):
            continue
        hours, minutes, seconds = left // 3600, left // 60 % 60, left % 60
        time = f"{hours} h {minutes:02}" if hours else f"{minutes}:{seconds:02}"
        label = text("status.clock") if name == "clock" else words.timer(name)
        is_urgent = left <= URGENT_SECONDS and not name.startswith(WINDOW_TIMER)
        found.append((f"{label} {time}", is_urgent))
    return found


def next_tick(snapshot: TableSnapshot, now: float) -> float | None:
    """In how many seconds a countdown will read differently or a mark will fade, if ever."""
    running = [deadline - now for deadline in snapshot.deadlines.values() if deadline > now]
    waits = [(left + 1) % 60 if left > 3600 else left % 1 for left in running]
    waits += [mark.until - now for mark in snapshot.marks if mark.until > now]
    return min(waits) + 0.01 if waits else None


def seating(snapshot: TableSnapshot, lang: str) -> list[str]:
    """A line for each seat, taken or not."""
    text = client_texts(lang).text
    lines = []
    for seat, player in enumerate(snapshot.players):
        facts = {
            "you": seat == snapshot.me,
            player.level if player.level in LEVELS else "bot": player.bot,
            "away": not player.present,
            "unready": seat in snapshot.unready,
        }
        tags = [text(f"seating.{fact}") for fact, holds in facts.items() if holds]
        if client_texts(lang).has(route := f"route.{player.route}"):
            tags.append(text(route))
        lines.append(f"{player.name} ({', '.join(tags)})" if tags else player.name)
    return lines + [text("seating.free")] * (snapshot.setup.seats - len(lines))


def bot_levels(snapshot: TableSnapshot, lang: str) -> str:
    """Such as "casual bots", for the status line."""
    levels = [player.level for player in snapshot.players if player.bot and player.level in LEVELS]
    text = client_texts(lang).text
    return ", ".join(
        text(f"status.{each}", count=levels.count(each)) for each in LEVELS if each in levels
    )


def settings(snapshot: TableSnapshot, lang: str) -> list[str]:
    names, text = about(snapshot.game.info.id, lang).texts, client_texts(lang).text
    return [
        text(
            "draft.field",
            name=names.get(f"setting.{key}.label", key),
            value=names.get(f"setting.{key}.{value}", value),
        )
        for key, value in snapshot.setup.options.items()
    ]


def terms(snapshot: TableSnapshot, lang: str) -> list[str]:
    return [worded(phrase, lang) for phrase in snapshot.terms]


def table_facts(snapshot: TableSnapshot, lang: str) -> dict[str, list[str]]:
    """All about the table rather than the game, under headings."""
    text = client_texts(lang).text
    keys = [player.fingerprint for player in snapshot.players] + [""] * snapshot.setup.seats
    seats = [
        f"{seat + 1}. {line}  {keys[seat]}".rstrip()
        for seat, line in enumerate(seating(snapshot, lang))
    ]
    if snapshot.spectators:
        seats.append(text("seating.spectators", count=snapshot.spectators))
    checks = snapshot.fairness_details or ([snapshot.fairness] if snapshot.fairness else [])
    sections = {
        "fairness": [worded(each, lang) for each in checks],
        "players": seats,
        "invite" if snapshot.invite else "link": invitation(snapshot, lang),
        "terms": terms(snapshot, lang),
        "settings": settings(snapshot, lang),
        "record": [str(snapshot.record)] if snapshot.record else [],
    }
    return {text(f"facts.{name}"): lines for name, lines in sections.items() if lines}


def invitation(snapshot: TableSnapshot, lang: str) -> list[str]:
    text = client_texts(lang).text
    lines = (
        [text("lobby.to_play", command=join_command(snapshot.invite))] if snapshot.invite else []
    )
    if snapshot.watch_invite:
        lines.append(text("lobby.to_watch", command=join_command(snapshot.watch_invite, True)))
    return lines + [worded(phrase, lang) for phrase in snapshot.reach]


def join_command(invite: str, watch: bool = False) -> str:
    # A shell would read the brackets of an IPv6 address as a pattern.
    quoted = f'"{invite}"' if "[" in invite else invite
    return f"paravent join {'--watch ' * watch}{quoted}"
