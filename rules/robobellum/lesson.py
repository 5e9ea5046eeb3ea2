"""The lesson: a classic game on easy, with dice that show each rule once."""

from rules.core.lesson import Beat, Lesson
from rules.robobellum.attack import SHOOT
from rules.robobellum.state import RobobellumState

# Each roll, and what the learner does on seeing it. The last roll of an attack may need no answer.
_SCRIPT = (
    ((4, 1, 4, 6, 4), Beat(SHOOT, "lesson.triple")),
    ((2, 5, 2, 1, 6), Beat(("aim_2", None), "lesson.pair")),
    ((3, 5, 6), Beat(("aim_2", None), "lesson.again")),
    ((2, 1, 5), None),
    ((4, 4, 6, 4, 2), Beat(("aim_6", None), "lesson.fallen")),
    ((6, 1, 1, 4), Beat(("keep", (1, 1, 6, 6)), "lesson.two_pairs")),
    ((3,), None),
    ((3, 3, 1, 3, 5), Beat(("aim_3", None), "lesson.greed")),
    ((3, 2), Beat(("aim_3", None), "lesson.one_more")),
    ((3,), Beat(("kill", 3, 6), "lesson.critical")),
    ((2, 4, 3, 6, 2), Beat(("reroll", None), "lesson.nothing")),
    ((5, 5, 2, 5, 4), Beat(SHOOT, "lesson.take_it")),
    ((1, 3, 1, 6, 2), Beat(("aim_1", None), "lesson.last")),
    ((1, 4, 5), Beat(SHOOT, "lesson.finish")),
)

LESSON: Lesson[RobobellumState] = Lesson(
    seats=1,
    beats=[beat for _, beat in _SCRIPT if beat],
    dice=[face for faces, _ in _SCRIPT for face in faces],
)
