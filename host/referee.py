"""Runs a ledger's facts through the rules. The table, a resumed save and the audit all use it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from net.codec import Malformed, decode, tidy
from net.ledger.actions import Action, Answer, Lapse, Say, read_action
from net.ledger.chance import DiceAndDraws
from net.ledger.entries import (
    Committed,
    Drawn,
    Fact,
    Header,
    Played,
    Revealed,
    Skipped,
    TakenBack,
    Terms,
    TimerExpired,
    Withdrawn,
)
from net.ledger.ledger import Ledger
from rules.core.errors import Refused
from rules.core.flow import Answered, Countdown, Expired, Gather, Seal
from rules.core.game import Game, Setup
from rules.core.library import load_game
from rules.core.match import Aside, Closed, Input, Lapsed, Match, Said


def set_up(terms: Terms, seats: int, bots: Iterable[int] = ()) -> tuple[Game[Any, Any], Setup[Any]]:
    game = load_game(terms.game, terms.edition)
    return game, game.setup(seats, terms.options, terms.components, terms.edition, bots)


class Referee:
    """Feeds facts to a match.

    A fact that the rules forbid raises `Refused`, and changes nothing.

    `secrets` are those of the table's hosts, in order.
    """

    def __init__(self, header: Header, ledger: Ledger, secrets: Sequence[bytes]) -> None:
        bots = (seat for seat, member in enumerate(header.members) if member.bot)
        self.game, self.setup = set_up(header.terms, len(header.members), bots)
        rewindable = header.terms.take_backs != "off"
        state = self.game.start(self.setup)
        self.match: Match[Any] = Match(self.game, state, rewindable=rewindable)
        self._terms, self._ledger, self._secrets = header.terms, ledger, secrets

    def follow(self, fact: Fact, actions: Sequence[Action | None] = ()) -> None:
        """The ledger has admitted the fact. `actions` are the private ones that it stands for."""
        if isinstance(fact, Played):
            self.play(actions, fact.late)
        elif isinstance(fact, Drawn):
            self.supply(self._ledger.rounds.seed)
        elif isinstance(fact, Committed):
            self._check_commitments()
        elif isinstance(fact, Revealed):
            self.reveal(self._ledger.seals.choices)
        elif isinstance(fact, TimerExpired | Skipped | TakenBack | Withdrawn):
            self.apply(fact)

    def play(self, actions: Sequence[Action | None], late: bool = False) -> None:
        match, first = self.match, actions[0]
        if first and len(actions) == 1 and not late:
            seat, body = first.seat, first.body
            if isinstance(body, Say):
                return self._apply(Said(seat, body.text))
            if isinstance(body, Answer) and body.prompt == match.aside_id(seat):
                return self._apply(Aside(seat, body.value))
            if not isinstance(match.request, Gather):
                return self._apply(self.input_of(first))
        return self._apply(Closed(self._gathered(actions, late)))

    def input_of(self, action: Action) -> Answered | Lapsed:
        """What an action makes of its seat's current prompt."""
        seat, body, request = action.seat, action.body, self.match.request
        if not isinstance(body, Answer | Lapse) or body.prompt != self.match.prompt_id(seat):
            raise Refused("refused.stale")
        if isinstance(body, Answer):
            return Answered(seat, body.value)
        if not (self._terms.clock or (isinstance(request, Gather) and request.timers)):
            raise Refused("refused.timer")
        return Lapsed(seat)

    def apply(self, fact: TimerExpired | Skipped | TakenBack | Withdrawn) -> None:
        """An input that the ledger holds in the open."""
        match = self.match
        if isinstance(fact, TimerExpired):
            self._apply(Expired(fact.timer))
        elif isinstance(fact, Skipped):
            prompt = match.prompt(fact.seat)
            if not (prompt and (self._terms.clock or prompt.skippable)):
                raise Refused("refused.timer")
            self._apply(Lapsed(fact.seat))
        elif self._terms.take_backs == "off":
            raise Refused("refused.turn")
        elif isinstance(fact, Withdrawn):
            match.renew_prompt(read_action(fact.action).seat)
        else:
            voters = {read_action(vote).seat for vote in fact.votes}
            if not voters >= self.must_agree_to_take_back(fact.seat):
                raise Refused("refused.turn")
            match.take_back(fact.seat)

    def must_agree_to_take_back(self, seat: int) -> set[int]:
        """The people whose signatures it takes. Bots always agree."""
        holders = self._ledger.holders
        overtaken = self.match.take_back_offer(seat).others
        asked = range(len(holders)) if self._terms.take_backs == "agreed" else overtaken
        return {seat, *(other for other in asked if not holders[other].is_played_by_bot)}

    def reveal(self, choices: dict[int, bytes]) -> None:
        answers = {}
        for seat, choice in choices.items():
            with suppress(Malformed):  # it forfeits, as any illegal choice does
                if tidy(answer := decode(choice)) == answer:
                    answers[seat] = answer
        self._apply(Closed(answers))

    def supply(self, seed: bytes) -> None:
        if not self.match.needs_chance:
            raise Refused("refused.turn")
        secret = self._secrets[len(self._ledger.hosts) - 1]
        self.match.supply(DiceAndDraws(seed, self._ledger.table, secret))

    def _apply(self, move: Input) -> None:
        """A stand-in is not counted as a bot, or a person could shed a handicap by stepping out."""
        bots = frozenset([seat for seat, holder in self._ledger.roster if holder.bot])
        self.match.apply(move, bots)

    def _gathered(self, actions: Sequence[Action | None], late: bool) -> dict[int, Any]:
        request = self.match.request
        if not isinstance(request, Gather) or len(actions) != len(request.prompts):
            raise Refused("refused.turn")
        timed = self._terms.clock or any(isinstance(timer, Countdown) for timer in request.timers)
        answers = {}
        for (seat, prompt), action in zip(request.prompts.items(), actions, strict=True):
            if action and action.seat == seat:
                if isinstance(given := self.input_of(action), Answered):
                    answers[seat] = given.answer
            elif action or not (late and (timed or prompt.skippable)):
                raise Refused("refused.turn")
        return answers

    def _check_commitments(self) -> None:
        match, seals = self.match, self._ledger.seals
        if not isinstance(match.request, Seal):
            raise Refused("refused.turn")
        if {*seals.commitments, *seals.uncommitted} != match.request.prompts.keys():
            raise Refused("refused.turn")
        for seat, commitment in seals.commitments.items():
            if commitment.commit.prompt != match.prompt_id(seat):
                raise Refused("refused.stale")
