"""The twelve Edicts."""

from typing import Any, Final

from rules.core.questions import Choice, Form, Menu, Pick, Question, Value
from rules.cosmic.model.cards import KINDS, distinct, of_kind
from rules.cosmic.model.effect_kinds import Edict, Flare
from rules.cosmic.model.effects import ALLIED, ANY_TIME, REVEALED, START, ZAPS, Effect
from rules.cosmic.model.places import HOLE
from rules.cosmic.model.state import Galaxy
from rules.cosmic.verbs.asking import ask_seat
from rules.cosmic.verbs.declarations import withdraw
from rules.cosmic.verbs.hands import discard, hand_over, show
from rules.cosmic.verbs.moons import destroy_moon
from rules.cosmic.verbs.pawns import recover_all, sacrifice, send_home
from rules.cosmic.verbs.scoring import Score

PLAGUE_PAWNS: Final = 3
RANKS: Final = {"primary": True, "secondary": False}


async def suffer_plague(g: Galaxy, seat: int, source: str) -> None:
    """A seat loses three pawns and a card of each kind, all of its choice."""
    await sacrifice(g, seat, PLAGUE_PAWNS, source)
    if hand := g.hands[seat]:
        fields: dict[str, Question[Any]] = {
            kind: Choice("discard", cards, {"source": source})
            for kind in KINDS
            if (cards := distinct(of_kind(kind, hand)))
        }
        discard(g, seat, list((await ask_seat(g, seat, Form("plague", fields))).values()))


class Plague(Edict, id="edict:plague"):
    windows = ANY_TIME

    def question(self, g: Galaxy) -> Choice[int]:
        return self.choice("victim", sorted(g.others(self.seat)))

    async def resolve(self, g: Galaxy, answer: int) -> None:
        await suffer_plague(g, answer, self.source)
        show(g, answer, [self.seat], g.hands[answer])


class Zap(Edict):
    needs = ("powers",)
    windows = (*ANY_TIME, ZAPS)
    interrupts = True

    def struck(self) -> tuple[str, tuple[int, ...]]:
        """The rank of power that is off, and for whom."""
        raise NotImplementedError

    def on_declared(self, g: Galaxy, answer: Value) -> None:
        for seat in self.struck()[1]:
            g.summon(seat)

    def permits_powers(self, g: Galaxy, seat: int, primary: bool) -> bool | None:
        rank, seats = self.struck()
        return False if seat in seats and RANKS[rank] == primary else None


def _owners(g: Galaxy, rank: str) -> list[int]:
    return sorted({power.seat for power in g.powers if power.primary == RANKS[rank]})


class CosmicZap(Zap, id="edict:cosmic_zap"):
    def question(self, g: Galaxy) -> Choice[tuple[int, str]]:
        return self.choice("zap", [(seat, rank) for rank in RANKS for seat in _owners(g, rank)])

    def can(self, g: Galaxy) -> bool:
        return bool(g.powers)

    def struck(self) -> tuple[str, tuple[int, ...]]:
        return self.answer[1], (self.answer[0],)


class WildZap(Zap, id="edict:wild_zap"):
    def question(self, g: Galaxy) -> Menu:
        rivals = {rank: [seat for seat in _owners(g, rank) if seat != self.seat] for rank in RANKS}
        picks = {rank: self.pick("victims", seats) for rank, seats in rivals.items() if seats}
        return Menu("wild_zap", picks, {"source": self.source})

    def can(self, g: Galaxy) -> bool:
        return any(power.seat != self.seat for power in g.powers)

    def struck(self) -> tuple[str, tuple[int, ...]]:
        return self.answer[0], self.answer[1]


class Counter(Effect):
    """Cancels a declaration. Nothing cancels it in turn."""

    interrupts = True

    def victims(self, g: Galaxy) -> list[tuple[int, int, str]]:
        """Un-Zaps, by default: the Zaps that are declared or in force."""
        return [
            (index, each.seat, each.effect.source)
            for index, each in enumerate(g.duel.declared)
            if isinstance(each.effect, Zap) and each.stands
        ]

    def can(self, g: Galaxy) -> bool:
        return bool(self.victims(g))

    def question(self, g: Galaxy) -> Choice[tuple[int, int, str]]:
        return self.choice("counter", self.victims(g))

    def on_declared(self, g: Galaxy, answer: Value) -> None:
        withdraw(g, g.duel.declared[answer[0]], "cancelled")


class UnZap(Counter, Edict, id="edict:un_zap"):
    needs = ("powers",)
    windows = (*ANY_TIME, ZAPS)


class FlareZap(Counter, Edict, id="edict:flare_zap"):
    needs = ("powers",)
    windows = ANY_TIME

    def victims(self, g: Galaxy) -> list[tuple[int, int, str]]:
        return [
            (index, each.seat, each.effect.source)
            for index, each in enumerate(g.duel.declared)
            if isinstance(each.effect, Flare) and each.status == "pending"
        ]


def _can_recover(g: Galaxy, seat: int) -> bool:
    return HOLE in g.pawns[seat] and bool(g.bases(seat))


class MoebiusRings(Edict, id="edict:moebius_rings"):
    windows = (START,)

    def can(self, g: Galaxy) -> bool:
        return any(_can_recover(g, seat) for seat in g.seats)

    async def resolve(self, g: Galaxy, answer: None) -> None:
        for seat in g.in_turn():
            await recover_all(g, seat)


class MoebiusSphere(Edict, id="edict:moebius_sphere"):
    windows = (START,)

    def can(self, g: Galaxy) -> bool:
        return _can_recover(g, self.seat)

    async def resolve(self, g: Galaxy, answer: None) -> None:
        await recover_all(g, self.seat)


class ForceField(Edict, id="edict:force_field"):
    windows = (ALLIED,)

    def _groups(self, g: Galaxy) -> list[tuple[int, str]]:
        return [(seat, side) for seat in g.seats for side in g.sides_of_ally(seat)]

    def can(self, g: Galaxy) -> bool:
        return bool(self._groups(g))

    def question(self, g: Galaxy) -> Pick[Value]:
        return self.pick("groups", self._groups(g))

    def is_legal(self, g: Galaxy, answer: Value) -> bool:
        return any(side in g.sides_of_ally(seat) for seat, side in answer)

    async def resolve(self, g: Galaxy, answer: Value) -> None:
        for seat in dict(answer):
            await send_home(g, seat, *[side for named, side in answer if named == seat])


class StellarGas(Edict, id="edict:stellar_gas"):
    windows = (REVEALED,)

    def can(self, g: Galaxy) -> bool:
        sums = g.duel.score
        return sums is not None and sums.attack.compromise != sums.defence.compromise

    def overrule(self, g: Galaxy, sums: Score) -> None:
        if sums.consoles:
            sums.consoles = False
            sums.acted.append(self)


class MoonZap(Edict, id="edict:moon_zap"):
    needs = ("moons",)
    windows = (START,)

    def can(self, g: Galaxy) -> bool:
        return bool(g.moons)

    def question(self, g: Galaxy) -> Choice[str]:
        return self.choice("moon", list(g.moons))

    async def resolve(self, g: Galaxy, answer: str) -> None:
        await destroy_moon(g, g.moons[answer])


class EmotionControl(Edict, id="edict:emotion_control"):
    windows = (REVEALED,)

    def can(self, g: Galaxy) -> bool:
        return g.duel.winning_side is not None

    def is_legal(self, g: Galaxy, answer: None) -> bool:
        return True

    def reread(self, g: Galaxy, sums: Score) -> None:
        sums.attack.compromise = sums.defence.compromise = True
        sums.acted.append(self)


class Finder(Edict, id="edict:finder"):
    windows = ANY_TIME

    def question(self, g: Galaxy) -> Form:
        seats = self.choice("victim", sorted(g.others(self.seat)))
        return Form("finder", {"seat": seats, "card": self.choice("name_card", g.inventory.faces)})

    async def resolve(self, g: Galaxy, answer: dict[str, Value]) -> None:
        victim, card = answer["seat"], answer["card"]
        show(g, victim, [self.seat], g.hands[victim])
        if card in g.hands[victim]:
            hand_over(g, victim, self.seat, [card])
