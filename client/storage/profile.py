"""Each player's deeds in the games that have achievements, kept on this machine.

The file holds what was done at each table rather than totals, so no table can count twice.
"""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Final

import msgspec
from msgspec import Meta, Struct

from client.model import Phrase, TableSnapshot
from client.storage.preferences import data_folder
from net.files.durable import write_whole
from net.files.sync import make_folder
from net.problem import Problem
from net.text import clean, name_key
from rules.core.achievements import Achievements

FORMAT: Final = 1
_LOCK_SECONDS: Final = 5
# The game of the tables whose key names none.
_FIRST_GAME: Final = "incursions"


class Profile(Struct):
    name: str
    # How many times each deed was done, by table: its id in hexadecimal, after "GAME:".
    tables: dict[str, dict[str, Annotated[int, Meta(ge=0)]]] = {}

    def tables_of(self, game_id: str) -> list[dict[str, int]]:
        games = {key: key.rpartition(":")[0] or _FIRST_GAME for key in self.tables}
        return [deeds for key, deeds in self.tables.items() if games[key] == game_id]

    def deeds(self, game_id: str) -> Counter[str]:
        return sum(map(Counter, self.tables_of(game_id)), Counter())


class _Versioned(Struct):
    format: int


class _Profiles(_Versioned):
    players: list[Profile]


def profiles_path() -> Path:
    return data_folder() / "profiles.json"


def read_profiles() -> list[Profile]:
    path = profiles_path()
    try:
        stored = json.loads(path.read_bytes())
        # JSON can spell half a character, which could never be written back.
        msgspec.json.encode(stored)
        if (theirs := msgspec.convert(stored, _Versioned).format) > FORMAT:
            raise Problem("profile_later", path=str(path), theirs=theirs, ours=FORMAT)
        return msgspec.convert(stored, _Profiles).players
    except FileNotFoundError:
        return []
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise Problem("profile_damaged", path=str(path), cause=clean(str(error))) from None


def profile_of(name: str, profiles: Sequence[Profile]) -> Profile:
    found = (each for each in profiles if name_key(each.name).split() == name_key(name).split())
    return next(found, Profile(name))


def credit(
    name: str, table_id: bytes, snapshot: TableSnapshot, held: Sequence[int | None] = ()
) -> Sequence[Phrase]:
    """Notes what this player has done at a table, and tells what that newly earns.

    `held` is the seats that they play, by default the one shown; any left to a bot earn nothing.
    It may be called at any point of any game, any number of times. A file that can't be read or
    written is left alone and reported, so that the game goes on.
    """
    own, game = held or (snapshot.me,), snapshot.game
    seats = [seat for seat, player in enumerate(snapshot.players) if seat in own and not player.bot]
    if not game.achievements or not snapshot.view or not seats:
        return ()
    deeds = game.achievements.deeds(snapshot.view, seats, snapshot.setup.options)
    try:
        before, after = _store_deeds(name, game.info.id, table_id, Counter(deeds))
    except Problem as problem:
        return _unsaved(snapshot, Phrase(f"problem.{problem.code}", problem.fields))
    except OSError as error:
        cause = {"path": str(profiles_path()), "cause": error.strerror or str(error)}
        return _unsaved(snapshot, Phrase("profile.unwritable", cause))
    return _news(game.info.id, game.achievements, before, after)


def _news(
    game_id: str, achievements: Achievements, before: Mapping[str, int], after: Mapping[str, int]
) -> list[Phrase]:
    news = []
    (xp_before, gold_before), (xp, gold) = map(achievements.earnings, (before, after))
    if xp > xp_before:
        won = {"xp": xp - xp_before, "gold": gold - gold_before, "all_xp": xp, "all_gold": gold}
        news.append(Phrase("profile.earned", won))
    held = achievements.trophies_won(before)
    for trophy in achievements.trophies_won(after):
        if trophy not in held:
            texts = {kind: f"{game_id}.{kind}.{trophy}" for kind in ("trophy", "feat")}
            news.append(Phrase("profile.unlocked", texts))
    return news


def _unsaved(snapshot: TableSnapshot, cause: Phrase) -> Sequence[Phrase]:
    """Said at the end, rather than after every move."""
    return (Phrase("profile.unsaved"), cause) if snapshot.phase == "over" else ()


def _store_deeds(
    name: str, game_id: str, table_id: bytes, deeds: Counter[str]
) -> tuple[Counter[str], Counter[str]]:
    """Returns all of the player's deeds in that game, before and after."""
    from filelock import FileLock

    path = profiles_path()
    table = table_id.hex() if game_id == _FIRST_GAME else f"{game_id}:{table_id.hex()}"
    make_folder(path.parent)
    # Two terminals of one user may finish the same game at the same moment.
    with FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_SECONDS):
        profiles = read_profiles()
        profile = profile_of(name, profiles)
        before, noted = profile.deeds(game_id), Counter(profile.tables.get(table))
        if table not in profile.tables or deeds - noted:
            profile.tables[table] = noted | deeds
            profiles += [] if profile in profiles else [profile]
            write_whole(path, msgspec.json.encode(_Profiles(FORMAT, profiles)))
    return before, profile.deeds(game_id)
