"""One game's menu: play, learn, host or read, with the table's options under those."""

from collections.abc import Callable, Iterator
from functools import partial

from client import blurbs, lookup
from client.home import errands
from client.home.hall import Hall, Menu, Reading, aligned, typed_path
from client.home.wishes import Wishes
from client.rows import Row
from client.wording import explain
from net.text import clean
from rules.core.bots import LEVELS
from rules.core.errors import BadSetup
from rules.core.info import Option
from rules.core.library import load_game


class GameForm:
    def __init__(self, hall: Hall, game_id: str) -> None:
        self.hall = hall
        self.game_id = game_id
        self.wishes = Wishes(load_game(game_id))
        self.about = blurbs.about(game_id, hall.lang)

    def menu(self) -> Menu:
        text = self.about.text
        return Menu(text("about.title"), self._rows, text("about.blurb"), game_id=self.game_id)

    def _rows(self) -> list[Row]:
        hall, wishes = self.hall, self.wishes
        play = hall.row("play", partial(errands.play, hall, wishes))
        if wishes.held == wishes.seats:
            play = hall.row("play_alone", play.act)._replace(key=play.key)
        learn = hall.row("learn", partial(errands.learn, hall, wishes.game))
        read = hall.row("rules", self._read, opens=True)
        actions = [
            play,
            *([learn] if wishes.game.lesson() else []),
            hall.row("host", self._host, opens=True),
            read._replace(note=self.about.text("about.credit")),
        ]
        return [row._replace(style="bold") for row in actions] + aligned(list(self._fields()))

    def _fields(self) -> Iterator[Row]:
        hall, wishes, info = self.hall, self.wishes, self.wishes.game.info
        if info.least_seats < info.most_seats:
            counts = {seats: str(seats) for seats in range(info.least_seats, info.most_seats + 1)}
            yield hall.choice("seats", counts, wishes.seats, wishes.set_seats)
        if wishes.seats > 1:
            counts = {held: str(held) for held in range(1, wishes.seats + 1)}
            yield hall.choice("held", counts, wishes.held, partial(setattr, wishes, "held"))
        if wishes.held < wishes.seats:
            yield level_field(hall, wishes)
        for option in filter(wishes.matters, info.options):
            yield self._option_field(option)
        pack = clean(wishes.pack.name) if wishes.pack else hall.text("own_pack")
        yield hall.field("pack", pack, self._ask_pack)

    def _option_field(self, option: Option) -> Row:
        label = self.about.text(f"setting.{option.key}.label")
        shown = value = self.wishes.options[option.key]
        keep = partial(self.wishes.set_option, option)
        act: Callable[[], None]
        if option.kind == "choice":
            choices = [self._choice(option, choice) for choice in option.choices]
            shown = self.about.text(f"setting.{option.key}.{value}")
            act = partial(self.hall.choose, label, choices, value)
        else:
            hint = self.hall.text(f"hint.{option.kind}", low=option.low, high=option.high)
            act = partial(self.hall.ask, label, hint, keep, value)
        return Row(f"option {option.key}", f"{label}\t{shown}", act)

    def _choice(self, option: Option, choice: str) -> Row:
        label = self.about.text(f"setting.{option.key}.{choice}")
        try:
            self.wishes.with_option(option, choice)
        except BadSetup as error:
            return Row(choice, label, note=explain(error, self.hall.lang, self.game_id))
        return Row(choice, label, partial(self.wishes.set_option, option, choice))

    def _ask_pack(self) -> None:
        hall, wishes = self.hall, self.wishes
        hall.ask(
            hall.text("pack"),
            hall.text("hint.pack", game=self.game_id),
            lambda typed: wishes.set_pack(typed_path(typed) if typed else None),
            str(wishes.pack or ""),
        )

    def _host(self) -> None:
        from client.home.hosting import Hosting

        self.hall.open(Hosting(self.hall, self.wishes).menu())

    def _read(self) -> None:
        hall = self.hall
        words = lookup.reader(self.game_id, hall.lang, self.wishes.components())
        whole = Reading(self.about.text("about.title"), words.rules())
        rows = [Row("", hall.text("whole_rules"), partial(hall.open, whole), style="bold")]
        for place, article in enumerate((*lookup.sections(words.rules()), *words.glossary())):
            page = Reading(article.title, lookup.as_markdown([article]))
            label = f"{article.title} ({article.group})" if article.group else article.title
            note = article.body if article.group else ""
            rows.append(Row(place, label, partial(hall.open, page), note))
        hall.open(Menu(hall.text("rules"), lambda: rows))


def level_field(hall: Hall, wishes: Wishes) -> Row:
    levels = {level: hall.text(f"levels.{level}") for level in LEVELS}
    return hall.choice("level", levels, wishes.level, partial(setattr, wishes, "level"))
