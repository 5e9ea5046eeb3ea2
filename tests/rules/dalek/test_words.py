"""What the menu says of each choice."""

import pytest

from rules.dalek.fight import GIVE_UP
from rules.dalek.game import GAME
from rules.dalek.sector import SLOTS
from tests.rules.dalek.table import DAVROS, DONE, Turn, dalek, dalek_phase, drones, fight, sector


class Menu:
    def __init__(self, turn, lang="en"):
        setup = GAME.setup(len(turn.state.lords))
        self.words = GAME.words(lang, setup, ["Amy", "Rory", "River", "Clara"])
        self.question, self.view = turn.question(turn.asked[0]), GAME.view(turn.state, None)

    def label(self, option):
        return self.words.option(self.question, option, self.view)

    def detail(self, option):
        return self.words.detail(self.question, option, self.view)

    def warning(self, answer):
        return self.words.warning(self.question, answer, self.view)

    def closed(self):
        return self.words.closed(self.question, self.view)


def test_a_fight_shows_its_odds_with_and_without_tokens():
    turn = Turn(sector(1, 1, tokens=["", "y"], N1="guard-ry", W1="warrior-rb"), "act")
    assert Menu(turn).label("fight-N1") == "Fight N1 Guard RY★: 67.9%"
    assert Menu(turn, "fr").label("fight-N1") == "Combattre N1 Guard RJ★ : 67,9 %"
    assert (
        Menu(turn)
        .detail("fight-N1-W1")
        .startswith(
            "You need R Y B ★. 36.7% on dice alone, 52.4% with the tokens here. At least one falls"
        )
    )


def test_a_step_shows_what_waits_there():
    torch = dalek("guard-ry", weapon="blowtorch", step=2)
    prison = dalek("eternal-rybgo", weapon="prison")
    menu = Menu(Turn(sector(4, lives=[3], tokens=["r"], N2=torch, W3=prison), "move"))
    assert menu.label(2) == "2 Gallifrey · fight 67.9% · −3♥"
    assert menu.detail(2).startswith("Deadly")
    assert "Starting a turn here destroys Gallifrey." in menu.detail(1)
    assert "Temporal Prison" in menu.detail(8)
    assert menu.label(4) == "Stay on 4 Judoons"


def test_a_slot_shows_whom_it_would_shoot():
    menu = Menu(dalek_phase(sector(5, 6), "drone-r"))
    assert [menu.label(slot) for slot in ("N1", "E2")] == ["N1 (red)", "E2 (red) · shoots Rory"]


def test_what_cannot_be_done_says_why():
    assert "destroyed" in Menu(Turn(sector(1, ruins=(1,), N1="drone-r"), "act")).closed()["adf"]
    assert set(Menu(Turn(sector(1), "act")).closed()) == {"fight"}
    turn = fight(sector(2, 9, tokens=["", "bbbb"], N2="commander-ryb"), "N2", "ryb*gm")
    assert set(Menu(turn).closed()) == {"b"}


@pytest.mark.parametrize(
    ("g", "answer", "word"),
    [
        (sector(7, lives=[1], N1="drone-r"), ("torchwood", "N1"), "last life"),
        (sector(4, **drones(SLOTS[1:])), ("judoons", "r"), "last free slot"),
        (sector(5, ruins=(1,), drawn=45, N1=DAVROS), ("oods", 1), "Reality Bomb"),
        (
            sector(2, lives=[1], N2=dalek("supreme-rybo", weapon="engine")),
            ("fight-N2", None),
            "last life",
        ),
    ],
)
def test_a_ruinous_action_is_confirmed(g, answer, word):
    menu = Menu(Turn(g, "act"))
    assert word in menu.warning(answer)
    assert menu.warning(("pass", None)) is None


def test_passing_up_the_victory_is_confirmed():
    menu = Menu(fight(sector(2, tokens=["m"], N2=DAVROS), "N2", "rybgo*"))
    assert menu.warning(GIVE_UP)
    assert not menu.warning((("N2",), "m"))
    assert "win" in Menu(fight(sector(2, N2=DAVROS), "N2", "ggggry")).warning(DONE)


def test_only_laser_dice_have_colours():
    words = GAME.words("en", GAME.setup(1), "A")
    assert [words.face(1, 8), words.face(8, 8), words.face(1, 10)] == ["red", "joker", "1"]
