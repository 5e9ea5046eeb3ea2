"""Files from every release still open. To add those of a new one: python -m tests.old_files"""

import asyncio
import gzip
from pathlib import Path

import pytest

from client.cli import main
from client.options import PlayerOptions
from client.session import start
from client.storage import files
from client.storage.preferences import data_folder
from host.audit import verify
from net.identity import fingerprint
from net.ledger.entries import FORMAT
from rules.core.library import game_ids, game_info
from tests.programs import PATIENCE

HERE = Path(__file__).parent


def kept(kind):
    return pytest.mark.parametrize("name", sorted(path.name for path in HERE.glob(f"*.{kind}.gz")))


def unpacked(name, folder):
    (path := folder / name.removesuffix(".gz")).write_bytes(
        gzip.decompress((HERE / name).read_bytes())
    )
    return path


@pytest.mark.parametrize("kind", ["save", "record"])
@pytest.mark.parametrize("game", game_ids())
def test_the_current_format_and_edition_have_their_files(game, kind):
    assert (HERE / f"format{FORMAT}-{game}-edition{game_info(game).edition}.{kind}.gz").exists()


@kept("record")
def test_a_record_verifies_and_replays(name, tmp_path, capsys):
    path = unpacked(name, tmp_path)
    assert verify(path).verdict == "fair"
    assert main(["replay", str(path), "--plain", "--lang", "en"]) == 0
    assert "East" in capsys.readouterr().out


@kept("save")
def test_a_save_resumes_and_finishes(name, tmp_path):
    async def finish():
        async with start.resume(
            unpacked(name, tmp_path), PlayerOptions(bot="casual", pace=0)
        ) as session:
            while not session.verdicts:
                await asyncio.sleep(0.01)
            return list(session.verdicts.values())

    assert asyncio.run(asyncio.wait_for(finish(), PATIENCE)) == ["fair"]


def test_a_key_is_still_found_by_its_name():
    (data_folder() / "keys").mkdir(parents=True)
    (data_folder() / "keys" / "zoe-d6ad569c.key").write_text(f"paravent key 1\n{'ab' * 32}\n")
    assert fingerprint(files.player_key("Zoé").public) == "5354 1c83 5300 21ef"
