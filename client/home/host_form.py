"""The form that opens a table to friends."""

from functools import partial
from typing import Any, Final

from client.home import actions
from client.home.fields import companions_field, level_field, table_rule_fields
from client.home.navigator import Menu, Navigator, TextField, aligned
from client.home.table_setup import TableSetup
from client.hosting.online import Network
from client.i18n import games
from client.presenter.rows import Row
from net.reach.relay import default_relay

# The routes that need a line typed, which goes in the network's field of the same name.
_TYPED: Final = ("relay", "tunnel", "address")
_ROUTES: Final = {
    "local": Network(),
    "internet": Network(internet=True),
    "upnp": Network(upnp=True),
    "machine": Network(bind="127.0.0.1", announce=False),
}
CLOCKS: Final = (0, 60, 120, 300, 900)


class HostForm:
    def __init__(self, navigator: Navigator, table_setup: TableSetup) -> None:
        self.navigator = navigator
        self.table_setup = table_setup
        self.bots = self.clock = 0
        self._set_seats(table_setup.seats)

    def menu(self) -> Menu:
        navigator = self.navigator
        title = navigator.text(
            "host_title", title=games.title(self.table_setup.game.info.id, navigator.lang)
        )
        self._menu = Menu(title, self._rows, navigator.text("hint.host"))
        return self._menu

    def _rows(self) -> list[Row]:
        navigator, table_setup, info = self.navigator, self.table_setup, self.table_setup.game.info
        fields = []
        least = max(info.least_seats, self._people)
        seats = {n: str(n) for n in range(least, info.most_seats + 1)}
        if len(seats) > 1:
            fields.append(navigator.choice("seats", seats, table_setup.seats, self._set_seats))
        if info.shared_keyboard:
            fields.append(companions_field(navigator, table_setup.companions, self._set_companions))
        if table_setup.seats > self._people:
            bots = {count: str(count) for count in range(table_setup.seats - self._people + 1)}
            fields.append(navigator.choice("bots", bots, self.bots, partial(setattr, self, "bots")))
        if self.bots:
            fields.append(level_field(navigator, table_setup))
        clocks = {seconds: self._clock_label(seconds) for seconds in CLOCKS}
        fields.append(
            navigator.choice("clock", clocks, self.clock, partial(setattr, self, "clock"))
        )
        fields += table_rule_fields(navigator, table_setup)
        start = navigator.row("open", self._ask_where, opens=True)
        return [start._replace(style="bold"), *aligned(fields)]

    def _clock_label(self, seconds: int) -> str:
        return self.navigator.text("minutes" if seconds else "no_clock", minutes=seconds // 60)

    @property
    def _people(self) -> int:
        """Those at this keyboard, and at least one guest."""
        return len(self.table_setup.companions) + 2

    def _set_seats(self, seats: int) -> None:
        seats = min(max(seats, self._people), self.table_setup.game.info.most_seats)
        self.table_setup.set_seats(seats)
        self.bots = max(min(self.bots, seats - self._people), 0)

    def _set_companions(self, typed: list[str]) -> None:
        self.table_setup.set_companions(self.navigator.name, typed)
        self._set_seats(self.table_setup.seats)

    def _ask_where(self) -> None:
        rows = [self._route_row("local"), self._route_row("internet")]
        others = Row(
            "other", self._route_text("other"), self._ask_other, self._route_text("hint.other")
        )
        rows.append(others._replace(opens=True))
        self.navigator.open(
            Menu(self._route_text("question"), lambda: rows, self._route_text("hint.question"))
        )

    def _ask_other(self) -> None:
        rows = [self._route_row(name) for name in ("relay", "upnp", "tunnel", "address", "machine")]
        self.navigator.open(
            Menu(self._route_text("other"), lambda: rows, self._route_text("hint.question"))
        )

    def _route_row(self, name: str) -> Row:
        label, hint = (
            self._route_text(name),
            self._route_text(f"hint.{name}", relay=default_relay().host),
        )
        if name not in _TYPED:
            return Row(name, label, partial(self._open, _ROUTES[name]), hint)

        def accept(line: str) -> None:
            typed: dict[str, Any] = {name: line.strip()}
            self._open(Network(**typed))

        return Row(name, label, partial(self.navigator.open, TextField(label, hint, accept)), hint)

    def _open(self, network: Network) -> None:
        """When the table closes, the player is back at this form."""
        network.check()
        while self.navigator.steps[-1] is not self._menu:
            self.navigator.back()
        actions.host(self.navigator, self.table_setup, self.bots, self.clock, network)

    def _route_text(self, key: str, **fields: str) -> str:
        return self.navigator.text(f"routes.{key}", **fields)
