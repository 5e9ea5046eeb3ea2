"""What a seat hears from the other players: chat, whispers, pointing, suggestions and plans."""

from typing import Final

from client.model import BotPlan, Chat, Mark, Suggestion
from client.seat.replica import Replica
from net.codec import Malformed, decode, shaped, tidy
from net.protocol.frames import (
    ChatHistory,
    ChatLine,
    HeardFrame,
    Pointed,
    Suggested,
    TeammatePrompt,
)
from net.text import clean
from rules.core.bots import Reason
from rules.core.observation import SeatPrompt

_MARK_SECONDS: Final = 15


class Conversation:
    def __init__(self, replica: Replica) -> None:
        # Each player's latest.
        self.marks: dict[str, Mark] = {}
        self.suggestions: dict[str, Suggestion] = {}
        self.teammate_prompt: tuple[int, SeatPrompt] | None = None
        # How often those three have changed.
        self.changes = 0
        self._replica = replica
        self._heard: set[tuple[int, float]] = set()
        self._missed: list[ChatLine] = []

    def receive(self, frame: HeardFrame, now: float) -> None:
        log = self._replica.log
        self.changes += isinstance(frame, TeammatePrompt | Pointed | Suggested)
        if isinstance(frame, ChatLine):
            log += [_chat(frame)] if self._is_new(frame) else []
        elif isinstance(frame, ChatHistory):
            self._missed += filter(self._is_new, frame.lines)
        elif isinstance(frame, TeammatePrompt):
            self.teammate_prompt = (frame.seat, _prompt(frame.prompt)) if frame.prompt else None
        elif isinstance(frame, Pointed):
            name = clean(frame.name)
            self.marks[name] = Mark(name, clean(frame.spot), now + _MARK_SECONDS)
        elif isinstance(frame, Suggested):
            name = clean(frame.name)
            self.suggestions[name] = Suggestion(name, frame.prompt, tidy(frame.answer))
        else:
            log.append(BotPlan(clean(frame.name), Reason(frame.key, tidy(frame.fields))))

    def log_missed_chat(self, shown: int) -> list[int]:
        """Puts each line among the events of its turn, but never within the `shown` first lines.

        Returns the places at which it did.
        """
        log, starts = self._replica.log, self._replica.log_starts
        missed, self._missed = self._missed, []
        places = [
            max(starts[line.entries], shown) if line.entries < len(starts) else len(log)
            for line in missed
        ]
        for place, line in reversed(list(zip(places, missed, strict=True))):
            log.insert(place, _chat(line))
        return places

    def _is_new(self, line: ChatLine) -> bool:
        is_new = (line.number, line.time) not in self._heard
        self._heard.add((line.number, line.time))
        return is_new


def _chat(line: ChatLine) -> Chat:
    name = f"({line.name})" if line.spectator else line.name
    return Chat(clean(name), clean(line.text), line.to and clean(line.to), line.time)


def _prompt(data: bytes) -> SeatPrompt:
    prompt: SeatPrompt = shaped(tidy(decode(data)), SeatPrompt)
    if prompt.is_aside:
        raise Malformed("prompt")
    return prompt
