import json

import pytest

from rules.cosmic import INFO
from rules.cosmic.content import EFFECTS
from tests.rules.cosmic.effect_digests import path_of, play, stored_components
from tests.rules.digests import check_digests

EDITIONS = range(1, INFO.edition + 1)


@pytest.mark.parametrize("edition", EDITIONS)
def test_stored_whole_games_still_play_the_same(edition):
    check_digests("cosmic", edition)


@pytest.mark.parametrize("edition", EDITIONS)
def test_stored_games_that_fire_every_effect_still_play_the_same(edition):
    components, fired = stored_components(edition), set()
    for case in json.loads(path_of(edition).read_text("utf-8")):
        digest, met = play(edition, components, case)
        assert digest == case["digest"], f"edition {edition} has changed: {case}"
        fired |= met
    later_moons = {each.source for each in EFFECTS.values() if each.kind == "moon"}
    later_moons -= {f"moon:{name}" for name in components["moons"]}
    assert EFFECTS.keys() - later_moons - fired == set()
