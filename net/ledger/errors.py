"""The two ways in which a ledger can be wrong."""


class Altered(Exception):
    """Bytes that the host did not sign, or not for this place. They prove nothing about anyone."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


class HostViolation(Exception):
    """The host signed something that an honest host would not."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


def require(condition: bool, reason: str) -> None:
    if not condition:
        raise HostViolation(reason)
