"""The board in sentences."""

from collections.abc import Iterator, Sequence

from client.boards.cosmic import duel, reveal
from client.boards.cosmic.context import Context
from client.boards.cosmic.hand import reminders
from rules.cosmic.model.places import SIDES
from rules.cosmic.view import MoonView, PowerView
from rules.cosmic.words.log import tell


def describe(context: Context) -> Iterator[str]:
    view, text, words = context.view, context.text, context.words
    for seat, own in enumerate(view["seats"]):
        powers = [_power(context, power, seat == context.me) for power in own["powers"]]
        yield " ".join([text("say.seat", seat=seat, **own), *powers])
        planets = [
            text("say.destroyed", planet["number"])
            if planet["destroyed"]
            else text("say.planet", planet["number"], _pawns(context, planet["pawns"], seat))
            for planet in view["planets"]
            if planet["system"] == seat
        ]
        yield " ".join([text("say.system", seat), *planets])
        yield from (_moon(context, moon) for moon in view["moons"] if moon["system"] == seat)
    yield from (words.capital(text(f"say.{source}", place)) for place, source in view["marks"])
    yield text("say.supply", deck=sum(view["piles"]), discard=len(view["discard"]))
    if (last := view["last_duel"]) and last["duel"]["plays"]:
        yield reveal.summary(context, last)
    yield f"{duel.headline(context, view['duel'])}."
    for side in SIDES:
        if total := duel.arithmetic(context, side):
            yield text("say.side", side=text(f"board.{side}"), total=total)
    if (offer := view["offer"]) and not view["duel"]["result"]:
        yield tell(words, {"kind": "offer", **offer})
    for source in reminders(context):
        yield text("say.rule", source, words.rule_of(source))
    if context.me is not None:
        yield text("say.hand", view["hand"]) if view["hand"] else text("event.new_hand.empty")
    for seat, hand in enumerate(view.get("hands") or ()):
        if hand:
            yield text("say.holds", seat, hand)


def _pawns(context: Context, pawns: Sequence[int], owner: int | None = None) -> str:
    there = [
        context.text("sum.pawns", count)
        if seat == owner
        else context.text("detail.pawns", seat, count)
        for seat, count in sorted(enumerate(pawns), key=lambda each: each[0] != owner)
        if count
    ]
    return ", ".join(there) or context.text("say.empty")


def _power(context: Context, power: PowerView, is_own: bool) -> str:
    text = context.text
    parts = [text("say.power", power["name"]) if power["name"] else text("say.secret_power")]
    if power["counter"]:
        parts.append(text("say.experience", power["counter"]))
    if is_own:
        parts.append(text("say.unmasked" if power["revealed"] else "say.masked"))
    return " ".join(parts if power["on"] else [*parts, text("say.off")])


def _moon(context: Context, moon: MoonView) -> str:
    key = "say.moon.up" if moon["up"] else "say.moon.seen" if moon["name"] else "say.moon"
    parts = [context.text(key, **moon, there=_pawns(context, moon["pawns"]))]
    parts += [context.text("say.locked")] if moon["locked"] else []
    parts += [context.text("say.off")] if moon["switched_off"] else []
    return context.words.capital(" ".join(parts))
