"""Alien Arena in words. Aliens and cards take their names from the pack."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final

from rules.arena.cells import CELLS, DOUBLE, POWER, RED, SUM, Need, cells_of, trigger
from rules.arena.components import DECK, SYMBOLS, TERMS, Alien, Card, Components, Symbol
from rules.arena.effects import (
    ALL,
    ATTACK_DAMAGE,
    NEUTRAL,
    OPPOSING,
    STOP,
    playable,
    through_shields,
)
from rules.arena.state import JUDGES, ArenaState, Fighter
from rules.arena.turn import END, LOCKED_DARK, LOCKED_DRAW, OPENING
from rules.arena.view import imagine
from rules.core.questions import Choice, Menu, Question, Value
from rules.core.state import Event
from rules.core.words import Article, Words

# The questions whose options are cards, and those whose options are cells.
ABOUT_CARDS: Final = ("draw", "peek", "keep", "dark", "light")
ABOUT_CELLS: Final = ("wizz", "wizz_lift", "wizz_move")


class ArenaWords(Words[Components]):
    @property
    def pack(self) -> Components:
        return self.setup.components

    def term(self, kind: str, value: Any) -> str:
        """`{x:name}` is the name of a card or of an alien."""
        if kind != "name":
            return super().term(kind, value)
        named = self.pack.cards.get(value) or self.pack.alien[value]
        return named.fr if self.lang == "fr" else named.en

    def format_field(self, value: Any, format_spec: str) -> str:
        if separator := {"faces": " ", "added": "+"}.get(format_spec):
            return separator.join(map(str, value))
        return super().format_field(value, format_spec)

    def event(self, event: Event) -> str | None:
        fields = dict(event)
        if event["kind"] == "dice" and event["seat"] is None:
            return self.text("event.toss", seat=event["values"][0] - 1)
        if event["kind"] == "used":
            card, cell = event["card"], event["cell"]
            fields["name"] = self.term("name", card) if card else self.term("symbol", cell)
        elif event["kind"] == "played":
            fields["symbols"] = self.pack.cards[event["card"]].symbols
        line = self.text(f"event.{_variant(event)}", **fields)
        return f"{line} {self.text('event.discarded', **event)}" if event.get("discarded") else line

    def title(self, question: Question[Any], view: Any) -> str:
        if isinstance(question, Menu) and question.about == OPENING:
            return self.text("ask.opening", face=view["fighters"][view["turn"]]["dice"][1])
        if question.key == "turn" and view["ready"]:
            dice = view["fighters"][view["turn"]]["dice"]
            return self.text("ask.turn_dice", dice=[dice[die] for die in view["ready"]])
        return super().title(question, view)

    def option(self, question: Question[Any], option: Value, view: Any) -> str:
        key = question.key
        if key == "alien":
            return self._holding(option, self.pack.alien[option].power)
        if key in ABOUT_CARDS and option in self.pack.cards:
            return self._card_label(option)
        if key == "pay" and isinstance(option, int):
            return self.text("option.pay.face", option)
        g = imagine(view, self.pack)
        if key == "turn" and option in cells_of(g.player, self.pack):
            assert isinstance(question, Menu)
            return self._cell_label(g, option, question.branches.get(option))
        if key in ABOUT_CELLS:
            return self.cell_name(g.player if key == "wizz_lift" else g.rival, option)
        if key == "symbol" and option in SYMBOLS:
            return self.text(f"does.{option}", gnaks=g.player.gnaks)
        if key == "slot":
            card = g.player.card_in(option)
            return self.text(f"option.slot.{'taken' if card else 'empty'}", slot=option, card=card)
        return super().option(question, option, view)

    def detail(self, question: Question[Any], option: Value, view: Any) -> str | None:
        key = question.key
        if key == "alien":
            return " ".join(self._alien_lines(self.pack.alien[option]))
        if key in ABOUT_CARDS:
            if option in self.pack.cards:
                return self.card_text(option)
            return self.text("detail.deck") if option == DECK else None
        if key == "pay":
            return None if isinstance(option, int) else self.text(f"rule.{option}")
        if key in ("purple", "black"):
            return self.text("detail.lock")
        g = imagine(view, self.pack)
        if key == "turn":
            return self._action_detail(g, option)
        if key == "symbol" and option in (ALL, STOP):
            return self.text(f"detail.{option}", symbols=g.resolving[-1].symbols)
        if key == "symbol":
            return self._with_damage(g, self.text(f"rule.{option}"), (option,))
        if key == "slot":
            state = "covered" if option in g.player.covered else "ready"
            return self.text(f"detail.slot_{'used' if option in g.used else state}")
        if key == "judge":
            wins = option == NEUTRAL and _last_judge(g) and g.player.judges
            return self.text("detail.wins" if wins else "rule.judge")
        return self._cell_text(g.player if key == "wizz_lift" else g.rival, option)

    def closed(self, question: Question[Any], view: Any) -> Mapping[Value, str]:
        if question.key not in ("turn", "dark", "wizz"):
            return {}
        g = imagine(view, self.pack)
        if isinstance(question, Menu):
            expected = (
                LOCKED_DRAW,
                LOCKED_DARK,
                *(cells_of(g.player, self.pack) if g.ready else ()),
            )
            g.is_opening = question.about == OPENING
            return {
                action: self._why_not(g, action)
                for action in expected
                if action not in question.branches
            }
        if question.key == "wizz":
            return dict.fromkeys(g.rival.covered, self.text("closed.covered"))
        held = [
            self.pack.dark_cards[card] for card in g.player.hand if card in self.pack.dark_cards
        ]
        return {
            card.id: self.text("closed.level", level=card.level)
            for card in held
            if card.level > g.player.level
        }

    def goes_without_saying(self, question: Question[Any]) -> bool:
        return question.key == "pay" and question.is_forced()

    def warning(self, question: Question[Any], answer: Value, view: Any) -> str | None:
        if question.key not in ("turn", "judge"):
            return None
        g = imagine(view, self.pack)
        if question.key == "judge":
            loses = answer != OPPOSING and _last_judge(g) and not g.player.judges
            return self.text("warning.judges") if loses else None
        if answer[0] == END:
            return self.text("warning.unspent") if g.ready else None
        return self._wasted_die(g, answer[0]) if _ends_turn_unasked(g) else None

    def caution(self, question: Question[Any], answer: Value, view: Any) -> str | None:
        if question.key != "turn":
            return None
        g = imagine(view, self.pack)
        return None if _ends_turn_unasked(g) else self._wasted_die(g, answer[0])

    def opens_section(self, event: Event) -> bool:
        return event["kind"] in ("opening", "turn")

    def _wasted_die(self, g: ArenaState, action: str) -> str | None:
        if action in g.player.covered:
            return None
        if action == "dark" and not playable(g):
            return self.text("warning.no_dark")
        if action == "light" and self.pack.light_cards.keys().isdisjoint(g.player.hand):
            return self.text("warning.no_light")
        return None

    def glossary(self) -> Sequence[Article]:
        def named(item: str, group: str, *lines: str) -> Article:
            title = self.term("name", item)
            return Article(item, self.text(f"glossary.{group}"), title, "\n\n".join(lines))

        articles = [named(a.id, "aliens", *self._alien_lines(a)) for a in self.pack.aliens]
        for group, cards in (("dark", self.pack.dark_cards), ("light", self.pack.light_cards)):
            articles += [named(card.id, group, *self._card_lines(card)) for card in cards.values()]
        for group, titles, terms in (("symbols", "symbol", SYMBOLS), ("terms", "glossary", TERMS)):
            heading = self.text(f"glossary.{group}")
            articles += [Article(t, heading, self.term(titles, t), self._rule(t)) for t in terms]
        return articles

    def cell_name(self, fighter: Fighter, cell: str) -> str:
        """A slot goes by the name of its card."""
        card = fighter.card_in(cell)
        return self.term("name", card) if card else self.term("symbol", cell)

    def card_text(self, card: str) -> str:
        if dark := self.pack.dark_cards.get(card):
            return self.text("card.dark", level=dark.level, symbols=dark.symbols)
        light = self.pack.light_cards[card]
        return self.text("card.light", need=self.need(trigger(light)), symbols=light.symbols)

    def need(self, need: Need) -> str:
        ways = []
        if need.faces:
            key = "need.any" if len(set(need.faces)) == 6 else "need.faces"
            ways.append(self.text(key, faces=self._either(need.faces)))
        if need.sums:
            ways.append(self.text("need.sums", sums=self._either(need.sums)))
        if need.double is not None:
            key = "need.double_at" if need.double else "need.double"
            ways.append(self.text(key, level=need.double))
        either = self._either(ways)
        return self.text("need.level", ways=either, level=need.level) if need.level else either

    def _either(self, items: Sequence[object]) -> str:
        return self.join(list(map(str, items)), "or")

    def _holding(self, item: str, symbols: Sequence[Symbol]) -> str:
        return self.text("option.holding", name=self.term("name", item), symbols=symbols)

    def _card_label(self, card: str) -> str:
        name, symbols = self.term("name", card), self.pack.cards[card].symbols
        if dark := self.pack.dark_cards.get(card):
            key = "option.dark_card" if dark.level else "option.holding"
            return self.text(key, name=name, level=dark.level, symbols=symbols)
        need = trigger(self.pack.light_cards[card]).shorthand
        return self.text("option.light_card", name=name, need=need, symbols=symbols)

    def _cell_label(self, g: ArenaState, cell: str, payment: Question[Any] | None) -> str:
        """The dice that would be spent, then what the cell would do."""
        player, name = g.player, self.cell_name(g.player, cell)
        if cell in CELLS and cell != POWER:
            does = self.text(f"does.{cell}", gnaks=player.gnaks)
        else:
            does = self.text("option.holding", name=name, symbols=self._symbols(player, cell))
        if not isinstance(payment, Choice):
            return does
        one, other = player.dice
        spelled = {SUM: f"{one}+{other}", DOUBLE: f"{one}={other}"}
        dice = "/".join(spelled.get(way, str(way)) for way in payment.options)
        key = "option.covered" if cell in player.covered else "option.cell"
        return self.text(key, dice=dice, does=does, name=name)

    def _symbols(self, fighter: Fighter, cell: str) -> Sequence[str]:
        if card := fighter.card_in(cell):
            return self.pack.cards[card].symbols
        return self.pack.alien[fighter.alien].power if cell == POWER else (cell,)

    def _cell_text(self, fighter: Fighter, cell: str) -> str:
        if card := fighter.card_in(cell):
            return self.card_text(card)
        if cell == POWER:
            return self.text("card.alien", symbols=self._symbols(fighter, cell))
        return self._rule(cell)

    def _rule(self, term: str) -> str:
        rule = self.text(f"rule.{term}")
        if term not in CELLS or term in (POWER, RED):
            return rule
        return f"{rule} {self.text('need.takes', need=self.need(CELLS[term]))}"

    def _action_detail(self, g: ArenaState, action: str) -> str:
        if action == END:
            return self.text("detail.end")
        if action in (LOCKED_DRAW, LOCKED_DARK):
            return self.text("rule.locked")
        if action in g.player.covered:
            return self.text("detail.covered")
        is_printed = action in CELLS and action != POWER
        rule = self.text(f"rule.{action}") if is_printed else self._cell_text(g.player, action)
        return self._with_damage(g, rule, self._symbols(g.player, action))

    def _with_damage(self, g: ArenaState, rule: str, symbols: Sequence[str]) -> str:
        """`rule`, then where the attacks among `symbols` would leave the rival."""
        damage = {"attack": ATTACK_DAMAGE, "gnak_attack": g.player.gnaks}
        # Where another symbol could change the damage, a forecast might be wrong.
        if damage.keys().isdisjoint(symbols) or {"reinforce", "dark"} & set(symbols):
            return rule
        hp, shields = g.rival.hp, g.rival.shields
        for symbol in symbols:
            broken, lost = through_shields(damage.get(symbol, 0), shields)
            hp, shields = hp - lost, shields - broken
        key = "detail.blow" if hp > 0 else "detail.knockout"
        return f"{self.text(key, seat=1 - g.turn, hp=hp, shields=shields)} {rule}"

    def _why_not(self, g: ArenaState, action: str) -> str:
        if g.is_opening and action in (LOCKED_DRAW, LOCKED_DARK, POWER):
            return self.text("closed.opening")
        if action in g.used:
            return self.text("closed.used")
        if action in (LOCKED_DRAW, LOCKED_DARK):
            lack = "closed.no_card" if action == LOCKED_DRAW else "closed.no_dark"
            return self.text(lack if g.player.in_red_zone else "closed.no_lock")
        if action == RED:
            return self.text("closed.locked")
        return self.text("need.takes", need=self.need(cells_of(g.player, self.pack)[action]))

    def _alien_lines(self, alien: Alien) -> Iterator[str]:
        yield self.text("card.alien", symbols=alien.power)
        yield from (f"{self._card_label(card.id)}." for card in alien.light + alien.dark)

    def _card_lines(self, card: Card) -> Iterator[str]:
        yield self.card_text(card.id)
        for symbol in dict.fromkeys(card.symbols):
            yield self.text("card.symbol", symbol=symbol, rule=self.text(f"rule.{symbol}"))
        owners = [alien.id for alien in self.pack.aliens if card in alien.light + alien.dark]
        yield self.text("card.own" if owners else "card.copies", alien=owners, copies=card.copies)


def _ends_turn_unasked(g: ArenaState) -> bool:
    """Whether the rival's roll may follow the last die at once, too soon to take it back."""
    may_draw = g.player.in_red_zone and LOCKED_DRAW not in g.used
    # Whoever holds any card is asked which to play, and can take the die back then.
    return len(g.ready) == 1 and not may_draw and not g.player.hand


def _last_judge(g: ArenaState) -> bool:
    return g.player.judges + g.rival.judges == JUDGES - 1


def _variant(event: Event) -> str:
    """The key of an event's text, under `event`."""
    kind: str = event["kind"]
    match event:
        case {"kind": "used", "double": True}:
            return "used_double"
        case {"gained": False} | {"healed": 0} | {"kind": "freed", "face": None}:
            return f"{kind}_in_vain"
        case {"kind": "struck", "broken": broken, "lost": lost} if broken:
            return "struck_through" if lost else "struck_shields"
        case {"kind": "drew" | "kept", "card": _} | {"kind": "peeked", "cards": _}:
            return f"{kind}_seen"
        case {"kind": "declined", "symbol": symbol}:
            return f"declined_{symbol}"
        case {"kind": "placed", "replaced": str()}:
            return "replaced"
        case {"kind": "wizzed", "origin": str()}:
            return "wizz_moved"
    return kind
