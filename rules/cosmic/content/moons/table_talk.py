"""Moons that act on the table rather than the board: talk, the walk, the blindfold, the cheat."""

import re
from math import ceil
from typing import Final

from rules.core.flow import draw
from rules.core.questions import Branch, Menu
from rules.cosmic.model.components import Vocabulary
from rules.cosmic.model.effect_kinds import Moon
from rules.cosmic.model.effects import ALLIED, REVEALED, START
from rules.cosmic.model.offences import PendingChatLine
from rules.cosmic.model.places import TRANSIT
from rules.cosmic.model.state import Galaxy
from rules.cosmic.verbs.cheats import cheat, ways_to_cheat
from rules.cosmic.verbs.faults import TalkMoon, plain, words_in
from rules.cosmic.verbs.hands import order_for
from rules.cosmic.verbs.pawns import come_home, shift_all

# A fault for each of this many characters, or part of it.
BREATH: Final = 40
RARE_WORD: Final = re.compile(r"\*([^\W\d_]{7,})\*")
# The neighbour makes one in this many of a blindfolded bot's launches.
FUMBLES: Final = 4


class Mimos(TalkMoon, id="moon:mimos"):
    @staticmethod
    def faults_in(text: str, talk: Vocabulary) -> int:
        return ceil(sum(map(str.isalnum, text)) / BREATH)


class Cantor(TalkMoon, id="moon:cantor"):
    @staticmethod
    def faults_in(text: str, talk: Vocabulary) -> int:
        return int(not re.fullmatch(r"[~♪].*([aeiouy])\1\1.*[~♪]", plain(text).strip()))


class Tacita(TalkMoon, id="moon:tacita"):
    @staticmethod
    def faults_in(text: str, talk: Vocabulary) -> int:
        return ceil(len(text) / BREATH)


class Yesno(TalkMoon, id="moon:yesno"):
    @staticmethod
    def faults_in(text: str, talk: Vocabulary) -> int:
        return int(any(plain(word) in words_in(text) for word in talk.yes_no))


class Mancina(TalkMoon, id="moon:mancina"):
    @staticmethod
    def faults_in(text: str, talk: Vocabulary) -> int:
        return int(not set("".join(words_in(text))) <= set(plain(talk.left_hand)))


class Decorum(TalkMoon, id="moon:decorum"):
    @staticmethod
    def faults_in(text: str, talk: Vocabulary) -> int:
        return int(not set(map(plain, talk.slang)).isdisjoint(words_in(text)))

    def is_debatable(self, text: str) -> bool:
        return bool(words_in(text))


class Sanite(TalkMoon, id="moon:sanite"):
    @staticmethod
    def faults_in(text: str, talk: Vocabulary) -> int:
        starts, whole = tuple(map(plain, talk.smoking)), set(map(plain, talk.smoking_words))
        return int(any(word in whole or word.startswith(starts) for word in words_in(text)))

    async def punish(self, g: Galaxy, seat: int) -> None:
        for base in g.foreign_bases(seat):
            shift_all(g, seat, base, TRANSIT)
        await come_home(g, seat)


class LockingTalkMoon(TalkMoon):
    """Its occupant is locked here until a line of the right sort stands."""

    is_solved = False

    def solves(self, text: str) -> bool:
        raise NotImplementedError

    def locks(self, seat: int) -> bool:
        return not self.is_solved

    def on_left(self, g: Galaxy, seat: int) -> None:
        self.is_solved = False

    def on_stands(self, g: Galaxy, line: PendingChatLine) -> None:
        if line.seat == self.seat and self.solves(line.text):
            self._unlock(g)

    def on_turn(self, g: Galaxy) -> None:
        if g.turn == self.seat and self.seat in g.bots:
            self._unlock(g)

    def _unlock(self, g: Galaxy) -> None:
        if not self.is_solved:
            self.is_solved = True
            g.tell("unlocked", seat=self.seat, moon=self.name)


class Dictus(LockingTalkMoon, id="moon:dictus"):
    heard: frozenset[str] = frozenset()

    @staticmethod
    def faults_in(text: str, talk: Vocabulary) -> int:
        return int(len(RARE_WORD.findall(plain(text))) != 1)

    def count_faults(self, g: Galaxy, text: str) -> int:
        is_stale = not self.heard.isdisjoint(RARE_WORD.findall(plain(text)))
        self.heard |= {*words_in(text)}
        return int(is_stale) or super().count_faults(g, text)

    def solves(self, text: str) -> bool:
        return True


def _endings(text: str) -> list[str]:
    """The last word of each half of a couplet."""
    return [words[-1] if (words := words_in(half)) else "" for half in text.split("/")]


class Prismatique(LockingTalkMoon, id="moon:prismatique"):
    @staticmethod
    def faults_in(text: str, talk: Vocabulary) -> int:
        ends = _endings(text)
        return int(len(ends) != 2 or not all(ends) or ends[0] == ends[1])

    def is_debatable(self, text: str) -> bool:
        first, second = _endings(text)
        return first[-3:] != second[-3:]

    def solves(self, text: str) -> bool:
        return any(end.endswith(("atique", "atic")) for end in _endings(text))


class Vafot(Moon, id="moon:vafot"):
    flags = "RPO"
    needs = ("moons", "table")

    async def on_turned_up(self, g: Galaxy, seat: int) -> None:
        self.fire(g)
        g.tell("walked_off", seat=seat)
        g.away = seat

    def on_left(self, g: Galaxy, seat: int) -> None:
        if g.away == seat:
            g.away = None
            g.tell("came_back", seat=seat)

    def shuns(self, g: Galaxy, seat: int) -> bool:
        return seat == self.seat


class Caeca(Moon, id="moon:caeca"):
    flags = "RPO"
    needs = ("moons", "table")
    # The duel in which its occupant came, and whether it has won or dealt since.
    since = 0
    is_earned = False

    async def on_turned_up(self, g: Galaxy, seat: int) -> None:
        self.fire(g)
        self.since, self.is_earned = g.duel.number, False
        g.tell("blindfolded", seat=seat)
        if seat not in g.bots:
            g.blind = seat
            await self.number_cards(g, seat)

    async def number_cards(self, g: Galaxy, seat: int) -> None:
        """Put the hand in the order of its slots, and show it one last time."""
        if hand := g.hands[seat]:
            g.hands[seat] = list(await order_for(g, seat, hand))
            g.whisper([seat], "cards_numbered", seat=seat, cards=tuple(g.hands[seat]))

    def on_left(self, g: Galaxy, seat: int) -> None:
        g.blind = None
        g.tell("unblindfolded", seat=seat)

    def locks(self, seat: int) -> bool:
        return not self.is_earned

    async def on_outcome(self, g: Galaxy) -> None:
        duel = g.duel
        has_earned = duel.wins(self.seat) or (duel.result == "deal" and duel.is_main(self.seat))
        if has_earned and duel.number != self.since and not self.is_earned:
            self.is_earned = True
            g.tell("unlocked", seat=self.seat, moon=self.name)

    async def launch_proxy(self, g: Galaxy) -> int | None:
        """For a bot, or a person who has taken over from one here, since they see the board."""
        if self.seat != g.duel.attacker or self.seat == g.blind:
            return None
        return g.right_of(self.seat) if await draw(range(FUMBLES)) == FUMBLES - 1 else None


class Furtiva(Moon, id="moon:furtiva"):
    flags = "SPF"
    needs = ("moons", "table")
    windows = (START, ALLIED, REVEALED)
    is_covert = True

    def can(self, g: Galaxy) -> bool:
        return not g.cheats or g.cheats[-1].duel != g.duel.number

    def question(self, g: Galaxy) -> Menu:
        return ways_to_cheat(g, self.seat)

    async def resolve(self, g: Galaxy, answer: Branch) -> None:
        await cheat(g, self, *answer)
