"""Powers over cards: Oracle, Sorcerer, Clone, Trader, Mutant, Vulch."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar, Final

from rules.core.flow import draw
from rules.core.questions import Choice, Menu
from rules.cosmic.content.powers.conditions import (
    AsAttacker,
    AsLoser,
    AsMain,
    attacks_or_defends_home,
)
from rules.cosmic.model.cards import DUEL_KINDS, distinct, of_kind
from rules.cosmic.model.effect_kinds import Parasite, Power, Sauvage
from rules.cosmic.model.effects import ALLIED, REVEALED, START, Effect
from rules.cosmic.model.state import Galaxy
from rules.cosmic.verbs.asking import ask_seat, ask_unless_forced
from rules.cosmic.verbs.hands import (
    at_random,
    discard,
    draw_cards,
    hand_over,
    replace_hand,
    retrieve,
    show,
    take_at_random,
)
from rules.cosmic.verbs.scoring import Score

ORACLE_BONUS: Final = 3
THIN_HAND: Final = 4
SALVAGE_PRICE: Final = 2


async def _take_one(g: Galaxy, effect: Effect, heap: list[str], cards: Sequence[str]) -> None:
    """Its holder picks up one of these cards from a play."""
    if cards:
        effect.fire(g)
        card = await ask_unless_forced(g, effect.seat, effect.choice("retrieve", distinct(cards)))
        retrieve(g, effect.seat, heap, [card])


class Oracle(AsMain, Power, id="power:oracle"):
    optional = True
    windows = (ALLIED,)

    def plays_last(self, g: Galaxy) -> bool:
        if is_used := bool(self.answers(g)):
            self.fire(g)
        return is_used

    def weigh(self, g: Galaxy, sums: Score) -> None:
        if g.duel.is_main(self.seat) and self.answers(g):
            sums.add_bonus(self, sums.of(self.seat), ORACLE_BONUS)


class OracleParasite(AsMain, Parasite, id="parasite:oracle"):
    windows = (ALLIED,)

    async def resolve(self, g: Galaxy, answer: None) -> None:
        other = self.opponent(g)
        show(g, other, [self.seat], await at_random(g.hands[other], 2))


class OracleSauvage(AsMain, Sauvage, id="sauvage:oracle"):
    windows = (ALLIED,)

    async def resolve(self, g: Galaxy, answer: None) -> None:
        other = self.opponent(g)
        show(g, other, [self.seat], g.hands[other])


class Sorcerer(Power, id="power:sorcerer"):
    optional = True

    def may_swap(self, g: Galaxy) -> bool:
        return attacks_or_defends_home(g, self.seat)

    def varies_play(self, g: Galaxy, plays: Menu) -> Menu | None:
        return Menu("play.swapped", plays.branches, plays.about) if self.may_swap(g) else None

    def swaps_plays(self, g: Galaxy) -> bool:
        return self.source in g.duel.riders


class SorcererParasite(AsMain, Parasite, id="parasite:sorcerer"):
    windows = (ALLIED,)

    async def resolve(self, g: Galaxy, answer: None) -> None:
        other = self.opponent(g)
        if g.hands[self.seat] and g.hands[other]:
            mine, theirs = [await at_random(g.hands[seat], 1) for seat in (self.seat, other)]
            hand_over(g, other, self.seat, theirs)
            hand_over(g, self.seat, other, mine)


class SorcererSauvage(Sauvage, id="sauvage:sorcerer"):
    windows = (REVEALED,)

    def can(self, g: Galaxy) -> bool:
        return (power := self.power(g)) is not None and power.swaps_plays(g)

    async def on_cleanup(self, g: Galaxy) -> None:
        own = g.duel.table[self.seat]
        await _take_one(g, self, own, own)


class Clone(AsMain, Power, id="power:clone"):
    optional = True
    windows = (REVEALED,)

    async def on_cleanup(self, g: Galaxy) -> None:
        if self.answers(g):
            own = g.duel.table[self.seat]
            await _take_one(g, self, own, of_kind(DUEL_KINDS, own))


class CloneParasite(AsLoser, Parasite, id="parasite:clone"):
    windows = (REVEALED,)

    async def on_outcome(self, g: Galaxy) -> None:
        if self.can(g):
            self.fire(g)
            await draw_cards(g, self.seat, 1)


class CloneSauvage(AsMain, Sauvage, id="sauvage:clone"):
    windows = (REVEALED,)

    async def on_cleanup(self, g: Galaxy) -> None:
        self.fire(g)
        retrieve(g, self.seat, g.duel.table[self.seat], g.duel.table[self.seat])


async def _swap_hands(g: Galaxy, seat: int, other: int) -> None:
    mine, theirs = g.hands[seat], g.hands[other]
    g.summon(other)
    g.tell("hands_swapped", seat=seat, other=other)
    await replace_hand(g, seat, theirs)
    await replace_hand(g, other, mine)


class Trader(AsMain, Power, id="power:trader"):
    optional = True
    windows = (ALLIED,)
    price = 1

    def can(self, g: Galaxy) -> bool:
        return super().can(g) and g.lucre[self.seat] >= self.price and not self.boost(g)

    async def resolve(self, g: Galaxy, answer: None) -> None:
        g.pay(self.seat, self.opponent(g), self.price)
        await _swap_hands(g, self.seat, self.opponent(g))


class TraderParasite(AsAttacker, Parasite, id="parasite:trader"):
    windows = (START,)

    def _spare(self, g: Galaxy) -> list[str]:
        return distinct(card for card in g.hands[self.seat] if not card.startswith("flare"))

    def can(self, g: Galaxy) -> bool:
        return super().can(g) and bool(self._spare(g))

    async def resolve(self, g: Galaxy, answer: None) -> None:
        discard(
            g, self.seat, [await ask_seat(g, self.seat, self.choice("discard", self._spare(g)))]
        )
        await draw_cards(g, self.seat, 1)


class TraderSauvage(AsMain, Sauvage, id="sauvage:trader"):
    windows = (ALLIED,)

    def question(self, g: Galaxy) -> Choice[int]:
        return self.choice("victim", sorted(g.others(self.seat)))

    async def resolve(self, g: Galaxy, answer: int) -> None:
        await _swap_hands(g, self.seat, answer)


class FillsHand(AsMain):
    windows = (ALLIED,)
    size: ClassVar[int]

    def can(self, g: Galaxy) -> bool:
        return super().can(g) and len(g.hands[self.seat]) < self.size

    def question(self, g: Galaxy) -> Choice[str]:
        return self.choice("source", ("opponent", "deck"))

    async def resolve(self, g: Galaxy, answer: str) -> None:
        count = self.size - len(g.hands[self.seat])
        if answer == "deck":
            await draw_cards(g, self.seat, count)
        else:
            await take_at_random(g, self.seat, self.opponent(g), count)


class Mutant(FillsHand, Power, id="power:mutant"):
    optional = True
    size = 8


class MutantParasite(AsMain, Parasite, id="parasite:mutant"):
    windows = (ALLIED,)

    def can(self, g: Galaxy) -> bool:
        return super().can(g) and len(g.hands[self.seat]) < THIN_HAND

    async def resolve(self, g: Galaxy, answer: None) -> None:
        await draw_cards(g, self.seat, 1)


class MutantSauvage(FillsHand, Sauvage, id="sauvage:mutant"):
    size = 10


class Vulch(Power, id="power:vulch"):
    async def on_cleanup(self, g: Galaxy) -> None:
        dropped = [card for seat, card in g.duel.discarded if seat != self.seat]
        edicts = Counter(of_kind("edict", dropped))
        if edicts and (found := edicts & Counter(g.discard)):
            self.fire(g)
            retrieve(g, self.seat, g.discard, list(found.elements()))
            self.allow_undo(g, tuple(found.elements()))

    async def undo(self, g: Galaxy, detail: tuple[str, ...]) -> None:
        discard(g, self.seat, list((Counter(detail) & Counter(g.hands[self.seat])).elements()))


class VulchParasite(AsAttacker, Parasite, id="parasite:vulch"):
    windows = (START,)

    def can(self, g: Galaxy) -> bool:
        can_pay = g.lucre[self.seat] >= SALVAGE_PRICE
        return super().can(g) and can_pay and bool(of_kind("edict", g.discard))

    async def resolve(self, g: Galaxy, answer: None) -> None:
        g.pay(self.seat, None, SALVAGE_PRICE)
        retrieve(g, self.seat, g.discard, [await draw(of_kind("edict", g.discard))])


class VulchSauvage(AsMain, Sauvage, id="sauvage:vulch"):
    windows = (REVEALED,)

    async def on_cleanup(self, g: Galaxy) -> None:
        theirs = g.duel.table[self.opponent(g)]
        await _take_one(g, self, theirs, theirs)
