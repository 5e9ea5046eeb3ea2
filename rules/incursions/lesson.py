"""The lesson: the last two days of a game for two, with only the blue rune left to forge."""

from typing import Final

from rules.core.lesson import Beat, Lesson
from rules.core.piles import Pile
from rules.incursions.days import INVASION, cut
from rules.incursions.offers import END
from rules.incursions.state import Hero, IncursionsState

_CUBES: Final = {"MAR": 3, "KIS": 3, "CAR": 2, "MON": 2, "PAR": 1, "ZHU": 1, "BOR": 1, "SAL": 1}
_SPENT: Final = (
    *("SAL", "ERE", "PRA", "MID", "WOL", "KIS", "TAL"),
    *("MIR", "IZO", "BIL", "TOB", "SKA", "TRA", "MAG"),
    *("KAD", "ZHU", "NOR", "PFE", "AVE", "KAK", "VAR"),
    *("quiet", "fervour"),
)
_ON_TOP: Final = ("MAR", "KIS", "MON", "BOR")
_STRUCK: Final = ("CAR", "PAR", "ZHU", "SAL")
_FIGHT: Final = ("fight", None)
_MATE: Final = 1


def _prepare(world: IncursionsState) -> None:
    world.heroes = [
        Hero("smith", "ALT", ["COU", "GIS", "CAR", "pegasus"]),
        Hero("fence", "PAR", ["BEC", "QUE"]),
    ]
    world.day, world.panic, world.invasions = 7, 2, 2
    world.runes = ["black", "red", "green"]
    for city, count in _CUBES.items():
        world.cubes[city] = count
        world.supply[world.atlas.colour[city]] -= count
    world.discards = list(_SPENT)
    for card in (*_SPENT, *(card for hero in world.heroes for card in hero.hand)):
        world.pool.remove(card)
    world.segments = cut(len(world.pool), 2)
    world.struck = list(_STRUCK)
    world.threats = Pile(set(world.atlas.ids).difference(_ON_TOP, _STRUCK))
    world.threats.stack(_ON_TOP)


LESSON: Lesson[IncursionsState] = Lesson(
    seats=2,
    prepare=_prepare,
    beats=(
        Beat(("road", "MAR"), "lesson.road"),
        Beat(_FIGHT, "lesson.fight"),
        Beat(_FIGHT, seat=_MATE),
        Beat(("road", "MON"), seat=_MATE),
        Beat(("seasons", "CAR"), "lesson.coach"),
        Beat(_FIGHT, "lesson.rout"),
        Beat(_FIGHT, seat=_MATE),
        Beat(("road", "QUE"), seat=_MATE),
        Beat(END, "lesson.end"),
        Beat(END, seat=_MATE),
        Beat(("road", "QUE"), "lesson.meet"),
        Beat(("take", ("QUE", _MATE)), "lesson.take"),
        Beat(("pegasus", ("0", "ALT")), "lesson.event"),
        Beat(("forge", None), "lesson.forge"),
    ),
    # The learner's two cards and two incursions, then the teammate's, at the new rate of three.
    cards=("ART", "NUL", "MAR", "KIS", INVASION, "HIR", "REM", "PAR", "ZHU", "CAR"),
)
