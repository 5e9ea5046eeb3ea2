"""Audits each game of a session as it ends, and credits the player's profile along the way."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from client.model import GameResult, Notice, Phrase
from client.seat.seat import Seat
from client.session.live import LiveSession
from client.storage.verdicts import Verdict
from net.debug_log import Public, debug

# Verifies a record. With the verdict, it gives the fault of an invalid one.
Audit: TypeAlias = Callable[[Path], tuple[Verdict, Phrase | None]]


async def keep_results(session: LiveSession, audit: Audit) -> None:
    """Until it is cancelled. An absence that is accepted after the end brings a second audit."""
    credited = None
    while True:
        await session.until(
            lambda: _needs_audit(session) or _deeds(session) not in (None, credited)  # noqa: B023
        )
        credited = _deeds(session)
        if _needs_audit(session):
            await _conclude(session, session.party.links[0].seat, audit)
        else:
            _credit(session)


def _needs_audit(session: LiveSession) -> bool:
    return not session.is_audited and session.party.links[0].seat.is_written


async def _conclude(session: LiveSession, seat: Seat, audit: Audit) -> None:
    party, ledger, outcome = session.party, seat.ledger, seat.observation.outcome
    path, entries = party.record.path, len(ledger)
    verdict, fault = await asyncio.to_thread(audit, path)
    debug("audited", verdict=Public(verdict))
    is_current = seat is party.links[0].seat
    if is_current and entries == len(ledger):
        party.verdict = verdict
    if fault:
        seat.log.append(Notice(fault))
    elif is_current:
        _credit(session)
    winners = [ledger.names[winner] for winner in outcome.winners] if outcome else []
    reason = outcome.reason if outcome else "abandoned"
    session.results[seat.table] = GameResult(winners, reason, path, verdict, entries)
    session.refresh()


def _held(session: LiveSession) -> list[int]:
    seat = session.party.links[0].seat
    if seat.alarm or session.bot_plays or not (seat.terms and seat.observation.view):
        return []
    return [number for number in session.seats_of(0) if number is not None]


def _deeds(session: LiveSession) -> object:
    """None unless the game has achievements, and this player can earn them."""
    if not (held := _held(session)):
        return None
    game, setup = session.game()
    view = session.party.links[0].seat.observation.view
    return game.achievements and dict(game.achievements.deeds(view, held, setup.options))


def _credit(session: LiveSession) -> None:
    """Trophies are unlocked as they are earned, and counted once however often this is called."""
    if held := _held(session):
        from client.storage.profile import credit

        first = session.party.links[0].seat
        session.seat.log += map(Notice, credit(first.name, first.table, session.snapshot, held))
        session.refresh()
