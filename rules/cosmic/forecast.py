"""The galaxy as one viewer knows it, and how a duel would go there. Words, board and bots share it.

It is rebuilt from a view, so that the real rules can be asked "what if" and give no secret away.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias, cast

from rules.core.game import Setup
from rules.core.questions import Value
from rules.core.state import REFEREE
from rules.cosmic.content.moons.board import XDoz
from rules.cosmic.content.powers.cards import Sorcerer
from rules.cosmic.content.powers.strength import Pacifist
from rules.cosmic.model.cards import COMPROMISE, of_kind, value_of
from rules.cosmic.model.components import Components
from rules.cosmic.model.effect_kinds import Card, Moon, Power
from rules.cosmic.model.effects import Effect
from rules.cosmic.model.places import ATTACK, DEFENCE, HOLE, OUT, TRANSIT
from rules.cosmic.model.state import Declaration, Duel, Galaxy, Inventory, Phase, Play, Status
from rules.cosmic.phases.victory import bases_needed
from rules.cosmic.verbs.scoring import Score, Total, score_duel
from rules.cosmic.view import CosmicView, MoonView

# The values of the Attacks that count in a play, or None for a Compromise.
Bid: TypeAlias = tuple[int, ...] | None


class UnseenMoon(Moon):
    name = source = ""
    flags = "SPO"


class DepartedEffect(Effect):
    """Stands for a power or a moon that was declared, and has since gone or been turned off."""

    name = source = ""


def imagine(view: CosmicView, setup: Setup[Components], inventory: Inventory) -> Galaxy:
    """Other hands are empty, secret powers are missing, and unseen moons do nothing."""
    me, seats = view["me"], range(setup.seats)
    g = Galaxy(
        components=setup.components,
        inventory=inventory,
        seats=seats,
        bots=setup.bots,
        window_seconds=0,
        phase=cast(Phase, view["phase"]),
        turn=view["duel"]["attacker"],
        duels_this_turn=view["duel"]["nth"],
        pawns=[_pawns(view, seat) for seat in seats],
        extras=[{at: count for owner, at, count in view["extras"] if owner == s} for s in seats],
        lucre=[seat["lucre"] for seat in view["seats"]],
        hands=[list(view["hand"]) if seat == me else [] for seat in seats],
        planets=[planet["id"] for planet in view["planets"] if not planet["destroyed"]],
        discs=[seat for seat in seats for _ in range(view["discs"][seat])],
        discard=list(view["discard"]),
        moons={moon["id"]: _moon(view, moon, inventory) for moon in view["moons"]},
        powers=_powers(view, inventory),
    )
    if me == REFEREE:
        g.hands = [list(hand) for hand in view["hands"]]
    g.duel = _duel(view, g)
    for each in view["declared"]:
        declare(g, each["seat"], each["source"], each["answer"], cast(Status, each["status"]))
    # A view does not say whom CT EKRI holds, only whose powers are off.
    off = {power["name"] for own in view["seats"] for power in own["powers"] if not power["on"]}
    g.powers = [power for power in g.powers if not (power.name in off and power.is_active(g))]
    return g


def declare(g: Galaxy, seat: int, source: str, answer: Value, status: Status = "pending") -> None:
    """Put a declaration on record, and in force if it stands. Nothing is resolved."""
    kind = g.inventory.effects[source]
    held = (each for each in (*g.powers, *g.moons.values()) if type(each) is kind)
    effect = kind(seat) if issubclass(kind, Card) else next(held, DepartedEffect(seat))
    g.duel.declared.append(declaration := Declaration(effect, seat, answer, status=status))
    if isinstance(effect, Card):
        effect.answer = answer
        if declaration.stands:
            g.duel.cards_in_force.append(effect)


def missing(g: Galaxy, seat: int, foreign: int) -> int:
    """How many more landings this seat needs to win, as far as the known moons go."""
    pawns, needed, toll = g.pawns[seat], bases_needed(g, seat), 0
    for place, moon in g.moons.items():
        if place in pawns:
            needed -= moon.name in ("basis", "quarta")
        elif moon.name == "sine_qua_non":
            toll = 1
    return max(needed - foreign, 0) + toll


def _pawns(view: CosmicView, seat: int) -> dict[str, int]:
    own, duel = view["seats"][seat], view["duel"]
    counts = {body["id"]: body["pawns"][seat] for body in view["planets"]}
    counts |= {body["id"]: body["pawns"][seat] for body in view["moons"]}
    counts |= {ATTACK: duel["attack"][seat], DEFENCE: duel["defence"][seat]}
    counts |= {HOLE: own["hole"], OUT: own["out"], TRANSIT: own["transit"]}
    return {place: count for place, count in counts.items() if count}


def _moon(view: CosmicView, seen: MoonView, inventory: Inventory) -> Moon:
    kind = inventory.effects[f"moon:{seen['name']}"] if seen["name"] else UnseenMoon
    assert issubclass(kind, Moon)
    moon = kind(seen["id"], seen["system"], seen["orbit"])
    moon.up, moon.switched_off = seen["up"], seen["switched_off"]
    moon.hold([seat for seat, count in enumerate(seen["pawns"]) if count])
    if isinstance(moon, XDoz):
        moon.crowned = next((at for at, source in view["marks"] if source == moon.source), None)
    return moon


def _powers(view: CosmicView, inventory: Inventory) -> list[Power]:
    powers = []
    for seat, own in enumerate(view["seats"]):
        for seen in own["powers"]:
            if seen["name"]:
                kind = inventory.effects[f"power:{seen['name']}"]
                assert issubclass(kind, Power)
                powers.append(power := kind(seat, seen["primary"]))
                power.revealed, power.counter = seen["revealed"], seen["counter"] or 0
    return powers


def _duel(view: CosmicView, g: Galaxy) -> Duel:
    seen, sums = view["duel"], view["reckoning"]
    duel = Duel(seen["number"], seen["attacker"], seen["system"], seen["target"], seen["defender"])
    duel.invited = {ATTACK: tuple(seen["attack_invited"]), DEFENCE: tuple(seen["defence_invited"])}
    duel.nth, duel.window = seen["nth"], view["window"]
    duel.plays = {
        play["seat"]: play_of(g, play["seat"], play["way"], play["cards"]) for play in seen["plays"]
    }
    if sums and sums["attack"]["played_by"] != duel.attacker:
        duel.riders["power:sorcerer"] = True
    return duel


def play_of(g: Galaxy, seat: int, way: str, cards: Sequence[str]) -> Play:
    """`way` is a moon's source, or anything else for cards that speak for themselves."""
    for moon in g.moons_of(seat):
        if moon.source == way:
            return moon.combined(g, tuple(cards))
    return Play(tuple(cards), way, worthless="extension:0" in cards)


def play_chosen(g: Galaxy, seat: int, branch: str, cards: Sequence[str] | None) -> Play:
    """The play that an answer to the question `play` would put down."""
    own = () if branch.startswith("moon:") else (branch,)
    return play_of(g, seat, branch, (*own, *(cards or ())))


def bid_of(play: Play) -> Bid:
    if COMPROMISE in play.cards:
        return None
    return () if play.worthless else tuple(map(value_of, of_kind("attack", play.cards)))


def score_with(g: Galaxy, attack: Play, defence: Play) -> Score:
    duel = g.duel
    laid, duel.plays = duel.plays, {duel.main(ATTACK): attack, duel.main(DEFENCE): defence}
    sums = score_duel(g)
    duel.plays = laid
    return sums


BLANK = Play(("attack:0",))


class Matchup:
    """Both sides of a duel before the cards, from which any two plays are quickly compared."""

    def __init__(self, blank: Score, pacifist: str | None) -> None:
        # The score of two Attacks 0, and the side whose Compromise beats an Attack.
        self.blank, self.pacifist = blank, pacifist
        self._attack, self._defence = _scale(blank.attack), _scale(blank.defence)

    def winner(self, attack: Bid, defence: Bid) -> str | None:
        """None if it comes to a deal."""
        if attack is None or defence is None:
            if attack == defence:
                return None
            peaceful, other = (ATTACK, DEFENCE) if attack is None else (DEFENCE, ATTACK)
            return peaceful if peaceful == self.pacifist else other
        lead = self._attack(attack) - self._defence(defence)
        return ATTACK if (lead < 0 if self.blank.lower_wins else lead > 0) else DEFENCE


def _scale(blank: Total) -> Callable[[tuple[int, ...]], int]:
    """A side's total for any Attacks. What its Attack 0 came to is what a moon adds to each."""
    total, shift, times = blank.total, blank.card, 1 if blank.times is None else blank.times
    return lambda bid: total + (sum(bid) + shift * (len(bid) - 1)) * times


def matchup(g: Galaxy) -> Matchup:
    mains = [power.seat for power in pacifists(g)]
    return Matchup(score_with(g, BLANK, BLANK), g.duel.side_of(mains[0]) if mains else None)


def pacifists(g: Galaxy) -> list[Pacifist]:
    """The Pacifist, if it is known and its Compromise would win this duel."""
    known = active(g, "pacifist")
    return [power for power in known if isinstance(power, Pacifist) and power.applies(g)]


def swappers(g: Galaxy) -> list[Sorcerer]:
    """The Sorcerer, if it is known and may swap the plays of this duel."""
    known = active(g, "sorcerer")
    return [power for power in known if isinstance(power, Sorcerer) and power.may_swap(g)]


def active(g: Galaxy, name: str) -> list[Power]:
    """The power of that name, if it is known to be in play and on."""
    return [power for power in g.powers if power.name == name and power.is_active(g)]
