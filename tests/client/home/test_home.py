"""The home screen, by keys and in numbered lines."""

import asyncio
import subprocess
import sys
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from client.home import run_home
from client.home.screen import browse
from client.storage import files
from client.storage.preferences import default_name, prefer
from net.reach import discovery
from net.reach.discovery import Nearby
from rules.core.packs import own_pack
from tests.client.commands.test_history import stored
from tests.client.terminal import terminal


@pytest.fixture
def at_home(monkeypatch):
    monkeypatch.setattr("client.launch.can_fill_screen", lambda: True)
    prefer("name", "North")

    def run(script, columns=80, rows=24, lang="en"):
        async def visiting():
            async with terminal(run_home(lang, False, browse), columns, rows) as screen:
                await script(screen)

        asyncio.run(visiting())

    return run


async def take(screen, *names):
    for name in names:
        await screen.type(name)
        await screen.press("enter")


async def leave_table(screen):
    await screen.press("c-c")
    await screen.wait_for("PARAVENT")


@pytest.mark.parametrize(
    ("columns", "rows", "lang"), [(80, 24, "en"), (120, 40, "en"), (60, 20, "fr")]
)
def test_the_first_screen(at_home, columns, rows, lang):
    async def script(screen):
        screen.matches(f"home-{columns}x{rows}")

    at_home(script, columns, rows, lang)


def test_a_game_is_set_up_left_resumed_and_watched(at_home):
    async def script(screen):
        await take(screen, "robo", "difficulty", "deadly", "play")
        await screen.wait_for("Your move, North")
        table = screen.lines[1:14]
        assert "Spare rounds" in table[0] and "▮" not in table[0]
        await leave_table(screen)
        assert "The game is saved" in screen.text
        await screen.press("escape")
        await take(screen, "unfinished")
        assert "Robobellum Commando  North" in screen.selected
        await screen.press("enter")
        await screen.wait_for("Your move, North")
        assert screen.lines[1:14] == table
        await leave_table(screen)
        await screen.press("escape")
        await take(screen, "past game", "unfinished")
        await screen.wait_for("As North saw it")
        await leave_table(screen)
        await screen.press("c-c")
        await screen.ended()

    at_home(script)


def test_a_hosted_table_shows_its_invite(at_home):
    async def script(screen):
        await take(screen, "arena", "host", "open the")
        assert "On this network" in screen.text and "Anywhere on the internet" in screen.text
        await take(screen, "another", "this machine")
        await screen.wait_for("paravent join 127.0.0.1")
        assert screen.selected == "Copy the invite"

    at_home(script)


def test_a_pasted_invite_joins_and_the_seat_can_be_taken_back(at_home, users):
    _, invitation = users.host("robobellum", "--seats", 2)

    async def script(screen):
        await screen.paste(f"paravent join {invitation['invite']}")
        await screen.press("enter")
        await screen.wait_for("Wave 1")
        await screen.press("c-c")
        await screen.wait_for("Leave, and keep my seat")
        await screen.press("down", "down", "enter")
        await screen.wait_for("Your seat is kept")
        await take(screen, "unfinished", "host, North")
        await screen.wait_for("Wave 1")

    at_home(script)


def test_a_bad_invite_is_explained_and_kept(at_home):
    async def script(screen):
        await take(screen, "join", "paste", "42-comet-lantern-ottre")
        assert "otter" in screen.text and "42-comet-lantern-ottre" in screen.text

    at_home(script)


def test_nearby_tables_appear_while_the_menu_is_open(at_home, monkeypatch):
    around = SimpleNamespace(tables=[])

    @asynccontextmanager
    async def watch(around_changed):
        around.changed = around_changed
        yield around
        around.changed = None

    monkeypatch.setattr(discovery, "watch", watch)

    async def script(screen):
        await take(screen, "join")
        around.tables = [Nearby(42, "cosmic", "East", ()), Nearby(7, "chess", "West", ())]
        around.changed()
        await screen.wait_for("chess, at West's table")
        await take(screen, "cosmic")
        assert "│ 42-" in screen.text

    at_home(script)


def test_options_follow_the_number_of_players(at_home):
    async def script(screen):
        await take(screen, "robo", "players", "3")
        assert "Classic" not in screen.text and "Bots' level" in screen.text
        await take(screen, "mode", "classic")
        assert "─ Mode" in screen.text and "choose" not in screen.lines[-1]

    at_home(script)


def test_a_pack_is_checked_when_it_is_chosen(at_home, tmp_path):
    pack = tmp_path / "my box.toml"
    pack.write_text(own_pack("robobellum").replace("magazine = 3", "magazine = 60"))

    async def script(screen):
        await take(screen, "robo", "components", f"'{pack}'")
        assert "magazine: this should be at most 6" in screen.text
        pack.write_text(pack.read_text().replace("= 60", "= 5").replace("easy = 3", "easy = 5"))
        await screen.press("enter")
        assert "my box.toml" in screen.text
        await take(screen, "play")
        await screen.wait_for("▮▮▮▮▮ 5")

    at_home(script)


def test_the_rules_and_a_lesson_lead_back(at_home):
    async def script(screen):
        await take(screen, "arena", "rules", "ambush")
        assert "Gnak" in screen.text
        await screen.press("escape", "escape")
        await take(screen, "learn")
        await screen.wait_for("Begin the lesson")
        await leave_table(screen)
        assert screen.selected.startswith("Learn")

    at_home(script)


def test_the_name_and_the_language_hold_for_later_commands(at_home, paravent):
    async def script(screen):
        await take(screen, "your name")
        await screen.press("c-u", "enter")
        assert "A name needs" in screen.text
        await take(screen, " Zoé  B ", "language", "fran")
        assert "Votre nom : Zoé B" in screen.text

    at_home(script)
    assert default_name() == "Zoé B"
    assert "joueurs" in paravent("games").out
    assert "players" in paravent("games", "--lang", "en").out


def test_line_mode_plays_a_game_and_comes_back(paravent):
    typed = ["99", "zzz", "? 1", "robo", "difficulty", "deadly", "1", "", "/quit", "0", "past", "2"]
    status, out, _ = paravent("--plain", typed=typed)
    assert status == 0 and len(files.saves()) == 1
    for line in (
        "  1. Alien Arena", "Type a number from 1 to", "No line matches", "For 2 players",
        "(chosen)", "Your attack", "The game is saved", "unfinished  unchecked",
        "Verdict: unfinished",
    ):  # fmt: skip
        _, found, out = out.partition(line)
        assert found, line


def test_line_mode_fills_blanks(paravent):
    out = paravent(typed=["your name", "x" * 30, "East", "join", "1", "nonsense", "", "/quit"]).out
    assert "A name needs" in out and "Your name: East" in out and "42-comet" in out


def test_help_imports_none_of_the_heavy_libraries():
    check = """
import contextlib, sys
from client.cli import COMMANDS, main
for command in ((), *zip(COMMANDS)):
    with contextlib.suppress(SystemExit):
        main([*command, "--help"])
print({"websockets", "msgpack", "prompt_toolkit", "cryptography"} & {*sys.modules}, file=sys.stderr)
"""
    ran = subprocess.run([sys.executable, "-c", check], capture_output=True)
    assert ran.stderr.strip() == b"set()" and b"usage: paravent replay" in ran.stdout


def test_a_past_game_is_verified_and_replayed_with_one_key(at_home):
    stored("arena")

    async def script(screen):
        await take(screen, "past games")
        assert "won  unchecked  North, East" in screen.selected
        await screen.press("tab")
        await screen.wait_for("Verdict: fair")
        await screen.press("escape")
        assert "won  fair" in screen.selected
        await screen.press("enter")
        await screen.wait_for("Everything face up")
        await leave_table(screen)
        await take(screen, "results")
        assert "Results of East" in screen.text

    at_home(script)


def test_line_mode_verifies_a_past_game(paravent):
    stored("robobellum")
    out = paravent(typed=["past", "/verify 1", "/verify robo", "/quit"]).out
    assert out.count("Verdict: fair") == 1 and "lost  fair" in out


def test_companions_get_seats_and_the_table_gets_rules(at_home):
    async def script(screen):
        await take(screen, "robo", "others", "Bob, B0b")
        assert "look too much alike" in screen.text
        await screen.press("c-u")
        await take(screen, "Bob; Cy", "taking a move", "never")
        shown = [" ".join(line.split()) for line in screen.lines]
        assert {"Players 3", "Others at this keyboard Bob, Cy"} <= {*shown}
        assert screen.selected.split()[-1] == "Never" and "Bots' level" not in screen.text

    at_home(script)
