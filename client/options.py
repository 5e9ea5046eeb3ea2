"""What a player asks for when opening or joining a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from typing import Any, Final, get_args
from zoneinfo import available_timezones

from client.storage.files import has_key
from client.storage.preferences import default_name
from net.ledger.entries import TakeBacks, Terms
from net.problem import Problem
from net.text import look_alike, normal_name, tidy_name
from rules.core.library import game_info, load_game
from rules.core.questions import freeze

TAKE_BACKS: Final[tuple[TakeBacks, ...]] = get_args(TakeBacks)


@dataclass(frozen=True)
class PlayerOptions:
    """The player at this terminal."""

    given_name: str | None = None
    lang: str = "en"
    # The level of a bot that plays this player's seats.
    bot: str | None = None
    # Seconds that bots wait before a move.
    pace: float = 0.8
    record: Path | None = None
    # Other people at this keyboard, each with a seat of their own. The names are tidy.
    companions: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """A name that has a key may hold a seat, so it stands even if a new one would not."""
        name = normal_name(default_name() if self.given_name is None else self.given_name)
        return name if has_key(name) else tidy_name(name)

    @property
    def is_named(self) -> bool:
        return self.given_name is not None


@dataclass(frozen=True)
class TableOptions:
    """A new table."""

    game: str
    seats: int
    options: Mapping[str, str] = field(default_factory=dict)
    components: Mapping[str, Any] | None = None
    # The level of each bot.
    bots: Sequence[str] = ()
    # How many seats are played at this keyboard, companions' included. A dedicated host holds none.
    held: int = 1
    # Seconds to answer a prompt, or 0 for no move clock.
    clock: int = 0
    save: Path | None = None
    whispers: bool = True
    # Whether the strong bot's hint is offered between opponents.
    hints: bool = False
    # With "agreed", every take-back needs the others' consent, and not only past their moves.
    take_backs: TakeBacks = "free"
    # That of the bots that the host adds in the lobby.
    level: str = "strong"

    def terms(self) -> Terms:
        """Raises `BadSetup` or `Problem` if it can't be played."""
        game = load_game(self.game)
        options = dict(game.setup(self.seats, self.options, self.components).options)
        if self.held + len(self.bots) > self.seats:
            raise Problem("crowded", seats=self.seats, wanted=self.held + len(self.bots))
        for option in game.info.options:
            if option.kind == "zone":
                options[option.key] = _zone(options[option.key])
        components = game.own_components if self.components is None else self.components
        info = game.info
        return Terms(
            info.id,
            info.edition,
            info.view_revision,
            options,
            freeze(dict(components)),
            self.clock,
            self.whispers,
            self.hints,
            self.take_backs,
        )


def tidy_companions(player: str, typed: Sequence[str]) -> tuple[str, ...]:
    names = tuple(map(tidy_name, typed))
    for name, other in combinations((player, *names), 2):
        if look_alike(name, other):
            raise Problem("companion_alike", name=name, other=other)
    return names


def check_companions(game_id: str, companions: Sequence[str]) -> None:
    if companions and not game_info(game_id).shared_keyboard:
        raise Problem("companions_alone", game=game_id)


def _zone(typed: str) -> str:
    if typed.lower() == "local":
        from tzlocal import get_localzone_name

        typed = get_localzone_name() or "UTC"
    zones = {zone.lower(): zone for zone in available_timezones()}
    if typed.lower().replace(" ", "_") not in zones:
        raise Problem("zone", zone=typed)
    return zones[typed.lower().replace(" ", "_")]
