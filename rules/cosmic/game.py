"""Cosmic, as the engine sees it."""

from collections.abc import Awaitable, Mapping
from typing import Final

from rules.core.bots import Bot
from rules.core.game import Game, Setup, View
from rules.core.lesson import Lesson
from rules.core.state import Viewer
from rules.cosmic import INFO
from rules.cosmic.bots import CasualBot, StrongBot
from rules.cosmic.content import EFFECTS
from rules.cosmic.earlier_views import from_first_revision
from rules.cosmic.inventory import check_pack, new_galaxy
from rules.cosmic.lesson import LESSON
from rules.cosmic.model.components import Components
from rules.cosmic.model.ruleset import Ruleset
from rules.cosmic.model.state import Galaxy
from rules.cosmic.phases import turn
from rules.cosmic.sideline import TableTalk, set_bots
from rules.cosmic.view import view
from rules.cosmic.words import CosmicWords

_SHOWN: Final = (
    "power_revealed", "power_gained", "power_discarded", "moon_up", "moon_seen", "showed", "took",
    "hands_swapped", "hands_passed", "powers_passed", "offer", "unblindfolded", "came_back",
)  # fmt: skip
# Each of these answers a question about something hidden, such as "has it a duel card?"
_IMPLIED: Final = ("renewal", "grounded", "fizzled", "guessed", "denounced", "blunder")
REVEALING_EVENTS: Final[Mapping[str, str | None]] = {
    **dict.fromkeys(("played", "declared", "discarded"), "take_back.played"),
    **dict.fromkeys(_SHOWN, "take_back.shown"),
    **dict.fromkeys(_IMPLIED, "take_back.secret"),
    "cheated": None,
}


class Cosmic(Game[Galaxy, Components]):
    info = INFO
    components_type = Components
    words_type = CosmicWords
    sideline = TableTalk()
    revealing_events = REVEALING_EVENTS

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset

    def check_components(self, components: Components) -> None:
        check_pack(components)

    def start(self, setup: Setup[Components]) -> Galaxy:
        return new_galaxy(setup)

    def step(self, state: Galaxy) -> Awaitable[None]:
        return turn.step(state)

    def view(self, state: Galaxy, viewer: Viewer) -> View:
        return view(state, viewer)

    def set_bots(self, state: Galaxy, bots: frozenset[int]) -> None:
        set_bots(state, bots)

    def upgrade_view(self, view: View, revision: int) -> View:
        return from_first_revision(view)

    def bot_types(self) -> Mapping[str, type[Bot[Components]]]:
        return {"casual": CasualBot, "strong": StrongBot}

    def lesson(self) -> Lesson[Galaxy]:
        return LESSON


GAME = Cosmic(Ruleset(EFFECTS))
