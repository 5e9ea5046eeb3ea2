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
from host.audit import compare, verify
from host.save import Item
from net.files.journal import Journal
from net.identity import fingerprint
from net.ledger.entries import FORMAT
from rules.core.library import game_ids, game_info
from tests.programs import PATIENCE
from tests.world import Disk, World

HERE = Path(__file__).parent
# In these, a table of format 1 went on without a guest's share. That release called them fair.
WENT_ON_ALONE = {f"format1-{game}-edition1.record.gz" for game in game_ids()}


def kept(kind):
    return pytest.mark.parametrize("name", sorted(path.name for path in HERE.glob(f"*.{kind}.gz")))


def unpacked(name, folder):
    (path := folder / Path(name).stem).write_bytes(gzip.decompress((HERE / name).read_bytes()))
    return path


@pytest.mark.parametrize("kind", ["save", "record"])
@pytest.mark.parametrize("game", game_ids())
def test_the_current_format_and_edition_have_their_files(game, kind):
    assert (HERE / f"format{FORMAT}-{game}-edition{game_info(game).edition}.{kind}.gz").exists()


@kept("record")
def test_a_record_verifies_and_replays(name, tmp_path, capsys):
    path = unpacked(name, tmp_path)
    assert verify(path).verdict == ("disputed" if name in WENT_ON_ALONE else "fair")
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


@pytest.mark.parametrize(
    ("name", "cause"),
    [("left-out", "left_out"), ("stand-in", "stand_in"), ("timer", "timer"), ("window", "timer")],
)
def test_what_format_1_took_on_the_hosts_word_is_now_disputed(name, cause, tmp_path):
    report = verify(unpacked(f"hosts_word/{name}.record.gz", tmp_path))
    assert report.verdict == "disputed"
    assert cause in {each.cause for each in report.ledger.roster.disputes}


@pytest.mark.parametrize("game", game_ids())
def test_a_game_of_format_1_is_finished_with_its_guest_and_both_records_are_fair(game, tmp_path):
    """Arena and Cosmic were left with the guest's choice sealed."""
    world = World(game, seed=2)
    host, guest = world.players
    world.disk = Disk(unpacked(f"in_play/{game}.save.gz", tmp_path).read_bytes())
    guest.disk = Disk(unpacked(f"in_play/{game}.record.gz", tmp_path).read_bytes())
    world.config = Journal(world.disk, "save", Item, Path())[0]
    world.level = "casual"
    world.start().play()
    reports = [player.audit(tmp_path) for player in (host, guest)]
    compare(reports)
    assert [report.verdict for report in reports] == ["fair", "fair"]
    assert (reports[1].ledger.header.format, reports[1].ledger.header.terms.edition) == (1, 1)
    for disk in (world.disk, guest.disk):
        assert disk.getvalue().partition(b"\n")[0].endswith(b" %d" % FORMAT)
