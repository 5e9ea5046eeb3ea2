"""Table talk: moons that rule how their occupant chats, call-outs, and what a fault costs."""

import re
import unicodedata
from typing import Final

from rules.core.flow import draw
from rules.core.questions import Choice
from rules.cosmic.model.components import Vocabulary
from rules.cosmic.model.effect_kinds import Moon
from rules.cosmic.model.offences import Fault, PendingChatLine
from rules.cosmic.model.state import Galaxy
from rules.cosmic.verbs.asking import ask_unless_forced
from rules.cosmic.verbs.hands import at_random, discard
from rules.cosmic.verbs.pawns import exposed_pawns, lose_these, reveal_if_locked

MOST_FAULTS: Final = 3
MOST_OPEN_LINES: Final = 8
# A bot slips in one of this many of its duels.
SLIPS: Final = 6


def plain(text: str) -> str:
    """In lower case, without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", plain(text))


class TalkMoon(Moon):
    flags = "RPO"
    needs = ("moons", "table")

    @staticmethod
    def faults_in(text: str, talk: Vocabulary) -> int:
        raise NotImplementedError

    def count_faults(self, g: Galaxy, text: str) -> int:
        return self.faults_in(text, g.components.talk)

    def is_debatable(self, text: str) -> bool:
        """Whether a line that passes is still for the players to judge."""
        return True

    def on_stands(self, g: Galaxy, line: PendingChatLine) -> None:
        """A line has passed for good."""

    def hear(self, g: Galaxy, text: str) -> None:
        if faults := self.count_faults(g, text):
            self.blame(g, self.seat, "line", faults)
        elif self.is_debatable(text) and judge_of(g, self.seat) is not None:
            g.lines.append(PendingChatLine(g.next_serial(), self.seat, text, self))
            if len(g.lines) > MOST_OPEN_LINES:
                close_line(g, g.lines[0], is_fault=False)
        else:
            self.on_stands(g, PendingChatLine(0, self.seat, text, self))

    def blame(self, g: Galaxy, seat: int, cause: str, count: int = 1) -> None:
        count = min(count, MOST_FAULTS)
        room = MOST_FAULTS - sum(fault.seat == seat for fault in g.faults)
        g.faults += [Fault(seat, self, cause)] * min(count, room)
        g.tell("fault", seat=seat, moon=self.name, cause=cause, count=count)

    def is_fighting(self, g: Galaxy) -> bool:
        """Whether its occupant has been a main in this duel, and was here before it."""
        duel = g.duel
        has_just_won_it = duel.target == self.place and duel.attacker == self.seat
        return duel.was_fought and duel.is_main(self.seat) and not has_just_won_it

    async def on_cleanup(self, g: Galaxy) -> None:
        if self.seat in g.bots and self.is_fighting(g) and await draw(range(SLIPS)) == SLIPS - 1:
            self.blame(g, self.seat, "slip")


def talk_moons(g: Galaxy, seat: int) -> list[TalkMoon]:
    return [moon for moon in g.moons_of(seat) if moon.up and isinstance(moon, TalkMoon)]


def judge_of(g: Galaxy, speaker: int) -> int | None:
    """The nearest person to the speaker's right."""
    return next((seat for seat in reversed(g.others(speaker)) if seat not in g.bots), None)


def call_out(g: Galaxy, seat: int, line: PendingChatLine) -> None:
    g.duel.callers |= {seat}
    line.judge = judge_of(g, line.seat)
    if line.judge is not None:
        g.summon(line.judge)
    g.tell("called_out", seat=seat, speaker=line.seat, line=line.text, judge=line.judge)


def call_out_aloud(g: Galaxy, seat: int, moon: TalkMoon) -> None:
    """For something that the moon's occupant said or did outside the chat."""
    g.lines.append(line := PendingChatLine(g.next_serial(), moon.seat, "", moon))
    call_out(g, seat, line)


def close_line(g: Galaxy, line: PendingChatLine, is_fault: bool) -> None:
    g.lines.remove(line)
    assert isinstance(line.moon, TalkMoon)
    if is_fault:
        line.moon.blame(g, line.seat, "upheld")
        return
    if line.judge is not None:
        g.tell("line_stands", seat=line.seat)
    if line.text:
        line.moon.on_stands(g, line)


async def pay_for_faults(g: Galaxy) -> None:
    faults, g.faults = g.faults, []
    for fault in faults:
        await _penalize(g, fault)
        if fault.cause != "slip":
            await fault.moon.punish(g, fault.seat)


async def _penalize(g: Galaxy, fault: Fault) -> None:
    """The neighbour picks a pawn to be lost, or has a random card discarded."""
    seat, judge = fault.seat, g.right_of(fault.seat)
    g.tell("penalty", seat=seat, judge=judge)
    while options := [*dict.fromkeys(exposed_pawns(g, seat)), *(["card"] if g.hands[seat] else [])]:
        question = Choice("penalty", options, {"victim": seat, "moon": fault.moon.name})
        choice = await ask_unless_forced(g, judge, question)
        if choice == "card":
            discard(g, seat, await at_random(g.hands[seat], 1))
            return
        if not reveal_if_locked(g, seat, [choice]):
            await lose_these(g, seat, [choice], fault.moon.source)
            return
