"""`paravent profile`"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from client.commands.flags import add_json
from client.i18n.messages import client_texts
from net.text import clean, tidy_name
from rules.core.catalog import Catalog

if TYPE_CHECKING:
    from client.storage.profile import Profile


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    parser.add_argument("--name", metavar="NAME", help=texts.text("profile.flag_name"))
    add_json(parser, texts)


def run(args: Namespace) -> int:
    from client.storage.preferences import default_name
    from client.storage.profile import profile_of, read_profiles

    profiles, texts = read_profiles(), client_texts(args.lang)
    name = default_name() if args.name is None else tidy_name(args.name)
    profile = profile_of(name, profiles)
    if args.name is None and not profile.tables and len(profiles) == 1:
        profile = profiles[0]
    summary = _summary(profile)
    if args.json:
        print(json.dumps(summary))
        return 0
    print(*map(clean, _lines(summary, texts)), sep="\n")
    if others := [other.name for other in profiles if other is not profile]:
        print("", clean(texts.text("profile.others", names=others)), sep="\n")
    return 0


def _summary(profile: "Profile") -> dict[str, Any]:
    from rules.incursions.rewards import TROPHIES, earnings, victories

    deeds = profile.deeds()
    xp, gold = earnings(deeds)
    return {
        "name": profile.name,
        "xp": xp,
        "gold": gold,
        "games": len(profile.tables),
        "victories": victories(deeds),
        "trophies": {
            name: {"progress": trophy.progress(deeds), "goal": trophy.goal}
            for name, trophy in TROPHIES.items()
        },
    }


def _lines(summary: dict[str, Any], texts: Catalog) -> Iterator[str]:
    yield texts.text("profile.heading", **summary)
    tally = "profile.games" if summary["games"] else "profile.no_games"
    yield texts.text(tally, games=summary["games"], **summary["victories"])
    trophies = summary["trophies"]
    won = [name for name, trophy in trophies.items() if trophy["progress"] == trophy["goal"]]
    yield ""
    yield texts.text("profile.trophies", won=len(won), of=len(trophies))
    width = max(len(texts.term("trophy", name)) for name in trophies)
    for name, trophy in trophies.items():
        title, feat = texts.term("trophy", name), texts.term("feat", name)
        count = (
            "" if name in won or trophy["goal"] == 1 else " ({progress}/{goal})".format(**trophy)
        )
        yield f"  [{'x' if name in won else ' '}] {title:<{width}}  {feat}{count}"
