"""The lesson: the last five turns of a game for two, from a first fight to Davros."""

from rules.core.lesson import Beat, Lesson
from rules.dalek.allies import ALLIES
from rules.dalek.components import COLOURS, JOKER
from rules.dalek.sector import SLOTS, TILES
from rules.dalek.state import Dalek, DalekState

_PARTNER = 1
_AWAY = 10
_CARDS_BEFORE_DAVROS = 4


def _prepare(g: DalekState) -> None:
    g.allies = dict(zip(TILES, ALLIES, strict=True))
    g.slot_colours = dict(zip(SLOTS, "".join(g.components.saucers), strict=True))
    g.pool.remove("guard-go")
    g.daleks["W2"] = Dalek("guard", "go", step=1)
    g.drawn = g.until_davros - 1 - _CARDS_BEFORE_DAVROS
    g.phase = "daleks"


def _lasers(faces: str) -> list[int]:
    return [(COLOURS + JOKER).index(face) + 1 for face in faces]


LESSON: Lesson[DalekState] = Lesson(
    seats=2,
    prepare=_prepare,
    cards=("drone-r", "blowtorch", "warrior-yg", "drone-m", "guard-yb", "gunsticks"),
    # A turn a line: the TARDIS's die, then the Laser dice.
    dice=(
        *(_AWAY, *_lasers("rybgo*")),
        *(_AWAY, *_lasers("bm")),
        1,
        *(_AWAY, *_lasers("rygmm*")),
        *(_AWAY, *_lasers("ryboo*")),
    ),
    beats=(
        Beat("N1", "lesson.land"),
        Beat(1, "lesson.move"),
        Beat(("fight-N1", None), "lesson.fight"),
        Beat(("sonic3", "g"), "lesson.special"),
        *(Beat(answer, seat=_PARTNER) for answer in ("E1", 9, ("victoria", None))),
        Beat("S2", "lesson.aim"),
        Beat(7, "lesson.tardis"),
        Beat(7, "lesson.stay"),
        Beat(("torchwood", "W2"), "lesson.ally"),
        *(Beat(answer, seat=_PARTNER) for answer in ("N2", 8, ("fight-S2", None))),
        Beat("S2", "lesson.davros"),
        Beat(8, "lesson.together"),
        Beat(("fight-S2", None), "lesson.last_fight"),
        Beat((("S2",), "gm"), "lesson.tokens"),
    ),
)
