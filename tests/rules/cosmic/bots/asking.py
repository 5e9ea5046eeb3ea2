"""Asking a strong bot what it would do at a scenario's table."""

from random import Random

from rules.core.bots import WAIT
from rules.cosmic.bots import StrongBot
from rules.cosmic.game import GAME

FOUR_BASES = ["p31", "p32", "p33", "p34"]


def bot_in(table, seat, seed=0):
    bot = StrongBot(seat, GAME.setup(len(table.state.seats)), Random(seed))
    bot.observe(table.events(viewer=seat))
    return bot


def advice(table, seat, seed=0):
    prompt = table.match.prompt(seat)
    answer = bot_in(table, seat, seed).answer(table.view(seat), prompt)
    return answer if answer is WAIT else table.match.check(seat, answer)


def explained(table, seat, seed=0):
    return bot_in(table, seat, seed).explain(table.view(seat), table.match.prompt(seat))


def reason_for(table, seat, lang="en"):
    words = GAME.words(lang, GAME.setup(4), ["Red", "Blue", "Green", "Gold"])
    key, fields = explained(table, seat).reason
    return words.text(key, **fields)
