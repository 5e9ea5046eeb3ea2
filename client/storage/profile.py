"""Each player's Incursions trophies, XP and gold, kept on this machine.

The file holds what was done at each table rather than totals, so no table can count twice.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Final

import msgspec
from filelock import FileLock
from msgspec import Meta, Struct

from client.model import Phrase, TableSnapshot
from client.storage.preferences import data_folder
from net.files.durable import make_folder, write_whole
from net.problem import Problem
from net.text import name_key
from rules.incursions import INFO
from rules.incursions.rewards import deeds_of, earnings, trophies

FORMAT: Final = 1
_LOCK_SECONDS: Final = 5


class Profile(Struct):
    name: str
    # By table id, in hexadecimal: how many times each deed was done there.
    tables: dict[str, dict[str, Annotated[int, Meta(ge=0)]]] = {}

    def deeds(self) -> Counter[str]:
        return sum(map(Counter, self.tables.values()), Counter())


class _Versioned(Struct):
    format: int


class _Profiles(_Versioned):
    players: list[Profile]


def profiles_path() -> Path:
    return data_folder() / "profiles.json"


def read_profiles() -> list[Profile]:
    path = profiles_path()
    try:
        stored = path.read_bytes()
        if (theirs := msgspec.json.decode(stored, type=_Versioned).format) > FORMAT:
            raise Problem("profile_later", path=str(path), theirs=theirs, ours=FORMAT)
        return msgspec.json.decode(stored, type=_Profiles).players
    except FileNotFoundError:
        return []
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Problem("profile_damaged", path=str(path)) from None


def profile_of(name: str, profiles: Sequence[Profile]) -> Profile:
    return next((each for each in profiles if name_key(each.name) == name_key(name)), Profile(name))


def credit(
    name: str, table_id: bytes, snapshot: TableSnapshot, held: Sequence[int | None] = ()
) -> Sequence[Phrase]:
    """Note what this player has done at a table, and tell what that newly earns.

    `held` is the seats that they play, by default the one shown; any left to a bot earn nothing.
    It may be called at any point of any game, any number of times. A file that can't be read or
    written is left alone and reported, so that the game goes on.
    """
    own = held or (snapshot.me,)
    seats = [seat for seat, player in enumerate(snapshot.players) if seat in own and not player.bot]
    if snapshot.game.info.id != INFO.id or not snapshot.view or not seats:
        return ()
    deeds = deeds_of(snapshot.view, seats, snapshot.setup.options["difficulty"])
    try:
        before, after = _note(name, table_id.hex(), deeds)
    except Problem as problem:
        return _unsaved(snapshot, Phrase(f"problem.{problem.code}", problem.fields))
    except OSError as error:
        cause = {"path": str(profiles_path()), "cause": error.strerror or str(error)}
        return _unsaved(snapshot, Phrase("profile.unwritable", cause))
    news = []
    (xp_before, gold_before), (xp, gold) = earnings(before), earnings(after)
    if xp > xp_before:
        won = {"xp": xp - xp_before, "gold": gold - gold_before, "all_xp": xp, "all_gold": gold}
        news.append(Phrase("profile.earned", won))
    unlocked = [trophy for trophy in trophies(after) if trophy not in trophies(before)]
    return [*news, *(Phrase("profile.unlocked", {"trophy": trophy}) for trophy in unlocked)]


def _unsaved(snapshot: TableSnapshot, cause: Phrase) -> Sequence[Phrase]:
    """Said at the end, rather than after every move."""
    return (Phrase("profile.unsaved"), cause) if snapshot.phase == "over" else ()


def _note(name: str, table: str, deeds: Counter[str]) -> tuple[Counter[str], Counter[str]]:
    """All of the player's deeds, before and after."""
    path = profiles_path()
    make_folder(path.parent)
    # Two terminals of one user may finish the same game at the same moment.
    with FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_SECONDS):
        profiles = read_profiles()
        profile = profile_of(name, profiles)
        before, noted = profile.deeds(), Counter(profile.tables.get(table))
        if table not in profile.tables or deeds - noted:
            profile.tables[table] = noted | deeds
            _write(path, profiles if profile in profiles else [*profiles, profile])
    return before, profile.deeds()


def _write(path: Path, profiles: list[Profile]) -> None:
    write_whole(path, msgspec.json.encode(_Profiles(FORMAT, profiles)))
