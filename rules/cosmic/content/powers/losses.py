"""Powers over what becomes of lost pawns: Zombie, Void, Vacuum, Healer."""

from typing import Final

from rules.core.questions import Choice, Pick
from rules.cosmic.content.powers.conditions import AsAttacker, AsLoser, AsWinner
from rules.cosmic.model.effect_kinds import Parasite, Power, Sauvage
from rules.cosmic.model.effects import REVEALED, START, Effect
from rules.cosmic.model.places import HOLE
from rules.cosmic.model.state import Galaxy
from rules.cosmic.verbs.asking import ask_unless_forced
from rules.cosmic.verbs.hands import draw_cards
from rules.cosmic.verbs.pawns import (
    DEFEAT,
    Loss,
    lose_by_rivals_pick,
    other_bases,
    recover_one,
    sacrifice,
)

VOID_CARDS: Final = 3


def _save(g: Galaxy, effect: Effect, loss: Loss, count: int | None = None) -> None:
    """Spare some or all of a loss, if the pawns have another base to go to."""
    if other_bases(g, loss.seat, loss.place):
        effect.fire(g)
        loss.spared += loss.sinking if count is None else count
        g.duel.spared_by.append(effect.source)


class AmongTheDefeated(Effect):
    windows = (REVEALED,)

    def can(self, g: Galaxy) -> bool:
        return self.seat in g.losers()


class Zombie(Power, id="power:zombie"):
    def would_act(self, g: Galaxy) -> bool:
        return self.seat in g.losers()

    def spare(self, g: Galaxy, loss: Loss) -> None:
        if loss.seat == self.seat:
            _save(g, self, loss)


class ZombieParasite(AsAttacker, Parasite, id="parasite:zombie"):
    windows = (START,)

    def can(self, g: Galaxy) -> bool:
        return super().can(g) and g.count(self.seat, HOLE) > 1

    async def resolve(self, g: Galaxy, answer: None) -> None:
        await recover_one(g, self.seat)


class ZombieSauvage(AmongTheDefeated, Sauvage, id="sauvage:zombie"):
    # Its own pawns leave the duel first, so the side is noted as the window closes.
    side: str | None = None

    def can(self, g: Galaxy) -> bool:
        return super().can(g) and len(g.losers()) > 1

    async def resolve(self, g: Galaxy, answer: None) -> None:
        self.side = g.duel.losing_side

    def spare(self, g: Galaxy, loss: Loss) -> None:
        if loss.source == DEFEAT and g.duel.losing_side == self.side:
            _save(g, self, loss)


class Void(Power, id="power:void"):
    def would_act(self, g: Galaxy) -> bool:
        return g.duel.wins(self.seat)

    def doom(self, g: Galaxy, loss: Loss) -> None:
        if loss.source == DEFEAT and g.duel.wins(self.seat):
            self.fire(g)
            loss.doomed = loss.count

    async def on_outcome(self, g: Galaxy) -> None:
        if g.duel.wins(self.seat):
            self.fire(g)
            await draw_cards(g, self.seat, VOID_CARDS)


class VoidParasite(AsWinner, Parasite, id="parasite:void"):
    windows = (REVEALED,)

    def can(self, g: Galaxy) -> bool:
        return super().can(g) and bool(g.losers())

    def question(self, g: Galaxy) -> Choice[int]:
        return self.choice("victim", g.losers())

    def doom(self, g: Galaxy, loss: Loss) -> None:
        if loss.source == DEFEAT and loss.seat == self.answer and g.duel.wins(self.seat):
            self.fire(g)
            loss.doomed += 1


class VoidSauvage(Sauvage, id="sauvage:void"):
    windows = (REVEALED,)

    def can(self, g: Galaxy) -> bool:
        return g.duel.winning_side in g.sides_of_ally(self.seat)

    def doom(self, g: Galaxy, loss: Loss) -> None:
        if loss.source == DEFEAT and loss.seat != self.seat and self.can(g):
            self.fire(g)
            loss.doomed = loss.count


class Vacuum(Power, id="power:vacuum"):
    def would_act(self, g: Galaxy) -> bool:
        return self.seat in g.losers()

    async def on_outcome(self, g: Galaxy) -> None:
        if not (count := g.duel.lost.get(self.seat)):
            return
        self.fire(g)
        victim = await ask_unless_forced(
            g, self.seat, self.choice("victim", sorted(g.others(self.seat)))
        )
        if boost := self.boost(g):
            boost.fire(g)
            await lose_by_rivals_pick(g, self.seat, victim, count, boost.source)
        else:
            await sacrifice(g, victim, count, self.source)


class VacuumParasite(AsLoser, Parasite, id="parasite:vacuum"):
    windows = (REVEALED,)

    async def on_outcome(self, g: Galaxy) -> None:
        if self.can(g):
            self.fire(g)
            await sacrifice(g, self.opponent(g), 1, self.source)


class VacuumSauvage(AmongTheDefeated, Sauvage, id="sauvage:vacuum"):
    def can(self, g: Galaxy) -> bool:
        may_fail_a_deal = g.duel.winning_side is None and g.duel.is_main(self.seat)
        return super().can(g) or may_fail_a_deal


class Healing(Effect):
    """Its patients' defeated pawns return, and it draws a card for each patient healed."""

    def is_patient(self, g: Galaxy, seat: int) -> bool:
        raise NotImplementedError

    def spare(self, g: Galaxy, loss: Loss) -> None:
        if loss.source == DEFEAT and self.is_patient(g, loss.seat):
            _save(g, self, loss)

    async def on_outcome(self, g: Galaxy) -> None:
        await draw_cards(g, self.seat, g.duel.spared_by.count(self.source))


class Healer(Healing, Power, id="power:healer"):
    optional = True
    windows = (REVEALED,)

    def _wounded(self, g: Galaxy) -> list[int]:
        return [seat for seat in g.losers() if seat != self.seat]

    def can(self, g: Galaxy) -> bool:
        return bool(self._wounded(g))

    def question(self, g: Galaxy) -> Pick[int]:
        return self.pick("heal", self._wounded(g))

    def is_patient(self, g: Galaxy, seat: int) -> bool:
        return any(seat in patients for patients in self.answers(g))


class HealerParasite(AmongTheDefeated, Parasite, id="parasite:healer"):
    def spare(self, g: Galaxy, loss: Loss) -> None:
        if loss.source == DEFEAT and loss.seat == self.seat:
            _save(g, self, loss, 1)


class HealerSauvage(Healing, AmongTheDefeated, Sauvage, id="sauvage:healer"):
    def is_patient(self, g: Galaxy, seat: int) -> bool:
        return seat == self.seat
