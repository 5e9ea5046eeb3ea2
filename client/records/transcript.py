"""A replay in words, for the full screen and the printed transcript alike."""

import sys
from collections.abc import Iterator

from client.boards import board_for
from client.i18n import games
from client.i18n.messages import client_texts
from client.records import decisions, dice_stats, verdict
from client.records.dice_stats import Rolls
from client.records.replay import Replay
from client.term.progress import track
from client.term.stdio import say
from net.problem import Problem
from net.text import clean, name_key
from rules.core.state import REFEREE, SPECTATOR, Viewer

# What `--seat` takes, beside a name or a number.
ONLOOKERS = {"all": REFEREE, "spectator": SPECTATOR}


def print_replay(replay: Replay, viewer: Viewer) -> None:
    """The key decisions follow for a person at a terminal. A script isn't kept waiting for them."""
    say(*map(clean, transcript(replay, viewer)))
    if REFEREE not in replay.viewers:
        return
    say("")
    if sys.stdout.isatty():
        say(*map(clean, key_decisions(replay, viewer)))
    else:
        say(client_texts(replay.lang).text("decision.more"))


def transcript(replay: Replay, viewer: Viewer) -> Iterator[str]:
    text = client_texts(replay.lang).text
    title = games.title(replay.words.game_id, replay.lang)
    yield text("verdict.game", title=title, names=replay.names)
    yield from (viewer_name(replay, viewer), "")
    margin = len(str(len(replay.moments))) + 1
    for at in range(len(replay.moments)):
        for place, line in enumerate(replay.lines(at, viewer)):
            yield f"{'' if place else f'{at + 1}.':>{margin}} {line}"
    yield from ("", text("replay.last_board"))
    with replay.doubting(replay.moments[-1]):
        board = board_for(replay.words).describe(replay.showing(len(replay.moments) - 1, viewer))
    yield from (f"  {line}" for line in board)
    headline, *details = audit(replay)
    yield from ("", headline, *(f"  {line}" for line in details))
    if thrown := rolls(replay):
        yield from ("", luck_summary(replay, thrown))
    for each in thrown:
        counts = [
            text("luck.count", face=replay.words.face(face, len(each.counts)), count=count)
            for face, count in enumerate(each.counts, 1)
        ]
        yield f"  {luck_heading(replay, each)} {', '.join(counts)}."


def key_decisions(replay: Replay, viewer: Viewer) -> Iterator[str]:
    """It takes a while: the strong bot thinks through each move."""
    text = client_texts(replay.lang).text
    if REFEREE not in replay.viewers:
        yield text("decision.unfinished")
        return
    seats = decisions.seats_to_review(replay, viewer)
    moves = track(decisions.moves_of(replay, seats), text("decision.weighing"))
    found = decisions.most_important([decisions.weigh(replay, move) for move in moves])
    names = [replay.names[seat] for seat in seats]
    yield text("decision.heading" if found else "decision.none", names=names)
    for decision in found:
        first, *rest = decisions.describe(replay, decision)
        yield text("decision.step", step=decision.at + 1, line=first)
        yield from (f"  {line}" for line in rest)


def viewer_name(replay: Replay, viewer: Viewer) -> str:
    text = client_texts(replay.lang).text
    if viewer is None or viewer == REFEREE:
        return text("replay.face_up" if viewer == REFEREE else "replay.spectator")
    return text("replay.seat", name=replay.names[viewer])


def audit(replay: Replay) -> list[str]:
    """The verdict, then what it rests on."""
    report, lang = replay.report, replay.lang
    headline = client_texts(lang).text("replay.verdict", verdict=verdict.headline(report, lang))
    return [headline, *verdict.details(report, lang)]


def rolls(replay: Replay) -> list[Rolls]:
    return dice_stats.rolls(replay.public_events(), len(replay.names))


def luck_summary(replay: Replay, thrown: list[Rolls]) -> str:
    strays = sum(len(each.strays) for each in thrown)
    key = "luck.strays" if strays else "luck.usual" if thrown else "luck.no_dice"
    return client_texts(replay.lang).text(
        key, strays=strays, games=round(1 / dice_stats.FALSE_ALARMS)
    )


def luck_heading(replay: Replay, each: Rolls) -> str:
    text = client_texts(replay.lang).text
    name = text("luck.table") if each.seat is None else replay.names[each.seat]
    return text("luck.rolls", name=name, dice=sum(each.counts), low=each.low, high=each.high)


def viewer_named(replay: Replay, typed: str) -> Viewer:
    known: dict[str, Viewer] = {str(seat + 1): seat for seat in range(len(replay.names))}
    known |= ONLOOKERS | {name_key(name): seat for name, seat in replay.seats_by_name.items()}
    if (key := name_key(typed.strip())) not in known:
        raise Problem("replay_seat", seat=typed, known=[*replay.seats_by_name, *ONLOOKERS])
    if known[key] not in replay.viewers:
        raise Problem("refused", why=client_texts(replay.lang).text("replay.one_view"))
    return known[key]
