"""The audit's verdict, and each seat's dice drawn against the range that chance allows."""

from collections.abc import Iterator

from client.i18n.messages import client_texts
from client.records.dice_stats import Rolls
from client.records.replay import Replay
from client.records.transcript import audit, luck_heading, luck_summary, rolls
from client.term.canvas import Rich, Span, pad, width_of
from client.tui.toolkit.overlays import wrapped

LONGEST_GAUGE = 48


def fairness_lines(replay: Replay, width: int) -> list[Rich]:
    text, thrown = client_texts(replay.lang).text, rolls(replay)
    verdict, *details = audit(replay)
    lines: list[Rich] = [*wrapped([[(verdict, "title")], luck_summary(replay, thrown)], width)]
    if thrown:
        lines += wrapped([[(text("luck.legend"), "dim")]], width)
    for each in thrown:
        lines += ["", *wrapped([[(luck_heading(replay, each), "bold")]], width)]
        lines += _gauges(replay, each, width)
    if details:
        lines += ["", [(text("replay.checked"), "title")], *wrapped(details, width, indent=2)]
    return lines


def _gauges(replay: Replay, each: Rolls, width: int) -> Iterator[Rich]:
    faces = [replay.words.face(face, len(each.counts)) for face in range(1, len(each.counts) + 1)]
    margin, top = max(map(width_of, faces)), max(each.high, *each.counts) * 1.15
    length = max(min(width - margin - 14, LONGEST_GAUGE), 10)

    def column(count: int) -> int:
        return round(count / top * (length - 1))

    for face, count in zip(faces, each.counts, strict=True):
        band = range(column(each.low), column(each.high) + 1)
        cells: list[Span] = [("━", "") if x in band else ("·", "dim") for x in range(length)]
        is_stray = not each.low <= count <= each.high
        cells[column(count)] = ("!", "bad") if is_stray else ("●", "key")
        yield [f"  {pad(face, margin)}  ", *cells, (f" {count:>5}", "bad" if is_stray else "")]
