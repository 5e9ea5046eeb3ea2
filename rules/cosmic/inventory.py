"""What a table plays with, given its pack, its seats and its options."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Final, cast

from rules.core.game import Setup
from rules.core.library import load_game
from rules.core.packs import mistake
from rules.core.piles import Pile
from rules.cosmic import INFO
from rules.cosmic.content import EFFECTS
from rules.cosmic.model.cards import COMPROMISE, distinct
from rules.cosmic.model.components import Components
from rules.cosmic.model.effect_kinds import Card
from rules.cosmic.model.effects import RENEWAL, START, Effect
from rules.cosmic.model.places import PLANETS
from rules.cosmic.model.state import NOBODY, Galaxy, Inventory

if TYPE_CHECKING:
    from rules.cosmic.game import Cosmic

# Enough to deal eight compatible powers and eight more Flares; and enough to fight with.
FEWEST_POWERS: Final = 20
FEWEST_ATTACKS: Final = 40


def inventory_of(setup: Setup[Components]) -> Inventory:
    pack, deck, options = setup.components, setup.components.deck, setup.options
    effects, replacements = cast("Cosmic", load_game(INFO.id, setup.edition)).ruleset
    has = {
        "powers": options["powers"] == "on",
        "moons": options["moons"] != "none",
        "table": options["moons"] == "all",
        "crowd": setup.seats > 2,
    }

    features = {feature for feature, is_on in has.items() if is_on}

    def fits(source: str) -> bool:
        return features.issuperset(effects[source].needs)

    cards = [COMPROMISE] * deck.compromises
    cards += [f"attack:{each.value}" for each in deck.attacks for _ in range(each.copies)]
    cards += [f"extension:{each.value}" for each in deck.extensions for _ in range(each.copies)]
    listed = [f"edict:{name}" for name, copies in deck.edicts.items() for _ in range(copies)]
    cards += filter(fits, listed)
    aliens = sorted({name for name in pack.powers if fits(f"power:{name}")})
    bodies = sorted(name for name in pack.moons if fits(f"moon:{name}"))
    if any(effects[f"moon:{name}"].is_covert for name in bodies):
        features.add("cheats")
    return Inventory(
        effects=effects,
        replacements=replacements,
        features=frozenset(features),
        cards=tuple(sorted(cards)),
        powers=tuple(aliens),
        moons=tuple(bodies),
        timely_cards=_timely_cards(effects.values()),
        faces=tuple(distinct([*cards, *[f"flare:{name}" for name in aliens]])),
    )


def _timely_cards(effects: Iterable[type[Effect]]) -> dict[str, frozenset[str]]:
    found: defaultdict[str, set[str]] = defaultdict(set)
    for kind in effects:
        if issubclass(kind, Card):
            for window in kind.windows:
                found[window].add(kind(NOBODY).card)
    found[RENEWAL] |= found[START]  # an attacker renews before its duel starts
    return {window: frozenset(cards) for window, cards in found.items()}


def new_galaxy(setup: Setup[Components]) -> Galaxy:
    """The table before anything is dealt."""
    inventory, start, seats = inventory_of(setup), setup.components.start, range(setup.seats)
    return Galaxy(
        components=setup.components,
        inventory=inventory,
        seats=seats,
        bots=setup.bots,
        window_seconds=_seconds(setup.options["window"]),
        pawns=[dict.fromkeys(PLANETS[seat], start.pawns_per_planet) for seat in seats],
        extras=[{} for _ in seats],
        lucre=[start.lucre for _ in seats],
        hands=[[] for _ in seats],
        planets=[place for seat in seats for place in PLANETS[seat]],
        discs=[seat for seat in seats for _ in range(start.discs) if "crowd" in inventory.features],
        deck=Pile(inventory.cards),
        unused_powers=list(inventory.powers),
        unused_flares=[f"flare:{name}" for name in inventory.powers],
        unused_moons=list(inventory.moons),
    )


def _seconds(option: str) -> float:
    """Whole seconds stay an integer, as edition 1's records hold them."""
    return int(option) if option.isdigit() else float(option)


def check_pack(pack: Components) -> None:
    """Refuse components that the rules can't play."""
    named = {
        "powers": ("power", pack.powers),
        "incompatible": ("power", [name for pair in pack.incompatible for name in pair]),
        "deck, edicts": ("edict", pack.deck.edicts),
        "moons": ("moon", pack.moons),
    }
    for place, (kind, names) in named.items():
        known = tuple(sorted(each.name for each in EFFECTS.values() if each.kind == kind))
        for name in names:
            if name not in known:
                raise mistake(place, "pack.unknown", value=name, known=known)
    deck = pack.deck
    attacks = sum(each.copies for each in deck.attacks)
    counts = {
        "powers": (len(set(pack.powers)), FEWEST_POWERS),
        "deck, attacks": (attacks, FEWEST_ATTACKS),
        # Options leave some Edicts out, so those can't be counted on to fill the hands.
        "deck, attacks + compromises + extensions": (
            attacks + deck.compromises + sum(each.copies for each in deck.extensions),
            pack.start.cards * INFO.most_seats,
        ),
    }
    for place, (count, least) in counts.items():
        if count < least:
            raise mistake(place, "pack.too_few", least=least)
