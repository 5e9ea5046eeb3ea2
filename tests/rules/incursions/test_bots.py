from functools import partial
from random import Random

import pytest

from client.session.simulation import play_game
from rules.core.bots import WAIT, Reason
from rules.core.chance import Luck
from rules.core.match import Match
from rules.core.playout import Playout
from rules.incursions.game import GAME
from rules.incursions.state import Segment
from tests.rules.incursions.table import BLACK, BLUE, END, FIGHT, IDLE, Table, hero, world

THREE_RUNES = ["black", "red", "green"]


def bot(seat, seats=2, people=(), level="strong"):
    """As a table seats it: a bot that plays for a person knows of no people."""
    setup = GAME.setup(seats, bots=set(range(seats)).difference(people))
    made = GAME.bot(level, seat, setup, Random(0))
    made.people = frozenset(() if seat in people else people)
    return made


def answer(table, seat, **how):
    return bot(seat, table.state.seats, **how).answer(table.view, table.match.prompt(seat))


def play_on(table, seat, **how):
    """The bot's moves, until it waits or its turn is over."""
    moves = []
    while not table.ending and table.question(seat) and END not in moves:
        if (move := answer(table, seat, **how)) is WAIT:
            break
        table.play(seat, move)
        moves.append(move)
    return moves


@pytest.mark.parametrize("level", ["casual", "strong"])
def test_a_bot_defuses_a_city_that_is_about_to_break_out(level):
    table = Table(cubes={"MAR": 3, "UBE": 1, "TAL": 1}, invasions=1)
    table.state.threats.remove("MAR")
    table.state.threats.stack(["MAR"])
    assert play_on(table, 0, people=[1], level=level)[:2] == [("road", "MAR"), FIGHT]


def test_it_fetches_the_last_card_and_forges():
    heroes = hero("wizard", hand="ANG COU LYO ART"), hero("smith", "MAR", "MAR")
    table = Table(*heroes, runes=list(THREE_RUNES))
    assert ("take", ("MAR", 1)) in play_on(table, 0, people=[1])
    assert table.ending == "runes"


@pytest.mark.parametrize("level", ["casual", "strong"])
def test_it_ends_its_turn_only_after_every_person(level):
    table = Table(hero("wizard", actions=0))
    assert answer(table, 0, people=[1], level=level) is WAIT
    table.play(1, END)
    assert answer(table, 0, people=[1], level=level) == END


def test_it_moves_another_bots_pawn_but_never_a_persons():
    def stranded():
        heroes = hero("noble", hand="pegasus"), hero("smith", "AZU", BLUE)
        return Table(*heroes, runes=list(THREE_RUNES))

    with_bot, with_person = stranded(), stranded()
    with_bot.play(1, END)
    play_on(with_bot, 0)
    play_on(with_person, 0, people=[1])
    assert with_bot.at(1) != with_person.at(1) == "AZU"


def test_the_bot_with_the_best_plan_goes_first():
    table = Table(hero("wizard", "AZU"), hero("fence", hand=BLACK))
    assert answer(table, 0) is WAIT
    assert play_on(table, 1)[-1] == END
    assert table.state.runes == ["black"]
    assert answer(table, 0) is not WAIT


def test_a_hint_does_not_wait_for_the_bots():
    table = Table(hero("wizard", "AZU"), hero("fence", hand=BLACK))
    assert table.allows(0, answer(table, 0, people=[0]))


def test_it_discards_what_no_rune_needs():
    table = Table(hero("wizard", "KIS", "SAL ERE PRA MID COU GIS ART MAG"), runes=["red"])
    assert answer(table, 0) == ("discard", "MAG")


def test_it_puts_off_the_worst_omens():
    table = Table(hero("smith", hand="divination"), cubes={"AZU": 3, "K8P": 2})
    table.rig(cards=IDLE)
    table.play(0, ("divination", None))
    assert answer(table, 0)[-2:] == ("K8P", "AZU")


def test_it_keeps_quiet_night_for_a_danger():
    for cubes, expected in ((1, END), (3, ("quiet", None))):
        table = Table(hero("smith", hand="quiet", actions=0), cubes={"AZU": cubes, "MAG": cubes})
        for city in ("AZU", "MAG"):
            table.state.threats.remove(city)
        table.state.threats.stack(["AZU", "MAG"])
        assert answer(table, 0) == expected


def threatened(*heroes):
    """Marienburg is full, and its card is the next to be drawn."""
    table = Table(*heroes, cubes={"MAR": 3})
    table.state.threats.remove("MAR")
    table.state.threats.stack(["MAR"])
    return table


def test_it_puts_off_its_draws_while_a_teammate_defuses_them():
    table = threatened(hero("wizard", "AZU", actions=0), hero("fence"))
    assert answer(table, 0) is WAIT
    assert play_on(table, 1)[:2] == [("road", "MAR"), FIGHT]
    assert answer(table, 0) == END


def test_it_plays_quiet_night_for_a_teammates_draws_after_its_own_turn():
    ended = hero("wizard", "AZU", "quiet", actions=0, ended=True)
    table = threatened(ended, hero("fence", "AZU"))
    assert answer(table, 0) == ("quiet", None)


def test_it_does_not_end_while_a_persons_incursions_wait():
    table = Table(hero("wizard", actions=0), hero("fence", hand=f"{BLACK} COU GIS"))
    table.strike("KIS", seat=1)
    assert answer(table, 0, people=[1]) is WAIT


@pytest.mark.parametrize(("people", "flies"), [((), True), ((1,), False)])
def test_it_does_not_spend_a_card_that_a_person_is_collecting(people, flies):
    table = threatened(hero("wizard", "AZU", "MAR"), hero("fence", "AZU", "COU GIS", ended=True))
    assert (("seasons", "MAR") in play_on(table, 0, people=people)) == flies


def test_it_discards_anything_else_before_what_a_person_is_collecting():
    mine = hero("wizard", "KIS", "SAL ERE PRA MID KAD ZHU AZU MAG")
    table = Table(mine, hero("fence", hand="TOB BIL"))
    assert answer(table, 0, people=[1]) != ("discard", "MAG")


def test_it_keeps_one_event_at_a_time_in_the_first_edition():
    wizard = hero("wizard", stored="pegasus")
    table = Table(wizard, discards=["quiet", "divination", "fervour"], edition=1)
    made = bot(0, people=[1])
    advice = made.explain(table.match.game.view(table.state, 0), table.match.prompt(0))
    assert all(table.allows(0, move) for move, _ in advice.scores)


@pytest.mark.parametrize("level", ["casual", "strong"])
def test_it_follows_a_suggestion_even_while_it_would_wait(level):
    table, made = Table(hero("wizard", actions=0)), bot(0, people=[1], level=level)
    made.suggest(END)
    assert [made.answer(table.view, table.match.prompt(0)) for _ in range(2)] == [END, WAIT]


@pytest.mark.parametrize(
    ("arrangement", "move"),
    [
        ({"segments": [Segment(1, False)]}, END),
        ({"discards": ["ANG", "COU", "LYO", "ART", "GIS", "MOU", "MON"]}, ("seasons", "MAR")),
    ],
)
def test_it_refuses_a_suggestion_that_loses_the_game(arrangement, move):
    table = Table(hero("wizard", "AZU", "MAR"), **arrangement)
    made = bot(0, people=[1])
    made.suggest(move)
    assert made.answer(table.view, table.match.prompt(0)) != move
    assert made.plan() == Reason("plan.refuse")


def follows(table, move):
    made = bot(0, people=[1])
    made.suggest(move)
    answered = made.answer(table.view, table.match.prompt(0))
    assert (answered == move) != (made.plan() == Reason("plan.refuse"))
    return answered == move


@pytest.mark.parametrize(("panic", "is_followed"), [(6, True), (7, False)])
def test_it_does_not_end_its_turn_on_a_sure_eighth_outbreak(panic, is_followed):
    table = Table(hero("wizard"), cubes={"MAR": 3}, panic=panic)
    table.state.threats.remove("MAR")
    table.state.threats.stack(["MAR"])
    assert follows(table, END) == is_followed


@pytest.mark.parametrize(("actions", "is_followed"), [(2, False), (4, True)])
def test_it_takes_a_detour_only_if_the_last_actions_still_win(actions, is_followed):
    heroes = hero("wizard", "MAR", BLUE, actions=actions), hero("fence", actions=0)
    table = Table(*heroes, runes=list(THREE_RUNES), segments=[Segment(1, False)])
    assert follows(table, ("road", "MID")) == is_followed


def test_it_tells_its_plan_once():
    table, made = threatened(), bot(0, people=[1])
    told = []
    for _ in range(3):
        table.play(0, made.answer(table.view, table.match.prompt(0)))
        told.append(made.plan())
    assert told == [Reason("plan.fight", {"cities": ("MAR",)}), None, None]


def test_a_hint_says_what_its_plan_is_for_and_scores_the_other_moves():
    table = threatened()
    advice = bot(0, people=[0]).explain(table.view, table.match.prompt(0))
    scores = dict(advice.scores)
    assert (advice.answer, advice.reason) == (("road", "MAR"), ("why.fight", {"cities": ("MAR",)}))
    assert scores["road", "MAR"] == max(scores.values()) > scores["road", "UBE"] > scores[END]


def test_a_hint_sees_a_win_and_a_sure_loss():
    heroes = hero("wizard", "MAR", BLUE), hero("fence")
    table = Table(*heroes, runes=list(THREE_RUNES), segments=[Segment(1, False)])
    advice = bot(0, people=[0]).explain(table.view, table.match.prompt(0))
    scores = dict(advice.scores)
    assert (advice.reason.key, scores[advice.answer], scores[END]) == ("why.wins", 1, 0)


def test_on_the_last_day_it_lets_a_teammate_win():
    heroes = hero("wizard", actions=0), hero("fence", "MAR", BLUE)
    table = Table(*heroes, runes=list(THREE_RUNES), segments=[Segment(1, False)])
    for level in ("casual", "strong"):
        assert answer(table, 0, level=level) is WAIT
    play_on(table, 1)
    assert table.ending == "runes"


@pytest.mark.parametrize("people", [(), (0,), (0, 2)])
@pytest.mark.parametrize("levels", ["strong strong strong", "strong casual strong"])
def test_a_lost_last_day_ends_whoever_plays_the_seats(levels, people):
    state = world(hero("wizard"), hero("fence"), hero("noble"), segments=[Segment(2, False)])
    bots = [bot(seat, 3, people, level) for seat, level in enumerate(levels.split())]
    assert Playout(Match(GAME, state, Luck(Random(0))), bots, Random(0)).run().reason == "time"


def test_bots_of_all_levels_finish_a_slow_game_together():
    setup = GAME.setup(4, {"tempo": "slow"}, bots=range(4))
    bots = [partial(GAME.bot, level) for level in ("strong", "random", "casual", "strong")]
    assert play_game(GAME, setup, bots, 1)[1] > 20


def test_strong_bots_win_most_novice_games():
    setup = GAME.setup(4, bots=range(4))
    games = [play_game(GAME, setup, [partial(GAME.bot, "strong")] * 4, seed) for seed in range(3)]
    assert sum(bool(outcome.winners) for outcome, _ in games) >= 2
