"""Powers over what becomes of lost pawns: Zombie, Void, Vacuum, Healer."""

from rules.core.questions import Choice, Pick
from rules.cosmic.asking import decide
from rules.cosmic.effects import REVEALED, START, Effect
from rules.cosmic.hands import draw_cards
from rules.cosmic.kinds import Parasite, Power, Sauvage
from rules.cosmic.pawns import DEFEAT, Loss, cull, other_bases, recover_one, sacrifice
from rules.cosmic.places import HOLE
from rules.cosmic.powers.roles import AsAttacker, AsLoser, AsWinner
from rules.cosmic.state import Galaxy


def _save(g: Galaxy, effect: Effect, loss: Loss, count: int | None = None) -> None:
    """Spare some or all of a loss, if the pawns have another base to go to."""
    if other_bases(g, loss.seat, loss.place):
        effect.fire(g)
        loss.spared += loss.sinking if count is None else count
        g.duel.saviours.append(effect.source)


class AmongTheDefeated(Effect, abstract=True):
    windows = (REVEALED,)

    def can(self, g: Galaxy) -> bool:
        return self.seat in g.losers()


class Zombie(Power):
    def looms(self, g: Galaxy) -> bool:
        return self.seat in g.losers()

    def spare(self, g: Galaxy, loss: Loss) -> None:
        if loss.seat == self.seat:
            _save(g, self, loss)


class ZombieParasite(AsAttacker, Parasite):
    windows = (START,)

    def can(self, g: Galaxy) -> bool:
        return super().can(g) and g.count(self.seat, HOLE) > 1

    async def resolve(self, g: Galaxy, answer: None) -> None:
        await recover_one(g, self.seat)


class ZombieSauvage(AmongTheDefeated, Sauvage):
    # Its own pawns leave the duel first, so the side is noted as the window closes.
    side: str | None = None

    def can(self, g: Galaxy) -> bool:
        return super().can(g) and len(g.losers()) > 1

    async def resolve(self, g: Galaxy, answer: None) -> None:
        self.side = g.duel.losing_side

    def spare(self, g: Galaxy, loss: Loss) -> None:
        if loss.source == DEFEAT and g.duel.losing_side == self.side:
            _save(g, self, loss)


class Void(Power):
    def looms(self, g: Galaxy) -> bool:
        return g.duel.wins(self.seat)

    def doom(self, g: Galaxy, loss: Loss) -> None:
        if loss.source == DEFEAT and g.duel.wins(self.seat):
            self.fire(g)
            loss.doomed = loss.count


class VoidParasite(AsWinner, Parasite):
    windows = (REVEALED,)

    def can(self, g: Galaxy) -> bool:
        return super().can(g) and bool(g.losers())

    def question(self, g: Galaxy) -> Choice[int]:
        return self.choice("victim", g.losers())

    def doom(self, g: Galaxy, loss: Loss) -> None:
        if loss.source == DEFEAT and loss.seat == self.answer and g.duel.wins(self.seat):
            self.fire(g)
            loss.doomed += 1


class VoidSauvage(Sauvage):
    windows = (REVEALED,)

    def can(self, g: Galaxy) -> bool:
        return g.duel.winning_side in g.sides_of_ally(self.seat)

    def doom(self, g: Galaxy, loss: Loss) -> None:
        if loss.source == DEFEAT and loss.seat != self.seat and self.can(g):
            self.fire(g)
            loss.doomed = loss.count


class Vacuum(Power):
    def looms(self, g: Galaxy) -> bool:
        return self.seat in g.losers()

    async def on_outcome(self, g: Galaxy) -> None:
        if not (count := g.duel.lost.get(self.seat)):
            return
        self.fire(g)
        victim = await decide(g, self.seat, self.choice("victim", sorted(g.others(self.seat))))
        if boost := self.boost(g):
            boost.fire(g)
            await cull(g, self.seat, victim, count, boost.source)
        else:
            await sacrifice(g, victim, count, self.source)


class VacuumParasite(AsLoser, Parasite):
    windows = (REVEALED,)

    async def on_outcome(self, g: Galaxy) -> None:
        if self.can(g):
            self.fire(g)
            await sacrifice(g, self.opponent(g), 1, self.source)


class VacuumSauvage(AmongTheDefeated, Sauvage):
    def can(self, g: Galaxy) -> bool:
        may_fail_a_deal = g.duel.winning_side is None and g.duel.is_main(self.seat)
        return super().can(g) or may_fail_a_deal


class Healing(Effect, abstract=True):
    """Its patients' defeated pawns return, and it draws a card for each patient healed."""

    def is_patient(self, g: Galaxy, seat: int) -> bool:
        raise NotImplementedError

    def spare(self, g: Galaxy, loss: Loss) -> None:
        if loss.source == DEFEAT and self.is_patient(g, loss.seat):
            _save(g, self, loss)

    async def on_outcome(self, g: Galaxy) -> None:
        await draw_cards(g, self.seat, g.duel.saviours.count(self.source))


class Healer(Healing, Power):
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


class HealerParasite(AmongTheDefeated, Parasite):
    def spare(self, g: Galaxy, loss: Loss) -> None:
        if loss.source == DEFEAT and loss.seat == self.seat:
            _save(g, self, loss, 1)


class HealerSauvage(Healing, AmongTheDefeated, Sauvage):
    def is_patient(self, g: Galaxy, seat: int) -> bool:
        return seat == self.seat
