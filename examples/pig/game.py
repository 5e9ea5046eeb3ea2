"""Roll as often as you dare. A 1 loses the turn's points; holding banks them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta

from rules.core.bots import Bot
from rules.core.flow import ask, finish, roll
from rules.core.game import Game, Setup, View
from rules.core.lesson import Beat, Lesson
from rules.core.packs import Component
from rules.core.questions import Choice, Prompt, Value
from rules.core.state import State, Viewer

from . import INFO

Goal = Annotated[int, Meta(ge=1, le=1000)]


class Parts(Component):
    sides: Annotated[int, Meta(ge=2, le=20)]
    short_goal: Goal
    long_goal: Goal


@dataclass
class Table(State):
    sides: int
    goal: int
    scores: list[int]
    turn: int = 0
    stake: int = 0


async def throw(table: Table) -> None:
    seat = table.turn
    if await ask(seat, Choice("throw", ("roll", "hold") if table.stake else ("roll",))) == "hold":
        table.scores[seat] += table.stake
        table.tell("held", seat=seat, points=table.stake)
        pass_the_die(table)
        return
    (face,) = await roll(table.sides, seat=seat)
    if face == 1:
        table.tell("bust", seat=seat)
        pass_the_die(table)
    else:
        table.stake += face
        if table.scores[seat] + table.stake >= table.goal:
            finish([seat], "goal")


def pass_the_die(table: Table) -> None:
    table.stake = 0
    table.turn = (table.turn + 1) % len(table.scores)


class Timid(Bot[Parts]):
    holds_at = 8

    def answer(self, view: Any, prompt: Prompt) -> Value:
        return "hold" if view["stake"] >= self.holds_at else "roll"


class Bold(Timid):
    holds_at = 20


class Pig(Game[Table, Parts]):
    info = INFO
    components_type = Parts
    has_secrets = False

    def start(self, setup: Setup[Parts]) -> Table:
        parts = setup.components
        goal = parts.short_goal if setup.options["length"] == "short" else parts.long_goal
        return Table(parts.sides, goal, [0] * setup.seats)

    async def step(self, state: Table) -> None:
        await throw(state)

    def view(self, state: Table, viewer: Viewer) -> View:
        return {"goal": state.goal, "scores": tuple(state.scores), "stake": state.stake}

    def bot_types(self) -> Mapping[str, type[Bot[Parts]]]:
        return {"casual": Timid, "strong": Bold}

    def lesson(self) -> Lesson[Table]:
        def near_the_end(table: Table) -> None:
            table.scores = [40, 35]

        beats = [Beat("roll", "lesson.roll"), Beat("hold", "lesson.hold")]
        beats += [Beat("roll", seat=1), Beat("roll", "lesson.win")]
        return Lesson(2, beats, prepare=near_the_end, dice=(6, 1, 5))


GAME = Pig()
