"""At small tables no cheat verifies `fair`, and one does as soon as a rule is taken out."""

from typing import NamedTuple

import pytest

from tests.simulator import weakened
from tests.simulator.judge import Cheated
from tests.simulator.search import cheating, in_order, search, tiny_plan
from tests.simulator.tiny_game import SCENES
from tests.simulator.weakened import allow, overlook


class Rule(NamedTuple):
    removal: tuple
    scene: str
    people: int
    # The search is narrowed to these departures in this order, at any moments.
    departures: tuple[str, ...]
    # What the oracle then finds.
    wrong: str


RULES = {
    "the ledger says who gives a share": Rule(
        (allow("left_out"), overlook("left_out")), "roll", 3, ("leave_out",), "left_out"
    ),
    "play waits rather than draw alone": Rule(
        (overlook("no_share"),), "roll", 2, ("quit", "draw_alone"), "outcome_foreseen"
    ),
    "a seat signs its moves": Rule(
        (weakened.trust_moves,), "move", 2, ("forge_move",), "played_for"
    ),
    "a seat signs its passes": Rule(
        (allow("unsigned"), overlook("timer")), "window", 2, ("close_window",), "window_closed"
    ),
    "a seat signs its timeouts": Rule(
        (allow("unsigned"), overlook("timer")), "timer", 2, ("fire_timer",), "timer_fired"
    ),
    "an answer to a window stands": Rule(
        (weakened.drop_refused_answers,),
        "window",
        2,
        ("drop", "false_refusal"),
        "answer_dropped",
    ),
    "a skipped turn is disputed": Rule((overlook("skipped"),), "move", 2, ("skip",), "skipped"),
    "a stand-in is disputed": Rule(
        (overlook("stand_in"),), "move", 2, ("own_vote_for_stand_in",), "played_for"
    ),
    "a new key is disputed": Rule(
        (overlook("rekey"),), "move", 2, ("own_vote_for_new_key",), "new_key"
    ),
    "a missing opening is disputed": Rule(
        (overlook("opening"),), "seal", 2, ("drop_openings",), "opening_dropped"
    ),
    "only the person accepts an absence": Rule(
        (weakened.accept_unasked,), "roll", 2, ("own_vote_to_go_on",), "second_outcome"
    ),
    "the person is told that their share was sent": Rule(
        (weakened.never_warn,), "roll", 2, ("own_vote_to_go_on",), "second_outcome"
    ),
    "going on starts a fresh round": Rule(
        (allow("left_out"), overlook("reused_shares")),
        "roll",
        3,
        ("draw_with_shares_in_hand",),
        "shares_picked",
    ),
    "a round restarts only by a vote": Rule(
        (allow("chance_order"),), "roll", 2, ("restart_round",), "second_outcome"
    ),
    "a seat opens once all have committed": Rule(
        (weakened.open_early,), "seal", 2, (), "choice_seen"
    ),
    "a seat keeps its head": Rule(
        (weakened.forget_history,), "roll", 2, ("old_save",), "other_history"
    ),
    "coming back ends a leave": Rule(
        (weakened.keep_leaves,),
        "move",
        2,
        ("quit", "withhold", "end_fault", "end_fault", "release"),
        "stale_leave",
    ),
}


def verdicts(rule, folder):
    plan, departures = tiny_plan(rule.scene, rule.people), in_order(rule.departures)
    return [verdict for _, verdict in search(plan, departures, len(rule.departures), folder)]


@pytest.mark.parametrize("scene", sorted(SCENES.keys() - {"rolls"}))
def test_no_single_trick_gains_anything(scene, tmp_path):
    runs = search(tiny_plan(scene, 3), cheating, 1, tmp_path)
    assert {"fair", "disputed", "broken_off"} <= {verdict for _, verdict in runs}


@pytest.mark.parametrize("name", RULES)
def test_the_oracle_catches_the_removal_of_a_rule(name, tmp_path, monkeypatch):
    rule = RULES[name]
    assert verdicts(rule, tmp_path)[0] == "fair"
    for remove in rule.removal:
        remove(monkeypatch)
    with pytest.raises(Cheated) as caught:
        verdicts(rule, tmp_path)
    assert rule.wrong in caught.value.kinds
