"""Whispers, pointing, suggestions, take-backs, latecomers and absences, through JSON lines."""

from pathlib import Path

from tests.programs import LOOPBACK, RANDOM, assert_fair, ends

WORDS = "the butler did it"


def leave_to_bots(**programs):
    for name, program in programs.items():
        program.command(f"stand_in:{name}")


def first_option(prompt):
    return prompt["question"]["options"][0]


def test_a_whisper_reaches_one_reader_and_no_file(users):
    host, invitation = users.host("robobellum", "--seats", 3)
    ana, bob = (users.join(invitation, user=name) for name in ("ana", "bob"))
    ana.table(lambda table: table["phase"] == "playing")
    ana.send(type="chat", text=WORDS, to="bbo")
    ana.next("error", "was not sent")
    ana.send(type="chat", text=WORDS, to="Bob")
    line = bob.next("chat")
    assert (line["from"], line["to"], line["text"]) == ("ana", "bob", WORDS)
    host.next("notice", "ana whispers to bob")
    assert WORDS.encode() not in Path(invitation["save"]).read_bytes()
    leave_to_bots(host=host, ana=ana, bob=bob)
    records = [Path(end["record"]).read_bytes() for end in ends(host, ana, bob)]
    assert not any(WORDS.encode() in record for record in records)
    assert WORDS not in str(host.lines)


def test_chat_comes_back_after_a_resume_and_a_rejoin(users):
    host, invitation = users.host("arena")
    guest = users.join(invitation)
    guest.next("prompt")
    guest.send(type="chat", text="good luck")
    said = host.next("chat")
    guest.stop()
    host.stop()
    host = users.start("host", "resume", "--json", *LOOPBACK)
    assert users.join(host.next("invite")).next("chat") == said == host.next("chat")


def test_a_sealed_choice_is_changed_until_everyone_has_sealed(users):
    host, invitation = users.host("arena")
    guest = users.join(invitation)
    first = guest.next("prompt")
    guest.send(type="answer", id=first["id"], answer=first_option(first))
    guest.command("take_back")
    second = guest.next("prompt")
    assert (second["question"], second["id"] != first["id"]) == (first["question"], True)
    changed = second["question"]["options"][1]
    guest.send(type="answer", id=second["id"], answer=changed)
    own = host.next("prompt")
    host.send(type="answer", id=own["id"], answer=first_option(own))
    guest.next("event", changed)
    guest.send(type="command", command="take_back")
    guest.next("error")
    leave_to_bots(host=host, guest=guest)
    assert_fair(users, host, guest)


def test_a_teammate_points_and_suggests_a_move(users):
    host, invitation = users.host("incursions", "--seats", 2)
    guest = users.join(invitation)
    prompt = host.next("prompt")
    guest.next("prompt")
    guest.send(type="point", spot="nowhere")
    spot = guest.next("error", "no spot")["message"].split(": ")[1].split(",")[0]
    guest.send(type="point", spot=spot)
    assert host.next("point") == {"type": "point", "from": "guest", "spot": spot}
    guest.send(type="follow", name="host")
    assert guest.next("teammate")["question"] == prompt["question"]
    move = next([name, None] for name, inner in prompt["question"]["branches"].items() if not inner)
    guest.send(type="suggest", to="host", id=prompt["id"], answer=move)
    suggestion = host.next("suggestion")
    assert (suggestion["from"], suggestion["id"], suggestion["answer"]) == ("guest", 1, move)


def test_a_latecomer_takes_a_bots_seat_and_another_watches(users):
    host, invitation = users.host("robobellum", "--seats", 3, "--bots", 1)
    guest = users.join(invitation)
    guest.table(lambda table: table["phase"] == "playing")
    late = users.join(invitation, user="late")
    host.next("notice", "late has come late")
    late.command("take_seat:Bot 1")
    assert late.table(lambda table: table["seats"])["seats"] == [2]
    later = users.join(invitation, user="later")
    later.command("watch")
    later.next("event")
    leave_to_bots(host=host, guest=guest, late=late)
    assert_fair(users, host, guest, late, later)


def test_a_game_is_disputed_until_the_absent_player_accepts(users):
    host, invitation = users.host("robobellum", "--seats", 3)
    ana, bob = (users.join(invitation, user=name) for name in ("ana", "bob"))
    ana.next("event")
    [record] = (users.folder / "ana" / "records").glob("*.record")
    bob.next("event")
    bob.process.kill()
    going_on = {"go_on:bob", "stand_in:bob"}
    for voter in (host, ana):
        table = voter.table(lambda table: going_on & {*table["commands"]})
        voter.command(*going_on & {*table["commands"]})
    ana.next("notice", "A bot now plays for bob")
    assert '"disputed"' in users.run("auditor", "verify", "--json", record).stdout
    bob = users.join(invitation, user="bob")
    bob.command("accept_absence")
    ana.next("notice", "bob accepts")
    leave_to_bots(host=host, ana=ana, bob=bob)
    assert_fair(users, host, ana, bob)


def test_an_answer_given_during_a_cut_is_played_once_the_host_is_back(users):
    host, invitation = users.host("arena", *RANDOM)
    guest = users.join(invitation)
    prompt = guest.next("prompt")
    host.stop()
    guest.held_up("paused")
    guest.send(type="answer", id=prompt["id"], answer=first_option(prompt))
    users.start("host", "resume", "--json", *LOOPBACK)
    guest.next("event", '"entered"')
    assert not any(line["type"] == "error" for line in guest.lines)
