"""A game whose one step is the rule under test. What the rule returns is kept in the state."""

from dataclasses import dataclass, field

from rules.core.game import Game
from rules.core.info import GameInfo
from rules.core.match import Match
from rules.core.state import State


@dataclass
class Notes(State):
    results: list = field(default_factory=list)


class Toy(Game):
    info = GameInfo("toy", 1, 3, 2)

    def __init__(self, rule, sideline=None):
        self.rule, self.sideline = rule, sideline

    def start(self, setup):
        return Notes()

    async def step(self, state):
        state.results.append(await self.rule(state))

    def view(self, state, viewer):
        return {"steps": len(state.results)}


def playing(rule, chance=None, sideline=None):
    return Match(Toy(rule, sideline), Notes(), chance)
