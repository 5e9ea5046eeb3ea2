"""The decisions that mattered most, in a replay."""

import pytest

from client.records import decisions
from client.records.replay import Replay
from rules.core.bots import Advice, Bot, Reason
from rules.core.library import game_ids, load_game
from rules.core.state import REFEREE, events_for
from tests.client.commands.test_replay import on_screen, step_of, unfinished


@pytest.fixture
def judge(record_of, monkeypatch):
    """Arena's strong bot rates the last legal answer, and the later the higher. It takes notes."""
    record_of("arena")
    seen = []

    class Judge(Bot):
        def observe(self, events):
            self.events = list(events)

        def explain(self, view, prompt):
            seen.append((self.seat, view, self.events))
            best, question = prompt.question.simplest(), prompt.question
            others = {question.sample(self.rng) for _ in range(200)} - {best}
            scores = [(best, len(self.events) / 1000), *((other, 0.0) for other in others)]
            return Advice(best, Reason("event.choice_changed", {"seat": self.seat}), scores)

    monkeypatch.setattr(type(load_game("arena")), "bot_types", lambda _: {"strong": Judge})
    return seen


def test_the_bot_knows_only_what_the_seat_knew_and_the_worst_moves_are_kept(judge, record_of):
    replay = Replay(record_of("arena"), "en")
    moves = decisions.moves_of(replay, [1])
    weighed = [decisions.weigh(replay, move) for move in moves]
    for (at, *_), (seat, view, events) in zip(moves, judge, strict=True):
        told = [events_for(moment.happenings, 1) for moment in replay.moments[: at + 1]]
        assert (seat, view) == (1, replay.moments[at].views[1])
        assert events == [event for some in told for event in some]
    mistakes = [each for each in weighed if each and not each.agrees]
    first, second, third = decisions.most_important(weighed)
    assert first in mistakes and second in mistakes and third == mistakes[-1]
    assert min(second.at - first.at, third.at - second.at) >= decisions.STEPS_APART


def test_a_key_goes_to_each_decision_in_turn_from_its_seat(judge, record_of, paravent):
    path = record_of("arena")
    printed = paravent("replay", path, "--plain", "--decisions").out
    steps = [int(line.split()[1][:-1]) for line in printed.splitlines() if line.startswith("Step")]
    assert len(steps) == 3 and printed.count("The strong bot would choose") == 3

    async def script(screen):
        for number in (1, 2, 3, 1):
            await screen.press("d")
            await screen.until(lambda number=number: f"Decision {number} of 3." in screen.text)
            assert step_of(screen) == steps[number - 1] and "As Bot " in screen.lines[0]
            assert "The strong bot would choose" in screen.text
        await screen.press("right")
        assert "Decision " not in screen.text

    on_screen(Replay(path, "en", whole=False), script)


def test_an_unfinished_game_is_not_gone_over(paravent, tmp_path):
    assert "has ended" in paravent("replay", unfinished(tmp_path), "--decisions").out


@pytest.mark.parametrize("game", game_ids())
def test_each_games_strong_bot_weighs_a_decision_that_can_be_worded(game, record_of):
    replay = Replay(record_of(game), "fr", whole=False)
    for _ in range(150):
        replay.load_entry()
    moves = decisions.moves_of(replay, decisions.seats_to_review(replay, REFEREE))
    decision = next(filter(None, (decisions.weigh(replay, move) for move in moves)))
    assert all(decisions.describe(replay, decision))
