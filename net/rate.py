"""A limit on how often something may happen."""


class TokenBucket:
    """Holds up to `burst` tokens, and gains `rate` of them a second."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._tokens, self._when = burst, 0.0

    def take(self, now: float, cost: float = 1) -> bool:
        gained = max(now - self._when, 0) * self._rate
        self._tokens, self._when = min(self._tokens + gained, self._burst), now
        if self._tokens < cost:
            return False
        self._tokens -= cost
        return True

    def give_back(self) -> None:
        self._tokens += 1
