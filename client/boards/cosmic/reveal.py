"""A duel whose cards are shown: both cards, how each total adds up, and what came of it."""

from collections.abc import Iterator, Sequence
from typing import Final

from client.boards.cosmic.context import Context
from client.boards.cosmic.hand import STYLES
from client.term.canvas import Canvas, Rich, Span, joined, seat_style, width_of, wrap
from rules.cosmic.model.cards import kind_of, name_of
from rules.cosmic.model.places import ATTACK, SIDES
from rules.cosmic.verbs.scoring import ScoreView, TotalView
from rules.cosmic.view import LastDuelView
from rules.cosmic.words.glossary import article_of

# A heading, the cards, and the outcome. With one more, a row for the powers and what was played.
LEAST_ROWS, ROWS = 7, 8
_CARD_WIDTH, _CARD_ROWS = 14, 5
_NUMBER_WIDTH: Final = 5
_LONGEST_SIDE: Final = 48


def shown_duel(context: Context) -> LastDuelView | None:
    """The duel whose cards are on the table, or else the last, until the next launch."""
    view, last = context.view, context.view["last_duel"]
    if last:
        return last if last["duel"]["plays"] else None
    if view["reckoning"] and view["phase"] != "deal":
        return {"duel": view["duel"], "reckoning": view["reckoning"], "lost": ()}
    return None


def draw_reveal(canvas: Canvas, context: Context, shown: LastDuelView, played: Rich) -> None:
    """Under the heading's row. `played` is what has been declared, if anything."""
    score = shown["reckoning"]
    assert score
    width = min(canvas.width // 2, _LONGEST_SIDE)
    left = (canvas.width - 2 * width) // 2
    for column, side in enumerate(SIDES):
        area = canvas.part(left + column * width + 1, 1, width - 2, _CARD_ROWS)
        _draw_card(area, context, shown, _total_of(score, side), side)
        _draw_sum(area.part(_CARD_WIDTH, 0, width, _CARD_ROWS), context, shown, score, side)
    notes: list[Rich] = [[(line, "violet bold")] for line in unmaskings(context, shown)]
    result: Rich = [(outcome(context, shown), "good bold")]
    if canvas.height >= ROWS:
        canvas.centre(ROWS - 2, joined([*notes, played] if played else notes, "  "))
        canvas.centre(ROWS - 1, result)
    else:
        canvas.centre(LEAST_ROWS - 1, joined([*notes, result], "  "))


def draw_recap(canvas: Canvas, context: Context, shown: LastDuelView) -> None:
    """In two rows, while the next attacker takes aim."""
    x = canvas.text(1, 0, context.text("board.last_duel"), "dim") + 1
    canvas.text(x, 0, outcome(context, shown), width=canvas.width - x)
    if score := shown["reckoning"]:
        sides = [_short_sum(context, score, side) for side in SIDES]
        canvas.text(x, 1, joined(sides, [("  ·  ", "dim")]), width=canvas.width - x)


def summary(context: Context, shown: LastDuelView) -> str:
    """The same in a sentence or two, for line mode."""
    score = shown["reckoning"]
    sums = [_short_sum(context, score, side) for side in SIDES] if score else []
    sides = ["".join(text for text, _ in side) + "." for side in sums]
    return " ".join([context.text("board.last_duel"), *sides, outcome(context, shown)])


def outcome(context: Context, shown: LastDuelView) -> str:
    duel, score, words = shown["duel"], shown["reckoning"], context.words
    if duel["result"] is None:
        return words.verdict(score) if score else ""
    said = words.capital(context.text(f"event.result.{duel['result']}", **duel))
    losses = [context.text("board.loss", seat, n) for seat, n in enumerate(shown["lost"]) if n]
    return f"{said} {context.text('board.losses', losses)}" if losses else said


def unmaskings(context: Context, shown: LastDuelView) -> list[str]:
    return [context.text("board.unmasked", *each) for each in shown["duel"]["unmasked"]]


def _total_of(score: ScoreView, side: str) -> TotalView:
    return score["attack"] if side == ATTACK else score["defence"]


def _is_fight(score: ScoreView) -> bool:
    return not (score["attack"]["compromise"] or score["defence"]["compromise"])


def _cards_of(shown: LastDuelView, total: TotalView) -> Sequence[str]:
    """A seat with no duel card counts as playing an Attack 0."""
    plays = (play["cards"] for play in shown["duel"]["plays"] if play["seat"] == total["played_by"])
    return next(plays, ()) or ("attack:0",)


def _draw_card(
    canvas: Canvas, context: Context, shown: LastDuelView, total: TotalView, side: str
) -> None:
    """The lower edge names the allies, or says that the cards were swapped."""
    cards, seat = _cards_of(shown, total), total["seat"]
    is_winner = shown["reckoning"] and shown["reckoning"]["winner"] == side
    title = [(context.names[seat], f"{seat_style(seat)} bold")]
    frame = "heavy" if is_winner else "round"
    inside = canvas.box(0, 0, _CARD_WIDTH, _CARD_ROWS, title, seat_style(seat), frame)
    for y, row in enumerate(_card_rows(context, cards), int(len(cards) == 1)):
        inside.centre(y, row, f"{STYLES[kind_of(cards[0])]} bold")
    aboard = shown["duel"]["attack"] if side == ATTACK else shown["duel"]["defence"]
    footnote = context.pawns(aboard, inside.width - 2, but=seat)
    if total["played_by"] != seat:
        footnote = [(context.text("board.swapped"), "violet bold")]
    elif footnote:
        footnote = [("+", "dim"), *footnote]
    canvas.part(1, _CARD_ROWS - 1, inside.width, 1).centre(0, footnote)
    canvas.spot(1, 1, inside.width, inside.height, side, article_of(cards[0]), f"side:{side}")


def _card_rows(context: Context, cards: Sequence[str]) -> list[str]:
    """Several Attacks go by their numbers, two to a row."""
    attacks = [name_of(card) for card in cards if kind_of(card) == "attack" and len(cards) > 1]
    named = [card for card in cards if kind_of(card) != "attack" or not attacks]
    pairs = [" + ".join(attacks[first : first + 2]) for first in range(0, len(attacks), 2)]
    return [*(context.words.term("card", card) for card in named), *pairs]


def _draw_sum(
    canvas: Canvas, context: Context, shown: LastDuelView, score: ScoreView, side: str
) -> None:
    total, is_winner, last = _total_of(score, side), score["winner"] == side, _CARD_ROWS - 1
    key = "board.won" if shown["duel"]["result"] else "board.winning"
    verdict: list[Span] = [(f"◄ {context.text(key)}", "good bold")] if is_winner else []
    if not _is_fight(score):
        canvas.text(1, 1, context.text(f"board.role.{side}"), "dim")
        canvas.text(1, 2, verdict)
        return
    terms = list(_terms(context, total))
    rows: Sequence[Rich] = [[(n.rjust(_NUMBER_WIDTH), "bold"), f" {what}"] for n, what in terms]
    if len(rows) > last:
        flowing = " ".join(f"{n} {what}".replace(" ", "\xa0") for n, what in terms)
        rows = [[" ", *row] for row in wrap(flowing, canvas.width - 1)]
    if len(rows) > last:
        rows = [[" ", *row] for row in wrap(" ".join(n for n, _ in terms), canvas.width - 1)]
    for y, row in enumerate(rows[:last], max(last - len(rows), 0)):
        canvas.text(0, y, row, width=canvas.width)
    style = f"{seat_style(total['seat'])} bold" + " reverse" * is_winner
    sum_text = f"= {total['total']}".replace("-", "−")
    x = canvas.text(max(_NUMBER_WIDTH - width_of(sum_text), 1), last, sum_text, style)
    if verdict and width_of(verdict) >= canvas.width - x:
        verdict = [("◄", "good bold")]
    canvas.text(x + 1, last, verdict)


def _terms(context: Context, total: TotalView) -> Iterator[tuple[str, str]]:
    """Such as "+ 4 pawns" where each counts for one, and "+ 16 (4 pawns)" where they don't."""
    for number, label in context.words.terms(total):
        count, _, noun = label.partition(" ")
        if count == number.split()[-1] and not noun.startswith("+"):
            yield number, noun
        else:
            yield number, f"({label})" if count.lstrip("−").isdecimal() else label


def _short_sum(context: Context, score: ScoreView, side: str) -> list[Span]:
    """Such as "Ada 12 + 4 + 5 = 21"."""
    total, words = _total_of(score, side), context.words
    if total["compromise"]:
        said = words.text("card.compromise")
    elif _is_fight(score):
        said = f"{' '.join(number for number, _ in words.terms(total))} = {total['total']}"
    else:
        said = words.text("card.attack", total["card"])
    return [context.name(total["seat"]), (f" {said}", "bold" if score["winner"] == side else "")]
