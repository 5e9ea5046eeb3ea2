"""Why the table refused an action, or would refuse a take-back, in words that are safe to show."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final

from client.model import Phrase
from client.seat.seat import Seat
from client.seat.state import PendingAnswer
from client.session.commands import take_back_refusal
from net.problem import Problem
from net.protocol.frames import ActionRefused
from net.text import clean
from rules.core.catalog import load_texts
from rules.core.words import Words

# The refusals that are the table's own, each with the fields of its text. Others are the game's.
_TABLE_REFUSALS: Final = {
    "chat_rate": (),
    "all_sealed": (),
    "take_back_late": (),
    "suggestion_late": (),
    "spectators_only_chat": (),
    "successor_unreachable": ("name",),
    "handovers_spent": ("most",),
    "whispers_off": ("text",),
    "whisper_unsent": ("name", "text"),
}


def explain(
    seat: Seat,
    game_words: Callable[[], Words[Any]],
    pending: PendingAnswer | None,
    refused: ActionRefused,
) -> Problem:
    """The key and its fields are the host's, and may be anything."""
    if refused.key in _TABLE_REFUSALS:
        names = _TABLE_REFUSALS[refused.key]
        return Problem(refused.key, **{n: clean(str(refused.fields.get(n))) for n in names})
    words, observation = game_words(), seat.observation
    why = words.text("refused.stale")
    with suppress(LookupError, ValueError, TypeError):
        if refused.key not in ("refused.option", "refused.turn"):
            why = words.text(refused.key, **refused.fields)
        if pending and observation.prompts:
            closed = words.closed(observation.prompts[0].prompt.question, observation.view)
            answer = pending.answer
            why = f"{why} {closed[answer[0] if isinstance(answer, tuple) else answer]}"
    return Problem("refused", why=clean(why))


def take_back(seat: Seat, lang: str) -> Phrase | None:
    """None if the seat can take a move back now."""
    refusal = take_back_refusal(seat)
    if refusal is None or refusal.key != "take_back.rule":
        return refusal
    # The key is the host's word, so only the engine's own texts will do.
    key, game = refusal.fields["key"], seat.ledger.header.terms.game
    own, shared = load_texts(f"rules.{game}", lang), load_texts("rules.core", lang)
    why = own.get(key, shared.get(key)) if key.startswith("take_back.") else None
    return Phrase("take_back.rule", {"why": why}) if why else Phrase("take_back.not_now")
