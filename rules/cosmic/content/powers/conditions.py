"""Who may declare an effect: the conditions that powers and Flares share."""

from rules.cosmic.model.effects import Effect
from rules.cosmic.model.places import SYSTEM_OF
from rules.cosmic.model.state import Galaxy
from rules.cosmic.verbs.scoring import Score, Total


def attacks_or_defends_home(g: Galaxy, seat: int) -> bool:
    duel = g.duel
    return seat == duel.attacker or seat == duel.defender == SYSTEM_OF.get(duel.target or "")


class AsAttacker(Effect):
    def can(self, g: Galaxy) -> bool:
        return self.seat == g.duel.attacker


class AsMain(Effect):
    def can(self, g: Galaxy) -> bool:
        return g.duel.is_main(self.seat)

    def opponent(self, g: Galaxy) -> int:
        return g.duel.opponent(self.seat)


class AsWinner(AsMain):
    def can(self, g: Galaxy) -> bool:
        return g.duel.wins(self.seat)


class AsLoser(AsMain):
    def can(self, g: Galaxy) -> bool:
        return g.duel.loses(self.seat)


class AsAlly(Effect):
    def can(self, g: Galaxy) -> bool:
        return bool(g.sides_of_ally(self.seat))


class Bonus(Effect):
    """Adds points to a total when two Attacks meet."""

    def points(self, g: Galaxy, total: Total) -> int:
        """What it adds to this side, which may be the other side."""
        raise NotImplementedError

    def can(self, g: Galaxy) -> bool:
        sums = g.duel.score
        return bool(sums and sums.is_fight and any(self.points(g, each) for each in sums.totals))

    def weigh(self, g: Galaxy, sums: Score) -> None:
        for total in sums.totals:
            sums.add_bonus(self, total, self.points(g, total))
