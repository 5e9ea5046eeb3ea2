"""A fight against one or two Daleks, from the roll to the specials."""

from collections.abc import Callable

from rules.dalek.dice import DICE, Payment, leftovers, needs_of, winning_payments
from rules.dalek.sector import FACED
from rules.dalek.specials import bundles
from rules.dalek.state import Dalek, DalekState, FightRoll
from rules.dalek.verbs import choose, destroy, gain, hurt, roll_lasers, spend
from rules.dalek.weapons import draw_weapon

Targets = tuple[str, ...]
# An answer to "strike": the Daleks to destroy and the tokens to pay, or neither.
Strike = tuple[Targets, str]
GIVE_UP: Strike = ((), "")
FindWins = Callable[[DalekState, Targets, str], dict[Strike, Payment]]


def targets_from(g: DalekState, tile: int) -> list[Targets]:
    return _one_or_both(tuple([slot for slot in FACED[tile] if slot in g.daleks]))


def _one_or_both(slots: Targets) -> list[Targets]:
    singles: list[Targets] = [(slot,) for slot in slots]
    return [slots, *singles] if len(slots) > 1 else singles


async def fight(g: DalekState, targets: Targets, find_wins: FindWins) -> str:
    """Returns the dice that are left for specials."""
    seat, dice = g.active, await roll_lasers(g, DICE)
    g.throw = FightRoll(seat, dice, targets)
    g.tell("fight", seat=seat, slots=targets, dice=dice)
    engines = tuple([slot for slot in targets if g.daleks[slot].weapon == "engine"])
    wins = find_wins(g, targets, dice)
    strikes = tuple(wins) if any(not tokens for _, tokens in wins) else (*wins, GIVE_UP)
    strike = await choose(seat, "strike", strikes, dice=dice)
    if strike == GIVE_UP:
        spare = dice
        g.tell("miss", seat=seat)
    else:
        spare = leftovers(dice, [g.daleks[slot] for slot in strike[0]], wins[strike])
        await _win(g, *strike)
    if engines:
        hurt(g, seat, len(engines), "engine", engines)
    return spare


def possible_wins(g: DalekState, targets: Targets, dice: str) -> dict[Strike, Payment]:
    """The fighter must destroy at least as many Daleks as the dice alone allow."""
    tokens = g.tokens_on(g.lord.tile)
    wins = {}
    for slots in _one_or_both(targets):
        daleks = [g.daleks[slot] for slot in slots]
        payments = winning_payments(needs_of(daleks, g.waived), dice, tokens)
        for payment in payments:
            if not any(_is_waste(payment, other, dice, daleks) for other in payments):
                wins[slots, payment.tokens] = payment
    least = max([len(slots) for slots, paid in wins if not paid], default=0)
    return {strike: payment for strike, payment in wins.items() if len(strike[0]) >= least}


def _is_waste(payment: Payment, other: Payment, dice: str, beaten: list[Dalek]) -> bool:
    """Whether `payment` spends more tokens than `other`, and buys no more specials for it."""
    if not other.is_cheaper_than(payment):
        return False
    return bundles(leftovers(dice, beaten, payment)) == bundles(leftovers(dice, beaten, other))


def spare_after(g: DalekState, strike: Strike) -> str:
    """The dice of the fight under way that this answer leaves for specials."""
    assert g.throw
    _, dice, targets = g.throw
    if strike == GIVE_UP:
        return dice
    payment = possible_wins(g, targets, dice)[strike]
    return leftovers(dice, [g.daleks[slot] for slot in strike[0]], payment)


def lenders(g: DalekState, colour: str) -> tuple[int, ...]:
    """Who on the fighter's tile holds this token, the fighter first."""
    return tuple([seat for seat in g.on(g.lord.tile) if colour in g.lords[seat].tokens])


async def _win(g: DalekState, slots: Targets, tokens: str) -> None:
    for colour in tokens:
        spend(g, await choose(g.active, "lender", lenders(g, colour), colour=colour), colour)
    beaten = [g.daleks[slot] for slot in slots]
    for slot in slots:
        destroy(g, slot, "fight")
    for dalek in beaten:
        await draw_weapon(g)
        if colours := g.in_supply(dalek.colours):
            gain(g, g.active, await choose(g.active, "reward", colours, card=dalek.card))
