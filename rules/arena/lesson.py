"""The lesson: five turns as Krug, with dice and cards that show each rule once."""

from rules.arena.effects import ALL
from rules.arena.state import ArenaState
from rules.arena.turn import END, LOCKED_DARK, LOCKED_DRAW
from rules.core.lesson import Beat, Lesson
from rules.core.questions import Value


def _rival(*answers: Value) -> tuple[Beat, ...]:
    return tuple(Beat(answer, seat=1) for answer in answers)


# Each roll, and the answers that follow it. A prompt with one legal answer needs none.
_SCRIPT = (
    ((), (*_rival("silka"), Beat("krug", "lesson.alien"))),
    ((2, 5, 4, 1), _rival((END, None))),
    (
        (6,),
        (
            Beat(("attack", 6), "lesson.cell"),
            Beat((LOCKED_DRAW, "training"), "lesson.draw"),
            Beat((LOCKED_DARK, "training"), "lesson.dark"),
            Beat(ALL, "lesson.symbols"),
            Beat("hatching", "lesson.river"),
        ),
    ),
    ((4,), _rival(("power", "double"), ALL, (END, None))),
    (
        (3,),
        (
            Beat((LOCKED_DARK, "hatching"), "lesson.gnaks"),
            Beat(ALL, "lesson.in_order"),
            Beat(("club", "slot1"), "lesson.light"),
            Beat(("gnak_attack", 3), "lesson.shield"),
            Beat((END, None), "lesson.end"),
        ),
    ),
    ((4,), _rival(("wizz", "double"), "attack", (END, None))),
    ((1,), (Beat(("green", 1), "lesson.green"),)),
    ((4,), _rival(("power", "double"), "judge", "stop", (END, None))),
    ((5, 6), (Beat(("judge", "sum"), "lesson.sum"), Beat("opposing", "lesson.judge"))),
    ((6,), _rival(("attack", 6), (END, None))),
    (
        (4, 4),
        (
            Beat(("power", "double"), "lesson.double"),
            Beat(ALL, "lesson.power"),
            Beat(("slot1", 4), "lesson.slot"),
            Beat("attack", "lesson.finish"),
        ),
    ),
)

LESSON: Lesson[ArenaState] = Lesson(
    seats=2,
    options={"first": "1"},
    beats=[beat for _, beats in _SCRIPT for beat in beats],
    dice=[face for faces, _ in _SCRIPT for face in faces],
    cards=("training", "turret", "bunker", "hatching", "zap"),
)
