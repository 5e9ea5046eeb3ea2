"""Records of earlier releases that are unfinished or disputed. tests/old_files has the others."""

import gzip
from pathlib import Path

import pytest

from client.records import transcript
from client.records.replay import Replay
from tests import old_files
from tests.client.commands.test_replay import on_screen

RECORDS = sorted(Path(old_files.__file__).parent.glob("*/*.record.gz"))


@pytest.mark.parametrize("kept", RECORDS, ids=lambda path: path.name)
def test_it_is_shown_as_a_transcript_and_on_the_screen(kept, tmp_path):
    (path := tmp_path / kept.stem).write_bytes(gzip.decompress(kept.read_bytes()))
    replay = Replay(path, "en")
    said = "\n".join(transcript.transcript(replay, replay.viewers[0]))
    assert "Verdict: unfinished" in said or "Verdict: disputed" in said

    async def script(screen):
        await screen.press("end")
        assert f"Step {len(replay.moments)} of" in screen.text

    on_screen(replay, script)
