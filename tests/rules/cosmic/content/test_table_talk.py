"""A scenario for each moon that acts on the table: talk, the walk, the cheat, the blindfold."""

from itertools import combinations

import pytest

from rules.core.observation import observe
from rules.core.questions import Menu, Pick
from rules.cosmic.game import GAME
from rules.cosmic.model.state import NOBODY
from tests.rules.cosmic.table import (
    ALLIED,
    BLUE,
    GOLD,
    GREEN,
    NO_TERMS,
    PEACE,
    RED,
    START,
    Table,
    cards,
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


def blindfolded(**scene):
    """Red's slots hold 20, 12, 8, 4, the Compromise, and then whatever else."""
    return Table(moons=["caeca"], **scene).land("caeca").again()


def test_caeca_shows_no_board_and_no_legal_moves():
    t = blindfolded()
    seen = observe(t.match, [], RED)
    assert seen.view == {"me": RED, "senses": "blind", "backs": 5}
    assert list(seen.prompts[0].prompt.question.branches) == [f"slot:{n}" for n in range(1, 6)]
    assert ("p11", NOBODY) in t.targets() and t.allows(
        RED, ("attack", {"target": ("p11", GOLD), "pawns": ["p35"]})
    )


def test_caeca_has_the_neighbour_make_a_wrong_move():
    t = blindfolded().launch(["p35"], "p11", BLUE)
    assert t.question(GOLD).about["behalf"] == RED
    t.play(GOLD, ("attack", {"target": ("p12", BLUE), "pawns": ["p05"]}))
    assert (t.state.duel.target, t.count(RED, "attack")) == ("p12", 1)


def test_caeca_plays_by_slot_and_unlocks_on_a_win():
    t = blindfolded().launch(4, "p11", BLUE).reveal("slot:1", 4)
    assert t.totals[0] == 24 and t.moon("caeca").locks(RED)
    assert not t.finish().moon("caeca").locks(RED)


def test_caeca_has_the_neighbour_pick_when_the_slot_holds_no_duel_card():
    t = blindfolded(holds={RED: ["edict:plague"]}).launch(4, "p11", BLUE).reveal("slot:6", 8)
    assert t.events("played", GOLD)[-1]["cards"] == ("attack:8",)
    assert t.answer(GOLD, "blind_play", "attack:4").totals == (8, 17)


def test_caeca_plays_an_extension_by_slots():
    def played(*numbers):
        t = blindfolded(holds={RED: ["extension:2"]}).launch(4, "p11", BLUE)
        return t.reveal(("extension", *[f"slot:{n}" for n in numbers]), 8)

    t = played(6, 1, 3)
    assert (t.totals[0], t.state.hands[RED]) == (32, ["attack:12", "attack:4", PEACE])
    assert played(6).totals[0] == 4
    for wrong in (played(6, 1, 2, 3), played(6, 5), played(1, 2)):
        assert wrong.keys() == {"blind_play"}


def test_caeca_plays_ex_zapatonis_and_trinitas_by_slots():
    def played(moon, *numbers):
        t = blindfolded(on={moon: (RED, 3)}).launch(4, "p11", BLUE)
        return t.reveal((f"moon:{moon}", *[f"slot:{n}" for n in numbers]), 8)

    assert played("ex_zapatonis", 2, 1).totals[0] == 20 + 12 + 4
    assert played("trinitas", 3, 1, 2).totals[0] == 20 + 12 + 8 + 4
    assert played("ex_zapatonis", 1, 2, 3).keys() == {"blind_play"}


def test_caeca_can_make_every_play_that_a_seat_with_eyes_can():
    scene = {
        "powers": {RED: "sorcerer"},
        "on": {"ex_zapatonis": (RED, 3), "trinitas": (RED, 1)},
        "hands": {RED: [20, 12, 8, PEACE, "extension:2"]},
    }

    def plays(table):
        found = set()
        for answer in every_answer(table().until("play").question(RED)):
            t = table().until("play")
            t.together({RED: answer, BLUE: "attack:4"})
            if RED in t.state.duel.plays:
                found.add((t.state.duel.plays[RED], *t.state.duel.riders))
        return found

    seeing = plays(lambda: Table(**scene).launch(4, "p11", BLUE))
    assert len(seeing) == 2 * (4 + 7 + 6 + 4)
    assert plays(lambda: blindfolded(**scene).launch(4, "p11", BLUE)) == seeing


def every_answer(question):
    if isinstance(question, Menu):
        for name, then in question.branches.items():
            yield from ((name, answer) for answer in every_answer(then))
    elif isinstance(question, Pick):
        for count in range(question.least, question.most + 1):
            yield from combinations(question.options, count)
    else:
        yield from question.options if question else [None]


def test_caeca_moves_its_moons_and_keeps_its_flares_from_memory():
    t = blindfolded(system=RED, disc=RED)
    assert (t.at("caeca"), 5) in t.asides(RED)["orbit"].options
    t = Table(on={"caeca": (BLUE, 1)}, hands={BLUE: ["extension:2", "flare:clone"]})
    t.state.blind = BLUE
    assert t.launch().until("keep").match.prompt(BLUE).fallback() == ("slot:2",)
    assert "flare:clone" in t.answer(BLUE, "keep", ["slot:1"]).hand(BLUE)


def test_caeca_makes_a_wrong_order_in_a_window_a_pass_and_a_right_one_count():
    t = blindfolded(holds={RED: ["edict:plague"]}).declare(RED, START, "slot:1")
    assert t.keys() == {"launch"} and not t.events("blunder", BLUE)
    t.launch(4, "p11", BLUE).declare(RED, ALLIED, "slot:6").answer(RED, "victim", GOLD)
    assert t.close().lost(GOLD) == 3


def test_caeca_plays_its_last_edicts_by_slot():
    t = Table(on={"caeca": (BLUE, 1)}, hands={BLUE: ["edict:plague"]})
    t.state.blind = BLUE
    t.launch().declare(BLUE, "last_edicts", "slot:1").answer(BLUE, "victim", GOLD)
    assert t.until(ALLIED).lost(GOLD) == 3 and not t.events("blunder")


def test_caeca_deals_from_memory():
    t = blindfolded().launch(4, "p11", BLUE).reveal("slot:5", PEACE).until("deal")
    t.play(RED, ("offer", NO_TERMS | {"give_base": "p35"}))
    assert t.state.duel.offer is None
    t.offer(RED, give_cards=["slot:2"]).accept(BLUE).finish()
    assert t.hand(RED) == cards(4, 8, 20) and not t.moon("caeca").locks(RED)


def test_a_bot_on_caeca_sees_but_its_neighbour_makes_some_launches():
    t = blindfolded(bots=[RED])
    assert t.view(RED)["senses"] == "table"
    t.rig(cards=[3])
    assert t.until("launch").match.prompted() == (GOLD,)
