"""What a player can do to a live table, apart from playing."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from client.model import Command, Phrase
from client.seat.link import Link
from net.identity import fingerprint
from net.ledger.actions import Motion
from net.protocol.frames import Stretch
from rules.core.flow import Countdown

if TYPE_CHECKING:
    from client.hosting.local_host import Host


class Offer(NamedTuple):
    command: Command
    run: Callable[[], None]


def offer(
    kind: str,
    run: Callable[[], None],
    pressing: bool = False,
    confirm: bool = False,
    label: str | None = None,
    **fields: Any,
) -> Offer:
    """Its id is `kind`, then `:NAME` if it concerns a player."""
    command_id = f"{kind}:{fields['name']}" if "name" in fields else kind
    question = Phrase(f"sure.{kind}", fields) if confirm else None
    return Offer(
        Command(command_id, Phrase(f"do.{label or kind}", fields), question, pressing), run
    )


def lobby_offers(host: "Host") -> Iterator[Offer]:
    lobby = host.table.lobby
    free = lobby.seats - len(lobby.players)
    if free and host.can_start_short():
        yield offer("start", host.start_short, pressing=True, players=len(lobby.players))
    if free:
        yield offer("fill", partial(host.add_bots, "strong", free), pressing=True, bots=free)
    if free > 1:
        yield offer("bot", partial(host.add_bots, "strong", 1), pressing=True)
    for peer in lobby.players:
        if peer.bot or not peer.local:
            yield offer(
                "remove", partial(host.remove, peer.name), confirm=not peer.bot, name=peer.name
            )


def game_offers(links: Sequence[Link], shown: Link) -> Iterator[Offer]:
    """A person who holds several seats votes with them all."""
    seat = shown.seat
    ledger, status = seat.ledger, seat.status
    if not (seat.holds_seat and seat.live) or seat.alarm or not status.players:
        return
    voters = {ballot.motion: ballot.voters for ballot in status.ballots}
    mine = [link.seat.seat for link in links]

    def vote(motion: Motion) -> None:
        for link in links:
            link.send(link.seat.vote(motion))

    def moved(motion: Motion, pressing: bool = False, confirm: bool = False) -> Iterator[Offer]:
        if seat.seat not in voters.get(motion, ()):
            fields = {} if motion.seat is None else {"name": status.players[motion.seat].name}
            fields |= {"key": fingerprint(motion.key)} if motion.key else {}
            label = "hand_over" if motion.kind == "stand_in" and motion.seat in mine else None
            pressing |= motion in voters
            yield offer(motion.kind, partial(vote, motion), pressing, confirm, label, **fields)

    if seat.is_over:
        yield from moved(Motion("rematch"), pressing=True)
        return
    if ledger.paused:
        yield from moved(Motion("unpause"), pressing=True)
    for timer in seat.observation.timers:
        if isinstance(timer, Countdown) and timer.stretch and timer.name in seat.deadlines:
            yield offer(
                "stretch", partial(shown.send, [Stretch(timer.name)]), seconds=timer.stretch
            )
    for motion in voters:
        if motion.kind == "rekey" and (motion.seat or 0) < len(status.players):
            yield from moved(motion, confirm=True)
    for number, (player, holder) in enumerate(zip(status.players, ledger.holders, strict=False)):
        if number in mine:
            if holder.stand_in:
                yield from moved(Motion("take_back", number), pressing=True)
        elif number in status.owing:
            yield from moved(Motion("go_on", number), pressing=True, confirm=True)
        else:
            if number in status.skippable:
                yield from moved(Motion("skip", number), pressing=not player.bot)
            if not (player.present or player.bot):
                yield from moved(Motion("stand_in", number), pressing=number in seat.awaited)
    if not ledger.paused:
        yield from moved(Motion("pause"))
    if seat.acts:
        yield from moved(Motion("stand_in", seat.seat))
    yield from moved(Motion("abandon"), confirm=True)
