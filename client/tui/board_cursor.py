"""What is selected on the board: the menu's choice or, after Tab, a cursor of its own."""

from collections.abc import Sequence
from functools import partial

from client.presenter.table import TablePresenter
from client.term.canvas import Spot
from client.tui import reference_pages
from client.tui.board_pane import DIRECTIONS, BoardPane, nearest_spot
from client.tui.move_pane import MovePane
from client.tui.toolkit.overlays import WHEEL_LINES
from client.tui.toolkit.window import Key, Window
from rules.core.words import Article


class BoardCursor:
    def __init__(
        self, window: Window, presenter: TablePresenter, pane: BoardPane, move: MovePane
    ) -> None:
        # Whether the arrows move over the board to read it.
        self.is_active = False
        self._window = window
        self._presenter = presenter
        self._pane = pane
        self._move = move
        self._spot: Spot | None = None
        # The ids of a game's articles don't depend on who plays, or on how many.
        self._articles = {article.id: article for article in presenter.words.glossary()}

    def switch(self) -> None:
        self._spot = next(iter(self.lit()), self._spot)
        self.is_active = not self.is_active

    def lit(self) -> list[Spot]:
        """The spots to show as selected."""
        if not self.is_active:
            return self._move.lit(self._pane.spots)
        spots, was = self._visitable(), self._spot
        if spots and was not in spots:
            same = (spot for spot in spots if was and spot[-2:] == (was.article, was.name))
            self._spot = next(same, spots[0])
        return [self._spot] if spots and self._spot else []

    def article(self) -> Article | None:
        """Of the selected spot, or of one that it lies in."""
        return next(filter(None, map(self._article_of, self._here())), None)

    def name(self) -> str:
        """What pointing would mark."""
        return next((spot.name for spot in self._here() if spot.name), "")

    def keys(self) -> list[Key]:
        text, article, offered = self._window.texts.text, self.article(), self._move.offered()
        here = self._here()
        if any(spot.option in offered for spot in here):
            select = partial(self._move.guarded, partial(self._select, here))
            enter = Key("enter", select, text("key.select"))
        elif article:
            read = partial(reference_pages.open_article, self._window, article)
            enter = Key("enter", read, text("key.read"))
        else:
            enter = Key("enter", self.switch)
        return [
            Key("down", partial(self._step, "down"), text("key.steer"), "←↑↓→"),
            *(Key(way, partial(self._step, way)) for way in DIRECTIONS),
            enter,
            Key("escape", self.switch, text("key.back")),
        ]

    def click(self, clicked: Spot) -> None:
        spots = self._pane.around(clicked)
        if self._move.offers(spots):
            self._move.guarded(partial(self._move.select, spots, may_take=not self.is_active))
            self.is_active = False
        elif pile := self._pile_of(clicked):
            reference_pages.open_article(self._window, pile)
        elif spot := next((spot for spot in spots if spot.name or self._article_of(spot)), None):
            self.is_active = not (self.is_active and spot == self._spot)
            self._spot = spot

    def _here(self) -> list[Spot]:
        return [spot for lit in self.lit()[:1] for spot in (lit, *self._pane.around(lit))]

    def _article_of(self, spot: Spot) -> Article | None:
        return self._articles.get(spot.article) or self._pile_of(spot)

    def _pile_of(self, spot: Spot) -> Article | None:
        presenter = self._presenter
        piles = presenter.board.piles(presenter.board_state()) if spot.name else []
        return next((pile for pile in piles if pile.id == spot.name), None)

    def _visitable(self) -> list[Spot]:
        offered, articles = self._move.offered(), self._articles
        return [
            s for s in self._pane.spots if s.name or s.article in articles or s.option in offered
        ]

    def _select(self, spots: Sequence[Spot]) -> None:
        self._move.select(spots, may_take=False)
        self.is_active = False

    def _step(self, direction: str) -> None:
        lit = self.lit()
        if lit and (spot := nearest_spot(self._visitable(), lit[0], direction)):
            self._spot = spot
        else:
            self._pane.scroll(DIRECTIONS[direction][1] * WHEEL_LINES)
