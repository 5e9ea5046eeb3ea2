"""Pairs of games that differ in one secret of one seat's, and moves that suit both."""

import os
from typing import NamedTuple

from rules.core.errors import Refused
from rules.core.flow import Answered, Expired, Gather, Race, Seal
from rules.core.match import Aside, Closed, Lapsed, Said
from rules.cosmic.content import EFFECTS
from rules.cosmic.inventory import new_galaxy
from rules.cosmic.model.places import HOLE, PLANETS
from rules.cosmic.phases.opening import add_power
from rules.cosmic.verbs.moons import add_moon
from rules.cosmic.verbs.pawns import shift

SCALE = int(os.environ.get("PARAVENT_GAMES", 1))
HOLDER = 0
SECRETS = list(EFFECTS)
# Who is blindfolded: nobody, the holder, or the seat whose neighbour the holder is.
BLINDFOLDS = None, HOLDER, 1
NAMING_FIELDS = "power", "moon", "source", "card", "cards", "give_cards"


class Pair(NamedTuple):
    """`names` are what the holder has in each world: the secret, and another in its place."""

    secret: str
    names: tuple[str, str]
    seats: int
    blind: int | None


def pair_for(secret, blind, rng):
    kind, _, name = secret.partition(":")
    if kind == "moon":
        decoys = ["mutatis", "basis", "quarta"] if is_held(secret) else ["copia", "libris"]
    elif kind == "edict":
        decoys = ["un_zap", "plague", "stellar_gas"]
    else:
        decoys = ["clone", "trader", "pacifist"]
    decoy = rng.choice([each for each in decoys if each != name])
    needs = EFFECTS[f"power:{name}" if kind in ("parasite", "sauvage") else secret].needs
    seats = rng.choice((3, 4) if "crowd" in needs else (2, 3, 3, 4))
    return Pair(secret, (name, decoy), seats, blind)


def is_held(secret):
    """A face-down moon that is not secret is empty, so it has few chances to show."""
    return not secret.startswith("moon") or EFFECTS[secret].flags.startswith("S")


def deal(setup, pair, name, rng):
    """A game in progress, in which all but the secret is drawn from `rng`."""
    g = new_galaxy(setup)
    kind, _, original = pair.secret.partition(":")
    _set_aside(g, set(pair.names))
    for seat in g.seats:
        g.hands[seat] = rng.sample(list(g.deck), rng.randint(1, 7))
        for card in g.hands[seat]:
            g.deck.remove(card)
        own = rng.choice([power for power in g.unused_powers if power != "selenite"])
        if seat == HOLDER and kind in ("power", "sauvage"):
            g.unused_powers.append(own := name if kind == "power" else original)
        add_power(g, seat, own)
        _scatter(g, seat, rng)
    if kind == "moon":
        _add_secret_moon(g, name, is_held(pair.secret), rng)
    elif kind != "power":
        g.hands[HOLDER].append(f"edict:{name}" if kind == "edict" else f"flare:{name}")
    g.phase, g.blind, g.turn = "turn", pair.blind, rng.choice(g.seats)
    return g


def _set_aside(g, names):
    """What is left to draw is then the same in both worlds."""
    names |= {name for pair in g.components.incompatible for name in pair if names & {*pair}}
    g.unused_powers = [name for name in g.unused_powers if name not in names]
    g.unused_moons = [name for name in g.unused_moons if name not in names]
    g.unused_flares = []
    for card in [card for card in g.deck if card.removeprefix("edict:") in names]:
        g.deck.remove(card)


def _scatter(g, seat, rng):
    """Some seats are near a win, and some are short of pawns."""
    abroad = [at for other in g.others(seat) for at in PLANETS[other]]
    bases, lost = rng.choice((0, 0, 0, 3, 4, 4, 5)), rng.choice((0, 2, 15))
    for place in [*rng.sample(abroad, bases), *[HOLE] * lost]:
        shift(g, seat, g.home_bases(seat)[-1], place, 1)
    name = "sine_qua_non" if rng.random() < 0.1 else rng.choice(g.unused_moons)
    if name in g.unused_moons:
        add_moon(g, name, seat, 4).seen_by = frozenset([seat])


def _add_secret_moon(g, name, is_occupied, rng):
    g.unused_moons.append(name)
    moon = add_moon(g, name, HOLDER, 2)
    moon.seen_by = frozenset([HOLDER])
    for _ in range(rng.choice((1, 3)) * is_occupied):
        if homes := g.home_bases(HOLDER):
            shift(g, HOLDER, homes[-1], moon.place, 1)


def names_any(events, names):
    fields = [event.get(key) or () for event in events for key in NAMING_FIELDS]
    things = [each for field in fields for each in ([field] if type(field) is str else field)]
    return any(thing.rpartition(":")[2] in names for thing in things)


def _checked(match, answer):
    """The holder's answer in canonical form, with "no" to any rider of an open question."""
    question = match.prompt(HOLDER).question
    if question.key == "with_power" and "invite" in question.fields:
        answer = question.simplest() | {"invite": answer}
    return match.check(HOLDER, answer)


def _innocent_answers(matches, rng):
    """One move of the holder's that does not use its secret, as each world spells it."""
    question, secret_slot = matches[1].prompt(HOLDER).question, None
    if question.key == "with_power" and "invite" in question.fields:
        question = question.fields["invite"]
    if isinstance(matches[1].request, Gather):
        hands = zip(*[match.state.hands[HOLDER] for match in matches], strict=True)
        secret_slot = next((f"slot:{n}" for n, (a, b) in enumerate(hands, 1) if a != b), None)
    for answer in [*[question.sample(rng) for _ in range(20)], question.simplest()]:
        if secret_slot and repr(secret_slot) in repr(answer):
            continue
        try:
            return [_checked(match, answer) for match in matches]
        except Refused:
            continue
    assert not isinstance(matches[1].request, Seal), "every sealed answer gives the secret away"
    return [match.prompt(HOLDER).fallback() for match in matches]


def next_inputs(matches, rng, lets_beats_pass=False, lets_clock_run_out=False):
    """The same input for each world. A seat that lets a beat pass is left out of a `Closed`."""
    match = matches[0]
    seat = rng.choice(match.state.seats)
    if rng.random() < 0.04 and (aside := match.aside(seat)):
        return [Aside(seat, aside.question.sample(rng))] * 2
    if match.listens(seat) and rng.random() < 0.1:
        return [Said(seat, rng.choice(("yes", "?")))] * 2
    seats = match.prompted()
    if isinstance(match.request, Race):
        if rng.random() < 0.3:
            return [Expired(match.request.timers[0].name)] * 2
        seats = [rng.choice(seats)]
    others = {seat: match.prompt(seat).question.sample(rng) for seat in seats if seat != HOLDER}
    answers = [others, others]
    is_together = isinstance(match.request, Gather | Seal)
    if HOLDER in seats and not (lets_beats_pass and match.prompt(HOLDER).window is not None):
        is_clocked = not (is_together or match.prompt(HOLDER).optional)
        if lets_clock_run_out and is_clocked and rng.random() < 0.3:
            return [Lapsed(HOLDER)] * 2
        own = _innocent_answers(matches, rng)
        if isinstance(match.request, Seal):
            assert own[0] == own[1], "the record holds the opening of a sealed answer"
        answers = [others | {HOLDER: answer} for answer in own]
    if is_together:
        return [Closed(each) for each in answers]
    if not answers[0]:
        return [Lapsed(HOLDER)] * 2
    return [Answered(*next(iter(each.items()))) for each in answers]
