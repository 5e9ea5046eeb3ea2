"""Setting up: powers, Flares, moons, hands, and who plays first."""

from typing import Final

from rules.core.flow import draw
from rules.cosmic.model.cards import in_order
from rules.cosmic.model.effect_kinds import Power
from rules.cosmic.model.state import Galaxy
from rules.cosmic.verbs.moons import add_random_moon

FIRST_ORBITS: Final = (2, 4)


async def deal_out(g: Galaxy) -> None:
    for seat in g.seats:
        if power := await draw_power(g, seat):
            _shuffle_in(g, f"flare:{power.name}")
    for _ in range(min(len(g.seats), len(g.unused_flares))):
        _shuffle_in(g, await draw(g.unused_flares))
    for orbit in FIRST_ORBITS:
        for seat in g.seats:
            if g.unused_moons:
                (await add_random_moon(g, seat, orbit)).seen_by = frozenset([seat])
    for seat in g.seats:
        g.hands[seat] = [await g.deck.draw() for _ in range(g.components.start.cards)]
        _tell_deal(g, seat)
    g.turn = g.duel.attacker = await draw(g.seats)
    g.phase = "turn"
    g.tell("begin", first=g.turn)


def add_power(g: Galaxy, seat: int, name: str, primary: bool = True) -> Power:
    kind = g.inventory.effects[f"power:{name}"]
    assert issubclass(kind, Power)
    g.unused_powers.remove(name)
    g.powers.append(power := kind(seat, primary))
    g.index_hooks()
    g.powers.sort(key=lambda each: not each.primary)
    return power


async def draw_power(g: Galaxy, seat: int, primary: bool = True) -> Power | None:
    """Give a seat a random unused power that goes with those in play, if there is one."""
    in_play = {power.name for power in g.powers}
    clashing = {name for pair in g.components.incompatible if in_play & {*pair} for name in pair}
    names = [name for name in g.unused_powers if name not in clashing]
    return add_power(g, seat, await draw(names), primary) if names else None


def _shuffle_in(g: Galaxy, flare: str) -> None:
    g.unused_flares.remove(flare)
    g.deck.mix_in(flare)


def _tell_deal(g: Galaxy, seat: int) -> None:
    power = next((power.name for power in g.powers_of(seat)), None)
    moons = tuple((moon.place, moon.name) for moon in g.moons.values() if moon.system == seat)
    cards = tuple(in_order(g.hands[seat]))
    g.whisper([seat], "dealt", seat=seat, cards=cards, power=power, moons=moons)
