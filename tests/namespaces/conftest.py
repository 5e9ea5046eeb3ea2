import os

import pytest

from tests.namespaces.lab import Lab, lacking
from tests.namespaces.networks import PUBLIC, Home, Network, SshServer


def give_up(reason):
    if os.environ.get("PARAVENT_CI") == "1":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def need(*programs):
    if reason := lacking(*programs):
        give_up(reason)


@pytest.fixture
def lab(tmp_path):
    need("ip", "ss", "mount")
    try:
        made = Lab(tmp_path)
    except OSError as error:  # root in a container, without the right to make namespaces
        give_up(str(error))
    yield made
    made.close()


@pytest.fixture
def lan(lab):
    return Network(lab, "192.168.1.")


@pytest.fixture
def internet(lab):
    return Network(lab, f"{PUBLIC}.")


@pytest.fixture
def home(internet):
    need("nft", "miniupnpd")
    return Home(internet)


@pytest.fixture
def laptop(home):
    return home.machine("laptop")


@pytest.fixture
def friend(internet):
    return internet.machine("friend")


@pytest.fixture
def server(internet):
    need("ssh", "ssh-keygen", "sshd")
    return SshServer(internet)


@pytest.fixture
def tunnel(server, laptop):
    """What to give `--tunnel` on the laptop, once the server is started."""
    server.be_known_to(laptop)
    server.let_in(laptop)
    return f"root@{server.NAME}"
