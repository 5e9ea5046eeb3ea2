"""The state of a table in words: who is awaited, the clocks, the lobby and the checks."""

import math
from typing import Any

from client.blurbs import about
from client.sitting import Picture
from client.story import worded
from client.wording import client_texts
from rules.core.words import Words

# More names than this would not fit on the status line.
MOST_NAMED = 3
URGENT_SECONDS = 10


def status(picture: Picture, lang: str, is_my_move: bool) -> str:
    text = client_texts(lang).text
    if picture.phase == "lobby":
        return text("status.lobby", count=len(picture.players), seats=picture.setup.seats)
    if picture.phase == "over":
        if picture.outcome is None:
            return text("status.abandoned")
        return text("status.won" if picture.me in picture.outcome.winners else "status.over")
    if picture.held_up:
        return text("status.held_up")
    if is_my_move:
        return text("status.your_move", name=picture.names[picture.me or 0])
    others = [picture.players[seat] for seat in picture.awaited if seat != picture.me]
    if len(others) > MOST_NAMED:
        return text("status.waiting_many", count=len(others))
    names = [each.name if each.present else text("status.away", name=each.name) for each in others]
    return text("status.waiting", names=names) if names else text("status.playing")


def countdowns(picture: Picture, words: Words[Any], now: float) -> list[tuple[str, int]]:
    """Each running timer in words, with its seconds left, the soonest first."""
    text = client_texts(words.lang).text
    found = []
    for name, deadline in sorted(picture.deadlines.items(), key=lambda each: each[1]):
        left = max(math.ceil(deadline - now), 0)
        hours, minutes, seconds = left // 3600, left // 60 % 60, left % 60
        time = f"{hours} h {minutes:02}" if hours else f"{minutes}:{seconds:02}"
        label = text("status.clock") if name == "clock" else words.timer(name)
        found.append((f"{label} {time}", left))
    return found


def next_tick(picture: Picture, now: float) -> float | None:
    """In how many seconds a countdown will read differently, if one ever will."""
    running = [deadline - now for deadline in picture.deadlines.values() if deadline > now]
    waits = [(left + 1) % 60 if left > 3600 else left % 1 for left in running]
    return min(waits) + 0.01 if waits else None


def seating(picture: Picture, lang: str) -> list[str]:
    """A line for each seat, taken or not."""
    text = client_texts(lang).text
    lines = []
    for seat, player in enumerate(picture.players):
        facts = {"you": seat == picture.me, "bot": player.bot, "away": not player.present}
        tags = [text(f"seating.{fact}") for fact, holds in facts.items() if holds]
        lines.append(f"{player.name} ({', '.join(tags)})" if tags else player.name)
    return lines + [text("seating.free")] * (picture.setup.seats - len(lines))


def settings(picture: Picture, lang: str) -> list[str]:
    names, text = about(picture.game.info.id, lang).texts, client_texts(lang).text
    return [
        text(
            "draft.field",
            name=names.get(f"setting.{key}.label", key),
            value=names.get(f"setting.{key}.{value}", value),
        )
        for key, value in picture.setup.options.items()
    ]


def table_facts(picture: Picture, lang: str) -> dict[str, list[str]]:
    """All about the table rather than the game, under headings."""
    text = client_texts(lang).text
    keys = [player.fingerprint for player in picture.players] + [""] * picture.setup.seats
    seats = [
        f"{seat + 1}. {line}  {keys[seat]}".rstrip()
        for seat, line in enumerate(seating(picture, lang))
    ]
    if picture.spectators:
        seats.append(text("seating.spectators", count=picture.spectators))
    checks = picture.fairness_details or ([picture.fairness] if picture.fairness else [])
    sections = {
        "fairness": [worded(each, lang) for each in checks],
        "players": seats,
        "invite": invitation(picture, lang),
        "settings": settings(picture, lang),
        "record": [str(picture.record)] if picture.record else [],
    }
    return {text(f"facts.{name}"): lines for name, lines in sections.items() if lines}


def invitation(picture: Picture, lang: str) -> list[str]:
    text = client_texts(lang).text
    lines = [text("lobby.to_play", command=join_command(picture.invite))] if picture.invite else []
    if picture.watch_invite:
        lines.append(text("lobby.to_watch", command=join_command(picture.watch_invite, True)))
    return lines + [worded(phrase, lang) for phrase in picture.reach]


def join_command(invite: str, watch: bool = False) -> str:
    # A shell would read the brackets of an IPv6 address as a pattern.
    quoted = f'"{invite}"' if "[" in invite else invite
    return f"paravent join {'--watch ' * watch}{quoted}"
