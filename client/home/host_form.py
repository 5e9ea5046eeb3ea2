"""The form that opens a table to friends."""

from functools import partial
from typing import Final

from msgspec.structs import replace

from client.home import actions
from client.home.fields import level_field
from client.home.navigator import Menu, Navigator, aligned
from client.home.table_setup import TableSetup
from client.hosting.online import Network
from client.i18n import games
from client.presenter.rows import Row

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
    def __init__(self, navigator: Navigator, table_setup: TableSetup) -> None:
        self.navigator = navigator
        self.table_setup = table_setup
        self.way = "local"
        self.network = WAYS[self.way]
        self.bots = self.clock = 0
        if table_setup.seats == 1 < table_setup.game.info.most_seats:
            table_setup.set_seats(2)

    def menu(self) -> Menu:
        navigator = self.navigator
        title = navigator.text(
            "host_title", title=games.title(self.table_setup.game.info.id, navigator.lang)
        )
        return Menu(title, self._rows, navigator.text("hint.host"))

    def _rows(self) -> list[Row]:
        navigator, table_setup, info = self.navigator, self.table_setup, self.table_setup.game.info
        fields = []
        seats = {n: str(n) for n in range(max(info.least_seats, 2), info.most_seats + 1)}
        if len(seats) > 1:
            fields.append(navigator.choice("seats", seats, table_setup.seats, self._set_seats))
        if table_setup.seats > 2:
            bots = {count: str(count) for count in range(table_setup.seats - 1)}
            fields.append(navigator.choice("bots", bots, self.bots, partial(setattr, self, "bots")))
        if self.bots:
            fields.append(level_field(navigator, table_setup))
        clocks = {seconds: self._clock_label(seconds) for seconds in CLOCKS}
        fields.append(
            navigator.choice("clock", clocks, self.clock, partial(setattr, self, "clock"))
        )
        typed = self.network.tunnel or self.network.address
        fields.append(
            navigator.field("way", typed or navigator.text(f"ways.{self.way}"), self._choose_way)
        )
        start = partial(actions.host, navigator, table_setup, self.bots, self.clock, self.network)
        return [navigator.row("open", start)._replace(style="bold"), *aligned(fields)]

    def _clock_label(self, seconds: int) -> str:
        return self.navigator.text("minutes" if seconds else "no_clock", minutes=seconds // 60)

    def _set_seats(self, seats: int) -> None:
        self.table_setup.set_seats(seats)
        self.bots = min(self.bots, seats - 2)

    def _choose_way(self) -> None:
        text = self.navigator.text
        rows = [
            Row(way, text(f"ways.{way}"), partial(self._take_way, way), text(f"hint.{way}"))
            for way in WAYS
        ]
        self.navigator.choose(text("way"), rows, self.way)

    def _take_way(self, way: str) -> None:
        def keep(**typed: str) -> None:
            network = replace(WAYS[way], **typed)
            network.check()
            self.way, self.network = way, network

        if way not in TYPED:
            return keep()
        text, before = self.navigator.text, getattr(self.network, way) or ""
        return self.navigator.ask(
            text(f"ways.{way}"), text(f"hint.{way}"), lambda line: keep(**{way: line}), before
        )
