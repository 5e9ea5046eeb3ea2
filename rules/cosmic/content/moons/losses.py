"""Moons that make the lander pay."""

from typing import Final

from rules.core.flow import gather
from rules.core.questions import Number, Prompt
from rules.cosmic.content.edicts import suffer_plague
from rules.cosmic.model.effect_kinds import Moon
from rules.cosmic.model.places import PLANETS
from rules.cosmic.model.state import Galaxy
from rules.cosmic.verbs.asking import ask_seat
from rules.cosmic.verbs.pawns import lose_by_rivals_pick, pawns_at, sacrifice, send_home

OLDEST: Final = 5


class Tributum(Moon, id="moon:tributum"):
    flags = "RIO"

    async def on_landing(self, g: Galaxy, seat: int, count: int) -> None:
        self.fire(g)
        for rival in g.others(seat):
            await lose_by_rivals_pick(g, rival, seat, 1, self.source)


class Hecatomb(Moon, id="moon:hecatomb"):
    flags = "RIO"

    async def on_landing(self, g: Galaxy, seat: int, count: int) -> None:
        self.fire(g)
        for rival in g.others(seat):
            await lose_by_rivals_pick(g, rival, seat, 1, self.source, optional=True)
        await sacrifice(g, seat, 1, self.source)


class Aetas(Moon, id="moon:aetas"):
    flags = "RIO"

    async def on_landing(self, g: Galaxy, seat: int, count: int) -> None:
        self.fire(g)
        if ageless := [rival for rival in g.seats if rival != seat and rival not in g.ages]:
            for rival in ageless:
                g.summon(rival)
            g.ages |= await gather(dict.fromkeys(ageless, Prompt(Number("age", 1, OLDEST))))
        for rival in g.others(seat):
            age = await ask_seat(g, seat, Number("guess", 1, OLDEST, {"victim": rival}))
            g.tell("guessed", seat=seat, victim=rival, age=age, right=age == g.ages[rival])
            if age != g.ages[rival]:
                await lose_by_rivals_pick(g, rival, seat, 1, self.source)


class Pesta(Moon, id="moon:pesta"):
    flags = "RIO"

    async def on_turned_up(self, g: Galaxy, seat: int) -> None:
        self.fire(g)
        moons = [moon.place for moon in g.moons.values() if moon.system == self.system]
        places = {*PLANETS[self.system], *moons}
        for victim in [each for each in g.in_turn() if places & g.pawns[each].keys()]:
            await suffer_plague(g, victim, self.source)


class Ruina(Moon, id="moon:ruina"):
    flags = "RIO"

    async def on_landing(self, g: Galaxy, seat: int, count: int) -> None:
        self.fire(g)
        others = [moon for moon in g.moons_of(seat) if moon is not self]
        for moon in others:
            if moon.locks(seat) and not moon.up:  # everyone sees that these pawns stay
                moon.fire(g)
        await send_home(g, seat, *[moon.place for moon in others if not moon.locks(seat)])
        share = g.lucre[seat] // (len(g.seats) - 1)
        for rival in g.others(seat):
            g.pay(seat, rival, share)
        g.pay(seat, None, g.lucre[seat])

    def bars(self, g: Galaxy, place: str) -> bool:
        return self.seat == g.duel.attacker and place in g.moons and place != self.place

    def lifts_bar(self, g: Galaxy) -> list[str]:
        return pawns_at(g, g.duel.attacker, [self.place])
