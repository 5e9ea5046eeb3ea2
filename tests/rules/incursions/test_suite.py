from collections import Counter

from rules.incursions.game import GAME
from rules.incursions.terms import (
    ACTIONS,
    CITY_CUBES,
    COLOURS,
    EVENTS,
    FATAL_PANIC,
    INVASIONS,
    SUPPLY,
)
from tests.rules.suite import GameSuite


class TestIncursions(GameSuite):
    game = GAME
    games = 60
    variants = (
        {},
        {"difficulty": "normal", "timer": "5"},
        {"difficulty": "expert"},
        {"tempo": "slow"},
        {"tempo": "slow", "early": "on", "strict": "on"},
    )

    def check_conserved(self, state, setup):
        atlas = state.atlas
        for colour in COLOURS:
            placed = sum(n for city, n in state.cubes.items() if atlas.colour[city] == colour)
            assert placed + state.supply[colour] == SUPPLY
            assert state.supply[colour] >= 0
            assert (colour in state.eradicated) == (colour in state.runes and not placed)
        assert all(0 <= cubes <= CITY_CUBES for cubes in state.cubes.values())
        assert state.panic < FATAL_PANIC
        assert len(set(state.temples)) == len(state.temples) <= setup.components.temples

        cards = Counter([*state.pool, *state.discards])
        cards.update(card for card in state.removed if card in EVENTS)
        for hero in state.heroes:
            cards.update([*hero.hand, *hero.stored])
            assert len(hero.hand) <= 9
            assert 0 <= hero.actions <= ACTIONS
        assert cards == Counter([*atlas.ids, *EVENTS])
        threats = [*state.threats, *state.struck, *set(state.removed).difference(EVENTS)]
        assert sorted(threats) == sorted(atlas.ids)
        if state.heroes:
            hidden = sum(segment.invasion for segment in state.segments)
            assert hidden + state.invasions == INVASIONS[setup.options["difficulty"]]
            assert state.cards_left == len(state.pool) + hidden
