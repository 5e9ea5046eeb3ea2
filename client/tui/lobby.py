"""What stands in the board's place until the game starts: the invite and the seats."""

from client.i18n.games import about
from client.model import TableSnapshot
from client.presenter.log import worded
from client.presenter.status import join_command, seating, settings, terms
from client.term.canvas import Canvas, Rich, seat_style
from rules.core.catalog import Catalog


def draw_lobby(canvas: Canvas, snapshot: TableSnapshot, texts: Catalog) -> int:
    """Returns the rows that it needs. What matters least comes last, in case they are cut."""
    text, lang = texts.text, texts.lang
    gap = int(canvas.height >= 16)
    page = canvas.part(1, 0, canvas.width - 2, canvas.height)
    y = gap
    if snapshot.invite:
        y = page.paragraph(0, y, text("lobby.invite"))
        y = page.paragraph(2, y + gap, join_command(snapshot.invite), "key") + gap
    elif not snapshot.held_up:
        y = page.paragraph(0, y, text("lobby.guest")) + gap
    seats = seating(snapshot, lang)
    rows = len(seats) if len(seats) <= 2 else (len(seats) + 1) // 2
    column = min(page.width // 2, 36)
    for seat, line in enumerate(seats):
        style = seat_style(seat) if seat < len(snapshot.players) else "dim"
        x, row = seat // rows * column, y + seat % rows
        page.text(x, row, [f"{seat + 1}. ", (line, style)], width=column - 1)
    y += rows + gap
    lines: list[Rich] = [worded(phrase, lang) for phrase in snapshot.reach]
    if unusual := terms(snapshot, lang):
        lines.insert(0, [(" ".join(unusual), "warn")])
    if snapshot.watch_invite:
        lines.append(text("lobby.to_watch", command=join_command(snapshot.watch_invite, True)))
    if snapshot.spectators:
        lines.append(text("seating.spectators", count=snapshot.spectators))
    lines.append([(about(snapshot.game.info.id, lang).text("about.blurb"), "dim")])
    if options := settings(snapshot, lang):
        lines.append([(" · ".join(options), "dim")])
    for paragraph in lines:
        y = page.paragraph(0, y, paragraph, indent=2)
    return y + gap
