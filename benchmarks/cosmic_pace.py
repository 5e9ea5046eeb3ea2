"""The pace of Cosmic among four people: python -m benchmarks.cosmic_pace [--games N]

Each person makes the strong bot's moves, and touches no key in a beat that it would let pass. No
clock runs: a beat counts for its whole length, which is what it takes when nobody cuts it short.

A key is spent on passing if it answers a question that is on no beat and has only one answer.
A beat is spent deciding if someone plays in it, or can choose the next card meanwhile. The rest of
the beats are quiet, and idle once the lines that the previous move added to the log are read.
"""

import argparse
from collections import Counter
from random import Random
from statistics import fmean, stdev

from rules.core.chance import Luck
from rules.core.flow import Answered, Gather
from rules.core.library import load_game
from rules.core.match import Closed, Match
from rules.core.playout import Playout
from rules.core.state import SPECTATOR, events_for

SEATS = 4
# A quick silent reader, so that reading is given little credit.
WORDS_A_SECOND = 5


def play(game, setup, seed):
    """One game's counts of duels, keys and beats, and its seconds by how they were spent."""
    rng, tally = Random(seed), Counter()
    match = Match(game, game.start(setup), Luck(Random(f"luck {seed}")))
    playout = Playout(match, [game.bot("strong", seat, setup, rng) for seat in range(SEATS)], rng)
    words = game.words("en", setup, ["Ana", "Bob", "Cleo", "Dev"])
    unread = 0
    while not match.outcome:
        happenings = match.take_happenings()
        playout.show(happenings)
        events = events_for(happenings, SPECTATOR)
        tally["duels"] += sum(event["kind"] == "duel" for event in events)
        unread += sum(len((words.event(event) or "").split()) for event in events)
        move = playout.next_input()
        if isinstance(move, Closed) and isinstance(match.request, Gather) and match.request.timers:
            tally.update(_beat(match, move.answers, unread / WORDS_A_SECOND))
        elif isinstance(move, Answered):
            tally["keys"] += match.prompt(move.seat).question.is_forced()
        if isinstance(move, Answered | Closed):
            unread = 0
        match.apply(move)
    return tally


def _beat(match, answers, reading):
    prompts, seconds = match.request.prompts, match.request.timers[0].seconds
    passers = [s for s in prompts if match.check(s, answers[s]) == prompts[s].fallback()]
    tally = {
        "beats": 1,
        "beat seconds": seconds,
        "declined": sum(not prompts[seat].question.is_forced() for seat in passers),
    }
    if len(passers) < len(prompts):
        return tally
    tally["unplayed seconds"] = seconds
    if not any(prompt.then for prompt in prompts.values()):
        tally |= {"quiet seconds": seconds, "idle seconds": max(0, seconds - reading)}
    return tally


def report(tallies):
    def per_duel(name, share=1):
        rates = [tally[name] / tally["duels"] / share for tally in tallies]
        return f"{fmean(rates):.2f} ± {2 * stdev(rates) / len(rates) ** 0.5:.2f}"

    duels = sum(tally["duels"] for tally in tallies)
    yield f"{len(tallies)} games, {duels} duels. Means of the games, with two standard errors."
    yield f"Keys spent on passing, per seat per duel: {per_duel('keys', SEATS)}"
    yield f"Beats let pass with a play on offer, per seat per duel: {per_duel('declined', SEATS)}"
    yield f"Beats a duel: {per_duel('beats')}, lasting {per_duel('beat seconds')} s"
    yield f"  in which nobody plays: {per_duel('unplayed seconds')} s"
    yield f"  nor can choose a card: {per_duel('quiet seconds')} s"
    yield f"  nor has anything left to read: {per_duel('idle seconds')} s"


def main():
    parser = argparse.ArgumentParser(description="The pace of Cosmic among four people.")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--window", default="2.5", help="the beat, in seconds")
    args = parser.parse_args()
    game = load_game("cosmic")
    setup = game.setup(SEATS, {"window": args.window})
    print(*report([play(game, setup, seed) for seed in range(args.games)]), sep="\n")


if __name__ == "__main__":
    main()
