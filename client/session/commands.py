"""What a player can do to a live table, apart from playing."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from client.model import Command, Phrase
from client.seat.link import Link
from client.seat.seat import Seat
from net.identity import fingerprint
from net.ledger.actions import Motion
from net.ledger.ledger import Phase
from net.protocol.frames import ClaimSeat
from rules.core.bots import LEVELS

if TYPE_CHECKING:
    from client.hosting.local_host import Host


class Offer(NamedTuple):
    command: Command
    run: Callable[[], None]


def offer(
    kind: str,
    run: Callable[[], None],
    *,
    pressing: bool = False,
    on_quit: bool = False,
    label: str | None = None,
    confirm: str | None = None,
    **fields: Any,
) -> Offer:
    """Its id is `kind`, then `:NAME` if it concerns a player. Texts are `do.*` and `sure.*`."""
    command_id = f"{kind}:{fields['name']}" if "name" in fields else kind
    question = Phrase(f"sure.{confirm}", fields) if confirm else None
    wording = Phrase(f"do.{label or kind}", fields)
    return Offer(Command(command_id, wording, question, pressing, on_quit), run)


def lobby_offers(host: "Host") -> Iterator[Offer]:
    lobby = host.table.lobby
    names = [peer.name for peer in lobby.players]
    free, level = lobby.seats - len(names), host.settings.level
    shown = level if level in LEVELS else "own"
    if (free or lobby.is_held) and host.can_start():
        yield offer("start", host.start, pressing=True, players=len(names))
    if free:
        label = "fill_and_wait" if lobby.is_held else "fill"
        fill = partial(host.add_bots, level, free)
        yield offer("fill", fill, pressing=True, label=label, bots=free, level=shown)
    if free > 1:
        yield offer("bot", partial(host.add_bots, level, 1), pressing=True, level=shown)
    if free and not lobby.is_held:
        yield offer("arrange", host.arrange, pressing=True)
    if len(names) > 1:
        yield offer("shuffle", host.shuffle, pressing=lobby.is_held)
    for place, name in enumerate(names[1:], 1):
        order = [*names[: place - 1], name, names[place - 1], *names[place + 1 :]]
        yield offer("move_up", partial(host.arrange, order), pressing=lobby.is_held, name=name)
    for peer in lobby.players:
        if peer.bot or not peer.local:
            confirm = None if peer.bot else "remove"
            yield offer("remove", partial(host.remove, peer.name), confirm=confirm, name=peer.name)


def latecomer_offers(link: Link, watch: Callable[[], None]) -> Iterator[Offer]:
    seat = link.seat
    if any(ballot.motion.key == seat.key.public for ballot in seat.status.ballots):
        return
    for number in seat.status.open_seats:
        claim = partial(link.send, [ClaimSeat(number)])
        yield offer("take_seat", claim, pressing=True, name=seat.status.players[number].name)
    for number in seat.status.away_seats:
        claim = partial(link.send, [ClaimSeat(number)])
        name = seat.status.players[number].name
        yield offer(
            "take_seat", claim, pressing=True, label="own_seat", confirm="own_seat", name=name
        )
    yield offer("watch", watch, pressing=True)


def handover_offers(host: "Host") -> Iterator[Offer]:
    table = host.table
    if table.running is None or table.stuck or table.running.attendance.unheard:
        return
    if (heir := table.running.handover.offered_to) is not None:
        name = table.ledger.holders[heir].name
        yield offer("keep_hosting", partial(host.offer_hosting, None), pressing=True, heir=name)
        return
    for seat, holder in table.ledger.roster:
        if holder.is_guest and table.peers.is_live(holder.key) and table.ledger.is_in_play:
            fields: dict[str, Any] = {"name": holder.name, "on_quit": True, "confirm": "hand_over"}
            yield offer("hand_over", partial(host.offer_hosting, seat, True), **fields)
            if host.settings.held:
                yield offer("hand_over_and_go", partial(host.offer_hosting, seat), **fields)


def take_back_refusal(seat: Seat) -> Phrase | None:
    """None if the seat can take back its sealed choice or its last move now."""
    ledger = seat.ledger
    if ledger.header.terms.take_backs == "off":
        return Phrase("take_back.off")
    if not seat.acts or seat.is_held_up or seat.is_answering or ledger.phase is Phase.CHANCE:
        return Phrase("take_back.not_now")
    if ledger.phase is Phase.OPENING:
        return Phrase("problem.all_sealed")
    if ledger.phase is Phase.SEALING:
        return None if seat.seat in ledger.seals.commitments else Phrase("take_back.others_sealed")
    if seat.sealed:
        return Phrase("take_back.not_now")
    if key := seat.observation.take_back.refusal:
        return Phrase("take_back.rule", {"key": key})
    asked = (ballot.motion for ballot in seat.status.ballots if seat.seat in ballot.voters)
    return Phrase("take_back.asked") if any(each.kind == "undo" for each in asked) else None


class GameOffers:
    """For the seat that is `shown`. The people at one keyboard vote together.

    `mover` is the seat whose move a take-back would undo, if that is not the one shown.
    """

    def __init__(self, links: Sequence[Link], shown: Link, mover: Link | None = None) -> None:
        self._mover = mover or shown
        self._links, self._link, self._seat = links, shown, shown.seat
        self._ledger, self._status = shown.seat.ledger, shown.seat.status
        self._voters = {ballot.motion: ballot.voters for ballot in self._status.ballots}
        self._own = [link.seat.seat for link in links]

    def __iter__(self) -> Iterator[Offer]:
        seat, status = self._seat, self._status
        if not (seat.holder and seat.live) or seat.alarm or seat.host_behind:
            return
        if len(status.players) != len(self._ledger.holders) or status.stuck == "moved":
            return
        yield from self._acceptance()
        if seat.is_over:
            yield from self._motion(Motion("rematch"), pressing=True)
        elif status.owed == "head":
            yield from self._going_on()
        else:
            yield from self._in_play()

    def _in_play(self) -> Iterator[Offer]:
        seat, link, holder = self._seat, self._link, self._seat.holder
        assert holder
        if self._ledger.motions.paused:
            yield from self._motion(Motion("unpause"), pressing=True)
        if take_back_refusal((mover := self._mover).seat) is None:
            label = "change_seal" if mover.seat.sealed else "take_back"
            yield offer("take_back", lambda: mover.send(mover.seat.take_back()), label=label)
        for timer in seat.stretchable:
            stretch = partial(lambda name: link.send(seat.stretch(name)), timer.name)
            yield offer("stretch", stretch, seconds=timer.stretch)
        yield from self._ballots()
        yield from self._going_on()
        for number in self._status.skippable:
            if number not in self._own:
                is_person = not self._ledger.holders[number].is_played_by_bot
                confirm = "skip" if is_person else None
                yield from self._motion(Motion("skip", number), pressing=is_person, confirm=confirm)
        if holder.stand_in:
            reclaim = partial(self._set_stand_in, False)
            fields: dict[str, Any] = {"name": holder.name, "pressing": not seat.absences}
            yield offer("take_back", reclaim, label="reclaim", **fields)
        if not self._ledger.motions.paused:
            yield from self._motion(Motion("pause"))
        if seat.acts:
            stand_in = partial(self._set_stand_in, True)
            fields = {"name": holder.name, "on_quit": holder.is_guest}
            yield offer("stand_in", stand_in, label="bot_for_me", **fields)
        yield from self._motion(Motion("abandon"), confirm="abandon")

    def _acceptance(self) -> Iterator[Offer]:
        seat, absences = self._seat, self._seat.absences
        if not absences:
            return
        had_sent = any(e.asked is not None and seat.may_have_opened(e.asked) for e in absences)
        is_enough = len(absences) == len(self._ledger.roster.disputes)
        yield offer(
            "accept_absence",
            lambda: self._link.send(seat.accept_absence()),
            pressing=True,
            confirm="accept_sent" if had_sent else "accept" if is_enough else "accept_partly",
            entries=[each.entry for each in absences],
            causes=list(dict.fromkeys(each.cause for each in absences)),
        )

    def _ballots(self) -> Iterator[Offer]:
        for motion in self._voters:
            if motion.kind == "rekey" and motion.key:
                yield from self._motion(motion, confirm="rekey", key=fingerprint(motion.key))
            elif motion.kind == "undo":
                yield from self._motion(motion, kind="allow_take_back")

    def _going_on(self) -> Iterator[Offer]:
        status, ledger = self._status, self._ledger
        if any(seat in self._own for seat in status.missing):
            return
        if status.owing and not (ledger.is_slow and status.owed == "share"):
            yield from self._go_on("go_on", status.owing[0], status.missing, pressing=True)
            return
        for number, holder in ledger.roster:
            if holder.is_guest and not (status.players[number].present or holder.stand_in):
                seats = tuple(sorted({number, *status.missing}))
                is_awaited = number in self._seat.awaited and not ledger.is_slow
                yield from self._go_on("stand_in", number, seats, pressing=is_awaited)

    def _go_on(
        self, kind: str, named: int, seats: tuple[int, ...], pressing: bool
    ) -> Iterator[Offer]:
        ledger, current = self._ledger, self._ledger.rounds.open
        motion = Motion("go_on", seats=seats, at=current.entry if current else None)
        is_alone = ledger.would_draw_alone(seats)
        confirm = "go_on_unheard" if not seats else "go_on_alone" if is_alone else "go_on"
        if confirm == "go_on" and ledger.seals.commitments.keys() & set(seats):
            confirm = "go_on_sealed"
        names = [ledger.names[seat] for seat in seats or self._status.owing]
        yield from self._motion(
            motion, kind, pressing=pressing, confirm=confirm, name=ledger.names[named], names=names
        )

    def _motion(
        self, motion: Motion, kind: str | None = None, pressing: bool = False, **more: Any
    ) -> Iterator[Offer]:
        if self._seat.seat in self._voters.get(motion, ()):
            return
        if motion.seat is not None:
            more["name"] = self._ledger.names[motion.seat]
        is_raised = motion in self._voters
        vote = partial(self._vote, motion)
        yield offer(kind or motion.kind, vote, pressing=pressing or is_raised, **more)

    def _set_stand_in(self, is_wanted: bool) -> None:
        self._link.send(self._seat.set_stand_in(is_wanted))

    def _vote(self, motion: Motion) -> None:
        takes_one_vote = motion.kind in ("pause", "unpause")
        for link in [self._link] if takes_one_vote else self._links:
            link.send(link.seat.vote(motion))
