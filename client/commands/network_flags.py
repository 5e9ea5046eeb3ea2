"""The flags that say how a table is reached."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from functools import partial
from typing import Any, Final

from net.text import clean
from rules.core.catalog import Catalog

_FIELDS: Final = ("internet", "relay", "bind", "port", "announce", "upnp", "tunnel", "address")


def add_for_host(parser: ArgumentParser, texts: Catalog) -> None:
    group = parser.add_argument_group(texts.text("network_flag.title"))
    add = partial(_add, group, texts)
    add("internet", action=BooleanOptionalAction)
    _add_listening(group, texts)
    add("upnp", action="store_true", default=None)
    add("tunnel", metavar="USER@SERVER")
    add("address", metavar="HOST[:PORT]")


def add_for_guest(parser: ArgumentParser, texts: Catalog) -> None:
    _add_listening(parser.add_argument_group(texts.text("network_flag.guest_title")), texts)


def given(args: Namespace) -> dict[str, Any]:
    """The fields of `Network` that the flags set."""
    fields = {name: value for name in _FIELDS if (value := getattr(args, name, None)) is not None}
    # Either of these flags replaces the relay that a resumed table had.
    if "internet" in fields or "relay" in fields:
        return {"relay": None, "second_relay": None} | fields
    return fields


def _add_listening(group: Any, texts: Catalog) -> None:
    add = partial(_add, group, texts)
    add("relay", metavar="HOST[:PORT]")
    add("bind", metavar="ADDR")
    add("port", metavar="P", type=partial(_port, texts))
    add("no-announce", dest="announce", action="store_false", default=None)


def _add(group: Any, texts: Catalog, flag: str, **settings: Any) -> None:
    group.add_argument(f"--{flag}", help=texts.text(f"network_flag.{flag}"), **settings)


def _port(texts: Catalog, typed: str) -> int:
    if not (typed.isascii() and typed.isdigit() and len(typed) <= 5 and int(typed) <= 65_535):
        raise ArgumentTypeError(texts.text("problem.range", typed=clean(typed), low=0, high=65_535))
    return int(typed)
