from tests.rules.cosmic.bots.asking import FOUR_BASES, advice, bot_in, explained
from tests.rules.cosmic.table import (
    ALLIED,
    BLUE,
    GOLD,
    PEACE,
    RED,
    REVEALED,
    START,
    Table,
)


def test_it_plays_by_the_hand_that_it_was_shown():
    def play(shown):
        hands = {RED: [40, 12, 4], BLUE: shown}
        table = Table(hands=hands, holds={RED: ["edict:finder"]}, bases={RED: FOUR_BASES[:3]})
        table.declare(RED, START, "edict:finder", {"seat": BLUE, "card": "attack:50"})
        return advice(table.launch().until("play"), RED)[0]

    assert (play([4, 5, 6]), play([18, 19, 20])) == ("attack:12", "attack:40")


def test_what_it_remembers_gives_way_to_what_it_sees():
    table = Table(hands={RED: [50, 4], BLUE: [8, 6]}).until("launch")
    bot = bot_in(table, RED)
    shown = ("attack:50", "attack:8", "attack:6", "attack:7")
    bot.observe([{"kind": "showed", "seat": BLUE, "to": (RED,), "count": 4, "cards": shown}])
    assert bot.planner(table.view(RED)).hands_of(BLUE) == [["attack:8", "attack:6"]]


def test_it_remembers_a_flare_and_the_play_that_chronos_set_aside():
    table = Table(powers={RED: "chronos"}, holds={BLUE: ["flare:mutant"]}, hands={BLUE: [20, 4]})
    table.launch().declare(BLUE, ALLIED, "parasite:mutant").reveal(8, 20)
    table.declare(RED, REVEALED, "power:chronos").reveal(12, 4).finish()
    assert sorted(bot_in(table, GOLD).memory.known[BLUE]) == ["attack:20", "flare:mutant"]


def test_weighing_a_move_leaves_its_memory_as_the_events_made_it():
    """So that a bot rebuilt after a take-back is the bot that there was before."""
    table = Table().fight(PEACE, PEACE).until("deal")
    bot = bot_in(table, RED)
    bot.answer(table.view(RED), table.match.prompt(RED))
    assert vars(bot.memory) == vars(bot_in(table, RED).memory)


def test_it_keeps_away_from_a_prison_that_it_was_shown_in_an_earlier_window():
    def chances_at_the_prison(looks):
        table = Table(moons=["salusa_secondus"], holds={RED: ["flare:selenite"]})
        prison = table.at("salusa_secondus")
        if looks:
            table.declare(RED, START, "parasite:selenite", prison)
        scores = explained(table.until("launch"), RED).scores
        return [chance for (_, orders), chance in scores if orders["target"][0] == prison]

    assert chances_at_the_prison(looks=False)
    assert not chances_at_the_prison(looks=True)


def test_it_reckons_with_a_power_that_it_saw_in_an_earlier_duel():
    def odds(power):
        table = Table(powers={BLUE: power}, hands={RED: [50, 20, 19]}).fight(50, 4).finish()
        table.again().launch(target="p12").until("play")
        return explained(table, RED).reason.fields["odds"]

    assert odds("macron") < odds("clone") - 20


def test_what_it_has_not_seen_changes_nothing():
    def told(hand, power, moon):
        table = Table(hands={BLUE: hand}, powers={BLUE: power}, moons=[moon])
        return explained(table.until("launch"), RED), explained(table.launch().until("play"), RED)

    assert told([4, 5, 6], "clone", "basis") == told([30, 40, 50], "macron", "magma")
