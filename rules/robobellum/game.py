"""Robobellum Commando, as the engine sees it."""

from collections.abc import Awaitable, Mapping

from msgspec.structs import asdict

from rules.core.bots import Bot
from rules.core.errors import BadSetup
from rules.core.game import Game, Setup, View
from rules.core.lesson import Lesson
from rules.core.packs import mistake
from rules.core.state import Viewer
from rules.robobellum import INFO
from rules.robobellum.bots import CasualBot, StrongBot
from rules.robobellum.lesson import LESSON
from rules.robobellum.state import Commando, Components, RobobellumState, is_versus
from rules.robobellum.waves import end_wave, start_wave, take_turn
from rules.robobellum.words import RobobellumWords

PHASES = {"start_wave": start_wave, "attack": take_turn, "end_wave": end_wave}


class Robobellum(Game[RobobellumState, Components]):
    info = INFO
    components_type = Components
    words_type = RobobellumWords
    has_secrets = False

    def settle_options(self, seats: int, given: Mapping[str, str]) -> dict[str, str]:
        if seats > 1 and given.get("mode") == "classic":
            raise BadSetup("setup.classic_is_solo", seats=seats)
        return super().settle_options(seats, {"mode": "endurance", **given} if seats > 1 else given)

    def check_components(self, components: Components) -> None:
        for difficulty, ammo in asdict(components.ammo).items():
            if ammo > components.magazine:
                place = f"ammo, {difficulty}"
                raise mistake(place, "pack.overloaded", ammo=ammo, magazine=components.magazine)

    def start(self, setup: Setup[Components]) -> RobobellumState:
        components, mode = setup.components, setup.options["mode"]
        ammo = getattr(components.ammo, setup.options["difficulty"])
        return RobobellumState(
            commandos=[Commando(ammo) for _ in range(setup.seats)],
            magazine=components.magazine,
            waves={"classic": 1, "endurance": components.waves, "survival": None}[mode],
            reloads=mode != "classic",
            versus=is_versus(setup),
        )

    def step(self, state: RobobellumState) -> Awaitable[None]:
        return PHASES[state.phase](state)

    def view(self, state: RobobellumState, viewer: Viewer) -> View:
        commandos = state.commandos
        return {
            "wave": state.wave,
            "waves": state.waves,
            "turn": state.turn,
            "dice": state.dice,
            "rerolls": state.rerolls,
            "finished": state.finished,
            "ammo": [commando.ammo for commando in commandos],
            "zombies": [commando.zombies for commando in commandos],
            "alive": [commando.alive for commando in commandos],
            "last_shots": [each.last_shot and each.last_shot._asdict() for each in commandos],
        }

    def is_cooperative(self, setup: Setup[Components]) -> bool:
        return not is_versus(setup)

    def bot_types(self) -> Mapping[str, type[Bot[Components]]]:
        return {"casual": CasualBot, "strong": StrongBot}

    def lesson(self) -> Lesson[RobobellumState]:
        return LESSON


GAME = Robobellum()
