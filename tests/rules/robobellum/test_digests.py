"""Each edition plays its stored games as it always has, and those games reach every rule."""

import pytest

from rules.robobellum import INFO
from tests.rules.arranged_digests import Seen, check_arranged_digests
from tests.rules.digests import check_digests


def arrange(g, seed):
    """The end of a wave, for commandos with ammo enough to get there."""
    g.wave, g.phase = 1 if g.waves == 1 else 2 + seed // 12 % 2, "attack"
    g.versus = len(g.commandos) > 1 and seed % 12 < 6
    g.reloads = True
    g.magazine = 12
    for seat, commando in enumerate(g.commandos):
        commando.ammo, commando.zombies = (
            g.magazine - (seed + seat) % 3 % 2,
            (1, 2, 3)[: seed % 5 or 1],
        )
    if seed % 24 in (7, 8):
        g.phase, g.finished, g.magazine = "end_wave", tuple(range(len(g.commandos))), 3
        for commando in g.commandos:
            commando.ammo = g.magazine - (seed % 24 == 8)


@pytest.mark.parametrize("edition", range(1, INFO.edition + 1))
def test_an_edition_never_changes(edition, monkeypatch):
    seen = Seen(monkeypatch)
    check_digests("robobellum", edition)
    check_arranged_digests("robobellum", edition, arrange)
    assert seen.kinds() >= {"critical", "reloaded", "fell", "cleared", "initiative"}
    assert seen.kinds() >= {"resupplied", "head_start", "stole", "spared"}
    assert seen.endings == {"cleared", "overrun", "survived", "wiped_out", "most_ammo"}
