from collections import Counter

import pytest

from rules.arena import effects
from rules.arena.cells import cells_of
from rules.arena.components import cards_of
from rules.arena.game import GAME
from rules.arena.state import (
    FULL_HEALTH,
    JUDGES,
    MOST_SHIELDS,
    RIVER,
    TOP_LEVEL,
    WIZZES,
    ArenaState,
)
from tests.rules.suite import GameSuite


class TestArena(GameSuite):
    game = GAME
    games = 40
    variants = ({}, {"first": "1"}, {"first": "2"})
    has_secrets = True
    reveals = frozenset(("played", "placed", "revealed", "kept"))

    def may_reveal(self, event, viewer):
        """A card is shown, or the viewer draws from a deck that lacks what the other holds."""
        draws = event["kind"] in ("drew", "peeked") and event["seat"] == viewer
        return draws or super().may_reveal(event, viewer)

    def teaches(self, event, viewer):
        """A card from the hand may have been known. `test_take_back.py` tells the two apart."""
        return event["kind"] not in ("played", "placed") and self.may_reveal(event, viewer)

    def check_conserved(self, state, setup):
        pack = setup.components
        cards = Counter([*state.deck, *state.river, *state.discard, *state.peeked])
        cards.update(source.id for source in state.resolving if source.id in pack.dark_cards)
        own = Counter()
        for fighter in state.fighters:
            own.update(cards_of(pack.alien[fighter.alien]))
            cards.update([*fighter.hand, *filter(None, fighter.slots)])
            assert Counter(fighter.known) <= Counter(fighter.hand)
            assert 0 < fighter.hp <= FULL_HEALTH
            assert 0 <= fighter.shields <= MOST_SHIELDS
            assert 0 <= fighter.level <= TOP_LEVEL
            assert set(fighter.covered) <= cells_of(fighter, pack).keys()
        # An alien's own cards never reach the deck or the river.
        assert cards == own + Counter(cards_of(pack))
        assert {*state.deck, *state.river} <= pack.common
        assert len(state.river) <= RIVER
        assert sum(len(fighter.covered) for fighter in state.fighters) <= WIZZES
        assert sum(fighter.judges for fighter in state.fighters) < JUDGES

    def disguise(self, state, viewer, rng):
        """Trade the common cards that others hold or are looking at for cards of the deck."""

        def traded(card):
            if card not in state.components.common or not state.deck:
                return card
            other = rng.choice(list(state.deck))
            state.deck.remove(other)
            state.deck.mix_in(card)
            return other

        for seat, fighter in enumerate(state.fighters):
            if seat != viewer:
                secret = Counter(fighter.hand) - Counter(fighter.known)
                fighter.hand = tuple(sorted((*fighter.known, *map(traded, secret.elements()))))
        if state.turn != viewer:
            state.peeked = tuple(map(traded, state.peeked))

    def test_a_leak_through_an_event_is_caught(self, monkeypatch):
        def blurt(g, seats, kind, secret, **fields):
            g.tell(kind, **secret, **fields)

        monkeypatch.setattr(ArenaState, "confide", blurt)
        with pytest.raises(AssertionError, match="a secret reaches"):
            self.check_secrecy(self.game)

    def test_a_leak_through_who_is_asked_is_caught(self, monkeypatch):
        async def ask_only_if_playable(g):
            if effects.playable(g):
                await effects.dark(g)

        monkeypatch.setitem(effects.EFFECTS, "dark", ask_only_if_playable)
        with pytest.raises(AssertionError, match="a secret reaches"):
            self.check_secrecy(self.game)
