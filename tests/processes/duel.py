"""A game of Arena between two processes, played one move at a time by the test."""

import json
import signal

from msgspec import convert, to_builtins

from rules.core.questions import Prompt
from tests.programs import ends, eventually


class Duel:
    """A test may stop `host` or `guest`, and put another process in its place."""

    def __init__(self, users, *guest_flags, host_flags=()):
        self._users, self._answered = users, set()
        self.save = users.folder / "t.save"
        self.host, self.invitation = users.host("arena", "--save", self.save, *host_flags)
        self.guest = users.join(self.invitation, *guest_flags)

    def due(self, *among):
        """Waits for a prompt, and gives it with its process."""

        def look():
            for program in among or (self.guest, self.host):
                prompts = [line for line in program.lines if line["type"] == "prompt"]
                if prompts and (program, prompts[-1]["id"]) not in self._answered:
                    return program, prompts[-1]
            return None

        return eventually(look, lambda: (self.host.table(), self.guest.table()))

    def answer(self, *among):
        """Picks an alien or ends the turn, so that the game never ends by itself."""
        program, prompt = self.due(*among)
        question = convert(prompt, Prompt).question
        ends_turn = "end" in getattr(question, "branches", ())
        answer = ["end", None] if ends_turn else to_builtins(question.simplest())
        program.send(type="answer", id=prompt["id"], answer=answer)
        self._answered.add((program, prompt["id"]))

    def play(self, moves):
        for _ in range(moves):
            self.answer()
        self.due()

    def play_until_due(self, program):
        self.play(3)
        while self.due()[0] is not program:
            self.answer()

    def crash(self):
        for program in (self.guest, self.host):
            program.stop(signal.SIGKILL)

    def resume(self, *flags, save=None):
        self.host = self._users.start("host", "resume", save or self.save, "--json", *flags)
        self.host.next("invite")

    def rejoin(self, *flags, user="guest"):
        """With the invite, and with no name unless `flags` give one."""
        self.guest = self._users.start(user, "join", self.invitation["invite"], "--json", *flags)

    def play_on_and_abandon(self):
        """Gives the verdict on both records, which is "unfinished" if all is well."""
        for program in (self.host, self.guest):
            program.table(lambda table: table["phase"] == "playing" and not table["held_up"])
        self.play(3)
        for program in (self.guest, self.host):
            program.command("abandon")
        records = [end["record"] for end in ends(self.host, self.guest)]
        reports = self._users.run("auditor", "verify", "--json", *records).stdout.splitlines()
        [verdict] = {json.loads(report)["verdict"] for report in reports}
        return verdict

    def assert_goes_on_soundly(self):
        assert self.play_on_and_abandon() == "unfinished"
