"""The parts of a table's snapshot that follow from one seat alone."""

from collections.abc import Iterator
from contextlib import suppress

from client.model import Phrase, Player, Suggestion
from client.seat.seat import Seat
from net.identity import fingerprint
from net.text import clean
from rules.core.errors import Refused
from rules.core.library import is_slow_play


def terms(seat: Seat) -> list[Phrase]:
    """Those that differ from the usual ones."""
    agreed = seat.terms or seat.ledger.header.terms
    unusual = {
        "slow": is_slow_play(agreed.game, agreed.options),
        "clock": bool(agreed.clock),
        "no_whispers": not agreed.whispers,
        "hints": agreed.hints,
        f"take_backs_{agreed.take_backs}": agreed.take_backs != "free",
    }
    fields = {"seconds": agreed.clock}
    return [Phrase(f"terms.{key}", fields) for key, applies in unusual.items() if applies]


def players(seat: Seat) -> list[Player]:
    shown = [
        Player(p.name, p.bot, p.present, fingerprint(p.key), clean(p.route), clean(p.level))
        for p in seat.status.players
    ]
    if not len(seat.ledger):
        return shown
    # Names and keys come from the ledger. Only who is present, and how, is the host's word.
    shown += [Player("", present=False)] * len(seat.ledger.holders)
    return [
        told._replace(name=h.name, bot=h.is_played_by_bot, fingerprint=fingerprint(h.key))
        for h, told in zip(seat.ledger.holders, shown, strict=False)
    ]


def whisper_to(seat: Seat) -> list[str]:
    """The people whom the seat can whisper to now."""
    status = seat.status
    if seat.seat is None or seat.seat in status.no_whispers:
        return []
    if seat.terms is None or not seat.terms.whispers:
        return []
    barred, people = {seat.seat, *status.no_whispers}, _people(seat)
    others = (each for number, each in enumerate(status.players) if number not in barred)
    return [each.name for each in others if each.present and each.key in people]


def suggestions(seat: Seat) -> Iterator[Suggestion]:
    """The suggestions that still fit one of the seat's prompts."""
    questions = {prompt.id: prompt.prompt.question for prompt in seat.prompts}
    for suggestion in seat.conversation.suggestions.values():
        if question := questions.get(suggestion.prompt_id):
            with suppress(Refused):
                yield suggestion._replace(answer=question.check(suggestion.answer))


def _people(seat: Seat) -> set[bytes]:
    if len(seat.ledger):
        return {holder.key for holder in seat.ledger.holders if not holder.bot}
    return {player.key for player in seat.status.players if not player.bot}
