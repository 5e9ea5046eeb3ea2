"""One game's menu: play, learn, host or read, with the table's options under those."""

from collections.abc import Callable, Iterator
from functools import partial

from client.home import actions
from client.home.fields import companions_field, level_field, table_rule_fields
from client.home.navigator import Menu, Navigator, TextPage, aligned, typed_path
from client.home.table_setup import TableSetup
from client.i18n import games
from client.i18n.messages import explain
from client.presenter import rules_search
from client.presenter.rows import Row
from net.text import clean
from rules.core.errors import BadSetup
from rules.core.info import Option
from rules.core.library import load_game


class GameForm:
    def __init__(self, navigator: Navigator, game_id: str) -> None:
        self.navigator = navigator
        self.game_id = game_id
        self.table_setup = TableSetup(load_game(game_id))
        self.about = games.about(game_id, navigator.lang)

    def menu(self) -> Menu:
        text = self.about.text
        return Menu(text("about.title"), self._rows, text("about.blurb"), game_id=self.game_id)

    def _rows(self) -> list[Row]:
        navigator, table_setup = self.navigator, self.table_setup
        play = navigator.row("play", partial(actions.play, navigator, table_setup))
        if table_setup.at_keyboard == table_setup.seats:
            play = navigator.row("play_alone", play.act)._replace(key=play.key)
        learn = navigator.row("learn", partial(actions.learn, navigator, table_setup.game))
        read = navigator.row("rules", self._read, opens=True)
        rows = [
            play,
            *([learn] if table_setup.game.lesson() else []),
            navigator.row("host", self._host, opens=True),
            read._replace(note=self.about.text("about.credit")),
        ]
        return [row._replace(style="bold") for row in rows] + aligned(list(self._fields()))

    def _fields(self) -> Iterator[Row]:
        navigator, table_setup, info = self.navigator, self.table_setup, self.table_setup.game.info
        if info.least_seats < info.most_seats:
            counts = {seats: str(seats) for seats in range(info.least_seats, info.most_seats + 1)}
            yield navigator.choice("seats", counts, table_setup.seats, table_setup.set_seats)
        if info.shared_keyboard and info.most_seats > 1:
            keep = partial(table_setup.set_companions, navigator.name)
            yield companions_field(navigator, table_setup.companions, keep)
        if (free := table_setup.seats - len(table_setup.companions)) > 1:
            counts = {held: str(held) for held in range(1, free + 1)}
            yield navigator.choice(
                "held", counts, table_setup.held, partial(setattr, table_setup, "held")
            )
        if table_setup.at_keyboard < table_setup.seats:
            yield level_field(navigator, table_setup)
        for option in filter(table_setup.matters, info.options):
            yield self._option_field(option)
        if table_setup.companions:
            yield from table_rule_fields(navigator, table_setup, at_one_keyboard=True)
        pack = clean(table_setup.pack.name) if table_setup.pack else navigator.text("own_pack")
        yield navigator.field("pack", pack, self._ask_pack)

    def _option_field(self, option: Option) -> Row:
        label = self.about.text(f"setting.{option.key}.label")
        shown = value = self.table_setup.options[option.key]
        keep = partial(self.table_setup.set_option, option)
        act: Callable[[], None]
        if option.kind == "choice":
            choices = [self._choice(option, choice) for choice in option.choices]
            shown = self.about.text(f"setting.{option.key}.{value}")
            act = partial(self.navigator.choose, label, choices, value)
        else:
            hint = self.navigator.text(f"hint.{option.kind}", low=option.low, high=option.high)
            act = partial(self.navigator.ask, label, hint, keep, value)
        return Row(f"option {option.key}", f"{label}\t{shown}", act)

    def _choice(self, option: Option, choice: str) -> Row:
        label = self.about.text(f"setting.{option.key}.{choice}")
        try:
            self.table_setup.with_option(option, choice)
        except BadSetup as error:
            return Row(choice, label, note=explain(error, self.navigator.lang, self.game_id))
        return Row(choice, label, partial(self.table_setup.set_option, option, choice))

    def _ask_pack(self) -> None:
        navigator, table_setup = self.navigator, self.table_setup
        navigator.ask(
            navigator.text("pack"),
            navigator.text("hint.pack", game=self.game_id),
            lambda typed: table_setup.set_pack(typed_path(typed) if typed else None),
            str(table_setup.pack or ""),
        )

    def _host(self) -> None:
        from client.home.host_form import HostForm

        self.navigator.open(HostForm(self.navigator, self.table_setup).menu())

    def _read(self) -> None:
        navigator = self.navigator
        words = rules_search.reader(self.game_id, navigator.lang, self.table_setup.components())
        whole = TextPage(self.about.text("about.title"), words.rules())
        rows = [
            Row("", navigator.text("whole_rules"), partial(navigator.open, whole), style="bold")
        ]
        for place, article in enumerate((*rules_search.sections(words.rules()), *words.glossary())):
            page = TextPage(article.title, rules_search.as_markdown([article]))
            label = f"{article.title} ({article.group})" if article.group else article.title
            note = article.body if article.group else ""
            rows.append(Row(place, label, partial(navigator.open, page), note))
        navigator.open(Menu(navigator.text("rules"), lambda: rows))
