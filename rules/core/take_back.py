"""Which moves can be taken back: those made since anyone last learnt anything.

Every judgement here rests on public facts, so that an offer or its refusal tells no secret.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final, NamedTuple

from msgspec import Struct

from rules.core.flow import Answered, Ask, Expired, Gather, Request, Seal
from rules.core.game import Game
from rules.core.inputs import Aside, Closed, Input, Said
from rules.core.state import SPECTATOR, Event, Happening, State, events_for

TAKEN_BACK: Final = "taken_back"
CHOICE_CHANGED: Final = "choice_changed"


class TakeBackOffer(Struct, frozen=True, omit_defaults=True):
    # The key of a text that says why the seat can't take a move back. None if it can.
    refusal: str | None
    # The seats whose later moves would be undone too. They must agree.
    others: tuple[int, ...] = ()


NO_MOVE: Final = TakeBackOffer("take_back.no_move")


class Applied(Struct):
    """An input, with the request that it met and the step that made that request."""

    move: Input
    request: Request | None
    step: int
    # How many results of chance came before it.
    results: int

    @property
    def movers(self) -> Sequence[int]:
        if isinstance(self.move, Closed):
            return tuple(self.request.prompts) if isinstance(self.request, Gather | Seal) else ()
        return () if isinstance(self.move, Expired | Said) else (self.move.seat,)


class OpenMove(NamedTuple):
    """A move that can still be taken back."""

    seat: int
    # How many inputs came before it, and the step that asked for it.
    number: int
    step: int
    happenings: Sequence[Happening]


class OpenMoves:
    """The moves made since anyone last learnt anything, and why earlier ones are final."""

    def __init__(self) -> None:
        self.moves: list[OpenMove] = []
        self._numbers: dict[int, list[int]] = {}
        self._refusals: dict[int, TakeBackOffer] = {}

    def add(self, move: OpenMove) -> None:
        self.moves.append(move)
        self._numbers.setdefault(move.seat, []).append(move.number)

    def bar(self, reason: str, movers: Iterable[int]) -> None:
        """Make every move so far final, those just made by `movers` included."""
        self._refusals.update(dict.fromkeys((*self._numbers, *movers), TakeBackOffer(reason)))
        self.moves, self._numbers = [], {}

    def offer(self, seat: int) -> TakeBackOffer:
        if not (own := self._numbers.get(seat)):
            return self._refusals.get(seat, NO_MOVE)
        later = (other for other, made in self._numbers.items() if made[-1] > own[-1])
        return TakeBackOffer(None, tuple(sorted(later)))

    def remove_last_of(self, seat: int) -> list[OpenMove]:
        """Drop this seat's last move and all later ones. Returns them in the order played."""
        removed: list[OpenMove] = []
        while not removed or removed[-1].seat != seat:
            move = self.moves.pop()
            removed.append(move)
            self._numbers[move.seat].pop()
            if not self._numbers[move.seat]:
                del self._numbers[move.seat]
        return removed[::-1]


def why_final(
    game: Game[Any, Any],
    state: State,
    applied: Applied,
    happenings: Sequence[Happening],
    used_chance: bool,
) -> str | None:
    """The key of the text that says why no move so far can be taken back, if that is so."""
    move = applied.move
    if isinstance(move, Closed):
        return "take_back.sealed" if isinstance(applied.request, Seal) else "take_back.window"
    if not isinstance(move, Answered | Aside):
        return "take_back.said" if isinstance(move, Said) else "take_back.timer"
    if used_chance:
        rolled = any(public and public["kind"] == "dice" for public, _ in happenings)
        return "take_back.dice" if rolled else "take_back.draw"
    if game.has_secrets and game.revealing_events is None:
        return "take_back.never"
    if reason := state.take_back_bar or _revealed_by(happenings, game.revealing_events or {}):
        return reason
    # Nobody sees who answered a race or the sideline, and an offer must not be what tells.
    is_asked = isinstance(move, Answered) and isinstance(applied.request, Ask)
    if game.has_secrets and not (is_asked or _names_seat(happenings, move.seat)):
        return "take_back.unseen"
    return None


def _revealed_by(happenings: Sequence[Happening], listed: Mapping[str, str | None]) -> str | None:
    is_secret_told = False
    for public, private in happenings:
        if public and public["kind"] in listed:
            if reason := listed[public["kind"]]:
                return reason
        elif private:
            kinds = (event["kind"] for event in private.values() if event)
            is_secret_told |= any(listed.get(kind, True) for kind in kinds)
    return "take_back.secret" if is_secret_told else None


def _names_seat(happenings: Sequence[Happening], seat: int) -> bool:
    return any(public and public.get("seat") == seat for public, _ in happenings)


def taken_back(removed: Sequence[OpenMove]) -> Happening:
    """The event. Its `undone` counts the events that its viewer must forget."""
    seat = removed[0].seat
    undone = [happening for move in removed for happening in move.happenings]
    public: dict[str, Any] = {
        "kind": TAKEN_BACK,
        "seat": seat,
        "others": tuple(sorted({move.seat for move in removed} - {seat})),
        "moves": len(removed),
        "undone": len(events_for(undone, SPECTATOR)),
    }
    told_apart = sorted({viewer for _, private in undone for viewer in private or ()})
    forms = {viewer: public | {"undone": len(events_for(undone, viewer))} for viewer in told_apart}
    return public, forms or None


def standing_events(events: Iterable[Event]) -> list[Event]:
    """All of one seat's events, as if what was taken back had never been played."""
    standing: list[Event] = []
    for event in events:
        if event["kind"] == TAKEN_BACK:
            del standing[max(0, len(standing) - event["undone"]) :]
        elif event["kind"] != CHOICE_CHANGED:
            standing.append(event)
    return standing
