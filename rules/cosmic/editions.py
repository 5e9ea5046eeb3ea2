"""Edition 1, as it differs from today's rules. Games begun under it verify, replay and finish.

Its digests pin it, faults included: it shows some secrets that today's rules keep. Nothing here is
called by name: `_replaces` and `_effect` put each override in the edition's ruleset.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from inspect import unwrap
from types import coroutine
from typing import Any, Final, TypeVar

from msgspec.structs import replace

from rules.core.flow import Ask, ask, gather
from rules.core.questions import (
    Branch,
    Choice,
    Form,
    Menu,
    Number,
    Pick,
    Prompt,
    Question,
    Several,
    Value,
)  # fmt: skip
from rules.cosmic import sideline
from rules.cosmic.content import EFFECTS, edicts
from rules.cosmic.content.moons import board, duels, hands, losses, powers, table_talk, victory
from rules.cosmic.content.powers import allies, cards, strength, turns
from rules.cosmic.content.powers import losses as loss_powers
from rules.cosmic.game import Cosmic
from rules.cosmic.model.cards import in_order
from rules.cosmic.model.effect_kinds import Flare, possible_powers
from rules.cosmic.model.effects import Effect
from rules.cosmic.model.offences import Cheat
from rules.cosmic.model.places import SIDES, is_planet
from rules.cosmic.model.ruleset import Ruleset
from rules.cosmic.model.state import Declaration, Duel, Galaxy, Play
from rules.cosmic.phases import alliances, deal, launch, outcome, plays, turn, windows
from rules.cosmic.phases.victory import Claim, check_victory
from rules.cosmic.verbs import asking, blindfold, cheats, pawns, proxy
from rules.cosmic.verbs.faults import TalkMoon, pay_for_faults
from rules.cosmic.verbs.hands import order_for
from rules.cosmic.verbs.scoring import Total

Rule = TypeVar("Rule", bound=Callable[..., Any])

_EFFECTS: Final = dict(EFFECTS)
_RULES: Final[dict[Callable[..., Any], Callable[..., Any]]] = {
    turn.has_card_to_start: lambda g: True,
    launch.may_resettle_home: lambda g: True,
    outcome.keeps_second_duel: lambda g, won: g.has_second_duel or (won and g.duels_this_turn == 1),
    deal.has_settlers: lambda g, seat: True,
    windows.anyone_might_react: lambda g, name: True,
    pawns.reveal_locks: lambda g, seat: None,
    cheats.suspects: cheats.possible_cheats,
    sideline.set_bots: lambda g, bots: None,
    sideline.speakers: lambda g, seat: [],
    sideline.orbits_from_memory: lambda g, seat: [],
    blindfold.nameable_moons: lambda g, seat: list(g.moons),
    blindfold.give_up_slots: lambda g, seat, order: None,
}
EDITIONS: Final = {1: Cosmic(Ruleset(_EFFECTS, _RULES))}


def _replaces(today: Rule) -> Callable[[Rule], Rule]:
    def register(earlier: Rule) -> Rule:
        _RULES[today] = earlier
        return earlier

    return register


def _effect(earlier: type[Effect]) -> type[Effect]:
    """Replaces the effect that it is a subclass of."""
    _EFFECTS[earlier.source] = earlier
    return earlier


# There was no beat but the windows'. A question with one answer could be passed ahead.


def _pass_token(g: Galaxy) -> str:
    return f"{g.duel.number}-{g.duel.news}"


def _prompt_for(g: Galaxy, seat: int, question: Question[Any], default: Value) -> Prompt:
    if seat == g.blind and question.key != "veto":
        return Prompt(question)
    is_formality = seat not in g.bots and question.is_forced()
    return Prompt(question, default=default, window=_pass_token(g) if is_formality else None)


@_replaces(asking.ask_openly)
@coroutine
def _ask(
    g: Galaxy, seat: int, question: Question[Any], default: Value
) -> Generator[Ask, Value, Value]:
    return (yield Ask(seat, _prompt_for(g, seat, question, default)))


@_replaces(windows.window_prompts)
def _window_prompts(
    g: Galaxy, menus: Mapping[int, Several], upcoming: Mapping[int, Question[Any]]
) -> dict[int, Prompt]:
    return {s: Prompt(menu, skippable=True, window=_pass_token(g)) for s, menu in menus.items()}


@_replaces(asking.gather_on_beat)
async def _gather(g: Galaxy, prompts: Mapping[int, Prompt]) -> dict[int, Value]:
    return await gather({s: _prompt_for(g, s, each.question, None) for s, each in prompts.items()})


_RULES[asking.ask_on_beat] = asking.ask_seat


@_replaces(windows.ask_for_last_edicts)
async def _ask_for_last_edicts(g: Galaxy, seat: int, menu: Several) -> Sequence[Branch]:
    return await (ask(seat, menu) if seat == g.blind else asking.ask_seat(g, seat, menu))


@_replaces(turn.ask_to_duel_again)
async def _ask_to_duel_again(g: Galaxy, question: Choice[str], is_expected: bool) -> str:
    if is_expected or possible_powers(g, g.turn, Effect.offers_duel):
        return await asking.ask_seat(g, g.turn, question)
    return "stop"


@_replaces(alliances.is_asked_to_ally)
def _is_asked_to_ally(
    g: Galaxy, public: alliances.AllyOptions, actual: alliances.AllyOptions
) -> bool:
    return bool(actual.sides or possible_powers(g, actual.seat, Effect.admit))


@_effect
class Squatter(allies.Squatter):
    windows = ()


@_effect
class Machine(turns.Machine):
    third_duel_price = 0

    def offers_duel(self, g: Galaxy) -> bool:
        has_time = g.duels_this_turn < turns.MOST_DUELS
        return self.seat == g.turn and has_time and g.has_duel_card(g.turn)


# A Zap undid nothing, and faults were paid for before a win.


@_replaces(windows.undo_zapped_acts)
async def _undo_nothing(g: Galaxy) -> None:
    g.undoable = []


@_replaces(turn.judge_duel)
async def _judge_duel(g: Galaxy) -> None:
    await pay_for_faults(g)
    await check_victory(g)


# One's own disc could be drawn again if it offered no planet.


@_replaces(launch.ways_to_launch)
def _ways_to_launch(g: Galaxy) -> dict[str, Question[Any] | None]:
    ways: dict[str, Question[Any] | None] = unwrap(launch.ways_to_launch)(g)
    if ways and g.duel.system == g.turn and not any(is_planet(at) for at, _ in launch.targets(g)):
        ways["redraw"] = None
    return ways


@_replaces(launch.follow_orders)
async def _follow_orders(g: Galaxy, orders: Branch) -> None:
    if orders[0] == "redraw":
        await launch.draw_disc(g)
    else:
        await unwrap(launch.follow_orders)(g, orders)


# A deal could move lucre, and had its one minute.


@_replaces(deal.deal_moves)
def _deal_moves(g: Galaxy, seat: int) -> Menu:
    other, today = g.duel.opponent(seat), unwrap(deal.deal_moves)(g, seat)
    lucre = Number("give_lucre", 0, g.lucre[seat]), Number("ask_lucre", 0, g.lucre[other])
    moves = {name: then for name, then in today.branches.items() if name != "more_time"}
    moves["offer"] = Form("offer", moves["offer"].fields | {each.key: each for each in lucre})
    return Menu("deal", moves, {"opponent": other})


# The Sorcerer sealed a yes or a no with every play, and could swap in any duel.


@_effect
class Sorcerer(cards.Sorcerer):
    def may_swap(self, g: Galaxy) -> bool:
        return True

    def rider(self, g: Galaxy, key: str) -> Choice[bool] | None:
        return Choice("swap", (True, False)) if key == "play" else None

    def varies_play(self, g: Galaxy, plays: Menu) -> None:
        return None


@_replaces(plays.play_question)
def _play_question(g: Galaxy, seat: int) -> Question[Any]:
    return asking.QuestionWithRiders(g, seat, unwrap(plays.play_question)(g, seat)).question


@_replaces(plays.read_play)
async def _read_play(g: Galaxy, seat: int, answer: Value) -> Play:
    if isinstance(answer, dict):
        answer = asking.QuestionWithRiders(g, seat, Menu("play", {})).unwrap(g, answer)
    play: Play = await unwrap(plays.read_play)(g, seat, answer)
    return play


# A blindfolded seat played one card, and its neighbour was asked the seat's own question.


@_replaces(plays.blind_plays)
def _blind_plays(g: Galaxy, seat: int) -> Menu:
    today: Menu = unwrap(plays.blind_plays)(g, seat)
    return replace(today, branches=dict.fromkeys(blindfold.slots(g, seat)))


@_replaces(proxy.question_for_proxy)
def _question_for_proxy(
    g: Galaxy, seat: int, proxy: int, question: Question[Any], public: Question[Any] | None
) -> Question[Any]:
    return public if public and question.key.startswith("launch") else question


# Its hand was sorted, and of two cards alike it mostly gave up the first, whichever it named.


@_effect
class Caeca(table_talk.Caeca):
    async def number_cards(self, g: Galaxy, seat: int) -> None:
        g.hands[seat] = in_order(g.hands[seat])


@_replaces(order_for)
async def _order_for(g: Galaxy, seat: int, cards: Sequence[str]) -> Sequence[str]:
    return cards


@_replaces(windows.give_up_declared_slots)
def _give_up_declared_slots(
    g: Galaxy, seat: int, orders: Sequence[Branch], obeyed: tuple[Branch, ...]
) -> None:
    if len(orders) == len(obeyed) == 1 and orders[0][0].startswith(blindfold.SLOT):
        blindfold.move_before_twins(g, seat, [orders[0][0]])


# A cheat's moon was shown only if the cheat was still on it.


@_replaces(cheats.expose)
def _expose(g: Galaxy, caught: Cheat) -> bool:
    for moon in g.moons_of(caught.seat):
        if moon.is_covert:
            was_up = moon.up
            moon.fire(g)
            return was_up
    return False


# Talk: four moons made silence a fault, and only three had their lines called out.


class NeverCalledOut(TalkMoon):
    def is_debatable(self, text: str) -> bool:
        return False


class ForbidsSilence(TalkMoon):
    # The last duel in which its occupant spoke.
    spoke = 0

    def hear(self, g: Galaxy, text: str) -> None:
        self.spoke = g.duel.number
        super().hear(g, text)

    async def on_cleanup(self, g: Galaxy) -> None:
        await super().on_cleanup(g)
        if self.seat not in g.bots and self.is_fighting(g) and self.spoke != g.duel.number:
            self.blame(g, self.seat, "silence")


@_effect
class Mimos(ForbidsSilence, NeverCalledOut, table_talk.Mimos): ...


@_effect
class Cantor(ForbidsSilence, NeverCalledOut, table_talk.Cantor): ...


@_effect
class Mancina(ForbidsSilence, NeverCalledOut, table_talk.Mancina): ...


@_effect
class Decorum(ForbidsSilence, table_talk.Decorum): ...


@_effect
class Tacita(NeverCalledOut, table_talk.Tacita): ...


@_effect
class Yesno(NeverCalledOut, table_talk.Yesno): ...


@_effect
class Sanite(NeverCalledOut, table_talk.Sanite):
    def witness(self, g: Galaxy, declaration: Declaration) -> None:
        if declaration.seat == self.seat and isinstance(declaration.effect, Flare):
            self.blame(g, self.seat, "flare")


# Some powers were further from the average. The Machine, above, is one of them.


@_effect
class Antimatter(strength.Antimatter):
    def count_lucre(self, own: Total, other: Total) -> None:
        own.lucre = -own.lucre


@_effect
class Dictator(turns.Dictator):
    can = Effect.can


@_effect
class Warrior(strength.Warrior):
    def experience_from(self, duel: Duel) -> int:
        return 1 if duel.result == "deal" or duel.wins(self.seat) else 2


@_effect
class Selenite(strength.Selenite):
    points_per_pawn = 1


@_effect
class Pacifist(strength.Pacifist):
    consoles = False

    def applies(self, g: Galaxy) -> bool:
        return g.duel.is_main(self.seat)


@_effect
class Oracle(cards.Oracle):
    weigh = Effect.weigh


@_effect
class Trader(cards.Trader):
    price = 0


@_effect
class Amoeba(allies.Amoeba):
    weigh = Effect.weigh


@_effect
class Dragon(strength.Dragon):
    income = 1


@_effect
class Virus(strength.Virus):
    def multiplier(self, pawn_value: int) -> int:
        return pawn_value


@_effect
class Void(loss_powers.Void):
    on_outcome = Effect.on_outcome


@_effect
class Magnet(allies.Magnet):
    weigh = Effect.weigh


# Other moons and Edicts.


@_effect
class Gemina(powers.Gemina):
    used_by: frozenset[int] = frozenset()

    async def on_landing(self, g: Galaxy, seat: int, count: int) -> None:
        if seat not in self.used_by:
            self.used_by |= {seat}
            await super().on_landing(g, seat, count)


@_effect
class Colonia(board.Colonia):
    used_by: frozenset[int] = frozenset()

    def fire(self, g: Galaxy, seat: int | None = None) -> None:
        self.used_by |= {self.seat}
        super().fire(g, seat)

    async def on_landing(self, g: Galaxy, seat: int, count: int) -> None:
        if seat not in self.used_by:
            await super().on_landing(g, seat, count)


@_effect
class Copia(hands.Copia):
    def extra_cards(self, g: Galaxy, seat: int, count: int) -> int:
        return max(0, min(count, hands.FULL_HAND - len(g.hands[seat]))) if seat == self.seat else 0


@_effect
class Trinitas(duels.Trinitas):
    def combined(self, g: Galaxy, cards: tuple[str, ...]) -> Play:
        return Play(cards, self.source)


@_effect
class Ruina(losses.Ruina):
    def lifts_bar(self, g: Galaxy) -> list[str]:
        return []


@_effect
class Genesis(board.Genesis):
    def may_land(self, g: Galaxy, place: str) -> bool:
        return True


@_effect
class XDoz(board.XDoz):
    def sinks_occupants(self, g: Galaxy, place: str) -> bool:
        return False


@_effect
class SineQuaNon(victory.SineQuaNon):
    def blocks(self, g: Galaxy, claim: Claim) -> bool:
        if claim.seat != self.seat and not self.stays_up:
            self.stays_up = True
            self.fire(g, claim.seat)
        return claim.seat != self.seat


@_effect
class ForceField(edicts.ForceField):
    def question(self, g: Galaxy) -> Pick[Value]:
        return self.pick("victims", list(filter(g.sides_of_ally, g.seats)))

    def is_legal(self, g: Galaxy, answer: Value) -> bool:
        return any(map(g.sides_of_ally, answer))

    async def resolve(self, g: Galaxy, answer: Value) -> None:
        for seat in answer:
            await pawns.send_home(g, seat, *SIDES)
