"""The bots' weights, in units of roughly one action. `benchmarks.incursions_tuner` fits them."""

from typing import Final, NamedTuple


class Weights(NamedTuple):
    # With fewer turns than this to go, what lasts is worth less and less.
    horizon: float
    # What work on the runes weighs against cubes half-way through the deck, and the factor by which
    # that grows from the first card to the last.
    urgency: float
    haste: float

    # What a city's first, second and third cube cost, for each draw of that city that is expected
    # at this end of turn, within four and within ten; and what they cost in any case.
    now1: float
    now2: float
    now3: float
    soon1: float
    soon2: float
    soon3: float
    late1: float
    late2: float
    late3: float
    any1: float
    any2: float
    any3: float
    # A first cube, in a city that an Invasion may strike and so make break out.
    bottom: float
    # An outbreak is worse by this share for each full neighbour, each neighbour, and each of their
    # cubes; and by this factor for every three steps of panic.
    chain: float
    spill: float
    spill_cubes: float
    panic_fear: float
    # The share of a cost that a pawn in the city takes away, and how that fades with each step.
    guard: float
    fading: float
    # The share that is left beside the Witch Hunter, who may walk away.
    warded: float
    # Past `crowd` cubes of a colour, the supply may run out.
    crowd: float
    crowding: float
    eradication: float

    forged: float
    # Passing a card: the action, each step of either player, and each step of the farther again.
    share: float
    step: float
    farther: float
    # The share of that which is left if both can still get there today.
    today: float
    # With a Noble, only the nearer one walks.
    noble_step: float
    summons: float
    fence_share: float
    fence_step: float
    # Waiting to draw a card: at best, more as the deck runs short of its colour, and at worst.
    draw: float
    scarcity: float
    scarce0: float
    hopeless: float
    # Each step to a temple with a full set; not having one yet, and each step until then.
    trip: float
    unready: float
    early_trip: float
    # A second collector counts for something while within about this much of the best.
    rivalry: float
    # Having no card to spare of a colour, and how many spare cards divide that by e.
    no_slack: float
    slack_scale: float

    # Each step that the average city lies from a temple.
    remoteness: float
    # Each City card held, each card over the limit, and each that the next draw would put over it.
    card: float
    overload: float
    tight: float
    # Each event, while it is held.
    quiet: float
    pegasus: float
    fervour: float
    resilience: float
    divination: float
    # The share of that which an event keeps when it is played only to make room.
    hurried: float

    # The imminent cost from which an event is played. With under `patience` turns, less will do.
    quiet_from: float
    divination_from: float
    patience: float
    # An Invasion would bury the cards that a Divination has ordered.
    invasion_risk: float
    # Resilient Population is for the eve of an Invasion: its chance, times a city's harm.
    resilience_from: float
    res_roads: float
    # A turn's end is put off for a teammate who can take this much off the imminent cost.
    defer: float


WEIGHTS: Final = Weights(
    horizon=5.63, urgency=5.08, haste=52.2, now1=0.633, now2=1.79, now3=4.17, soon1=1.04,
    soon2=1.25, soon3=13.5, late1=0.716, late2=2.68, late3=2.37, any1=0.515, any2=0.913, any3=1.94,
    bottom=1.4, chain=0.663, spill=0.0422, spill_cubes=0.0604, panic_fear=1.71, guard=0.264,
    fading=0.416, warded=0.469, crowd=13.8, crowding=0.114, eradication=16.6, forged=11.1,
    share=1.95, step=1.16, farther=0.248, today=0.915, noble_step=1.1, summons=1.89,
    fence_share=2.49, fence_step=0.367, draw=1.37, scarcity=3.55, scarce0=0.203, hopeless=10.7,
    trip=0.386, unready=0.683, early_trip=0.084, rivalry=2.49, no_slack=47.7, slack_scale=3.73,
    remoteness=6.7, card=0.261, overload=2.05, tight=0.168, quiet=1.36, pegasus=3.66, fervour=2.73,
    resilience=2.47, divination=2.48, hurried=0.61, quiet_from=4.02, divination_from=5.69,
    patience=12.4, invasion_risk=0.432, resilience_from=0.52, res_roads=0.0841, defer=1.82,
)  # fmt: skip
