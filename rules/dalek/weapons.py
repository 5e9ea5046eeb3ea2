"""The weapon that each won fight hands to another Dalek.

What a carried weapon does is with the rule that it bends: damage in `DalekState.damage`,
doubling in `dice.needs_of`, the Temporal Prison in `verbs.imprison`.
"""

from rules.core.flow import roll
from rules.dalek.components import D10
from rules.dalek.dalek_phase import land
from rules.dalek.state import DalekState
from rules.dalek.verbs import choose, imprison


async def draw_weapon(g: DalekState) -> None:
    if not g.armoury:
        g.armoury.stack(g.spent_weapons)
        g.spent_weapons.clear()
    if not g.armoury:
        return
    weapon = await g.armoury.draw()
    types = g.components.weapons[weapon].types
    takers = tuple(
        [
            slot
            for slot in g.occupied()
            if g.daleks[slot].kind in types and not g.daleks[slot].weapon
        ]
    )
    if not takers:
        g.spent_weapons.append(weapon)
        g.tell("weapon_unused", weapon=weapon)
    elif weapon == "destructor":
        g.spent_weapons.append(weapon)
        await _time_destructor(g)
    else:
        arm(g, await choose(g.active, "arm", takers, weapon=weapon), weapon)


def arm(g: DalekState, slot: str, weapon: str) -> None:
    g.daleks[slot] = g.daleks[slot]._replace(weapon=weapon)
    g.tell("armed", slot=slot, card=g.daleks[slot].card, weapon=weapon)
    imprison(g)


async def _time_destructor(g: DalekState) -> None:
    """Even, time races past the drawer's next turn. Odd, it brings the last Dalek back."""
    (value,) = await roll(D10, seat=g.active)
    if value % 2 == 0:
        g.lord.stalled = True
        g.tell("time_races", seat=g.active, value=value)
    else:
        card = g.discards.pop()
        g.tell("time_reverses", card=card, value=value)
        await land(g, card)
