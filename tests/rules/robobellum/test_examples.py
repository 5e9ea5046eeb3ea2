"""The worked examples, then each mode."""

import pytest

from rules.core.errors import BadSetup
from rules.robobellum.attack import RELOAD, SHOOT
from rules.robobellum.game import GAME
from rules.robobellum.state import ZOMBIES, Commando
from tests.rules.scene import Scene

A, B, C = range(3)
HIT, MISS = "66612", "12345"


def faces(*rolls):
    return [int(face) for roll in rolls for face in roll]


def street(commandos, *rolls, wave=1, **options):
    """A wave under way, with the first seat to attack."""
    state = GAME.start(GAME.setup(len(commandos), options))
    state.commandos, state.wave, state.phase = commandos, wave, "attack"
    return Scene(GAME, state, faces(*rolls))


def solo(ammo, zombies, *rolls, **options):
    scene = street([Commando(ammo, zombies)], *rolls, **options)
    return scene, scene.state.commandos[0]


def last_zombies(ammo, *rolls, **options):
    """Each commando has only zombie 6 left."""
    return street([Commando(rounds, (6,)) for rounds in ammo], *rolls, **options)


def shoot(scene, *seats):
    for seat in seats:
        scene.play(seat, SHOOT)


def ammo_of(scene):
    return [commando.ammo for commando in scene.state.commandos]


@pytest.mark.parametrize("dice", ["44412", "44442"])
def test_1_three_or_four_of_a_kind_kill_one_zombie(dice):
    scene, me = solo(2, ZOMBIES, dice)
    scene.play(A, SHOOT)
    assert (me.zombies, me.ammo) == ((1, 2, 3, 5, 6), 2)


def test_2_a_triple_on_a_fallen_zombie_misses():
    scene, me = solo(2, (2,), "44422")
    assert scene.allows(A, ("keep", (2, 2)))
    scene.play(A, SHOOT)
    assert (me.zombies, me.ammo) == ((2,), 1)


def test_3_only_a_miss_with_no_ammo_loses():
    scene, me = solo(1, ZOMBIES, MISS, MISS)
    scene.play(A, SHOOT)
    assert (me.ammo, scene.match.outcome) == (0, None)
    scene.play(A, SHOOT)
    assert (scene.match.outcome.winners, scene.match.outcome.reason) == ((), "overrun")


def test_4_rerolling_a_hit_into_five_of_a_kind():
    scene, me = solo(3, ZOMBIES, "33315", "26", "33", MISS)
    scene.play(A, ("keep", (3, 3, 3)), ("aim_3", None))
    assert not scene.allows(A, ("reroll", None))
    scene.play(A, ("kill", 3, 5))
    assert me.zombies == (1, 2, 4, 6)


def test_5_five_of_a_fallen_number_kills_one_zombie_of_your_choice():
    scene, me = solo(1, (2, 5), "66666", MISS)
    scene.play(A, SHOOT)
    assert scene.question(A).options == (("kill", 2), ("kill", 5))
    scene.play(A, ("kill", 5))
    assert (me.zombies, me.ammo) == ((2,), 1)


def test_6_with_a_full_magazine_the_kill_is_compulsory():
    scene, me = solo(3, (2,), "22222", MISS, mode="endurance")
    scene.play(A, SHOOT)
    assert (scene.state.wave, me.zombies, me.ammo) == (2, ZOMBIES, 3)


def test_7_a_reload_replaces_both_kills():
    scene, me = solo(0, (1, 5), "55555", MISS, mode="endurance")
    scene.play(A, SHOOT, RELOAD)
    assert (me.zombies, me.ammo) == ((1, 5), 1)


def test_8_survival_scores_whole_waves():
    scene, _ = solo(0, (6,), MISS, wave=3, mode="survival")
    scene.play(A, SHOOT)
    assert (scene.match.outcome.about["waves"], scene.match.outcome.winners) == (2, ())


def test_9_the_poorest_ally_gains_a_round():
    scene = last_zombies((3, 2), HIT, HIT, "66", "11", MISS)
    shoot(scene, A, B)
    assert ammo_of(scene) == [3, 3]
    assert [commando.zombies for commando in scene.state.commandos] == [ZOMBIES, ZOMBIES]


def test_9_full_magazines_earn_the_next_starter_a_kill():
    scene = last_zombies((3, 3), HIT, HIT, "11", "66", MISS)
    shoot(scene, A, B)
    assert [commando.zombies for commando in scene.state.commandos] == [ZOMBIES, ZOMBIES[1:]]
    assert scene.match.awaited() == [A]


def test_10_among_the_poorest_the_last_to_finish_gains():
    scene = last_zombies((2, 1, 2), MISS, HIT, HIT, HIT, "66", "11", "11", MISS)
    shoot(scene, A, B, C, A)
    assert ammo_of(scene) == [2, 1, 2]
    assert scene.events("resupplied") == [{"kind": "resupplied", "seat": A, "ammo": 2}]


def test_10_one_fall_loses_for_the_whole_team():
    scene = last_zombies((1, 0, 2), HIT, MISS)
    shoot(scene, A, B)
    assert scene.match.outcome.winners == ()


def test_11_only_those_with_ammo_can_be_robbed():
    scene = last_zombies((3, 2, 0), HIT, HIT, HIT, "66", "11", "11", MISS, team="versus")
    shoot(scene, A, B, C)
    assert scene.question(A).options == (B, "nobody")
    scene.play(A, B)
    assert ammo_of(scene) == [3, 1, 0]


def test_12_a_fall_makes_the_wave_the_last_and_ties_share_the_win():
    scene = last_zombies((1, 3, 0), HIT, HIT, MISS, team="versus")
    shoot(scene, A, B, C)
    scene.play(A, B)
    assert (ammo_of(scene), scene.match.outcome.winners) == ([2, 2, 0], (A, B))


def test_12_nobody_wins_if_all_fall():
    scene = last_zombies((0, 0, 0), MISS, MISS, MISS, team="versus")
    shoot(scene, A, B, C)
    assert (scene.match.outcome.winners, scene.match.outcome.reason) == ((), "wiped_out")


@pytest.mark.parametrize(
    ("difficulty", "ammo"), [("easy", 3), ("medium", 2), ("hard", 1), ("deadly", 0)]
)
def test_the_difficulty_is_how_many_misses_you_survive(difficulty, ammo):
    state = GAME.start(GAME.setup(1, {"difficulty": difficulty}))
    scene = Scene(GAME, state, faces(MISS * (ammo + 1)))
    shoot(scene, *[A] * ammo)
    assert not scene.match.outcome
    shoot(scene, A)
    assert scene.match.outcome.reason == "overrun"


@pytest.mark.parametrize(
    ("mode", "wave", "won"),
    [("classic", 1, True), ("endurance", 2, False), ("endurance", 3, True), ("survival", 9, False)],
)
def test_each_mode_has_its_last_wave(mode, wave, won):
    scene, me = solo(1, (6,), HIT, MISS, wave=wave, mode=mode)
    scene.play(A, SHOOT)
    assert (scene.match.outcome is not None) == won
    assert me.ammo == 1, "a solo commando is not resupplied"


def test_a_team_wins_endurance_together():
    scene = last_zombies((0, 2), HIT, HIT, wave=3)
    shoot(scene, A, B)
    assert scene.match.outcome.winners == (A, B)


def test_a_competition_with_no_fall_is_decided_after_the_third_wave():
    scene = last_zombies((1, 2), HIT, HIT, wave=3, team="versus")
    shoot(scene, A, B)
    scene.play(A, "nobody")
    assert scene.match.outcome.winners == (B,)


def test_a_lone_survivor_must_still_clear_the_wave():
    scene = last_zombies((0, 1), MISS, MISS, HIT, team="versus")
    shoot(scene, A, B)
    assert not scene.match.outcome
    shoot(scene, B)
    assert scene.match.outcome.winners == (B,)


def test_those_tied_for_the_highest_roll_again():
    scene = Scene(GAME, GAME.start(GAME.setup(3)), faces("45", "12", "63", "22", "23", MISS))
    assert scene.match.awaited() == [C]


def test_dice_kept_earlier_may_be_rerolled():
    scene, me = solo(3, ZOMBIES, "11235", "446", "423", MISS)
    scene.play(A, ("aim_1", None), ("aim_4", None))
    assert 4 not in me.zombies


def test_the_classic_game_is_solo():
    assert GAME.setup(2).options["mode"] == "endurance"
    with pytest.raises(BadSetup, match="classic_is_solo"):
        GAME.setup(2, {"mode": "classic"})


def test_a_pack_cannot_start_with_more_than_the_magazine_holds():
    with pytest.raises(BadSetup, match="ammo, easy"):
        GAME.setup(1, components={**GAME.own_components, "magazine": 2})
