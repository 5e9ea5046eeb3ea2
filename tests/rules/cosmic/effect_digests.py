"""Short seeded games, picked so that between them they fire every effect of an edition.

    python -m tests.rules.cosmic.effect_digests EDITION

plays a thousand and stores the digests of the fewest that meet every effect and kind of event.
Each has only a few moons in its pack, so that all of them come into play. The components are
those stored by `tests.rules.digests`.
"""

import json
import random
import sys
from unittest.mock import patch

from rules.core.library import load_game
from tests.rules import digests

CANDIDATES = 1000
INPUTS = 400


def path_of(edition):
    return digests.digests_path("cosmic", edition).with_suffix(".effects.json")


def stored_components(edition):
    return json.loads(digests.digests_path("cosmic", edition).read_text("utf-8"))["components"]


def play(edition, components, case):
    """The game's digest, and the ids of the effects and the kinds of the events that it met."""
    game, met = load_game("cosmic", edition), set()
    pack = components | {"moons": {name: components["moons"][name] for name in case["moons"]}}
    setup = game.setup(case["seats"], {"window": "10"}, pack, edition, case["bots"])
    events_for = digests.events_for

    def noting(happenings, viewer):
        events = events_for(happenings, viewer)
        if viewer == digests.REFEREE:
            met.update(map(_label, events))
        return events

    with patch.object(digests, "events_for", noting):
        return digests.digest_game(game, setup, case["seed"], most_inputs=INPUTS), met


def _label(event):
    match event:
        case {"kind": "effect", "source": source}:
            return source
        case {"kind": "fault", "moon": moon}:
            return f"moon:{moon}"
    return event["kind"]


def _candidate(seed, moons):
    rng, seats = random.Random(seed), 2 + seed % 5
    names = sorted(rng.sample(sorted(moons), 2 * seats + 3))
    return {"seed": seed, "seats": seats, "bots": [*range(2, seats, 3)], "moons": names}


def store(edition):
    components = stored_components(edition)
    cases = [_candidate(seed, components["moons"]) for seed in range(CANDIDATES)]
    played = [(case, *play(edition, components, case)) for case in cases]
    wanted, kept = set().union(*[met for _, _, met in played]), []
    while wanted:
        case, digest, met = max(played, key=lambda each: len(each[2] & wanted))
        kept.append(json.dumps(case | {"digest": digest}))
        wanted -= met
    path_of(edition).write_text("[\n" + ",\n".join(kept) + "\n]\n", encoding="utf-8")


if __name__ == "__main__":
    store(int(sys.argv[1]))
