"""Works out what each seat is told after an input."""

from typing import Any

from host.derived_keys import DerivedKeys
from net.codec import encode
from rules.core.match import Match
from rules.core.observation import observe
from rules.core.seat_update import SeatUpdate
from rules.core.state import SPECTATOR, Happening, Viewer
from rules.core.take_back import TakeBackOffer


class UpdateBuilder:
    """Remembers what each viewer was last told, so that an update holds only what has changed."""

    def __init__(self, keys: DerivedKeys, seats: int) -> None:
        # Until the next update: the views and prompts of an older save, as this release has them.
        self.redrawn: dict[Viewer, bytes] = {}
        self._keys = keys
        self._viewers: tuple[Viewer, ...] = (*range(seats), SPECTATOR)
        # Kept as bytes, because a view may share lists that the rules go on to change.
        self._views: dict[Viewer, dict[str, bytes]] = {viewer: {} for viewer in self._viewers}
        self._prompts: dict[Viewer, bytes] = {}
        self._take_backs: dict[Viewer, TakeBackOffer] = {}

    def restore(self, match: Match[Any], views_changed: bool) -> None:
        """The seats have been told of `match` as it stands, perhaps by an earlier release."""
        for viewer in self._viewers:
            seen = observe(match, (), viewer)
            self._views[viewer] = dict.fromkeys(seen.view, b"")
            if views_changed:
                update = SeatUpdate(b"", view=seen.view, prompts=tuple(seen.prompts))
                self.redrawn[viewer] = encode(update)

    def build(self, match: Match[Any], entry: int) -> tuple[bytes, ...]:
        """One update for each seat, then one for the spectators."""
        happenings, self.redrawn = match.take_happenings(), {}
        return tuple([self._update(match, happenings, viewer, entry) for viewer in self._viewers])

    def _update(
        self, match: Match[Any], happenings: list[Happening], viewer: Viewer, entry: int
    ) -> bytes:
        seen = observe(match, happenings, viewer)
        prompts = encode(seen.prompts)
        update = SeatUpdate(
            self._keys.update_salt(entry, viewer),
            tuple(seen.events),
            self._view_changes(viewer, seen.view),
            None if prompts == self._prompts.get(viewer) else tuple(seen.prompts),
            tuple(seen.awaited),
            tuple(seen.timers),
            seen.outcome,
            None if seen.take_back == self._take_backs.get(viewer) else seen.take_back,
        )
        self._prompts[viewer], self._take_backs[viewer] = prompts, seen.take_back
        return encode(update)

    def _view_changes(self, viewer: Viewer, view: dict[str, Any]) -> dict[str, Any]:
        """A field that has gone is told as None."""
        last = self._views[viewer]
        packed = self._views[viewer] = {field: encode(value) for field, value in view.items()}
        changes = {field: view[field] for field in view if packed[field] != last.get(field)}
        return changes | {field: None for field in last if field not in view}
