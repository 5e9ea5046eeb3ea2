"""Fits the formula that turns a bot's score into a chance of winning."""

from collections.abc import Sequence
from math import exp

Row = tuple[Sequence[float], bool]
ROUNDS = 12


def fit_log_odds(rows: Sequence[Row]) -> list[float]:
    """Logistic regression of wins on features, by Newton's method. The constant comes first."""
    data = [((1.0, *features), won) for features, won in rows]
    size = len(data[0][0])
    weights = [0.0] * size
    for _ in range(ROUNDS):
        # The Hessian, with the gradient as a last column. A slight ridge keeps it invertible.
        system = [[1e-3 * (i == j) for j in range(size + 1)] for i in range(size)]
        for features, won in data:
            log_odds = sum(weight * x for weight, x in zip(weights, features, strict=True))
            chance = 1 / (1 + exp(min(-log_odds, 50)))
            for row, x in zip(system, features, strict=True):
                for column, y in enumerate(features):
                    row[column] += chance * (1 - chance) * x * y
                row[size] += (won - chance) * x
        weights = [weight + step for weight, step in zip(weights, _solve(system), strict=True)]
    return weights


def _solve(system: list[list[float]]) -> list[float]:
    """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
    for place, pivot in enumerate(system):
        pivot[:] = [value / pivot[place] for value in pivot]
        for row in system:
            if row is not pivot:
                row[:] = [value - row[place] * by for value, by in zip(row, pivot, strict=True)]
    return [row[-1] for row in system]
