"""Builds the C model, and passes it the map, the weights and positions. It needs `cc`."""

import subprocess
from ctypes import CDLL, Structure, c_float, c_int, c_uint8, c_uint64
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.incursions.bots import StrongBot
from rules.incursions.bots.team import QUICK_BEAM
from rules.incursions.bots.weights import Weights
from rules.incursions.components import atlas_of
from rules.incursions.game import GAME
from rules.incursions.terms import COLOURS, EVENTS, ROLES

ATLAS = atlas_of(GAME.setup(4).components)
CARDS = (*ATLAS.ids, *EVENTS)
FLAGS = ("-O3", "-march=native", "-ffast-math", "-fPIC")


def fields(c_type, names):
    return [(name, c_type) for name in names.split()]


class Map(Structure):
    _fields_ = (
        ("roads", c_uint64 * 48),
        ("of_colour", c_uint64 * 4),
        ("colour", c_int * 48),
        ("rates", c_int * 7),
        *fields(c_int, "start temples"),
        ("steps", c_uint8 * 48 * 48),
    )


class Game(Structure):
    _fields_ = (
        ("hand", c_uint64 * 4),
        *fields(c_uint64, "odd two temples"),
        ("pawn", c_uint8 * 4),
        *fields(c_uint8, "runes stored spent padding"),
        ("layer", c_uint64 * 64),
        *fields(c_uint64, "struck undrawn seed"),
        *fields(c_int, "layers seats"),
        ("role", c_int * 4),
        ("seat_of", c_int * 7),
        *fields(c_int * 4, "actions ended"),
        *fields(c_int, "panic invasions quiet eradicated owing outcome"),
        ("deck", c_int * 64),
        *fields(c_int, "drawn cards segments"),
        *fields(c_int * 6, "segment_end invasion_at"),
    )


def bits(items, names=CARDS):
    return sum(1 << names.index(item) for item in items if item in names)


class Model:
    def __init__(self, beam=StrongBot.beam, quick_beam=QUICK_BEAM):
        with TemporaryDirectory() as folder:
            header = f"typedef struct {{ float {', '.join(Weights._fields)}; }} Weights;\n"
            Path(folder, "weights.h").write_text(header, encoding="utf-8")
            source = Path(__file__).with_name("team.c")
            # Linked apart, or -ffast-math would change how this whole process rounds.
            subprocess.run(["cc", *FLAGS, "-I.", "-c", source], cwd=folder, check=True)
            subprocess.run(
                ["cc", "-shared", "team.o", "-o", "team.so", "-lm"], cwd=folder, check=True
            )
            self._c = CDLL(str(Path(folder, "team.so")))
        self._c.score_now.restype = c_float
        self._weights = (c_float * len(Weights._fields)).in_dll(self._c, "w")
        c_int.in_dll(self._c, "wide_beam").value = beam
        c_int.in_dll(self._c, "quick_beam").value = quick_beam
        self._load_map()

    def runes_forged(self, weights, seed, seats, invasions):
        self._weights[:] = weights
        return self._c.play(c_uint64(seed), seats, invasions)

    def score(self, weights, view, mover):
        """What `Evaluator.score` gives for the view's own position."""
        self._weights[:] = weights
        game = Game.in_dll(self._c, "game")
        _load_players(game, view)
        _load_board(game, view)
        _load_decks(game, view)
        return self._c.score_now(mover)

    def _load_map(self):
        loaded, pack = Map.in_dll(self._c, "map"), ATLAS.components
        loaded.roads[:] = [bits(ATLAS.roads[city]) for city in ATLAS.ids]
        loaded.of_colour[:] = [bits(ATLAS.of_colour[colour]) for colour in COLOURS]
        loaded.colour[:] = [COLOURS.index(ATLAS.colour[city]) for city in ATLAS.ids]
        loaded.rates[:] = pack.rates
        loaded.start, loaded.temples = CARDS.index(pack.start), pack.temples
        for row, city in zip(loaded.steps, ATLAS.ids, strict=True):
            row[:] = list(map(ATLAS.distances(city).get, ATLAS.ids))


def _load_players(game, view):
    roles = view["roles"]
    game.seats = len(roles)
    game.seat_of[:] = [roles.index(role) if role in roles else -1 for role in ROLES]
    game.stored = sum(bits(events, EVENTS) for events in view["recalled"])
    for seat, role in enumerate(roles):
        game.role[seat], game.pawn[seat] = ROLES.index(role), CARDS.index(view["pawns"][seat])
        game.hand[seat] = bits(view["hands"][seat])
        game.actions[seat], game.ended[seat] = view["actions"][seat], view["ended"][seat]


def _load_board(game, view):
    game.odd = bits(city for city, count in view["cubes"].items() if count % 2)
    game.two = bits(city for city, count in view["cubes"].items() if count >= 2)
    game.temples, game.runes = bits(view["temples"]), bits(view["runes"], COLOURS)
    game.panic, game.quiet, game.owing = view["panic"], view["quiet_nights"], len(view["owing"])


def _load_decks(game, view):
    game.layers, game.struck = len(view["threats"]), bits(view["struck"])
    game.layer[: game.layers] = [bits(layer) for layer in reversed(view["threats"])]
    game.undrawn = ~(bits(view["discards"]) | sum(game.hand[: game.seats]))
    game.invasions, game.drawn, game.cards = view["invasions"], 0, 0
    hidden = sum(hides_one for _, hides_one in view["segments"])
    game.segments = game.invasions + hidden
    used_up = [(0, False)] * (game.segments - len(view["segments"]))
    for place, (size, hides_one) in enumerate([*used_up, *view["segments"]]):
        game.invasion_at[place] = game.cards if hides_one else -1
        game.cards += size
        game.segment_end[place] = game.cards
