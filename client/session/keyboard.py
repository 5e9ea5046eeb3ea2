"""Which of a keyboard's seats is on screen, and the curtain between one person and the next."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Final

from client.seat.link import Link

# The person who has just moved gets to see what came of it.
_LAST_LOOK_SECONDS: Final = 2.0


class Keyboard:
    """`companions` are the people other than the first, who plays every seat that is not theirs."""

    def __init__(self, companions: Sequence[str], on_change: Callable[[], None]) -> None:
        self.shown = 0
        # False in a game that hides nothing, and for a program.
        self.uses_curtain = False
        self._companions, self._on_change = companions, on_change
        # The person whom the screen may show secrets to.
        self._reader: str | None = None
        # How long the ledger was when a seat was last chosen by hand.
        self._chosen_at = -1
        self._switch: asyncio.TimerHandle | None = None

    def person(self, links: Sequence[Link], index: int) -> str:
        name = links[index].seat.name
        return name if name in self._companions else links[0].seat.name

    def curtain(self, links: Sequence[Link]) -> str | None:
        """The person who must take the keyboard before anything is shown."""
        seat, person = links[self.shown].seat, self.person(links, self.shown)
        is_needed = self.uses_curtain and self._companions and seat.ledger.is_in_play
        return person if is_needed and person != self._reader else None

    def last_mover(self, links: Sequence[Link]) -> Link:
        """With no curtain, the screen moves on at once, and a slip must still be within reach."""
        shown = links[self.shown]
        if self.uses_curtain and self._companions:
            return shown
        offers = ((link, link.seat.observation.take_back) for link in (shown, *links))
        return next((link for link, offer in offers if not (offer.refusal or offer.others)), shown)

    def lift_curtain(self, links: Sequence[Link]) -> None:
        self._reader = self.person(links, self.shown)
        self._on_change()

    def choose(self, links: Sequence[Link], index: int) -> None:
        self.shown, self._chosen_at = index, len(links[index].seat.ledger)
        self._on_change()

    def follow_play(self, links: Sequence[Link]) -> None:
        """Moves to a seat that play waits for, once the one shown has nothing more to do."""
        if (due := self._next(links)) is None:
            return
        is_reading = self.uses_curtain and self._reader == self.person(links, self.shown)
        if not is_reading or self.person(links, due) == self._reader:
            self.shown = due
        elif self._switch is None:
            loop = asyncio.get_running_loop()
            self._switch = loop.call_later(_LAST_LOOK_SECONDS, self._hand_on, links)

    def _hand_on(self, links: Sequence[Link]) -> None:
        self._switch = None
        if (due := self._next(links)) is not None:
            self.shown = due
            self._on_change()

    def _next(self, links: Sequence[Link]) -> int | None:
        seats = [link.seat for link in links]
        unready = [index for index, seat in enumerate(seats) if seat.must_get_ready]
        due = unready or [
            index
            for index, seat in enumerate(seats)
            if any(not each.prompt.optional for each in seat.prompts)
        ]
        shown = seats[self.shown]
        is_in_step = len({len(seat.ledger) for seat in seats}) == 1
        has_moved_on = self._chosen_at != len(shown.ledger)
        if due and self.shown not in due and is_in_step and has_moved_on and not shown.is_answering:
            return due[0]
        return None
