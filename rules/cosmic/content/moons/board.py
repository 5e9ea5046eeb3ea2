"""Moons that change the map: they explode, travel, shelter or imprison."""

from typing import Any, Final

from rules.core.questions import Choice, Form, Menu, Question
from rules.cosmic.model.effect_kinds import Moon
from rules.cosmic.model.effects import Effect
from rules.cosmic.model.places import ATTACK, PLANET_NUMBERS
from rules.cosmic.model.state import Galaxy
from rules.cosmic.verbs.asking import ask_on_beat, ask_seat
from rules.cosmic.verbs.hands import show
from rules.cosmic.verbs.moons import (
    add_random_moon,
    destroy_moon,
    notify_destroyed,
    resolve_landing,
)
from rules.cosmic.verbs.pawns import (
    can_settle,
    free_pawns,
    is_covered,
    lose_all,
    move,
    send_home,
    shift,
)
from rules.cosmic.verbs.scoring import Score

TREASURE: Final = 10
CROWN: Final = 100
SHIELD: Final = "attack:50"


class ZetaBoom(Moon, id="moon:zeta_boom"):
    flags = "RIO"

    async def on_landing(self, g: Galaxy, seat: int, count: int) -> None:
        self.fire(g)
        answers = (True, False) if SHIELD in g.hands[seat] else (False,)
        if await ask_on_beat(g, seat, Choice("show_fifty", answers), answers[0]):
            show(g, seat, g.others(seat), [SHIELD])
            return
        self.stays_up = True
        await lose_all(g, seat, self.place, self.source, for_good=True)
        await destroy_moon(g, self)


class SalusaSecondus(Moon, id="moon:salusa_secondus"):
    flags = "SPO"
    is_haven = is_prison = True

    def locks(self, seat: int) -> bool:
        return True


class Tortuga(Moon, id="moon:tortuga"):
    flags = "RIO"
    is_haven = stays_up = True

    async def on_turned_up(self, g: Galaxy, seat: int) -> None:
        self.fire(g)
        g.pay(None, seat, TREASURE)


class Magma(Moon, id="moon:magma"):
    flags = "RIO"

    async def on_landing(self, g: Galaxy, seat: int, count: int) -> None:
        self.fire(g)
        self.stays_up = True
        planet = self.planet
        if blows_up := planet in g.planets and not is_covered(g, planet):
            g.planets.remove(planet)
            g.tell("planet_gone", place=planet)
            for each in g.in_turn():
                await lose_all(g, each, planet, self.source)
        await lose_all(g, seat, self.place, self.source)
        await destroy_moon(g, self)
        if blows_up:
            await notify_destroyed(g, planet)


class XDoz(Moon, id="moon:x_doz"):
    flags = "RPO"
    crowned: str | None = None

    async def on_turned_up(self, g: Galaxy, seat: int) -> None:
        self.fire(g)
        self.crowned = await ask_seat(g, seat, Choice("crown", [*g.planets, *g.moons]))
        g.tell("crowned", seat=seat, place=self.crowned)

    def on_left(self, g: Galaxy, seat: int) -> None:
        self.crowned = None

    def mark(self, g: Galaxy) -> str | None:
        return self.crowned

    def combine(self, g: Galaxy, sums: Score) -> None:
        if g.duel.target == self.crowned:
            sums.add_bonus(self, sums.defence, -CROWN if sums.lower_wins else CROWN)

    def sinks_occupants(self, g: Galaxy, place: str) -> bool:
        return place == self.crowned

    async def on_destroyed(self, g: Galaxy, place: str) -> None:
        if place == self.crowned:
            await destroy_moon(g, self)


class Cometa(Moon, id="moon:cometa"):
    flags = "RPO"
    stays_up = True

    def is_active(self, g: Galaxy) -> bool:
        return self.up

    async def on_turned_up(self, g: Galaxy, seat: int) -> None:
        self.fire(g)

    def on_disc(self, g: Galaxy) -> None:
        while True:
            if self.orbit == PLANET_NUMBERS[-1]:
                self.system, self.orbit = g.left_of(self.system), 0
            self.orbit += 1
            if self.planet in g.planets:
                break
        g.tell("comet", planet=self.planet)

    def covers(self, g: Galaxy, place: str) -> bool:
        return place == self.planet

    bars = covers

    def mark(self, g: Galaxy) -> str | None:
        return self.planet


class Colonia(Moon, id="moon:colonia"):
    flags = "RIF"

    async def on_landing(self, g: Galaxy, seat: int, count: int) -> None:
        fields: dict[str, Question[Any]] = {
            "pawn": Choice("colonist", list(dict.fromkeys(free_pawns(g, seat)))),
            "planet": Choice("colony_planet", [at for at in g.planets if can_settle(g, seat, at)]),
        }
        question = Menu("colonia", {"move": Form("colony", fields), "none": None})
        _, colony = await ask_seat(g, seat, question)
        if colony:
            self.fire(g)
            g.tell("moved", seat=seat, pawns=(colony["pawn"],), to=colony["planet"])
            move(g, seat, [colony["pawn"]], colony["planet"])


class Genesis(Moon, id="moon:genesis"):
    flags = "RIO"

    async def on_landing(self, g: Galaxy, seat: int, count: int) -> None:
        self.fire(g)
        self.stays_up = True
        shift(g, seat, self.place, ATTACK, count)
        await destroy_moon(g, self)
        for _ in range(count):
            if not g.unused_moons:
                break
            moon = await add_random_moon(g, self.system, self.orbit)
            g.tell("moon_born", place=moon.place, system=moon.system, orbit=moon.orbit)
            if self.may_land(g, moon.place):
                shift(g, seat, ATTACK, moon.place, 1)
                g.tell("landed", seat=seat, place=moon.place, count=1)
                await resolve_landing(g, moon, seat, 1)
        await send_home(g, seat, ATTACK)

    def may_land(self, g: Galaxy, place: str) -> bool:
        """A moon that was born just before may forbid it."""
        return not any(effect.bars(g, place) for effect in g.acting(Effect.bars))
