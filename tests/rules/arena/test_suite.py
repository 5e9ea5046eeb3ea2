from collections import Counter

from rules.arena.cells import cells_of
from rules.arena.components import cards_of
from rules.arena.game import GAME
from rules.arena.state import FULL_HEALTH, JUDGES, MOST_SHIELDS, RIVER, TOP_LEVEL, WIZZES
from tests.rules.suite import GameSuite


class TestArena(GameSuite):
    game = GAME
    games = 40
    variants = ({}, {"first": "1"}, {"first": "2"})
    has_secrets = True
    # A card is shown, or comes from a deck that lacks what the other hand holds.
    reveals = frozenset(("played", "placed", "revealed", "drew", "peeked", "kept"))

    def check_conserved(self, state, setup):
        pack = setup.components
        cards = Counter([*state.deck, *state.river, *state.discard, *state.peeked])
        cards.update(source.id for source in state.resolving if source.id in pack.dark_cards)
        own = Counter()
        for fighter in state.fighters:
            own.update(cards_of(pack.alien[fighter.alien]))
            cards.update([*fighter.hand, *filter(None, fighter.slots)])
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
                fighter.hand = tuple(sorted(map(traded, fighter.hand)))
        if state.turn != viewer:
            state.peeked = tuple(map(traded, state.peeked))
