"""The deal, days and nights, simultaneous play and the endings."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

from rules.core.chance import Luck
from rules.core.errors import BadSetup, Refused
from rules.core.match import Lapsed, Match
from rules.incursions.game import GAME
from rules.incursions.state import Segment
from tests.rules.incursions.table import BLACK, BLUE, END, FIGHT, FORGE, IDLE, Table, hero


@pytest.mark.parametrize(
    ("seats", "difficulty", "cards", "segments"),
    [
        (2, "novice", 4, [13, 12, 12, 12]),
        (3, "normal", 3, [10, 10, 10, 10, 9]),
        (4, "expert", 2, [9, 9, 9, 8, 8, 8]),
    ],
)
def test_the_deal(seats, difficulty, cards, segments):
    state = GAME.start(GAME.setup(seats, {"difficulty": difficulty}))
    Match(GAME, state, Luck(Random(seats)))
    assert [(each.city, len(each.hand)) for each in state.heroes] == [("ALT", cards)] * seats
    assert len({each.role for each in state.heroes}) == seats
    assert [state.cubes[city] for city in state.struck] == [3, 3, 3, 2, 2, 2, 1, 1, 1]
    assert [segment.size for segment in state.segments] == segments
    assert state.temples == ["ALT"]


def test_an_invasion_is_as_likely_anywhere_in_its_segment():
    places = Counter()
    for seed in range(400):
        table = Table(segments=[Segment(4), Segment(40)])
        table.match = Match(GAME, table.state, Luck(Random(seed)))
        table.play(0, END)
        table.play(1, END)
        draws = [event["kind"] for event in table.events() if event["kind"] in ("drew", "invasion")]
        assert draws.count("invasion") == 1
        places[draws.index("invasion")] += 1
    assert all(70 < places[place] < 130 for place in range(4))


def test_two_invasions_in_one_draw_resolve_one_after_the_other():
    table = Table(segments=[Segment(1), Segment(9)], invasions=1, struck="AZU K8P")
    table.rig(cards=["invasion", "KIS", "invasion", "BOR"])
    table.play(0, END)
    struck = [event["city"] for event in table.events("incursion")]
    assert struck[:3] == ["KIS", "BOR", "BOR"]
    assert (len(struck), table.state.panic, table.hand(0)) == (5, 1, [])


def test_an_empty_incursion_deck_is_made_again_from_its_discards():
    table = Table(struck=" ".join(GAME.start(GAME.setup(2)).atlas.ids))
    table.strike("KIS")
    assert (table.cubes, len(table.state.threats)) == ({"KIS": 1}, 46)


def test_a_turn_does_not_end_by_itself_and_unused_actions_are_lost():
    table = Table()
    table.play(0, *[("road", "MID"), ("road", "ALT")] * 2)
    assert table.moves(0) == {"end"}
    table.play(1, END)
    assert (table.moves(1), table.state.day) == (set(), 1)
    table.play(0, END)
    assert (table.view["actions"], table.state.day) == ((4, 4), 2)
    assert len(table.events("incursion")) == 4


@pytest.mark.parametrize(("early", "day"), [("off", 1), ("on", 2)])
def test_slow_play_waits_for_its_hour_unless_night_is_early(early, day):
    table = Table(options={"tempo": "slow", "early": early})
    table.play(0, END)
    table.play(1, END)
    assert table.state.day == day
    table.expire("night")
    assert table.state.day == day + 1


def test_an_absent_players_turn_can_be_ended_even_over_the_limit():
    table = Table(hero("wizard", hand=f"{BLACK} COU GIS MAG"))
    assert not table.allows(0, END)
    assert not table.allows(0, ("skip", None))
    table.match.apply(Lapsed(0))
    assert (table.state.discards[0], table.view["ended"]) == ("MAG", (True, False))
    assert (len(table.hand(0)), table.view["owing"]) == (7, ())


def overdrawn(hand=f"{BLACK} COU GIS", **arrangement):
    """Seat 0 has ended its turn with 9 cards. Kislev's is the next incursion card."""
    table = Table(hero("wizard", hand=hand), **arrangement)
    table.strike("KIS")
    return table


def test_the_new_day_waits_for_a_discard():
    table = overdrawn(options={"tempo": "slow", "early": "on"})
    table.play(1, END)
    assert (table.state.day, table.match.awaited()) == (1, [0])
    table.play(0, ("discard", "COU"), ("discard", "GIS"))
    assert (table.state.day, len(table.events("incursion"))) == (2, 4)


@pytest.mark.parametrize("by_night", [True, False])
def test_an_absent_players_discard_is_made_for_them_and_draws_no_more_cards(by_night):
    table = overdrawn(options={"timer": "5"})
    table.expire("day") if by_night else table.match.apply(Lapsed(0))
    assert (len(table.hand(0)), table.cubes["KIS"]) == (7, 1)
    assert [event["seat"] for event in table.events("drew")] == [0, 0, 1, 1][: 2 + 2 * by_night]


def test_incursions_wait_for_a_divination_that_made_room():
    table = Table(hero("wizard", hand=f"{BLACK} divination"))
    table.rig(cards=[*IDLE[:2], "KIS", "BOR", "MAG", "NUL", "TAL", "UBE"])
    table.play(0, END, ("divination", None))
    assert table.cubes == {}
    table.play(0, ("UBE", "TAL", "NUL", "MAG", "BOR", "KIS"))
    assert table.cubes == {"UBE": 1, "TAL": 1}


def test_in_the_first_edition_nothing_waited_for_a_discard():
    table = overdrawn(edition=1)
    table.play(1, END)
    assert (len(table.hand(0)), table.cubes["KIS"], table.state.day) == (9, 1, 2)


def test_simultaneous_moves_all_count_in_any_order():
    moves = {0: FIGHT, 1: FIGHT, 2: ("seasons", "BOR"), 3: ("build", None)}
    views = []
    for order in permutations(moves):
        heroes = hero("wizard"), hero("fence"), hero("smith", hand="BOR"), hero("cleric", "KIS")
        table = Table(*heroes, cubes={"ALT": 2})
        ids = [table.match.prompt_id(seat) for seat in moves]
        for seat in order:
            assert table.match.prompt_id(seat) == ids[seat]
            table.play(seat, moves[seat])
        views.append(table.view)
    assert all(view == views[0] for view in views)
    assert views[0]["actions"] == (3, 3, 3, 3)


def test_a_move_is_stale_once_its_pawn_or_its_day_has_moved():
    table = Table(hero("noble"), hero("smith", hand="quiet"), options={"timer": "1"})
    ids = [table.match.prompt_id(1)]
    table.play(0, ("lead", ("1@ALT", ("road", "TAL"))))
    ids.append(table.match.prompt_id(1))
    table.play(1, ("road", "NUL"))
    with pytest.raises(Refused):  # Wurtbad is next to both cities
        table.play(0, ("lead", ("1@TAL", ("road", "WUR"))))
    ids.append(table.match.prompt_id(1))
    table.expire("day")
    assert len({*ids, table.match.prompt_id(1)}) == 4


def test_the_fourth_rune_wins_at_once_for_everyone():
    table = Table(hero("wizard", hand=BLUE), cubes={"KIS": 3}, runes=["black", "red", "green"])
    table.play(0, FORGE)
    assert (table.ending, table.match.outcome.winners) == ("runes", (0, 1))


@pytest.mark.parametrize(("panic", "ending"), [(5, None), (6, "panic")])
def test_the_eighth_outbreak_loses(panic, ending):
    table = Table(cubes={"ALT": 3, "UBE": 3}, panic=panic)
    table.strike("ALT")
    assert (table.ending, table.state.panic) == (ending, panic + 2)


def test_a_cube_that_is_never_placed_needs_no_supply():
    blue = dict.fromkeys(("ANG", "LYO", "ART", "MOU", "MON", "BOR", "QUE", "BRI"), 3)
    table = Table(hero("hunter", "COU"), cubes=blue)
    table.strike("MAR")
    assert table.ending is None


def test_one_card_left_is_not_enough():
    table = Table(segments=[Segment(3, False)])
    table.rig(cards=IDLE)
    table.play(0, END)
    assert table.ending is None
    table.play(1, END)
    assert (table.ending, table.match.outcome.winners) == ("time", ())


@pytest.mark.parametrize("options", [{"tempo": "slow", "timer": "5"}, {"strict": "on"}])
def test_an_option_of_the_other_tempo_is_refused(options):
    with pytest.raises(BadSetup, match=r"setup\.tempo"):
        GAME.setup(4, options)
