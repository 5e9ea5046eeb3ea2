"""Keeps keys that were typed for one menu from reaching the menu that replaces it."""

from time import monotonic

# For how long a new menu takes no key: after the player's own move, which they expect to bring
# one; when it comes unasked; and when it comes while they are typing.
AFTER_OWN_MOVE, UNASKED, INTERRUPTED = 0.2, 0.4, 1.0
# Keys closer together than this are one burst, which is dropped to its end.
BURST_GAP = 0.3
# A player whose last key is older than this is not typing.
TYPING = 1.5


class KeyGuard:
    def __init__(self) -> None:
        self._menu: object = None
        self._closed_until = self._last_key = float("-inf")
        self._last_key_moved = False

    def watch(self, menu: object) -> None:
        """`menu` is any value that changes when the menu is replaced. The first is not guarded."""
        was, self._menu = self._menu, menu
        if was is None or was == menu:
            return
        now = monotonic()
        if now - self._last_key > TYPING:
            seconds = UNASKED
        else:
            seconds = AFTER_OWN_MOVE if self._last_key_moved else INTERRUPTED
        self.close(seconds)

    def close(self, seconds: float = AFTER_OWN_MOVE) -> None:
        self._closed_until = max(self._closed_until, monotonic() + seconds)

    def admit(self) -> bool:
        """Whether the menu may take the key that has just been pressed."""
        now = monotonic()
        if now < self._closed_until:
            self.close(BURST_GAP)
            return False
        self._last_key, self._last_key_moved = now, False
        return True

    def note_move(self) -> None:
        """The last key finished something, so the player expects the menu to change."""
        self._last_key, self._last_key_moved = monotonic(), True
