"""Moons that give, take or change cards."""

from typing import Any, ClassVar, Final

from rules.core.flow import draw
from rules.core.questions import Choice, Form, Menu, Question, Value
from rules.cosmic.model.cards import distinct, of_kind, value_of
from rules.cosmic.model.effect_kinds import Edict, Moon
from rules.cosmic.model.effects import ANY_TIME, ZAPS
from rules.cosmic.model.state import Declaration, Galaxy
from rules.cosmic.verbs.asking import agrees, ask_seat
from rules.cosmic.verbs.declarations import is_timely
from rules.cosmic.verbs.hands import discard, draw_cards, replace_hand, show, take_at_random

HIGHEST_KEPT: Final = 12
FULL_HAND: Final = 40


class PassesHands(Moon):
    flags = "RIO"
    direction: ClassVar[str]

    async def on_landing(self, g: Galaxy, seat: int, count: int) -> None:
        self.fire(g)
        g.tell("hands_passed", direction=self.direction)
        for giver, hand in enumerate(list(g.hands)):
            await replace_hand(g, g.beside(giver, self.direction), hand)


class Dextra(PassesHands, id="moon:dextra"):
    direction = "right"


class Sinistra(PassesHands, id="moon:sinistra"):
    direction = "left"


class Libris(Moon, id="moon:libris"):
    flags = "RIF"

    async def on_landing(self, g: Galaxy, seat: int, count: int) -> None:
        if await agrees(g, seat, "draw_cards", count=count):
            self.fire(g)
            g.summon(g.right_of(seat))
            await draw_cards(g, seat, count, witnesses=[g.right_of(seat)])


class Proteus(Moon, id="moon:proteus"):
    flags = "RPF"
    windows = (*ANY_TIME, ZAPS)
    is_edict = repeats = True

    def _disguises(self, g: Galaxy) -> dict[str, Question[Any] | None]:
        kinds = [
            g.inventory.effects[card] for card in g.inventory.faces if card.startswith("edict")
        ]
        edicts = [kind(self.seat) for kind in kinds if is_timely(g, kind)]
        return {edict.source: edict.question(g) for edict in edicts if edict.can(g)}

    def can(self, g: Galaxy) -> bool:
        return bool(of_kind("edict", g.hands[self.seat]) and self._disguises(g))

    def question(self, g: Galaxy) -> Form:
        cards = Choice("spend", distinct(of_kind("edict", g.hands[self.seat])))
        return Form("proteus", {"card": cards, "as": Menu("edict", self._disguises(g))})

    def declaration(self, g: Galaxy, answer: dict[str, Value]) -> Declaration:
        source, aim = answer["as"]
        edict = g.inventory.effects[source](self.seat)
        assert isinstance(edict, Edict)
        declaration = edict.declaration(g, aim)
        declaration.card = answer["card"]
        return declaration


class Fulgur(Moon, id="moon:fulgur"):
    flags = "RIF"
    needs = ("moons", "powers")

    async def on_landing(self, g: Galaxy, seat: int, count: int) -> None:
        if g.unused_flares and await agrees(g, seat, "take_flare"):
            self.fire(g)
            card = await draw(g.unused_flares)
            g.unused_flares.remove(card)
            g.hands[seat].append(card)
            g.confide([seat], "flare_found", {"card": card}, seat=seat)


class Umbra(Moon, id="moon:umbra"):
    flags = "RIO"
    needs = ("moons", "powers")

    async def on_landing(self, g: Galaxy, seat: int, count: int) -> None:
        self.fire(g)
        if flares := of_kind("flare", g.hands[seat]):
            discard(g, seat, [await ask_seat(g, seat, self.choice("discard", flares))])
        else:
            show(g, seat, g.others(seat), g.hands[seat])


class Duodecim(Moon, id="moon:duodecim"):
    flags = "RIO"

    async def on_landing(self, g: Galaxy, seat: int, count: int) -> None:
        self.fire(g)
        attacks = of_kind("attack", g.hands[seat])
        discard(g, seat, [card for card in attacks if value_of(card) > HIGHEST_KEPT])
        show(g, seat, g.others(seat), g.hands[seat])


class Copia(Moon, id="moon:copia"):
    flags = "RPF"
    has_switch = True

    def extra_cards(self, g: Galaxy, seat: int, count: int) -> int:
        """Card by card: each is followed by its extra one, if the hand is not full by then."""
        room = FULL_HAND - (len(g.hands[seat]) - count)
        return max(0, min(count, room // 2)) if seat == self.seat else 0


class Rapina(Moon, id="moon:rapina"):
    flags = "RIO"

    async def on_landing(self, g: Galaxy, seat: int, count: int) -> None:
        self.fire(g)
        for rival in g.others(seat):
            if g.hands[seat] and await agrees(g, rival, "rob", victim=seat):
                await take_at_random(g, rival, seat, 1)
