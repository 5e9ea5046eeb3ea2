"""Sets up a game in its middle, for the examples."""

from rules.core.library import load_game
from rules.core.piles import Pile
from rules.incursions.days import cut
from rules.incursions.game import GAME
from rules.incursions.state import Hero
from rules.incursions.terms import INVASIONS
from tests.rules.scene import Scene

END, FIGHT, BUILD, FORGE = (("end", None), ("fight", None), ("build", None), ("forge", None))
BLACK = "SAL ERE PRA MID WOL"
BLUE = "ANG COU MAR LYO ART"
# Cards that can be drawn, as player cards or incursions, without touching any example.
IDLE = ("AZU", "K8P", "MYR", "LUC", "REM", "SAR")


def hero(role, city="ALT", hand="", stored="", **more):
    return Hero(role, city, hand.split(), stored=stored.split(), **more)


def world(*heroes, game=GAME, cubes=None, options=None, struck="", **fields):
    """Missing players are a Wizard and a Fence in Altdorf, whose powers disturb nothing."""
    heroes = [*heroes, *(hero("wizard"), hero("fence"))[len(heroes) :]]
    state = game.start(game.setup(len(heroes), options))
    state.heroes, state.struck = heroes, struck.split()
    for name, value in fields.items():
        setattr(state, name, value)
    for card in (*state.discards, *(card for each in heroes for card in each.hand)):
        state.pool.remove(card)
    for each in heroes:
        each.hand.sort(key=state.atlas.rank.get)
    state.threats = Pile(set(state.atlas.ids).difference(state.struck))
    if "segments" not in fields:
        hidden = INVASIONS[state.options["difficulty"]] - state.invasions
        state.segments = cut(len(state.pool), hidden)
    for city, count in (cubes or {}).items():
        state.cubes[city] = count
        state.supply[state.atlas.colour[city]] -= count
    return state


class Table(Scene):
    def __init__(self, *heroes, edition=None, **arrangement):
        game = load_game("incursions", edition)
        super().__init__(game, world(*heroes, game=game, **arrangement))

    @property
    def cubes(self):
        """Leaving out the idle cities."""
        return {city: n for city, n in self.state.cubes.items() if n and city not in IDLE}

    @property
    def view(self):
        return GAME.view(self.state, 0)

    @property
    def ending(self):
        return self.match.outcome and self.match.outcome.reason

    def hand(self, seat):
        return self.state.heroes[seat].hand

    def at(self, seat):
        return self.state.heroes[seat].city

    def actions(self, seat):
        return self.state.heroes[seat].actions

    def moves(self, seat):
        return set(self.question(seat).branches) if self.question(seat) else set()

    def strike(self, city, seat=0):
        """End a turn, drawing the incursion card of `city` and otherwise idle cards."""
        self.rig(cards=[*IDLE[:2], city, IDLE[2]])
        self.play(seat, END)
