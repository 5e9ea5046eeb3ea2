"""What can be said of a game without loading its rules: its seats, options and editions."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from rules.core.errors import BadSetup


class Option(NamedTuple):
    """A table option. Values are strings, as typed after `--option KEY=`.

    A `number` is whole and runs from `low` to `high`, and a `decimal` may also have up to three
    decimal places. A `time` is "HH:MM". A `zone` is an IANA name, which the host checks and puts
    in place of "local".
    """

    key: str
    default: str
    choices: tuple[str, ...] = ()
    kind: Literal["choice", "number", "decimal", "time", "zone"] = "choice"
    low: float = 0
    high: float = 0

    def check(self, typed: str) -> str:
        value = typed.strip()
        if self.kind == "zone":
            return value
        if self.kind == "number":
            if re.fullmatch(r"[0-9]{1,9}", value) and self.low <= int(value) <= self.high:
                return str(int(value))
            raise BadSetup("setup.number", key=self.key, value=typed, low=self.low, high=self.high)
        if self.kind == "decimal":
            value = value.replace(",", ".")
            is_decimal = re.fullmatch(r"[0-9]{1,9}(\.[0-9]{0,3})?|\.[0-9]{1,3}", value)
            if is_decimal and self.low <= float(value) <= self.high:
                return f"{float(value):.12g}"
            raise BadSetup("setup.decimal", key=self.key, value=typed, low=self.low, high=self.high)
        if self.kind == "time":
            if time := re.fullmatch(r"([01]?[0-9]|2[0-3])(?:[:hH]([0-5][0-9])?)?", value):
                return f"{int(time[1]):02}:{time[2] or '00'}"
            raise BadSetup("setup.time", key=self.key, value=typed)
        if value.lower() not in self.choices:
            raise BadSetup("setup.choice", key=self.key, value=typed, choices=self.choices)
        return value.lower()


class GameInfo(NamedTuple):
    id: str
    least_seats: int
    most_seats: int
    usual_seats: int
    options: tuple[Option, ...] = ()
    # Raised by any change to outcomes, legal answers or events. Earlier editions stay playable.
    edition: int = 1
    # Raised by any other change to views or prompts.
    view_revision: int = 1
    # The option and its value under which the host may draw and end days alone.
    slow_play: tuple[str, str] | None = None
    # Whether several people may play it at one keyboard.
    shared_keyboard: bool = True

    def check_edition(self, edition: int) -> None:
        if not 1 <= edition <= self.edition:
            raise BadSetup("setup.edition", game=self.id, theirs=edition, ours=self.edition)

    def check_seats(self, seats: int) -> None:
        if not self.least_seats <= seats <= self.most_seats:
            key = "setup.exact_seats" if self.least_seats == self.most_seats else "setup.seats"
            raise BadSetup(
                key, game=self.id, seats=seats, least=self.least_seats, most=self.most_seats
            )

    def check_options(self, given: Mapping[str, str]) -> dict[str, str]:
        """The given options alone, each in its canonical spelling."""
        known = {option.key: option for option in self.options}
        checked = {}
        for key, value in given.items():
            option = known.get(key.strip().lower())
            if option is None:
                problem = "setup.option" if known else "setup.no_options"
                raise BadSetup(problem, game=self.id, key=key, known=tuple(known))
            checked[option.key] = option.check(value)
        return checked
