"""The lesson: the last four duels of a game for three: attack, deal, defend and ally."""

from typing import Final

from rules.core.lesson import LEARNER, Beat, Lesson
from rules.core.questions import Branch
from rules.cosmic.model.state import Galaxy
from rules.cosmic.phases.opening import add_power
from rules.cosmic.verbs.moons import add_moon
from rules.cosmic.verbs.pawns import shift

_RIVAL, _FRIEND = 1, 2
_HANDS: Final = (
    ("attack:12", "attack:8", "attack:6", "compromise", "extension:2", "edict:cosmic_zap"),
    ("attack:12", "attack:6", "attack:4", "compromise", "extension:1"),
    ("attack:30", "attack:8", "attack:5", "attack:4", "edict:force_field"),
)
_POWERS: Final = ("zombie", "virus", "clone")
_MOONS: Final = (("gemina", "tributum"), ("libris", "magma"), ("fasme", "rapina"))
# (seat, from, to, pawns)
_SO_FAR: Final = (
    (LEARNER, "p05", "p15", 2),
    (LEARNER, "p04", "p25", 1),
    (_RIVAL, "p15", "p25", 4),
    (_RIVAL, "p11", "p24", 2),
    (_FRIEND, "p25", "p15", 4),
    (_FRIEND, "p24", "hole", 3),
    (_FRIEND, "p21", "p24", 1),
)


def _prepare(g: Galaxy) -> None:
    for seat in g.seats:
        add_power(g, seat, _POWERS[seat])
        for name, orbit in zip(_MOONS[seat], (2, 4), strict=True):
            add_moon(g, name, seat, orbit).seen_by = frozenset([seat])
        g.hands[seat] = list(_HANDS[seat])
        for card in _HANDS[seat]:
            g.deck.remove(card)
    for move in _SO_FAR:
        shift(g, *move)
    g.phase = "turn"


def _launch(planet: str, defender: int, *pawns: str) -> Branch:
    return "attack", {"target": (planet, defender), "pawns": pawns}


_BASE_FOR_BASE: Final = {
    "give_base": "p11", "ask_base": "p04", "give_cards": (), "ask_cards": (),
}  # fmt: skip

LESSON: Lesson[Galaxy] = Lesson(
    seats=3,
    prepare=_prepare,
    # The discs.
    cards=(_FRIEND, _RIVAL, LEARNER, _RIVAL),
    beats=(
        Beat(_launch("p21", _FRIEND, "p01", "p01", "p02", "p02"), "lesson.launch"),
        Beat((_RIVAL,), "lesson.invite"),
        Beat((), seat=_FRIEND),
        Beat(("attack", ("p14", "p14")), seat=_RIVAL),
        Beat("attack:8", seat=_FRIEND),
        Beat("attack:12", "lesson.play"),
        Beat("second", "lesson.again"),
        Beat(_launch("p11", _RIVAL, "p03"), "lesson.launch_again"),
        Beat((), "lesson.alone"),
        Beat((), seat=_RIVAL),
        Beat("compromise", seat=_RIVAL),
        Beat("compromise", "lesson.compromise"),
        Beat(("offer", _BASE_FOR_BASE), seat=_RIVAL),
        Beat(("accept", {"offer": 7, "cards": ()}), "lesson.deal"),
        Beat(("attack",), "lesson.settle"),
        Beat(("p25",), seat=_RIVAL),
        Beat(_launch("p05", LEARNER, "p12", "p12", "p13", "p13"), seat=_RIVAL),
        Beat((), seat=_RIVAL),
        Beat((), "lesson.defend"),
        Beat("attack:12", seat=_RIVAL),
        Beat(("extension:2", ("attack:8", "attack:6")), "lesson.extension"),
        Beat((("edict:cosmic_zap", (_RIVAL, "primary")),), "lesson.zap"),
        Beat("p22", seat=_FRIEND),
        Beat(_launch("p12", _RIVAL, "p22", "p23"), seat=_FRIEND),
        Beat((LEARNER,), seat=_FRIEND),
        Beat((), seat=_RIVAL),
        Beat(("attack", ("p03",)), "lesson.ally"),
        Beat("attack:30", seat=_FRIEND),
        Beat("attack:4", seat=_RIVAL),
    ),
)
