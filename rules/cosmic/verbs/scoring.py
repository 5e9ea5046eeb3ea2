"""The arithmetic of a duel. Working it out changes nothing, so it can be done provisionally."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from rules.cosmic.model.cards import COMPROMISE, value_of
from rules.cosmic.model.effects import Effect
from rules.cosmic.model.places import ATTACK, DEFENCE
from rules.cosmic.model.state import Galaxy, Play


class TotalView(TypedDict):
    """total = card × times + pawn_value + ally_value + lucre + the bonuses. Terms have signs."""

    seat: int
    # Who put the cards down: the opponent, after a swap.
    played_by: int
    # If either side's is true, no total counts.
    compromise: bool
    # Each Attack as it now reads. `card` is their sum, or 0 under extension 0.
    attacks: Sequence[int]
    card: int
    # None unless pawns multiply the card instead of adding to it.
    times: int | None
    pawns: int
    pawn_value: int
    allies: int
    ally_value: int
    lucre: int
    # (source, points)
    bonuses: Sequence[tuple[str, int]]
    total: int


class ScoreView(TypedDict):
    # The winning side, or None if the mains are to make a deal.
    winner: str | None
    lower_wins: bool
    attack: TotalView
    defence: TotalView


@dataclass(slots=True)
class Total:
    """One side's strength."""

    seat: int
    side: str
    played_by: int
    compromise: bool
    attacks: list[int]
    worthless: bool
    # By seat, the main included: how many pawns fight, and what each is worth.
    pawns: dict[int, int]
    worth: dict[int, int]
    lucre: int
    bonuses: list[tuple[str, int]] = field(default_factory=list)
    # Set once the pawns are weighed.
    pawn_value: int = 0
    ally_value: int = 0
    times: int | None = None

    @property
    def card(self) -> int:
        return 0 if self.worthless else sum(self.attacks)

    @property
    def allies(self) -> list[int]:
        return [seat for seat in self.pawns if seat != self.seat]

    @property
    def total(self) -> int:
        total = self.card if self.times is None else self.card * self.times
        for _, points in self.bonuses:
            total += points
        return total + self.pawn_value + self.ally_value + self.lucre

    def shown(self) -> TotalView:
        return {
            "seat": self.seat,
            "played_by": self.played_by,
            "compromise": self.compromise,
            "attacks": tuple(self.attacks),
            "card": self.card,
            "times": self.times,
            "pawns": self.pawns[self.seat],
            "pawn_value": self.pawn_value,
            "allies": sum(self.pawns.values()) - self.pawns[self.seat],
            "ally_value": self.ally_value,
            "lucre": self.lucre,
            "bonuses": tuple(self.bonuses),
            "total": self.total,
        }


@dataclass(slots=True)
class Score:
    attack: Total
    defence: Total
    winner: str | None = None
    lower_wins: bool = False
    # Whether the loser is owed a consolation.
    consoles: bool = False
    # No effect can change the winner.
    is_final: bool = False
    # The effects that made a difference.
    acted: list[Effect] = field(default_factory=list)

    @property
    def totals(self) -> tuple[Total, Total]:
        return self.attack, self.defence

    @property
    def is_fight(self) -> bool:
        """Two Attacks, so that totals count."""
        return not (self.attack.compromise or self.defence.compromise)

    def of(self, main: int) -> Total:
        return self.attack if main == self.attack.seat else self.defence

    def against(self, main: int) -> Total:
        return self.defence if main == self.attack.seat else self.attack

    def add_bonus(self, effect: Effect, total: Total, points: int) -> None:
        if points:
            total.bonuses.append((effect.source, points))
            self.acted.append(effect)

    def multiply(self, effect: Effect, total: Total, seats: Sequence[int], factor: int) -> None:
        for seat in seats:
            if total.pawns.get(seat):
                total.worth[seat] *= factor
                self.acted.append(effect)

    def shown(self) -> ScoreView:
        return {
            "winner": self.winner,
            "lower_wins": self.lower_wins,
            "attack": self.attack.shown(),
            "defence": self.defence.shown(),
        }


def score_duel(g: Galaxy) -> Score:
    duel = g.duel
    swappers = [effect for effect in g.acting(Effect.swaps_plays) if effect.swaps_plays(g)]
    mains = duel.main(ATTACK), duel.main(DEFENCE)
    first, second = mains[::-1] if swappers else mains
    attack = _total(g, ATTACK, first, duel.plays[first])
    defence = _total(g, DEFENCE, second, duel.plays[second])
    sums = Score(attack, defence, acted=swappers)
    for effect in g.acting(Effect.reread):
        effect.reread(g, sums)
    if duel.plays[first].loses or duel.plays[second].loses:
        sums.winner = DEFENCE if duel.plays[first].loses else ATTACK
        sums.consoles, sums.is_final = attack.compromise != defence.compromise, True
    elif sums.is_fight:
        _fight(g, sums)
    elif attack.compromise != defence.compromise:
        sums.winner, sums.consoles = DEFENCE if attack.compromise else ATTACK, True
    for effect in g.acting(Effect.overrule):
        effect.overrule(g, sums)
    return sums


def _total(g: Galaxy, side: str, played_by: int, play: Play) -> Total:
    duel = g.duel
    main = duel.main(side)
    pawns = {main: g.count(main, duel.post(main, side))}
    for seat in g.allies(side):
        pawns[seat] = g.pawns[seat][side]
    attacks = [value_of(card) for card in play.cards if card.startswith("attack")]
    lucre = g.lucre[main] if side == DEFENCE else 0
    is_compromise, worth = COMPROMISE in play.cards, dict.fromkeys(pawns, 1)
    return Total(main, side, played_by, is_compromise, attacks, play.worthless, pawns, worth, lucre)


def _fight(g: Galaxy, sums: Score) -> None:
    for effect in g.acting(Effect.weigh):
        effect.weigh(g, sums)
    for total in sums.totals:
        for seat, count in total.pawns.items():
            if seat == total.seat:
                total.pawn_value = count * total.worth[seat]
            else:
                total.ally_value += count * total.worth[seat]
    for effect in g.acting(Effect.combine):
        effect.combine(g, sums)
    lead = sums.attack.total - sums.defence.total
    sums.winner = ATTACK if (lead < 0 if sums.lower_wins else lead > 0) else DEFENCE


def announce_score(g: Galaxy) -> Score:
    """Work out the result as it stands, and tell of it and of the effects that bear on it."""
    before = g.duel.score
    sums = g.duel.score = score_duel(g)
    for effect in sums.acted:
        effect.fire(g)
    for effect in g.acting(Effect.would_act):
        if effect.would_act(g):
            effect.fire(g)
    if before is None or (before != sums and before.shown() != sums.shown()):
        g.tell("reckoning", **sums.shown())
    return sums
