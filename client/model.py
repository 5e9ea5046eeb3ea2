"""What a front end may see and do: a snapshot of the table, and a session to act through.

A live table and a lesson are both sessions. All text in a snapshot is already safe for a terminal.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from net.problem import Problem
from rules.core.bots import Reason
from rules.core.errors import RuleError
from rules.core.flow import Outcome
from rules.core.game import Game, Setup
from rules.core.observation import SeatPrompt
from rules.core.questions import Value
from rules.core.state import Event, Viewer


class Phrase(NamedTuple):
    """A text of the client's catalog, and its fields."""

    key: str
    fields: Mapping[str, Any] = {}


class GameEvent(NamedTuple):
    """An event of the game, with the number of the ledger entry that told it."""

    entry: int
    event: Event


class Chat(NamedTuple):
    name: str
    text: str
    # The one reader of a whisper.
    to: str | None = None
    # When it was said, by `time.time()`. It stands in the log among the events of that turn.
    time: float = 0


class BotPlan(NamedTuple):
    """What a co-operative bot means to do. `reason` is a text of the game's catalog."""

    name: str
    reason: Reason


class Notice(NamedTuple):
    """News of the table rather than of the game: an arrival, a pause, a lost link."""

    phrase: Phrase


class Refusal(NamedTuple):
    """Why the table turned down what this player sent. `client.i18n.messages.explain` words it."""

    error: Problem | RuleError


Line: TypeAlias = GameEvent | Chat | BotPlan | Notice | Refusal


class Player(NamedTuple):
    name: str
    bot: bool = False
    present: bool = True
    fingerprint: str = ""
    # How a guest is linked, which names the text `route.<route>`. Empty on the host's machine.
    route: str = ""
    # How well one of the host's bots plays.
    level: str = ""


class Mark(NamedTuple):
    """A player points at a spot of the board, until `until` by `time.time()`."""

    name: str
    spot: Value
    until: float


class Suggestion(NamedTuple):
    """A teammate's answer to one of this seat's prompts. It has been checked to be legal."""

    name: str
    prompt_id: int
    answer: Value


class SealedChoice(NamedTuple):
    prompt: SeatPrompt
    answer: Value


class Command(NamedTuple):
    """Something to do to the table: start, seat a bot, pause, abandon, rematch, change seats."""

    id: str
    label: Phrase
    # Asked before it is run, if it can't be undone.
    confirm: Phrase | None = None
    # The table is waiting on something that this would settle, so the screen should offer it.
    pressing: bool = False
    # A way to leave well, to offer to a player who is quitting.
    on_quit: bool = False


class HeldSeat(NamedTuple):
    """One of the seats that a program plays. A spectator's has no number."""

    seat: int | None
    log: list[Line]
    view: Mapping[str, Any]
    prompts: Sequence[SeatPrompt]
    # The link is down or the game is paused. An answer that is given now waits for that to end.
    is_on_hold: bool = False


class GameResult(NamedTuple):
    winners: list[str]
    reason: str
    record: Path
    verdict: str
    # How many the audit read.
    entries: int


@dataclass
class TableSnapshot:
    game: Game[Any, Any]
    # In the lobby, this is for a full table.
    setup: Setup[Any]
    # By seat. In the lobby, those who have come so far.
    players: Sequence[Player]
    # The seat shown. A person who holds several is moved to one that is awaited.
    me: Viewer
    phase: Literal["lobby", "playing", "over"] = "playing"
    # Empty until the first deal. Replaced, never changed in place.
    view: Mapping[str, Any] = field(default_factory=dict)
    # What `me` may answer now: the flow's prompt, then the sideline's. Answered ones are left out.
    prompts: Sequence[SeatPrompt] = ()
    awaited: Sequence[int] = ()
    # Only ever appended to, until `me` changes or a rematch begins: then it is a new list.
    log: list[Line] = field(default_factory=list)
    # Where in `log` the lines begin that this player missed while away, if any.
    missed_from: int | None = None
    # When each running timer ends, by `time.time()`. "clock" is the move clock, and the others
    # are worded by `Words.timer`.
    deadlines: Mapping[str, float] = field(default_factory=dict)
    # Why nothing can be played just now: a pause, a lost link, a full disk, a missing player.
    held_up: Phrase | None = None
    # Each vote under way, and who has yet to agree.
    open_votes: Sequence[Phrase] = ()
    # A few words on the fairness checks, for the status line; and the details, a line each.
    fairness: Phrase | None = None
    fairness_details: Sequence[Phrase] = ()
    # A check failed.
    alarmed: bool = False
    # For the hosting player: what to pass on, and lines on who can reach the table.
    invite: str = ""
    watch_invite: str = ""
    reach: Sequence[Phrase] = ()
    port: int | None = None
    save: Path | None = None
    spectators: int = 0
    # The table's own rules, where they are not the usual ones. Taking a seat agrees to them.
    terms: Sequence[Phrase] = ()
    # What `me` has sealed, until the choices are opened.
    sealed: SealedChoice | None = None
    # Why the command `take_back` is not on offer.
    take_back_refusal: Phrase | None = None
    # The people who have yet to run the command `ready`. Nothing counts down until they have.
    unready: Sequence[int] = ()
    # The person who must now take the keyboard. Until the command `lift_curtain`, the snapshot
    # holds no view, prompt or log.
    curtain: str | None = None
    # Those to whom `me` may whisper. The host's machine can read whispers.
    whisper_to: Sequence[str] = ()
    hints_allowed: bool = True
    marks: Sequence[Mark] = ()
    # The seats to which `me` may suggest a move now, and the prompt of the one being followed.
    teammates: Sequence[int] = ()
    teammate_prompt: tuple[int, SeatPrompt] | None = None
    suggestions: Sequence[Suggestion] = ()
    # A lesson's guidance, already worded.
    tip: str = ""
    # None in a game that was abandoned.
    outcome: Outcome | None = None
    record: Path | None = None

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]


class Observable:
    """Calls its watchers back whenever it has changed."""

    def __init__(self) -> None:
        self._watchers: list[Callable[[], None]] = []

    def watch(self, on_change: Callable[[], None]) -> None:
        self._watchers = [*self._watchers, on_change]

    def unwatch(self, on_change: Callable[[], None]) -> None:
        self._watchers = [each for each in self._watchers if each != on_change]

    def changed(self) -> None:
        for on_change in self._watchers:
            on_change()


class Session(Observable, ABC):
    """Call it from the event loop's thread only. No call blocks."""

    # Someone else's machine runs the rules, so the picture may hold anything at all.
    is_remote = False

    @property
    @abstractmethod
    def snapshot(self) -> TableSnapshot: ...

    @abstractmethod
    def answer(self, prompt_id: int, answer: Value) -> None:
        """Raises `Refused` if the question rules it out. A later refusal comes in the log."""

    def say(self, text: str, to: str | None = None) -> None:
        """To everyone, or as a whisper to one of `whisper_to`. A refusal comes in the log."""
        self.snapshot.log.append(Chat(self.snapshot.names[self.snapshot.me or 0], text, to))
        self.changed()

    def point(self, spot: Value) -> None:
        """Marks a spot on the others' boards. `spot` is plain data that the board understands."""
        raise Problem("alone")

    def follow(self, teammate: int | None) -> None:
        """Asks for one of `teammates`' prompts, which then stays current in the snapshot."""
        raise Problem("alone")

    def suggest(self, teammate: int, prompt_id: int, answer: Value) -> None:
        raise Problem("alone")

    def commands(self) -> Sequence[Command]:
        return ()

    def run(self, command_id: str) -> None:
        raise KeyError(command_id)

    def run_as_shown(self, command: Command) -> None:
        """For a person, who may have taken a while to answer its question."""
        self.run(command.id)

    def farewell(self) -> Phrase | None:
        """For a player who leaves now: how to come back, or where the record is."""
        return None


class TableSession(Session):
    """A session at a real table. A program can play one, with all of its seats at once."""

    # A bot answers the prompts.
    bot_plays = False

    @property
    @abstractmethod
    def table_state(self) -> object:
        """Changes whenever the players, the commands or the invite may have, and costs little."""

    @property
    @abstractmethod
    def result(self) -> GameResult | None:
        """Of the first game to end, once it has been audited."""

    @property
    @abstractmethod
    def has_handed_over(self) -> bool:
        """The table has another host, and there is nothing left to do here."""

    @abstractmethod
    async def attach_program(self) -> None:
        """A program is ready by itself and needs no curtain. Returns once the invite is final."""

    @abstractmethod
    def held_seats(self) -> Sequence[HeldSeat]: ...

    @abstractmethod
    def answer_as(self, seat: int, prompt_id: int, answer: Value) -> None: ...

    @abstractmethod
    async def await_acceptances(self, seconds: float) -> None:
        """After the end, gives those who are back time to accept what happened without them."""

    @abstractmethod
    async def linger(self, seconds: float) -> None:
        """After the end, gives every guest time to complete its record."""
