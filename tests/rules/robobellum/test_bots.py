"""The strong bot is optimal: its real answers are followed through every roll, with no sampling."""

import random
from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest

from rules.core.chance import Luck
from rules.core.match import Match
from rules.core.playout import Playout
from rules.core.questions import Choice, Prompt
from rules.robobellum.attack import RELOAD, SHOOT, attack_question, hit, is_critical, kept_by
from rules.robobellum.game import GAME
from rules.robobellum.solver import plan_to_win
from rules.robobellum.state import DICE, REROLLS, ZOMBIES, Commando
from tests.rules.robobellum.test_examples import solo, street

MAGAZINE = 3


@cache
def rolls(kept):
    """Each set of five dice that rolling the others can make, with its chance."""
    count = DICE - len(kept)
    made = Counter(tuple(sorted(kept + roll)) for roll in product(ZOMBIES, repeat=count))
    return [(dice, ways / 6**count) for dice, ways in made.items()]


@cache
def keeps(dice):
    return {kept for count in range(DICE + 1) for kept in combinations(dice, count)}


class Reckoner:
    """The chance of winning from each position, over real dice and without the solver's shapes."""

    def __init__(self, mode):
        self.setup = GAME.setup(1, {"mode": mode})
        self.waves = 3 if mode == "endurance" else 1
        self.bot = GAME.bot("strong", 0, self.setup, random.Random(0))
        self.plan = cache(lambda wave: plan_to_win(self.waves - wave + 1, MAGAZINE, self.waves > 1))

    def attack(self, wave, standing, ammo, by_bot):
        """One attack, played by the bot or as well as can be, then the solver's figures."""
        zombies, worth = ZOMBIES[:standing], self.plan(wave).worth
        view = {"wave": wave, "waves": self.waves, "zombies": [zombies], "ammo": [ammo]}

        def final(dice):
            if not is_critical(dice):
                if hit(dice, zombies):
                    return worth[standing - 1][ammo]
                return worth[standing][ammo - 1] if ammo else 0
            kills = min(standing, 1 + (dice[0] in zombies))
            rewards = {("kill", *zombies[:kills]): worth[standing - kills][ammo]}
            if self.waves > 1 and ammo < MAGAZINE:
                rewards[RELOAD] = worth[standing][ammo + 1]
            choice = self.bot.answer(view, Prompt(Choice("critical", tuple(rewards))))
            return rewards[choice] if by_bot else max(rewards.values())

        @cache
        def keeping(kept, rerolls):
            if len(kept) == DICE:
                return final(kept)
            return sum(chance * seeing(dice, rerolls - 1) for dice, chance in rolls(kept))

        @cache
        def seeing(dice, rerolls):
            if not rerolls:
                return final(dice)
            if not by_bot:
                return max(keeping(kept, rerolls) for kept in keeps(dice))
            prompt = Prompt(attack_question(dice, zombies))
            answer = self.bot.answer(view | {"dice": dice, "rerolls": rerolls}, prompt)
            return keeping(kept_by(prompt.question.check(answer), dice), rerolls)

        return keeping((), REROLLS + 1)


@pytest.mark.parametrize("mode", ["classic", "endurance"])
def test_no_play_beats_the_strong_bot_in_any_solo_position(mode):
    """Figures that one more attack reproduces everywhere are the game's exact values."""
    reckoner = Reckoner(mode)
    for wave, standing, ammo in product(range(1, reckoner.waves + 1), ZOMBIES, range(MAGAZINE + 1)):
        claimed = pytest.approx(reckoner.plan(wave).worth[standing][ammo], abs=1e-9)
        assert reckoner.attack(wave, standing, ammo, by_bot=False) == claimed
        assert reckoner.attack(wave, standing, ammo, by_bot=True) == claimed
    assert reckoner.plan(reckoner.waves).worth[0] == [1] * (MAGAZINE + 1)
    for wave in range(1, reckoner.waves):
        assert reckoner.plan(wave).worth[0] == reckoner.plan(wave + 1).worth[-1]


def test_the_optimum_of_classic_on_easy():
    assert plan_to_win(1, MAGAZINE, False).worth[6][3] == pytest.approx(0.441506, abs=1e-6)


def share_won(level, games):
    setup, rng = GAME.setup(1), random.Random(1)
    bots = [GAME.bot(level, 0, setup, rng)]
    matches = (Match(GAME, GAME.start(setup), Luck(rng)) for _ in range(games))
    return sum(bool(Playout(match, bots, rng).run().winners) for match in matches) / games


def test_real_games_agree_with_the_optimum():
    assert share_won("strong", 3000) == pytest.approx(0.4415, abs=0.027)  # three deviations


def test_casual_stands_between_random_and_strong():
    assert share_won("random", 500) < 0.05 < 0.35 < share_won("casual", 3000) < 0.4415


def advice_on(scene):
    bot = GAME.bot("strong", 0, GAME.setup(1), random.Random(0))
    return bot.explain(GAME.view(scene.state, 0), scene.match.prompt(0))


def test_a_hint_gives_the_true_odds_of_every_answer():
    scene, _ = solo(0, (2,), "22134")
    advice = advice_on(scene)
    scores, hits = dict(advice.scores), 1 - (5 / 6) ** 6
    assert (advice.answer, advice.reason) == (("aim_2", None), ("why.hit", {"chance": 67}))
    assert scores["aim_2", None] == scores["keep", (2, 2)] == max(scores.values())
    assert scores["aim_2", None] == pytest.approx(hits)
    assert scores[SHOOT] == 0


@pytest.mark.parametrize("level", ["casual", "strong"])
@pytest.mark.parametrize(("ammo", "follows"), [(1, True), (0, False)])
def test_a_teammate_follows_a_suggestion_unless_it_loses_the_game(level, ammo, follows):
    scene = street([Commando(ammo), Commando(3)], "12345")
    bot = GAME.bot(level, 0, GAME.setup(2), random.Random(0))
    bot.suggest(SHOOT)
    assert (bot.answer(GAME.view(scene.state, 0), scene.match.prompt(0)) == SHOOT) == follows
    assert (bot.plan() is None) == follows
    assert bot.plan() is None


def test_a_rival_ignores_suggestions():
    scene = street([Commando(3), Commando(3)], "12345", team="versus")
    bot = GAME.bot("strong", 0, GAME.setup(2, {"team": "versus"}), random.Random(0))
    bot.suggest(SHOOT)
    assert bot.answer(GAME.view(scene.state, 0), scene.match.prompt(0)) != SHOOT
