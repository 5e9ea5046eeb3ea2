"""Robobellum's board: the attacker's six zombies, the five dice, and how everyone stands."""

from collections.abc import Iterator
from typing import Any, Final

from client.boards import Board, BoardState
from client.boards.pips import DIE_SIZE, draw_die
from client.term.canvas import Canvas, Span, joined, width_of
from rules.core.game import View
from rules.core.questions import Choice, Value
from rules.robobellum.attack import AIMS, hit, is_critical, kept_by
from rules.robobellum.solver import chance_to_hit
from rules.robobellum.state import DICE, REROLLS, ZOMBIES, Components, Dice

# Each figure is nine columns wide. A tall board has room for the last two rows as well.
FIGURES: Final[tuple[tuple[str, ...], ...]] = (
    (r"  .---.  ", r" ( o O ) ", r"  |###|  ", r"m-/   \-m", r"  |_ _|  ", r"  _/ |_  "),
    (r"  \\|//  ", r" ( @ - ) ", r"  \vvv/  ", r"w=|   |\ ", r"  |_/\| w", r"  _| _\  "),
    (r"  _[#]_  ", r" [ O o ] ", r"  |=-=|  ", r" /|   |=m", r"m |_^_|  ", r"  /_ |_  "),
    (r"  ,~~~,  ", r" { 0 0 } ", r"  ( O )  ", r"m\/   \/m", r"  /_v_\  ", r"  _| |_  "),
    (r"  /\_/\  ", r" < - O > ", r"  \^^^/  ", r" /|   |\ ", r"w |/\_| w", r"  _/ \_  "),
    (r"  (@@@)  ", r" ( o o ) ", r"  |VVV|  ", r"M=(   )=M", r"  (___)  ", r"  _| |_  "),
)
GRAVE: Final = ("", "", "  .---.  ", "  | + |  ", "  |   |  ", " _|___|_ ")
SHORT_GRAVE: Final = (*GRAVE[1:4], GRAVE[5])
FIGURE_WIDTH: Final = 9


class RobobellumBoard(Board[Components]):
    def draw(self, canvas: Canvas, board_state: BoardState) -> None:
        seats = self.setup.seats
        spare = canvas.height - seats - 10
        large, tall, gap = spare >= 2, spare >= 8, int(spare >= 5)
        width = min(canvas.width, 96)
        stage = canvas.part((canvas.width - width) // 2, 0, width, canvas.height)
        sections = (
            (self._heading, 1 + gap),
            (self._zombies, 7 if tall else 5),
            (self._dice, DIE_SIZE[large][1]),
            (self._prospect, 1),
            (self._roster if seats > 1 else self._last_shot, seats),
        )
        y = 0
        for section, height in sections:
            section(stage.part(0, y, width, height), board_state)
            y += height + (gap if section in (self._zombies, self._prospect) else 0)

    def describe(self, board_state: BoardState) -> list[str]:
        view, text = board_state.view, self.words.text
        lines = [f"{self._wave(view)}."]
        for seat, zombies in enumerate(view["zombies"]):
            state = "fallen" if not view["alive"][seat] else "fighting" if zombies else "done"
            lines.append(
                text(f"board.say_{state}", seat=seat, zombies=zombies, ammo=view["ammo"][seat])
            )
        if view["dice"]:
            lines.append(
                text(
                    "board.say_dice", seat=view["turn"], dice=view["dice"], rerolls=view["rerolls"]
                )
            )
        return lines

    def pointable(self, board_state: BoardState) -> dict[str, str]:
        text = self.words.text
        found = {f"zombie:{zombie}": text("point.zombie", zombie) for zombie in ZOMBIES}
        for place, face in enumerate(board_state.view["dice"]):
            found[f"die:{place}"] = text("point.die", die=place + 1, face=face)
        return found | {f"seat:{seat}": self.names[seat] for seat in range(self.setup.seats)}

    def _heading(self, canvas: Canvas, board_state: BoardState) -> None:
        view, options, text = board_state.view, self.setup.options, self.words.text
        style = "bold" if view["wave"] == board_state.before["wave"] else "changed"
        x = canvas.text(1, 0, self._wave(view), style)
        canvas.spot(1, 0, x - 1, article="wave")
        for term in (options["mode"], *([options["team"]] if self.setup.seats > 1 else [])):
            start, x = x + 3, canvas.text(x, 0, f" · {text(f'glossary.{term}.title')}", "dim")
            canvas.spot(start, 0, x - start, article=term)
        if self.setup.seats == 1:
            x = canvas.right(0, [f"{text('board.ammo')} ", *self._ammo(board_state, 0), " "])
            canvas.spot(x, 0, canvas.width - x - 1, article="ammo")
        else:
            room = canvas.part(x + 2, 0, canvas.width - x - 3, 1)
            room.right(0, ["▶ ", self.name(view["turn"])])

    def _zombies(self, canvas: Canvas, board_state: BoardState) -> None:
        view, rows = board_state.view, canvas.height - 1
        standing = view["zombies"][view["turn"]]
        stood = board_state.before["zombies"][view["turn"]]
        pitch = canvas.width // len(ZOMBIES)
        left = (canvas.width - pitch * (len(ZOMBIES) - 1) - FIGURE_WIDTH) // 2
        for zombie, figure in zip(ZOMBIES, FIGURES, strict=True):
            x = left + (zombie - 1) * pitch
            if zombie in standing:
                art, style, plate = figure, "green", (f"[ {zombie} ]", "bold")
            else:
                art = GRAVE if rows == len(GRAVE) else SHORT_GRAVE
                style, plate = "red" if zombie in stood else "dim", (f"× {zombie} ×", "dim")
            for y, row in enumerate(art[:rows]):
                canvas.text(x, y, row, style)
            just_fell = zombie in stood and zombie not in standing
            canvas.text(x + 2, rows, [plate], "changed" if just_fell else "")
            canvas.spot(x, 0, FIGURE_WIDTH, rows, article="triple", name=f"zombie:{zombie}")
            for option in _options_against(zombie, board_state):
                canvas.spot(x + 2, rows, 5, option=option)

    def _dice(self, canvas: Canvas, board_state: BoardState) -> None:
        view, large = board_state.view, canvas.height > DIE_SIZE[False][1]
        dice, standing = tuple(view["dice"]), view["zombies"][view["turn"]]
        width, height = DIE_SIZE[large]
        kept, target = _kept(board_state), hit(dice, tuple(standing))
        left = (canvas.width - DICE * (width + 1) + 1) // 2
        for place, face in enumerate(dice):
            x = left + place * (width + 1)
            is_kept = kept is not None and dice[:place].count(face) < kept.count(face)
            hits = face == target or is_critical(dice)
            style = "good bold" if hits else "" if face in standing else "dim"
            tag = self.words.text("board.kept") if is_kept and large else ""
            draw_die(canvas, x, face, large, style, "double" if is_kept else "round", tag)
            choosing = (
                board_state.menu_state is not None and board_state.menu_state.question.key == "keep"
            )
            canvas.spot(x, 0, width, height, face if choosing else None, "attack", f"die:{place}")

    def _prospect(self, canvas: Canvas, board_state: BoardState) -> None:
        """The rerolls left, and the odds of the move under the cursor."""
        view, text = board_state.view, self.words.text
        if len(view["dice"]) < DICE:
            return
        rerolls, kept = view["rerolls"], _kept(board_state)
        line = [(f"{text('board.rerolls')} ", ""), *_gauge(rerolls, REROLLS, "●○", "key")]
        if kept is not None and len(kept) < DICE:
            chance = chance_to_hit(kept, view["zombies"][view["turn"]], rerolls)
            line += [(" · ", "dim"), (text("board.odds", hit=round(100 * chance)), "")]
        canvas.centre(0, line)

    def _last_shot(self, canvas: Canvas, board_state: BoardState) -> None:
        if shot := self._shot(board_state, 0):
            canvas.centre(0, [(f"{self.words.text('board.last')} ", "dim"), *shot])
        else:
            canvas.centre(0, self.words.text("board.goal"), "dim")

    def _roster(self, canvas: Canvas, board_state: BoardState) -> None:
        view = board_state.view
        widest = min(max(map(width_of, self.names)), max(canvas.width - 52, 10))
        left = max((canvas.width - widest - 56) // 2, 0)
        for seat, standing in enumerate(view["zombies"]):
            canvas.text(left, seat, "▶" if seat == view["turn"] else "", "bold")
            canvas.text(left + 2, seat, [self.name(seat)], width=widest)
            x = canvas.text(left + widest + 4, seat, self._ammo(board_state, seat))
            canvas.spot(left + widest + 4, seat, x - left - widest - 4, article="ammo")
            if not view["alive"][seat]:
                marks = [(self.words.text("board.fallen"), "bad")]
            elif not standing:
                rank = view["finished"].index(seat) + 1
                marks = [(self.words.text("board.done", rank=rank), "good")]
            else:
                marks = joined(
                    [(str(z), "green") if z in standing else ("·", "dim")] for z in ZOMBIES
                )
            canvas.text(x + 2, seat, marks, width=12)
            canvas.text(x + 15, seat, self._shot(board_state, seat), width=canvas.width - x - 15)
            option = seat if _asks(board_state, "steal") else None
            canvas.spot(left + 2, seat, widest, option=option, name=f"seat:{seat}")

    def _wave(self, view: View) -> str:
        key = "board.wave_of" if (view["waves"] or 0) > 1 else "board.wave"
        return self.words.text(key, wave=view["wave"], waves=view["waves"])

    def _ammo(self, board_state: BoardState, seat: int) -> list[Span]:
        ammo = board_state.view["ammo"][seat]
        style = "bold" if ammo else "bad"
        count = str(ammo), style if ammo == board_state.before["ammo"][seat] else f"{style} changed"
        return [*_gauge(ammo, self.setup.components.magazine, "▮▯", "yellow"), (" ", ""), count]

    def _shot(self, board_state: BoardState, seat: int) -> list[Span]:
        shot: Any = board_state.view["last_shots"][seat]
        if shot is None:
            return []
        style = "bad" if shot["result"] == "miss" else "good"
        if shot != board_state.before["last_shots"][seat]:
            style += " changed"
        result = self.words.text(f"board.{shot['result']}", killed=shot["killed"])
        dice = " ".join(map(str, shot["dice"]))
        return [(f"{dice} → " if dice else "", ""), (result, style)]


def _gauge(full: int, size: int, signs: str, style: str) -> list[Span]:
    return [(signs[0] * full, style), (signs[1] * (size - full), "dim")]


def _asks(board_state: BoardState, key: str) -> bool:
    return board_state.menu_state is not None and board_state.menu_state.question.key == key


def _kept(board_state: BoardState) -> Dice | None:
    """The dice that the move under the cursor would leave on the table."""
    menu_state = board_state.menu_state
    if menu_state and menu_state.question.key == "keep":
        return tuple(menu_state.picked)
    if (
        menu_state
        and menu_state.question.key == "attack"
        and menu_state.selected in (*AIMS, "reroll")
    ):
        return kept_by((menu_state.selected, None), tuple(board_state.view["dice"]))
    return None


def _options_against(zombie: int, board_state: BoardState) -> Iterator[Value]:
    view, menu_state = board_state.view, board_state.menu_state
    if (
        menu_state
        and isinstance(menu_state.question, Choice)
        and menu_state.question.key == "critical"
    ):
        yield from (reward for reward in menu_state.question.options if reward[-1] == zombie)
        return
    if zombie == hit(tuple(view["dice"]), tuple(view["zombies"][view["turn"]])):
        yield "shoot"
    yield f"aim_{zombie}"


BOARD = RobobellumBoard
