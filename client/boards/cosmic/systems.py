"""The systems: for each seat, who it is, its five planets and its moons."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from client.boards.cosmic.context import Context, changed
from client.term.canvas import Canvas, Span, fit, joined, seat_style, width_of
from rules.core.questions import Choice, Pick
from rules.cosmic.model.places import EX, PLANET_NUMBERS
from rules.cosmic.model.state import NOBODY
from rules.cosmic.view import MoonView, PlanetView
from rules.cosmic.words.labels import OF_PAWNS, OF_SEATS, whose
from rules.cosmic.words.terms import letter_of

MARKS: Final = {"moon:x_doz": "▲", "moon:cometa": "≈", "sauvage:dictator": "×"}
TARGET, LOCKED = "»", "■"
# The columns of a system that is drawn on one row.
COUNTS: Final = {"stars": "★", "lucre": "$", "cards": "▮", "hole": "◉"}
_COUNT_ARTICLES: Final = {"stars": "base", "lucre": "lucre", "hole": "hole"}
_COUNT_WIDTH: Final = 3
_FRAMED_ROWS: Final = 4


class Layout(NamedTuple):
    # For each system: 1, 2, 3 with a rule under it, or 4 with framed planets.
    rows: int
    owner: int
    planet: int
    moons: int

    @property
    def header(self) -> int:
        return int(self.rows < _FRAMED_ROWS)


def lay_out(width: int, height: int, seats: int) -> Layout:
    """The roomiest drawing of the systems that fits."""
    if height >= seats * _FRAMED_ROWS and width >= 96:
        planet = min((width - 52) // 5, 14)
        return Layout(_FRAMED_ROWS, 31, planet, width - 31 - 5 * planet)
    rows = max(1, min((height - 1) // seats, 3))
    owner = {True: (30, 22), False: (29, 19)}[rows == 1][width < 80] + max(width - 80, 0) // 6
    planet = (5 if rows == 1 else 6) + (width - 60) // 15
    return Layout(rows, owner, planet, width - owner - 5 * planet)


class Systems:
    def __init__(self, context: Context, layout: Layout) -> None:
        self.context, self.layout = context, layout
        self.view, self.duel = context.view, context.view["duel"]
        self.marks = {place: MARKS[source] for place, source in self.view["marks"]}
        question = context.menu_state.question if context.menu_state else None
        self.key = question.key if question else ""
        # The viewer's own pawns that are ticked in the menu.
        is_own = question and self.key in OF_PAWNS and whose(question, self.view) == context.me
        self.taken = context.menu_state.picked if context.menu_state and is_own else ()
        self.options = question.options if isinstance(question, Choice | Pick) else ()

    def draw(self, canvas: Canvas) -> int:
        """Returns the row after the last."""
        rows, owner, planet, moons = layout = self.layout
        if layout.header:
            self._header(canvas)
        for seat in self.context.seats:
            y = layout.header + seat * rows
            draw_owner = self._owner_in_a_row if rows == 1 else self._owner
            draw_owner(canvas.part(0, y, owner - 1, rows), seat)
            for column in range(len(PLANET_NUMBERS)):
                cell = canvas.part(owner + column * planet, y, planet, rows)
                self._planet(cell, seat * len(PLANET_NUMBERS) + column)
            self._moons(canvas.part(canvas.width - moons, y, moons, 2 if rows == 3 else rows), seat)
            if rows == 3 and seat != self.context.seats[-1]:
                canvas.hline(0, y + 2, canvas.width, char="┄")
        return layout.header + len(self.context.seats) * rows - (rows == 3)

    def _header(self, canvas: Canvas) -> None:
        layout, text = self.layout, self.context.text
        if layout.rows == 1:
            for column, sign in enumerate(COUNTS.values()):
                canvas.text(self._counts_x + column * _COUNT_WIDTH + 1, 0, sign, "dim")
        else:
            canvas.text(1, 0, text("board.goal"), "dim", layout.owner - 2)
        for column, number in enumerate(PLANET_NUMBERS):
            title = text("board.planet", number)
            title = title if width_of(title) < layout.planet else f"({number})"
            canvas.text(layout.owner + column * layout.planet + 1, 0, title, "dim")
        canvas.text(canvas.width - layout.moons + 1, 0, text("group.moons"), "dim")

    @property
    def _counts_x(self) -> int:
        """After the name. The power takes what is left."""
        return 10 if self.layout.owner > 22 else 7

    def _name(self, canvas: Canvas, y: int, seat: int, width: int) -> None:
        context, own = self.context, self.view["seats"][seat]
        style = f"{seat_style(seat)} bold" + (" italic" if own["away"] or own["blind"] else "")
        canvas.text(0, y, "►" if seat == self.duel["attacker"] else " ", "bold")
        canvas.text(1, y, context.letters[seat], style + (" reverse" if seat == context.me else ""))
        canvas.text(3, y, context.names[seat], style, width - 3)
        option = seat if self.key in OF_SEATS else None
        canvas.spot(1, y, width - 1, option=option, name=f"seat:{seat}")

    def _owner_in_a_row(self, canvas: Canvas, seat: int) -> None:
        own, was = dict(self.view["seats"][seat]), dict(self.context.before["seats"][seat])
        x = self._counts_x
        self._name(canvas, 0, seat, x)
        for field in COUNTS:
            style = "yellow bold" if field == "stars" else "" if own[field] else "dim"
            canvas.text(x, 0, f"{own[field]:2}", f"{style} {changed(was[field], own[field])}")
            canvas.spot(x, 0, 2, article=_COUNT_ARTICLES.get(field, ""))
            x += _COUNT_WIDTH
        self._powers(canvas.part(x, 0, canvas.width - x + 1, 1), seat)

    def _owner(self, canvas: Canvas, seat: int) -> None:
        own, was = self.view["seats"][seat], self.context.before["seats"][seat]
        bases, is_framed = own["stars"], self.layout.rows == _FRAMED_ROWS
        stars = [("★" * bases, "yellow bold"), ("☆" * (own["stars_needed"] - bases), "dim")]
        if bases > own["stars_needed"]:
            stars = [(f"★×{bases}", "yellow bold")]
        y, is_narrow = int(is_framed), canvas.width < 26
        x = canvas.width - (6 if is_framed else 10 if is_narrow else 16)
        self._name(canvas, y, seat, x - 1)
        canvas.text(x, y, stars, changed(was["stars"], bases))
        canvas.spot(x, y, 5, article="base")
        self._powers(canvas.part(3, 3, 99, 1) if is_framed else canvas.part(x + 6, 0, 99, 1), seat)
        x = 3 if is_narrow or is_framed else 1
        for field in ("lucre", "cards", "hole"):
            count = own[field]
            said = (
                f"{COUNTS[field]}{count}"
                if is_narrow
                else self.context.text(f"board.{field}", count)
            )
            after = canvas.text(x, y + 1, said, changed(was[field], count) or "dim")
            canvas.spot(x, y + 1, after - x, article=_COUNT_ARTICLES.get(field, ""))
            x = after + 1

    def _powers(self, canvas: Canvas, seat: int) -> None:
        powers, x = self.view["seats"][seat]["powers"], 0
        news = changed(self.context.before["seats"][seat]["powers"], powers)
        for power in powers:
            name = self.context.words.term("power", power["name"]) if power["name"] else "?"
            counter = f"+{power['counter']}" if power["counter"] else ""
            sign = "" if power["on"] else "✗"
            room = canvas.width // len(powers) - len(sign + counter) - (len(powers) > 1)
            style = "dim" if sign or not power["name"] else "" if power["revealed"] else "italic"
            after = canvas.text(x, 0, sign + fit(name, room) + counter, f"{style} {news}")
            option = f"power:{power['name']}" if seat == self.context.me else None
            canvas.spot(x, 0, after - x, option=option, article=power["name"] or "power")
            x = after + 1

    def _planet(self, canvas: Canvas, index: int) -> None:
        planet, was = self.view["planets"][index], self.context.before["planets"][index]
        place, owner, rows = planet["id"], planet["system"], self.layout.rows
        is_target = place == self.duel["target"]
        sign = TARGET if is_target else self.marks.get(place, "")
        if rows == _FRAMED_ROWS:
            style, frame = ("warn", "heavy") if is_target else (seat_style(owner), "round")
            title = f"{planet['number']} {sign}".strip()
            canvas.box(0, 0, canvas.width - 1, rows, title, style, frame)
            inside = canvas.part(2, 1, canvas.width - 4, 2)
        else:
            canvas.text(0, 0, sign, "warn")
            inside = canvas.part(1, 0, canvas.width - 1, min(rows, 2))
        if planet["destroyed"]:
            inside.text(0, 0, "✗✗✗", "bad")
            return
        for y, line in enumerate(self._pawns(planet, inside.width)):
            inside.text(0, y, line, changed(was["pawns"], planet["pawns"]), inside.width)
        self._spots(inside, place, "base")

    def _pawns(self, planet: PlanetView, width: int) -> Sequence[list[Span]]:
        """The owner's, as dots or a number, and then everyone else's."""
        owner, pawns, is_one_row = planet["system"], planet["pawns"], self.layout.rows == 1
        count, style = pawns[owner], seat_style(owner)
        if is_one_row:
            own = [(str(count), style)] if count else []
            guests = self.context.pawns(pawns, width - width_of(own), but=owner)
            return [own + guests or [("·", "dim")]]
        taken = self.taken.count(planet["id"]) if owner == self.context.me else 0
        dots = "●" * (count - taken) + "○" * taken if count <= min(width, 5) else f"●×{count}"
        return [(dots, style) if count else ("·", "dim")], self.context.pawns(
            pawns, width, but=owner
        )

    def _moons(self, canvas: Canvas, system: int) -> None:
        moons = [moon for moon in self.view["moons"] if moon["system"] == system]
        top = int(canvas.height == _FRAMED_ROWS and len(moons) <= 2)
        rows = min(canvas.height, max(len(moons), 1))
        width = canvas.width // max(-(-len(moons) // rows), 2 if canvas.height == 1 else 1)
        for number, moon in enumerate(moons):
            column, row = divmod(number, rows)
            self._moon(canvas.part(column * width, top + row, width, 1), moon)

    def _moon(self, canvas: Canvas, moon: MoonView) -> None:
        context, place, name = self.context, moon["id"], moon["name"]
        was = next((each for each in context.before["moons"] if each["id"] == place), None)
        sign = TARGET if place == self.duel["target"] else self.marks.get(place, "")
        canvas.text(0, 0, sign, "warn")
        letter = f"({letter_of(place)})" if canvas.width > 11 else letter_of(place)
        pawns = context.pawns(moon["pawns"], canvas.width - len(letter) - 2)
        pawns += [(LOCKED, "bad")] if moon["locked"] else []
        title = ("✗" if moon["switched_off"] else "") + (
            context.words.term("moon", name) if name else "?"
        )
        if canvas.width > 26:
            title += " " + context.text("board.orbit", moon["orbit"])
        room = canvas.width - len(letter) - 2 - (width_of(pawns) + 1 if pawns else 0)
        style = "bold" if moon["up"] else "italic" if name else "dim"
        parts = [[(letter, "dim")], [(fit(title, room), style)] if room > 1 else [], pawns]
        after = canvas.text(1, 0, joined(filter(None, parts)), changed(was, moon))
        self._spots(canvas.part(1, 0, after - 1, 1), place, name or "moon")

    def _spots(self, canvas: Canvas, place: str, article: str) -> None:
        aims = [(place, defender) for defender in (*self.context.seats, NOBODY)]
        options = [each for each in (place + EX, *aims) if each in self.options]
        for option in (place, *options):
            canvas.spot(0, 0, canvas.width, canvas.height, option, article, f"place:{place}")
