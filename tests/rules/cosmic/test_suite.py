from collections import Counter

from rules.cosmic.content import EFFECTS
from rules.cosmic.game import GAME
from rules.cosmic.model.cards import is_duel_card
from rules.cosmic.model.places import HOLE, OUT, SIDES, TRANSIT
from rules.cosmic.verbs.pawns import FEWEST_PAWNS, pawns_in_game
from tests.rules.suite import GameSuite

AT_REST = ("setup", "turn", "start", "cleanup", "again")


class TestCosmic(GameSuite):
    game = GAME
    games = 12
    variants = (
        {},
        (2, {"moons": "quiet"}),
        (5, {"moons": "quiet"}),
        (4, {"moons": "none"}),
        (4, {"powers": "off"}),
        (3, {"moons": "none", "powers": "off"}),
    )
    has_secrets = True

    def check_conserved(self, state, setup):
        g, duel = state, state.duel
        cards = Counter([*g.deck, *g.discard, *g.unused_flares])
        for heap in (*g.hands, *duel.table.values(), [card for _, card in duel.set_aside]):
            cards.update(heap)
        assert cards == Counter(
            [*g.inventory.cards, *[f"flare:{name}" for name in g.inventory.powers]]
        )
        assert not duel.pending

        powers = [*[power.name for power in g.powers], *g.unused_powers, *g.gone_powers]
        moons = [*[moon.name for moon in (*g.moons.values(), *g.gone_moons)], *g.unused_moons]
        assert (sorted(powers), sorted(moons)) == (
            list(g.inventory.powers),
            list(g.inventory.moons),
        )

        places = {*g.planets, *g.moons, HOLE, OUT, *(() if g.phase in AT_REST else SIDES)}
        for seat, (pawns, extras) in enumerate(zip(g.pawns, g.extras, strict=True)):
            assert sum(pawns.values()) - sum(extras.values()) == 20
            assert pawns_in_game(g, seat) >= FEWEST_PAWNS
            assert pawns.keys() <= places and min(pawns.values()) > 0
            assert all(0 < count <= pawns[place] for place, count in extras.items())
            assert not extras.keys() & {HOLE, OUT, TRANSIT, *g.moons}
            assert not extras or "extra" in [moon.name for moon in g.moons_of(seat)]
            assert g.lucre[seat] >= 0
        for moon in g.moons.values():
            assert sorted(moon.holders) == g.present(moon.place)
            assert len(moon.holders) < 2 or moon.is_haven
            assert moon.is_secret or moon.stays_up or moon.up == bool(moon.holders)

    def disguise(self, state, viewer, rng):
        """Trade the hands, powers and moons that the viewer has not seen for unused ones."""
        g = state
        for seat in g.seats:
            # An order from memory shows what it named; and everyone knows that a main can play.
            if seat in (viewer, g.blind):
                continue
            for index, card in enumerate(g.hands[seat]):
                must_play = g.phase == "play" and is_duel_card(card)
                if others := [each for each in g.deck if is_duel_card(each) or not must_play]:
                    g.hands[seat][index] = other = rng.choice(others)
                    g.deck.remove(other)
                    g.deck.mix_in(card)
        for index, power in enumerate(g.powers):
            is_known = power.revealed or viewer == power.seat or viewer in power.seen_by
            if not is_known and power.source not in g.duel.riders:
                name = _exchange(g.unused_powers, power.name, g.unused_powers, rng)
                g.powers[index] = EFFECTS[f"power:{name}"](power.seat, power.primary)
                g.powers[index].seen_by = power.seen_by
        sees_moons = any(power.name == "selenite" for power in g.powers_of(viewer))
        for place, moon in g.moons.items():
            if moon.up or viewer in moon.seen_by or sees_moons or moon.name == "ct_ekri":
                continue
            # Only a secret moon is ever both occupied and face down.
            names = [n for n in g.unused_moons if not moon.holders or _flags(n).startswith("S")]
            name = _exchange(g.unused_moons, moon.name, names, rng)
            twin = g.moons[place] = EFFECTS[f"moon:{name}"](place, moon.system, moon.orbit)
            twin.hold(moon.holders)
            twin.seen_by, twin.next_orbit = moon.seen_by, moon.next_orbit
        g.index_hooks()
        g.ages = {
            seat: age if seat == viewer else rng.randint(1, 5) for seat, age in g.ages.items()
        }

    def may_reveal(self, event, viewer):
        """Something hidden is turned face up, or reaches the viewer's own hand or eyes."""
        if event["kind"] in ("drew", "took", "showed", "moon_seen", "flare_found", "offer"):
            return bool(event.keys() & {"cards", "moon", "card", "give_cards"})
        if event["kind"] == "effect":
            return event["source"] == "edict:finder"
        return event["kind"] in (
            "dealt", "new_hand", "power_received", "power_revealed", "power_gained", "moon_up",
            "renewal", "grounded", "discarded", "guessed", "cheated", "secrets", "fizzled",
        )  # fmt: skip


def _flags(moon):
    return EFFECTS[f"moon:{moon}"].flags


def _exchange(unused, name, candidates, rng):
    other = rng.choice(candidates) if candidates else name
    unused.append(name)
    unused.remove(other)
    unused.sort()
    return other
