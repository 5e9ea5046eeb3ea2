"""Powers that change who wins: Macron, Antimatter, Virus, Pacifist, Warrior, Dragon, Selenite."""

from typing import Final

from rules.core.questions import Choice, Number
from rules.cosmic.content.powers.allies import reinforce
from rules.cosmic.content.powers.conditions import AsMain, AsWinner, Bonus, attacks_or_defends_home
from rules.cosmic.model.effect_kinds import Parasite, Power, Sauvage
from rules.cosmic.model.effects import ALLIED, REVEALED, START
from rules.cosmic.model.places import DEFENCE, HOLE, SIDES
from rules.cosmic.model.state import Duel, Galaxy
from rules.cosmic.verbs.hands import take_at_random
from rules.cosmic.verbs.pawns import free_pawns, send_home
from rules.cosmic.verbs.scoring import Score, Total

MOST_AVENGED: Final = 5
MOST_PAID: Final = 3
HIGHEST_MULTIPLIER: Final = 2
EXPERIENCE_PER_DUEL: Final = 2


def _fight(g: Galaxy, seat: int) -> Score | None:
    """The score, if this seat is a main and two Attacks have met."""
    sums = g.duel.score
    return sums if sums and sums.is_fight and g.duel.is_main(seat) else None


class Macron(Power, id="power:macron"):
    def pawn_limit(self, g: Galaxy, seat: int, limit: int, reason: str) -> int:
        return 1 if seat == self.seat else limit

    def weigh(self, g: Galaxy, sums: Score) -> None:
        for total in sums.totals:
            sums.multiply(self, total, [self.seat], 4)

    def pawn_share(self, g: Galaxy, seat: int) -> int:
        return 2 if seat == self.seat else 1

    def would_act(self, g: Galaxy) -> bool:
        duel = g.duel
        if duel.loses(self.seat):
            return duel.score is not None and duel.score.consoles
        return duel.winning_side == DEFENCE and DEFENCE in g.sides_of_ally(self.seat)


class MacronParasite(Bonus, Parasite, id="parasite:macron"):
    windows = (REVEALED,)

    def points(self, g: Galaxy, total: Total) -> int:
        return total.pawns[self.seat] if total.seat == self.seat else 0


class MacronSauvage(Sauvage, id="sauvage:macron"):
    windows = (ALLIED,)

    def _sides(self, g: Galaxy) -> list[str]:
        return [side for side in SIDES if side in g.pawns[self.seat]]

    def can(self, g: Galaxy) -> bool:
        return bool(self._sides(g) and free_pawns(g, self.seat))

    async def resolve(self, g: Galaxy, answer: None) -> None:
        await reinforce(g, self, self._sides(g))


class Antimatter(Power, id="power:antimatter"):
    def count_lucre(self, own: Total, other: Total) -> None:
        own.lucre = other.lucre = 0

    def combine(self, g: Galaxy, sums: Score) -> None:
        if not g.duel.is_main(self.seat):
            return
        own, other = sums.of(self.seat), sums.against(self.seat)
        own.pawn_value, own.ally_value = -own.pawn_value, -own.ally_value
        self.count_lucre(own, other)
        own.bonuses = [(source, -points) for source, points in own.bonuses]
        sums.lower_wins = True
        sums.acted.append(self)
        if boost := self.boost(g):
            sums.acted.append(boost)
        else:
            other.ally_value = -other.ally_value


class AntimatterParasite(AsMain, Parasite, id="parasite:antimatter"):
    windows = (ALLIED,)

    def can(self, g: Galaxy) -> bool:
        return super().can(g) and any(map(g.allies, SIDES))

    def weigh(self, g: Galaxy, sums: Score) -> None:
        for total in sums.totals:
            sums.multiply(self, total, total.allies, 0)


class AntimatterSauvage(Sauvage, id="sauvage:antimatter"):
    windows = (REVEALED,)

    def can(self, g: Galaxy) -> bool:
        return (sums := _fight(g, self.seat)) is not None and bool(sums.against(self.seat).allies)


class Virus(Power, id="power:virus"):
    def multiplier(self, pawn_value: int) -> int:
        return min(pawn_value, HIGHEST_MULTIPLIER)

    def combine(self, g: Galaxy, sums: Score) -> None:
        if not g.duel.is_main(self.seat):
            return
        own = sums.of(self.seat)
        own.times, own.pawn_value = self.multiplier(own.pawn_value), 0
        sums.acted.append(self)
        if boost := self.boost(g):
            own.times, own.ally_value = own.times + own.ally_value, 0
            sums.acted.append(boost)


class VirusParasite(Bonus, Parasite, id="parasite:virus"):
    windows = (REVEALED,)

    def points(self, g: Galaxy, total: Total) -> int:
        return 2 * len(total.allies) if total.seat == self.seat else 0


class VirusSauvage(Sauvage, id="sauvage:virus"):
    windows = (REVEALED,)

    def can(self, g: Galaxy) -> bool:
        return (sums := _fight(g, self.seat)) is not None and bool(sums.of(self.seat).allies)


class Pacifist(Power, id="power:pacifist"):
    consoles = True

    def applies(self, g: Galaxy) -> bool:
        return attacks_or_defends_home(g, self.seat)

    def overrule(self, g: Galaxy, sums: Score) -> None:
        is_open = sums.winner and not sums.is_final
        if is_open and self.applies(g) and sums.of(self.seat).compromise:
            sums.winner, sums.consoles = g.duel.side_of(self.seat), self.consoles
            sums.acted.append(self)


class PacifistParasite(AsMain, Parasite, id="parasite:pacifist"):
    windows = (REVEALED,)

    def can(self, g: Galaxy) -> bool:
        return super().can(g) and g.duel.winning_side is None

    def deal_penalty(self, g: Galaxy, seat: int, pawns: int) -> int:
        return min(pawns, 2) if seat == self.seat else pawns


class PacifistSauvage(AsWinner, Sauvage, id="sauvage:pacifist"):
    windows = (REVEALED,)

    def can(self, g: Galaxy) -> bool:
        sums = g.duel.score
        return super().can(g) and sums is not None and sums.of(self.seat).compromise

    async def on_outcome(self, g: Galaxy) -> None:
        if self.can(g):
            self.fire(g)
            await take_at_random(g, self.seat, self.opponent(g), 2)


class Warrior(Bonus, Power, id="power:warrior"):
    def __init__(self, seat: int, primary: bool = True) -> None:
        super().__init__(seat, primary)
        self.counter: int = 0

    def points(self, g: Galaxy, total: Total) -> int:
        return self.counter if total.seat == self.seat else 0

    async def on_cleanup(self, g: Galaxy) -> None:
        duel = g.duel
        if duel.was_fought and duel.is_main(self.seat):
            self.counter += self.experience_from(duel)

    def experience_from(self, duel: Duel) -> int:
        return EXPERIENCE_PER_DUEL


class WarriorParasite(Bonus, Parasite, id="parasite:warrior"):
    windows = (REVEALED,)

    def points(self, g: Galaxy, total: Total) -> int:
        return min(g.count(self.seat, HOLE), MOST_AVENGED) if total.seat == self.seat else 0


class WarriorSauvage(Bonus, Sauvage, id="sauvage:warrior"):
    windows = (REVEALED,)

    def points(self, g: Galaxy, total: Total) -> int:
        power = self.power(g)
        return power.counter or 0 if power and self.seat in total.allies else 0


class Dragon(Power, id="power:dragon"):
    income = 2

    def on_turn(self, g: Galaxy) -> None:
        if g.turn == self.seat:
            self.fire(g)
            g.pay(None, self.seat, self.income)
            self.allow_undo(g)

    async def undo(self, g: Galaxy, detail: None) -> None:
        g.pay(self.seat, None, self.income)

    def weigh(self, g: Galaxy, sums: Score) -> None:
        if sums.attack.seat == self.seat and g.lucre[self.seat]:
            sums.attack.lucre = g.lucre[self.seat]
            sums.acted.append(self)


class DragonParasite(Parasite, id="parasite:dragon"):
    windows = (REVEALED,)
    is_paid = False

    def can(self, g: Galaxy) -> bool:
        return _fight(g, self.seat) is not None and g.lucre[self.seat] > 0

    def question(self, g: Galaxy) -> Number:
        return Number("pay", 1, min(MOST_PAID, g.lucre[self.seat]), {"source": self.source})

    async def resolve(self, g: Galaxy, answer: int) -> None:
        self.is_paid = True
        g.pay(self.seat, None, answer)

    def weigh(self, g: Galaxy, sums: Score) -> None:
        own = sums.of(self.seat)
        sums.add_bonus(self, own, 2 * self.answer)
        if not self.is_paid:  # the provisional result must not count that lucre twice
            own.lucre = max(0, own.lucre - self.answer)


class DragonSauvage(Bonus, Sauvage, id="sauvage:dragon"):
    windows = (REVEALED,)

    def points(self, g: Galaxy, total: Total) -> int:
        return g.lucre[self.seat] if self.seat in total.allies else 0


class Selenite(Bonus, Power, id="power:selenite"):
    needs = ("powers", "moons")
    points_per_pawn = 2

    def upkeep(self, g: Galaxy) -> None:
        for moon in g.moons.values():
            if self.seat not in moon.seen_by:
                moon.seen_by |= {self.seat}

    def points(self, g: Galaxy, total: Total) -> int:
        if total.seat != self.seat:
            return 0
        pawns = sum([g.count(self.seat, place) for place in g.moons if place != g.duel.target])
        return self.points_per_pawn * pawns


class SeleniteParasite(Parasite, id="parasite:selenite"):
    windows = (START,)

    def _unseen(self, g: Galaxy) -> list[str]:
        return [m.place for m in g.moons.values() if not m.up and self.seat not in m.seen_by]

    def can(self, g: Galaxy) -> bool:
        return bool(self._unseen(g))

    def question(self, g: Galaxy) -> Choice[str]:
        return self.choice("moon", self._unseen(g))

    async def resolve(self, g: Galaxy, answer: str) -> None:
        g.moons[answer].show_to(g, self.seat)


class SeleniteSauvage(Sauvage, id="sauvage:selenite"):
    windows = (START,)

    def _held(self, g: Galaxy) -> list[str]:
        return [moon.place for moon in g.moons_of(self.seat) if not moon.is_prison]

    def can(self, g: Galaxy) -> bool:
        return bool(self._held(g))

    def question(self, g: Galaxy) -> Choice[str]:
        return self.choice("moon", self._held(g))

    async def resolve(self, g: Galaxy, answer: str) -> None:
        await send_home(g, self.seat, answer)
