"""Bots playing a match among themselves, with no table."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from rules.core.bots import WAIT, Bot, RandomBot
from rules.core.chance import Rng
from rules.core.errors import Refused
from rules.core.flow import Answered, Ask, Expired, Gather, Outcome, Race, Seal
from rules.core.match import Aside, Closed, Input, Match, Said
from rules.core.questions import Prompt, Value
from rules.core.state import Happening, events_for

MOST_REFUSALS = 200


class Playout:
    """Chooses each next input as the bots would. `rng` decides who is quickest in a race."""

    def __init__(self, match: Match[Any], bots: Sequence[Bot[Any]], rng: Rng) -> None:
        self.match = match
        self.bots = bots
        self.rng = rng
        self.answers = 0
        self._watchers = [bot for bot in bots if bot.looks]

    def run(self) -> Outcome:
        """Play to the end."""
        while (outcome := self.play(1000)) is None:
            pass
        return outcome

    def play(self, most_inputs: int) -> Outcome | None:
        """Play to the end, or stop after that many inputs."""
        match = self.match
        if all(type(bot) is RandomBot for bot in self.bots) and not match.is_rewindable:
            self._play_at_random(most_inputs)
            return match.outcome
        for _ in range(most_inputs):
            if match.outcome:
                break
            self.show(match.take_happenings())
            match.apply(self.next_input())
        return match.outcome

    def _play_at_random(self, most_inputs: int) -> None:
        """The same game as `next_input` gives, without checking answers that are legal anyway."""
        match, rngs = self.match, [bot.rng for bot in self.bots]
        resume, state = match.resume, match.state
        for _ in range(most_inputs):
            request = match.request
            if request is None:
                return
            state.happenings.clear()
            if type(request) is Ask:
                self.answers += 1
                resume(request.prompt.question.sample(rngs[request.seat]))
            elif type(request) is Race:
                resume(self._race(request) if request.vet else self._random_race(request))
            else:
                assert type(request) is Gather or type(request) is Seal
                prompts = request.prompts
                self.answers += len(prompts)
                resume({seat: each.question.sample(rngs[seat]) for seat, each in prompts.items()})

    def _random_race(self, request: Race) -> Answered | Expired:
        """As `_race`, where no answer can be refused or put off."""
        seats = list(request.premises)
        while seats:
            seat = seats.pop(int(self.rng.random() * len(seats)))
            if prompt := request.offer(seat):
                self.answers += 1
                return Answered(seat, prompt.question.sample(self.bots[seat].rng))
        return _first_timer(request)

    def show(self, happenings: Sequence[Happening]) -> None:
        for bot in self._watchers:
            bot.observe(events_for(happenings, bot.seat))

    def next_input(self) -> Input:
        match = self.match
        request = match.request
        if self._watchers and match.game.sideline and (talk := self._aside() or self._remark()):
            return talk
        if type(request) is Ask:
            return Answered(request.seat, self._answer(request.seat, request.prompt))
        if type(request) is Race:
            return self._race(request)
        assert isinstance(request, Gather | Seal)
        prompts = request.prompts.items()
        return Closed({seat: self._answer(seat, prompt) for seat, prompt in prompts})

    def _answer(self, seat: int, prompt: Prompt) -> Value:
        bot, match = self.bots[seat], self.match
        answer = bot.answer(match.game.view(match.state, seat) if bot.looks else None, prompt)
        self.answers += answer is not WAIT
        return answer

    def _aside(self) -> Aside | None:
        for bot in self._watchers:
            if (answer := bot.interject()) is not None and (prompt := self.match.aside(bot.seat)):
                with suppress(Refused):  # the game has moved on since the bot made up its mind
                    return Aside(bot.seat, prompt.question.check(answer))
        return None

    def _remark(self) -> Said | None:
        match = self.match
        for seat in match.prompted():
            bot = self.bots[seat]
            if match.listens(seat) and (text := bot.remark(match.game.view(match.state, seat))):
                return Said(seat, text)
        return None

    def _race(self, request: Race) -> Answered | Expired:
        seats = list(request.premises)
        refusals = 0
        while seats and refusals < MOST_REFUSALS:
            seat = seats.pop(int(self.rng.random() * len(seats)))
            prompt = self.match.prompt(seat)
            if prompt is None or (answer := self._answer(seat, prompt)) is WAIT:
                continue
            try:
                return Answered(seat, self.match.check(seat, answer) if request.vet else answer)
            except Refused:
                self.answers -= 1
                refusals += 1
                seats.append(seat)
        return _first_timer(request)


def _first_timer(request: Race) -> Expired:
    if not request.timers:
        raise RuntimeError("no bot will move and no timer is running")
    return Expired(request.timers[0].name)
