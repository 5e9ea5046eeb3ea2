"""Random play on one core, against OpenSpiel's Python dominoes: python -m benchmarks.random_play

The ratios need `pip install open_spiel`. Each game alternates with dominoes in short rounds, timed
in CPU seconds, and the median of the rounds' ratios is given.
"""

import random
from functools import partial
from importlib.util import find_spec
from itertools import count
from statistics import median
from time import process_time

from client.bots.loader import bot_factory
from client.session.simulation import play_game
from rules.core.library import game_ids, load_game

ROUNDS = 7
ROUND_SECONDS = 0.3


def player_of(game_id):
    """A function that plays the next game at the usual table, and returns its moves."""
    game, seeds = load_game(game_id), count()
    seats = game.info.usual_seats
    setup = game.setup(seats, bots=range(seats))
    bots = [bot_factory(game, "random")] * setup.seats
    return lambda: play_game(game, setup, bots, next(seeds))[1]


def dominoes_player():
    import pyspiel
    from open_spiel.python.games import block_dominoes  # noqa: F401 (registers the game)

    return partial(play_dominoes, pyspiel.load_game("python_block_dominoes"))


def play_dominoes(game):
    """Its moves include those of chance, where ours are answers alone."""
    state, moves = game.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(random.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            state.apply_action(random.choice(state.legal_actions()))
        moves += 1
    return moves


def moves_a_second(play):
    moves, began = 0, process_time()
    while (spent := process_time() - began) < ROUND_SECONDS:
        moves += play()
    return moves / spent


def report(games):
    dominoes = dominoes_player() if find_spec("pyspiel") else None
    for game_id in games:
        play, ours, ratios = player_of(game_id), [], []
        for _ in range(ROUNDS):
            ours.append(moves_a_second(play))
            if dominoes:
                ratios.append(ours[-1] / moves_a_second(dominoes))
        against = f", {median(ratios):.2f}x dominoes" if ratios else ""
        yield f"{game_id}: {median(ours):,.0f} random moves a second{against}"


if __name__ == "__main__":
    print(*report(game_ids()), sep="\n")
