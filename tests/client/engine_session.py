"""A session with no table behind it: seat 0 against seeded bots, straight on the engine."""

import asyncio
from contextlib import suppress
from random import Random

from client.model import GameEvent, Player, Session, TableSnapshot
from rules.core.bots import WAIT
from rules.core.chance import Luck
from rules.core.errors import Refused
from rules.core.flow import Answered, Expired, Gather, Seal
from rules.core.library import load_game
from rules.core.match import Aside, Closed, Match, is_aside_id
from rules.core.observation import observe
from rules.core.questions import freeze
from rules.core.state import events_for

NAMES = ("Ada", "Bob", "Cleo", "Dan", "Eve", "Flo", "Gus", "Hal")


class EngineSession(Session):
    """The bots move as soon as the player has, so the same keys always give the same game."""

    def __init__(self, game_id, seats=None, options=None, seed=1, level="random", names=NAMES):
        super().__init__()
        game = load_game(game_id)
        seats = seats or game.info.usual_seats
        setup = game.setup(seats, options, bots=range(1, seats))
        self.match = Match(game, game.start(setup), Luck(Random(seed)))
        self.answers = []
        self._bots = {
            seat: game.bot(level, seat, setup, Random(seed + seat)) for seat in range(1, seats)
        }
        players = [Player(names[seat], bot=seat > 0) for seat in range(seats)]
        self._snapshot = TableSnapshot(game, setup, players, me=0)
        self._entries = 0
        self._play_on()

    @property
    def snapshot(self):
        return self._snapshot

    def answer(self, prompt_id, answer):
        match = self.match
        if all(asked.id != prompt_id for asked in self._snapshot.prompts):
            raise Refused("refused.turn")
        if is_aside_id(prompt_id):
            match.apply(Aside(0, answer))
        elif isinstance(match.request, Gather | Seal):
            self._close({0: match.check(0, answer)})
        else:
            match.apply(Answered(0, answer))
        self.answers.append(answer)
        self._play_on()

    def _play_on(self):
        self._look()
        while not self.match.outcome and 0 not in self.match.awaited():
            self._play_bot()
            self._look()
        self.changed()

    def _play_bot(self):
        match = self.match
        if isinstance(match.request, Gather | Seal):
            return self._close({})
        # Those who are awaited go first, or a seat with only optional moves would play for ever.
        for seat in dict.fromkeys([*match.awaited(), *match.prompted()]):
            if seat and match.prompt(seat) and (answer := self._ask(seat)) is not WAIT:
                with suppress(Refused):
                    return match.apply(Answered(seat, answer))
        return match.apply(Expired(match.timers()[0].name))

    def _close(self, given):
        theirs = {seat: self._ask(seat) for seat in self.match.prompted() if seat}
        self.match.apply(Closed(theirs | given))

    def _ask(self, seat):
        match = self.match
        return self._bots[seat].answer(match.game.view(match.state, seat), match.prompt(seat))

    def _look(self):
        snapshot, happenings = self._snapshot, self.match.take_happenings()
        for seat, bot in self._bots.items():
            bot.observe(events_for(happenings, seat))
        seen = observe(self.match, happenings, 0)
        self._entries += 1
        snapshot.log += [GameEvent(self._entries, event) for event in seen.events]
        snapshot.view, snapshot.prompts = freeze(seen.view), seen.prompts
        snapshot.awaited, snapshot.outcome = seen.awaited, seen.outcome
        snapshot.phase = "over" if seen.outcome else "playing"


# To try a board: python -m tests.client.engine_session GAME [LANG [SEATS]] [--plain]
if __name__ == "__main__":
    import sys

    from client.launch import show

    game_id, lang, seats = [*(word for word in sys.argv[1:] if word != "--plain"), "", ""][:3]
    session = EngineSession(game_id, int(seats or 0), level="strong")
    asyncio.run(show(session, lang or "en", "--plain" in sys.argv))
