"""Each alien's corner (health, dice, power and slots), and the judges who sit between them."""

from typing import Final

from client.boards.arena.portraits import PORTRAIT_WIDTH, draw_portrait
from client.boards.arena.scene import WIZZ_SIGN, Scene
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


def draw_corners(canvas: Canvas, scene: Scene, large: bool) -> None:
    bench = 8 if canvas.width >= 76 else 2
    width = (canvas.width - bench) // 2
    for seat, x in enumerate((0, canvas.width - width)):
        _draw_corner(canvas.part(x, 0, width, canvas.height), scene, seat, large)
    _draw_bench(canvas.part(width, 0, canvas.width - 2 * width, canvas.height), scene)


def _draw_corner(canvas: Canvas, scene: Scene, seat: int, large: bool) -> None:
    fighter, playing = scene.duel.fighters[seat], seat == scene.duel.turn
    alien = scene.words.term("name", fighter.alien)
    title = [(alien, "bold"), (" · ", "dim"), scene.name(seat)]
    look = (seat_style(seat), "heavy") if playing else ("dim", "round")
    inside = canvas.box(0, 0, canvas.width, canvas.height, title, *look)
    canvas.spot(2, 0, width_of(alien), article=fighter.alien)
    die_width, rows = DIE_SIZE[large]
    left, right = 1, inside.width - 2 * die_width
    if large and right > 32:
        draw_portrait(
            inside.part(0, 0, PORTRAIT_WIDTH, rows), scene.pack, fighter.alien, seat_style(seat)
        )
        left = PORTRAIT_WIDTH + 1
    _draw_health(inside.part(left, 0, right - left, 1), scene, seat)
    _draw_counters(inside.part(left, 1, right - left, rows - 1), scene, seat)
    _draw_dice(inside.part(right, 0, 2 * die_width, rows), scene, seat, large)
    for y, cell in enumerate((POWER, *SLOTS), rows):
        _draw_own_cell(inside.part(0, y, inside.width, 1), scene, seat, cell)
    _draw_footnote(canvas.part(1, canvas.height - 1, canvas.width - 2, 1), scene, seat)


def _draw_health(row: Canvas, scene: Scene, seat: int) -> None:
    """The bar shows apart what the last move took."""
    hp = scene.duel.fighters[seat].hp
    colour = "red" if hp <= LOW_HEALTH else "green"
    row.text(0, 0, [f"{scene.text('board.hp')} ", _figure(scene, seat, "hp", colour)])
    left = len("HP 16 ")
    length = FULL_HEALTH if row.width - left >= FULL_HEALTH else FULL_HEALTH // 2
    now, then = (-(-n * length // FULL_HEALTH) for n in (hp, scene.before.fighters[seat].hp))
    lost = max(then - now, 0)
    row.text(
        left, 0, [("█" * now, colour), ("▒" * lost, "red"), ("░" * (length - now - lost), "dim")]
    )


def _draw_counters(canvas: Canvas, scene: Scene, seat: int) -> None:
    """In one column or two. As room runs out, gauges become figures, then labels are shortened."""
    fighter = scene.duel.fighters[seat]
    for labels, gauges in (("label", True), ("label", False), ("brief", False)):
        shields, level = (
            _gauge(scene, seat, field, *look) if gauges else [_figure(scene, seat, field, look[2])]
            for field, look in GAUGES.items()
        )
        counters = [
            (scene.text(f"{labels}.shields"), shields, "shield"),
            (scene.text(f"{labels}.level"), level, "star"),
            (scene.text(f"{labels}.gnaks"), [_figure(scene, seat, "gnaks", "orange")], "reinforce"),
            (scene.text(f"{labels}.cards"), [(str(len(fighter.hand)), "bold")], "dark"),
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


def _figure(scene: Scene, seat: int, field: str, colour: str) -> Span:
    value = getattr(scene.duel.fighters[seat], field)
    return str(value), f"bold {colour} {scene.changed(seat, field)}"


def _gauge(scene: Scene, seat: int, field: str, size: int, signs: str, colour: str) -> list[Span]:
    full, mark = getattr(scene.duel.fighters[seat], field), scene.changed(seat, field)
    return [(signs[0] * full, f"{colour} {mark}"), (signs[1] * (size - full), f"dim {mark}")]


def _draw_dice(canvas: Canvas, scene: Scene, seat: int, large: bool) -> None:
    duel, fighter = scene.duel, scene.duel.fighters[seat]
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
        tag = scene.text(f"{'label' if large else 'brief'}.{kind}") if kind else ""
        frame = "double" if die == fighter.locked else "round"
        draw_die(canvas, die * width, face, large, style, frame, tag)
        is_option = scene.asked == "pay" if playing else scene.asked in ("purple", "black")
        canvas.spot(die * width, 0, width, height, face if is_option else None, article)


def _draw_own_cell(row: Canvas, scene: Scene, seat: int, cell: str) -> None:
    """The alien's power, or a slot."""
    fighter = scene.duel.fighters[seat]
    card = fighter.card_in(cell)
    article = card or ("power" if cell == POWER else "light")
    row.spot(0, 0, row.width, option=scene.cell_option(seat, cell), article=article)
    if cell != POWER and card is None:
        row.text(1, 0, f"· {scene.words.term('symbol', cell)}", "dim")
        return
    symbols = scene.pack.cards[card].symbols if card else scene.pack.alien[fighter.alien].power
    is_new = card != scene.before.fighters[seat].card_in(cell)
    faded = scene.cell_state(seat, cell) in ("used", "shut")
    head = [
        scene.cell_sign(seat, cell),
        (f"{cells_of(fighter, scene.pack)[cell].shorthand} ", "key"),
        (scene.words.cell_name(fighter, cell), "changed" if is_new else "bold"),
    ]
    scene.write_holding(row, head, symbols)
    if faded:
        row.restyle(1, 0, row.width, 1, "dim")


def _draw_footnote(edge: Canvas, scene: Scene, seat: int) -> None:
    """On the lower edge: a double in hand, and the Wizz on cells that are not drawn here."""
    duel, fighter = scene.duel, scene.duel.fighters[seat]
    room = edge.width
    if seat == duel.turn and duel.double and duel.ready:
        room = edge.right(0, f" {scene.text('board.double')} ", "warn")
        edge.spot(room, 0, edge.width - room, article="double")
    if covered := [cell for cell in fighter.covered if cell in CELLS and cell != POWER]:
        head = f" {WIZZ_SIGN} {scene.words.term('symbol', 'wizz')} "
        names = scene.symbols(covered, room - len(head) - 1)
        style = f"magenta bold {scene.changed(seat, 'covered')}"
        edge.spot(0, 0, edge.text(0, 0, [(head, style), *names, " "], width=room), article="wizz")


def _draw_bench(canvas: Canvas, scene: Scene) -> None:
    duel, roomy = scene.duel, canvas.width >= 8
    first, second = (fighter.judges for fighter in duel.fighters)
    leanings = [0] * first + [None] * (JUDGES - first - second) + [1] * second
    if roomy:
        canvas.centre(0, scene.text("board.judges"), "dim")
    for y, seat in enumerate(leanings, 1):
        style = "" if seat is None else f"{seat_style(seat)} bold {scene.changed(seat, 'judges')}"
        canvas.centre(y, (JUDGE_FACES if roomy else JUDGE_SIGNS)[seat], style)
        option = NEUTRAL if seat is None else None if seat == duel.turn else OPPOSING
        canvas.spot(0, y, canvas.width, option=option, article="judge")
    reserve = WIZZES - sum(len(fighter.covered) for fighter in duel.fighters)
    y = JUDGES + 2
    if roomy:
        canvas.centre(y, scene.words.term("symbol", "wizz"), "dim")
    canvas.centre(y + 1, WIZZ_SIGN * reserve or "-", "magenta")
    canvas.spot(0, y, canvas.width, 2, article="wizz")
