"""Cosmic, as the engine sees it."""

from collections.abc import Awaitable, Mapping

from rules.core.bots import Bot
from rules.core.game import Game, Setup, View
from rules.core.lesson import Lesson
from rules.core.state import Viewer
from rules.cosmic import INFO
from rules.cosmic.bots import CasualBot, StrongBot
from rules.cosmic.inventory import check_pack, new_galaxy
from rules.cosmic.lesson import LESSON
from rules.cosmic.model.components import Components
from rules.cosmic.model.state import Galaxy
from rules.cosmic.phases import turn
from rules.cosmic.sideline import TableTalk
from rules.cosmic.view import view
from rules.cosmic.words import CosmicWords


class Cosmic(Game[Galaxy, Components]):
    info = INFO
    components_type = Components
    words_type = CosmicWords
    sideline = TableTalk()

    def check_components(self, components: Components) -> None:
        check_pack(components)

    def start(self, setup: Setup[Components]) -> Galaxy:
        return new_galaxy(setup)

    def step(self, state: Galaxy) -> Awaitable[None]:
        return turn.step(state)

    def view(self, state: Galaxy, viewer: Viewer) -> View:
        return view(state, viewer)

    def bot_types(self) -> Mapping[str, type[Bot[Components]]]:
        return {"casual": CasualBot, "strong": StrongBot}

    def lesson(self) -> Lesson[Galaxy]:
        return LESSON


GAME = Cosmic()
