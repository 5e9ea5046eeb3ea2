"""`paravent profile`"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from client.commands.flags import add_json
from client.i18n import games
from client.i18n.messages import client_texts
from net.text import clean, name_key, normal_name
from rules.core.catalog import Catalog
from rules.core.library import game_ids, load_game

if TYPE_CHECKING:
    from client.records.history import PastGame
    from client.storage.profile import Profile
    from rules.core.achievements import Achievements


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    parser.add_argument("--name", metavar="NAME", help=texts.text("profile.flag_name"))
    add_json(parser, texts)


def run(args: Namespace) -> int:
    from client.records.history import past_games
    from client.storage.profile import profile_of, read_profiles
    from client.term.stdio import say

    profiles, past = read_profiles(), past_games()
    players = [*(each.name for each in profiles), *(game.owner for game in past if game.owner)]
    names = {name_key(name): name for name in players}
    profile = profile_of(_chosen_name(args.name, names), profiles)
    results = _results(past, profile.name)
    earned = {
        game_id: _earned(profile, game_id, achievements)
        for game_id in game_ids()
        if (achievements := load_game(game_id).achievements)
    }
    if args.json:
        flat = earned.get("incursions", {})
        print(json.dumps({"name": profile.name, **flat, "results": results}))
        return 0
    lines = _result_lines(profile.name, results, args.lang)
    for game_id, summary in earned.items():
        is_new = not (summary["games"] or results[game_id]["played"])
        lines += ["", *_trophy_lines(profile.name, game_id, summary, is_new, args.lang)]
    if others := [name for key, name in names.items() if key != name_key(profile.name)]:
        lines += ["", client_texts(args.lang).text("profile.others", names=others)]
    say(*map(clean, lines))
    return 0


def _chosen_name(given: str | None, names: dict[str, str]) -> str:
    """By default the usual name, unless only one other has ever played here."""
    from client.storage.preferences import default_name

    if given is not None:
        return normal_name(given)
    return next(iter(names.values())) if len(names) == 1 else default_name()


def _results(past: "Sequence[PastGame]", name: str) -> dict[str, dict[str, int]]:
    from client.records.history import played_by

    results = {game_id: {"played": 0, "won": 0} for game_id in game_ids()}
    for game, seat in played_by(past, name):
        if result := results.get(game.stored.game):
            result["played"] += 1
            result["won"] += seat in (game.winners or ())
    return results


def _earned(profile: "Profile", game_id: str, achievements: "Achievements") -> dict[str, Any]:
    deeds = profile.deeds(game_id)
    xp, gold = achievements.earnings(deeds)
    return {
        "xp": xp,
        "gold": gold,
        "games": len(profile.tables_of(game_id)),
        "victories": achievements.victories(deeds),
        "trophies": {
            name: {"progress": trophy.progress(deeds), "goal": trophy.goal}
            for name, trophy in achievements.trophies.items()
        },
    }


def _result_lines(name: str, results: dict[str, dict[str, int]], lang: str) -> list[str]:
    from client.term.columns import in_columns

    text = client_texts(lang).text
    table = [[name, text("profile.played"), text("profile.won")]]
    for game_id, result in results.items():
        table.append([games.title(game_id, lang), str(result["played"]), str(result["won"])])
    return in_columns(table)


def _trophy_lines(
    name: str, game_id: str, earned: dict[str, Any], is_new: bool, lang: str
) -> Iterator[str]:
    from client.term.columns import in_columns

    text, about = client_texts(lang).text, games.about(game_id, lang)
    yield text("profile.heading", name=name, title=about.text("about.title"), **earned)
    if is_new:
        yield text("profile.no_games", game=game_id)
    if victories := [
        text("profile.victory", times=times, level=about.term("setting.difficulty", level))
        for level, times in earned["victories"].items()
        if times
    ]:
        yield text("profile.victories", victories=victories)
    trophies = earned["trophies"]
    won = [key for key, trophy in trophies.items() if trophy["progress"] == trophy["goal"]]
    yield text("profile.trophies", won=len(won), of=len(trophies))
    table = []
    for key, trophy in trophies.items():
        count = "" if key in won or trophy["goal"] == 1 else " ({progress}/{goal})".format(**trophy)
        title = f"  [{'x' if key in won else ' '}] {about.term('trophy', key)}"
        table.append([title, about.term("feat", key) + count])
    yield from in_columns(table)
