"""Every card, power and moon, as an article to read."""

from collections.abc import Iterable, Iterator
from typing import Final

from rules.core.words import Article
from rules.cosmic.content import EFFECTS
from rules.cosmic.model.cards import kind_of, name_of
from rules.cosmic.model.components import Attacks, Extensions
from rules.cosmic.model.effect_kinds import Moon, Power
from rules.cosmic.words.terms import BaseWords

BASICS: Final = (
    "attack", "compromise", "extension", "base", "lucre", "hole", "disc", "ship", "moon", "power",
)  # fmt: skip


def article_of(thing: str) -> str:
    """The id of the article about a card or a source."""
    kind, name = kind_of(thing), name_of(thing)
    if kind in ("flare", "parasite", "sauvage"):
        return f"{name}_flare"
    return name if kind in ("edict", "moon", "power") else kind


def articles(words: BaseWords) -> Iterator[Article]:
    pack, text = words.setup.components, words.text
    counts = {
        "attack": _tally(pack.deck.attacks),
        "extension": _tally(pack.deck.extensions),
        "compromise": pack.deck.compromises,
    }
    for name in BASICS:
        body = text(f"basic.{name}.text")
        if name in counts:
            body = text("article.counted", text=body, copies=counts[name])
        yield Article(name, text("group.basics"), text(f"basic.{name}.name"), body)
    for name, copies in pack.deck.edicts.items():
        body = text("article.counted", text=words.term("edict_text", name), copies=copies)
        yield Article(name, text("group.edicts"), words.term("edict", name), body)
    powers = sorted(set(pack.powers), key=lambda name: words.term("power", name))
    for name in powers:
        power = EFFECTS[f"power:{name}"]
        assert issubclass(power, Power)
        flag, rule = "F" if power.optional else "O", words.rule_of(power.source)
        body = text("article.power", flag=flag, text=rule)
        yield Article(name, text("group.powers"), words.term("power", name), body)
    for name in powers:
        sides = {side: words.rule_of(f"{side}:{name}") for side in ("sauvage", "parasite")}
        body = f"{text('article.flare', name=name, **sides)}\n\n{text('article.kept')}"
        card = f"flare:{name}"
        yield Article(article_of(card), text("group.flares"), words.term("card", card), body)
    for name, number in sorted(pack.moons.items(), key=lambda item: item[1]):
        moon = EFFECTS[f"moon:{name}"]
        assert issubclass(moon, Moon)
        rule = words.rule_of(moon.source)
        body = text("article.moon", number=number, flags=tuple(moon.flags), text=rule)
        yield Article(name, text("group.moons"), words.term("moon", name), body)


def _tally(cards: Iterable[Attacks | Extensions]) -> str:
    return ", ".join(
        f"{each.value} (×{each.copies})" if each.copies > 1 else str(each.value)
        for each in cards
        if each.copies
    )
