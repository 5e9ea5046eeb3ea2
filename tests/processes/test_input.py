"""Invites, names and paths as people really type them, at a real table."""

import json

from tests.programs import assert_one_sentence


def test_an_invite_is_found_in_a_message(users):
    host, invitation = users.host("robobellum", "--seats", 5)
    invite = invitation["invite"]
    messages = [
        [f"Invite: {invite}"],
        ["code", invite, "see", "you", "there!"],
        [f"[20:14] Ana : rejoins-nous « {invite} », vite"],
    ]
    guests = [
        users.start(f"guest{n}", "join", *words, "--json", "--name", f"guest{n}")
        for n, words in enumerate(messages)
    ]
    host.table(lambda table: len(table["players"]) == 1 + len(guests))


def test_two_invites_in_one_paste_get_a_question(users):
    host, invitation = users.host("robobellum", "--seats", 3)
    paste = f"play: {invitation['invite']} or watch: {invitation['watch']}"
    refused = users.run("guest", "join", paste, "--json")
    assert invitation["watch"] in json.loads(refused.stdout)["message"]
    guest = users.start("guest", "join", paste, "--plain", "--name", "Bea")
    guest.type(b"1")
    host.next("notice", "Bea is here")


def test_no_two_names_at_a_table_look_alike(users):
    host, invitation = users.host("robobellum", "--seats", 3, user="Zoé")
    for name, saying in [
        ("Z\u043eé\u200d", "is taken"),
        ("\u3164", "blank"),
        ("[Zoé]", "brackets"),
    ]:
        assert_one_sentence(users.run("new", "join", invitation["invite"], "--name", name), saying)
    users.join(invitation, user="Ζωή")
    host.next("notice", "Ζωή is here")


def test_a_message_of_several_lines_is_taken_at_the_prompt(users):
    host, invitation = users.host("robobellum", "--seats", 3)
    guest = users.start("guest", "join", "--name", "Bea")
    guest.type(f"Game at 8!\n\nInvite:\n{invitation['invite']}".encode())
    host.next("notice", "Bea is here")
