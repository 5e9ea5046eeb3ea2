"""The board in sentences."""

from collections.abc import Iterator

from client.boards.arena.scene import Scene
from rules.arena.state import JUDGES


def describe(scene: Scene) -> Iterator[str]:
    duel, text, words = scene.duel, scene.text, scene.words
    if not duel.fighters:
        yield text("say.picking")
        return
    for seat in range(len(duel.fighters)):
        yield from _fighter(scene, seat)
    yield text("say.neutral", judges=JUDGES - sum(fighter.judges for fighter in duel.fighters))
    yield text("say.deck", cards=scene.view["deck"])
    if top := scene.view["top_discard"]:
        yield text("say.discard", card=top)
    yield from (text("say.river", card=card, rule=words.card_text(card)) for card in duel.river)
    for seat, hand in enumerate(scene.view["hands"]):
        for card in hand or ():
            yield text("say.holds", seat=seat, card=card, rule=words.card_text(card))


def _fighter(scene: Scene, seat: int) -> Iterator[str]:
    fighter, text, words = scene.duel.fighters[seat], scene.text, scene.words
    yield text("say.fighter", seat=seat, **scene.view["fighters"][seat])
    for die, face in enumerate(fighter.dice):
        if die == fighter.locked:
            yield text("say.black" if fighter.black else "say.locked", face=face)
        elif seat == scene.duel.turn and die in scene.duel.ready:
            yield text("say.ready", face=face)
        if die == fighter.marked:
            yield text("say.marked", face=face)
    if seat == scene.duel.turn and scene.duel.double and scene.duel.ready:
        yield text("say.double")
    for card in filter(None, fighter.slots):
        yield text("say.placed", card=card, rule=words.card_text(card))
    if fighter.covered:
        yield text("say.covered", cells=[words.cell_name(fighter, c) for c in fighter.covered])
