"""Questions: the legal answers to a prompt, as data.

One checker, one menu, one JSON form and one random bot serve every game, because every game asks
with these shapes. Options are plain values: strings, integers, booleans and tuples of those. By
convention the passive option (pass, stop, end the turn) comes last.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from msgspec import Struct

from rules.core.chance import Rng
from rules.core.errors import Refused

Value: TypeAlias = Any
T = TypeVar("T")


class Question(Struct, Generic[T], tag_field="kind", omit_defaults=True):
    """The legal answers to a prompt, as data.

    `key` names the question's texts. `about`, on each shape, holds fields for those texts.
    """

    key: str

    def check(self, answer: Value) -> T:
        """The answer in its one canonical form, or `Refused`."""
        raise NotImplementedError

    def sample(self, rng: Rng) -> T:
        """A legal answer in its canonical form, at random."""
        raise NotImplementedError

    def simplest(self) -> T:
        """The answer that does least."""
        raise NotImplementedError

    def is_forced(self) -> bool:
        """Whether `simplest` is the only answer."""
        raise NotImplementedError


class Choice(Question[T], tag="choice"):
    """One of `options`."""

    options: Sequence[T]
    about: Mapping[str, Value] | None = None

    def check(self, answer: Value) -> T:
        try:
            return self.options[self.options.index(answer)]
        except ValueError:
            raise Refused("refused.option") from None

    def sample(self, rng: Rng) -> T:
        return self.options[int(rng.random() * len(self.options))]

    def simplest(self) -> T:
        return self.options[-1]

    def is_forced(self) -> bool:
        return len(self.options) == 1


class Pick(Question[tuple[T, ...]], tag="pick"):
    """From `least` to `most` of `options`. An option listed twice may be picked twice."""

    options: Sequence[T]
    least: int
    most: int
    ordered: bool = False
    about: Mapping[str, Value] | None = None

    def check(self, answer: Value) -> tuple[T, ...]:
        if not isinstance(answer, tuple | list) or not self.least <= len(answer) <= self.most:
            raise Refused("refused.count", least=self.least, most=self.most)
        left = list(self.options)
        try:
            picked = [left.pop(left.index(item)) for item in answer]
        except ValueError:
            raise Refused("refused.option") from None
        return tuple(picked if self.ordered else sorted(picked, key=self.options.index))

    def sample(self, rng: Rng) -> tuple[T, ...]:
        left = list(self.options)
        count = self.least + int(rng.random() * (min(self.most, len(left)) - self.least + 1))
        picked = [left.pop(int(rng.random() * len(left))) for _ in range(count)]
        if count > 1 and not self.ordered:
            picked.sort(key=self.options.index)
        return tuple(picked)

    def simplest(self) -> tuple[T, ...]:
        return tuple(self.options[: self.least])

    def is_forced(self) -> bool:
        if self.most == 0 or not self.options:
            return True
        if self.least == len(self.options) and not self.ordered:
            return True
        return self.least == self.most and len(set(self.options)) == 1


class Number(Question[int], tag="number"):
    """A whole number from `low` to `high`."""

    low: int
    high: int
    about: Mapping[str, Value] | None = None

    def check(self, answer: Value) -> int:
        if type(answer) is not int or not self.low <= answer <= self.high:
            raise Refused("refused.number", low=self.low, high=self.high)
        return answer

    def sample(self, rng: Rng) -> int:
        return self.low + int(rng.random() * (self.high - self.low + 1))

    def simplest(self) -> int:
        return self.low

    def is_forced(self) -> bool:
        return self.low == self.high


class Text(Question[str], tag="text"):
    """A typed line of at most `longest` characters."""

    longest: int = 80
    about: Mapping[str, Value] | None = None

    def check(self, answer: Value) -> str:
        if not isinstance(answer, str) or len(answer) > self.longest:
            raise Refused("refused.text", longest=self.longest)
        return answer

    def sample(self, rng: Rng) -> str:
        return ""

    def simplest(self) -> str:
        return ""

    def is_forced(self) -> bool:
        return False


Branch: TypeAlias = tuple[str, Value]


class Menu(Question[Branch], tag="menu"):
    """One of `branches`, then its follow-up question: `(branch, answer)` or `(branch, None)`."""

    branches: "Mapping[str, Nested | None]"
    about: Mapping[str, Value] | None = None

    def check(self, answer: Value) -> Branch:
        return _check_branch(self.branches, answer)

    def sample(self, rng: Rng) -> Branch:
        name = list(self.branches)[int(rng.random() * len(self.branches))]
        then = self.branches[name]
        return name, None if then is None else then.sample(rng)

    def simplest(self) -> Branch:
        name, then = list(self.branches.items())[-1]
        return name, None if then is None else then.simplest()

    def is_forced(self) -> bool:
        return len(self.branches) == 1 and all(
            then is None or then.is_forced() for then in self.branches.values()
        )


class Several(Question[tuple[Branch, ...]], tag="several"):
    """Any number of `branches`, each at most once, in the order given. None at all is a pass."""

    branches: "Mapping[str, Nested | None]"
    about: Mapping[str, Value] | None = None

    def check(self, answer: Value) -> tuple[Branch, ...]:
        if not isinstance(answer, tuple | list):
            raise Refused("refused.option")
        if not answer:
            return ()
        taken = tuple([_check_branch(self.branches, item) for item in answer])
        if len({name for name, _ in taken}) < len(taken):
            raise Refused("refused.twice")
        return taken

    def sample(self, rng: Rng) -> tuple[Branch, ...]:
        # Passing is the likeliest answer, or a window that reopens on any move would never close.
        if not self.branches or rng.random() < 0.75:
            return ()
        names = rng.sample(list(self.branches), min(len(self.branches), rng.choice((1, 1, 2))))
        return tuple([_sample_branch(self.branches, name, rng) for name in names])

    def simplest(self) -> tuple[Branch, ...]:
        return ()

    def is_forced(self) -> bool:
        return not self.branches


class Form(Question[dict[str, Value]], tag="form"):
    """An answer to each of `fields`, by name."""

    fields: "Mapping[str, Nested]"
    about: Mapping[str, Value] | None = None

    def check(self, answer: Value) -> dict[str, Value]:
        if not isinstance(answer, dict) or answer.keys() != self.fields.keys():
            raise Refused("refused.fields", fields=tuple(self.fields))
        return {name: field.check(answer[name]) for name, field in self.fields.items()}

    def sample(self, rng: Rng) -> dict[str, Value]:
        return {name: field.sample(rng) for name, field in self.fields.items()}

    def simplest(self) -> dict[str, Value]:
        return {name: field.simplest() for name, field in self.fields.items()}

    def is_forced(self) -> bool:
        return all(field.is_forced() for field in self.fields.values())


if TYPE_CHECKING:
    Nested: TypeAlias = Question[Any]
else:  # msgspec reads a question back from the list of its shapes
    Nested = Choice | Pick | Number | Text | Menu | Several | Form


def _check_branch(branches: "Mapping[str, Nested | None]", answer: Value) -> Branch:
    match answer:
        case (str(name), rest) if name in branches:
            pass
        case str(name) if name in branches:
            rest = None
        case _:
            raise Refused("refused.option")
    then = branches[name]
    if then is not None:
        return name, then.check(rest)
    if rest is not None:
        raise Refused("refused.option")
    return name, None


def _sample_branch(branches: "Mapping[str, Nested | None]", name: str, rng: Rng) -> Branch:
    then = branches[name]
    return name, None if then is None else then.sample(rng)


class Prompt(Struct, omit_defaults=True):
    """A question put to one seat."""

    question: Nested
    # The seat may answer, but nobody is waiting for it.
    optional: bool = False
    # What the rule gets if the seat runs out of time; None means `question.simplest()`.
    default: Value = None
    # The host may play `default` for a seat that is away, even at a table with no move clock.
    skippable: bool = False
    # Set on reaction windows. A seat that pre-passes keeps passing while this stays the same.
    window: Value = None
    # What this seat is asked next if everyone passes. Its player may prepare that answer meanwhile.
    then: Nested | None = None

    def fallback(self) -> Value:
        return self.question.simplest() if self.default is None else self.default


def freeze(value: Value) -> Value:
    """Turn JSON's lists into the tuples that options are made of."""
    if isinstance(value, list | tuple):
        return tuple(freeze(item) for item in value)
    if isinstance(value, dict):
        return {key: freeze(item) for key, item in value.items()}
    return value
