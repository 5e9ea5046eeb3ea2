"""A bot for Robobellum Commando, which aims at the zombie whose number shows most often.

paravent simulate robobellum --bots examples/greedy_bot.py:Greedy
"""

from rules.core.bots import Bot


class Greedy(Bot):
    def answer(self, view, prompt):
        if prompt.question.key != "attack":
            return prompt.question.sample(self.rng)
        dice = view["dice"]
        target = max(view["zombies"][self.seat], key=dice.count)
        if dice.count(target) >= 3 or len(set(dice)) == 1:
            return "shoot"
        return f"aim_{target}" if target in dice else "reroll"
