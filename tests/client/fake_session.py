"""A session that the test stages by hand, with a little game of its own."""

import asyncio
import time
from inspect import signature
from typing import ClassVar

from client.boards import Board
from client.model import Command, GameEvent, Phrase, Player, Session, TableSnapshot
from client.presenter import context
from client.tui import table
from rules.core.bots import Advice, Bot, Reason
from rules.core.catalog import Catalog
from rules.core.game import Setup
from rules.core.library import game_info
from rules.core.observation import SeatPrompt
from rules.core.questions import Choice, Menu, Pick, Prompt, Several
from rules.core.words import Article, Words
from tests.client.terminal import terminal

CITIES = {"Évora": (2, 0), "Oslo": (30, 0), "Lima": (2, 4), "Quito": (30, 4), "Perth": (30, 15)}

TEXTS = {
    "timer.deal": "Deal",
    "timer.window": "Reactions",
    "end.won": "Ada has won.",
    "why.near": "{city} is nearest.",
}
WINDOW = Several("reaction", {"zap": None})
# Any text of the client's will do for what the table says.
LABEL, PAUSED, CHECKED = Phrase("draft.done"), Phrase("status.held_up"), Phrase("facts.record")


def turn(cities=("Évora", "Oslo", "Lima", "Quito"), **more):
    cards = Pick("cards", ("ace", "king", "king"), 2, 2)
    branches = {**more, "walk": Choice("city", cities), "forge": cards, "burn": None, "end": None}
    return Menu("turn", branches)


def event(text):
    return {"kind": "turn" if text.startswith("Turn") else "move", "text": text}


class FakeWords(Words):
    def __init__(self, lang, setup, names):
        Catalog.__init__(self, lang, TEXTS)
        self.game_id, self.setup, self.names = "staged", setup, names

    def event(self, event):
        return event["text"]

    def title(self, question, view):
        return f"Which {question.key}?"

    def option(self, question, option, view):
        return str(option).capitalize()

    def detail(self, question, option, view):
        return {"walk": "Follow a road."}.get(option)

    def closed(self, question, view):
        return view.get("closed", {}) if question.key == "turn" else {}

    def warning(self, question, answer, view):
        return "This loses the game." if answer == ("burn", None) else None

    def caution(self, question, answer, view):
        return "Perth is far." if answer == ("walk", "Perth") else None

    def glossary(self):
        return [Article(city, "Cities", city, f"All about {city}.") for city in CITIES]

    def rules(self):
        return "# Rules\n\n## Walking\n\nOne road at a time.\n"


class FakeBoard(Board):
    steered = frozenset({"city"})

    def draw(self, canvas, board_state):
        for city, (x, y) in CITIES.items():
            end = canvas.text(x, y, f"<{city}>")
            canvas.spot(x, y, end - x, option=city, article=city, name=f"city:{city}")
        gold = board_state.view["gold"]
        canvas.text(
            2, 2, f"gold {gold}", "yellow" if gold == board_state.before["gold"] else "changed"
        )

    def pointable(self, board_state):
        return {f"city:{city}": city for city in CITIES}

    def piles(self, board_state):
        return [Article("pile:discard", "2 cards", "The discard", "Queen\nJack")]

    def briefing(self, board_state):
        return "You are the Ferryman."

    def is_climax(self, board_state):
        return "climax" in board_state.view

    def describe(self, board_state):
        return ["Five cities.", f"You have {board_state.view['gold']} gold."]


class Adviser(Bot):
    thoughts: ClassVar = []

    def answer(self, view, prompt):
        for think in self.thoughts:
            think()
        return "walk", "Lima"

    def explain(self, view, prompt):
        return Advice(self.answer(view, prompt), Reason("why.near", {"city": "Lima"}))


class FakeGame:
    info = game_info("arena")

    def words(self, lang, setup, names):
        return FakeWords(lang, setup, names)

    def bot(self, level, seat, setup, rng):
        return Adviser(seat, setup, rng)


class FakeSession(Session):
    def __init__(self, question=None, **snapshot):
        super().__init__()
        view = {"gold": 3, "closed": {"fly": "You have no wings."}}
        facts = {"players": [Player("Ada"), Player("Bob")], "me": 0, "view": view} | snapshot
        self._snapshot = TableSnapshot(FakeGame(), Setup(2, {"first": "random"}, None, 1), **facts)
        self.answers, self.ran, self.offered = [], [], []
        self.pointed, self.suggested, self.followed = [], [], None
        self.refusal = None
        if question:
            self.ask(question)

    @property
    def snapshot(self):
        return self._snapshot

    def answer(self, prompt_id, answer):
        if self.refusal:
            raise self.refusal
        (asked,) = (asked for asked in self.snapshot.prompts if asked.id == prompt_id)
        self.answers.append(asked.prompt.question.check(answer))
        self.stage(prompts=[each for each in self.snapshot.prompts if each is not asked])

    def point(self, spot):
        self.pointed.append(spot)

    def follow(self, teammate):
        self.followed = teammate
        self.stage(teammate_prompt=teammate and (teammate, SeatPrompt(7, Prompt(turn()))))

    def suggest(self, teammate, prompt_id, answer):
        self.suggested.append((teammate, prompt_id, answer))

    def open_window(self, question=WINDOW, prompt_id=2, window="1-0", **prompt):
        """On a beat. It passes only when the test says so."""
        self.offered = [Command("stretch", LABEL)]
        self.snapshot.deadlines = {f"window-{prompt_id}": time.time() + 3000}
        self.ask(question, prompt_id, window=window, **prompt)

    def close_window(self):
        self.offered = []
        self.stage(prompts=[], deadlines={})

    def commands(self):
        return self.offered

    def run(self, command_id):
        self.ran.append(command_id)

    def ask(self, question, prompt_id=1, **prompt):
        self.stage(prompts=[SeatPrompt(prompt_id, Prompt(question, **prompt))], awaited=[0])

    def tell(self, *texts):
        log = self.snapshot.log
        log += [GameEvent(len(log) + at, event(text)) for at, text in enumerate(texts)]
        self.changed()

    def stage(self, **changes):
        vars(self.snapshot).update(changes)
        self.changed()


def at_table(test):
    """Runs `test(session, screen)` at 80x24, with a turn to play. It may ask for `monkeypatch`."""

    def run(monkeypatch):
        monkeypatch.setattr(context, "board_for", FakeBoard)
        extra = [monkeypatch] if "monkeypatch" in signature(test).parameters else []

        async def play():
            session = FakeSession(turn())
            async with terminal(table.show_table(session, "en")) as screen:
                await test(session, screen, *extra)

        asyncio.run(play())

    return run
