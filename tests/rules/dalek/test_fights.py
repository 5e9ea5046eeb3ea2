"""Fights, their odds, and the specials that follow."""

import random
from itertools import permutations

import pytest

from rules.dalek.components import COLOURS, JOKER, in_order
from rules.dalek.dice import all_rolls, needs_of, odds, winning_payments
from rules.dalek.fight import GIVE_UP
from rules.dalek.specials import affordable
from tests.rules.dalek.table import DAVROS, dalek, fight, lives, sector, tiles, tokens

DIE = "rybgom**"
# No roll short of four jokers beats it, so all six dice are left for specials.
TOUGH = dalek("eternal-rybgo", weapon="shield")


def test_odds_on_dice_alone():
    chances = [odds(DIE, [dalek(f"drone-{COLOURS[:n]}")], None).every for n in range(7)]
    assert [round(100 * chance, 1) for chance in chances] == [82.2, 67.9, 52.4, 36.7, 21.9, 9.2, 0]
    four_alike = sum(p for dice, p in all_rolls(DIE).items() if "moment" in affordable([dice]))
    assert round(100 * four_alike, 2) == 1.78


def beats(daleks, waived, dice, held):
    """The rule, the slow way: pay each need with a die or a token, in every order."""
    printed = {colour for each in daleks for colour in each.colours} - {waived}
    doublings = [set()]
    for each in daleks:
        extra = {"shield": [each.colours], "engine": each.colours}.get(each.weapon, [""])
        doublings = [doubled | set(more) for doubled in doublings for more in extra]

    def pays(needs, left):
        if not needs:
            return True
        (face, by_token), *rest = needs
        by_die = (pays(rest, left.replace(die, "", 1)) for die in {face, JOKER} if die in left)
        return (by_token and pays(rest, left)) or any(by_die)

    dice_only = [[(face, False) for face in (JOKER, *doubled)] for doubled in doublings]
    return any(pays(needs + [(c, c in held) for c in printed], dice) for needs in dice_only)


def test_the_odds_shown_are_those_of_the_rule():
    rng = random.Random(1)

    def colours(least, most):
        return in_order(rng.sample(COLOURS, rng.randint(least, most)))

    for _ in range(25):
        weapons = rng.choices([None, None, "shield", "engine"], k=rng.randint(1, 2))
        daleks = [dalek(f"drone-{colours(1, 3)}", weapon=weapon) for weapon in weapons]
        waived, held = rng.choice([None, *COLOURS]), colours(0, 3)
        some = every = 0
        for dice, chance in all_rolls(DIE).items():
            wins = beats(daleks, waived, dice, held)
            assert bool(winning_payments(needs_of(daleks, waived), dice, held)) == wins
            every += chance * wins
            some += chance * any(beats([each], waived, dice, held) for each in daleks)
        assert odds(DIE, daleks, waived, held) == pytest.approx((some, every))


@pytest.mark.parametrize(("paid", "kept", "spare"), [("", "ry", "go*"), ("y", "r", "go**")])
def test_a_token_may_be_spent_to_keep_a_joker_for_a_special(paid, kept, spare):
    g = sector(2, 9, tokens=["y"], N2="guard-ry")
    turn = fight(g, "N2", "r***go")
    assert turn.options == {(("N2",), ""), (("N2",), "y")}
    turn.answer((("N2",), paid), "r")
    assert (tokens(g)[0], turn.question(0).about["spare"]) == (kept, (spare,))


def test_a_token_is_not_offered_for_a_joker_that_would_buy_nothing():
    g = sector(2, tokens=["y"], N2="guard-ry")
    fight(g, "N2", "rrr**b").answer("r")
    assert (tokens(g), g.daleks) == (["ry"], {})


def test_in_the_first_edition_jokers_came_before_tokens():
    g = sector(2, tokens=["y"], N2="guard-ry")
    turn = fight(g, "N2", "r***go", edition=1).answer("r")
    assert (tokens(g), turn.question(0).about["spare"]) == (["ry"], ("go*",))


def test_dice_of_the_beaten_colours_are_not_left_over():
    turn = fight(sector(1, N1="drone-r"), "N1", "rrrrr*")
    assert turn.is_over


def test_tokens_are_optional_and_only_those_of_the_tile_count():
    g = sector(2, 3, tokens=["y", "b"], N2="guard-ry")
    fight(g, "N2", "r*ggom").answer(GIVE_UP)
    assert (tokens(g), list(g.daleks)) == (["y", "b"], ["N2"])
    g = sector(2, 3, tokens=["y", "b"], N2="warrior-rb")
    assert fight(g, "N2", "r*ggom").events("miss")


def test_the_fighter_chooses_whose_token_to_spend():
    g = sector(2, 2, tokens=["y", "y"], N2="drone-y")
    fight(g, "N2", "r*ggom").answer((("N2",), "y"), 1)
    assert tokens(g) == ["yy", ""]


def test_what_the_dice_alone_beat_must_be_destroyed():
    g = sector(1, tokens=["b"], N1="drone-r", W1="drone-b")
    assert fight(g, "N1 W1", "r*ggom").options == {
        (("N1",), ""),
        (("W1",), "b"),
        (("N1", "W1"), "b"),
    }
    g = sector(1, N1="drone-r", W1="drone-b")
    assert fight(g, "N1 W1", "**ggom").options == {(("N1",), ""), (("W1",), "")}


def test_only_the_daleks_named_are_fought():
    g = sector(1, N1="drone-r", W1="drone-b")
    fight(g, "W1", "rb*gom")
    assert list(g.daleks) == ["N1"]


def test_a_reward_is_lost_when_the_supply_has_none():
    g = sector(2, 9, tokens=["", "yyyy"], N2="drone-y")
    fight(g, "N2", "y*rbgm")
    assert (tokens(g), g.daleks) == (["", "yyyy"], {})


@pytest.mark.parametrize(
    ("faces", "special", "gained"),
    [("rybrmm", "sonic1", "o"), ("ybgymm", "sonic2", "oo"), ("bgobmm", "sonic3", "ooo")],
)
def test_the_sonic_screwdriver(faces, special, gained):
    g = sector(2, N2=TOUGH)
    fight(g, "N2", faces).answer((special, "o"))
    assert tokens(g) == [gained]


def test_psychic_paper_reaches_any_intact_ally_at_its_cost():
    g = sector(2, ruins=(9,), N2=TOUGH)
    turn = fight(g, "N2", "gomrry")
    assert not turn.allows(0, ("paper_any", ("victoria", None)))
    turn.answer(("paper_any", ("torchwood", "N2")))
    assert (g.daleks, lives(g)) == ({}, [11])


def test_psychic_paper_reaches_the_ally_of_a_living_teammate():
    g = sector(1, 6, 2, lives=[12, 12, 0], N1=TOUGH)
    turn = fight(g, "N1", "om*rry")
    assert set(turn.question(0).branches["paper_friend"].branches) == {"sss"}
    turn.answer(("paper_friend", ("sss", "g")))
    assert g.waived == "g"


def test_four_alike_may_be_two_pairs():
    g = sector(1, N1=TOUGH)
    turn = fight(g, "N1", "mmmmry")
    assert turn.options == {"paper_here", "regroup", "moment", "done"}
    turn.answer(*[("paper_here", ("adf", None))] * 2)
    assert g.lords[0].neutralisers == 2


def test_a_triple_places_every_living_time_lord_but_not_the_tardis():
    g = sector(1, 2, 3, lives=[12, 0], tardis=1, N1=TOUGH)
    fight(g, "N1", "mmmrry").answer(("regroup", None), 9, 7)
    assert (tiles(g), g.tardis) == ([9, 2, 7], 1)


def test_the_moment_destroys_every_dalek_for_no_reward():
    g = sector(1, N1=TOUGH, S2="drone-m", weapons=["cutter"])
    fight(g, "N1", "mmmmry").answer(("moment", None))
    assert (g.daleks, tokens(g), len(g.armoury)) == ({}, [""], 1)


def test_a_joker_completes_a_mixed_set_but_never_dice_alike():
    assert affordable(["ry*"]) == ["sonic1"]
    assert affordable(["r*"]) == []
    assert "regroup" not in affordable(["rr**"])
    assert "paper_friend" not in affordable(["oomm"])


@pytest.mark.parametrize("order", list(permutations(["sonic1", "sonic3"])))
def test_specials_can_be_taken_in_any_order(order):
    """The one blue die and the joker each serve a different special."""
    g = sector(2, N2=DAVROS)
    fight(g, "N2", "rybgo*").answer(*[(special, "m") for special in order])
    assert tokens(g) == ["mmmm"]
