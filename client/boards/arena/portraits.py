"""The aliens' faces. Those of a pack take them in turn."""

from typing import Final

from client.term.canvas import Canvas
from rules.arena.components import Components

PORTRAIT_WIDTH: Final = 10
_PORTRAITS: Final = (
    (r" (\___/) ", r" | > < | ", r" | VVV | ", r"O-\___/-O", r"  _| |_  "),
    (r"  .o.o.  ", r" ( ^ ^ ) ", r"(  \_/  )", r"(_______)", r" o o o o "),
    (r"  \ | /  ", r"  (- -)  ", r"   \v/   ", r"  /| |\  ", r"  /___\  "),
    (r"  /\^/\  ", r" < o o > ", r"<  ===  >", r"<_______>", r"  U   U  "),
    (r" *\   /* ", r"  (o O)  ", r"  (~~~)  ", r" _/|||\_ ", r"  ( | )  "),
    (r"   _!_   ", r"  / _ \  ", r" | (O) | ", r"==\___/==", r"   ' '   "),
)


def draw_portrait(canvas: Canvas, pack: Components, alien: str, style: str) -> None:
    for y, row in enumerate(_PORTRAITS[list(pack.alien).index(alien) % len(_PORTRAITS)]):
        canvas.text(1, y, row, style)
