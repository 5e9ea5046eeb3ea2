"""The fifteen cells that every board has, lit where a die can enter."""

from typing import Final

from client.boards.arena.context import COLOURS, Context, draw_heading
from client.term.canvas import Canvas, Span, width_of
from rules.arena.cells import CELLS, RED

COLUMNS: Final = (
    ("shield", "gnak_heal", "gnak_attack"),
    ("reinforce", "heal", "attack"),
    ("star", "peek", "dark"),
    ("light", "green", RED),
    ("purple", "wizz", "judge"),
)
TILES: Final = (
    ("shield", "gnak_heal", "gnak_attack", "reinforce", "heal", "attack", "purple", "wizz"),
    ("star", "peek", "dark", "light", "green", RED, "judge"),
)
TILE_HEIGHT: Final = 3


def draw_cells(canvas: Canvas, context: Context) -> None:
    seat = 1 - context.duel.turn if context.asked in ("wizz", "wizz_move") else context.near
    if canvas.height > len(COLUMNS[0]):
        draw_heading(canvas, [(f"{context.text('board.cells')} · ", "dim"), context.name(seat)])
        legend = f" {context.text('board.legend')} "
        if width_of([legend, context.name(seat)]) + 16 < canvas.width:
            canvas.right(0, f"{legend}─", "dim")
        canvas = canvas.part(0, 1, canvas.width, canvas.height)
    if canvas.height >= len(TILES) * TILE_HEIGHT:
        _draw_tiles(canvas, context, seat)
    else:
        _draw_columns(canvas, context, seat)


def _draw_columns(canvas: Canvas, context: Context, seat: int) -> None:
    columns = [[_label(context, seat, cell, "symbol") for cell in cells] for cells in COLUMNS]
    for shortened in range(len(COLUMNS) + 1):
        widths = [max(map(width_of, labels)) for labels in columns]
        gap = (canvas.width - 1 - sum(widths)) // (len(COLUMNS) - 1)
        if gap > 0 or shortened == len(COLUMNS):
            break
        columns[shortened] = [_label(context, seat, cell, "short") for cell in COLUMNS[shortened]]
    x = int(gap > 0)
    for cells, labels, width in zip(COLUMNS, columns, widths, strict=True):
        for y, (cell, label) in enumerate(zip(cells, labels, strict=True)):
            canvas.text(x, y, label)
            canvas.spot(
                x,
                y,
                width,
                option=context.cell_option(seat, cell),
                article=cell,
                name=f"cell:{cell}",
            )
        x += width + max(gap, 0)


def _draw_tiles(canvas: Canvas, context: Context, seat: int) -> None:
    width = canvas.width // len(TILES[0])
    for row, cells in enumerate(TILES):
        left, y = (canvas.width - width * len(cells)) // 2, row * TILE_HEIGHT
        for x, cell in zip(range(left, canvas.width, width), cells, strict=False):
            sign, _, (name, style) = _label(context, seat, cell, "symbol")
            if width_of(name) > width - 3:
                name = context.words.term("short", cell)
            is_open = context.cell_state(seat, cell) == "open"
            frame = (COLOURS.get(cell, ""), "heavy") if is_open else ("dim", "round")
            need = CELLS[cell]
            level = need.level or need.double
            title = [(need.shorthand, "key"), (f" ★{level}" if level else "", "yellow")]
            inside = canvas.box(x, y, width, TILE_HEIGHT, title, *frame)
            inside.text(0, 0, [sign, (name, style)])
            canvas.spot(
                x + 1, y + 1, width - 2, 1, context.cell_option(seat, cell), cell, f"cell:{cell}"
            )


def _label(context: Context, seat: int, cell: str, names: str) -> list[Span]:
    """A sign for its state, the dice that it takes, and its name."""
    need, state = CELLS[cell], context.cell_state(seat, cell)
    # Any value that one die can show may be made of two, so a list need not say so.
    dice = need._replace(sums=()).shorthand if need.faces else need.shorthand
    faded = state in ("used", "shut")
    style = "dim" if faded else COLOURS.get(cell, "") + (" bold" if state == "open" else "")
    name = context.words.term(names, cell)
    return [context.cell_sign(seat, cell), (f"{dice} ", "dim" if faded else "key"), (name, style)]
