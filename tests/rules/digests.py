"""Digests of seeded games, which pin an edition's rules: an accidental change fails a test.

    python -m tests.rules.digests GAME EDITION [--games N] [--option KEY=VALUE ...]

adds games to `tests/rules/GAME/digests/editionN.json`. That file holds its own components, so
retuning `components.toml` leaves it true. A digest covers what an edition fixes: each viewer's
events, the legal answers and their ids, who is awaited, timers, the use of chance and the outcome.
Views, and the fields that only word a question, are left out, since they may grow.

Answers and chance are sampled here from `Random.random` alone, so that no change to the engine's
bots or to Python shifts a game.
"""

import argparse
import hashlib
import json
import random
from itertools import cycle, islice
from pathlib import Path

import msgspec

from rules.core.errors import Refused
from rules.core.flow import Answered, Expired, Gather, Seal
from rules.core.library import load_game
from rules.core.match import Aside, Closed, Lapsed, Match, Said
from rules.core.questions import Choice, Form, Menu, Number, Pick, Several
from rules.core.state import REFEREE, SPECTATOR, events_for

MOST_INPUTS = 50_000
CHAT = ("hello", "Yes, I attack you!", "No. Why not 3?", "")


class Sampler:
    """Seeded chance, and seeded legal answers."""

    def __init__(self, seed):
        self.random = random.Random(seed).random

    def below(self, count):
        return int(self.random() * count)

    def one_of(self, items):
        return items[self.below(len(items))]

    def some_of(self, items, count):
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(min(count, len(left)))]

    def die(self, sides):
        return self.below(sides) + 1

    def pick(self, cards):
        return self.below(len(cards))

    def answer(self, question):
        match question:
            case None:
                return None
            case Choice(options=options):
                return self.one_of(options)
            case Pick(options=options, least=least, most=most):
                return tuple(self.some_of(options, least + self.below(most - least + 1)))
            case Number(low=low, high=high):
                return low + self.below(high - low + 1)
            case Menu(branches=branches):
                name = self.one_of(list(branches))
                return name, self.answer(branches[name])
            case Several(branches=branches):
                names = self.some_of(branches, self.one_of((0, 0, 0, 0, 1, 1, 2)))
                return tuple((name, self.answer(branches[name])) for name in names)
            case Form(fields=fields):
                return {name: self.answer(field) for name, field in fields.items()}
        return self.one_of(CHAT)[: question.longest]

    def next_input(self, match, seats):
        """Mostly an answer to the flow. It may be one that the rules refuse."""
        if self.random() < 0.04 and (rare := self.rare_inputs(match, seats)):
            return self.one_of(rare)
        prompts = {seat: prompt for seat in match.prompted() if (prompt := match.prompt(seat))}
        if isinstance(match.request, Gather | Seal):
            present = [seat for seat in prompts if self.random() > 0.01]
            return Closed({seat: self.answer(prompts[seat].question) for seat in present})
        if not prompts:
            return Expired(self.one_of(match.timers()).name)
        seat = self.one_of(list(prompts))
        return Answered(seat, self.answer(prompts[seat].question))

    def rare_inputs(self, match, seats):
        inputs = [Expired(timer.name) for timer in match.timers()]
        inputs += [Lapsed(seat) for seat in match.awaited()]
        for seat in range(seats):
            if aside := match.aside(seat):
                inputs.append(Aside(seat, self.answer(aside.question)))
            if match.listens(seat):
                inputs.append(Said(seat, self.one_of(CHAT)))
        return inputs


def _legal_answers(question):
    if question is None:
        return None
    shape = msgspec.structs.asdict(question)
    del shape["about"]
    for inner in shape.keys() & {"branches", "fields"}:
        shape[inner] = {name: _legal_answers(then) for name, then in shape[inner].items()}
    return type(question).__struct_config__.tag, shape


def _offered(prompt, prompt_id):
    if prompt is None:
        return None
    return prompt_id, _legal_answers(prompt.question), prompt.optional, prompt.fallback()


def _moment(match, seats, used_chance):
    happenings = match.take_happenings()
    return (
        [events_for(happenings, viewer) for viewer in (*range(seats), SPECTATOR, REFEREE)],
        [_offered(match.prompt(seat), match.prompt_id(seat)) for seat in range(seats)],
        [_offered(match.aside(seat), match.aside_id(seat)) for seat in range(seats)],
        isinstance(match.request, Seal),
        match.awaited(),
        match.timers(),
        used_chance,
        match.outcome,
    )


def digest_game(game, setup, seed, prepare=None, most_inputs=MOST_INPUTS):
    """Play to the end, or for `most_inputs`. `prepare(state)` may arrange the starting state."""
    state = game.start(setup)
    if prepare:
        prepare(state)
    match, sampler, digest = Match(game, state), Sampler(seed), hashlib.sha256()
    for _ in range(most_inputs):
        used_chance = match.needs_chance
        if used_chance:
            match.supply(sampler)
        digest.update(msgspec.json.encode(_moment(match, setup.seats, used_chance)))
        if match.outcome:
            break
        try:
            match.apply(sampler.next_input(match, setup.seats))
        except Refused:
            digest.update(b"refused")
    return digest.hexdigest()[:16]


def digests_path(game_id, edition):
    return Path(__file__).parent / game_id / "digests" / f"edition{edition}.json"


def check_digests(game_id, edition):
    """Assert that the edition still plays every stored game as it did."""
    stored = json.loads(digests_path(game_id, edition).read_text(encoding="utf-8"))
    game = load_game(game_id, edition)
    assert stored["games"]
    for case in stored["games"]:
        setup = game.setup(case["seats"], case["options"], stored["components"], edition)
        found = digest_game(game, setup, case["seed"])
        assert found == case["digest"], f"edition {edition} of {game_id} has changed: {case}"


def store_digests(game_id, edition, tables):
    """Add a game for each `(seats, options)` of `tables`. Stored games are never rewritten."""
    game, path = load_game(game_id, edition), digests_path(game_id, edition)
    stored = {"components": game.own_components, "games": []}
    if path.exists():
        stored = json.loads(path.read_text(encoding="utf-8"))
    for seed, (seats, options) in enumerate(tables, len(stored["games"])):
        setup = game.setup(seats, options, stored["components"], edition)
        case = {"seats": seats, "options": setup.options, "seed": seed}
        stored["games"].append(case | {"digest": digest_game(game, setup, seed)})
    games = ",\n".join(map(json.dumps, stored["games"]))
    components = json.dumps(stored["components"])
    path.parent.mkdir(exist_ok=True)
    path.write_text(f'{{"components": {components},\n"games": [\n{games}\n]}}\n', encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description="Store the digests of more seeded games.")
    parser.add_argument("game")
    parser.add_argument("edition", type=int)
    parser.add_argument("--games", type=int, default=8)
    parser.add_argument("--seats", type=int, help="default: each seat count in turn")
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    args = parser.parse_args()
    info = load_game(args.game).info
    counts = [args.seats] if args.seats else range(info.least_seats, info.most_seats + 1)
    options = dict(option.split("=", 1) for option in args.option)
    tables = [(seats, options) for seats in islice(cycle(counts), args.games)]
    store_digests(args.game, args.edition, tables)


if __name__ == "__main__":
    main()
