"""Sets up a turn of Alien Arena, with dice written as in `3 [5]` (red zone) or `3 {5}` (black)."""

from rules.arena.game import GAME
from rules.arena.state import Fighter
from tests.rules.scene import Scene

P, O = 0, 1  # noqa: E741
SETUP = GAME.setup(2)
PACK = SETUP.components
END = ("end", None)


def fighter(dice="1 [2]", alien="krug", hand=(), slots=(), **fields):
    faces = dice.split()
    locked = next((die for die, face in enumerate(faces) if not face.isdigit()), None)
    return Fighter(
        alien,
        hand=tuple(sorted(hand)),
        slots=(*slots, None, None, None)[:3],
        dice=tuple(int(face.strip("[]{}")) for face in faces),
        locked=locked,
        black="{" in dice,
        **fields,
    )


class Ring(Scene):
    """P has just rolled, and is to play against O."""

    def __init__(self, p, o=None, river=("zap", "bunker", "turret"), deck=None, discard=()):
        state = GAME.start(SETUP)
        self.p, self.o = state.fighters = [p, o or fighter()]
        state.river, state.discard, state.phase = river, discard, "roll"
        if deck is None:
            for card in river:
                state.deck.remove(card)
        else:
            state.deck = type(state.deck)(deck)
        super().__init__(GAME, state, [f for die, f in enumerate(p.dice) if die != p.locked])

    def do(self, *answers):
        """Answers for whoever has the turn."""
        for answer in answers:
            self.play(self.state.turn, answer)

    def can(self, action, how):
        return self.allows(P, (action, how))

    def offered(self):
        """The options or branches of the question that is being asked."""
        question = self.question(self.state.turn)
        return list(getattr(question, "branches", None) or question.options)

    def cells_taking(self, payment):
        return {cell for cell in self.offered() if self.can(cell, payment)}
