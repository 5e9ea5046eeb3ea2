"""Joining a table: by its invite, or from among those on this network."""

import asyncio
from collections.abc import Sequence
from functools import partial

from client.home import actions
from client.home.navigator import Menu, Navigator, TextField
from client.i18n import games
from client.presenter.rows import Row
from net.problem import Problem
from net.reach import discovery
from net.reach.discovery import Nearby
from net.reach.invites import parse_invite


class Joining:
    def __init__(self, navigator: Navigator) -> None:
        self.navigator = navigator
        self.nearby: Sequence[Nearby] = ()

    def menu(self) -> Menu:
        return Menu(
            self.navigator.text("join"), self._rows, background=self._listen, pasted=self.pasted
        )

    def pasted(self, line: str) -> bool:
        try:
            parse_invite(line)
        except Problem:
            return False
        self._ask("invite", line.strip())
        return True

    def _rows(self) -> list[Row]:
        navigator = self.navigator
        nobody = navigator.row("unlisted" if discovery.switched_off() else "looking", None)
        return [
            navigator.row("invite", partial(self._ask, "invite")),
            navigator.row("watch", partial(self._ask, "watch")),
            *([self._table_row(table) for table in self.nearby] or [nobody]),
        ]

    def _table_row(self, table: Nearby) -> Row:
        navigator = self.navigator
        title = games.title_if_known(table.game, navigator.lang)
        label = navigator.text("nearby", title=title, host=table.host_name, number=table.number)
        ask = partial(self._ask, "words", f"{table.number}-")
        return Row(table[:3], label, ask, navigator.text("note.words"))

    def _ask(self, purpose: str, typed: str = "") -> None:
        navigator = self.navigator

        def join(line: str) -> None:
            # Only the words are missing, and line mode can't leave the number in the field.
            whole = line if purpose != "words" or any(map(str.isdigit, line)) else typed + line
            actions.join(navigator, parse_invite(whole), watch=purpose == "watch")

        navigator.open(
            TextField(navigator.text(purpose), navigator.text(f"note.{purpose}"), join, typed)
        )

    async def _listen(self) -> None:
        changed = asyncio.Event()
        async with discovery.watch(changed.set) as around:
            while await changed.wait():
                changed.clear()
                self.nearby = around.tables
                self.navigator.on_change()
