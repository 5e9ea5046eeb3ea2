"""The beat, and which windows are held at all."""

import pytest

from rules.core.flow import Ask, Gather, Seal
from tests.rules.cosmic.table import ALLIED, BLUE, GOLD, GREEN, RED, REVEALED, START, Table


@pytest.mark.parametrize(("typed", "seconds"), [(None, 2.5), ("0.1", 0.1), ("10", 10)])
def test_a_round_lasts_one_beat_that_anyone_can_hold(typed, seconds):
    t = Table(options=typed and {"window": typed})
    (beat,) = t.match.timers()
    assert (beat.seconds, beat.stretch, beat.among_people) == (seconds, 60, True)
    assert t.match.awaited() == [RED, BLUE, GREEN, GOLD]


def test_a_play_that_has_become_usable_ends_a_keep_passing():
    t = Table(powers={GREEN: "healer"}, holds={GOLD: ["edict:plague"]})
    tokens = {seat: t.match.prompt(seat).window for seat in t.state.seats}
    t.launch().until(ALLIED)
    assert {seat: t.match.prompt(seat).window for seat in t.state.seats} == tokens
    t.reveal(20, 4)
    assert [seat for seat in tokens if t.match.prompt(seat).window != tokens[seat]] == [GREEN]


def test_a_power_that_acts_wakes_the_seat_that_could_zap_it():
    t = Table(powers={RED: "virus"}, holds={BLUE: ["edict:cosmic_zap"]})
    token = t.match.prompt(BLUE).window
    assert t.launch().until(ALLIED).match.prompt(BLUE).window == token
    assert t.reveal(20, 4).match.prompt(BLUE).window != token


def test_the_mains_can_choose_their_cards_during_the_allied_window():
    t = Table(powers={RED: "sorcerer"}).launch().until(ALLIED)
    upcoming = {seat: t.match.prompt(seat).then for seat in t.state.seats}
    assert isinstance(t.skip().match.request, Seal)
    assert upcoming == {seat: t.question(seat) for seat in t.state.seats}


def test_no_card_is_prepared_once_the_oracle_has_spoken():
    t = Table(powers={RED: "oracle"}).launch().declare(RED, ALLIED, "power:oracle")
    assert t.match.prompt(BLUE).then is None


def test_what_only_a_secret_gives_a_choice_in_runs_on_the_beat():
    def request(t, key):
        return type(t.until(key).match.request), len(t.match.timers())

    four_bases = {RED: ["p21", "p22", "p23", "p24"]}
    assert request(Table(powers={RED: "clone"}).fight(4, 20), "again") == (Gather, 1)
    assert request(Table(hands={RED: ["extension:2"]}), "last_edicts") == (Gather, 1)
    assert request(Table(hands={RED: ["extension:2"]}), "keep") == (Gather, 1)
    assert request(Table(moons=["zeta_boom"]).land("zeta_boom"), "show_fifty") == (Gather, 1)
    t = Table(on={"basis": (GOLD, 1)}, bases=four_bases).fight(20, 4)
    assert request(t, "veto") == (Gather, 1)
    assert request(Table(powers={RED: "clone"}).fight(20, 4), "again") == (Ask, 0)


def test_doing_nothing_on_a_beat_keeps_flares_shows_the_fifty_and_uses_the_veto():
    assert "flare:clone" in Table(hands={RED: ["flare:clone"]}).until(START).hand(RED)
    t = Table(moons=["zeta_boom"], holds={RED: [50]}).land("zeta_boom").finish()
    assert t.moon("zeta_boom")
    t = Table(on={"veto": (GOLD, 1)}, bases={RED: ["p21", "p22", "p23", "p24"]}).fight(20, 4)
    assert t.finish().events("vetoed") and not t.winners


def test_nobody_waits_for_a_machine_that_could_not_duel_again():
    t = Table(powers={RED: "clone"}, hands={RED: [4]}).fight(4, 20).skip()
    assert (t.state.turn, t.keys()) == (BLUE, {START})


def test_a_window_in_which_everyone_knows_that_nothing_can_be_played_is_not_held():
    def windows(*spent):
        def spend(g):
            g.discard += [f"edict:{name}" for name in spent]

        t = Table(options={"powers": "off", "moons": "none"}, prepare=spend)
        return t.keys() | t.launch().allies().keys() | t.reveal(20, 4).keys()

    assert windows() == {START, ALLIED, REVEALED}
    assert windows("plague", "finder") == {"launch", "play", REVEALED}
    assert windows("plague", "finder", "emotion_control") == {"launch", "play", "again"}
