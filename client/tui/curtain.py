"""What hides the table while the keyboard changes hands."""

from collections.abc import Sequence

from client.presenter.table import TablePresenter
from client.term.canvas import Canvas
from client.tui.toolkit.window import Key


def draw_curtain(canvas: Canvas, presenter: TablePresenter) -> None:
    text, name, middle = presenter.texts.text, presenter.snapshot.curtain, canvas.height // 2
    for y in range(canvas.height):
        if abs(y - middle) > 2:
            canvas.hline(0, y, canvas.width, char="░")
    canvas.centre(middle - 1, text("status.curtain", name=name), "title")
    canvas.centre(middle + 1, text("table.curtain", name=name))


def curtain_keys(presenter: TablePresenter) -> Sequence[Key]:
    def lift() -> None:
        # One Enter too many from the last player must not show the next one's hand.
        if presenter.guard.admit() and (command := presenter.command("lift_curtain")):
            presenter.run(command)

    return [Key("enter", lift, presenter.texts.text("key.lift"))]
