"""The board in sentences."""

from collections.abc import Iterator, Sequence

from client.boards.cosmic import duel
from client.boards.cosmic.hand import reminders
from client.boards.cosmic.scene import Scene
from rules.cosmic.model.places import SIDES
from rules.cosmic.view import MoonView, PowerView
from rules.cosmic.words.log import tell


def describe(scene: Scene) -> Iterator[str]:
    view, text, words = scene.view, scene.text, scene.words
    for seat, own in enumerate(view["seats"]):
        powers = [_power(scene, power) for power in own["powers"]]
        yield " ".join([text("say.seat", seat=seat, **own), *powers])
        planets = [
            text("say.destroyed", planet["number"])
            if planet["destroyed"]
            else text("say.planet", planet["number"], _pawns(scene, planet["pawns"], seat))
            for planet in view["planets"]
            if planet["system"] == seat
        ]
        yield " ".join([text("say.system", seat), *planets])
        yield from (_moon(scene, moon) for moon in view["moons"] if moon["system"] == seat)
    yield from (words.capital(text(f"say.{source}", place)) for place, source in view["marks"])
    yield text("say.supply", deck=sum(view["piles"]), discard=len(view["discard"]))
    yield f"{duel.headline(scene)}."
    for side in SIDES:
        if total := duel.arithmetic(scene, side):
            yield text("say.side", side=text(f"board.{side}"), total=total)
    if (offer := view["offer"]) and not view["duel"]["result"]:
        yield tell(words, {"kind": "offer", **offer})
    for source in reminders(scene):
        yield text("say.rule", source, words.rule_of(source))
    if scene.me is not None:
        yield text("say.hand", view["hand"]) if view["hand"] else text("event.new_hand.empty")
    for seat, hand in enumerate(view.get("hands") or ()):
        if hand:
            yield text("say.holds", seat, hand)


def _pawns(scene: Scene, pawns: Sequence[int], owner: int | None = None) -> str:
    there = [
        scene.text("sum.pawns", count) if seat == owner else scene.text("detail.pawns", seat, count)
        for seat, count in sorted(enumerate(pawns), key=lambda each: each[0] != owner)
        if count
    ]
    return ", ".join(there) or scene.text("say.empty")


def _power(scene: Scene, power: PowerView) -> str:
    text = scene.text
    parts = [text("say.power", power["name"]) if power["name"] else text("say.secret_power")]
    if power["counter"]:
        parts.append(text("say.experience", power["counter"]))
    return " ".join(parts if power["on"] else [*parts, text("say.off")])


def _moon(scene: Scene, moon: MoonView) -> str:
    key = "say.moon.up" if moon["up"] else "say.moon.seen" if moon["name"] else "say.moon"
    parts = [scene.text(key, **moon, there=_pawns(scene, moon["pawns"]))]
    parts += [scene.text("say.locked")] if moon["locked"] else []
    parts += [scene.text("say.off")] if moon["switched_off"] else []
    return scene.words.capital(" ".join(parts))
