"""A guest who comes back without its record, its key or its name."""

import shutil
import signal

from tests.processes.duel import Duel
from tests.programs import assert_one_sentence


def test_with_the_key_but_no_record_a_sealed_choice_is_opened(users, tmp_path):
    duel = Duel(users)
    duel.guest.send(type="answer", id=duel.guest.next("prompt")["id"], answer="vexx")
    duel.guest.table(lambda table: "take_back" in table["commands"])
    duel.guest.stop(signal.SIGKILL)
    shutil.rmtree(tmp_path / "guest" / "records")
    duel.answer(duel.host)
    duel.host.held_up("Waiting for guest to open")
    duel.rejoin("--name", "guest")
    assert duel.guest.next("event", '"entered", "seat": 1')["event"]["alien"] == "vexx"
    duel.assert_goes_on_soundly()


def test_with_no_name_a_guest_gets_its_own_seat(users):
    duel = Duel(users)
    duel.play(3)
    duel.guest.stop()
    duel.rejoin()
    duel.assert_goes_on_soundly()


def test_with_the_record_but_no_key_the_others_can_give_the_seat_back(users, tmp_path):
    duel = Duel(users, "--record", record := tmp_path / "guest.record")
    duel.play(3)
    duel.guest.stop(signal.SIGKILL)
    kept = record.read_bytes()
    assert_one_sentence(users.run("new", "join", "--record", record, "--json"), "“keys” folder")
    duel.rejoin("--record", record, user="new")
    duel.guest.held_up("Read them your new key")
    duel.host.command("rekey:guest")
    assert duel.play_on_and_abandon() == "disputed"
    assert record.read_bytes() == kept


def test_with_nothing_but_the_invite_a_guest_is_offered_its_seat(users):
    duel = Duel(users)
    duel.play(3)
    duel.guest.stop(signal.SIGKILL)
    duel.host.next("notice", "guest is away")
    duel.rejoin(user="new")
    duel.guest.command("take_seat:guest")
    duel.guest.held_up("Read them your new key")
    duel.host.command("rekey:guest")
    assert duel.play_on_and_abandon() == "disputed"


def test_a_guest_who_accepts_its_absence_lifts_the_dispute(users):
    duel = Duel(users)
    duel.play_until_due(duel.host)
    duel.guest.stop(signal.SIGKILL)
    duel.host.command("stand_in:guest")
    duel.host.next("notice", "A bot now plays")
    duel.rejoin()
    duel.guest.command("accept_absence")
    duel.host.next("notice", "guest accepts")
    duel.assert_goes_on_soundly()
