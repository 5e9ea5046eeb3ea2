"""Digests of games that begin from an arranged state, to reach what random play never lives to see.

    python -m tests.rules.arranged_digests GAME EDITION GAMES

stores them beside the edition's other digests, whose components they share. The game's
`test_digests.py` says how a state is arranged, in `arrange(state, seed)`.
"""

import json
import sys
from functools import partial
from importlib import import_module

from rules.core.library import load_game
from rules.core.match import Match
from rules.core.state import REFEREE, events_for
from tests.rules.digests import digest_game, digests_path


def _path(game_id, edition):
    return digests_path(game_id, edition).with_name(f"edition{edition}-arranged.json")


def _digests(game_id, edition, arrange, games):
    game = load_game(game_id, edition)
    stored = json.loads(digests_path(game_id, edition).read_text(encoding="utf-8"))
    counts = range(game.info.least_seats, game.info.most_seats + 1)
    setups = [game.setup(seats, {}, stored["components"], edition) for seats in counts]
    return [
        digest_game(game, setups[seed % len(setups)], seed, partial(arrange, seed=seed))
        for seed in range(games)
    ]


def check_arranged_digests(game_id, edition, arrange):
    stored = json.loads(_path(game_id, edition).read_text(encoding="utf-8"))
    assert stored
    assert _digests(game_id, edition, arrange, len(stored)) == stored


class Seen:
    """Every event and ending of the games that are digested from now on."""

    def __init__(self, monkeypatch):
        self.events, self.endings = [], set()
        take = Match.take_happenings

        def take_and_note(match):
            happenings = take(match)
            self.events += events_for(happenings, REFEREE)
            if match.outcome:
                self.endings.add(match.outcome.reason)
            return happenings

        monkeypatch.setattr(Match, "take_happenings", take_and_note)

    def kinds(self):
        return {event["kind"] for event in self.events}

    def values(self, kind, field):
        return {event[field] for event in self.events if event["kind"] == kind}


def main(game_id, edition, games):
    arrange = import_module(f"tests.rules.{game_id}.test_digests").arrange
    digests = _digests(game_id, int(edition), arrange, int(games))
    with _path(game_id, edition).open("x", encoding="utf-8") as file:
        file.write(json.dumps(digests, indent=0) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
