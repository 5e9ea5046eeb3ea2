"""Finds where a pack departs from its type, to say so in the player's language.

msgspec decides whether a pack fits. This only explains a refusal, from the type's description.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final, NamedTuple

from msgspec import inspect

_KINDS: Final[dict[type, tuple[str, tuple[type, ...]]]] = {
    inspect.BoolType: ("bool", (bool,)),
    inspect.IntType: ("int", (int,)),
    inspect.FloatType: ("float", (int, float)),
    inspect.StrType: ("str", (str,)),
    inspect.ListType: ("array", (list, tuple)),
    inspect.VarTupleType: ("array", (list, tuple)),
    inspect.TupleType: ("array", (list, tuple)),
    inspect.DictType: ("table", (dict,)),
    inspect.StructType: ("table", (dict,)),
}


class Flaw(NamedTuple):
    """A value in a pack that does not fit its type.

    `key` names the text `pack.shape.<key>`. `place` reads as a person counts: `cards #3, id`.
    """

    place: str
    key: str
    fields: Mapping[str, Any] = {}


def first_flaw(data: Mapping[str, Any], shape: type) -> Flaw | None:
    return next(_flaws(data, inspect.type_info(shape), ""), None)


def _flaws(value: Any, shape: inspect.Type, place: str) -> Iterator[Flaw]:
    kind, types = _KINDS.get(type(shape), ("", ()))
    if types and type(value) not in types:
        yield Flaw(place, "kind", {"kind": kind})
        return
    match shape:
        case inspect.IntType() | inspect.FloatType():
            yield from _number_flaws(value, shape, place)
        case inspect.StrType():
            yield from _length_flaws(value, shape, place, "short", "long")
            if shape.pattern and not re.search(shape.pattern, value):
                yield Flaw(place, "pattern", {"value": value})
        case inspect.LiteralType() if value not in shape.values:
            yield Flaw(place, "choice", {"value": str(value), "known": shape.values})
        case inspect.ListType() | inspect.VarTupleType():
            yield from _length_flaws(value, shape, place, "few", "many")
            yield from _item_flaws(value, [shape.item_type] * len(value), place)
        case inspect.TupleType() if len(value) != len(shape.item_types):
            yield Flaw(place, "exactly", {"bound": len(shape.item_types)})
        case inspect.TupleType():
            yield from _item_flaws(value, shape.item_types, place)
        case inspect.DictType():
            yield from _length_flaws(value, shape, place, "few", "many")
            for name, item in value.items():
                yield from _flaws(name, shape.key_type, place)
                yield from _flaws(item, shape.value_type, _within(place, name))
        case inspect.StructType():
            yield from _table_flaws(value, shape, place)
        case inspect.UnionType():
            tried = [next(_flaws(value, each, place), None) for each in _written(shape)]
            if all(tried):
                yield from filter(None, tried)
        case inspect.Metadata():
            yield from _flaws(value, shape.type, place)


def _written(union: inspect.UnionType) -> list[inspect.Type]:
    """TOML has no way to write None."""
    return [each for each in union.types if not isinstance(each, inspect.NoneType)]


def _number_flaws(
    value: float, shape: inspect.IntType | inspect.FloatType, place: str
) -> Iterator[Flaw]:
    if shape.ge is not None and value < shape.ge:
        yield Flaw(place, "least", {"bound": shape.ge})
    if shape.gt is not None and value <= shape.gt:
        yield Flaw(place, "above", {"bound": shape.gt})
    if shape.le is not None and value > shape.le:
        yield Flaw(place, "most", {"bound": shape.le})
    if shape.lt is not None and value >= shape.lt:
        yield Flaw(place, "below", {"bound": shape.lt})


def _length_flaws(value: Any, shape: Any, place: str, under: str, over: str) -> Iterator[Flaw]:
    if shape.min_length is not None and len(value) < shape.min_length:
        yield Flaw(place, under, {"bound": shape.min_length})
    if shape.max_length is not None and len(value) > shape.max_length:
        yield Flaw(place, over, {"bound": shape.max_length})


def _item_flaws(items: Sequence[Any], shapes: Sequence[inspect.Type], place: str) -> Iterator[Flaw]:
    for number, (item, shape) in enumerate(zip(items, shapes, strict=True), 1):
        yield from _flaws(item, shape, f"{place} #{number}")


def _table_flaws(table: Mapping[str, Any], shape: inspect.StructType, place: str) -> Iterator[Flaw]:
    fields = {field.encode_name: field for field in shape.fields}
    for name, item in table.items():
        if name in fields:
            yield from _flaws(item, fields[name].type, _within(place, name))
        elif shape.forbid_unknown_fields and name != shape.tag_field:
            yield Flaw(place, "unknown", {"name": name})
    for name, field in fields.items():
        if field.required and name not in table:
            yield Flaw(place, "missing", {"name": name})


def _within(place: str, name: str) -> str:
    return f"{place}, {name}" if place else name
