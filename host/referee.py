"""Runs a ledger's facts through the rules. The table, a resumed save and the audit all use it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from net.codec import Malformed, decode, tidy
from net.ledger.actions import Action, Answer, Say
from net.ledger.chance import DiceAndDraws
from net.ledger.entries import (
    Committed,
    Drawn,
    Fact,
    Header,
    Played,
    Revealed,
    Skipped,
    Terms,
    TimerExpired,
)
from net.ledger.ledger import Ledger
from rules.core.errors import Refused
from rules.core.flow import Answered, Countdown, Expired, Gather, Seal
from rules.core.game import Game, Setup
from rules.core.library import load_game
from rules.core.match import Aside, Closed, Lapsed, Match, Said


def set_up(terms: Terms, seats: int, bots: Iterable[int] = ()) -> tuple[Game[Any, Any], Setup[Any]]:
    game = load_game(terms.game, terms.edition)
    return game, game.setup(seats, terms.options, terms.components, terms.edition, bots)


class Referee:
    """A fact that the rules forbid raises `Refused`, and changes nothing."""

    def __init__(self, header: Header, secret: bytes) -> None:
        bots = (seat for seat, member in enumerate(header.members) if member.bot)
        self.game, self.setup = set_up(header.terms, len(header.members), bots)
        self.match: Match[Any] = Match(self.game, self.game.start(self.setup))
        self._clock = header.terms.clock
        self._secret = secret

    def follow(self, fact: Fact, ledger: Ledger, actions: Sequence[Action | None] = ()) -> None:
        """`ledger` has admitted the fact. `actions` are the private ones that it stands for."""
        if isinstance(fact, Played):
            self.play(actions, fact.late)
        elif isinstance(fact, TimerExpired | Skipped):
            self.lapse(fact)
        elif isinstance(fact, Committed):
            self._check_commitments(ledger)
        elif isinstance(fact, Revealed):
            self.reveal(ledger.choices)
        elif isinstance(fact, Drawn):
            self.supply(ledger.seed, ledger.table)

    def play(self, actions: Sequence[Action | None], late: bool = False) -> None:
        match, first = self.match, actions[0]
        if first and len(actions) == 1 and not late:
            seat, deed = first.seat, first.deed
            if isinstance(deed, Say):
                return match.apply(Said(seat, deed.text))
            if isinstance(deed, Answer) and deed.prompt == match.aside_id(seat):
                return match.apply(Aside(seat, deed.value))
            if not isinstance(match.request, Gather):
                return match.apply(Answered(seat, self.answer_in(first)))
        return match.apply(Closed(self._gathered(actions, late)))

    def answer_in(self, action: Action) -> Any:
        deed = action.deed
        if not isinstance(deed, Answer) or deed.prompt != self.match.prompt_id(action.seat):
            raise Refused("refused.stale")
        return deed.value

    def lapse(self, fact: TimerExpired | Skipped) -> None:
        if isinstance(fact, TimerExpired):
            return self.match.apply(Expired(fact.timer))
        prompt = self.match.prompt(fact.seat)
        if not (prompt and (self._clock or prompt.skippable)):
            raise Refused("refused.timer")
        return self.match.apply(Lapsed(fact.seat))

    def reveal(self, choices: dict[int, bytes]) -> None:
        answers = {}
        for seat, choice in choices.items():
            with suppress(Malformed):  # it forfeits, as any illegal choice does
                if tidy(answer := decode(choice)) == answer:
                    answers[seat] = answer
        self.match.apply(Closed(answers))

    def supply(self, seed: bytes, table: bytes) -> None:
        if not self.match.needs_chance:
            raise Refused("refused.turn")
        self.match.supply(DiceAndDraws(seed, table, self._secret))

    def _gathered(self, actions: Sequence[Action | None], late: bool) -> dict[int, Any]:
        request = self.match.request
        if not isinstance(request, Gather) or len(actions) != len(request.prompts):
            raise Refused("refused.turn")
        timed = self._clock or any(isinstance(timer, Countdown) for timer in request.timers)
        answers = {}
        for (seat, prompt), action in zip(request.prompts.items(), actions, strict=True):
            if action and action.seat == seat:
                answers[seat] = self.answer_in(action)
            elif action or not (prompt.optional or (late and (timed or prompt.skippable))):
                raise Refused("refused.turn")
        return answers

    def _check_commitments(self, ledger: Ledger) -> None:
        match = self.match
        if not isinstance(match.request, Seal):
            raise Refused("refused.turn")
        if {*ledger.commitments, *ledger.uncommitted} != match.request.prompts.keys():
            raise Refused("refused.turn")
        if any(each.prompt != match.prompt_id(seat) for seat, each in ledger.commitments.items()):
            raise Refused("refused.stale")
