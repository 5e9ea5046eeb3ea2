"""The duel: who is on each side of the ship, what that adds up to, and what has been declared."""

from typing import Final

from client.boards.cosmic import reveal
from client.boards.cosmic.context import Context, changed
from client.term.canvas import Canvas, Rich, Span, joined, seat_style, width_of
from rules.cosmic.forecast import matchup
from rules.cosmic.model.places import ATTACK, DEFENCE, SIDES
from rules.cosmic.verbs.scoring import TotalView
from rules.cosmic.view import DuelView, LastDuelView, OfferView
from rules.cosmic.words.glossary import article_of
from rules.cosmic.words.labels import pawns_on

ROWS: Final = 4
_LABEL_WIDTH: Final = 10


def headline(context: Context, duel: DuelView) -> str:
    text = context.text
    if duel["target"]:
        return text("board.duel.unopposed" if duel["defender"] is None else "board.duel", **duel)
    if duel["system"] is not None:
        return text(
            "board.duel.own" if duel["system"] == duel["attacker"] else "board.duel.disc", **duel
        )
    return text("board.duel.start" if duel["nth"] < 2 else "board.duel.again", **duel)


def fighters(context: Context, side: str) -> list[int]:
    """Pawns by seat, with the defender's own."""
    duel = context.view["duel"]
    pawns = list(duel["attack"] if side == ATTACK else duel["defence"])
    if side == DEFENCE and duel["defender"] is not None and duel["target"] and not duel["result"]:
        pawns[duel["defender"]] += pawns_on(context.view, duel["target"])[duel["defender"]]
    return pawns


def arithmetic(context: Context, side: str) -> str:
    """A side's total: as revealed, or with its card yet to come."""
    view, words = context.view, context.words
    if sums := view["reckoning"]:
        total: TotalView = sums["attack"] if side == ATTACK else sums["defence"]
        if total["compromise"]:
            return words.text("card.compromise")
        if sums["attack"]["compromise"] or sums["defence"]["compromise"]:
            return words.text("card.attack", total["card"])
        return words.sum(total)
    if view["duel"]["defender"] is None or view["phase"] not in ("alliances", "allied", "play"):
        return ""
    blank = matchup(context.galaxy).blank
    return words.unplayed((blank.attack if side == ATTACK else blank.defence).shown())


def draw_duel(canvas: Canvas, context: Context) -> None:
    """With more than `ROWS`, it is a reveal that is drawn."""
    view, shown = context.view, reveal.shown_duel(context)
    is_past = shown is not None and shown["duel"]["number"] != view["duel"]["number"]
    if shown and canvas.height > ROWS:
        title = headline(context, shown["duel"])
        _heading(
            canvas, context, f"{context.text('board.last_duel')} {title}" if is_past else title
        )
        played = joined((line for line, _ in _declarations(context)), [(" · ", "dim")])
        reveal.draw_reveal(canvas, context, shown, played)
        return
    _heading(canvas, context, headline(context, view["duel"]))
    if (offer := view["offer"]) and not view["duel"]["result"]:
        _offer(canvas.part(1, 1, canvas.width, ROWS), context, offer)
        return
    if shown and is_past:
        reveal.draw_recap(canvas.part(0, 1, canvas.width, 2), context, shown)
    else:
        _sides(canvas, context)
    _last_row(canvas.part(0, ROWS - 1, canvas.width, 1), context, shown, is_past)


def _heading(canvas: Canvas, context: Context, title: str) -> None:
    view = context.view
    canvas.hline(0, 0, canvas.width)
    after = canvas.text(1, 0, f" {title} ", "bold", canvas.width - 2)
    supply = context.text("board.supply", deck=sum(view["piles"]), discard=len(view["discard"]))
    if after + width_of(supply) + 4 <= canvas.width:
        x = canvas.right(0, [(f" {supply} ", "dim"), ("─", "dim")])
        canvas.spot(x + 1, 0, width_of(supply), name="pile:discard")


def _sides(canvas: Canvas, context: Context) -> None:
    crews = [context.pawns(fighters(context, side), canvas.width // 5) for side in SIDES]
    x = _LABEL_WIDTH + max(*map(width_of, crews), 2) + 2
    for y, (side, crew) in enumerate(zip(SIDES, crews, strict=True), 1):
        canvas.text(1, y, context.text(f"board.{side}"), "" if crew else "dim")
        canvas.spot(1, y, _LABEL_WIDTH - 2, option=side, article="ship", name=f"side:{side}")
        canvas.text(_LABEL_WIDTH, y, crew)
        _total(canvas.part(x, y, canvas.width, 1), context, side)


def _last_row(row: Canvas, context: Context, shown: LastDuelView | None, is_past: bool) -> None:
    """The first that there is of: a power unmasked, declarations, the outcome, the discs."""
    view, text = context.view, context.text
    unmasked = reveal.unmaskings(context, shown) if shown else []
    if unmasked and not (is_past and (view["declared"] or view["phase"] == "launch")):
        x = row.text(1, 0, " ".join(unmasked), "violet bold", row.width - 1)
        _declared(row.part(x + 2, 0, row.width, 1), context)
    elif view["declared"]:
        row.text(1, 0, text("board.declared"))
        _declared(row.part(_LABEL_WIDTH, 0, row.width, 1), context)
    elif shown and not is_past:
        row.text(1, 0, reveal.outcome(context, shown), "good bold", row.width - 1)
    elif len(context.seats) > 2:
        label = row.text(1, 0, text("board.discs"), "dim")
        discs = context.pawns(view["discs"], row.width - _LABEL_WIDTH)
        after = row.text(max(label + 1, _LABEL_WIDTH), 0, [(d, "dim") for d, _ in discs])
        row.spot(1, 0, after - 1, article="disc")


def _offer(canvas: Canvas, context: Context, offer: OfferView) -> None:
    style, y = changed(context.before["offer"], offer), 0
    for way, seat in (
        ("give", offer["seat"]),
        ("ask", context.galaxy.duel.opponent(offer["seat"])),
    ):
        label = (context.text(f"board.offer.{way}", seat), seat_style(seat))
        y = canvas.paragraph(
            0, y, [label, " ", (context.words.terms_of(offer, way), style)], indent=2
        )


def _total(canvas: Canvas, context: Context, side: str) -> None:
    sums, duel = context.view["reckoning"], context.view["duel"]
    is_winning = bool(sums and sums["winner"] == side)
    verdict: list[Span] = []
    if sums and is_winning:
        lower = ".lower" if sums["lower_wins"] else ""
        key = "board.won" if duel["result"] else "board.winning"
        verdict = [(f"  ◄ {context.text(key + lower)}", "good bold")]
    said, style = arithmetic(context, side), "bold" if is_winning else "" if sums else "dim"
    if sums and width_of(said) + width_of(verdict) > canvas.width:
        verdict = [(" ◄", "good bold")] if is_winning else []
    terms, equals, total = said.rpartition(" = ") if " = " in said else (said, "", "")
    # However little room there is, the total shows.
    end: Rich = [(equals + total, style), *verdict]
    x = canvas.text(0, 0, terms, style, canvas.width - width_of(end))
    x = canvas.text(x, 0, end)
    main = duel["attacker"] if side == ATTACK else duel["defender"]
    for play in duel["plays"]:
        cards = context.words.format_field(play["cards"], "card")
        is_told = sums and len(play["cards"]) < 2 and play["way"] == "card"
        if play["seat"] == main and not is_told and x + width_of(cards) + 2 <= canvas.width:
            canvas.right(0, cards, "dim" if sums else "bold")


def _declarations(context: Context) -> list[tuple[list[Span], str]]:
    """Each in words, with its article."""
    items: list[tuple[list[Span], str]] = []
    for each in context.view["declared"]:
        seat, stands = each["seat"], each["status"] in ("pending", "done")
        name = context.words.term("source", each["source"])
        line = [
            (name, "") if stands else (f"✗{name}", "dim"),
            (f" ({context.names[seat]})", seat_style(seat)),
        ]
        items.append((line, article_of(each["source"])))
    return items


def _declared(canvas: Canvas, context: Context) -> None:
    """The latest declarations that fit."""
    items = _declarations(context)
    while len(items) > 1 and sum(width_of(line) + 3 for line, _ in items) > canvas.width:
        del items[0]
    x = 0
    for line, article in items:
        start = canvas.text(x, 0, " · ", "dim") if x else 0
        x = canvas.text(start, 0, line)
        canvas.spot(start, 0, x - start, article=article)
