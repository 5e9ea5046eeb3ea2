"""Sealed choices."""

import pytest
from msgspec.structs import replace

from host.referee import Referee
from net.codec import Malformed, decode, encode
from net.ledger.actions import Action, Open
from net.ledger.entries import (
    Committed,
    Revealed,
    Withdrawn,
)
from net.ledger.ledger import Phase
from net.protocol.frames import Events, Welcome
from rules.core.seat_update import SeatUpdate
from tests.host.trust.cheating import assert_host_named, first_option, shove
from tests.world import body_of


def test_a_guest_opens_nothing_until_the_host_has_committed(arena):
    host, guest = arena.players
    sent, alien = guest.overhear(), first_option(guest)
    guest.answer(alien)
    arena.flow()
    assert not any(isinstance(body_of(frame), Open) for frame in sent)
    assert not any(alien.encode() in encode(frame) for frame in sent)
    host.answer(first_option(host))
    arena.flow()
    assert any(isinstance(body_of(frame), Open) for frame in sent)


def test_a_host_that_says_all_have_committed_gets_no_opening(arena):
    guest = arena.players[1]
    sent = guest.overhear()
    guest.answer(first_option(guest))
    shove(arena, guest, Committed(sent[0].action, missing=()))
    assert guest.seat.ledger.phase is Phase.OPENING
    assert not any(isinstance(body_of(frame), Open) for frame in sent)


def test_a_guest_that_changes_its_opening_forfeits(arena, tmp_path):
    host, guest = arena.players
    first, second, *_ = guest.seat.prompts[0].prompt.question.options

    def change(frame):
        if isinstance(body := body_of(frame), Open):
            return guest.seat.act(replace(body, choice=encode(second)))
        return frame

    guest.tamper = change
    guest.answer(first)
    host.answer(first)
    arena.flow()
    report = host.audit(tmp_path)
    assert (report.winners, report.outcome.reason) == (["North"], "forfeit")
    assert [seat for _, seat in report.ledger.seals.false_openings] == [1]


def test_a_host_that_changes_its_opening_is_named(arena, tmp_path, monkeypatch):
    host, guest = arena.players
    first, second, *_ = host.seat.prompts[0].prompt.question.options
    reveal = Referee.reveal
    monkeypatch.setattr(
        Referee, "reveal", lambda r, chosen: reveal(r, chosen | {0: encode(second)})
    )
    host.answer(first)
    arena.play()
    monkeypatch.undo()
    assert_host_named(guest.audit(tmp_path), "lie")


def test_a_host_cannot_open_for_a_guest(arena):
    host, guest = arena.players
    guest.tamper = lambda frame: None if isinstance(body_of(frame), Open) else frame
    arena.play()
    false = Action(1, 0, guest.seat.ledger.digests[0], bytes(16), Open(1, bytes(32), b""))
    shove(arena, guest, Revealed((host.key.sign("action", arena.table.id, encode(false)),)))
    assert guest.seat.alarm[0] == "forged"


def test_a_host_cannot_withdraw_once_a_guest_may_have_opened(arena, tmp_path):
    host, guest = arena.players
    guest.withhold(Open)
    arena.play()
    shove(arena, guest, Withdrawn(host.seat.take_back()[0].action))
    assert_host_named(guest.audit(tmp_path), "seal_order")


def test_a_host_cannot_redraw_a_sealed_prompt_as_an_open_one(arena):
    seat = arena.players[1].seat
    [prompt] = seat.prompts
    update = decode(arena.table.writer.saved(len(seat.ledger) - 1).updates[1], SeatUpdate)
    redrawn = encode(replace(update, prompts=(replace(prompt, sealed=False),)))
    seat.receive(Welcome(1, 2, seat.terms, len(seat.ledger), None, redrawn=redrawn), arena.now)
    with pytest.raises(Malformed):
        seat.receive(Events(()), arena.now)
    assert seat.prompts == [prompt]
