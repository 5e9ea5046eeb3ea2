"""Two worlds that differ in one secret look the same to every other seat until it is used.

`PARAVENT_GAMES=20 pytest tests/rules/cosmic/test_leaks.py` plays twenty times as long.
"""

import os
import random
from itertools import count

import pytest

from rules.core.chance import Luck
from rules.core.errors import Refused
from rules.core.flow import Answered, Expired, Gather, Race, Seal
from rules.core.match import Aside, Closed, Lapsed, Match
from rules.core.observation import observe
from rules.core.state import SPECTATOR, events_for
from rules.cosmic.content import EFFECTS
from rules.cosmic.game import GAME
from rules.cosmic.model.places import HOLE, PLANETS
from rules.cosmic.phases.opening import add_power
from rules.cosmic.verbs.moons import add_moon
from rules.cosmic.verbs.pawns import shift
from tests.rules.cosmic.table import BLUE, GOLD, RED, Table

SCALE = int(os.environ.get("PARAVENT_GAMES", 1))
SEATS, HOLDER = 3, 0
VIEWERS = 1, 2, SPECTATOR
SECRETS = [source for source in EFFECTS if not source.startswith("edict")]
# How the holder passes: with a key, by letting every beat and clock run out, or by passing ahead.
WAYS = "key", "timeout", "ahead"
NAMING_FIELDS = "power", "moon", "source", "card", "cards", "give_cards"


def decoy_of(secret):
    """Another secret of the same kind, which could be in the same place."""
    kind, _, name = secret.partition(":")
    if kind != "moon":
        return "clone" if name != "clone" else "trader"
    decoys = ("mutatis", "sextant") if is_held(secret) else ("copia", "alien")
    return next(decoy for decoy in decoys if decoy != name)


def is_held(secret):
    """A face-down moon that is not secret is empty, so it has few chances to show."""
    return not secret.startswith("moon") or EFFECTS[secret].flags.startswith("S")


class World:
    """All but the secret is drawn from the seed."""

    def __init__(self, setup, secret, name, is_blind, seed):
        rng, g = random.Random(seed), GAME.start(setup)
        kind, _, original = secret.partition(":")
        self._set_aside(g, {original, decoy_of(secret)})
        for seat in g.seats:
            g.hands[seat] = rng.sample(list(g.deck), rng.randint(1, 7))
            for card in g.hands[seat]:
                g.deck.remove(card)
            own = rng.choice([power for power in g.unused_powers if power != "selenite"])
            if seat == HOLDER and kind in ("power", "sauvage"):
                g.unused_powers.append(own := name if kind == "power" else original)
            add_power(g, seat, own)
            self._scatter(g, seat, rng)
        if kind == "moon":
            self._add_secret_moon(g, name, is_held(secret), rng)
        elif kind != "power":
            g.hands[HOLDER].append(f"flare:{name}")
        g.phase, g.blind = "turn", HOLDER if is_blind else None
        g.turn = rng.choice(g.seats)
        # Offers to take back are observable too, but are slow to keep.
        is_rewindable = rng.random() < 0.25
        self.match, self._luck = Match(GAME, g, rewindable=is_rewindable), Luck(rng)
        self._settle()

    @staticmethod
    def _set_aside(g, names):
        """What is left to draw is then the same in both worlds."""
        names |= {name for pair in g.components.incompatible for name in pair if names & {*pair}}
        g.unused_powers = [name for name in g.unused_powers if name not in names]
        g.unused_moons = [name for name in g.unused_moons if name not in names]
        g.unused_flares = []

    @staticmethod
    def _scatter(g, seat, rng):
        """Some seats are near a win, and some are short of pawns."""
        abroad = [at for other in g.others(seat) for at in PLANETS[other]]
        bases, lost = rng.choice((0, 0, 0, 3, 4, 4, 5)), rng.choice((0, 2, 15))
        for place in [*rng.sample(abroad, bases), *[HOLE] * lost]:
            shift(g, seat, g.home_bases(seat)[-1], place, 1)
        name = "sine_qua_non" if rng.random() < 0.1 else rng.choice(g.unused_moons)
        if name in g.unused_moons:
            add_moon(g, name, seat, 4).seen_by = frozenset([seat])

    @staticmethod
    def _add_secret_moon(g, name, is_occupied, rng):
        g.unused_moons.append(name)
        moon = add_moon(g, name, HOLDER, 2)
        moon.seen_by = frozenset([HOLDER])
        for _ in range(rng.choice((1, 3)) * is_occupied):
            if homes := g.home_bases(HOLDER):
                shift(g, HOLDER, homes[-1], moon.place, 1)

    def apply(self, move):
        self.match.apply(move)
        self._settle()

    def _settle(self):
        self.used_chance = self.match.needs_chance
        if self.used_chance:
            self.match.supply(self._luck)
        self.happenings = self.match.take_happenings()

    def shows(self, names):
        """Whether another seat has just been told one of these names."""
        told = [event for viewer in VIEWERS for event in events_for(self.happenings, viewer)]
        fields = [event.get(key) or () for event in told for key in NAMING_FIELDS]
        things = [each for field in fields for each in ([field] if type(field) is str else field)]
        return any(thing.rpartition(":")[2] in names for thing in things)

    def observable(self):
        """What the others are sent, and what the ledger and the holder's silence tell them."""
        match, own = self.match, self.match.prompt(HOLDER)
        return {
            "sent": [observe(match, self.happenings, viewer) for viewer in VIEWERS],
            "request": type(match.request),
            "chance": self.used_chance,
            "prompt id, which a commitment shows": match.prompt_id(HOLDER),
            "passes by itself": own and (own.window is not None, own.optional, own.skippable),
        }

    def check(self, answer):
        """The holder's answer in canonical form, with "no" to any rider of an open question."""
        question = self.match.prompt(HOLDER).question
        if question.key == "with_power" and "invite" in question.fields:
            answer = question.simplest() | {"invite": answer}
        return self.match.check(HOLDER, answer)


def innocent_answers(worlds, rng):
    """One move of the holder's that does not use its secret, as each world spells it."""
    match = worlds[1].match
    question, secret_slot = match.prompt(HOLDER).question, None
    if question.key == "with_power" and "invite" in question.fields:
        question = question.fields["invite"]
    if question.key.startswith("window"):
        hands = zip(*[world.match.state.hands[HOLDER] for world in worlds], strict=True)
        secret_slot = next((f"slot:{n}" for n, (a, b) in enumerate(hands, 1) if a != b), None)
    for answer in [*[question.sample(rng) for _ in range(20)], question.simplest()]:
        if secret_slot and secret_slot in dict(answer):
            continue
        try:
            return [world.check(answer) for world in worlds]
        except Refused:
            continue
    assert not isinstance(match.request, Seal), "every sealed answer gives the secret away"
    return [world.match.prompt(HOLDER).fallback() for world in worlds]


def next_inputs(worlds, way, rng):
    match = worlds[0].match
    seat = rng.choice(VIEWERS[:-1])
    if rng.random() < 0.03 and (aside := match.aside(seat)):
        return [Aside(seat, aside.question.sample(rng))] * 2
    seats = match.prompted()
    if isinstance(match.request, Race):
        if rng.random() < 0.3:
            return [Expired(match.request.timers[0].name)] * 2
        seats = [rng.choice(seats)]
    others = {seat: match.prompt(seat).question.sample(rng) for seat in seats if seat != HOLDER}
    answers = [others, others]
    if HOLDER in seats:
        prompts = [world.match.prompt(HOLDER) for world in worlds]
        is_passed = way != "key" and prompts[0].window is not None
        if is_passed or (way == "timeout" and rng.random() < 0.3 and not prompts[0].optional):
            own = [prompt.fallback() for prompt in prompts]
            if not isinstance(match.request, Gather | Seal):
                return [Lapsed(HOLDER)] * 2
        else:
            own = innocent_answers(worlds, rng)
        if isinstance(match.request, Seal):
            assert own[0] == own[1], "the record holds the opening of a sealed answer"
        answers = [others | {HOLDER: answer} for answer in own]
    if isinstance(match.request, Gather | Seal):
        return [Closed(each) for each in answers]
    return [Answered(*next(iter(each.items()))) for each in answers]


def compare(setup, secret, way, is_blind, inputs):
    """Play pairs of worlds, each until the secret is out, for this many inputs in all."""
    names = secret.partition(":")[2], decoy_of(secret)
    for seed in (f"{secret} {way} {is_blind} {number}" for number in count()):
        rng = random.Random(seed)
        worlds = [World(setup, secret, name, is_blind, seed) for name in names]
        for _ in range(40):
            if (inputs := inputs - 1) < 0:
                return
            if any(world.shows(names) for world in worlds):
                break
            assert worlds[0].observable() == worlds[1].observable(), seed
            if worlds[0].match.outcome:
                break
            try:
                for world, move in zip(worlds, next_inputs(worlds, way, rng), strict=True):
                    world.apply(move)
            except Refused:
                assert world is worlds[0], f"only one world refuses {move}: {seed}"


def check_secret(secret, edition=None, scale=SCALE):
    setup = GAME.setup(SEATS, edition=edition)
    inputs = scale * (50 if secret.startswith(("power", "moon")) and is_held(secret) else 5)
    for way in WAYS:
        for is_blind in (False, True):
            compare(setup, secret, way, is_blind, inputs)


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_shows_in_nothing_until_it_is_used(secret):
    check_secret(secret)


@pytest.mark.parametrize(
    "secret",
    [
        "power:sorcerer", "power:squatter", "power:machine", "power:macron", "moon:veto",
        "moon:salusa_secondus",
    ],
)  # fmt: skip
def test_the_leaks_of_edition_1_are_caught(secret):
    with pytest.raises(AssertionError):
        check_secret(secret, edition=1, scale=5)


def test_a_hidden_sine_qua_non_that_blocks_a_win_shows_the_basis_behind_it():
    four = {RED: ["p21", "p22", "p23", "p24"]}
    t = Table(on={"basis": (RED, 1)}, moons=["sine_qua_non"], bases=four).fight(4, 20).finish()
    assert [event["moon"] for event in t.events("moon_up")] == ["basis", "sine_qua_non"]
    t = Table(on={"basis": (RED, 1), "sine_qua_non": (GOLD, 1)}, bases=four).fight(4, 20).finish()
    assert not t.events("moon_up") and not t.events("effect")


def test_a_prison_turns_up_when_it_leaves_its_occupant_short_of_pawns():
    t = Table(on={"salusa_secondus": (RED, 20)}).close()
    assert [event["kind"] for event in t.events()][1:4] == ["moon_up", "effect", "grounded"]


def test_a_neighbour_who_launches_for_a_blindfolded_seat_is_offered_one_sure_pawn():
    t = Table(powers={RED: "clone"}, on={"mutatis": (RED, 2)}, moons=["caeca"])
    t.land("caeca").again().launch(["p35"], "p11", BLUE)
    pawns = t.question(GOLD).branches["attack"].fields["pawns"]
    assert (pawns.most, set(pawns.options)) == (1, set(PLANETS[RED]))
