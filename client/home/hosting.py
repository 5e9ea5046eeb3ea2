"""The form that opens a table to friends."""

from functools import partial
from typing import Final

from msgspec.structs import replace

from client import blurbs
from client.home import errands
from client.home.game_form import level_field
from client.home.hall import Hall, Menu, aligned
from client.home.wishes import Wishes
from client.reach import Network
from client.rows import Row

WAYS: Final = {
    "local": Network(),
    "upnp": Network(upnp=True),
    "tunnel": Network(),
    "address": Network(),
    "machine": Network(bind="127.0.0.1", announce=False),
}
# The ways that need a line typed, which goes in the network's field of the same name.
TYPED: Final = ("tunnel", "address")
CLOCKS: Final = (0, 60, 120, 300, 900)


class Hosting:
    def __init__(self, hall: Hall, wishes: Wishes) -> None:
        self.hall = hall
        self.wishes = wishes
        self.way = "local"
        self.network = WAYS[self.way]
        self.bots = self.clock = 0
        if wishes.seats == 1 < wishes.game.info.most_seats:
            wishes.set_seats(2)

    def menu(self) -> Menu:
        hall = self.hall
        title = hall.text("host_title", title=blurbs.title(self.wishes.game.info.id, hall.lang))
        return Menu(title, self._rows, hall.text("hint.host"))

    def _rows(self) -> list[Row]:
        hall, wishes, info = self.hall, self.wishes, self.wishes.game.info
        fields = []
        seats = {n: str(n) for n in range(max(info.least_seats, 2), info.most_seats + 1)}
        if len(seats) > 1:
            fields.append(hall.choice("seats", seats, wishes.seats, self._set_seats))
        if wishes.seats > 2:
            bots = {count: str(count) for count in range(wishes.seats - 1)}
            fields.append(hall.choice("bots", bots, self.bots, partial(setattr, self, "bots")))
        if self.bots:
            fields.append(level_field(hall, wishes))
        clocks = {seconds: self._clock_label(seconds) for seconds in CLOCKS}
        fields.append(hall.choice("clock", clocks, self.clock, partial(setattr, self, "clock")))
        typed = self.network.tunnel or self.network.address
        fields.append(hall.field("way", typed or hall.text(f"ways.{self.way}"), self._choose_way))
        start = partial(errands.host, hall, wishes, self.bots, self.clock, self.network)
        return [hall.row("open", start)._replace(style="bold"), *aligned(fields)]

    def _clock_label(self, seconds: int) -> str:
        return self.hall.text("minutes" if seconds else "no_clock", minutes=seconds // 60)

    def _set_seats(self, seats: int) -> None:
        self.wishes.set_seats(seats)
        self.bots = min(self.bots, seats - 2)

    def _choose_way(self) -> None:
        text = self.hall.text
        rows = [
            Row(way, text(f"ways.{way}"), partial(self._take_way, way), text(f"hint.{way}"))
            for way in WAYS
        ]
        self.hall.choose(text("way"), rows, self.way)

    def _take_way(self, way: str) -> None:
        def keep(**typed: str) -> None:
            network = replace(WAYS[way], **typed)
            network.check()
            self.way, self.network = way, network

        if way not in TYPED:
            return keep()
        text, before = self.hall.text, getattr(self.network, way) or ""
        return self.hall.ask(
            text(f"ways.{way}"), text(f"hint.{way}"), lambda line: keep(**{way: line}), before
        )
