"""`paravent replay`: the moments of a record, its screen, its transcript and its dice."""

import asyncio
from math import comb
from random import Random

import pytest

from client.boards import board_for, render
from client.records import dice_stats
from client.records.replay import Replay
from client.tui import replay as replay_screen
from client.tui.replay import watch
from host.audit import record_items
from net.files.record import Received
from net.ledger.live_checks import read_update
from net.problem import Problem
from rules.core.library import game_ids, load_game
from rules.core.observation import Observation
from rules.core.seat_update import SeatUpdate
from rules.core.state import REFEREE, SPECTATOR
from tests.client.terminal import terminal
from tests.world import World


def unfinished(folder, game="arena", entries=25):
    """The second seat's record of a game that is still on."""
    world = World(game, 2).start()
    world.play(until=lambda: len(world.table.ledger) >= entries)
    return world.players[1].record(folder)


def on_screen(replay, script, columns=80, rows=24):
    async def run():
        async with terminal(watch(replay, replay.viewers[0]), columns, rows) as screen:
            await script(screen)

    asyncio.run(run())


def lines_of(replay, viewer):
    return [line for at in range(len(replay.moments)) for line in replay.lines(at, viewer)]


def step_of(screen):
    return int(screen.text.partition("Step ")[2].split()[0])


@pytest.mark.parametrize("game", game_ids())
def test_any_moment_of_any_game_shows_from_any_seat(game, record_of):
    replay = Replay(record_of(game), "fr")
    board, last = board_for(replay.words), len(replay.moments) - 1
    assert replay.viewers == [REFEREE, *range(len(replay.names)), SPECTATOR]
    for viewer in replay.viewers:
        assert replay.lines(last, viewer)[-1] == replay.words.ending(replay.report.outcome)
        for at in (*range(0, last, last // 8 + 1), last):
            assert str(render(board, replay.showing(at, viewer), 80, 16)).strip()
            assert board.describe(replay.showing(at, viewer))


def test_a_seats_view_is_what_it_was_told_at_the_table(record_of):
    path, seen, told = record_of("arena"), Observation((), {}), []
    for item in record_items(path):
        if isinstance(item, Received) and item.told.update:
            seen = read_update(item.told.update, SeatUpdate).after(seen)
            told.append({key: field for key, field in seen.view.items() if field is not None})
    shown = [moment.views[0] for moment in Replay(path, "en").moments]
    assert [{k: v for k, v in view.items() if v is not None} for view in shown] == told


def test_face_up_tells_what_was_hidden(record_of):
    replay = Replay(record_of("cosmic"), "en")
    lines = [lines_of(replay, viewer) for viewer in replay.viewers]
    assert all(one != other for n, one in enumerate(lines) for other in lines[:n])


def test_seeking_never_runs_the_rules(record_of, monkeypatch):
    replay = Replay(record_of("arena"), "en")
    for rule in ("step", "view"):
        monkeypatch.setattr(type(load_game("arena")), rule, None)
    at = replay.step(len(replay.moments) - 1, 1, -1)
    assert replay.showing(at, 1).view is replay.moments[at].views[1]


def test_keys_go_forward_back_and_anywhere(record_of):
    replay = Replay(record_of("arena"), "en")
    last = len(replay.moments)

    async def script(screen):
        first = screen.text
        assert "Everything face up" in screen.lines[0] and "verified fair" in screen.lines[0]
        for keys, step in (
            (["left"], 1),
            (["right", "right", "left"], 2),
            (["pagedown"], 12),
            (["end", "right"], last),
            (["7", "enter"], 7),
            (["g", *"999", "enter"], last),
        ):
            await screen.press(*keys)
            assert step_of(screen) == step
        assert replay.lines(last - 1, REFEREE)[-1] in screen.text
        await screen.press("home")
        assert screen.text == first
        await screen.press("g", *"ROLLS", "enter")
        found = step_of(screen)
        assert "rolls" in " ".join(replay.lines(found - 1, REFEREE))
        await screen.press("n")
        assert step_of(screen) > found
        await screen.press("g", *"unicorn", "enter")
        assert "Nothing matches" in screen.text
        await screen.click((78, screen.find("Step ")[1]))
        assert step_of(screen) == last
        await screen.press("escape")
        await screen.ended()

    on_screen(replay, script)


def test_autoplay_stops_at_the_end_and_at_a_key(record_of, monkeypatch):
    replay = Replay(record_of("robobellum", "strong"), "en")

    async def script(screen):
        monkeypatch.setattr(replay_screen, "PACES", (60,) * 6)
        await screen.press(" ")
        assert "Space pause" in screen.lines[-1]
        await screen.press("left")
        assert "Space play" in screen.lines[-1]
        monkeypatch.setattr(replay_screen, "PACES", (0.001,) * 6)
        await screen.press(" ")
        await screen.until(lambda: step_of(screen) == len(replay.moments))
        assert "Space play" in screen.lines[-1]

    on_screen(replay, script)


@pytest.mark.parametrize("size", [(60, 20), (120, 40), (160, 50)])
def test_seats_and_pages(size, record_of):
    async def script(screen):
        await screen.press("pagedown", "pagedown", "tab")
        assert "As Bot 1 saw" in screen.lines[0]
        at = step_of(screen)
        await screen.press("v", "down", "enter")
        assert "As Bot 2 saw" in screen.lines[0] and step_of(screen) == at
        await screen.press("f")
        assert "Verdict: fair." in screen.text and "Bot 1 rolled" in screen.text
        for key, title in (("l", "The game up to here"), ("?", "Help"), ("r", "Look up")):
            await screen.press("escape", key)
            assert title in screen.lines[1]

    on_screen(Replay(record_of("arena"), "en"), script, *size)


def test_the_transcript_has_every_line_then_the_verdict_and_the_dice(paravent, record_of):
    path = record_of("arena")
    status, out, _ = paravent("replay", path, "--plain", "--seat", "bot 2")
    assert status == 0 and "As Bot 2 saw it" in out
    told = lines_of(Replay(path, "en"), 1)
    for line in (*told, "Verdict: fair.", "chance allows"):
        _, found, out = out.partition(line)
        assert found


def test_the_first_screen_comes_before_the_record_is_read(record_of, monkeypatch):
    path = record_of("arena")
    replay, whole = Replay(path, "en", whole=False), Replay(path, "en")
    assert len(replay.moments) == 1 and replay.viewers == whole.viewers

    async def script(screen):
        assert "checking: " in screen.lines[0] and "Step 1 of 1+" in screen.text
        await screen.press("end")
        assert "Checking the record…" in screen.text
        monkeypatch.undo()
        await screen.until(lambda: step_of(screen) == len(whole.moments))
        assert "verified fair" in screen.lines[0] and replay.moments == whole.moments

    monkeypatch.setattr(replay, "load_entry", lambda: None)
    on_screen(replay, script)


def test_an_unfinished_record_shows_only_its_own_seat(paravent, refusal, tmp_path):
    path = unfinished(tmp_path)
    assert Replay(path, "en").viewers == [1]
    out = paravent("replay", path).out
    assert "As East saw it" in out and "Verdict: unfinished" in out
    assert "has ended" in refusal("replay", path, "--seat", "all")
    assert "North, East" in refusal("replay", path, "--seat", "South")


def test_an_altered_record_stops_at_its_fault(paravent, record_of, tmp_path):
    content = bytearray(record_of("arena").read_bytes())
    content[len(content) // 2] ^= 1
    (path := tmp_path / "altered").write_bytes(content)
    replay = Replay(path, "en")
    assert replay.viewers == [0] and 0 < replay.moments[-1].entry < replay.report.entry
    assert "Verdict: INVALID" in paravent("replay", path).out


def test_a_file_with_nothing_to_show_gets_one_sentence(refusal, record_of, tmp_path):
    path, whole = tmp_path / "x\x1b[31m.record", record_of("arena").read_bytes()
    assert "No such file" in refusal("replay", path)
    assert "no record yet" in refusal("replay")
    for content, said in (
        (b"", "not a Paravent record"),
        (Random(1).randbytes(999), "not a Paravent record"),
        (whole[:40], "holds no game"),
        (whole[:600], "holds no game"),
        (whole[:30] + bytes(reversed(whole[30:])), "altered"),
    ):
        path.write_bytes(content)
        assert said in refusal("replay", path)


def test_what_a_host_made_up_reaches_no_terminal(paravent, monkeypatch, tmp_path):
    game = type(load_game("robobellum"))
    view = game.view
    with monkeypatch.context() as lying:
        lying.setattr(game, "view", lambda *given: view(*given) | {"wave": "9\x1b[2J\x07\u202e9"})
        path = unfinished(tmp_path, "robobellum", 6)
    out = paravent("replay", path).out
    assert "9[2J9" in out and out.replace("\n", "").isprintable()


def test_a_view_that_makes_no_sense_gets_one_sentence(refusal, monkeypatch, tmp_path):
    with monkeypatch.context() as lying:
        lying.setattr(type(load_game("robobellum")), "view", lambda *_: {"zombies": 3})
        path = unfinished(tmp_path, "robobellum", 6)
    assert "makes no sense" in refusal("replay", path)
    with pytest.raises(Problem, match="replay_nonsense"):
        on_screen(Replay(path, "en"), lambda screen: screen.ended())


def test_an_absurd_pack_in_a_header_is_refused(paravent, refusal, monkeypatch, tmp_path):
    game = load_game("robobellum")
    setup = game.setup(2)
    with monkeypatch.context() as unchecked:
        unchecked.setattr(game, "own_components", {**game.own_components, "waves": 10**15})
        unchecked.setattr(type(game), "setup", lambda *_, **__: setup)
        world = World("robobellum", 2).start()
        begun = world.players[1].record(tmp_path).rename(tmp_path / "begun")
        world.abandon()
    ended = world.players[1].record(tmp_path)
    for path in (begun, ended):
        assert "can't be shown: waves: this should be at most" in refusal("replay", path)
    assert paravent("verify", ended).status == 2


def dice(seat, values):
    return {"kind": "dice", "seat": seat, "sides": 6, "values": tuple(values)}


@pytest.mark.parametrize(("count", "sides"), [(1, 6), (30, 2), (87, 6), (400, 8)])
def test_the_range_is_the_narrowest_with_that_risk(count, sides):
    chances = [comb(count, n) * (sides - 1) ** (count - n) / sides**count for n in range(count + 1)]
    low, high = dice_stats.allowed(count, sides, 0.002)
    assert sum(chances[:low]) <= 0.001 < sum(chances[: low + 1])
    assert sum(chances[high + 1 :]) <= 0.001 < sum(chances[high:])


def test_loaded_dice_stand_out_and_fair_ones_seldom_do():
    rng, faces, alarms = Random(1), range(1, 7), 0
    for _ in range(500):
        thrown = dice_stats.rolls(
            [dice(seat, rng.choices(faces, k=120)) for seat in (0, 1, None)], 2
        )
        alarms += any(each.strays for each in thrown)
    assert alarms <= 500 * dice_stats.FALSE_ALARMS * 2
    loaded = dice(1, [*faces, 6] * 60)
    fair, cheat = dice_stats.rolls([loaded, dice(0, [*faces] * 70)], 2)
    assert (fair.seat, fair.strays, cheat.seat, cheat.strays) == (0, [], 1, [6])
