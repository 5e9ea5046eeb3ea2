"""Dalek Exterminate, as the engine sees it."""

from collections.abc import Awaitable, Mapping

from rules.core.bots import Bot
from rules.core.game import Game, Setup, View
from rules.core.lesson import Lesson
from rules.core.piles import Pile
from rules.core.state import Viewer
from rules.dalek import INFO
from rules.dalek.bots import CasualBot, StrongBot
from rules.dalek.components import Components, check_components
from rules.dalek.lesson import LESSON
from rules.dalek.state import DalekState, Lord
from rules.dalek.turn import PHASES
from rules.dalek.view import is_initiation, view_of
from rules.dalek.words import DalekWords


class DalekExterminate(Game[DalekState, Components]):
    info = INFO
    components_type = Components
    words_type = DalekWords
    has_secrets = False
    phases = PHASES

    def start(self, setup: Setup[Components]) -> DalekState:
        box, initiation = setup.components, is_initiation(setup)
        weapons = [name for name, weapon in box.weapons.items() for _ in range(weapon.count)]
        return DalekState(
            components=box,
            initiation=initiation,
            lords=[Lord(box.life, box.life) for _ in range(setup.seats)],
            pool=Pile(box.cards),
            armoury=Pile(() if initiation else weapons),
        )

    def step(self, state: DalekState) -> Awaitable[None]:
        return self.phases[state.phase](state)

    def view(self, state: DalekState, viewer: Viewer) -> View:
        return view_of(state)

    def is_cooperative(self, setup: Setup[Components]) -> bool:
        return True

    def bot_types(self) -> Mapping[str, type[Bot[Components]]]:
        return {"casual": CasualBot, "strong": StrongBot}

    def lesson(self) -> Lesson[DalekState]:
        return LESSON

    def check_components(self, components: Components) -> None:
        check_components(components)


GAME = DalekExterminate()
