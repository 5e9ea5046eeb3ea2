"""Fits the strong bot's weights to kept games, and writes them to its weights.toml. Needs numpy.

    python -m benchmarks.cosmic.strength --games 400 --keep games
    python -m benchmarks.cosmic.balance --games 400 --keep games
    python -m benchmarks.cosmic.fit games

The position's weights predict who wins from the referee's view as each duel starts. One game has
only one result, so each position is also asked to agree with those that followed it (TD(λ)). The
other weights predict the cards, invitations and alliances that the bots chose, and how strong a
hand lay behind them. New weights make new play, so the whole can be repeated.
"""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any, Final, TypeAlias

import numpy as np

from benchmarks.cosmic import priors
from benchmarks.cosmic.games import Notes, kept_in
from rules.core.questions import Menu, Pick
from rules.cosmic.bots import StrongBot
from rules.cosmic.bots.strong import evaluation, rivals, weights
from rules.cosmic.bots.strong.alliances import Alliances
from rules.cosmic.bots.strong.duel_model import DuelModel
from rules.cosmic.bots.strong.memory import can_play, deal_hands
from rules.cosmic.bots.strong.planner import StrongPlanner
from rules.cosmic.bots.strong.weights import Features
from rules.cosmic.forecast import bid_of, imagine, play_chosen
from rules.cosmic.game import GAME
from rules.cosmic.inventory import inventory_of
from rules.cosmic.model.places import SIDES

Array: TypeAlias = Any
# The features of each option, and the one that was taken.
Decision: TypeAlias = tuple[Sequence[Features], int]

# How much of a position's target is left to the positions after the next.
LAMBDA: Final = 0.75
STEPS: Final = 14
# Positions of one game say much the same, and count for less against the priors.
POSITION_WEIGHT: Final = 0.5
# The imagined hands that each real one is told apart from.
DECOYS: Final = 8


def _matrix(rows: Sequence[Features], names: Sequence[str]) -> Array:
    column, matrix = {name: at for at, name in enumerate(names)}, np.zeros((len(rows), len(names)))
    for number, row in enumerate(rows):
        matrix[number, [column[name] for name in row]] = list(row.values())
    return matrix


def _priors(table: priors.Priors, names: Sequence[str]) -> tuple[Array, Array]:
    """Means and precisions."""
    mean, deviation = np.array([priors.prior_of(table, name) for name in names], float).T
    return mean, deviation**-2


def fit_position(games: Sequence[Notes]) -> dict[str, float]:
    rows: list[Features] = []
    lengths = []
    for notes in games:
        setup = GAME.setup(len(notes.levels), edition=notes.edition)
        inventory = inventory_of(setup)
        for view in notes.positions:
            for level, row in zip(
                notes.levels, evaluation.seat_features(imagine(view, setup, inventory)), strict=True
            ):
                rows.append(
                    {**{k: v for k, v in row.items() if k != "short.0"}, "skill": level == "strong"}
                )
        lengths.append(len(notes.positions))
    names = [*sorted({name for row in rows for name in row}), "shared"]
    seats = len(games[0].levels)
    x = _matrix(rows, names).reshape(-1, seats, len(names))
    won = np.array([[seat in notes.winners for seat in range(seats)] for notes in games], float)
    mean, precision = _priors(priors.POSITION, names)
    w = mean.copy()
    for _ in range(STEPS):
        odds = np.exp(x @ w)
        rivals_odds = odds[:, None, :] * (1 - np.eye(seats))
        against = rivals_odds.sum(axis=2)
        chance = odds / (odds + against * np.exp(-w[-1]))
        slope = x - (rivals_odds / against[:, :, None]) @ x
        slope[:, :, -1] = 1
        slope = slope.reshape(-1, len(names))
        error = (_targets(chance, won, lengths) - chance).ravel()
        spread = (chance * (1 - chance)).ravel()
        gradient = POSITION_WEIGHT * slope.T @ error - precision * (w - mean)
        curvature = POSITION_WEIGHT * (slope.T * spread) @ slope + np.diag(precision)
        w += np.linalg.solve(curvature, gradient)
    results = np.repeat(won, lengths, axis=0)
    loss = -np.log(np.where(results, chance, 1 - chance)).mean()
    print(f"position: {len(x)} positions of {len(games)} games, log loss {loss:.3f}")
    # The bot is not told who it plays, and takes everyone for its equal.
    return {name: weight for name, weight in zip(names, w, strict=True) if name != "skill"}


def _targets(chance: Array, won: Array, lengths: Sequence[int]) -> Array:
    targets, end = np.empty_like(chance), 0
    for result, length in zip(won, lengths, strict=True):
        end += length
        target = result
        for at in range(end - 1, end - length - 1, -1):
            targets[at] = target
            target = LAMBDA * target + (1 - LAMBDA) * chance[at]
    return targets


def fit_choices(
    title: str, decisions: Sequence[Decision], table: priors.Priors
) -> dict[str, float]:
    rows = [option for options, _ in decisions for option in options]
    names = sorted({name for row in rows for name in row})
    x, sizes = _matrix(rows, names), np.array([len(options) for options, _ in decisions])
    starts = sizes.cumsum() - sizes
    taken = starts + [choice for _, choice in decisions]
    mean, precision = _priors(table, names)
    w = np.zeros(len(names))
    for _ in range(STEPS):
        odds = np.exp(x @ w)
        share = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        centred = x - np.repeat(np.add.reduceat(x * share[:, None], starts), sizes, axis=0)
        gradient = centred[taken].sum(axis=0) - precision * (w - mean)
        w += np.linalg.solve((centred.T * share) @ centred + np.diag(precision), gradient)
    loss, blind = -np.log(share[taken]).mean(), np.log(sizes).mean()
    print(f"{title}: {len(decisions)} choices, log loss {loss:.3f}, against {blind:.3f} by chance")
    return dict(zip(names, w, strict=True))


def _distance(attack: int | None, other: int | None) -> float:
    if attack is None or other is None:
        return 0 if attack == other else np.inf
    return abs(attack - other)


def _plays(p: StrongPlanner, question: Menu, answer: Any) -> Iterator[Decision]:
    """Plays that the model does not list count as the nearest that it does."""
    if p.g.duel.plays or "power:sorcerer" in question.branches or not p.hand:
        return
    model, options = DuelModel(p), rivals.options_of(p.hand)
    factors = model.factors(p.me, model.lineup())
    likes_low = p.styles[p.me] == "antimatter"
    rows = [rivals.play_features(option, factors, likes_low) for option in options]
    bid = bid_of(play_chosen(p.g, p.me, *answer))
    played = None if bid is None else sum(bid)
    misses = [_distance(option.attack, played) for option in options]
    features = [dict(zip(rivals.PLAY_FEATURES, row, strict=True)) for row in rows]
    yield features, misses.index(min(misses))


def _invitations(p: StrongPlanner, question: Pick[int], answer: Any) -> Iterator[Decision]:
    alliances, side = Alliances(p, DuelModel(p)), p.g.duel.side_of(p.me)
    for seat in question.options:
        yield [{}, alliances.features(seat, side)], int(seat in answer)


def _alliances(p: StrongPlanner, question: Menu, answer: Any) -> Iterator[Decision]:
    alliances, sides = Alliances(p, DuelModel(p)), [s for s in SIDES if s in question.branches]
    if "none" in question.branches and answer[0] != "both":
        options = [{}, *[alliances.features(p.me, side) for side in sides]]
        yield options, ["none", *sides].index(answer[0])


def _signs(p: StrongPlanner, plays_made: int) -> Iterator[Decision]:
    """The hand that a main holds, among those that its opponent might have imagined."""
    if p.g.duel.plays or not can_play(p.hand):
        return
    decoys = deal_hands([], len(p.hand), [*p.unseen, *p.hand], DECOYS, p.rng, plays_made)
    signs, likes_low = DuelModel(p).signs(p.me), p.styles[p.me] == "antimatter"
    hands = [p.hand, *filter(can_play, decoys)]
    strengths = [rivals.strength_of(rivals.options_of(hand), likes_low) for hand in hands]
    yield [{name: value * each for name, value in signs.items()} for each in strengths], 0


def decisions_of(games: Sequence[Notes]) -> dict[str, list[Decision]]:
    readers: dict[str, Any] = {"play": _plays, "invite": _invitations, "ally": _alliances}
    found: dict[str, list[Decision]] = {key: [] for key in (*readers, "signs")}
    for notes in games:
        setup = GAME.setup(len(notes.levels), edition=notes.edition)
        bots = [StrongBot(seat, setup, Random(notes.seed)) for seat in range(setup.seats)]
        for view, prompt, answer, plays_made in notes.choices:
            key, p = prompt.question.key, bots[view["me"]].planner(view)
            found[key] += readers[key](p, prompt.question, answer)
            if key == "play":
                found["signs"] += _signs(p, plays_made)
    return found


def halfway(old: Features, new: Features) -> Features:
    """Bots gang up on what they rate highly, so a full step would overshoot."""
    return {name: (old.get(name, weight) + weight) / 2 for name, weight in new.items()}


def write(tables: dict[str, Features]) -> None:
    lines = ["# Written by `python -m benchmarks.cosmic.fit`, which says what these mean."]
    for title, table in tables.items():
        lines += ["", f"[{title}]", *[f'"{name}" = {w:.3f}' for name, w in table.items()]]
    Path(weights.__file__).with_suffix(".toml").write_text("\n".join(lines) + "\n", "utf-8")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--choices", type=int, default=50, help="games a folder to read choices in")
    args = parser.parse_args()
    games = list(kept_in(args.folders, args.choices))
    tables: dict[str, Features] = {"position": halfway(weights.POSITION, fit_position(games))}
    tables |= {"play": weights.PLAY, "invite": weights.INVITE, "ally": weights.ALLY}
    tables["signs"] = weights.SIGNS
    if args.choices:
        for key, decisions in decisions_of(games).items():
            tables[key] = fit_choices(
                key, decisions, priors.PLAY if key == "play" else priors.BY_SIDE
            )
    write(tables)


if __name__ == "__main__":
    main()
