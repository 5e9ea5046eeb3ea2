"""Typed values to msgpack and back. What is decoded has been checked against its type."""

from functools import cache
from typing import Any

import msgpack
import msgspec

from net import limits
from net.text import clean


class Malformed(Exception):
    """Bytes that are not what they should be."""


def encode(value: object) -> bytes:
    return msgspec.msgpack.encode(value)


def decode(data: bytes, shape: Any = Any) -> Any:
    """Lists come back as tuples, which is what a question's options are made of.

    msgspec's own decoder would give lists, and has no limits.
    """
    try:
        plain = msgpack.unpackb(
            data,
            use_list=False,
            max_array_len=limits.BREADTH,
            max_map_len=limits.BREADTH,
            max_ext_len=0,
        )
    except (ValueError, TypeError) as error:
        raise Malformed(str(error)) from None
    return plain if shape is Any else shaped(plain, shape)


def shaped(plain: Any, shape: Any) -> Any:
    try:
        return msgspec.convert((plain,), _boxed(shape), builtin_types=(bytes,)).value
    except (RecursionError, msgspec.ValidationError) as error:
        raise Malformed(str(error)) from None


def tidy(value: Any, depth: int = limits.DEPTH) -> Any:
    """Someone else's plain data with its text made safe. Refuses it if it is nested too deeply."""
    kind = type(value)
    if kind is str:
        return value if value.isprintable() else clean(value)
    if kind is not tuple and kind is not dict and kind is not list:
        return value
    if not depth:
        raise Malformed("nested too deeply")
    if kind is dict:
        return {tidy(key): tidy(item, depth - 1) for key, item in value.items()}
    return tuple([item if type(item) is int else tidy(item, depth - 1) for item in value])


@cache
def _boxed(shape: Any) -> Any:
    """msgspec keeps its analysis of a struct, but analyses a bare union again at every call."""
    return msgspec.defstruct("Boxed", [("value", shape)], array_like=True)
