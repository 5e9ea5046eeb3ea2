"""What seats can do at any moment: talk, call out, denounce, and tend their moons."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final

from rules.core.flow import Countdown, Timer
from rules.core.game import Sideline
from rules.core.questions import Choice, Menu, Prompt, Question, Value
from rules.cosmic.model.effect_kinds import Moon
from rules.cosmic.model.offences import PendingChatLine
from rules.cosmic.model.places import PLANET_NUMBERS, planet
from rules.cosmic.model.ruleset import replaceable
from rules.cosmic.model.state import Galaxy
from rules.cosmic.verbs.cheats import denounce, denunciation
from rules.cosmic.verbs.faults import call_out, call_out_aloud, close_line, talk_moons

CALL_SECONDS: Final = 30


class Asides(Mapping[int, Prompt]):
    """Built seat by seat, since a table asks for one at a time."""

    def __init__(self, g: Galaxy) -> None:
        self._g = g

    def __getitem__(self, seat: int) -> Prompt:
        if self._g.is_absent(seat) or not (branches := _asides(self._g, seat)):
            raise KeyError(seat)
        return Prompt(Menu("aside", branches), optional=True)

    def __iter__(self) -> Iterator[int]:
        return (seat for seat in self._g.seats if seat in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class TableTalk(Sideline[Galaxy]):
    """From the first commitment to the reveal, it only listens."""

    def listens(self, state: Galaxy, seat: int) -> bool:
        return bool(talk_moons(state, seat))

    def hear(self, state: Galaxy, seat: int, text: str) -> None:
        for moon in talk_moons(state, seat):
            moon.hear(state, text)

    def is_deaf(self, state: Galaxy, seat: int) -> bool:
        return state.is_absent(seat)

    def prompts(self, state: Galaxy) -> Mapping[int, Prompt]:
        return {} if state.phase == "play" else Asides(state)

    def answer(self, state: Galaxy, seat: int, answer: Value) -> None:
        match answer:
            case "judge", is_fault:
                close_line(state, _to_judge(state, seat)[0], is_fault)
            case "call_out", (number, _, _):
                call_out(state, seat, next(line for line in state.lines if line.id == number))
            case "call_out_aloud", (speaker, name):
                (moon,) = [moon for moon in talk_moons(state, speaker) if moon.name == name]
                call_out_aloud(state, seat, moon)
            case "denounce", charge:
                denounce(state, seat, charge["seat"], charge["cheat"])
            case "switch", (_, name):
                _switch(state, next(moon for moon in state.moons.values() if moon.name == name))
            case "orbit", (place, number):
                state.moons[place].next_orbit = number

    def timers(self, state: Galaxy) -> Sequence[Timer]:
        if state.phase == "play":
            return ()
        return [Countdown(_timer_of(line), CALL_SECONDS) for line in state.lines]

    def expire(self, state: Galaxy, timer: str) -> None:
        close_line(state, next(line for line in state.lines if _timer_of(line) == timer), False)


@replaceable
def set_bots(g: Galaxy, bots: frozenset[int]) -> None:
    """The moons that act on the table ask one thing of a person and another of a bot."""
    g.bots = bots
    if g.blind in bots:
        g.blind = None


def _timer_of(line: PendingChatLine) -> str:
    return f"{'call' if line.judge is None else 'judge'}-{line.id}"


def _to_judge(g: Galaxy, seat: int) -> list[PendingChatLine]:
    return [line for line in g.lines if line.judge == seat]


def _asides(g: Galaxy, seat: int) -> dict[str, Question[Any]]:
    found: dict[str, Question[Any]] = {}
    for line in _to_judge(g, seat)[:1]:
        about = {"line": line.text, "speaker": line.seat, "moon": line.moon.name}
        found["judge"] = Choice("judge" if line.text else "judge.aloud", (True, False), about)
    if seat not in g.duel.callers and seat not in g.bots:
        lines = [line for line in g.lines if line.seat != seat and line.judge is None]
        found["call_out"] = Choice("call_out", [(line.id, line.seat, line.text) for line in lines])
        found["call_out_aloud"] = Choice("call_out_aloud", speakers(g, seat))
    if charge := denunciation(g, seat):
        found["denounce"] = charge
    found["switch"] = Choice("switch", _switches(g, seat))
    orbits = orbits_from_memory(g, seat) if seat == g.blind else _orbits(g, seat)
    found["orbit"] = Choice("orbit", orbits)
    return {name: each for name, each in found.items() if getattr(each, "options", True)}


@replaceable
def speakers(g: Galaxy, seat: int) -> list[tuple[int, str]]:
    """The other people who are on a Talk moon, each with that moon."""
    people = [other for other in g.others(seat) if other not in g.bots]
    return [(other, moon.name) for other in people for moon in talk_moons(g, other)]


def _switches(g: Galaxy, seat: int) -> list[tuple[str, str]]:
    return [
        ("on" if moon.switched_off else "off", moon.name)
        for moon in g.moons.values()
        if moon.has_switch and moon.up and moon.holders and moon.user == seat
    ]


def _switch(g: Galaxy, moon: Moon) -> None:
    moon.switched_off = not moon.switched_off
    g.duel.news += 1
    g.tell("switched", seat=moon.user, moon=moon.name, on=not moon.switched_off)


def _orbits(g: Galaxy, seat: int) -> list[tuple[str, int]]:
    """Every such moon can be moved, so that moving one does not say which it is."""
    return [
        (moon.place, number)
        for moon in g.moons.values()
        if moon.system == seat and not (moon.up or moon.holders)
        for number in PLANET_NUMBERS
        if number != (moon.next_orbit or moon.orbit) and planet(seat, number) in g.planets
    ]


@replaceable
def orbits_from_memory(g: Galaxy, seat: int) -> list[tuple[str, int]]:
    """For a blindfolded seat. Moving a moon that proves to be occupied or face up does nothing."""
    own = [moon.place for moon in g.moons.values() if moon.system == seat]
    return [(at, n) for at in own for n in PLANET_NUMBERS if planet(seat, n) in g.planets]
