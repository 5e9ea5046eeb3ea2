import hashlib
import json
from random import Random

import pytest

from rules.core.chance import Luck
from rules.core.library import load_game
from rules.core.match import Match
from rules.core.playout import Playout
from rules.cosmic.bots import CasualBot
from tests.rules.cosmic.effect_digests import stored_components


@pytest.mark.parametrize(
    ("seats", "seed", "digest"),
    [(3, 1, "1664f380b9eb"), (2, 3, "0560b1870b45"), (4, 8, "1e677e5b521a")],
)
def test_it_still_makes_the_same_moves_in_edition_1(seats, seed, digest):
    """It is the yardstick of the strong bot, and shares code with it."""
    game, luck, rng = load_game("cosmic", 1), Random(seed), Random(f"bots {seed}")
    setup = game.setup(seats, {}, stored_components(1), bots=range(seats))
    match, moves = Match(game, game.start(setup), Luck(luck)), hashlib.sha256()
    playout = Playout(match, [CasualBot(seat, setup, rng) for seat in range(seats)], luck)
    while not match.outcome:
        playout.show(match.take_happenings())
        match.apply(move := playout.next_input())
        one_answer = getattr(move, "seat", None), getattr(move, "answer", None)
        moves.update(json.dumps(getattr(move, "answers", one_answer), sort_keys=True).encode())
    assert moves.hexdigest()[:12] == digest
