"""Values as the lists and dictionaries of JSON, and back, by their classes' annotations.

pydantic could do this, but loading it takes a fifth of a start. It is left to word what is wrong with a file.
"""

from collections.abc import Callable, Mapping
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")
_Reader = Callable[[Any], Any]


class Misfit(ValueError):
    """Data that is not exactly of the declared type."""


@cache
def declared_fields(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind, include_extras=True)
    return {name: hint for name, hint in hints.items() if get_origin(hint) is not ClassVar}


def to_data(value: object) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple):
        return [to_data(part) for part in value]
    if isinstance(value, Mapping):
        return {key: to_data(part) for key, part in value.items()}
    kind: type = type(value)
    return {name: to_data(getattr(value, name)) for name in declared_fields(kind)}


def from_data(kind: type[T], data: object) -> T:
    if isinstance(data, kind):
        return data
    if not isinstance(data, dict):
        raise Misfit(f"{data!r} is no {kind.__name__}")
    try:
        return kind(**fitted_fields(kind, data))
    except TypeError as missing:
        raise Misfit(str(missing)) from None


def fitted_fields(kind: type, given: Mapping[str, object]) -> dict[str, Any]:
    """Each as its annotation wants it: a list becomes a tuple, and a dictionary a value."""
    readers = _field_readers(kind)
    if not given.keys() <= readers.keys():
        raise Misfit(f"{kind.__name__} has no {min(given.keys() - readers.keys())}")
    return {name: readers[name](value) for name, value in given.items()}


@cache
def _field_readers(kind: type) -> dict[str, _Reader]:
    return {name: _reader(hint) for name, hint in declared_fields(kind).items()}


def _reader(hint: Any) -> _Reader:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _reader(parts[0])
    if origin is Literal:
        return partial(_one_of, parts)
    if origin is UnionType and parts[1:] == (NoneType,):
        return partial(_optional, _reader(parts[0]))
    if origin is tuple and parts[-1] is ...:
        return partial(_many, _reader(parts[0]))
    if origin is tuple:
        return partial(_row, [_reader(part) for part in parts])
    if origin in (dict, Mapping):
        return partial(_table, *map(_reader, parts))
    if origin is not None:
        raise NotImplementedError(f"a field of type {hint} cannot be stored")
    if hint is str:
        return _text
    return partial(_exactly if hint in (bool, int, float) else from_data, hint)


def _text(data: object) -> str:
    if not isinstance(data, str):
        raise Misfit(f"{data!r} is no text")
    try:
        data.encode()
    except UnicodeEncodeError:
        raise Misfit(f"{data!r} has half of a character") from None
    return data


def _exactly(kind: type, data: object) -> object:
    if type(data) is not kind:
        raise Misfit(f"{data!r} is no {kind.__name__}")
    return data


def _one_of(choices: tuple[object, ...], data: object) -> object:
    if data not in choices:
        raise Misfit(f"{data!r} is none of {choices}")
    return data


def _optional(read: _Reader, data: object) -> object:
    return None if data is None else read(data)


def _many(read: _Reader, data: object) -> tuple[object, ...]:
    if not isinstance(data, list | tuple):
        raise Misfit(f"{data!r} is no list")
    return tuple(map(read, data))


def _row(readers: list[_Reader], data: object) -> tuple[object, ...]:
    if not isinstance(data, list | tuple) or len(data) != len(readers):
        raise Misfit(f"{data!r} is no list of {len(readers)}")
    return tuple(read(part) for read, part in zip(readers, data, strict=True))


def _table(read_key: _Reader, read_value: _Reader, data: object) -> dict[object, object]:
    if not isinstance(data, Mapping):
        raise Misfit(f"{data!r} is no table")
    return {read_key(key): read_value(value) for key, value in data.items()}
