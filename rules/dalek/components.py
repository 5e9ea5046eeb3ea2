"""The shape of a pack, and what the rules need of one."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Annotated, Final

from msgspec import Meta

from rules.core.packs import Component, mistake

COLOURS: Final = "rybgom"
JOKER: Final = "*"
FACES: Final = COLOURS + JOKER
D10: Final = 10
DAVROS: Final = "davros"
TYPES: Final = (
    *("drone", "guard", "warrior", "commander", "in_command"),
    *("scientist", "science", "strategist", "supreme", "eternal"),
)
WEAPONS: Final = (
    *("gunsticks", "blowtorch", "cutter", "flamethrower"),
    *("destructor", "engine", "prison", "shield"),
)

Count = Annotated[int, Meta(ge=0, le=500)]
Few = Annotated[int, Meta(ge=0, le=12)]
Life = Annotated[int, Meta(ge=1, le=99)]


class Davros(Component, frozen=True):
    colours: str
    after: tuple[Count, Count, Count, Count]
    countdown: Annotated[int, Meta(ge=1, le=99)]


class Weapon(Component, frozen=True):
    count: Few
    types: tuple[str, ...]
    damage: Annotated[int, Meta(ge=1, le=9)] = 1


class Components(Component, frozen=True, dict=True):
    life: Life
    die: str
    tokens: Few
    neutralisers: Few
    saucers: tuple[str, str, str, str]
    davros: Davros
    daleks: dict[str, Annotated[tuple[str, ...], Meta(max_length=60)]]
    weapons: dict[str, Weapon] = {}  # noqa: RUF012 (msgspec copies an empty default)

    @cached_property
    def cards(self) -> tuple[str, ...]:
        """Every Dalek card but Davros."""
        return tuple([card_of(kind, card) for kind, cards in self.daleks.items() for card in cards])


@lru_cache(maxsize=1024)
def letters(typed: str) -> str:
    """Colours as a person may type them: "R, Y" is "ry"."""
    return "".join(typed.lower().replace(",", " ").split())


def in_order(faces: Iterable[str]) -> str:
    return "".join(sorted(faces, key=FACES.index))


def card_of(kind: str, typed_colours: str) -> str:
    """A card's id says all that is printed on it: "guard-ry"."""
    return f"{kind}-{in_order(letters(typed_colours))}"


def check_components(components: Components) -> None:
    _check_letters("die", components.die, FACES, 2, 20)
    for number, saucer in enumerate(components.saucers, 1):
        _check_letters(f"saucers #{number}", saucer, COLOURS, 3, 3)
    _check_card("davros, colours", components.davros.colours)
    _check_known("daleks", components.daleks, TYPES)
    for kind, cards in components.daleks.items():
        for number, colours in enumerate(cards, 1):
            _check_card(f"daleks, {kind} #{number}", colours)
    _check_known("weapons", components.weapons, WEAPONS)
    for name, weapon in components.weapons.items():
        _check_known(f"weapons, {name}, types", weapon.types, TYPES)
    cards_held = sum(map(len, components.daleks.values()))
    needed = max(components.davros.after) + components.davros.countdown
    if cards_held < needed:
        raise mistake("davros, after", "pack.too_few_daleks", needed=needed, held=cards_held)


def _check_known(place: str, values: Iterable[str], known: Iterable[str]) -> None:
    for value in values:
        if value not in known:
            raise mistake(place, "pack.unknown", value=value, known=tuple(known))


def _check_letters(place: str, typed: str, known: str, least: int, most: int) -> None:
    _check_known(place, letters(typed), known)
    if not least <= len(letters(typed)) <= most:
        key = "pack.exact_letters" if least == most else "pack.letters"
        raise mistake(place, key, value=typed, least=least, most=most)


def _check_card(place: str, typed: str) -> None:
    _check_letters(place, typed, COLOURS, 1, len(COLOURS))
    for colour in COLOURS:
        if letters(typed).count(colour) > 1:
            raise mistake(place, "pack.repeated", value=colour)
