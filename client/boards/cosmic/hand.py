"""What is the viewer's own: its hand, its power, and the moons that bind it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from client.boards.cosmic.context import Context
from client.term.canvas import Canvas, width_of, wrap
from rules.cosmic.model.cards import kind_of, name_of
from rules.cosmic.words.details import source_of
from rules.cosmic.words.glossary import article_of

STYLES: Final = {
    "attack": "red bold", "compromise": "green", "extension": "yellow", "edict": "violet",
    "flare": "cyan",
}  # fmt: skip
_MARGIN: Final = 10
_CARD_ROWS: Final = 3


class Tag(NamedTuple):
    card: str
    label: str
    x: int
    y: int


def _tags(context: Context, hand: Sequence[str], width: int) -> list[Tag]:
    """Only the first Attack is named: "Attack 20 12 8 8  Compromise ×2"."""
    tags: list[Tag] = []
    x = y = 0
    for card, count in Counter(hand).items():
        is_attack, label = kind_of(card) == "attack", context.words.term("card", card)
        follows = is_attack and bool(tags)
        if is_attack:
            label = " ".join([name_of(card) if follows else label] + [name_of(card)] * (count - 1))
        elif count > 1:
            label += f" ×{count}"
        x -= follows
        if x and x + width_of(label) > width:
            x, y = 0, y + 1
        tags.append(Tag(card, label, x, y))
        x += width_of(label) + 2
    return tags


def _mark(canvas: Canvas, context: Context, tag: Tag, width: int, height: int) -> None:
    for option in dict.fromkeys((tag.card, source_of(context.view, tag.card))):
        canvas.spot(tag.x, tag.y, width, height, option, article_of(tag.card))


def _style(context: Context, card: str) -> str:
    is_new = context.view["hand"].count(card) > context.before["hand"].count(card)
    return STYLES[kind_of(card)] + (" changed" if is_new else "")


def draw_hand(canvas: Canvas, context: Context, may_frame: bool) -> int:
    """Returns how many rows it took."""
    hand = context.view["hand"]
    labels = [context.words.term("card", card) for card in hand]
    fits = canvas.height > _CARD_ROWS + 1 and width_of(labels) + 2 * len(labels) < canvas.width
    if may_frame and hand and fits:
        x = 1
        for card, label in zip(hand, labels, strict=True):
            width = width_of(label) + 2
            inside = canvas.box(x, 0, width, _CARD_ROWS, style=STYLES[kind_of(card)], frame="round")
            inside.text(0, 0, label, _style(context, card))
            _mark(canvas, context, Tag(card, label, x + 1, 1), width - 2, 1)
            x += width
        return _CARD_ROWS
    canvas.text(1, 0, context.text("board.hand"), "bold")
    cards = canvas.part(_MARGIN, 0, canvas.width, canvas.height)
    tags = _tags(context, hand, cards.width)
    for tag in tags:
        cards.text(tag.x, tag.y, tag.label, _style(context, tag.card))
        _mark(cards, context, tag, width_of(tag.label), 1)
    if not tags:
        cards.text(0, 0, context.text("board.no_cards"), "dim")
    elif tags[-1].y >= canvas.height:
        canvas.text(_MARGIN - 2, canvas.height - 1, "…", "warn")
    return tags[-1].y + 1 if tags else 1


def draw_all_hands(canvas: Canvas, context: Context) -> None:
    """For a replay with everything face up. The two who duel come first."""
    for y, seat in enumerate(context.galaxy.in_turn()):
        canvas.text(1, y, [context.name(seat)], width=_MARGIN - 2)
        for tag in _tags(context, context.view["hands"][seat], 10**6):
            x = _MARGIN + tag.x
            after = canvas.text(x, y, tag.label, STYLES[kind_of(tag.card)])
            canvas.spot(x, y, after - x, article=article_of(tag.card))


def reminders(context: Context) -> Iterator[str]:
    """The sources of the rules that the viewer plays under. Table talk is the easiest to forget."""
    if context.me is None:
        return
    moons = [
        moon for moon in context.galaxy.moons_of(context.me) if moon.name and moon.flags[1] == "P"
    ]
    yield from (moon.source for moon in moons if "table" in moon.needs)
    yield from (f"power:{power['name']}" for power in context.view["seats"][context.me]["powers"])
    yield from (moon.source for moon in moons if "table" not in moon.needs)


def draw_reminders(canvas: Canvas, context: Context) -> int:
    sources, y = list(reminders(context))[: canvas.height], 0
    for number, source in enumerate(sources):
        name, rule = context.words.term("source", source), context.words.rule_of(source)
        x = max(canvas.text(1, y, name, "bold") + 1, _MARGIN)
        canvas.spot(1, y, width_of(name), option=source, article=article_of(source))
        secrecy = _secrecy(context, source)
        rule = f"{secrecy} {rule}".lstrip()
        lines = ["".join(text for text, _ in line) for line in wrap(rule, canvas.width - x)]
        top = y
        rows = min(len(lines), canvas.height - y - (len(sources) - number - 1))
        for line in (*lines[: rows - 1], " ".join(lines[rows - 1 :])):
            canvas.text(x, y, line, "dim", canvas.width - x)
            y += 1
        canvas.text(x, top, secrecy, "violet bold")
    return y


def _secrecy(context: Context, source: str) -> str:
    """Whether the others know one of the viewer's powers. Nothing for a moon."""
    assert context.me is not None
    for power in context.view["seats"][context.me]["powers"]:
        if source == f"power:{power['name']}":
            return context.text("board.known" if power["revealed"] else "board.secret")
    return ""
