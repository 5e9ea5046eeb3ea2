"""The articles that a player can look up. Their figures come from the pack in play."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from rules.core.words import Article
from rules.dalek.allies import ALLIES
from rules.dalek.components import DAVROS, in_order, letters
from rules.dalek.specials import SPECIALS

if TYPE_CHECKING:
    from rules.dalek.words import DalekWords

TERMS: Final = (
    *("lord", "fight", "colours", "token", "fire", "pawn"),
    *("slot", "ruin", "tardis", "neutraliser"),
)


def articles(words: "DalekWords") -> Iterator[Article]:
    pack, text = words.setup.components, words.text

    def article(id: str, group: str, title: str, *lines: str) -> Article:
        return Article(id, text(f"glossary.{group}"), title, "\n\n".join(lines))

    for ally in ALLIES:
        yield article(ally, "allies", text(f"ally_name.{ally}"), text(f"ally_rule.{ally}"))
    for special in SPECIALS:
        title = text("glossary.special", special, recipe=words.recipe(special))
        rules = text(f"special_rule.{special}"), text("glossary.paying")
        yield article(special, "specials", title, *rules)
    for name, weapon in pack.weapons.items():
        carriers = text("glossary.carriers", count=weapon.count, types=weapon.types)
        yield article(name, "weapons", text(f"weapon.{name}"), words.weapon_rule(name), carriers)
    for kind, cards in pack.daleks.items():
        lines = [text("glossary.cards", cards=[in_order(letters(card)) for card in cards])]
        if weapons := [name for name, weapon in pack.weapons.items() if kind in weapon.types]:
            lines.append(text("glossary.carries", weapons=weapons))
        yield article(kind, "daleks", text(f"type.{kind}"), *lines)
    davros = text(
        "glossary.davros",
        colours=in_order(letters(pack.davros.colours)),
        after=pack.davros.after[words.setup.seats - 1],
        seats=words.setup.seats,
        countdown=pack.davros.countdown,
    )
    yield article(DAVROS, "daleks", text(f"type.{DAVROS}"), davros)
    for term in TERMS:
        body = text(f"glossary.{term}.body", pack=pack)
        yield article(term, "terms", text(f"glossary.{term}.title"), body)
