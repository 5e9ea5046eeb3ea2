"""Incursions as the engine plays it: one step is one player's move, or one night."""

from collections.abc import Mapping
from functools import partial

from rules.core.bots import Bot
from rules.core.errors import BadSetup
from rules.core.flow import Answered, race
from rules.core.game import Game, Setup, View
from rules.core.lesson import Lesson
from rules.core.piles import Pile
from rules.core.state import Viewer
from rules.incursions import INFO
from rules.incursions.bots import CasualBot, StrongBot
from rules.incursions.components import Components, atlas_of, check_components
from rules.incursions.days import deal, night_is_due, nightfall, resume_turn_end, timers
from rules.incursions.lesson import LESSON
from rules.incursions.moves import end_divination, play
from rules.incursions.offers import offer, premises
from rules.incursions.rewards import IncursionsAchievements
from rules.incursions.state import IncursionsState
from rules.incursions.terms import EVENTS
from rules.incursions.view import view
from rules.incursions.words import IncursionsWords

# The options that mean something at one tempo only.
TEMPO_OF = {"timer": "live", "night": "slow", "early": "slow", "strict": "slow"}


class Incursions(Game[IncursionsState, Components]):
    info = INFO
    components_type = Components
    words_type = IncursionsWords
    state_type = IncursionsState
    achievements = IncursionsAchievements()
    has_secrets = False

    def start(self, setup: Setup[Components]) -> IncursionsState:
        atlas = atlas_of(setup.components)
        return self.state_type(
            atlas=atlas,
            options=setup.options,
            seats=setup.seats,
            has_day_clock=setup.options["tempo"] == "slow" or int(setup.options["timer"]) > 0,
            cubes=dict.fromkeys(atlas.ids, 0),
            temples=[setup.components.start],
            pool=Pile((*atlas.ids, *EVENTS)),
            threats=Pile(atlas.ids),
        )

    async def step(self, world: IncursionsState) -> None:
        if not world.heroes:
            await deal(world)
        elif night_is_due(world):
            await nightfall(world)
        else:
            first = await race(premises(world), partial(offer, world), timers(world))
            if isinstance(first, Answered):
                await play(world, first.seat, first.answer)
            elif first.timer.startswith("divination"):
                end_divination(world, world.omens)
            else:
                world.dusk = True
            for hero in world.heroes:
                if hero.owes_incursions:
                    await resume_turn_end(world, hero)

    def view(self, world: IncursionsState, viewer: Viewer) -> View:
        return view(world)

    def is_cooperative(self, setup: Setup[Components]) -> bool:
        return True

    def bot_types(self) -> Mapping[str, type[Bot[Components]]]:
        return {"casual": CasualBot, "strong": StrongBot}

    def lesson(self) -> Lesson[IncursionsState]:
        return LESSON

    def settle_options(self, seats: int, given: Mapping[str, str]) -> dict[str, str]:
        settled = super().settle_options(seats, given)
        for option in self.info.options:
            tempo = TEMPO_OF.get(option.key, settled["tempo"])
            if tempo != settled["tempo"] and settled[option.key] != option.default:
                raise BadSetup("setup.tempo", key=option.key, tempo=tempo)
        return settled

    def check_components(self, components: Components) -> None:
        check_components(components)


GAME = Incursions()
