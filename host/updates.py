"""Works out what each seat is told after an input."""

from typing import Any

from net.codec import encode
from net.identity import Key
from rules.core.match import Match
from rules.core.observation import observe
from rules.core.seat_update import SeatUpdate
from rules.core.state import SPECTATOR, Happening, Viewer


class UpdateBuilder:
    def __init__(self, key: Key, table: bytes, seats: int) -> None:
        self._key, self._table = key, table
        self._viewers: tuple[Viewer, ...] = (*range(seats), SPECTATOR)
        # Kept as bytes, because a view may share lists that the rules go on to change.
        self._views: dict[Viewer, dict[str, bytes]] = {viewer: {} for viewer in self._viewers}
        self._prompts: dict[Viewer, bytes] = {}

    def start_afresh(self, match: Match[Any]) -> None:
        """The seats have been told of `match` as it stands, perhaps by an earlier release."""
        for viewer in self._viewers:
            self._views[viewer] = dict.fromkeys(match.game.view(match.state, viewer), b"")

    def tell(self, match: Match[Any], entry: int) -> tuple[bytes, ...]:
        """One telling for each seat, then one for the spectators."""
        happenings = match.take_happenings()
        return tuple([self._tell(match, happenings, viewer, entry) for viewer in self._viewers])

    def _tell(
        self, match: Match[Any], happenings: list[Happening], viewer: Viewer, entry: int
    ) -> bytes:
        seen = observe(match, happenings, viewer)
        last = self._views[viewer]
        view = self._views[viewer] = {field: encode(value) for field, value in seen.view.items()}
        changes = {field: seen.view[field] for field in view if view[field] != last.get(field)}
        changes |= {field: None for field in last if field not in view}
        prompts = encode(seen.prompts)
        standing, self._prompts[viewer] = self._prompts.get(viewer) == prompts, prompts
        salt = self._key.derive("salt", self._table, entry, -1 if viewer is None else viewer)
        return encode(
            SeatUpdate(
                salt[:16],
                tuple(seen.events),  # type: ignore[arg-type]
                changes,
                None if standing else tuple(seen.prompts),
                tuple(seen.awaited),
                tuple(seen.timers),
                seen.outcome,
            )
        )
