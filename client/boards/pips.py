"""A six-sided die, drawn with pips where there is room and with a figure where there is not."""

from typing import Final

from client.term.canvas import Canvas

# Width and height, by whether the die is large.
DIE_SIZE: Final = {True: (9, 5), False: (5, 3)}
_PIPS: Final = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


def draw_die(
    canvas: Canvas, x: int, face: int, large: bool, style: str, frame: str = "round", tag: str = ""
) -> None:
    """At the top of `canvas`. The `tag` is written into the lower edge."""
    width, height = DIE_SIZE[large]
    inside = canvas.box(x, 0, width, height, style=style, frame=frame)
    for y, row in enumerate(_PIPS[face] if large else (str(face),)):
        inside.centre(y, row, style)
    if tag:
        canvas.part(x, height - 1, width, 1).centre(0, tag, style)
