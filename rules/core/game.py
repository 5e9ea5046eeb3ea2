"""The contract that a game fulfils."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from rules.core.achievements import Achievements
from rules.core.bots import Bot, RandomBot
from rules.core.chance import Rng
from rules.core.flow import Outcome, Timer
from rules.core.info import GameInfo
from rules.core.packs import own_pack, parse_pack, typed_components
from rules.core.questions import Prompt, Value
from rules.core.state import State, Viewer
from rules.core.words import Words

if TYPE_CHECKING:
    from rules.core.lesson import Lesson

S = TypeVar("S", bound=State)
C = TypeVar("C")

# Plain data with string keys. Only the top-level fields that changed are sent, so keep apart what
# changes at different times. A field that disappears reaches the seat as None.
View: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True)
class Setup(Generic[C]):
    """All that is agreed before play. It is public."""

    seats: int
    options: Mapping[str, str]
    components: C
    edition: int
    bots: frozenset[int] = frozenset()


class Sideline(Generic[S]):
    """Table talk: what a game lets seats do beside its flow. It can neither ask nor draw."""

    def listens(self, state: S, seat: int) -> bool:
        """Whether the rules read this seat's chat now. It must be a public fact."""
        return False

    def hear(self, state: S, seat: int, text: str) -> None:
        raise NotImplementedError

    def is_deaf(self, state: S, seat: int) -> bool:
        """Whether chat is kept from this seat."""
        return False

    def prompts(self, state: S) -> Mapping[int, Prompt]:
        """Optional moves, offered beside whatever the flow asks."""
        return {}

    def answer(self, state: S, seat: int, answer: Value) -> None:
        raise NotImplementedError

    def timers(self, state: S) -> Sequence[Timer]:
        return ()

    def expire(self, state: S, timer: str) -> None:
        raise NotImplementedError


class Game(ABC, Generic[S, C]):
    """A game with state `S` and components `C`."""

    info: GameInfo
    components_type: type[C]
    words_type: type[Words[C]] = Words
    sideline: Sideline[S] | None = None
    achievements: Achievements | None = None
    # Whether a seat is ever shown or asked what another may not see.
    has_secrets: bool = True
    # By kind of event that shows what was hidden: the key of the text that refuses a take-back.
    # None for a kind that is told in private and teaches nothing. A game with secrets that leaves
    # this unset allows no take-back.
    revealing_events: Mapping[str, str | None] | None = None
    # Set by `load_game` on an earlier edition. None is today's.
    edition: int | None = None

    @abstractmethod
    def start(self, setup: Setup[C]) -> S:
        """The state before anything is dealt. Dealing needs chance, so it is the first step."""

    @abstractmethod
    def step(self, state: S) -> Awaitable[None]:
        """Play one short action or phase. Called again and again, until a rule calls `finish`."""

    @abstractmethod
    def view(self, state: S, viewer: Viewer) -> View:
        """Name what `viewer` may see."""

    def set_bots(self, state: S, bots: frozenset[int]) -> None:
        """For rules that treat bots apart: these seats are now theirs, whatever `Setup.bots` was.

        A table calls it before each step, since a seat can change hands.
        """

    def upgrade_view(self, view: View, revision: int) -> View:
        """What an unfinished record holds of an earlier `view_revision`, as today's board needs it.

        A game that was resumed may have today's views already.
        """
        return view

    def bot_types(self) -> Mapping[str, type[Bot[C]]]:
        """The `casual` and `strong` bots. A level that is left out plays at random."""
        return {}

    def lesson(self) -> "Lesson[S] | None":
        return None

    def is_cooperative(self, setup: Setup[C]) -> bool:
        """Whether all the seats win or lose together."""
        return False

    def shares_prompt(self, prompt: Prompt) -> bool:
        """Whether teammates may see this prompt, to suggest a move. Never if it holds a secret."""
        return not self.has_secrets

    def settle_options(self, seats: int, given: Mapping[str, str]) -> dict[str, str]:
        """Fill in the defaults. Override to refuse a combination with `BadSetup`."""
        return {option.key: given.get(option.key, option.default) for option in self.info.options}

    def rematch_options(self, setup: Setup[C], outcome: Outcome) -> Mapping[str, str]:
        """The options of the next game between the same players, in the same seats."""
        return setup.options

    def check_components(self, components: C) -> None:
        """Raise `packs.mistake` for what the types allow but the rules can't play."""

    @cached_property
    def own_components(self) -> Mapping[str, Any]:
        """The components that we ship, as plain data."""
        return parse_pack(own_pack(self.info.id))

    def setup(
        self,
        seats: int,
        options: Mapping[str, str] | None = None,
        components: Mapping[str, Any] | None = None,
        edition: int | None = None,
        bots: Iterable[int] = (),
    ) -> Setup[C]:
        """Check what a table asks for, or raise `BadSetup`."""
        info = self.info
        edition = (self.edition or info.edition) if edition is None else edition
        info.check_edition(edition)
        info.check_seats(seats)
        settled = self.settle_options(seats, info.check_options(options or {}))
        data = self.own_components if components is None else components
        typed = typed_components(data, self.components_type)
        self.check_components(typed)
        return Setup(seats, settled, typed, edition, frozenset(bots))

    def bot(self, level: str, seat: int, setup: Setup[C], rng: Rng) -> Bot[C]:
        return self.bot_types().get(level, RandomBot)(seat, setup, rng)

    def words(self, lang: str, setup: Setup[C], names: Sequence[str]) -> Words[C]:
        return self.words_type(self.info.id, lang, setup, names)
