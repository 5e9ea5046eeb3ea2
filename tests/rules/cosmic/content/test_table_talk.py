"""A scenario for each moon that acts on the table: talk, the walk and the cheat."""

import pytest

from rules.cosmic.game import GAME
from tests.rules.cosmic.table import (
    ALLIED,
    BLUE,
    GOLD,
    GREEN,
    RED,
    START,
    Table,
)


def on(moon, seat=RED, **scene):
    return Table(on={moon: (seat, 1)}, **scene)


def faults(moon, line):
    return len(on(moon).say(RED, line).state.faults)


def test_mimos_allows_only_emoji_and_punctuation():
    assert [faults("mimos", line) for line in ("👍 ?!", "k", "a" * 41, "a" * 400)] == [0, 1, 2, 3]


def test_cantor_wants_every_line_sung():
    lines = "~heeelp~", "♪ à l'AÏÏIDE ♪", "~help~", "heeelp"
    assert [faults("cantor", line) for line in lines] == [0, 0, 1, 1]


def test_tacita_forbids_any_line():
    assert [faults("tacita", line) for line in ("👍", "." * 41)] == [1, 2]


def test_yesno_forbids_whole_words_in_both_languages():
    assert [faults("yesno", line) for line in ("nothing, nonsense", "Ouais !", "NÖ")] == [0, 1, 1]


def test_mancina_allows_only_the_left_hand():
    assert [faults("mancina", line) for line in ("Très bref, 3 bases !", "hello")] == [0, 1]


def test_decorum_forbids_slang_and_lets_other_lines_be_called_out():
    assert faults("decorum", "OK then") == 1
    assert "call_out" in on("decorum").say(RED, "Poppycock.").asides(GREEN)


def test_sanite_forbids_smoking_and_sends_foreign_bases_home():
    assert [faults("sanite", line) for line in ("parfum", "I fumble", "Je FUME")] == [0, 0, 1]
    t = on("sanite", bases={RED: ["p21"]}).fight(20, 4).say(RED, "a cigarette?")
    t.answer(GOLD, "penalty", "card").finish()
    assert (t.state.foreign_bases(RED), t.lost(RED), len(t.hand(RED))) == ([], 0, 3)


def test_dictus_wants_a_new_rare_word_and_locks_until_one_stands():
    assert [faults("dictus", line) for line in ("a *short* one", "no stars", "*zeugmatic*")] == [
        1, 1, 0,
    ]  # fmt: skip
    t = on("dictus").say(RED, "how *zeugmatic*")
    assert t.moon("dictus").locks(RED)
    t.expire("call")
    assert not t.moon("dictus").locks(RED)
    assert len(t.say(RED, "so *Zeugmatic*").state.faults) == 1


def test_prismatique_wants_rhymes_and_locks_until_one_in_atic():
    lines = "no slash", "same word / same word", "I bring / a string"
    assert [faults("prismatique", line) for line in lines] == [1, 1, 0]
    t = on("prismatique").say(RED, "I bring / a string")
    assert t.moon("prismatique").locks(RED) and "call_out" not in t.asides(BLUE)
    assert "call_out" in t.say(RED, "so blue / are you").asides(BLUE)
    assert not t.say(RED, "quel fanatique / si pratique").moon("prismatique").locks(RED)


def test_a_duel_costs_at_most_three_faults():
    t = on("yesno")
    for _ in range(5):
        t.say(RED, "no")
    assert len(t.fight(20, 4).finish().events("penalty")) == 3


def call_out(t, seat):
    return t.aside(seat, "call_out", t.asides(seat)["call_out"].options[0])


def test_the_neighbour_judges_a_call_out_and_each_seat_calls_once_a_duel():
    t = call_out(on("dictus").say(RED, "*elephant*").say(RED, "*umbrella*"), BLUE)
    assert "call_out" not in t.asides(BLUE) and "judge" not in t.asides(GREEN)
    assert t.aside(GOLD, "judge", True).events("fault")[0]["cause"] == "upheld"
    call_out(t, GREEN).expire("judge")
    assert len(t.state.faults) == 1 and not t.moon("dictus").locks(RED)


def test_a_bot_never_judges_and_with_no_other_person_a_line_stands():
    t = call_out(on("dictus", bots=[GOLD]).say(RED, "*elephant*"), BLUE)
    assert "judge" in t.asides(GREEN)
    alone = on("dictus", bots=[BLUE, GREEN, GOLD]).say(RED, "*elephant*")
    assert not alone.moon("dictus").locks(RED)


def test_a_bot_unlocks_on_its_turn_and_sometimes_slips():
    assert not on("dictus", bots=[RED]).moon("dictus").locks(RED)
    assert not on("mimos", bots=[RED]).fight(20, 4).finish().events("fault")
    t = on("mimos", bots=[RED]).fight(20, 4)
    t.rig(cards=[5])
    assert t.finish().events("fault")[0]["cause"] == "slip"


def test_only_chat_happens_between_the_seal_and_the_reveal():
    t = Table(on={"dictus": (RED, 1), "furtiva": (GREEN, 1)}).launch().say(RED, "*elephant*")
    assert t.asides(BLUE).keys() == {"call_out", "call_out_aloud", "denounce"}
    t.until("play")
    assert (t.asides(BLUE), t.match.timers(), t.match.listens(RED)) == ({}, (), True)


def test_vafot_hides_the_table_until_the_walker_is_concerned():
    t = Table(moons=["vafot"], holds={BLUE: ["edict:plague"]}).land("vafot").again("stop")
    t.disc, heard = GREEN, len(t.events(viewer=RED))
    t.launch(4, "p21")
    assert t.view(RED) == {"me": RED, "senses": "away"} and GAME.sideline.is_deaf(t.state, RED)
    assert t.options(BLUE, "invite") == [GOLD]
    assert RED not in t.until(ALLIED).match.prompted() and len(t.events(viewer=RED)) == heard
    t.declare(BLUE, ALLIED, "edict:plague", RED).until("lose")
    assert t.view(RED)["senses"] == "table"


def test_vafot_has_no_allies_and_comes_back_on_leaving():
    t = Table(moons=["vafot"]).land("vafot").again().launch()
    assert t.until("invite").match.prompted() == (BLUE,)
    t = Table(moons=["vafot"]).land("vafot").again()
    assert t.launch([t.at("vafot")]).state.away is None


def cheater(**scene):
    return on("furtiva", GREEN, hole={GREEN: 1}, prepare=_discard_a_forty, **scene)


def _discard_a_forty(g):
    g.discard.append("attack:40")


def holdings(t):
    g = t.state
    return repr((t.hand(GREEN), g.discard, len(g.deck), g.lucre, t.view(None)["planets"]))


def denounce(t, seat, kind):
    return t.aside(seat, "denounce", {"seat": GREEN, "cheat": kind})


def test_furtiva_cheats_once_a_duel_with_no_line_in_the_log_and_no_new_round():
    t = cheater().declare(GREEN, START, "moon:furtiva", ("lucre", BLUE))
    assert (t.lucre, t.keys()) == ([5, 4, 6, 5], {"launch"})
    assert [event["kind"] for event in t.events(viewer=BLUE)] == ["duel", "disc"]
    assert t.launch().options(GREEN, ALLIED) == []


CHEATS = {
    "draw": None, "discard": "attack:40", "recover": "p21", "lucre": "bank", "sink": (BLUE, "p15"),
}  # fmt: skip


@pytest.mark.parametrize("kind", CHEATS)
def test_a_cheat_that_is_denounced_is_undone(kind):
    t = cheater().launch()
    before = holdings(t)
    t.declare(GREEN, ALLIED, "moon:furtiva", (kind, CHEATS[kind]))
    assert holdings(t) != before
    denounce(t.reveal(20, 4), GOLD, kind).skip()
    assert holdings(t) == before and t.moon("furtiva").up


def test_a_cheat_caught_again_loses_a_pawn_for_good():
    t = cheater()
    t.moon("furtiva").up = True
    denounce(t.declare(GREEN, START, "moon:furtiva", ("draw", None)), GOLD, "draw")
    assert t.launch().answer(GOLD, "lose.theirs", ["p21"]).count(GREEN, "out") == 1


def test_a_wrong_or_late_denunciation_costs_a_lucre():
    t = cheater().declare(GREEN, START, "moon:furtiva", ("draw", None))
    assert "denounce" not in denounce(t, GOLD, "sink").asides(GOLD)
    denounce(t.fight(20, 4).again().launch(1, "p12"), BLUE, "draw").until("play")
    assert (t.lucre, t.moon("furtiva").up) == ([5, 4, 7, 4], False)


def test_cheats_are_listed_when_the_game_ends():
    t = cheater(bases={RED: ["p21", "p22", "p23", "p24"]})
    t.declare(GREEN, START, "moon:furtiva", ("draw", None)).fight(20, 4).finish()
    assert t.events("secrets", None)[0]["cheats"] == ((GREEN, "draw", 1),)
