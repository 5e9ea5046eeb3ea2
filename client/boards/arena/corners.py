"""Each alien's corner (health, dice, power and slots), and the judges who sit between them."""

from typing import Final

from client.boards.arena.context import WIZZ_SIGN, Context
from client.boards.arena.portraits import PORTRAIT_WIDTH, draw_portrait
from client.boards.pips import DIE_SIZE, draw_die
from client.term.canvas import Canvas, Span, seat_style, width_of
from rules.arena.cells import CELLS, POWER, cells_of
from rules.arena.effects import NEUTRAL, OPPOSING
from rules.arena.state import FULL_HEALTH, JUDGES, MOST_SHIELDS, SLOTS, TOP_LEVEL, WIZZES

# A judge who leans to the first corner, to neither, and to the second.
JUDGE_FACES: Final = {0: "◀(^^) ", None: " (--) ", 1: " (^^)▶"}
JUDGE_SIGNS: Final = {0: "◀", None: "○", 1: "▶"}
GAUGES: Final = {"shields": (MOST_SHIELDS, "◆◇", "blue"), "level": (TOP_LEVEL, "★☆", "yellow")}
LOW_HEALTH: Final = 5


def draw_corners(canvas: Canvas, context: Context, large: bool) -> None:
    bench = 8 if canvas.width >= 76 else 2
    width = (canvas.width - bench) // 2
    for seat, x in enumerate((0, canvas.width - width)):
        _draw_corner(canvas.part(x, 0, width, canvas.height), context, seat, large)
    _draw_bench(canvas.part(width, 0, canvas.width - 2 * width, canvas.height), context)


def _draw_corner(canvas: Canvas, context: Context, seat: int, large: bool) -> None:
    fighter, playing = context.duel.fighters[seat], seat == context.duel.turn
    alien = context.words.term("name", fighter.alien)
    title = [(alien, "bold"), (" · ", "dim"), context.name(seat)]
    look = (seat_style(seat), "heavy") if playing else ("dim", "round")
    inside = canvas.box(0, 0, canvas.width, canvas.height, title, *look)
    canvas.spot(2, 0, width_of(alien), article=fighter.alien, name=f"seat:{seat}")
    die_width, rows = DIE_SIZE[large]
    left, right = 1, inside.width - 2 * die_width
    if large and right > 32:
        draw_portrait(
            inside.part(0, 0, PORTRAIT_WIDTH, rows), context.pack, fighter.alien, seat_style(seat)
        )
        left = PORTRAIT_WIDTH + 1
    _draw_health(inside.part(left, 0, right - left, 1), context, seat)
    _draw_counters(inside.part(left, 1, right - left, rows - 1), context, seat)
    _draw_dice(inside.part(right, 0, 2 * die_width, rows), context, seat, large)
    for y, cell in enumerate((POWER, *SLOTS), rows):
        _draw_own_cell(inside.part(0, y, inside.width, 1), context, seat, cell)
    _draw_footnote(canvas.part(1, canvas.height - 1, canvas.width - 2, 1), context, seat)


def _draw_health(row: Canvas, context: Context, seat: int) -> None:
    """The bar shows apart what the last move took."""
    hp = context.duel.fighters[seat].hp
    colour = "red" if hp <= LOW_HEALTH else "green"
    row.text(0, 0, [f"{context.text('board.hp')} ", _figure(context, seat, "hp", colour)])
    left = len("HP 16 ")
    length = FULL_HEALTH if row.width - left >= FULL_HEALTH else FULL_HEALTH // 2
    now, then = (-(-n * length // FULL_HEALTH) for n in (hp, context.before.fighters[seat].hp))
    lost = max(then - now, 0)
    row.text(
        left, 0, [("█" * now, colour), ("▒" * lost, "red"), ("░" * (length - now - lost), "dim")]
    )


def _draw_counters(canvas: Canvas, context: Context, seat: int) -> None:
    """In one column or two. As room runs out, gauges become figures, then labels are shortened."""
    fighter = context.duel.fighters[seat]
    for labels, gauges in (("label", True), ("label", False), ("brief", False)):
        shields, level = (
            _gauge(context, seat, field, *look)
            if gauges
            else [_figure(context, seat, field, look[2])]
            for field, look in GAUGES.items()
        )
        counters = [
            (context.text(f"{labels}.shields"), shields, "shield"),
            (context.text(f"{labels}.level"), level, "star"),
            (
                context.text(f"{labels}.gnaks"),
                [_figure(context, seat, "gnaks", "orange")],
                "reinforce",
            ),
            (context.text(f"{labels}.cards"), [(str(len(fighter.hand)), "bold")], "dark"),
        ]
        columns = [counters] if canvas.height >= len(counters) else [counters[::2], counters[1::2]]
        tabs = [max(width_of(label) for label, _, _ in column) + 1 for column in columns]
        values = [max(width_of(value) for _, value, _ in column) + 1 for column in columns]
        if sum(tabs) + sum(values) <= canvas.width:
            break
    x = 0
    for column, tab, value_width in zip(columns, tabs, values, strict=True):
        for y, (label, value, article) in enumerate(column):
            canvas.text(x, y, label, "dim")
            canvas.spot(x, y, canvas.text(x + tab, y, value) - x, article=article)
        x += tab + value_width


def _figure(context: Context, seat: int, field: str, colour: str) -> Span:
    value = getattr(context.duel.fighters[seat], field)
    return str(value), f"bold {colour} {context.changed(seat, field)}"


def _gauge(
    context: Context, seat: int, field: str, size: int, signs: str, colour: str
) -> list[Span]:
    full, mark = getattr(context.duel.fighters[seat], field), context.changed(seat, field)
    return [(signs[0] * full, f"{colour} {mark}"), (signs[1] * (size - full), f"dim {mark}")]


def _draw_dice(canvas: Canvas, context: Context, seat: int, large: bool) -> None:
    duel, fighter = context.duel, context.duel.fighters[seat]
    width, height = DIE_SIZE[large]
    playing = seat == duel.turn
    for die, face in enumerate(fighter.dice):
        if die == fighter.marked:
            kind, style, article = "marked", "violet bold", "purple"
        elif die == fighter.locked:
            kind = "black" if fighter.black else "locked"
            style, article = "black bold" if fighter.black else "red", kind
        elif playing and die in duel.ready:
            kind, style, article = "", "bold", "double" if duel.double else "sum"
        else:
            kind, style, article = "spent" if playing else "", "dim", ""
        tag = context.text(f"{'label' if large else 'brief'}.{kind}") if kind else ""
        frame = "double" if die == fighter.locked else "round"
        draw_die(canvas, die * width, face, large, style, frame, tag)
        is_option = context.asked == "pay" if playing else context.asked in ("purple", "black")
        option = face if is_option else None
        canvas.spot(die * width, 0, width, height, option, article, f"die:{seat}:{die}")


def _draw_own_cell(row: Canvas, context: Context, seat: int, cell: str) -> None:
    """The alien's power, or a slot."""
    fighter = context.duel.fighters[seat]
    card = fighter.card_in(cell)
    article = card or ("power" if cell == POWER else "light")
    row.spot(0, 0, row.width, 1, context.cell_option(seat, cell), article, f"cell:{seat}:{cell}")
    if cell != POWER and card is None:
        row.text(1, 0, f"· {context.words.term('symbol', cell)}", "dim")
        return
    symbols = context.pack.cards[card].symbols if card else context.pack.alien[fighter.alien].power
    is_new = card != context.before.fighters[seat].card_in(cell)
    faded = context.cell_state(seat, cell) in ("used", "shut")
    head = [
        context.cell_sign(seat, cell),
        (f"{cells_of(fighter, context.pack)[cell].shorthand} ", "key"),
        (context.words.cell_name(fighter, cell), "changed" if is_new else "bold"),
    ]
    context.write_holding(row, head, symbols)
    if faded:
        row.restyle(1, 0, row.width, 1, "dim")


def _draw_footnote(edge: Canvas, context: Context, seat: int) -> None:
    """On the lower edge: a double in hand, and the Wizz on cells that are not drawn here."""
    duel, fighter = context.duel, context.duel.fighters[seat]
    room = edge.width
    if seat == duel.turn and duel.double and duel.ready:
        room = edge.right(0, f" {context.text('board.double')} ", "warn")
        edge.spot(room, 0, edge.width - room, article="double")
    if covered := [cell for cell in fighter.covered if cell in CELLS and cell != POWER]:
        head = f" {WIZZ_SIGN} {context.words.term('symbol', 'wizz')} "
        names = context.symbols(covered, room - len(head) - 1)
        style = f"magenta bold {context.changed(seat, 'covered')}"
        edge.spot(0, 0, edge.text(0, 0, [(head, style), *names, " "], width=room), article="wizz")


def _draw_bench(canvas: Canvas, context: Context) -> None:
    duel, roomy = context.duel, canvas.width >= 8
    first, second = (fighter.judges for fighter in duel.fighters)
    leanings = [0] * first + [None] * (JUDGES - first - second) + [1] * second
    if roomy:
        canvas.centre(0, context.text("board.judges"), "dim")
    for y, seat in enumerate(leanings, 1):
        style = "" if seat is None else f"{seat_style(seat)} bold {context.changed(seat, 'judges')}"
        canvas.centre(y, (JUDGE_FACES if roomy else JUDGE_SIGNS)[seat], style)
        option = NEUTRAL if seat is None else None if seat == duel.turn else OPPOSING
        canvas.spot(0, y, canvas.width, option=option, article="judge", name="judges")
    reserve = WIZZES - sum(len(fighter.covered) for fighter in duel.fighters)
    y = JUDGES + 2
    if roomy:
        canvas.centre(y, context.words.term("symbol", "wizz"), "dim")
    canvas.centre(y + 1, WIZZ_SIGN * reserve or "-", "magenta")
    canvas.spot(0, y, canvas.width, 2, article="wizz")
