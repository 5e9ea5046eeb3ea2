"""A compact model of the duel under way, cheap enough to try with many alliances and cards.

The real rules add up each side once. After that a play is a number to compare, a rival is a set of
imagined hands, and each ending is a `Position`.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Final, NamedTuple

from rules.cosmic.bots.strong.endings import Ally, Endings
from rules.cosmic.bots.strong.evaluation import BASE, Position
from rules.cosmic.bots.strong.hands import HandValue, after_robbery
from rules.cosmic.bots.strong.memory import can_play
from rules.cosmic.bots.strong.rivals import AttackOdds, PlayFactors, Totals, certain, sign_features
from rules.cosmic.bots.strong.weights import SIGNS, Features, weigh
from rules.cosmic.bots.values import CARD
from rules.cosmic.forecast import BLANK, active, bid_of, pacifists, score_with, swappers
from rules.cosmic.model.cards import COMPROMISE, distinct, of_kind, value_of
from rules.cosmic.model.places import ATTACK, DEFENCE, HOLE, SIDES, other_side
from rules.cosmic.model.state import Play
from rules.cosmic.verbs.scoring import Score, score_duel

if TYPE_CHECKING:
    from rules.cosmic.bots.strong.planner import StrongPlanner

# How often a deal that suits both comes off.
GOODWILL: Final = 0.92
# How often Edicts, Flares and an unseen power overturn what two Attacks promise.
UPSET, SECRET_UPSET = 0.04, 0.07
# How often a known Sorcerer is expected to swap.
SWAPS: Final = 0.6
# A rival that sees the bot's card first plays as if this much were at stake.
ORACLE_STAKE: Final = 6
# The Oracle plans for this many cards of its opponent's.
ORACLE_CASES: Final = 5
MOST_STAKE: Final = 8
BEFORE_INVITATIONS: Final = ("turn", "start", "launch", "again")
# The plays of a hand that has yet to be drawn.
NEW_HAND: Final = (Play(("attack:20",)), Play(("attack:6",)))


class Forecast(NamedTuple):
    # Of winning the game.
    chance: float
    # That the attack wins the duel, and that it comes to a deal.
    attack_wins: float
    deal: float = 0


class ResultOdds(NamedTuple):
    """How a duel ends for a main. A Compromise that loses is consoled from the winner's hand."""

    win: float = 0
    win_robbed: float = 0
    lose: float = 0
    lose_consoled: float = 0
    deal: float = 0


class Lineup(NamedTuple):
    """The duel with one set of allies: its totals, and the position if each side wins."""

    allies: Sequence[Ally]
    totals: Totals
    attack: Position
    defence: Position

    def after(self, winner: str) -> Position:
        return self.attack if winner == ATTACK else self.defence


def mix(parts: Sequence[tuple[float, Forecast]]) -> Forecast:
    chance = attack_wins = deal = total = 0.0
    for weight, part in parts:
        chance += weight * part.chance
        attack_wins += weight * part.attack_wins
        deal += weight * part.deal
        total += weight
    return Forecast(chance / total, attack_wins / total, deal / total)


class DuelModel:
    """Forecasts one duel. It reads the galaxy as supposed, so must not outlive `supposing`."""

    def __init__(self, p: StrongPlanner) -> None:
        self.p, self.g, self.duel, self.me = p, p.g, p.g.duel, p.me
        self.endings = Endings(p)
        self._forecasts: dict[tuple[Ally, ...], Forecast] = {}
        self._pawn_worths: dict[tuple[int, str], tuple[int, int]] = {}

    def forecast(self, allies: tuple[Ally, ...] = ()) -> Forecast:
        """If these allies join those on the ship, and the bot then plays its best."""
        if allies not in self._forecasts:
            if self.duel.defender is None:
                found = Forecast(self.endings.after(ATTACK).chance(self.me), 1)
            elif self.duel.is_main(self.me):
                found = self._as_main(self.lineup(allies))
            else:
                found = self._as_bystander(self.lineup(allies))
            self._forecasts[allies] = found
        return self._forecasts[allies]

    def chance_after(self, winner: str | None) -> float:
        """Once the cards are down."""
        if winner is None:
            return self._deal_chance(None)
        p, position = self.p, self.endings.after(winner)
        hand = self._rewarded(()) if winner == DEFENCE else None
        if self.duel.is_main(self.me) and self.duel.plays:
            score = score_duel(self.g)
            if score.consoles and winner != self.duel.side_of(self.me):
                hand = p.after_drawing(self._pawns(self.me))
            elif score.consoles:
                hand = self._robbed(p.hand_values[self.me], len(p.hand))
        return position.chance(self.me, hand)

    # The two sides.

    def lineup(self, allies: Sequence[Ally] = ()) -> Lineup:
        attack, attack_times, defence, defence_times, lower_wins = self.totals
        for seat, side, crew in allies:
            to_attack, to_defence = self._pawn_worth(seat, side, crew[0])
            attack += to_attack * len(crew)
            defence += to_defence * len(crew)
        totals = Totals(attack, attack_times, defence, defence_times, lower_wins)
        return Lineup(allies, totals, *[self.endings.after(side, allies) for side in SIDES])

    @cached_property
    def _blank(self) -> Score:
        return score_with(self.g, BLANK, BLANK)

    @cached_property
    def totals(self) -> Totals:
        """With those on the ship, and the points that the bot's Flares could add."""
        blank = self._blank
        bases = {total.side: total.total for total in blank.totals}
        if self.duel.is_main(self.me) and not blank.lower_wins:
            bases[self.duel.side_of(self.me)] += self._reserve()
        attack, defence = (max(total.times or 1, 1) for total in blank.totals)
        return Totals(bases[ATTACK], attack, bases[DEFENCE], defence, blank.lower_wins)

    def _reserve(self) -> int:
        g, me = self.g, self.me
        points = {
            "macron": self._pawns(me),
            "warrior": min(g.count(me, HOLE), 5),
            "dragon": min(g.lucre[me], 3) * (2 if me == self.duel.attacker else 1),
        }
        for power in g.powers_of(me):
            points.pop(power.name, None)
        return sum(more for name, more in points.items() if f"flare:{name}" in self.p.hand)

    def _pawn_worth(self, seat: int, side: str, pawn: str) -> tuple[int, int]:
        """What each of this ally's pawns adds to the attack's total and to the defence's."""
        if (seat, side) not in self._pawn_worths:
            before = self._blank
            with self.p.supposing():
                self.p.move(seat, [pawn], side)
                after = score_with(self.g, BLANK, BLANK)
            worth = (
                after.attack.total - before.attack.total,
                after.defence.total - before.defence.total,
            )
            self._pawn_worths[seat, side] = worth
        return self._pawn_worths[seat, side]

    def _pawns(self, main: int) -> int:
        return self.g.count(main, self.duel.post(main, self.duel.side_of(main)))

    @cached_property
    def _powers(self) -> dict[str, int]:
        """Who has each of the powers that change how cards are played."""
        powers = *pacifists(self.g), *active(self.g, "oracle"), *swappers(self.g)
        return {power.name: power.seat for power in powers}

    def _has(self, seat: int, power: str) -> bool:
        return self._powers.get(power) == seat

    def _looks_first(self, seat: int) -> bool:
        if self.duel.window is None and self.g.phase == "play":
            return False  # the question shows whether it has
        return self._has(seat, "oracle")

    def _upset(self, by: int) -> float:
        powers = self.p.view["seats"][by]["powers"]
        return UPSET + SECRET_UPSET * any(each["on"] and not each["name"] for each in powers)

    # Deals.

    @cached_property
    def _deal(self) -> tuple[Position, Position]:
        """If the mains agree, by the usual base for a base where both want it, and if not."""
        mains = self.duel.attacker, self.duel.main(DEFENCE)
        failed = self.endings.after_failed_deal()
        agreed = self.endings.after_deal({seat: self.endings.base_for(seat) for seat in mains})
        if any(agreed.chance(seat) <= failed.chance(seat) for seat in mains):
            agreed = self.endings.after_deal({})
        return agreed, failed

    def _deal_chance(self, hand: HandValue | None, seat: int | None = None) -> float:
        agreed, failed = self._deal
        seat = self.me if seat is None else seat
        return GOODWILL * agreed.chance(seat, hand) + (1 - GOODWILL) * failed.chance(seat, hand)

    # Rivals' cards.

    def factors(self, main: int, lineup: Lineup) -> PlayFactors:
        """Rounded, so that like cases share their odds."""
        side = self.duel.side_of(main)
        won, lost = lineup.after(side).chance(main), lineup.after(other_side(side)).chance(main)
        share = min(max(self.p.now.chance(main), 0.05), 0.8)
        gain = max(won - lost, 1e-6)
        stake = min(gain / (share * (1 - share)), MOST_STAKE)
        deal = min(max((self._deal_chance(None, main) - lost) / gain, -1), 2)
        is_pacifist = self._has(main, "pacifist")
        stake, deal = round(stake * 3) / 3, round(deal * 3) / 3
        pawns, confidence = self._pawns(main), self._confidence[main]
        return PlayFactors(side, lineup.totals, stake, deal, pawns, is_pacifist, confidence)

    def signs(self, main: int) -> Features:
        """What the table has seen this main do so far in the duel."""
        g, side = self.g, self.duel.side_of(main)
        guests = 0 if self.duel.target in g.moons else len(g.seats) - 2
        # The attacker invites first, and so has not yet heard the defender.
        is_early = side == DEFENCE and self.me == self.duel.attacker and g.phase == "alliances"
        if not guests or is_early or g.phase in BEFORE_INVITATIONS:
            return sign_features(side, self._pawns(main), None)
        return sign_features(side, self._pawns(main), len(self.duel.invited.get(side, ())) / guests)

    @cached_property
    def _confidence(self) -> dict[int, float]:
        return {main: weigh(SIGNS, self.signs(main)) for main in map(self.duel.main, SIDES)}

    def _bids(self, main: int, factors: PlayFactors) -> AttackOdds:
        return self.p.rival_plays(main).bids(factors)

    def _rival_cases(self, lineup: Lineup) -> list[tuple[float, AttackOdds, bool]]:
        """What the opponent may do: how likely, with which cards, and whether it swaps them."""
        rival = self.duel.opponent(self.me)
        if rival in self.duel.plays and self.me not in self.duel.plays:
            bid = bid_of(self.duel.plays[rival])
            return [(1, certain(None if bid is None else sum(bid)), False)]
        factors = self.factors(rival, lineup)
        if self._has(rival, "oracle"):
            factors = factors._replace(stake=max(factors.stake, ORACLE_STAKE), deal=0)
        honest = self._bids(rival, factors)
        is_swapper = self._has(rival, "sorcerer")
        if not (is_swapper or self._is_known_sorcerer):
            return [(1, honest, False)]
        # A rival that expects the bot to swap picks its card as if it swapped it itself.
        swapping = self._bids(rival, factors._replace(swaps=True))
        return [(1 - SWAPS, honest, False), (SWAPS, swapping, is_swapper)]

    @cached_property
    def _is_known_sorcerer(self) -> bool:
        return any(power.seat == self.me and power.revealed for power in swappers(self.g))

    # The bot's own duel.

    @cached_property
    def _plays(self) -> Sequence[Play]:
        return list(_usual_plays(self.p.hand)) if can_play(self.p.hand) else NEW_HAND

    def _as_main(self, lineup: Lineup) -> Forecast:
        cases = self._rival_cases(lineup)
        swaps = (False, True) if self._has(self.me, "sorcerer") else (False,)
        options = [(play, swap) for play in self._plays for swap in swaps]
        if not self._looks_first(self.me):
            return max([self._playing(lineup, cases, *option) for option in options])
        replies = [
            (odds, max([self._playing(lineup, [(1, bids, False)], *option) for option in options]))
            for odds, bids in _typical(cases[0][1])
        ]
        return mix(replies)

    def rate_plays(self, options: Sequence[tuple[Play, bool]]) -> list[Forecast]:
        """Each option is a play, and whether the Sorcerer swaps it."""
        lineup = self.lineup()
        cases = self._rival_cases(lineup)
        return [self._playing(lineup, cases, *option) for option in options]

    def _playing(
        self,
        lineup: Lineup,
        cases: Sequence[tuple[float, AttackOdds, bool]],
        play: Play,
        swap: bool,
    ) -> Forecast:
        side = self.duel.side_of(self.me)
        attack, hand, robbed, has_card = self._terms_of(play)
        won, lost = lineup.after(side), lineup.after(other_side(side))
        if not has_card and side == ATTACK:
            won = self.endings.after(ATTACK, lineup.allies, has_card=False)
        chance = wins = deals = 0.0
        for weight, bids, is_swapped in cases:
            odds = self._odds(lineup.totals, attack, bids, swap or is_swapped)
            here = odds.win * won.chance(self.me, hand) + odds.lose * lost.chance(self.me, hand)
            if odds.win_robbed:
                here += odds.win_robbed * won.chance(self.me, robbed)
            if odds.lose_consoled:
                here += odds.lose_consoled * lost.chance(self.me, self._consoled(play))
            if odds.deal:
                here += odds.deal * self._deal_chance(hand)
            chance += weight * here
            wins += weight * (odds.win + odds.win_robbed)
            deals += weight * odds.deal
        return Forecast(chance, wins if side == ATTACK else 1 - wins - deals, deals)

    @cached_property
    def _known_terms(self) -> dict[Play, tuple[int | None, HandValue, HandValue, bool]]:
        return {}

    def _terms_of(self, play: Play) -> tuple[int | None, HandValue, HandValue, bool]:
        """Its Attack, the hand that it leaves, that hand robbed, and whether that can duel on."""
        if play not in self._known_terms:
            spent = self._spent(play)
            bid, left, hand = bid_of(play), self.p.left_after(spent), self.p.after_playing(spent)
            # What a moon adds to each Attack is in the totals once already.
            shift = self._blank.of(self.me).card
            attack = None if bid is None else sum(bid) + shift * (len(bid) - 1)
            has_card = can_play(left) or not spent
            self._known_terms[play] = attack, hand, self._robbed(hand, len(left)), has_card
        return self._known_terms[play]

    def _spent(self, play: Play) -> tuple[str, ...]:
        return play.cards if can_play(self.p.hand) else ()

    def _consoled(self, play: Play) -> HandValue:
        return self.p.after_drawing(self._pawns(self.me), self._spent(play))

    def _robbed(self, hand: HandValue, size: int) -> HandValue:
        """Its opponent gains either way, from the deck if the hand is too small."""
        owed = self._pawns(self.duel.opponent(self.me))
        left = after_robbery(hand, owed / size) if 0 < owed <= size else hand
        gain = BASE * CARD * owed / (len(self.g.seats) - 1)
        return left._replace(rest=left.rest - gain)

    def _odds(
        self, totals: Totals, attack: int | None, bids: AttackOdds, is_swapped: bool
    ) -> ResultOdds:
        side, rival = self.duel.side_of(self.me), self.duel.opponent(self.me)
        peace = bids.compromise
        fight = 1 - peace
        if attack is None:
            odds = self._one_compromise(fight, is_own=not is_swapped)
            return odds._replace(deal=peace)
        if is_swapped:
            win = fight - bids.beaten(totals, other_side(side), attack)
        else:
            win = bids.beaten(totals, side, attack)
        upset = self._rival_upset
        win = win * (1 - upset) + (fight - win) * UPSET
        odds = self._one_compromise(peace, is_own=is_swapped)
        if self._has(rival, "oracle") and rival not in self.duel.plays:
            # It fights only when it wins, so a weak card is beaten more often than blind.
            win *= (win + peace) ** 0.5
        return ResultOdds(
            odds.win + win, odds.win_robbed, odds.lose + fight - win, odds.lose_consoled
        )

    @cached_property
    def _rival_upset(self) -> float:
        return self._upset(self.duel.opponent(self.me))

    def _one_compromise(self, odds: float, is_own: bool) -> ResultOdds:
        """An Attack meets a Compromise, which is on the bot's side or on the other."""
        main = self.me if is_own else self.duel.opponent(self.me)
        is_pacifist = self._has(main, "pacifist")
        is_won = is_own == is_pacifist
        if is_pacifist and self.p.edition == 1:  # nobody was consoled
            return ResultOdds(win=odds) if is_won else ResultOdds(lose=odds)
        return ResultOdds(win_robbed=odds) if is_won else ResultOdds(lose_consoled=odds)

    # Another's duel.

    def _as_bystander(self, lineup: Lineup) -> Forecast:
        attacker, defender = self.duel.attacker, self.duel.main(DEFENCE)
        attack, defence = (self._bids(s, self.factors(s, lineup)) for s in (attacker, defender))
        beats = 0.0
        for index, value in enumerate(attack.attacks):
            odds = attack.below[index + 1] - attack.below[index]
            beats += odds * defence.beaten(lineup.totals, ATTACK, value)
        fight = attack.below[-1] * defence.below[-1]
        wins = beats * (1 - self._upset(defender)) + (fight - beats) * self._upset(attacker)
        wins += attack.below[-1] * defence.compromise * (not self._has(defender, "pacifist"))
        wins += attack.compromise * defence.below[-1] * self._has(attacker, "pacifist")
        deal = attack.compromise * defence.compromise
        chance = wins * lineup.attack.chance(self.me) + deal * self._deal_chance(None)
        chance += (1 - wins - deal) * lineup.defence.chance(self.me, self._rewarded(lineup.allies))
        return Forecast(chance, wins, deal)

    def _rewarded(self, allies: Sequence[Ally]) -> HandValue | None:
        count = self.endings.rewards(self.me, allies)
        return self.p.after_drawing(count) if count else None


def _usual_plays(hand: Sequence[str]) -> Iterator[Play]:
    """Those worth weighing in advance: the highest Attacks, the lowest, and a Compromise."""
    singles = distinct(of_kind("attack", hand))
    peace = [COMPROMISE] * (COMPROMISE in hand)
    yield from (Play((card,)) for card in dict.fromkeys([*singles[:3], *singles[-1:], *peace]))
    attacks = of_kind("attack", hand)
    for extension in of_kind("extension", hand)[:1]:
        for count in range(2, min(value_of(extension), len(attacks), 4) + 1):
            yield Play((extension, *attacks[:count]))


def _typical(bids: AttackOdds) -> Iterator[tuple[float, AttackOdds]]:
    """A few certain plays that stand for all of these, each with its odds."""
    fight = bids.below[-1]
    yield bids.compromise, certain(None)
    for case in range(ORACLE_CASES if bids.attacks else 0):
        index = bisect_left(bids.below, fight * (case + 0.5) / ORACLE_CASES)
        yield fight / ORACLE_CASES, certain(bids.attacks[max(index - 1, 0)])
