"""The same two worlds at real tables: every frame that another seat gets, and when, is the same.

Each secret is tried in one way here. `PARAVENT_GAMES=9 pytest tests/rules/cosmic/leaks` tries it in
all nine: each way of passing, with each seat that may be blindfolded.
"""

from itertools import cycle, islice, product
from random import Random
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from client.model import GameEvent
from net.codec import decode
from net.ledger.actions import read_action
from net.ledger.entries import Committed, Entry, Played, Revealed, TakenBack, TimerExpired
from net.protocol.frames import Events
from rules.core.flow import Answered, Gather
from rules.core.match import Aside, Closed, Said
from rules.cosmic.game import Cosmic
from tests.rules.cosmic.leaks.two_worlds import (
    BLINDFOLDS,
    HOLDER,
    SCALE,
    SECRETS,
    deal,
    is_held,
    names_any,
    next_inputs,
    pair_for,
)
from tests.world import World

# How the holder passes: with a key; with none, by the beat or the move clock; or after holding.
WAYS = "key", "beat", "hold"
TRIALS = list(product(WAYS, BLINDFOLDS))
CLOCK = 90


class TableWorld(World):
    """Every seat is a guest, and somebody is watching."""

    def __init__(self, pair, name, edition, seed):
        super().__init__("cosmic", pair.seats, seed=seed, dedicated=True, clock=CLOCK)
        self.shares = 128
        if edition:
            self.config = replace(self.config, terms=replace(self.config.terms, edition=edition))
        self._frames = []

        def start(game, setup):
            return deal(setup, pair, name, Random(seed))

        with patch.object(Cosmic, "start", start):
            self.start()
        self.newcomer("Watcher", watching=True)
        self.match = self.table.running.play.match

    @property
    def viewers(self):
        return [player for player in self.everyone if player is not self.players[HOLDER]]

    def route(self, outbox):
        super().route(outbox)
        peers = [player.wire.peer for player in self.viewers if player.wire]
        for peer, frame in outbox:
            if peer in peers:
                self._frames.append((self.now, peer.name, frame))

    def news(self):
        lines = [line for player in self.viewers for line in player.seat.log]
        return [line.event for line in lines if isinstance(line, GameEvent)]

    def observable(self):
        """The frames since the last call, and what each of the others has on disk and on screen."""
        frames, self._frames = self._frames, []
        return {
            "frames": [(when, name, readable(frame)) for when, name, frame in frames],
            "record sizes": [len(player.disk.getvalue()) for player in self.viewers],
            "deadlines": [player.seat.deadlines for player in self.viewers],
            "commands": [list(player.offers()) for player in self.viewers],
        }

    def perform(self, move, way):
        """Have the seats make this input, or wait until time makes it."""
        inputs = self.table.ledger.last_input
        if isinstance(move, Said):
            self.players[move.seat].send(self.players[move.seat].seat.say(move.text))
        elif isinstance(move, Aside):
            self._answer(move.seat, move.answer, is_aside=True)
        elif isinstance(move, Answered):
            self._answer(move.seat, move.answer)
        else:
            if isinstance(move, Closed):
                self._answer_together(move.answers, way)
            while self.table.ledger.last_input == inputs:
                self.wait(self.wake_at - self.now)
        self.flow()

    def _answer_together(self, answers, way):
        holder = self.players[HOLDER]
        is_held_open = way == "hold" and "stretch" in holder.offers()
        if is_held_open and isinstance(self.match.request, Gather):
            holder.run("stretch")
        for seat, answer in sorted(answers.items(), reverse=True):
            if seat == HOLDER and is_held_open:
                self.wait(4)
            self._answer(seat, answer)

    def _answer(self, seat, answer, is_aside=False):
        player = self.players[seat]
        (prompt,) = [each for each in player.seat.prompts if each.is_aside == is_aside]
        player.send(player.seat.answer(prompt.id, answer))
        self.flow()


def readable(frame):
    """All of a frame but the hashes and signatures that cover what is salted and private."""
    if not isinstance(frame, Events):
        return replace(frame, anchor=None) if hasattr(frame, "anchor") else frame
    entries = [decode(told.entry.body, Entry) for told in frame.told]
    return [
        (each.number, each.time, each.witnesses, len(each.updates), readable_fact(each.fact))
        for each in entries
    ], [(len(told.entry.body), told.update) for told in frame.told]


def readable_fact(fact):
    match fact:
        case Played():
            return len(fact.actions)
        case Committed():
            return readable_action(fact.action), fact.missing
        case Revealed(openings=actions) | TimerExpired(timeouts=actions) | TakenBack(votes=actions):
            return type(fact), list(map(readable_action, actions))
    return fact


def readable_action(signed):
    action = read_action(signed)
    return action.seat, action.seen, action.body


def compare(secret, way, blind, inputs, edition=None, number=0):
    """Returns how many inputs were compared before the secret was out."""
    seed = f"{secret} {way} {blind} {number}"
    rng = Random(seed)
    pair = pair_for(secret, blind, rng)
    worlds = [TableWorld(pair, name, edition, seed) for name in pair.names]
    for compared in range(inputs):
        if any(world.match.outcome or names_any(world.news(), pair.names) for world in worlds):
            return compared
        assert worlds[0].observable() == worlds[1].observable(), seed
        seat = rng.randrange(pair.seats)
        offers = [world.players[seat].offers() for world in worlds]
        if rng.random() < 0.2 and "take_back" in offers[0]:
            for world in worlds:
                world.players[seat].run("take_back")
            continue
        is_idle = way == "beat"
        moves = next_inputs([world.match for world in worlds], rng, is_idle, is_idle)
        for world, move in zip(worlds, moves, strict=True):
            world.perform(move, way)
    return inputs


@pytest.mark.parametrize("secret", SECRETS)
def test_no_frame_shows_a_secret_until_it_is_used(secret):
    is_active = secret.startswith(("power", "moon")) and is_held(secret)
    inputs = (20 if is_active else 4) * (1 if SCALE == 1 else 3)
    first = SECRETS.index(secret)
    for number, (way, blind) in enumerate(islice(cycle(TRIALS), first, first + SCALE)):
        compare(secret, way, blind, inputs, number=number)


@pytest.mark.parametrize("secret", ["power:sorcerer", "power:macron"])
def test_the_leaks_of_edition_1_are_caught(secret):
    with pytest.raises(AssertionError):
        for number, (way, blind) in enumerate(TRIALS):
            compare(secret, way, blind, 40, edition=1, number=number)
