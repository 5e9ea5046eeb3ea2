import pytest

from rules.core.chance import Rigged
from rules.core.errors import Refused
from rules.core.flow import Answered, Countdown, Expired, ask, draw, gather, race, roll, seal
from rules.core.match import Closed, Lapsed, Match
from rules.core.observation import Observation, observe
from rules.core.questions import Choice, Prompt
from rules.core.seat_update import SeatUpdate
from rules.core.state import SPECTATOR, events_for
from rules.core.take_back import NO_MOVE, TakeBackOffer, standing_events
from tests.rules.core.toy import Notes, Toy

MOVES = ("walk", "roll", "draw", "show", "mark", "confide", "whisper", "seal", "gather")
MOVE = Choice("move", MOVES)


async def turn(state):
    """Seats 0 and 1 race for each move."""
    first = await race({0: 0, 1: 0}, lambda seat: Prompt(MOVE), [Countdown("day", 9)])
    if isinstance(first, Expired):
        return None
    state.tell(first.answer, seat=first.seat)
    match first.answer:
        case "roll":
            return await roll(6)
        case "draw":
            return await draw("abc")
        case "mark":
            state.bar_take_back()
        case "confide":
            state.confide([1], "peek", {"card": "a"})
        case "whisper":
            state.whisper([1], "hint")
        case "seal":
            return await seal({0: MOVE, 1: MOVE})
        case "gather":
            return await gather({0: Prompt(MOVE), 1: Prompt(MOVE)}, Countdown("window-1", 9))
    return first.answer


def playing(rule=turn, revealing=None, chance=None):
    game = Toy(rule)
    game.revealing_events = revealing or {"show": "take_back.played"}
    return Match(game, Notes(), chance or Rigged([3, 5], "b"), rewindable=True)


def play(match, *moves):
    for seat, answer in moves:
        match.apply(Answered(seat, answer))
    return match


def test_moves_are_taken_back_one_by_one_as_far_as_the_last_roll():
    match = play(playing(), (0, "draw"), (0, "roll"), (0, "walk"), (0, "walk"))
    match.take_back(0)
    match.take_back(0)
    assert match.state.results == ["b", (3,)]
    with pytest.raises(Refused, match=r"take_back\.dice"):
        match.take_back(0)
    assert match.position == 6
    assert play(match, (0, "roll")).state.results[-1] == (5,)


def test_those_who_moved_since_must_agree():
    match = play(playing(), (1, "walk"), (0, "walk"), (1, "walk"), (1, "walk"))
    assert match.take_back_offer(0) == TakeBackOffer(None, (1,))
    assert match.take_back_offer(1) == TakeBackOffer(None)
    match.take_back(0)
    events = events_for(match.take_happenings(), SPECTATOR)
    assert events[-1] == {"kind": "taken_back", "seat": 0, "others": (1,), "moves": 3, "undone": 3}
    assert standing_events(events) == events[:1]
    assert match.take_back_offer(0) == NO_MOVE


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Answered(1, "roll"), "dice"),
        (Answered(1, "draw"), "draw"),
        (Answered(1, "show"), "played"),
        (Answered(1, "mark"), "shown"),
        (Answered(1, "confide"), "secret"),
        (Answered(1, "whisper"), "secret"),
        (Expired("day"), "timer"),
        (Lapsed(1), "timer"),
    ],
)
def test_what_anyone_learns_makes_earlier_moves_final(move, reason):
    match = play(playing(), (0, "walk"))
    match.apply(move)
    assert match.take_back_offer(0).refusal == f"take_back.{reason}"


@pytest.mark.parametrize(("move", "reason"), [("seal", "sealed"), ("gather", "window")])
def test_a_move_can_be_taken_back_until_the_choices_that_it_opened_are_in(move, reason):
    match = play(playing(), (0, move))
    assert match.take_back_offer(0).refusal is None
    match.apply(Closed({0: "walk", 1: "walk"}))
    assert {match.take_back_offer(seat).refusal for seat in (0, 1)} == {f"take_back.{reason}"}


def test_a_move_that_waits_for_chance_is_already_final():
    match = Match(playing().game, Notes(), rewindable=True)
    play(match, (0, "walk"), (0, "roll"))
    assert match.take_back_offer(0).refusal == "take_back.chance"
    match.supply(Rigged([4]))
    play(match, (0, "walk")).take_back(0)
    assert match.state.results == ["walk", (4,)] and not match.needs_chance


def test_a_harmless_whisper_bars_nothing_and_is_forgotten_by_its_reader_alone():
    match = play(playing(revealing={"hint": None}), (0, "walk"), (0, "whisper"))
    match.take_back(0)
    happenings = match.take_happenings()
    for viewer in (0, 1, SPECTATOR):
        assert standing_events(events_for(happenings, viewer)) == [{"kind": "walk", "seat": 0}]


def test_a_game_with_secrets_that_lists_no_reveals_allows_no_take_back():
    match = play(Match(Toy(turn), Notes(), rewindable=True), (0, "walk"))
    assert match.take_back_offer(0).refusal == "take_back.never"


def test_an_offer_does_not_tell_who_made_a_silent_move():
    def silent(state):
        return race({0: 0, 1: 0, 2: 0}, lambda seat: Prompt(MOVE))

    offers = {play(playing(silent), (2, "walk"), (n, "walk")).take_back_offer(2) for n in (0, 1)}
    assert offers == {TakeBackOffer("take_back.unseen")}


def test_ids_never_repeat():
    match, ids = playing(lambda state: ask(0, MOVE)), []
    for _ in range(3):
        ids.append(match.prompt_id(0))
        ids.append(play(match, (0, "walk")).prompt_id(0))
        match.take_back(0)
    assert ids == [1, 2, 3, 4, 5, 6]


def test_a_sealed_choice_is_asked_again_under_a_new_id():
    match = play(playing(), (0, "seal"))
    before = match.prompt_id(0), match.prompt_id(1)
    match.renew_prompt(1)
    assert (match.prompt_id(0), match.prompt_id(1) - 1) == before
    assert match.take_happenings()[-1] == ({"kind": "choice_changed", "seat": 1}, None)
    with pytest.raises(Refused):
        playing().renew_prompt(0)


def test_taking_back_costs_no_more_late_in_a_long_game():
    steps = 0

    def counted(state):
        nonlocal steps
        steps += 1
        return turn(state)

    match = playing(counted)
    for _ in range(200):
        play(match, (0, "roll"), (0, "walk")).take_back(0)
    play(match, *[(0, "walk")] * 200)
    for _ in range(200):
        match.take_back(0)
    assert len(match.state.results) == 200
    assert steps < 8 * match.position


def test_an_update_carries_the_offer_only_when_it_changes():
    match = play(playing(), (0, "gather"))
    seen = observe(match, [], 0)
    assert seen.take_back == TakeBackOffer(None)
    assert seen.prompts[0].timer == "window-1" and not seen.prompts[0].is_aside
    told = SeatUpdate(b"", take_back=seen.take_back).after(Observation((), {}))
    assert SeatUpdate(b"").after(told).take_back == seen.take_back
