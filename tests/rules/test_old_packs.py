"""Packs that the first release wrote, each with one value edited, still open whole."""

import gzip
from pathlib import Path

import pytest

from client.bots.loader import bot_factory
from client.session.simulation import play_game
from rules.core.library import load_game
from rules.core.packs import parse_pack

EDITS = {
    "arena": lambda pack: pack.dark[0].copies == 3,
    "dalek": lambda pack: pack.life == 9,
    "incursions": lambda pack: pack.temples == 4,
    "robobellum": lambda pack: pack.waves == 2,
}


@pytest.mark.parametrize("game_id", EDITS)
def test_an_old_pack_keeps_its_edit_and_can_be_played(game_id):
    stored = Path(__file__).with_name("old_packs") / f"{game_id}.toml.gz"
    game, pack = load_game(game_id), parse_pack(gzip.decompress(stored.read_bytes()).decode())
    setup = game.setup(2, {}, pack)
    assert EDITS[game_id](setup.components)
    assert play_game(game, setup, [bot_factory(game, "random")] * 2, seed=1)[1]
