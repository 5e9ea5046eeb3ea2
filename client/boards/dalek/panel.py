"""Draws what goes beside the sector: the team, how near each defeat is, the odds and the dice."""

from collections.abc import Iterator, Sequence
from typing import Final, TypeAlias

from client.boards import BoardState
from client.boards.dalek.sector import ARROWS, BOX, PAWN, TRAP, changed, faces
from client.term.canvas import Canvas, Rich, Span, joined, seat_style, spans, width_of
from rules.dalek import forecast
from rules.dalek.components import DAVROS
from rules.dalek.fight import Targets, targets_from
from rules.dalek.sector import SLOTS
from rules.dalek.specials import RECIPES, affordable
from rules.dalek.state import DalekState
from rules.dalek.turn import branch_targets
from rules.dalek.words import DalekWords

# What to write, and the article that it opens.
Line: TypeAlias = tuple[Rich, str]

# For each corner: signs, their styles, and the terms that they stand for.
LEGEND: Final = (
    (("@", "bold", "lord"), (BOX, "blue bold", "tardis")),
    ((ARROWS["W"], "bad", "fire"), (PAWN, "", "pawn")),
    (("★", "bold", "colours"), (TRAP, "cyan", "neutraliser")),
    (("!", "bad", "ruin"), ("♥", "red", "life")),
)
WIDEST: Final = 36
FIGHT_ROWS: Final = 4


class Panel:
    def __init__(
        self, words: DalekWords, g: DalekState, before: DalekState, board_state: BoardState
    ) -> None:
        self.words, self.text = words, words.text
        self.g, self.before = g, before
        self.viewer, self.menu_state = board_state.viewer, board_state.menu_state

    def draw(self, canvas: Canvas) -> None:
        canvas = canvas.part(canvas.width > 26, 0, WIDEST, canvas.height)
        seats = range(len(self.g.lords))
        for seat in seats:
            row = canvas.part(0, 2 * seat, canvas.width, 2)
            room = row.right(0, self._life(seat)) - 1
            row.text(0, 0, self._name(seat), width=room)
            self._belongings(row.part(4, 1, row.width, 1), seat)
            row.spot(0, 0, row.width, article="lord", name=f"seat:{seat}")
        # A full team leaves no row for a gap.
        gap = len(seats) < 4
        y = _write(canvas, 2 * len(seats) + gap, list(self._gauges("board")))
        _write(canvas, y + 1, list(self._fight()))
        specials = list(self._specials())
        if canvas.height - len(specials) >= y + 1 + FIGHT_ROWS:
            _write(canvas, canvas.height - len(specials), specials)

    def draw_narrow(self, canvas: Canvas, corners: Sequence[Canvas]) -> None:
        """Each Time Lord's life and tokens in a corner of the sector, and the rest in a strip."""
        seats = range(len(self.g.lords))
        for seat, corner in zip(seats, corners, strict=False):
            corner.text(0, 0, [(f"@{seat + 1} ", seat_style(seat)), *self._life(seat)])
            self._belongings(corner.part(0, 1, corner.width, 1), seat)
            corner.spot(0, 0, corner.width, article="lord", name=f"seat:{seat}")
        y = _write(canvas, 0, [(self._name(seat), "lord") for seat in seats])
        y = _write(canvas, y, list(self._gauges("strip")))
        _write(canvas, y + 1, list(self._fight(is_narrow=True)))

    def draw_legend(self, corners: Sequence[Canvas]) -> None:
        for place, (corner, entries) in enumerate(zip(corners, LEGEND, strict=True)):
            top = 0 if place < 2 else corner.height - len(entries)
            for y, (sign, style, term) in enumerate(entries, top):
                corner.text(0, y, [(sign, style), (f" {self.text(f'legend.{term}')}", "dim")])
                corner.spot(0, y, corner.width, article="lord" if term == "life" else term)

    def _name(self, seat: int) -> list[Span]:
        is_active = seat == self.g.active
        sign = "@" if self.g.lords[seat].life else "†"
        style = f"{seat_style(seat)} {'bold' * is_active}"
        name = self.words.names[seat]
        return [("▸" if is_active else " ", "bold"), (f"{sign}{seat + 1} {name}", style)]

    def _life(self, seat: int) -> list[Span]:
        life = self.g.lords[seat].life
        style = "bad" if life <= max(forecast.exposure(self.g, seat), 3) else ""
        return [
            ("♥", "red"),
            (str(life), f"{style} {changed(life != self.before.lords[seat].life)}"),
        ]

    def _belongings(self, canvas: Canvas, seat: int) -> None:
        g, lord = self.g, self.g.lords[seat]
        states = {"dead": not lord.life, "held": g.is_held(seat), "stalled": lord.stalled}
        extras: list[Rich] = [[(TRAP * lord.neutralisers, "cyan")]] if lord.neutralisers else []
        extras += [[(self.text(f"board.{state}"), "warn")] for state, on in states.items() if on]
        fresh = changed(lord.tokens != self.before.lords[seat].tokens)
        for gap in (" ", ""):
            tokens = spans(faces(self.words, lord.tokens, gap), fresh)
            line = joined([*([tokens] if tokens else []), *extras])
            if width_of(line) <= canvas.width:
                break
        canvas.text(0, 0, line, width=canvas.width)
        canvas.spot(0, 0, width_of(line), article="token")

    def _gauges(self, size: str) -> Iterator[Line]:
        g, text = self.g, self.text
        if g.until_davros > 0:
            yield [(text(f"{size}.davros", g.until_davros), "warn" * (g.until_davros <= 5))], DAVROS
        else:
            yield [(text(f"{size}.bomb", g.until_bomb), "bad")], DAVROS
        daleks = text(f"{size}.daleks", len(g.daleks), len(SLOTS)), "bad" * (len(g.free()) <= 3)
        ruins = text(f"{size}.ruins", len(g.ruins), g.fatal_ruins)
        crumbling = "bad" * (len(g.ruins) + 1 >= g.fatal_ruins)
        yield [daleks], "slot"
        yield [(ruins, crumbling)], "ruin"

    def _fight(self, is_narrow: bool = False) -> Iterator[Line]:
        """The odds of the fight that is in prospect, or else the dice of the last one."""
        g, text = self.g, self.text
        gap = "" if is_narrow else " "
        if targets := self._in_prospect():
            ahead = forecast.fight_forecast(g, targets)
            needs = [*faces(self.words, ahead.faces), ("+?" * ahead.engines, "warn")]
            yield from _pair([("+".join(targets), "bold")], needs, is_narrow)
            size = "strip" if is_narrow else "board"
            yield text(f"{size}.on_dice", ahead.on_dice.every), "fight"
            if ahead.with_tokens != ahead.on_dice:
                yield text(f"{size}.with_tokens", ahead.with_tokens.every), "token"
            if len(targets) > 1:
                yield text(f"{size}.either", ahead.with_tokens.some), "fight"
        elif g.throw:
            seat, dice, _ = g.throw
            who = [(f"@{seat + 1} ", seat_style(seat)), (text("board.rolled"), "dim")]
            roll = spans(faces(self.words, dice, gap), changed(g.throw != self.before.throw))
            yield from _pair(who, roll, is_narrow)

    def _in_prospect(self) -> Targets:
        """The fight under the cursor, or the one that the active Time Lord's zone offers."""
        g, menu_state = self.g, self.menu_state
        key = menu_state.question.key if menu_state else None
        tile = g.lord.tile
        if menu_state and key == "move" and menu_state.selected:
            tile = menu_state.selected
        elif menu_state and key == "act":
            if targets := branch_targets(str(menu_state.selected)):
                return targets
        elif g.phase != "move":
            return ()
        return next(iter(targets_from(g, tile)), ())

    def _specials(self) -> Iterator[Line]:
        """What dice buy, where there is room. Those that can be paid for now stand out."""
        about = getattr(self.menu_state and self.menu_state.question, "about", None) or {}
        payable = affordable(about.get("spare", ()))
        yield [(self.text("glossary.specials"), "title")], ""
        for special, recipe in RECIPES.items():
            if isinstance(recipe, int):
                cost = spans(self.text("board.alike", recipe))
            else:
                cost = faces(self.words, recipe, " ")
            gap = " " * (width_of(self.text("board.alike", 2)) + 1 - width_of(cost))
            gift = self.words.term("special_gift", special)
            yield [*cost, gap, (gift, "good bold" if special in payable else "dim")], special


def _pair(label: list[Span], dice: list[Span], is_narrow: bool) -> Iterator[Line]:
    for line in (label, dice) if is_narrow else (joined([label, dice]),):
        yield line, "fight"


def _write(canvas: Canvas, y: int, lines: Sequence[Line]) -> int:
    for line, article in lines:
        canvas.spot(0, y, canvas.text(0, y, line, width=canvas.width), article=article)
        y += 1
    return y
