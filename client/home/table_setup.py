"""The table that a player is setting up, kept playable as each field changes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from client.options import TableOptions, tidy_companions
from client.storage.packs import read_pack
from net.problem import Problem
from rules.core.errors import BadSetup
from rules.core.game import Game
from rules.core.info import Option


class TableSetup:
    def __init__(self, game: Game[Any, Any]) -> None:
        self.game = game
        self.seats = game.info.usual_seats
        # The seats that the player holds, when playing against bots.
        self.held = 1
        self.level = "casual"
        # Other people at this keyboard.
        self.companions: tuple[str, ...] = ()
        self.whispers, self.hints = TableOptions.whispers, TableOptions.hints
        self.take_backs = TableOptions.take_backs
        # Only what the player chose: a default may depend on the rest.
        self.given: dict[str, str] = {}
        self.pack: Path | None = None

    @property
    def options(self) -> dict[str, str]:
        return self.game.settle_options(self.seats, self.given)

    @property
    def at_keyboard(self) -> int:
        return self.held + len(self.companions)

    def table_options(self, held: int, bots: int) -> TableOptions:
        return TableOptions(
            self.game.info.id,
            self.seats,
            self.given,
            self.components(),
            bots=[self.level] * bots,
            level=self.level,
            held=held,
            whispers=self.whispers,
            hints=self.hints,
            take_backs=self.take_backs,
        )

    def set_companions(self, player: str, typed: Sequence[str]) -> None:
        """The table grows to seat them, if it can."""
        companions = tidy_companions(player, typed)
        if len(companions) >= (most := self.game.info.most_seats):
            raise Problem("companions_many", most=most)
        self.companions = companions
        self.set_seats(max(self.seats, 1 + len(companions)))

    def components(self) -> dict[str, Any] | None:
        """Read each time, so that an edit between two games counts."""
        return read_pack(self.pack) if self.pack else None

    def set_seats(self, seats: int) -> None:
        self.seats, self.companions = seats, self.companions[: seats - 1]
        self.held = min(self.held, seats - len(self.companions))
        self.given = self._keeping_the_rest({})

    def set_option(self, option: Option, typed: str) -> None:
        self.given = self.with_option(option, typed)

    def set_pack(self, path: Path | None) -> None:
        if path:
            self.game.setup(self.seats, self.given, read_pack(path))
        self.pack = path

    def with_option(self, option: Option, typed: str) -> dict[str, str]:
        """The choices after this one, less those that it rules out. Raises `BadSetup`."""
        change = {option.key: option.check(typed)}
        if self._is_playable(self.given | change):
            return self.given | change
        self.game.settle_options(self.seats, change)
        return self._keeping_the_rest(change)

    def matters(self, option: Option) -> bool:
        """Whether the option can take two values, as the other fields stand."""
        samples = {
            "choice": option.choices,
            "number": (str(option.low), str(option.high)),
            "decimal": (str(option.low), str(option.high)),
            "time": ("00:00", "12:00"),
            "zone": ("UTC", "Europe/Paris"),
        }
        allowed = 0
        for value in samples[option.kind]:
            with suppress(BadSetup):
                self.with_option(option, value)
                allowed += 1
        return allowed > 1

    def _keeping_the_rest(self, kept: dict[str, str]) -> dict[str, str]:
        for key, value in self.given.items():
            if self._is_playable({key: value} | kept):
                kept = {key: value} | kept
        return kept

    def _is_playable(self, given: Mapping[str, str]) -> bool:
        try:
            self.game.settle_options(self.seats, given)
        except BadSetup:
            return False
        return True
