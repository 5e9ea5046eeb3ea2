import pytest

from rules.core.errors import Refused
from rules.core.flow import ask, finish, roll, seal
from rules.core.lesson import Beat, Lesson, Tutor
from rules.core.questions import Choice
from tests.rules.core.toy import Toy

HAND = Choice("hand", ("rock", "paper"))


async def bout(state):
    await ask(1, Choice("bow", ("bow",)))
    hands = await seal({0: HAND, 1: HAND})
    finish((0,), "done", hands=hands, dice=await roll(6))


def test_a_tutor_plays_the_others_and_holds_the_learner_to_the_script():
    game = Toy(bout)
    game.setup = lambda *table, **bots: None
    tutor = Tutor(game, Lesson(2, [Beat("rock", seat=1), Beat("paper", "tip")], dice=[5]))
    assert tutor.play_other() and not tutor.play_other()
    with pytest.raises(Refused, match=r"refused\.lesson"):
        tutor.answer("rock")
    tutor.answer("paper")
    assert tutor.match.outcome.about == {"hands": {0: "paper", 1: "rock"}, "dice": (5,)}
