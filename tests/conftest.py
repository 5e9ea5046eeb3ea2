import pytest
from hypothesis import settings

from tests.programs import NO_RELAY, Users

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def apart_from_the_user(tmp_path, monkeypatch):
    monkeypatch.setenv("PARAVENT_HOME", str(tmp_path / "paravent"))
    monkeypatch.setenv("PARAVENT_NO_DISCOVERY", "1")
    monkeypatch.setenv("PARAVENT_RELAY", NO_RELAY)


@pytest.fixture
def users(tmp_path):
    started = Users(tmp_path)
    yield started
    started.close()
