"""Powers over the course of a turn: Chronos, Machine, Dictator."""

from collections.abc import Mapping
from typing import Final

from rules.core.questions import Choice
from rules.cosmic.content.powers.conditions import AsAttacker, AsLoser, AsMain
from rules.cosmic.model.effect_kinds import Parasite, Power, Sauvage
from rules.cosmic.model.effects import REVEALED, START
from rules.cosmic.model.state import SUCCESSES, Galaxy
from rules.cosmic.phases.launch import abort_duel, draw_disc, next_discs
from rules.cosmic.verbs.declarations import withdraw
from rules.cosmic.verbs.hands import draw_cards, retrieve, throw_away
from rules.cosmic.verbs.pawns import SHIP_LOAD

SECOND_DUEL_PRICE: Final = 2
MOST_DUELS: Final = 3


class Chronos(AsMain, Power, id="power:chronos"):
    optional = True
    windows = (REVEALED,)
    preempts = True

    def is_legal(self, g: Galaxy, answer: None) -> bool:
        """It can't know what the opponent holds when it declares."""
        return super().is_legal(g, answer) and g.has_duel_card(self.opponent(g))

    async def resolve(self, g: Galaxy, answer: None) -> None:
        duel, other = g.duel, self.opponent(g)
        retrieve(g, self.seat, duel.table[self.seat], duel.table[self.seat])
        if boost := self.boost(g):
            boost.fire(g)
            throw_away(g, other, duel.table[other])
            g.tell("discarded", seat=other, cards=tuple(duel.table[other]))
        else:
            duel.set_aside += [(other, card) for card in duel.table[other]]
        duel.plays, duel.table, duel.score = {}, {}, None
        for each in duel.pending:
            if each.status == "pending" and not (each.effect.interrupts or each.effect is boost):
                withdraw(g, each, "lapsed")


class ChronosParasite(AsLoser, Parasite, id="parasite:chronos"):
    windows = (REVEALED,)

    def can(self, g: Galaxy) -> bool:
        is_first = self.seat == g.turn and g.duels_this_turn == 1
        return super().can(g) and is_first and g.lucre[self.seat] >= SECOND_DUEL_PRICE

    async def on_outcome(self, g: Galaxy) -> None:
        if self.can(g):
            self.fire(g)
            g.pay(self.seat, None, SECOND_DUEL_PRICE)
            g.has_second_duel = True


class ChronosSauvage(AsMain, Sauvage, id="sauvage:chronos"):
    windows = (REVEALED,)

    def can(self, g: Galaxy) -> bool:
        return super().can(g) and not g.duel.set_aside


class Machine(Power, id="power:machine"):
    optional = True
    third_duel_price = 1

    def price(self, nth: int) -> int:
        """Of a turn's `nth` duel."""
        return self.third_duel_price if nth == MOST_DUELS else 0

    def can_pay(self, g: Galaxy) -> bool:
        """For the next duel of this turn."""
        return g.lucre[self.seat] >= self.price(g.duels_this_turn + 1)

    def offers_duel(self, g: Galaxy) -> bool:
        may_hold_a_card = bool(g.hands[self.seat]) and g.duel.abort_reason != "cards"
        is_over = g.duels_this_turn >= MOST_DUELS or g.duel.abort_reason == "zapped"
        is_earned = g.duels_this_turn == 1 or g.duel.result in SUCCESSES
        may_duel = may_hold_a_card and is_earned and self.can_pay(g)
        return self.seat == g.turn and may_duel and not is_over

    async def grant_duel(self, g: Galaxy) -> None:
        g.pay(self.seat, None, self.price(g.duels_this_turn))
        self.allow_undo(g)

    async def undo(self, g: Galaxy, detail: None) -> None:
        g.pay(None, self.seat, self.price(g.duels_this_turn))
        await abort_duel(g, "zapped")


class MachineParasite(AsAttacker, Parasite, id="parasite:machine"):
    windows = (START,)

    def pawn_limit(self, g: Galaxy, seat: int, limit: int, reason: str) -> int:
        return SHIP_LOAD + 1 if seat == self.seat and reason == "launch" else limit

    def on_launch(self, g: Galaxy) -> None:
        self.fire(g)


class MachineSauvage(AsAttacker, Sauvage, id="sauvage:machine"):
    windows = (START,)

    async def resolve(self, g: Galaxy, answer: None) -> None:
        await draw_cards(g, self.seat, 1)


class Dictator(Power, id="power:dictator"):
    needs = ("powers", "crowd")
    optional = True
    windows = (START,)

    def can(self, g: Galaxy) -> bool:
        return g.duels_this_turn == 1

    def question(self, g: Galaxy) -> Choice[int]:
        return self.choice("disc", sorted(set(next_discs(g))))

    def fixes_disc(self, g: Galaxy) -> int | None:
        for colour in self.answers(g):
            self.fire(g)
            return int(colour)
        return None


class DictatorParasite(AsAttacker, Parasite, id="parasite:dictator"):
    windows = (START,)
    is_used = False

    def detours(self, g: Galaxy) -> Mapping[str, None]:
        return {} if self.is_used else {self.source: None}

    async def take_detour(self, g: Galaxy, answer: None) -> None:
        self.is_used = True
        await draw_disc(g)


class DictatorSauvage(Sauvage, id="sauvage:dictator"):
    windows = (START,)

    def question(self, g: Galaxy) -> Choice[str]:
        return self.choice("bar", [*g.planets, *g.moons])

    def on_disc(self, g: Galaxy) -> None:
        self.fire(g)

    def bars(self, g: Galaxy, place: str) -> bool:
        return bool(place == self.answer)

    def mark(self, g: Galaxy) -> str | None:
        return str(self.answer)
