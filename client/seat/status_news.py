"""What has changed between two of the table's statuses, as lines for the log."""

from collections.abc import Iterator

from msgspec.structs import replace

from client.model import Notice, Phrase
from net.protocol.frames import Status
from net.text import clean


def cleaned(status: Status) -> Status:
    """With its names safe for a terminal, and no seat that it lacks a player for."""
    players = tuple([replace(player, name=clean(player.name)) for player in status.players])

    def seats(numbers: tuple[int, ...]) -> tuple[int, ...]:
        return tuple([seat for seat in numbers if seat < len(players)])

    ballots = tuple(
        ballot
        for ballot in status.ballots
        if max(ballot.motion.seat or 0, *ballot.motion.seats, *ballot.voters, *ballot.awaited, 0)
        < len(players)
    )
    return replace(
        status,
        players=players,
        latecomers=tuple(map(clean, status.latecomers)),
        open_seats=seats(status.open_seats),
        away_seats=seats(status.away_seats),
        ballots=ballots,
        skippable=seats(status.skippable),
        owing=seats(status.owing),
        missing=seats(status.missing),
        unready=seats(status.unready),
        heir=status.heir if status.heir in range(len(players)) else None,
    )


def status_news(before: Status, after: Status, own_name: str) -> Iterator[Notice]:
    names = [player.name for player in after.players]
    was_here = {player.name for player in before.players if player.present}
    is_here = {player.name for player in after.players if player.present}
    bots = {player.name for player in (*before.players, *after.players) if player.bot}
    changes = {
        "arrived": is_here - was_here,
        "left": was_here - is_here,
        "late": {*after.latecomers} - {*before.latecomers},
    }
    for key, changed in changes.items():
        for name in sorted(changed - bots - {own_name}):
            yield Notice(Phrase(f"news.{key}", {"name": name}))
    for ballot in after.ballots:
        motion = ballot.motion
        if all(motion != earlier.motion for earlier in before.ballots):
            fields = {
                "by": names[ballot.voters[0]] if ballot.voters else "",
                "name": names[motion.seat or 0],
                "names": [names[seat] for seat in motion.seats],
            }
            kind = "go_on_without" if motion.seats else motion.kind
            yield Notice(Phrase(f"asks.{kind}", fields))
    if after.heir is not None and after.heir != before.heir:
        yield Notice(Phrase("asks.hand_over", {"name": names[after.heir]}))
