"""A table of Cosmic for scenarios. Red is about to attack Blue's system.

Unless a test says otherwise, nobody has a power, there is no moon, and everyone holds Attacks 4, 8,
12 and 20 and a Compromise. Whatever a test does not answer is answered passively.
"""

from rules.core.chance import Rigged
from rules.core.flow import Ask, Race
from rules.core.match import Aside, Match, Said
from rules.cosmic.game import GAME
from rules.cosmic.model.places import HOLE, PLANETS, SYSTEM_OF
from rules.cosmic.model.state import NOBODY
from rules.cosmic.phases.opening import add_power
from rules.cosmic.verbs.moons import add_moon
from rules.cosmic.verbs.pawns import shift
from tests.rules.scene import Scene

RED, BLUE, GREEN, GOLD = range(4)
PEACE = "compromise"
USUAL_HAND = (4, 8, 12, 20, PEACE)
START, ALLIED, REVEALED = "window.start", "window.allied", "window.revealed"
NO_TERMS = {"give_base": "none", "ask_base": "none", "give_cards": (), "ask_cards": ()}


def card(name):
    return f"attack:{name}" if isinstance(name, int) else name


def cards(*names):
    return sorted(map(card, names))


def as_answer(play):
    if isinstance(play, tuple):
        return play[0], tuple(map(card, play[1:]))
    return card(play)


def swapped(play):
    """The Sorcerer's answer. It is a list, so that `as_answer` leaves it as it is."""
    return ["power:sorcerer", as_answer(play)]


class RiggedDisc(Rigged):
    def __init__(self, table):
        super().__init__()
        self.table = table

    def pick(self, cards):
        if cards is self.table.state.discs and self.table.disc in cards:
            return cards.index(self.table.disc)
        return super().pick(cards)


class Table(Scene):
    """`moons` are empty and face down; `on` maps other moons to (seat, pawns). All orbit Blue's
    planet 2, unless `system` says otherwise. `bases` and `hole` take their pawns from home."""

    def __init__(
        self, seats=4, *, powers=(), holds=(), hands=(), moons=(), on=(), system=BLUE, bases=(),
        hole=(), disc=BLUE, bots=(), prepare=None, edition=None, options=None,
        rewindable=False,
    ):  # fmt: skip
        g = self.state = GAME.start(GAME.setup(seats, options, edition=edition, bots=bots))
        g.phase, self.disc = "turn", disc
        for seat in g.seats:
            hand = (*dict(hands).get(seat, USUAL_HAND), *dict(holds).get(seat, ()))
            g.hands[seat] = list(map(card, hand))
        for seat, name in dict(powers).items():
            add_power(g, seat, name)
        for name in (*moons, *on):
            add_moon(g, name, system, 2).seen_by = frozenset([system])
        for name, (seat, count) in dict(on).items():
            self._send(seat, self.at(name), count)
            self.moon(name).up = not self.moon(name).is_secret
            self.moon(name).seen_by |= {seat}
        for seat, places in dict(bases).items():
            for place in places:
                self._send(seat, place, 1)
        for seat, count in dict(hole).items():
            self._send(seat, HOLE, count)
        if prepare:
            prepare(g)
        self.chance = RiggedDisc(self)
        self.match = Match(GAME, g, self.chance, rewindable=rewindable)

    def _send(self, seat, place, count):
        g = self.state
        for _ in range(count):
            origin = max(reversed(PLANETS[seat]), key=lambda home: g.count(seat, home))
            shift(g, seat, origin, place, 1)

    # Looking.

    def moon(self, name):
        return next((moon for moon in self.state.moons.values() if moon.name == name), None)

    def at(self, name):
        return self.moon(name).place

    def count(self, seat, place):
        return self.state.count(seat, place)

    def lost(self, seat):
        return self.count(seat, HOLE)

    def hand(self, seat):
        return sorted(self.state.hands[seat])

    def powers(self, seat):
        return [power.name for power in self.state.powers_of(seat)]

    def view(self, viewer):
        return GAME.view(self.state, viewer)

    def known_power(self, seat):
        return self.view(None)["seats"][seat]["powers"][0]["name"]

    def power_is_on(self, seat):
        return self.view(None)["seats"][seat]["powers"][0]["on"]

    @property
    def lucre(self):
        return self.state.lucre

    @property
    def totals(self):
        told = self.events("reckoning")[-1]
        return told["attack"]["total"], told["defence"]["total"]

    @property
    def result(self):
        return self.events("result")[-1]["result"]

    @property
    def winners(self):
        return self.match.outcome and self.match.outcome.winners

    def options(self, seat, key):
        question = self.until(key).question(seat)
        return list(getattr(question, "branches", None) or getattr(question, "options", ()))

    def targets(self):
        return list(self._launch_form().fields["target"].options)

    def _launch_form(self):
        self.until("launch")
        return self.question(self.match.prompted()[0]).branches["attack"]

    def most_launched(self):
        return self._launch_form().fields["pawns"].most

    # Playing.

    def keys(self):
        """The keys of the open questions, with those that a power's rider wraps."""
        questions = [self.question(seat) for seat in self.match.prompted()]
        wrapped = [key for each in questions if each.key == "with_power" for key in each.fields]
        return {*wrapped, *[each.key.removesuffix(".anywhere") for each in questions]}

    def skip(self):
        assert not self.keys() & {"launch", "play"}, f"the test must answer {self.keys()}"
        request = self.match.request
        if isinstance(request, Ask):
            self.play(request.seat, request.prompt.question.simplest())
        elif isinstance(request, Race):
            self.expire("deal")
        else:
            self.together()
        return self

    def until(self, key):
        while key not in self.keys():
            self.skip()
        return self

    def answer(self, seat, key, answer):
        while not (key in self.keys() and seat in self.match.prompted()):
            self.skip()
        if isinstance(self.match.request, Ask | Race):
            self.play(seat, answer)
        else:
            self.together({seat: answer})
        return self

    def declare(self, seat, window, source, answer=None):
        return self.answer(seat, window, [(source, answer)])

    def close(self):
        """Pass until the open window has closed and all that it asks is answered."""
        while self.state.duel.window and not self.match.outcome:
            self.skip()
        return self

    def _crew(self, seat, pawns):
        return pawns if isinstance(pawns, list) else self.state.home_bases(seat)[:pawns]

    def launch(self, pawns=4, target="p11", defender=None):
        """`pawns` is a list, or a number to take one from each of as many home bases."""
        self.until("launch")
        seat, self.launched = self.state.turn, self.state.duel
        if target not in SYSTEM_OF:
            target = self.at(target)
        if defender is None:
            defender = next(aim[1] for aim in self.targets() if aim[0] == target)
        orders = {"target": (target, defender), "pawns": self._crew(seat, pawns)}
        return self.answer(seat, "launch", ("attack", orders))

    def land(self, moon, pawns=1):
        return self.launch(pawns, moon, NOBODY)

    def allies(self, attack=(), defence=()):
        """Each maps the seats that are invited, and come, to their pawns."""
        duel, sides = self.state.duel, {"attack": dict(attack), "defence": dict(defence)}
        for side, guests in sides.items():
            self.until("invite")
            main, question = duel.main(side), self.question(duel.main(side))
            riders = question.simplest() if question.key == "with_power" else None
            self.play(main, riders | {"invite": list(guests)} if riders else list(guests))
        for seat in self.state.others(duel.attacker):
            for side, guests in sides.items():
                if seat in guests:
                    self.answer(seat, "ally", (side, self._crew(seat, guests[seat])))
        return self

    def reveal(self, attack, defence):
        """A play is a card, (an extension or a moon, its cards...), or `swapped(either)`."""
        self.until("play")
        duel = self.state.duel
        plays = {duel.attacker: attack, duel.defender: defence}
        self.together({seat: as_answer(play) for seat, play in plays.items()})
        return self

    def fight(self, attack, defence, pawns=4, target="p11", *, friends=(), foes=()):
        """Up to the window after the reveal."""
        self.launch(pawns, target)
        if friends or foes:
            self.allies(friends, foes)
        return self.reveal(attack, defence)

    def offer(self, seat, **terms):
        return self.answer(seat, "deal", ("offer", NO_TERMS | terms))

    def accept(self, seat, *given):
        terms = {"offer": self.state.duel.offer.id, "cards": cards(*given)}
        return self.answer(seat, "deal", ("accept", terms))

    def finish(self):
        """To the end of the duel last launched."""
        while self.state.duel is self.launched and self.keys() not in (set(), {"again"}):
            self.skip()
        return self

    def again(self, how="second"):
        return self.answer(self.state.turn, "again", how)

    def say(self, seat, text):
        self.match.apply(Said(seat, text))
        return self

    def asides(self, seat):
        prompt = self.match.aside(seat)
        return prompt.question.branches if prompt else {}

    def aside(self, seat, branch, answer):
        self.match.apply(Aside(seat, (branch, answer)))
        return self
