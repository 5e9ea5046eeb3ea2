"""Sets a table for a worked example: arrange a state, rig chance, play, look."""

from rules.core.chance import Rigged
from rules.core.errors import Refused
from rules.core.flow import Answered, Expired
from rules.core.match import Closed, Match
from rules.core.state import REFEREE, events_for


class Scene:
    def __init__(self, game, state, dice=(), cards=()):
        self.state = state
        self.chance = Rigged(dice, cards)
        self.match = Match(game, state, self.chance)

    def rig(self, dice=(), cards=()):
        self.chance.dice.extend(dice)
        self.chance.cards.extend(cards)

    def question(self, seat):
        prompt = self.match.prompt(seat)
        return prompt and prompt.question

    def play(self, seat, *answers):
        for answer in answers:
            self.match.apply(Answered(seat, answer))

    def together(self, answers=None):
        """Close a gather or a seal."""
        self.match.apply(Closed(answers or {}))

    def expire(self, prefix):
        (name,) = [timer.name for timer in self.match.timers() if timer.name.startswith(prefix)]
        self.match.apply(Expired(name))

    def allows(self, seat, answer):
        try:
            self.match.check(seat, answer)
        except Refused:
            return False
        return True

    def events(self, kind=None, viewer=REFEREE):
        events = events_for(self.state.happenings, viewer)
        return [event for event in events if kind in (None, event["kind"])]
