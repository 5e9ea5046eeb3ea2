"""Powers over who takes part in a duel: Squatter, Magnet, Amoeba, Assessor."""

from collections.abc import Sequence
from typing import Any, ClassVar, Final

from rules.core.questions import Branch, Choice, Menu, Question, Value
from rules.cosmic.content.powers.conditions import AsAlly, AsMain, AsWinner
from rules.cosmic.model.effect_kinds import Parasite, Power, Sauvage, possible_powers
from rules.cosmic.model.effects import ALLIED, REVEALED, Effect
from rules.cosmic.model.places import ATTACK, SIDES, TRANSIT, other_side, place_of
from rules.cosmic.model.state import Galaxy
from rules.cosmic.phases.alliances import (
    AllyOptions,
    ally_options,
    answer_invitations,
    crew,
    join,
    may_ally,
)
from rules.cosmic.verbs.asking import ask_seat, ask_unless_forced
from rules.cosmic.verbs.pawns import (
    come_home,
    free_pawns,
    move,
    other_bases,
    pawn_limit,
    pawns_at,
    send_home,
    shift_all,
)
from rules.cosmic.verbs.scoring import Score

NO_LIMIT: Final = 99
TAXED_LOAD: Final = 3


async def _which_side(g: Galaxy, effect: Effect, sides: Sequence[str]) -> str:
    return await ask_unless_forced(g, effect.seat, effect.choice("side", sides))


def _send_in(g: Galaxy, seat: int, pawns: tuple[str, ...], post: str) -> None:
    g.tell("moved", seat=seat, pawns=pawns, to=post)
    move(g, seat, pawns, post)


async def reinforce(g: Galaxy, effect: Effect, sides: Sequence[str]) -> None:
    """Its holder puts one more pawn on the ship."""
    side = await _which_side(g, effect, sides)
    question = effect.pick("reinforce", free_pawns(g, effect.seat), 1)
    _send_in(g, effect.seat, await ask_seat(g, effect.seat, question), side)


def _switch_side(g: Galaxy, seat: int, side: str) -> None:
    shift_all(g, seat, other_side(side), side)
    g.tell("switched_sides", seat=seat, side=side)


class Squatter(Power, id="power:squatter"):
    """It chooses a side in its turn if it is asked then, and otherwise in the next window."""

    needs = ("powers", "crowd")
    optional = True
    windows: ClassVar[tuple[str, ...]] = (ALLIED,)
    interrupts = True

    def admit(self, g: Galaxy, options: AllyOptions) -> None:
        if options.seat == self.seat:
            options.sides, options.admitted_by = list(SIDES), self

    def fire(self, g: Galaxy, seat: int | None = None) -> None:
        super().fire(g, seat)
        self.allow_undo(g)

    async def undo(self, g: Galaxy, detail: None) -> None:
        await send_home(g, self.seat, *SIDES)

    def can(self, g: Galaxy) -> bool:
        duel, seat = g.duel, self.seat
        if duel.is_main(seat) or seat in duel.asked_to_ally or not may_ally(g, seat):
            return False
        return bool(ally_options(g, seat, [self]).sides and free_pawns(g, seat))

    def question(self, g: Galaxy) -> Menu:
        duel, pawns = g.duel, free_pawns(g, self.seat)
        most = pawn_limit(g, self.seat, "ally")
        sides = {side: crew(side, pawns, most) for side in ally_options(g, self.seat, [self]).sides}
        return Menu("squat", sides, {"attacker": duel.attacker, "defender": duel.defender})

    def on_declared(self, g: Galaxy, answer: Branch) -> None:
        join(g, self.seat, *answer)


class SquatterParasite(AsAlly, Parasite, id="parasite:squatter"):
    windows = (ALLIED,)

    def can(self, g: Galaxy) -> bool:
        return super().can(g) and bool(free_pawns(g, self.seat))

    async def resolve(self, g: Galaxy, answer: None) -> None:
        await reinforce(g, self, g.sides_of_ally(self.seat))


class SquatterSauvage(Sauvage, id="sauvage:squatter"):
    windows = (ALLIED,)

    def _open_sides(self, g: Galaxy) -> list[str]:
        sides = map(other_side, g.sides_of_ally(self.seat))
        return [side for side in sides if may_ally(g, g.duel.main(side))]

    def can(self, g: Galaxy) -> bool:
        return bool(self._open_sides(g))

    async def resolve(self, g: Galaxy, answer: None) -> None:
        _switch_side(g, self.seat, await _which_side(g, self, self._open_sides(g)))


class Magnet(Power, id="power:magnet"):
    needs = ("powers", "crowd")
    optional = True

    def rider(self, g: Galaxy, key: str) -> Choice[Value] | None:
        if key != "invite":
            return None
        seats = [seat for seat in g.seats if not g.duel.is_main(seat) and may_ally(g, seat)]
        orders = [(order, seat) for order in ("join", "bar") for seat in seats]
        return Choice("magnet", [*orders, "none"])

    def ride(self, g: Galaxy, answer: tuple[str, int]) -> None:
        self.fire(g)
        g.tell("compelled", seat=self.seat, victim=answer[1], order=answer[0])
        self.allow_undo(g, answer[1])

    async def undo(self, g: Galaxy, detail: int) -> None:
        """Its victim answers the invitations afresh."""
        await send_home(g, detail, *SIDES)
        await answer_invitations(g, detail)

    def weigh(self, g: Galaxy, sums: Score) -> None:
        if g.duel.is_main(self.seat):
            own = sums.of(self.seat)
            sums.multiply(self, own, own.allies, 2)

    def compel(self, g: Galaxy, options: AllyOptions) -> None:
        order, victim = g.duel.riders.get(self.source, (None, None))
        if options.seat != victim:
            return
        if order == "join":
            options.sides, options.may_decline = [g.duel.side_of(self.seat)], False
            options.admitted_by = None
        elif not (options.admitted_by and options.admitted_by.rank > self.rank):
            options.sides = []


class AgainstAnAlly(AsMain):
    windows = (ALLIED,)

    def _far_side(self, g: Galaxy) -> str:
        return other_side(g.duel.side_of(self.seat))

    def can(self, g: Galaxy) -> bool:
        return super().can(g) and bool(g.allies(self._far_side(g)))

    def question(self, g: Galaxy) -> Choice[int]:
        return self.choice("victim", g.allies(self._far_side(g)))


class MagnetParasite(AgainstAnAlly, Parasite, id="parasite:magnet"):
    async def resolve(self, g: Galaxy, answer: int) -> None:
        move(g, answer, pawns_at(g, answer, [self._far_side(g)])[:1], TRANSIT)
        await come_home(g, answer)


class MagnetSauvage(AgainstAnAlly, Sauvage, id="sauvage:magnet"):
    def can(self, g: Galaxy) -> bool:
        return super().can(g) and may_ally(g, self.seat)

    async def resolve(self, g: Galaxy, answer: int) -> None:
        _switch_side(g, answer, g.duel.side_of(self.seat))


async def _add_or_withdraw(g: Galaxy, effect: Effect, side: str, most: int = NO_LIMIT) -> None:
    """Its holder adds pawns to the duel, or withdraws some and leaves at least one."""
    seat, post = effect.seat, g.duel.post(effect.seat, side)
    moon, fighting = g.moons.get(post), pawns_at(g, seat, [post])
    spare = [pawn for pawn in free_pawns(g, seat, extras=not moon) if place_of(pawn) != post]
    room = most
    if post in SIDES and isinstance(effect, Power):
        room = pawn_limit(g, seat, "power", NO_LIMIT) - len(fighting)
    ways: dict[str, Question[Any] | None] = {}
    if spare and room > 0:
        ways["add"] = effect.pick("reinforce", spare, room)
    if len(fighting) > 1 and not (moon and moon.locks(seat)):
        ways["withdraw"] = effect.pick("withdraw", fighting, min(most, len(fighting) - 1))
    ways["none"] = None
    public = dict(ways)
    if seat == g.blind and possible_powers(g, seat, Effect.pawn_limit):
        public.pop("add", None)
    way, pawns = await ask_seat(g, seat, Menu("amoeba", ways), public=Menu("amoeba", public))
    if way == "add":
        _send_in(g, seat, pawns, post)
    elif way == "withdraw":
        move(g, seat, pawns, TRANSIT)
        await come_home(g, seat, other_bases(g, seat, post))


class Amoeba(AsMain, Power, id="power:amoeba"):
    optional = True
    windows = (ALLIED,)

    async def resolve(self, g: Galaxy, answer: None) -> None:
        await _add_or_withdraw(g, self, g.duel.side_of(self.seat))

    def weigh(self, g: Galaxy, sums: Score) -> None:
        if g.duel.is_main(self.seat):
            sums.multiply(self, sums.of(self.seat), [self.seat], 2)


class AmoebaParasite(AsMain, Parasite, id="parasite:amoeba"):
    windows = (ALLIED,)

    async def resolve(self, g: Galaxy, answer: None) -> None:
        await _add_or_withdraw(g, self, g.duel.side_of(self.seat), most=1)


class AmoebaSauvage(AsAlly, Sauvage, id="sauvage:amoeba"):
    windows = (ALLIED,)

    async def resolve(self, g: Galaxy, answer: None) -> None:
        side = await _which_side(g, self, g.sides_of_ally(self.seat))
        await _add_or_withdraw(g, self.power(g) or self, side)


class Assessor(Power, id="power:assessor"):
    def on_launch(self, g: Galaxy) -> None:
        payer = g.duel.attacker
        if payer != self.seat and g.count(payer, ATTACK) >= TAXED_LOAD and g.lucre[payer]:
            self.fire(g)
            g.pay(payer, self.seat, 1)
            self.allow_undo(g, payer)

    async def undo(self, g: Galaxy, detail: int) -> None:
        g.pay(self.seat, detail, 1)


class AssessorParasite(AsWinner, Parasite, id="parasite:assessor"):
    windows = (REVEALED,)

    def can(self, g: Galaxy) -> bool:
        return super().can(g) and g.lucre[self.opponent(g)] > 0

    async def on_outcome(self, g: Galaxy) -> None:
        if self.can(g):
            self.fire(g)
            g.pay(self.opponent(g), self.seat, 1)


class AssessorSauvage(Sauvage, id="sauvage:assessor"):
    windows = (ALLIED,)

    def _payers(self, g: Galaxy) -> list[int]:
        return [seat for seat in g.others(self.seat) if g.sides_of_ally(seat) and g.lucre[seat]]

    def can(self, g: Galaxy) -> bool:
        return bool(self._payers(g))

    async def resolve(self, g: Galaxy, answer: None) -> None:
        for seat in self._payers(g):
            g.pay(seat, self.seat, 1)
