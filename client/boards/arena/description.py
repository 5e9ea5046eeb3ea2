"""The board in sentences."""

from collections.abc import Iterator

from client.boards.arena.context import Context
from rules.arena.state import JUDGES


def describe(context: Context) -> Iterator[str]:
    duel, text, words = context.duel, context.text, context.words
    if not duel.fighters:
        yield text("say.picking")
        return
    for seat in range(len(duel.fighters)):
        yield from _fighter(context, seat)
    yield text("say.neutral", judges=JUDGES - sum(fighter.judges for fighter in duel.fighters))
    yield text("say.deck", cards=context.view["deck"])
    if top := context.view["top_discard"]:
        yield text("say.discard", card=top)
    yield from (text("say.river", card=card, rule=words.card_text(card)) for card in duel.river)
    for seat, hand in enumerate(context.view["hands"]):
        for card in hand or ():
            yield text("say.holds", seat=seat, card=card, rule=words.card_text(card))


def _fighter(context: Context, seat: int) -> Iterator[str]:
    fighter, text, words = context.duel.fighters[seat], context.text, context.words
    yield text("say.fighter", seat=seat, **context.view["fighters"][seat])
    for die, face in enumerate(fighter.dice):
        if die == fighter.locked:
            yield text("say.black" if fighter.black else "say.locked", face=face)
        elif seat == context.duel.turn and die in context.duel.ready:
            yield text("say.ready", face=face)
        if die == fighter.marked:
            yield text("say.marked", face=face)
    if seat == context.duel.turn and context.duel.double and context.duel.ready:
        yield text("say.double")
    for card in filter(None, fighter.slots):
        yield text("say.placed", card=card, rule=words.card_text(card))
    if fighter.covered:
        yield text("say.covered", cells=[words.cell_name(fighter, c) for c in fighter.covered])
