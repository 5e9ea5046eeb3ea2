"""One game, a step at a time: a frame delivered, a move made, a disturbance, or time passing."""

from collections import Counter
from functools import partial
from math import inf
from pathlib import Path

from host.save import Item
from net.files.journal import Journal
from net.problem import Problem
from tests.simulator.oracle import Facts
from tests.simulator.person import Person
from tests.world import Crash, Player, World

_MOST_STEPS = 60_000
# Idle moments in a row with no new entry, after which play counts as stalled.
_MOST_IDLE = 200
_PASSING = (None, "slept", "paused", "closed")


class Stalled(AssertionError):
    """Nothing is left to happen, and the game is not over for everyone."""


class Simulation(World):
    """`director` chooses what happens next, and how long a fault lasts."""

    def __init__(self, plan, director):
        seats, terms = plan.people + plan.bots, {"clock": plan.clock, "take_backs": plan.take_backs}
        super().__init__(plan.game, seats, plan.options, plan.seed, plan.dedicated, **terms)
        self.plan, self.director = plan, director
        # Each seat works out its whole chain of shares when it starts.
        self.shares = (4 + plan.inputs // 8) * 16
        self.facts, self.tally, self.trace = Facts(), Counter(), []
        self.steps = 0
        self.handover = None
        # How many faults now make people vote to go on without whoever is missing.
        self.impatience = 0
        self.may_go_on = True
        self.went_on_alone = False
        # Nobody moves before this time, so that clocks run out.
        self.thinking_until = 0
        # Every entry that any seat has held, by number.
        self.acknowledged = {}
        self.repairs = []
        self._idle = 0, 0
        self._bots_seated_at = None
        seated, self.players = self.players[: plan.people], []
        for player in seated:
            self.add_person(player.name, key=player.key, local=player.local)
        if plan.dedicated:
            self.add_person("Host", local=True, watching=True)
        self.open_save(self.disk).append([self.config], sync=True)

    @property
    def is_impatient(self):
        return self.impatience > 0

    @property
    def people(self):
        return [person for person in self.players if not person.is_gone]

    @property
    def guests(self):
        return [person for person in self.people if person.is_guest and person.is_honest]

    def add_person(self, name, **kinds):
        self.players.append(person := Person(self, name, **kinds))
        self.facts.honest.add(person.key.public)
        return person

    def accepts(self, is_warned):
        """Whether a person accepts an absence, perhaps told that the host may have gained by it."""
        return self.rng.random() < (0.6 if is_warned else 0.95)

    def note(self, what):
        self.trace.append(f"{len(self.table.ledger) if self.table else '-':>4}  {what}")

    def open_save(self, disk):
        return Journal(disk, "save", Item, Path("save"))

    def run(self):
        self.start_host()
        while not self.is_done():
            self.steps += 1
            self.now += 0.001
            if self.steps > _MOST_STEPS + 100 * self.plan.inputs:
                raise Stalled("the game goes round in circles")
            try:
                self._step()
            except Crash as crash:
                self._crashed(crash.disk)
        return self

    def is_done(self):
        table = self.table
        if not (table and table.ledger.is_closed) or table.stuck or self.repairs or self.chores():
            return False
        return all(each.seat and each.seat.is_over and each.seat.is_written for each in self.people)

    def later(self, repair):
        self.repairs.append((self.steps + self.director.delay(), repair))

    def keep_away(self, person):
        """Until a later repair."""
        person.reasons_away.add(reason := object())
        self.later(partial(person.reasons_away.discard, reason))

    def lose_patience(self):
        """Until the repair that was last planned."""
        due, repair = self.repairs.pop()
        self.impatience += 1

        def calm_down():
            self.impatience -= 1
            repair()

        self.repairs.append((due, calm_down))

    def start_host(self):
        self.others = []
        save = self.open_save(self.disk)
        self.config = save[0]
        self.table = self.table_type(self.config, save, self.now, self.shares)
        for person in self.people:
            if person.local:
                person.link()
        for number in range(0 if self.table.running else self.plan.bots):
            name = f"Bot {number + 1}"
            self.others.append(Player(self, name, True, key=self.table.derived.bot(name), bot=True))
            self.others[-1].link()

    def stop_host(self):
        self.crash()
        self.later(self.start_host)

    def chores(self):
        """All that could happen next, of itself."""
        if not self.table:
            return []
        chores, may_move = [], self.now >= self.thinking_until
        for player in self.everyone:
            wire = player.wire
            if wire is None:
                if not (player.bot or player.is_gone or player.reasons_away):
                    chores.append((self.link, player))
                continue
            if wire.up:
                chores.append((self.push, player))
            if wire.down:
                chores.append((self.pull, player))
            elif not player.bot and player.has_news():
                chores.append((Person.react, player))
            elif may_move and player.seat.observation.prompts and player.due():
                chores.append((Player.move, player))
        return chores + (self.handover.chores() if self.handover else [])

    def link(self, person):
        try:
            person.link()
        except Problem as problem:
            self.note(f"{person} is turned away: {problem.code}")
            self.turned_away(person, problem)
        else:
            # Its record may hold an entry that it had written just as it died.
            self.check_seat(person, person.seat, 0)

    def turned_away(self, person, problem):
        """Only a new key can be: its seat's old link is still open, or the game is over."""
        assert person.key.public not in self.table.ledger.roster.people, problem.code
        if self.table.ledger.is_closed:
            person.is_gone = True
        else:
            self.keep_away(person)

    def push(self, player):
        player.push()

    def pull(self, player):
        seat, held = player.seat, len(player.seat.ledger)
        for _ in range(self.director.burst()):
            if player.wire and player.wire.down:
                player.pull()
        self.check_seat(player, seat, held)

    def check_seat(self, player, seat, held):
        assert player.goodbye in _PASSING, f"{player.name}: {player.goodbye}"
        assert not seat.alarm, f"{player.name} blames an honest host: {seat.alarm}"
        for number, digest in enumerate(seat.ledger.digests[held:], held):
            assert self.acknowledged.setdefault(number, digest) == digest, f"two entries {number}"

    def _step(self):
        due = [place for place, (step, _) in enumerate(self.repairs) if step <= self.steps]
        chores = [] if due else self.chores()
        if due:
            self.repair(due[0])
        elif disturbance := self.director.disturbance(self, chores):
            name, act, *subjects = disturbance
            self.note(" ".join([name, *map(str, subjects)]))
            self.tally[name] += 1
            act(*subjects)
        elif chores:
            act, subject = self.director.pick(chores)
            act(subject)
        else:
            self._when_idle()
        table = self.table
        if table and self._bots_seated_at != (moment := (table, len(table.writer), table.stuck)):
            self._bots_seated_at = moment
            self.seat_stand_ins()

    def repair(self, place):
        self.repairs.pop(place)[1]()

    def _when_idle(self):
        length, idle = self._idle
        is_same = length == len(self.acknowledged)
        self._idle = len(self.acknowledged), idle + 1 if is_same else 0
        wake_at = self.wake_at if self.table else None
        is_thinking = self.now < self.thinking_until
        if self.repairs and not (wake_at and self.director.lets_time_pass()):
            self.repair(self.repairs.index(min(self.repairs, key=lambda each: each[0])))
        elif is_thinking:
            self.pass_time(min(wake_at or inf, self.thinking_until))
        elif wake_at and self._idle[1] < _MOST_IDLE:
            alarms = self.table.writer.alarms.due.values()
            is_night = alarms and self._idle[1] > _MOST_IDLE // 10
            self.pass_time(min(alarms) if is_night else wake_at)
        else:
            self.stalled()

    def stalled(self):
        """People wait for a while, even for someone who will never come."""
        if self.table.ledger.is_closed and (late := [p for p in self.people if p.seat.is_late]):
            late[0].is_gone = True
            return late[0].kill()
        if self.is_impatient or not any(each.is_gone for each in self.players):
            statuses = {each.name: each.seat.status for each in self.people if each.seat}
            shown = {name: (each.stuck, each.owed, each.owing) for name, each in statuses.items()}
            raise Stalled(f"play is stuck: {shown}")
        self.impatience += 1
        return None

    def pass_time(self, until):
        self.now = max(self.now, until)
        self.route(self.table.tick(self.now))
        for player in self.everyone:
            if player.seat:
                player.send(player.seat.tick(self.now))

    def _crashed(self, disk):
        owner = next((person for person in self.players if person.disk is disk), None)
        if self.handover and disk is self.handover.disk and disk is not self.disk:
            owner = self.handover.heir
        self.note(f"{owner or 'the host'} dies in mid-write")
        if owner is None or owner.local:
            self.stop_host()
        else:
            # The host's own disk may be about to tear, so it hears of this in a step of its own.
            wire, table = owner.wire, self.table
            owner.kill(noticed=False)
            self.keep_away(owner)
            self.repairs.append((self.steps, partial(self.notice_cut, table, wire)))

    def notice_cut(self, table, wire):
        if wire and table is self.table:
            self.route(table.leave(wire.peer, self.now))
