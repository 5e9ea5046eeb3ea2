"""Caeca: a blindfolded seat plays from memory."""

from collections import Counter
from itertools import combinations, permutations
from random import Random
from zlib import crc32

import pytest

from rules.core.flow import Ask, Race
from rules.core.match import Match
from rules.core.observation import observe
from rules.core.questions import Form, Menu, Pick, Several
from rules.cosmic.game import GAME
from rules.cosmic.model.cards import in_order
from rules.cosmic.model.state import NOBODY
from tests.rules.cosmic.table import (
    ALLIED,
    BLUE,
    GOLD,
    NO_TERMS,
    PEACE,
    RED,
    START,
    Table,
    cards,
)

# Without these, any powers go together.
INCOMPATIBLE = "sorcerer", "void", "virus"


def blindfolded(**scene):
    """Red's slots hold 20, 12, 8, 4, the Compromise, and then whatever else."""
    t = Table(moons=["caeca"], **scene).until("launch")
    if RED not in t.state.bots:
        t.rig(cards=in_order(t.hand(RED)))
    return t.land("caeca").again()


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


def test_caeca_puts_a_card_in_any_slot_alike_whatever_else_is_held():
    """The ledger shows the slot that is played, so that must say nothing of the other cards."""

    def slots_of_the_twelve(*others):
        found = Counter()
        for order in permutations(cards(12, *others)):
            t = Table(moons=["caeca"], hands={RED: [12, *others]}).until("launch")
            t.rig(cards=order)
            (told,) = t.land("caeca").events("cards_numbered", RED)
            assert list(told["cards"]) == t.state.hands[RED]
            assert not t.events("cards_numbered", BLUE)
            found[told["cards"].index("attack:12")] += 1
        return found

    assert (
        slots_of_the_twelve(40, 50) == slots_of_the_twelve(4, "flare:clone") == {0: 2, 1: 2, 2: 2}
    )


def test_caeca_shuffles_a_hand_that_is_passed_and_cards_that_are_dealt_for():
    t = blindfolded(powers={BLUE: "trader"}).launch(4, "p11", BLUE)
    t.rig(cards=(mixed := ["attack:8", PEACE, "attack:20", "attack:4", "attack:12"]))
    assert t.declare(BLUE, ALLIED, "power:trader").close().state.hands[RED] == mixed

    t = blindfolded().launch(4, "p11", BLUE).reveal("slot:5", PEACE)
    t.offer(BLUE, give_cards=cards(20, 12, 4)).rig(cards=(mixed := cards(4) + cards(12, 20)))
    assert t.accept(RED).state.hands[RED][4:] == mixed


def holding(*hand, **scene):
    def put_on_blindfold(g):
        g.blind = RED

    return Table(hands={RED: hand}, prepare=put_on_blindfold, **scene)


def test_caeca_gives_up_the_slot_that_it_names_rather_than_its_twin():
    t = holding(8, 4, 8, holds={BLUE: ["edict:plague"]}).declare(BLUE, START, "edict:plague", RED)
    t.answer(RED, "lose", ["p01"] * 3).answer(RED, "plague", {"attack": "slot:3"})
    assert t.state.hands[RED] == ["attack:8", "attack:4"]

    t = holding(8, 4, 8, PEACE).launch(4, "p11", BLUE).reveal("slot:4", PEACE)
    t.offer(RED, give_cards=["slot:3"]).accept(BLUE)
    assert t.state.hands[RED] == ["attack:8", "attack:4"]

    rings = "edict:moebius_rings"
    t = holding(rings, 4, rings, "edict:moebius_sphere", hole={RED: 1})
    assert t.answer(RED, START, ["slot:3", "slot:4"]).state.hands[RED] == [rings, "attack:4"]


def in_slots(value, hand, taken):
    """An answer that names cards, as the slots that hold them."""
    if isinstance(value, dict):
        return {name: in_slots(item, hand, taken) for name, item in value.items()}
    if isinstance(value, tuple):
        return tuple(in_slots(item, hand, taken) for item in value)
    index = next(n for n, card in enumerate(hand) if card == value and n not in taken)
    taken.add(index)
    return f"slot:{index + 1}"


def from_memory(question, answer, hand):
    """The order that a person with a perfect memory gives for what they would do with eyes."""
    if question is None:
        return None
    if question.key in ("keep", "discard", "give_cards", "hand_over", "spend"):
        return in_slots(answer, hand, set())
    if isinstance(question, Form):
        return {n: from_memory(each, answer[n], hand) for n, each in question.fields.items()}
    if isinstance(question, Several):
        return tuple(declaration_from_memory(question, *each, hand) for each in answer)
    if not isinstance(question, Menu):
        return answer
    name, rest = answer
    if question.key.startswith("play") and not name.startswith("power"):
        if name.startswith("extension"):
            return "extension", in_slots((name, *rest), hand, set())
        return (name, in_slots(rest, hand, set())) if rest else in_slots(name, hand, set())
    return name, from_memory(question.branches[name], rest, hand)


def declaration_from_memory(question, source, aim, hand):
    kind, _, name = source.partition(":")
    if kind in ("power", "moon"):
        return source, from_memory(question.branches[source], aim, hand)
    return in_slots(source if kind == "edict" else f"flare:{name}", hand, set()), None


class FirstInOrder:
    """Chance that leaves two games alike, however often either draws and whatever its order."""

    def pick(self, options):
        return min(range(len(options)), key=lambda n: crc32(repr(options[n]).encode()))


@pytest.mark.parametrize("seed", range(30))
def test_caeca_can_make_any_move_of_a_whole_game_that_a_seat_with_eyes_can(seed):
    rng = Random(seed)
    moons = ["proteus", "intrusa", "ex_zapatonis", "trinitas", "extra", "antizap", "inversa"]
    moons += ["furtiva", "sextant", "mutatis", "fasme"]
    powers = [name for name in GAME.setup(4).components.powers if name not in INCOMPATIBLE]
    scene = {
        "powers": dict(enumerate(rng.sample(powers, 4))) | ({RED: "sorcerer"} if seed < 2 else {}),
        "on": dict.fromkeys(rng.sample(moons, 3), (RED, 2)),
        "moons": ["colonia", "umbra", "hecatomb", "libris"],
        "disc": None,
    }
    tables = seeing, blind = Table(**scene), Table(**scene)
    held = rng.sample([card for card in seeing.state.inventory.faces if card[0] in "ef"], 10)
    for t in tables:
        t.state.hands[RED] += held
        t.state.blind = RED if t is blind else None
        t.state.phase = "turn"
        t.match = Match(GAME, t.state, FirstInOrder())
    for _ in range(150):
        if seeing.match.outcome:
            break
        play_both(seeing, blind, rng)
        assert not blind.events("blunder")
        assert public_events(blind) == public_events(seeing)
        assert blind.hand(RED) == seeing.hand(RED)
        for t in tables:
            t.match.take_happenings()


def public_events(t):
    """In no order, since a blindfolded main's play is laid last."""
    return Counter(map(repr, t.events(viewer=None)))


def play_both(seeing, blind, rng):
    match, hand = seeing.match, blind.state.hands[RED]
    seats = match.prompted()
    if isinstance(match.request, Race):
        seats = [rng.choice(seats)]
    answers = {seat: seeing.question(seat).sample(rng) for seat in seats}
    if not all(seeing.allows(*each) for each in answers.items()):
        return
    orders, aims = dict(answers), []
    if RED in answers:
        question = seeing.question(RED)
        if isinstance(question, Several) and answers[RED]:
            # A card's aim is asked after the others' declarations, which could change it.
            answers = {RED: answers[RED]}
            cards_played = [each for each in answers[RED] if each[0][:4] not in ("powe", "moon")]
            aims = [aim for source, aim in cards_played if question.branches[source]]
        orders = answers | {RED: from_memory(question, answers[RED], hand)}
    if isinstance(match.request, Ask | Race):
        seeing.play(*next(iter(answers.items())))
        blind.play(*next(iter(orders.items())))
    else:
        seeing.together(answers)
        blind.together(orders)
        blind.play(RED, *aims)
