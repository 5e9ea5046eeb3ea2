"""Alien Arena, as the engine sees it."""

from collections.abc import Awaitable, Mapping
from types import MappingProxyType

from rules.arena import INFO, turn
from rules.arena.bots import CasualBot, StrongBot
from rules.arena.components import Components, cards_of
from rules.arena.lesson import LESSON
from rules.arena.state import ArenaState
from rules.arena.view import view_of
from rules.arena.words import ArenaWords
from rules.core.bots import Bot
from rules.core.flow import Outcome
from rules.core.game import Game, Setup, View
from rules.core.lesson import Lesson
from rules.core.piles import Pile
from rules.core.state import Viewer


class Arena(Game[ArenaState, Components]):
    info = INFO
    components_type = Components
    words_type = ArenaWords
    # A card from the hand bars taking back only if it was a secret: see `show_from_hand`.
    revealing_events = MappingProxyType({"kept": "take_back.shown"})

    def check_components(self, components: Components) -> None:
        components.check()

    def start(self, setup: Setup[Components]) -> ArenaState:
        first = {"random": None, "1": 0, "2": 1}[setup.options["first"]]
        return ArenaState(setup.components, Pile(cards_of(setup.components)), first)

    def step(self, state: ArenaState) -> Awaitable[None]:
        return self.set_up(state) if state.phase == "pick" else turn.step(state)

    async def set_up(self, state: ArenaState) -> None:
        await turn.set_up(state)
        turn.give_opening(state)

    def view(self, state: ArenaState, viewer: Viewer) -> View:
        return view_of(state, viewer)

    def bot_types(self) -> Mapping[str, type[Bot[Components]]]:
        return {"casual": CasualBot, "strong": StrongBot}

    def lesson(self) -> Lesson[ArenaState]:
        return LESSON

    def rematch_options(self, setup: Setup[Components], outcome: Outcome) -> Mapping[str, str]:
        """The loser starts."""
        return {"first": str(2 - outcome.winners[0]) if outcome.winners else "random"}


GAME = Arena()
