"""Joining a table: by its invite, or from among those on this network."""

import asyncio
from collections.abc import Sequence
from functools import partial

from client.home import actions
from client.home.fields import companions_field
from client.home.navigator import Menu, Navigator, TextField, aligned
from client.i18n import games
from client.options import tidy_companions
from client.presenter.rows import Row
from net.problem import Problem
from net.reach import discovery
from net.reach.discovery import Nearby
from net.reach.invite_parser import find_invites
from net.reach.invites import Invite


class JoinForm:
    def __init__(self, navigator: Navigator) -> None:
        self.navigator = navigator
        self.companions: tuple[str, ...] = ()
        self.nearby: Sequence[Nearby] = ()

    def menu(self) -> Menu:
        return Menu(
            self.navigator.text("join"), self._rows, background=self._listen, pasted=self.pasted
        )

    def pasted(self, line: str) -> bool:
        try:
            invites = find_invites(line)
        except Problem:
            return False
        if len(invites) > 1:
            self._ask_which(invites, watch=False)
        else:
            self._ask("invite", str(invites[0]))
        return True

    def _rows(self) -> list[Row]:
        navigator = self.navigator
        nobody = navigator.row("unlisted" if discovery.switched_off() else "looking", None)
        return [
            navigator.row("invite", partial(self._ask, "invite")),
            navigator.row("watch", partial(self._ask, "watch")),
            *([self._table_row(table) for table in self.nearby] or [nobody]),
            *aligned([companions_field(navigator, self.companions, self._set_companions)]),
        ]

    def _set_companions(self, typed: list[str]) -> None:
        self.companions = tidy_companions(self.navigator.name, typed)

    def _join(self, invite: Invite, watch: bool) -> None:
        actions.join(self.navigator, invite, watch, () if watch else self.companions)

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
            invites, watch = find_invites(whole), purpose == "watch"
            if len(invites) > 1:
                navigator.back()
                self._ask_which(invites, watch)
            else:
                self._join(invites[0], watch)

        navigator.open(
            TextField(navigator.text(purpose), navigator.text(f"note.{purpose}"), join, typed)
        )

    def _ask_which(self, invites: Sequence[Invite], watch: bool) -> None:
        navigator, text = self.navigator, self.navigator.texts.text
        rows = [
            Row(str(invite), str(invite), partial(self._join, invite, watch)) for invite in invites
        ]
        navigator.open(
            Menu(text("join.which_invite"), lambda: rows, text("join.which_invite_note"))
        )

    async def _listen(self) -> None:
        changed = asyncio.Event()
        async with discovery.watch(changed.set) as around:
            while await changed.wait():
                changed.clear()
                self.nearby = around.tables
                self.navigator.on_change()
