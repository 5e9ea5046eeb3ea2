"""Sets up the sector that the examples use, and drives one turn on it.

        N1 r        N2 y        N3 b
W1 b  1 ADF       2 Gallifrey 3 Isolus    E1 g
W2 o  4 Judoons   5 Oods      6 SSS       E2 r
W3 m  7 Torchwood 8 UNIT      9 Victoria  E3 o
        S1 g        S2 m        S3 y
"""

import copy

from rules.core.catalog import LANGUAGES
from rules.core.flow import ask
from rules.core.library import load_game
from rules.core.piles import Pile
from rules.core.questions import Choice
from rules.dalek.allies import ALLIES
from rules.dalek.components import FACES
from rules.dalek.game import GAME
from rules.dalek.sector import SLOTS, TILES
from rules.dalek.state import Dalek
from tests.rules.scene import Scene
from tests.rules.suite import nested, options_of

AWAY = 10
DAVROS = "davros-rybgom"
DONE = ("done", None)


def lasers(faces):
    return [FACES.index(face) + 1 for face in faces]


def dalek(card, **fields):
    return Dalek.of(card)._replace(**fields)


def sector(*tiles, tokens=(), lives=(), weapons=(), mode="normal", **fields):
    """A Time Lord on each of `tiles`. Name a slot to put a Dalek there, or a field to set it."""
    g = GAME.start(GAME.setup(len(tiles), {"mode": mode}))
    g.allies = dict(zip(TILES, ALLIES, strict=True))
    g.slot_colours = dict(zip(SLOTS, "".join(g.components.saucers), strict=True))
    g.armoury = Pile(weapons)
    for seat, (lord, tile) in enumerate(zip(g.lords, tiles, strict=True)):
        lord.tile = tile
        lord.tokens = tokens[seat] if seat < len(tokens) else ""
        lord.life = lives[seat] if seat < len(lives) else lord.life
    for name, value in fields.items():
        if name in SLOTS:
            g.daleks[name] = dalek(value) if isinstance(value, str) else value
        else:
            assert hasattr(g, name)
            setattr(g, name, value)
    return g


def drones(slots):
    return dict.fromkeys(slots, "drone-r")


class Turn(Scene):
    """Plays from `phase`, and halts before each next turn until `next_turn` is called.

    All that it meets is put into both languages, as random games never reach the rarer texts.
    """

    def __init__(self, g, phase, dice=(), cards=(), edition=None):
        rules = load_game("dalek", edition)
        game, begun = copy.copy(rules), []

        async def step(state):
            if begun and state.phase == "daleks":
                await ask(state.active, Choice("halt", (None,)))
            begun.append(True)
            await rules.step(state)

        game.step, g.phase = step, phase
        super().__init__(game, g, dice, cards)
        self._put_into_words()

    def _put_into_words(self):
        setup, view = GAME.setup(len(self.state.lords)), GAME.view(self.state, None)
        is_asked = not self.ending and not self.is_over
        for words in (GAME.words(lang, setup, "ABCD") for lang in LANGUAGES):
            assert all(words.event(event) or event["kind"] == "dice" for event in self.events())
            assert not self.ending or words.ending(self.match.outcome)
            for question in nested(self.question(self.asked[0])) if is_asked else ():
                assert words.title(question, view)
                for option in (*options_of(question), *words.closed(question, view)):
                    assert words.option(question, option, view)
                    words.detail(question, option, view)

    @property
    def asked(self):
        """The seat that is asked, and the key of its question."""
        return self.match.request.seat, self.match.request.prompt.question.key

    @property
    def options(self):
        question = self.match.request.prompt.question
        return set(question.options if isinstance(question, Choice) else question.branches)

    @property
    def is_over(self):
        return self.asked[1] == "halt"

    @property
    def ending(self):
        outcome = self.match.outcome
        return outcome and (outcome.reason, outcome.winners)

    def answer(self, *answers):
        for answer in answers:
            self.play(self.asked[0], answer)
            self._put_into_words()
        return self

    def next_turn(self, dice=(AWAY,), cards=()):
        assert self.is_over
        self.rig(dice, cards)
        return self.answer(None)


def dalek_phase(g, *cards, tardis=AWAY):
    return Turn(g, "daleks", [tardis], cards)


def fight(g, slots, faces, dice=(), cards=(), edition=None):
    branch = "-".join(["fight", *slots.split()])
    return Turn(g, "act", [*lasers(faces), *dice], cards, edition).answer((branch, None))


def call(g, wish=None, dice=(), cards=()):
    """Ask the ally of the active Time Lord's tile."""
    return Turn(g, "act", dice, cards).answer((g.allies[g.lord.tile], wish))


def lives(g):
    return [lord.life for lord in g.lords]


def tiles(g):
    return [lord.tile for lord in g.lords]


def tokens(g):
    return [lord.tokens for lord in g.lords]
