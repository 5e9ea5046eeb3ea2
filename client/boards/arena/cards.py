"""The river and the hands, and the aliens with their cards while they are being picked."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from client.boards.arena.context import Context, draw_heading
from client.boards.arena.portraits import PORTRAIT_WIDTH, draw_portrait
from client.term.canvas import Canvas, Span, seat_style, width_of
from rules.arena.components import DECK, Alien
from rules.arena.state import RIVER

FACE_WIDTH, FACE_HEIGHT = 15, 7
ALIENS_A_PAGE: Final = 6


def draw_cards(canvas: Canvas, context: Context) -> None:
    duel, text = context.duel, context.text
    split = RIVER * (FACE_WIDTH + 2) if canvas.height > FACE_HEIGHT else canvas.width // 2
    split = min(split, canvas.width // 2)
    river = canvas.part(0, 0, split - 1, canvas.height)
    if duel.peeked:
        draw_heading(river, [(text("board.peeked"), "warn")])
        _draw_row(river, context, duel.peeked, (), ("keep",))
    else:
        _draw_supply(river, context)
        _draw_row(river, context, duel.river, context.before.river, ("draw", "peek"))

    hand = canvas.part(split, 0, canvas.width, canvas.height)
    if (held := context.view["hands"][context.near]) is not None:
        draw_heading(hand, [(f"{text('board.hand')} · ", "dim"), context.name(context.near)])
        _draw_row(
            hand, context, held, context.before.fighters[context.near].hand, ("dark", "light")
        )


def _draw_supply(canvas: Canvas, context: Context) -> None:
    """The river's heading, with the deck and the top of the discard pile."""
    canvas.hline(0, 0, canvas.width)
    top = context.view["top_discard"]
    parts = [
        (context.text("glossary.river"), None, "river"),
        (context.text("board.deck", cards=context.view["deck"]), DECK, "draw"),
        *([(context.text("board.discard", card=top), None, top)] if top else []),
    ]
    x = 1
    for label, option, article in parts:
        start, x = x, canvas.text(x, 0, f" {label} ", "dim", canvas.width - x) + 1
        canvas.spot(start + 1, 0, x - start - 3, option=option, article=article)


def _draw_row(
    canvas: Canvas,
    context: Context,
    cards: Sequence[str],
    before: Sequence[str],
    asked: Sequence[str],
) -> None:
    """Under a heading: whole cards if they fit, else a row each, else their names alone."""
    area = canvas.part(0, 1, canvas.width, canvas.height)
    is_river = "draw" in asked
    holder, counts = context.duel.fighters[context.near], Counter(cards)
    faces = area.height >= FACE_HEIGHT and len(cards) * FACE_WIDTH <= area.width
    shown = list(cards if faces or len(cards) <= area.height else counts)
    columns = -(-len(shown) // area.height) or 1
    if not faces and columns > (most := max(area.width // 12, 1)):
        columns, size = most, most * area.height - 1
        selected = context.menu_state.selected if context.menu_state else None
        first = shown.index(selected) // size * size if selected in shown else 0
        more = context.text("board.more", cards=len(shown) - len(shown[first : first + size]))
        area.text((most - 1) * (area.width // most) + 1, area.height - 1, more, "dim")
        shown = shown[first : first + size]
    for place, card in enumerate(shown):
        style = "changed" if counts[card] > before.count(card) else "bold"
        name = context.words.term("name", card), style
        need, symbols = context.card_need(card, holder), context.pack.cards[card].symbols
        if faces:
            width = min(area.width // len(cards), FACE_WIDTH + 4)
            spot = area.part(place * width, 0, width, FACE_HEIGHT)
            _draw_face(spot, context, card, name, need)
        else:
            width = area.width // columns
            spot = area.part(place // area.height * width + 1, place % area.height, width - 1, 1)
            copies = f"×{counts[card]}" if shown.count(card) < counts[card] else ""
            context.write_holding(
                spot, _head(context, card, name, need, copies), symbols if columns == 1 else ()
            )
        # From the turn's menu a click reaches the river and the hand through the free actions.
        option = card if context.asked in (*asked, "turn") else None
        spot.spot(0, 0, spot.width, spot.height, option, card, f"river:{card}" if is_river else "")


def _head(context: Context, card: str, name: Span, need: Span, copies: str = "") -> list[Span]:
    gap = (" ", "")
    return [context.card_sign(card), gap, name, (copies, ""), *([gap, need] if need[0] else [])]


def _draw_face(canvas: Canvas, context: Context, card: str, name: Span, need: Span) -> None:
    sign = context.card_sign(card)
    frame = "round" if card in context.pack.light_cards else "heavy"
    inside = canvas.box(0, 0, canvas.width, canvas.height, [name], sign[1], frame)
    kind = "light" if card in context.pack.light_cards else "dark"
    inside.text(1, 0, [sign, (f" {context.text(f'board.{kind}')}", "dim")])
    inside.right(0, [need])
    symbols, rows = context.pack.cards[card].symbols, inside.height - 1
    each = -(-len(symbols) // rows)
    for y, start in enumerate(range(0, len(symbols), each), 1):
        line = context.symbols(symbols[start : start + each], inside.width - 1)
        inside.text(1, y, line, width=inside.width - 1)


def draw_line_up(canvas: Canvas, context: Context) -> None:
    """The aliens on offer. A long line-up shows the page that holds the selected one."""
    aliens, ids = context.pack.aliens, list(context.pack.alien)
    selected = context.menu_state.selected if context.menu_state else None
    first = ids.index(selected) // ALIENS_A_PAGE * ALIENS_A_PAGE if selected in ids else 0
    width, height = canvas.width // 2, min((canvas.height - 1) // 3, 7)
    for place, alien in enumerate(aliens[first : first + ALIENS_A_PAGE]):
        area = canvas.part(place % 2 * width, place // 2 * height, width - 1, height)
        _draw_alien(area, context, alien, seat_style(first + place))
    canvas.part(0, 3 * height, canvas.width, 1).centre(0, context.text("board.line_up"), "dim")


def _draw_alien(canvas: Canvas, context: Context, alien: Alien, style: str) -> None:
    name = context.words.term("name", alien.id)
    draw_heading(canvas, [(name, f"{style} bold")])
    canvas.spot(
        1, 0, width_of(name) + 2, option=alien.id, article=alien.id, name=f"alien:{alien.id}"
    )
    left = 1
    if canvas.height > 5 and canvas.width > 44:
        draw_portrait(canvas.part(0, 1, PORTRAIT_WIDTH, 5), context.pack, alien.id, style)
        left += PORTRAIT_WIDTH
    head = [("= ", "key"), (context.words.term("symbol", "power"), "bold")]
    context.write_holding(canvas.part(left, 1, canvas.width, 1), head, alien.power)
    for y, card in enumerate(alien.light + alien.dark, 2):
        row = canvas.part(left, y, canvas.width, 1)
        title = context.words.term("name", card.id), "bold"
        context.write_holding(
            row, _head(context, card.id, title, context.card_need(card.id, None)), card.symbols
        )
        row.spot(0, 0, row.width, article=card.id)
