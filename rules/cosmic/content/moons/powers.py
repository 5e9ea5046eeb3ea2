"""Moons that give, move, protect or take away powers."""

from typing import ClassVar, Final

from rules.core.questions import Choice
from rules.cosmic.content.edicts import Counter, Zap
from rules.cosmic.model.effect_kinds import Moon, SystemMoon, has_enough_home_bases
from rules.cosmic.model.effects import ANY_TIME, START, ZAPS
from rules.cosmic.model.state import Galaxy
from rules.cosmic.phases.opening import draw_power
from rules.cosmic.verbs.asking import ask_unless_forced

RANSOM: Final = 3


class PowerMoon(Moon):
    needs = ("moons", "powers")


async def _gain_power(g: Galaxy, seat: int, primary: bool) -> None:
    if power := await draw_power(g, seat, primary):
        power.revealed = True
        g.tell("power_gained", seat=seat, power=power.name)


class Antizap(Counter, PowerMoon, id="moon:antizap"):
    flags = "RPF"
    windows = (*ANY_TIME, ZAPS)
    repeats = True


class Gemina(PowerMoon, id="moon:gemina"):
    flags = "RIO"

    async def on_landing(self, g: Galaxy, seat: int, count: int) -> None:
        self.fire(g)
        await _gain_power(g, seat, primary=False)


class PassesPowers(PowerMoon):
    flags = "RIO"
    direction: ClassVar[str]

    async def on_landing(self, g: Galaxy, seat: int, count: int) -> None:
        self.fire(g)
        has_choice = not all(power.primary for power in g.powers)
        ranks = ("primary", "secondary", "both") if has_choice else ("primary",)
        which = await ask_unless_forced(g, seat, Choice("rotate", ranks))
        g.tell("powers_passed", which=which, direction=self.direction)
        for power in g.powers:
            if which == "both" or power.primary == (which == "primary"):
                power.seen_by |= {power.seat}
                power.seat = g.beside(power.seat, self.direction)
                g.summon(power.seat)
                g.whisper([power.seat], "power_received", seat=power.seat, power=power.name)


class RotaDextra(PassesPowers, id="moon:rota_dextra"):
    direction = "right"


class RotaSinistra(PassesPowers, id="moon:rota_sinistra"):
    direction = "left"


class Mutatis(PowerMoon, id="moon:mutatis"):
    flags = "SPF"
    windows = (START,)
    is_used = False

    def can(self, g: Galaxy) -> bool:
        return not self.is_used and bool(g.unused_powers and g.powers_of(self.seat))

    async def resolve(self, g: Galaxy, answer: None) -> None:
        self.is_used = True
        powers = {power.name: power for power in g.powers_of(self.seat)}
        name = await ask_unless_forced(g, self.seat, Choice("give_up_power", list(powers)))
        g.powers.remove(powers[name])
        g.gone_powers.append(name)
        g.tell("power_discarded", seat=self.seat, power=name)
        await _gain_power(g, self.seat, powers[name].primary)

    def on_left(self, g: Galaxy, seat: int) -> None:
        self.is_used = False


class CtEkri(PowerMoon, id="moon:ct_ekri"):
    flags = "RIO"
    # Their powers are off, even once a defeat has driven them from here.
    captives: frozenset[int] = frozenset()

    def is_active(self, g: Galaxy) -> bool:
        return bool(self.captives)

    async def on_landing(self, g: Galaxy, seat: int, count: int) -> None:
        self.fire(g)
        self.captives |= {seat}

    def upkeep(self, g: Galaxy) -> None:
        for seat in sorted(self.captives):
            if sum(moon is not self for moon in g.moons_of(seat)) >= RANSOM:
                self.captives -= {seat}
                g.tell("unlocked", seat=seat, moon=self.name)

    def locks(self, seat: int) -> bool:
        return seat in self.captives

    def permits_powers(self, g: Galaxy, seat: int, primary: bool) -> bool | None:
        return False if seat in self.captives else None


class EpsilonColoris(SystemMoon, PowerMoon, id="moon:epsilon_coloris"):
    flags = "RPF"
    has_switch = True

    def permits_powers(self, g: Galaxy, seat: int, primary: bool) -> bool | None:
        return True if seat == self.user else None

    def upkeep(self, g: Galaxy) -> None:
        zaps = [each for each in g.duel.cards_in_force if isinstance(each, Zap)]
        is_needed = not has_enough_home_bases(g, self.user) and g.duel.is_main(self.user)
        if is_needed or any(self.user in zap.struck()[1] for zap in zaps):
            self.fire(g)
