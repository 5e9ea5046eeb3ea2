"""Moons that bear on a duel: where it is, who joins it, what is played and what that is worth."""

from collections.abc import Mapping
from itertools import combinations
from typing import ClassVar, Final

from rules.core.questions import Choice, Pick, Value
from rules.cosmic.model.cards import COMPROMISE, DUEL_KINDS, of_kind, value_of
from rules.cosmic.model.effect_kinds import Moon, SystemMoon
from rules.cosmic.model.effects import REVEALED
from rules.cosmic.model.places import SIDES
from rules.cosmic.model.state import Galaxy, Play
from rules.cosmic.phases.alliances import AllyOptions
from rules.cosmic.phases.launch import draw_disc
from rules.cosmic.phases.plays import with_attacks
from rules.cosmic.phases.renewal import renew
from rules.cosmic.verbs.scoring import Score

BEST_EXTENSION: Final = 3


class ExZapatonis(Moon, id="moon:ex_zapatonis"):
    flags = "RPF"
    combines = (1, BEST_EXTENSION)

    def _extension(self, g: Galaxy) -> int:
        return min(g.count(self.seat, self.place) - 1, BEST_EXTENSION)

    def combination(self, g: Galaxy) -> Pick[str] | None:
        question = with_attacks(g, self.seat, self._extension(g), least=1)
        return question if question.options else None

    def combined(self, g: Galaxy, cards: tuple[str, ...]) -> Play:
        return Play(cards, self.source, worthless=self._extension(g) == 0)


class Trinitas(Moon, id="moon:trinitas"):
    flags = "RPF"
    combines = (3, 3)

    def combination(self, g: Galaxy) -> Choice[tuple[str, ...]] | None:
        trios = dict.fromkeys(combinations(of_kind(DUEL_KINDS, g.hands[self.seat]), 3))
        legal = [trio for trio in trios if _end_differently(trio)]
        return Choice("trio", legal) if legal else None

    def combined(self, g: Galaxy, cards: tuple[str, ...]) -> Play:
        return Play(cards, self.source, loses=COMPROMISE in cards)


def _end_differently(cards: tuple[str, ...]) -> bool:
    digits = [card[-1] for card in cards if card != COMPROMISE]
    return len(set(digits)) == len(digits)


def inverted(value: int) -> int:
    """An Attack's value, turned over."""
    return {6: 9, 9: 6}.get(value, int(str(value)[::-1]))


class Inversa(Moon, id="moon:inversa"):
    flags = "RPF"
    windows = (REVEALED,)

    def _turnable(self, g: Galaxy) -> list[tuple[int, str]]:
        return [
            (seat, card)
            for seat, play in g.duel.plays.items()
            for card in of_kind("attack", play.cards)
            if inverted(value_of(card)) != value_of(card)
        ]

    def can(self, g: Galaxy) -> bool:
        sums, is_in = g.duel.score, g.duel.is_main(self.seat) or g.sides_of_ally(self.seat)
        return bool(is_in and sums and sums.is_fight and self._turnable(g))

    def question(self, g: Galaxy) -> Pick[tuple[int, str]]:
        return self.pick("invert", self._turnable(g))

    def reread(self, g: Galaxy, sums: Score) -> None:
        for picked in self.answers(g):
            sums.acted.append(self)
            for total in sums.totals:
                values = [value_of(card) for seat, card in picked if seat == total.played_by]
                for index, value in enumerate(total.attacks):
                    if value in values:
                        values.remove(value)
                        total.attacks[index] = inverted(value)


class Alien(Moon, id="moon:alien"):
    flags = "RPF"
    needs = ("moons", "crowd")
    has_switch = True

    def weigh(self, g: Galaxy, sums: Score) -> None:
        if g.duel.is_main(self.seat):
            own = sums.of(self.seat)
            sums.multiply(self, own, own.allies, 2)


class X2(SystemMoon, id="moon:x2"):
    flags = "RPO"

    def weigh(self, g: Galaxy, sums: Score) -> None:
        for total in sums.totals:
            sums.multiply(self, total, [self.user], 2)


class X3(SystemMoon, id="moon:x3"):
    flags = "RPF"
    has_switch = True

    def weigh(self, g: Galaxy, sums: Score) -> None:
        sums.multiply(self, sums.defence, [self.user], 3)


class Coloris(SystemMoon):
    """Adds `points` to each Attack card of the system's owner."""

    points: ClassVar[int]
    only_in_defence: ClassVar[bool] = False

    def weigh(self, g: Galaxy, sums: Score) -> None:
        for total in (sums.defence,) if self.only_in_defence else sums.totals:
            if total.seat == self.user and total.attacks:
                total.attacks = [value + self.points for value in total.attacks]
                sums.acted.append(self)


class AlphaColoris(Coloris, id="moon:alpha_coloris"):
    flags = "RPF"
    has_switch = True
    points = 10


class BetaColoris(Coloris, id="moon:beta_coloris"):
    flags = "RPO"
    points = -10


class GammaColoris(Coloris, id="moon:gamma_coloris"):
    flags = "RPF"
    has_switch = only_in_defence = True
    points = 20


class DeltaColoris(Coloris, id="moon:delta_coloris"):
    flags = "RPO"
    only_in_defence = True
    points = -20


class Intrusa(Moon, id="moon:intrusa"):
    flags = "RPF"
    needs = ("moons", "crowd")

    def admit(self, g: Galaxy, options: AllyOptions) -> None:
        if options.seat == self.seat:
            options.sides, options.may_split, options.admitted_by = list(SIDES), True, self

    def pawn_limit(self, g: Galaxy, seat: int, limit: int, reason: str) -> int:
        return 2 * limit if seat == self.seat and reason == "ally" else limit


class Sextant(Moon, id="moon:sextant"):
    flags = "SPF"
    needs = ("moons", "crowd")
    used_in = 0

    def detours(self, g: Galaxy) -> Mapping[str, Choice[Value]]:
        duel = g.duel
        if self.seat != duel.attacker or self.used_in == duel.number or duel.system is None:
            return {}
        ways = [g.left_of(duel.system), g.right_of(duel.system), "redraw"]
        return {self.source: Choice("sextant", ways)}

    async def take_detour(self, g: Galaxy, answer: Value) -> None:
        self.used_in = g.duel.number
        if answer == "redraw":
            await draw_disc(g)
        else:
            g.duel.system = answer
            g.tell("aim", seat=self.seat, system=answer)


class Fasme(Moon, id="moon:fasme"):
    flags = "RPF"
    renews_hand = True
    used_in_turn = 0

    def offers_duel(self, g: Galaxy) -> bool:
        return self.seat == g.turn and self.used_in_turn != g.turns

    async def grant_duel(self, g: Galaxy) -> None:
        self.used_in_turn = g.turns
        await renew(g, g.turn, keepable=("edict", "flare"))


class HyperCampus(Moon, id="moon:hyper_campus"):
    flags = "RPF"
    has_switch = True

    def deal_penalty(self, g: Galaxy, seat: int, pawns: int) -> int:
        return 0 if seat == self.seat else pawns
