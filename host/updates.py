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
    def __init__(self, keys: DerivedKeys, seats: int) -> None:
        self._keys = keys
        self._viewers: tuple[Viewer, ...] = (*range(seats), SPECTATOR)
        # Kept as bytes, because a view may share lists that the rules go on to change.
        self._views: dict[Viewer, dict[str, bytes]] = {viewer: {} for viewer in self._viewers}
        self._prompts: dict[Viewer, bytes] = {}
        # Until the next update: the views and prompts of an older save, as this release has them.
        self.redrawn: dict[Viewer, bytes] = {}
        self._take_backs: dict[Viewer, TakeBackOffer] = {}

    def start_afresh(self, match: Match[Any], views_changed: bool) -> None:
        """The seats have been told of `match` as it stands, perhaps by an earlier release."""
        for viewer in self._viewers:
            seen = observe(match, (), viewer)
            self._views[viewer] = dict.fromkeys(seen.view, b"")
            if views_changed:
                update = SeatUpdate(b"", view=seen.view, prompts=tuple(seen.prompts))
                self.redrawn[viewer] = encode(update)

    def tell(self, match: Match[Any], entry: int) -> tuple[bytes, ...]:
        """One update for each seat, then one for the spectators."""
        happenings, self.redrawn = match.take_happenings(), {}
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
        offer = None if seen.take_back == self._take_backs.get(viewer) else seen.take_back
        self._take_backs[viewer] = seen.take_back
        return encode(
            SeatUpdate(
                self._keys.update_salt(entry, viewer),
                tuple(seen.events),  # type: ignore[arg-type]
                changes,
                None if standing else tuple(seen.prompts),
                tuple(seen.awaited),
                tuple(seen.timers),
                seen.outcome,
                offer,
            )
        )
