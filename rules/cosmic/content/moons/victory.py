"""Moons that change what it takes to win, and Extra, which lends pawns."""

from typing import Final

from rules.core.questions import Choice
from rules.cosmic.model.effect_kinds import Moon
from rules.cosmic.model.places import TRANSIT
from rules.cosmic.model.state import Galaxy
from rules.cosmic.phases.victory import Claim, claim_of
from rules.cosmic.verbs.asking import ask_unless_forced
from rules.cosmic.verbs.moons import destroy_moon
from rules.cosmic.verbs.pawns import come_home, send_home, vanish

FEWER_BASES: Final = 4


class Basis(Moon, id="moon:basis"):
    flags = "SPF"

    def support(self, g: Galaxy, claim: Claim) -> None:
        if claim.seat == self.seat:
            claim.bases += 1
            claim.supporters.append(self)


class Quarta(Moon, id="moon:quarta"):
    flags = "SPF"

    def support(self, g: Galaxy, claim: Claim) -> None:
        if claim.seat == self.seat and claim.needed > FEWER_BASES:
            claim.needed = FEWER_BASES
            claim.supporters.append(self)


class SineQuaNon(Moon, id="moon:sine_qua_non"):
    flags = "RPO"

    def is_active(self, g: Galaxy) -> bool:
        return True

    def locks(self, seat: int) -> bool:
        return True

    def blocks(self, g: Galaxy, claim: Claim) -> bool:
        if claim.seat != self.seat and not self.up:
            # Turning up says that the seat has its bases, so the moons that gave them show too.
            for supporter in claim.supporters:
                supporter.fire(g)
            self.stays_up = True
            self.fire(g, claim.seat)
        return claim.seat != self.seat


class Veto(Moon, id="moon:veto"):
    flags = "SIF"

    def can_object(self, g: Galaxy) -> bool:
        return True

    async def object_to(self, g: Galaxy, winner: int) -> None:
        seat = self.seat
        self.fire(g)
        g.tell("vetoed", seat=seat, victim=winner)
        await destroy_moon(g, self)
        while claim_of(g, winner):
            question = Choice("evict", g.foreign_bases(winner), {"victim": winner})
            await send_home(g, winner, await ask_unless_forced(g, seat, question))


class Extra(Moon, id="moon:extra"):
    flags = "RPO"

    async def on_turned_up(self, g: Galaxy, seat: int) -> None:
        self.fire(g)
        count = len(g.seats) - 1
        g.pawns[seat][TRANSIT] = g.extras[seat][TRANSIT] = count
        g.tell("extras_gained", seat=seat, count=count)
        await come_home(g, seat)

    def on_left(self, g: Galaxy, seat: int) -> None:
        vanish(g, seat, list(g.extras[seat]))
