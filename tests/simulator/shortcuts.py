"""What makes a run cheap: pure functions are remembered, and a game can be cut short."""

import sys
from contextlib import ExitStack, contextmanager
from functools import cache, lru_cache
from unittest.mock import patch

from client import options
from client.seat import pin
from host import referee
from net import codec, identity
from net.ledger import actions, chain, chance, ledger
from net.protocol import tls
from rules.core import game, library
from rules.core.flow import Outcome
from rules.core.match import Match
from tests import world


@contextmanager
def caches():
    """No check is skipped: a signature that this process did not make is verified in full."""
    made, sign, is_signed = set(), identity.Key.sign, identity.is_signed

    def sign_and_remember(key, purpose, table, body):
        signed = sign(key, purpose, table, body)
        if len(made) > 5000:
            made.clear()
        made.add((key.public, purpose, table, signed))
        return signed

    def is_made_or_signed(*claim):
        return claim in made or is_signed(*claim)

    modules = [each for name, each in sys.modules.items() if name.startswith(("host.", "net."))]
    verifiers = [each for each in modules if vars(each).get("is_signed") is is_signed]
    read_header = lru_cache(8)(ledger.read_header)
    replacements = (
        (identity.Key, "sign", sign_and_remember),
        *((module, "is_signed", is_made_or_signed) for module in verifiers),
        (ledger, "read_header", read_header),
        (pin, "read_header", read_header),
        (chain, "decode", lru_cache(256)(codec.decode)),
        (actions, "decode", lru_cache(256)(codec.decode)),
        (world, "decode", lru_cache(64)(codec.decode)),
        # A chain of shares is a whole number of strides long, and these games need few.
        (chance, "_STRIDE", 16),
        (library, "game_ids", cache(library.game_ids)),
        (options, "available_timezones", cache(options.available_timezones)),
        (tls, "certify", lru_cache(8)(tls.certify)),
        (game.Game, "setup", _remembering(game.Game.setup)),
    )
    with ExitStack() as stack:
        for replacement in replacements:
            stack.enter_context(patch.object(*replacement))
        yield


def _remembering(setup):
    """Components can't be hashed, so they are compared."""
    known = {}

    def remembered(self, seats, options=None, components=None, edition=None, bots=()):
        bots = tuple(bots)
        key = self, seats, tuple((options or {}).items()), edition, bots, components is None
        if key not in known or known[key][0] != components:
            known[key] = components, setup(self, seats, options, components, edition, bots)
        return known[key][1]

    return remembered


@contextmanager
def games_ending_after(inputs):
    """For the table and the audit alike, so that a short game has an outcome and a verdict."""

    class ShortMatch(Match):
        def apply(self, *arguments, **more):
            super().apply(*arguments, **more)
            self._end_if_due()

        def supply(self, chance):
            super().supply(chance)
            self._end_if_due()

        def _end_if_due(self):
            if self.position >= inputs and not (self.needs_chance or self.outcome):
                self.request, self.outcome = None, Outcome((), "cut_short")

    referee.Match = ShortMatch
    try:
        yield
    finally:
        referee.Match = Match
