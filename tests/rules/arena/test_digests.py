"""Each edition plays its stored games as it always has, and those games reach every rule."""

import pytest

from rules.arena import INFO
from rules.arena.cells import CELLS
from rules.arena.state import SLOTS
from tests.rules.arena.ring import PACK
from tests.rules.arranged_digests import Seen
from tests.rules.digests import check_digests


@pytest.mark.parametrize("edition", range(1, INFO.edition + 1))
def test_an_edition_never_changes(edition, monkeypatch):
    seen = Seen(monkeypatch)
    check_digests("arena", edition)
    assert seen.values("entered", "alien") == set(PACK.alien)
    assert seen.values("played", "card") == set(PACK.dark_cards)
    assert seen.values("used", "card") == {*PACK.light_cards, None}
    assert seen.values("used", "cell") == {*CELLS, *SLOTS}
    assert seen.kinds() >= {"fizzled", "flushed", "reshuffled", "unseated", "already_black"}
    assert seen.endings >= {"knockout", "judges"}
