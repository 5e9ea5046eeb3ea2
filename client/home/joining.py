"""Joining a table: by its invite, or from among those on this network."""

import asyncio
from collections.abc import Sequence
from functools import partial

from client import blurbs
from client.home import errands
from client.home.hall import Blank, Hall, Menu
from client.rows import Row
from net import discovery
from net.discovery import Nearby
from net.invite import parse_invite
from net.problem import Problem


class Joining:
    def __init__(self, hall: Hall) -> None:
        self.hall = hall
        self.nearby: Sequence[Nearby] = ()

    def menu(self) -> Menu:
        return Menu(self.hall.text("join"), self._rows, meanwhile=self._listen, pasted=self.pasted)

    def pasted(self, line: str) -> bool:
        try:
            parse_invite(line)
        except Problem:
            return False
        self._ask("invite", line.strip())
        return True

    def _rows(self) -> list[Row]:
        hall = self.hall
        nobody = hall.row("unlisted" if discovery.switched_off() else "looking", None)
        return [
            hall.row("invite", partial(self._ask, "invite")),
            hall.row("watch", partial(self._ask, "watch")),
            *([self._table_row(table) for table in self.nearby] or [nobody]),
        ]

    def _table_row(self, table: Nearby) -> Row:
        hall = self.hall
        title = blurbs.title_if_known(table.game, hall.lang)
        label = hall.text("nearby", title=title, host=table.host_name, number=table.number)
        ask = partial(self._ask, "words", f"{table.number}-")
        return Row(table[:3], label, ask, hall.text("note.words"))

    def _ask(self, purpose: str, typed: str = "") -> None:
        hall = self.hall

        def join(line: str) -> None:
            # Only the words are missing, and line mode can't leave the number in the blank.
            whole = line if purpose != "words" or any(map(str.isdigit, line)) else typed + line
            errands.join(hall, parse_invite(whole), watch=purpose == "watch")

        hall.open(Blank(hall.text(purpose), hall.text(f"note.{purpose}"), join, typed))

    async def _listen(self) -> None:
        changed = asyncio.Event()
        async with discovery.watch(changed.set) as around:
            while await changed.wait():
                changed.clear()
                self.nearby = around.tables
                self.hall.on_change()
