"""Each edition plays its stored games as it always has, and those games reach every rule."""

import pytest

from rules.core.catalog import load_texts
from rules.dalek import INFO
from rules.dalek.allies import ALLIES
from rules.dalek.components import WEAPONS
from rules.dalek.specials import SPECIALS
from tests.rules.arranged_digests import Seen, check_arranged_digests
from tests.rules.digests import check_digests


def arrange(g, seed):
    """A team with tokens and neutralisers, some of it hard to kill, with Davros on his way."""
    g.drawn = g.until_davros - 2 - seed % 9
    for seat, lord in enumerate(g.lords):
        lord.life = lord.full_life = 4 if seat % 2 else 40
        lord.tokens = "rybgom"[seat::2]
    g.lords[0].neutralisers = seed % 3
    if seed % 5 < 2:
        for weapon in [weapon for weapon in g.armoury if weapon not in WEAPONS[4:7]]:
            g.armoury.remove(weapon)
        for card in [card for card in g.pool if card.startswith(("comm", "in_", "scien", "warr"))]:
            g.pool.remove(card)


@pytest.mark.parametrize("edition", range(1, INFO.edition + 1))
def test_an_edition_never_changes(edition, monkeypatch):
    seen = Seen(monkeypatch)
    check_digests("dalek", edition)
    check_arranged_digests("dalek", edition, arrange)
    texts = load_texts("rules.dalek", "en")
    kinds = {key.split(".")[1] for key in texts if key.startswith("event.")}
    assert seen.kinds() == kinds - {"caught_tardis"}
    assert seen.values("call", "ally") == set(ALLIES)
    assert seen.values("special", "special") == set(SPECIALS)
    assert seen.values("armed", "weapon") == set(WEAPONS) - {"destructor"}
    assert seen.values("hurt", "cause") == {"fire", "engine", "torchwood"}
    assert seen.endings == {"victory", "dead", "ruins", "overrun", "bomb"}
