"""Dalek Exterminate in words: each choice says what it would lead to, and with what odds."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final

from rules.core.questions import Choice, Menu, Question, Value
from rules.core.state import Event
from rules.core.words import Article, Words
from rules.dalek import forecast
from rules.dalek.allies import ALLIES, walker_seat
from rules.dalek.components import COLOURS, D10, DAVROS, JOKER, Components, letters
from rules.dalek.fight import GIVE_UP, Strike, Targets, spare_after, targets_from
from rules.dalek.glossary import articles
from rules.dalek.sector import FACED, LINES, SAUCERS
from rules.dalek.specials import RECIPES, affordable, paper_tiles
from rules.dalek.state import Dalek, DalekState
from rules.dalek.turn import branch_targets
from rules.dalek.view import state_from_view

# The keys of the questions, by what their options are.
ABOUT_STEPS: Final = ("move", "pilot", "regroup", "walk")
ABOUT_TILES: Final = (*ABOUT_STEPS, "oods")
ABOUT_DALEKS: Final = ("isolus", "torchwood", "arm")
ABOUT_FREE_SLOTS: Final = ("land", "shift", "trap")
ABOUT_TOKENS: Final = ("equip", "reward", "gift", "sonic", "judoons")
NO_FIGHT: Final = "fight"


class DalekWords(Words[Components]):
    def term(self, kind: str, value: Any) -> str:
        """`{x:letters}` spells colours, `{x:faces}` dice, and `{x:dalek}` a card."""
        if kind in ("letters", "faces"):
            return (" " * (kind == "faces")).join(self.term("letter", face) for face in value)
        if kind == "dalek":
            dalek = Dalek.of(value)
            return f"{self.term('type', dalek.kind)} {self.term('letters', dalek.colours + JOKER)}"
        if kind == "percent":
            figure = f"{100 * value:.1f}".removesuffix(".0")
            return self.text("percent", figure.replace(".", self.text("decimal_point")))
        return super().term(kind, value)

    def event(self, event: Event) -> str | None:
        fields = dict(event)
        if "tokens" in event:
            fields |= {"count": len(event["tokens"]), "colour": event["tokens"][0]}
        return self.text(f"event.{_variant(event)}", **fields) or None

    def face(self, value: int, sides: int = D10) -> str:
        """A Laser die shows colours, and the TARDIS's die numbers."""
        lasers = letters(self.setup.components.die)
        is_laser = sides == len(lasers) != D10
        return self.term("colour", lasers[value - 1]) if is_laser else str(value)

    def title(self, question: Question[Any], view: Any) -> str:
        about = _about(question)
        if about.get("extra"):
            return self.text("ask.land_anywhere", **about)
        if question.key == "special":
            return self.text("ask.special", dice=about["spare"][0])
        return super().title(question, view)

    def option(self, question: Question[Any], option: Value, view: Any) -> str:
        key, g = question.key, state_from_view(view, self.setup)
        if key in ABOUT_STEPS:
            return self._step_label(g, question, option)
        if key == "oods":
            return self.text("option.tile", tile=option, ally=g.allies[option])
        if key in ABOUT_DALEKS:
            return self.dalek_on(g, option)
        if key in ABOUT_FREE_SLOTS and option != "keep":
            return self._slot_label(g, question, option)
        if key in ABOUT_TOKENS or key == "sss":
            return self.text("option.colour", option)
        if key == "act" and (targets := branch_targets(option)):
            return self._fight_label(g, targets)
        if key in ("act", "paper") and option in ALLIES:
            return self.text("option.ally", option)
        if key == "special" and option in RECIPES:
            return self.text("option.special.buy", option, recipe=self.recipe(option))
        if key == "strike":
            how = "give_up" if option == GIVE_UP else "tokens" if option[1] else "dice"
            return self.text(f"option.strike.{how}", *option, count=len(option[1]))
        if key == "walker" and option != "nobody":
            return self.names[walker_seat(option)]
        return super().option(question, option, view)

    def detail(self, question: Question[Any], option: Value, view: Any) -> str | None:
        return " ".join(self._details(state_from_view(view, self.setup), question, option)) or None

    def closed(self, question: Question[Any], view: Any) -> Mapping[Value, str]:
        key, g, about = question.key, state_from_view(view, self.setup), _about(question)
        assert isinstance(question, Choice | Menu)
        offered = question.options if isinstance(question, Choice) else question.branches
        reasons: dict[Value, str] = {}
        if key in ABOUT_TOKENS:
            colours = Dalek.of(about["card"]).colours if key == "reward" else COLOURS
            reasons = dict.fromkeys(colours, "supply")
        elif key == "torchwood" and (davros := g.davros_slot()):
            reasons = {davros: "davros"}
        elif key == "special":
            reasons = dict.fromkeys(affordable(about["spare"]), "special")
        elif key in ("act", "paper"):
            tiles = [g.lord.tile] if key == "act" else paper_tiles(g, about["special"])
            reasons = {g.allies[t]: "ruin" if t in g.ruins else g.allies[t] for t in tiles}
            if key == "act" and not targets_from(g, g.lord.tile):
                reasons[NO_FIGHT] = "no_dalek" if FACED[g.lord.tile] else "centre"
        return {
            option: self.text(f"closed.{why}")
            for option, why in reasons.items()
            if option not in offered
        }

    def warning(self, question: Question[Any], answer: Value, view: Any) -> str | None:
        ruin = _ruin(state_from_view(view, self.setup), question, answer)
        return ruin and self.text(f"warning.{ruin}")

    def glossary(self) -> Sequence[Article]:
        return list(articles(self))

    def recipe(self, special: str) -> str:
        """The dice that a special costs."""
        recipe = RECIPES[special]
        return self.text("alike", recipe) if isinstance(recipe, int) else self.term("faces", recipe)

    def dalek_on(self, g: DalekState, slot: str) -> str:
        dalek = g.daleks[slot]
        key = "option.armed_dalek" if dalek.weapon else "option.dalek"
        return self.text(key, slot=slot, card=dalek.card, weapon=dalek.weapon)

    def weapon_rule(self, weapon: str) -> str:
        """A pack may give any weapon a harder shot."""
        damage = self.setup.components.weapons[weapon].damage
        rules = [self.text(f"weapon_rule.{weapon}")] if self.has(f"weapon_rule.{weapon}") else []
        if damage > 1 or not rules:
            rules.append(self.text("weapon_rule.damage", damage=damage))
        return " ".join(rules)

    def _step_label(self, g: DalekState, question: Question[Any], tile: int) -> str:
        seat = _about(question)["seat"]
        key = "option.stay" if tile == g.lords[seat].tile else "option.tile"
        parts = [self.text(key, tile=tile, ally=g.allies[tile])]
        if tile in g.ruins:
            parts.append(self.text("tag.ruin"))
        if _will_act(g, question) and (fights := targets_from(g, tile)):
            best = max(forecast.fight_forecast(g, targets).with_tokens.some for targets in fights)
            parts.append(self.text("tag.fight", best))
        if damage := forecast.exposure(_after_step(g, question, tile), seat):
            parts.append(self.text("tag.fire", damage))
        return " · ".join(parts)

    def _slot_label(self, g: DalekState, question: Question[Any], slot: str) -> str:
        parts = [self.text("option.slot", slot=slot, colour=g.slot_colours[slot])]
        if question.key != "trap":
            if slot in g.traps:
                parts.append(self.text("tag.trap"))
            if seats := _victims(g, question, slot):
                parts.append(self.text("tag.shoots", seats))
        return " · ".join(parts)

    def _fight_label(self, g: DalekState, targets: Targets) -> str:
        chance = forecast.fight_forecast(g, targets).with_tokens
        if len(targets) > 1:
            return self.text("option.act.both", *targets, chance=chance)
        card = g.daleks[targets[0]].card
        return self.text("option.act.one", *targets, card=card, chance=chance)

    def _details(self, g: DalekState, question: Question[Any], option: Value) -> Iterator[str]:
        key, about = question.key, _about(question)
        if key in ABOUT_STEPS or key == "ride":
            yield from self._step_details(g, question, option)
        elif key == "act" and (targets := branch_targets(option)):
            yield from self._fight_details(g, targets)
        elif key in ("act", "paper") and option in ALLIES:
            yield self.text(f"ally_rule.{option}")
        elif key == "oods":
            yield self.text(f"ally_rule.{g.allies[option]}")
        elif key == "special" and option in RECIPES:
            yield self.text(f"special_rule.{option}")
        elif key == "strike":
            yield from self._strike_details(g, option)
        elif key in ABOUT_TOKENS or key == "sss":
            slots = [slot for slot in g.occupied() if option in g.daleks[slot].colours]
            yield self.text("detail.sss" if key == "sss" else "detail.token", option)
            if slots:
                yield self.text("detail.wanted", slots=slots)
        elif key in ABOUT_DALEKS:
            if weapon := about.get("weapon") or g.daleks[option].weapon:
                yield self.weapon_rule(weapon)
            yield self.pawn(g, option)
        elif key in ("land", "shift"):
            yield from self._slot_details(g, question, option)
        elif key == "unit":
            slots = [slot for slot in SAUCERS[option] if slot in g.daleks and g.daleks[slot].step]
            yield self.text("detail.unit", slots=slots)
        elif key == "gallifrey":
            yield self.text("detail.gallifrey", life=g.lords[option].full_life - 1)
        elif key == "lender":
            yield self.text("detail.lender", seat=option, tokens=g.lords[option].tokens)
        elif key == "trap":
            yield self.text("detail.keep" if option == "keep" else "detail.trap")

    def pawn(self, g: DalekState, slot: str) -> str:
        """How soon a Dalek destroys a zone, and which."""
        tile = g.next_ruin(slot)
        if tile is None:
            return self.text("detail.no_zone")
        return self.text("detail.pawn", left=g.daleks[slot].advances_left, ally=g.allies[tile])

    def _step_details(self, g: DalekState, question: Question[Any], option: Value) -> Iterator[str]:
        """The dangers come first, in case there is no room for it all."""
        about = _about(question)
        seat, tile = about["seat"], option
        if question.key == "ride":
            tile = about["tile"] if option else g.lords[seat].tile
        damage = forecast.exposure(_after_step(g, question, tile), seat)
        if damage >= g.lords[seat].life:
            yield self.text("detail.deadly", damage=damage)
        elif damage:
            yield self.text("detail.fire", damage=damage)
        if forecast.is_prison(g, tile):
            yield self.text("detail.prison")
        if fallen := forecast.doomed(g, tile):
            yield self.text("detail.doom", allies=[g.allies[zone] for zone in fallen])
        ally = g.allies[tile]
        yield self.text("closed.ruin") if tile in g.ruins else self.text("detail.ally", ally)

    def _fight_details(self, g: DalekState, targets: Targets) -> Iterator[str]:
        ahead = forecast.fight_forecast(g, targets)
        yield self.text("detail.needs", faces=ahead.faces)
        if ahead.engines:
            yield self.text("detail.engines", ahead.engines)
        key = "detail.odds" if ahead.on_dice == ahead.with_tokens else "detail.odds_with_tokens"
        yield self.text(key, ahead=ahead)
        if len(targets) > 1:
            yield self.text("detail.either", ahead=ahead)

    def _strike_details(self, g: DalekState, strike: Strike) -> Iterator[str]:
        if strike == GIVE_UP:
            yield self.text("detail.give_up")
        specials = [self.recipe(special) for special in affordable([spare_after(g, strike)])]
        yield self.text("detail.specials" if specials else "detail.no_special", specials)

    def _slot_details(self, g: DalekState, question: Question[Any], slot: str) -> Iterator[str]:
        dalek = incoming(g, question)
        if slot in g.traps:
            yield self.text("closed.davros" if dalek.kind == DAVROS else "detail.trapped")
        if slot not in g.traps or dalek.kind == DAVROS:
            yield self.text("detail.faced", tile=LINES[slot][0])
            yield self.pawn(forecast.with_dalek(g, slot, dalek), slot)


def _about(question: Question[Any]) -> Mapping[str, Value]:
    return getattr(question, "about", None) or {}


def _will_act(g: DalekState, question: Question[Any]) -> bool:
    return question.key in ("move", "pilot") and _about(question)["seat"] == g.active


def _after_step(g: DalekState, question: Question[Any], tile: int) -> DalekState:
    after = forecast.placed(g, _about(question)["seat"], tile)
    if question.key == "pilot":
        after.tardis = tile
    return after


def incoming(g: DalekState, question: Question[Any]) -> Dalek:
    """The Dalek that a "land" or a "shift" question finds a slot for."""
    about = _about(question)
    return Dalek.of(about["card"]) if question.key == "land" else g.daleks[about["origin"]]


def _victims(g: DalekState, question: Question[Any], slot: str) -> tuple[int, ...]:
    """Whom a Dalek put on `slot` would have in its sights."""
    dalek = incoming(g, question)
    if slot in g.traps and dalek.kind != DAVROS:
        return ()
    shots = forecast.with_dalek(g, slot, dalek).shots()
    return next(shot.seats for shot in shots if shot.slot == slot)


def _ruin(g: DalekState, question: Question[Any], answer: Value) -> str | None:
    """The key of the warning that an answer deserves."""
    if question.key == "strike":
        assert isinstance(question, Choice)
        davros = g.davros_slot()
        can_win = any(davros in slots for slots, _ in question.options)
        return "victory" if can_win and davros not in answer[0] else None
    if question.key not in ("act", "special"):
        return None
    assert isinstance(question, Menu)
    branch, wish = answer
    if "moment" in question.branches and branch == "done":
        return "victory" if g.davros_slot() else "moment"
    if targets := branch_targets(branch):
        return "engine" if forecast.fight_forecast(g, targets).engines >= g.lord.life else None
    ally = wish[0] if branch.startswith("paper") else branch
    if ally == "torchwood" and g.lord.life == 1:
        return "torchwood"
    return forecast.fatal_arrival(g) if ally in ("judoons", "oods") else None


def _variant(event: Event) -> str:
    """The key of an event's text, under `event`."""
    kind: str = event["kind"]
    match event:
        case {"cause": way} | {"how": way}:
            return f"{kind}.{way}"
        case {"kind": "caught", "seat": None}:
            return "caught_tardis"
    return kind
