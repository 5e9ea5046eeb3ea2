"""One attack: a roll, up to two rerolls, and what the final dice do."""

from functools import cache
from typing import Final, TypeAlias

from rules.core.flow import ask, roll
from rules.core.questions import Branch, Choice, Menu, Nested, Pick
from rules.robobellum.state import DICE, REROLLS, TRIPLE, ZOMBIES, Dice, RobobellumState, Shot

SHOOT: Final[Branch] = ("shoot", None)
# Shorthands for the usual rerolls: keep every die that shows one zombie's number.
AIMS: Final = {f"aim_{zombie}": zombie for zombie in ZOMBIES}

# ("kill", zombie), ("kill", zombie, zombie) or ("reload",).
Reward: TypeAlias = tuple[str | int, ...]
RELOAD: Final[Reward] = ("reload",)


async def attack(g: RobobellumState) -> None:
    zombies = g.commandos[g.turn].zombies
    g.dice, g.rerolls = (), REROLLS
    await _roll(g)
    while g.rerolls:
        kept = kept_by(await ask(g.turn, attack_question(g.dice, zombies), SHOOT), g.dice)
        if len(kept) == DICE:
            break
        g.tell("kept", seat=g.turn, dice=kept)
        g.dice, g.rerolls = kept, g.rerolls - 1
        await _roll(g)
    g.rerolls = 0
    if is_critical(g.dice):
        await _critical(g)
    elif target := hit(g.dice, zombies):
        kill(g, (target,))
    else:
        _miss(g)


def is_critical(dice: Dice) -> bool:
    return len(dice) == DICE and dice[0] == dice[-1]


def hit(dice: Dice, zombies: tuple[int, ...]) -> int | None:
    """The standing zombie whose number shows three times or more."""
    return next((zombie for zombie in zombies if dice.count(zombie) >= TRIPLE), None)


def kept_by(answer: Branch, dice: Dice) -> Dice:
    """The dice that an answer to `attack_question` leaves on the table."""
    branch, picked = answer
    if branch in AIMS:
        return (AIMS[branch],) * dice.count(AIMS[branch])
    if branch == "keep":
        return tuple(picked)
    return dice if branch == "shoot" else ()


@cache
def attack_question(dice: Dice, zombies: tuple[int, ...]) -> Menu:
    keep = Pick("keep", dice, 0, DICE - 1)
    if is_critical(dice):
        return Menu("attack", {"shoot": None, "keep": keep})
    showing = [aim for aim, zombie in AIMS.items() if zombie in zombies and zombie in dice]
    showing.sort(key=lambda aim: -dice.count(AIMS[aim]))
    branches: dict[str, Nested | None] = dict.fromkeys(showing)
    return Menu("attack", branches | {"reroll": None, "keep": keep, "shoot": None})


def kill(g: RobobellumState, victims: tuple[int, ...]) -> None:
    commando = g.commandos[g.turn]
    commando.zombies = tuple([zombie for zombie in commando.zombies if zombie not in victims])
    commando.last_shot = Shot(g.dice, "kill", victims)
    g.tell("killed", seat=g.turn, zombies=victims, dice=g.dice)
    if not commando.zombies:
        g.finished += (g.turn,)
        g.tell("cleared", seat=g.turn, wave=g.wave)


async def _roll(g: RobobellumState) -> None:
    g.dice = tuple(sorted(g.dice + await roll(6, DICE - len(g.dice), g.turn)))


async def _critical(g: RobobellumState) -> None:
    """Five of a kind kills its own zombie, if it stands, and one other; or it reloads."""
    commando, number = g.commandos[g.turn], g.dice[0]
    g.tell("critical", seat=g.turn, number=number)
    own = (number,) if number in commando.zombies else ()
    kills = [(*own, other) for other in commando.zombies if other != number] or [own]
    rewards: dict[Reward, tuple[int, ...]] = {("kill", *victims): victims for victims in kills}
    if g.reloads and commando.ammo < g.magazine:
        rewards[RELOAD] = ()
    question = Choice("critical", tuple(rewards))
    reward = question.simplest() if question.is_forced() else await ask(g.turn, question)
    if reward == RELOAD:
        commando.ammo += 1
        commando.last_shot = Shot(g.dice, "reload")
        g.tell("reloaded", seat=g.turn, ammo=commando.ammo)
    else:
        kill(g, rewards[reward])


def _miss(g: RobobellumState) -> None:
    commando = g.commandos[g.turn]
    commando.last_shot = Shot(g.dice, "miss")
    if commando.ammo:
        commando.ammo -= 1
        g.tell("missed", seat=g.turn, dice=g.dice, ammo=commando.ammo)
    else:
        commando.alive = False
        g.tell("fell", seat=g.turn, dice=g.dice)
