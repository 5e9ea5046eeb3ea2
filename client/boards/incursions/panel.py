"""Beside the map: the gauges, every hand, and what may be drawn next."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from client.boards import BoardState
from client.boards.incursions.chart import SIGNS, pawn
from client.term.canvas import Canvas, Rich, fit, seat_style, width_of
from rules.incursions.odds import first_invasion, turns_left, within_reach
from rules.incursions.offers import led_pawn
from rules.incursions.terms import ACTIONS, COLOURS, EVENTS, FATAL_PANIC, HAND_LIMIT, INVASIONS
from rules.incursions.view import owing_seats, recalled_events
from rules.incursions.words import ABOUT_CARDS, IncursionsWords, percent

# From this width, gauges and cards are spelled out.
WIDE = 32
# A gauge turns to a warning here.
HIGH_PANIC, FEW_CUBES, FEW_TURNS = 5, 6, 4


class Piece(NamedTuple):
    """Text that is never split over two lines, and what it stands for."""

    text: Rich
    article: str = ""
    options: tuple[Any, ...] = ()
    name: str = ""


Line: TypeAlias = list[Piece]


class Panel:
    def __init__(self, words: IncursionsWords, board_state: BoardState, width: int) -> None:
        self._words, self._text, self._board_state = words, words.text, board_state
        self._view, self._before = board_state.view, board_state.before
        self._width = width

    def draw(self, canvas: Canvas) -> None:
        """With as much as there is room for: names rather than ids, then blank lines."""
        for by_name, blanks in product((self._width >= WIDE, False), (1, 0)):
            gap: list[Line] = [[]] * blanks
            heroes = [line for seat in self._seats() for line in self._hero(seat, by_name)]
            lines = [*self._gauges(), *gap, *heroes, *gap, *self._next(by_name)]
            if len(lines) <= canvas.height:
                break
        for extra in self._piles():
            if len(lines) + len(extra) <= canvas.height:
                lines += extra
        for y, line in enumerate(lines):
            x = 0
            for piece in line:
                after = canvas.text(x, y, piece.text)
                for option in piece.options or (None,) * bool(piece.article):
                    canvas.spot(x, y, after - x, 1, option, piece.article, piece.name)
                x = after + 1

    def _seats(self) -> range:
        return range(len(self._view["roles"]))

    def _flow(self, pieces: Iterable[Piece], indent: int = 0) -> list[Line]:
        margin = [Piece(" " * (indent - 1))] if indent else []
        lines: list[Line] = []
        used = self._width
        for piece in pieces:
            width = width_of(piece.text)
            if used + width > self._width:
                lines.append([*margin])
                used = indent
            lines[-1].append(piece)
            used += width + 1
        return lines

    def _figure(self, text: str, field: str, is_grave: bool = False) -> tuple[str, str]:
        changed = "changed" if self._view[field] != self._before[field] else ""
        return text, f"{'warn' if is_grave else ''} {changed}".strip()

    def _gauges(self) -> Iterator[Line]:
        view, text, is_wide = self._view, self._text, self._width >= WIDE
        panic = text("board.panic", panic=view["panic"], most=FATAL_PANIC)
        if is_wide:
            panic += f" {_gauge(view['panic'], FATAL_PANIC)}"
        yield [
            Piece([self._figure(text("board.day", day=view["day"]), "day")], "day"),
            Piece([self._figure(panic, "panic", view["panic"] >= HIGH_PANIC)], "panic"),
        ]
        counts = {
            "cards": view["cards_left"],
            "turns": turns_left(view),
            "chance": percent(sum(first_invasion(view, 1))),
            "drawn": view["invasions"],
            "of": INVASIONS[self._words.setup.options["difficulty"]],
        }
        deck = text("board.deck_wide" if is_wide else "board.deck", **counts)
        invasion = text("board.invasion_wide" if is_wide else "board.invasion", **counts)
        if not is_wide and width_of(f"{deck} {invasion}") > self._width:
            invasion = text("board.invasion_narrow", **counts)
        yield from self._flow(
            [
                Piece([(deck, "warn" if counts["turns"] <= FEW_TURNS else "")], "deck"),
                Piece([self._figure(invasion, "invasions")], "invasion"),
            ]
        )
        yield [Piece([text("board.runes"), *map(self._rune, COLOURS)], "runes")]
        supply = [span for colour in COLOURS for span in self._supply(colour)]
        labelled = [(text("board.supply_wide" if is_wide else "board.supply"), ""), *supply]
        yield [Piece(labelled if width_of(labelled) <= self._width else supply[1:], "supply")]

    def _rune(self, colour: str) -> tuple[str, str]:
        view = self._view
        mark = "★" if colour in view["eradicated"] else "✓" if colour in view["runes"] else "·"
        return f" {SIGNS[colour]}{mark}", colour if mark == "·" else f"{colour} bold"

    def _supply(self, colour: str) -> list[tuple[str, str]]:
        left = self._view["supply"][colour]
        return [(" ", ""), (SIGNS[colour], colour), (str(left), "warn" * (left <= FEW_CUBES))]

    def _hero(self, seat: int, by_name: bool) -> list[Line]:
        view, words = self._view, self._words
        role, city, hand = view["roles"][seat], view["pawns"][seat], view["hands"][seat]
        if len(hand) > HAND_LIMIT:
            state = Piece([(f"{len(hand)}>{HAND_LIMIT}", "warn")], "limit")
        elif seat in owing_seats(view):
            state = Piece([(self._text("board.owing"), "warn")], "limit")
        elif view["ended"][seat]:
            state = Piece([(self._text("board.ended"), "dim")], "day")
        else:
            state = Piece(_gauge(view["actions"][seat], ACTIONS), "day")
        room = self._width - width_of(state.text) - 4
        title = words.term("role", role)
        name = fit(words.names[seat], max(room - width_of(title), min(room // 2, 8)))
        style = seat_style(seat) + " bold" * (seat == self._board_state.viewer)
        heading = [
            Piece(
                [pawn(seat), " ", (name, style)],
                role,
                (str(seat), led_pawn(seat, city)),
                f"seat:{seat}",
            ),
            Piece(fit(title, room - width_of(name)), role),
            state,
        ]
        cards = [*self._cards(seat, by_name)]
        return [heading, *self._flow(cards, indent=2 if self._width >= WIDE else 0)]

    def _cards(self, seat: int, by_name: bool) -> Iterator[Piece]:
        view, menu_state = self._view, self._board_state.menu_state
        key = menu_state.question.key if menu_state else ""
        is_mine = seat == self._board_state.viewer
        held = (*self._before["hands"][seat], *recalled_events(self._before, seat))
        recalled = recalled_events(view, seat)
        last_colour = ""
        for card in (*view["hands"][seat], *recalled):
            changed = "" if card in held else " changed"
            if card in EVENTS:
                name = self._words.term("card" if by_name else "short", card)
                name = f"({name})" if card in recalled else name
                text: Rich = [(f"♦{name}", f"yellow{changed}")]
            else:
                colour = self._words.atlas.colour[card]
                sign = SIGNS[colour] if by_name or colour != last_colour else ""
                text = [(sign, colour), (self._city(card, by_name), f"{colour}{changed}")]
                last_colour = colour
            is_option = is_mine and (key in ABOUT_CARDS or (key == "turn" and card in EVENTS))
            yield Piece(text, card, (card,) if is_option else (), f"card:{card}")

    def _city(self, city: str, by_name: bool) -> str:
        return self._words.term("city", city) if by_name else city

    def _listed(self, heading: str, cards: Sequence[str], by_name: bool = False) -> list[Piece]:
        pieces = [Piece([(heading, "dim")], "incursion")]
        for card in cards:
            if card in EVENTS:
                pieces.append(Piece([(f"♦{self._words.term('short', card)}", "yellow")]))
            else:
                colour = self._words.atlas.colour[card]
                sign = SIGNS[colour] if by_name else ""
                pieces.append(Piece([(sign + self._city(card, by_name), colour)]))
        return pieces

    def _next(self, by_name: bool) -> list[Line]:
        """The bottom layer has never been seen, so it is counted and not listed."""
        view = self._view
        if not turns_left(view):
            return [[Piece([(self._text("board.last_day"), "warn")], "deck")]]
        if view["quiet_nights"]:
            return [[Piece([(self._text("board.quiet"), "good")], "quiet")]]
        layers = [layer for layer, _ in within_reach(view, view["rate"])]
        cities = [city for layer in layers for city in layer]
        if len(layers) == len(view["threats"]) and len(cities) > view["rate"]:
            unseen = self._text("board.next_any", rate=view["rate"], cities=len(cities))
            return [[Piece([(unseen, "dim")], "incursion")]]
        return self._flow(
            self._listed(self._text("board.next", rate=view["rate"]), cities, by_name)
        )

    def _piles(self) -> Iterator[list[Line]]:
        for pile in ("struck", "discards", "removed"):
            if self._view[pile] and self._width >= WIDE:
                yield self._flow(self._listed(self._text(f"board.{pile}"), self._view[pile]))


def _gauge(full: int, length: int) -> str:
    return "▮" * full + "▯" * (length - full)
