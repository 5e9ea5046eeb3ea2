"""Plays a game with take-backs at random, and checks each against what was seen before."""

from typing import Any, Final

import pytest

from rules.core.errors import Refused
from rules.core.state import SPECTATOR, Viewer, events_for
from rules.core.take_back import standing_events
from rules.core.testing.run import Run, packed

_MOST_INPUTS: Final = 400


class TakeBackTrial:
    def __init__(self, run: Run) -> None:
        self.count = 0
        self._run = run
        self._words = run.game.words("fr", run.setup, ["P"] * run.seats)
        self._viewers: tuple[Viewer, ...] = (*range(run.seats), SPECTATOR)
        self._told = {viewer: events_for(run.happenings, viewer) for viewer in self._viewers}
        # Since chance was last used: who moved, and what each viewer had before that move.
        self._moves: list[tuple[int | None, list[Any]]] = []

    def play(self) -> None:
        run = self._run
        while not run.match.outcome and run.inputs < _MOST_INPUTS:
            seat = run.rng.randrange(run.seats)
            if refusal := run.match.take_back_offer(seat).refusal:
                assert self._words.text(refusal)
                with pytest.raises(Refused):
                    run.match.take_back(seat)
            if not refusal and run.rng.random() < 0.3:
                self._take_back(seat)
            else:
                self._move()

    def _move(self) -> None:
        move = self._run.next_input()
        self._moves.append((getattr(move, "seat", None), self._seen()))
        self._run.apply(move)
        self._note_events()
        if self._run.used_chance:
            self._moves.clear()

    def _take_back(self, seat: int) -> None:
        run, match = self._run, self._run.match
        movers = [mover for mover, _ in self._moves]
        assert seat in movers, "a move is offered back although chance has been used since"
        last = max(number for number, mover in enumerate(movers) if mover == seat)
        assert set(match.take_back_offer(seat).others) == set(movers[last + 1 :])
        ids = [(match.prompt_id(each), match.aside_id(each)) for each in range(run.seats)]
        run.take_back(seat)
        self._note_events()
        assert not run.used_chance
        assert self._seen() == self._moves[last][1]
        assert self._words.event(self._told[SPECTATOR][-1])
        assert all(match.prompt_id(each) > ids[each][0] for each in match.prompted())
        assert all(match.aside_id(each) < ids[each][1] for each in range(run.seats))
        del self._moves[last:]
        self.count += 1

    def _note_events(self) -> None:
        for viewer, events in self._told.items():
            events += events_for(self._run.happenings, viewer)

    def _seen(self) -> list[Any]:
        return [self._seen_by(viewer) for viewer in self._viewers]

    def _seen_by(self, viewer: Viewer) -> tuple[bytes, int]:
        seen = self._run.observe(viewer)
        prompts = [each.prompt for each in seen.prompts]
        events = len(standing_events(self._told[viewer]))
        return packed((seen.view, prompts, seen.awaited, seen.timers)), events
