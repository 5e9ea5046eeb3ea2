from dataclasses import dataclass

from rules.core.flow import ask, draw, finish, roll
from rules.core.game import Game
from rules.core.packs import Component
from rules.core.questions import Pick
from rules.core.state import State
from rules.drill import INFO

DECK, CARDS = tuple(range(52)), 20


@dataclass
class Drill(State):
    seats: int
    left: int
    dice: tuple = ()


class DrillGame(Game):
    info = INFO
    components_type = Component

    def start(self, setup):
        return Drill(setup.seats, int(setup.options["moves"]))

    async def step(self, state):
        if not state.left:
            finish((0,), "done")
        seat = state.left // 3 % state.seats
        chosen = await ask(seat, Pick("reroll", (0, 1, 2, 3, 4), 0, 5))
        if chosen:
            state.dice = await roll(6, 5, seat)
        if len(chosen) == 5:
            state.whisper([seat], "drew", cards=tuple([await draw(DECK) for _ in range(CARDS)]))
        state.left -= 1

    def view(self, state, viewer):
        return {"dice": state.dice, "left": state.left}


GAME = DrillGame()
