"""The nine allies. Each says whether it can help and how to ask, then gives its help."""

from typing import Any, ClassVar, Final

from rules.core.flow import ask
from rules.core.questions import Choice, Menu, Question, Value
from rules.dalek.components import COLOURS, DAVROS, JOKER
from rules.dalek.dalek_phase import arrival
from rules.dalek.sector import SAUCERS, STEPS
from rules.dalek.state import DalekState
from rules.dalek.verbs import choose, destroy, gain, hurt, imprison, move, put, roll_lasers

Request = Question[Any] | None


class Ally:
    id: ClassVar[str]

    def options(self, g: DalekState) -> tuple[Value, ...]:
        """What may be asked: `(None,)` if there is nothing to choose, `()` if it is no use."""
        raise NotImplementedError

    def question(self, options: tuple[Value, ...], g: DalekState) -> Request:
        return None if options == (None,) else Choice(self.id, options)

    def grant(self, g: DalekState, wish: Value) -> None:
        """The part of its help that needs neither chance nor another answer."""

    async def follow_up(self, g: DalekState) -> None:
        """The part of its help that rolls, draws or asks again."""


class AntiDalekForce(Ally):
    id = "adf"

    def options(self, g: DalekState) -> tuple[Value, ...]:
        return (None,) if g.neutralisers_left else ()

    def grant(self, g: DalekState, wish: None) -> None:
        g.lord.neutralisers += 1
        g.lord.fresh += 1
        g.tell("neutraliser", seat=g.active)


class Gallifrey(Ally):
    id = "gallifrey"

    def options(self, g: DalekState) -> tuple[Value, ...]:
        return tuple([s for s, lord in enumerate(g.lords) if not lord.life and lord.full_life > 1])

    def grant(self, g: DalekState, wish: int) -> None:
        lord = g.lords[wish]
        lord.life = lord.full_life = lord.full_life - 1
        g.tell("regenerate", seat=wish, life=lord.life)
        imprison(g)


class Isolus(Ally):
    """Moves a Dalek, then perhaps another Time Lord by one step."""

    id = "isolus"

    def options(self, g: DalekState) -> tuple[Value, ...]:
        return g.occupied() or ((None,) if self.walkers(g) else ())

    def question(self, options: tuple[Value, ...], g: DalekState) -> Request:
        if not g.daleks:
            return None
        free = g.free()
        return Menu(self.id, {slot: Choice("shift", free, {"origin": slot}) for slot in options})

    def grant(self, g: DalekState, wish: tuple[str, str] | None) -> None:
        if wish:
            origin, slot = wish
            dalek = g.daleks.pop(origin)
            g.tell("shift", origin=origin, slot=slot, card=dalek.card)
            put(g, slot, dalek)

    def walkers(self, g: DalekState) -> list[int]:
        others = g.living()[1:] if len(g.lords) > 1 else g.living()
        return [seat for seat in others if not g.is_held(seat)]

    async def follow_up(self, g: DalekState) -> None:
        branches: dict[str, Request] = {
            f"seat-{seat}": Choice("walk", STEPS[g.lords[seat].tile][1:], {"seat": seat})
            for seat in self.walkers(g)
        }
        if branches:
            branch, tile = await ask(g.active, Menu("walker", branches | {"nobody": None}))
            if tile:
                move(g, walker_seat(branch), tile, "isolus")


def walker_seat(branch: str) -> int:
    return int(branch.removeprefix("seat-"))


class Judoons(Ally):
    id = "judoons"

    def options(self, g: DalekState) -> tuple[Value, ...]:
        return g.in_supply() or ((None,) if g.lord.life < g.lord.full_life else ())

    def grant(self, g: DalekState, wish: str | None) -> None:
        if wish:
            gain(g, g.active, wish)
        if g.lord.life < g.lord.full_life:
            g.lord.life += 1
            g.tell("heal", seat=g.active, life=g.lord.life)

    async def follow_up(self, g: DalekState) -> None:
        await arrival(g)


class Oods(Ally):
    id = "oods"

    def options(self, g: DalekState) -> tuple[Value, ...]:
        return tuple(sorted(g.ruins))

    def grant(self, g: DalekState, wish: int) -> None:
        g.ruins = tuple(tile for tile in g.ruins if tile != wish)
        g.tell("rebuild", tile=wish, ally=g.allies[wish])

    async def follow_up(self, g: DalekState) -> None:
        await arrival(g)


class SpaceSecurityService(Ally):
    id = "sss"

    def options(self, g: DalekState) -> tuple[Value, ...]:
        return tuple([colour for colour in COLOURS if colour != g.waived])

    def grant(self, g: DalekState, wish: str) -> None:
        g.waived = wish
        g.tell("waive", colour=wish)


class Torchwood(Ally):
    id = "torchwood"

    def options(self, g: DalekState) -> tuple[Value, ...]:
        return tuple([slot for slot in g.occupied() if g.daleks[slot].kind != DAVROS])

    def grant(self, g: DalekState, wish: str) -> None:
        destroy(g, wish, self.id)
        hurt(g, g.active, 1, self.id)


class Unit(Ally):
    id = "unit"

    def options(self, g: DalekState) -> tuple[Value, ...]:
        advanced = {slot[0] for slot, dalek in g.daleks.items() if dalek.step}
        return tuple([side for side in SAUCERS if side in advanced])

    def grant(self, g: DalekState, wish: str) -> None:
        for slot in SAUCERS[wish]:
            if slot in g.daleks:
                g.daleks[slot] = g.daleks[slot]._replace(step=0)
        g.tell("repel", side=wish)


class Victoria(Ally):
    id = "victoria"

    def options(self, g: DalekState) -> tuple[Value, ...]:
        return (None,) if g.in_supply() else ()

    async def follow_up(self, g: DalekState) -> None:
        dice = await roll_lasers(g, 2)
        g.tell("gifts", dice=dice)
        for face in dice:
            if face != JOKER:
                gain(g, g.active, face)
            elif colours := g.in_supply():
                gain(g, g.active, await choose(g.active, "gift", colours))


ALLIES: Final[dict[str, Ally]] = {
    ally.id: ally
    for ally in (
        *(AntiDalekForce(), Gallifrey(), Isolus(), Judoons(), Oods()),
        *(SpaceSecurityService(), Torchwood(), Unit(), Victoria()),
    )
}


def offers(g: DalekState, tiles: list[int]) -> dict[str, Request]:
    """The branches of a menu: those allies of `tiles` that are intact and can do something."""
    branches = {}
    for tile in tiles:
        ally = ALLIES[g.allies[tile]]
        if tile not in g.ruins and (options := ally.options(g)):
            branches[ally.id] = ally.question(options, g)
    return branches


async def call(g: DalekState, ally: str, wish: Value) -> None:
    g.tell("call", seat=g.active, ally=ally)
    ALLIES[ally].grant(g, wish)
    await ALLIES[ally].follow_up(g)
