"""Typer has pydantic check every value, and loading that takes a fifth of a short command's time."""

from collections.abc import Callable
from functools import cache
from typing import Any

from typer.core import TyperArgument, TyperOption

_Process = Callable[[Any, Any, Any], Any]


@cache
def pass_plain_values() -> None:
    """What was not given needs no check, and nor does text where any text will do."""
    for kind in (TyperArgument, TyperOption):
        kind.process_value = _unless_plain(kind.process_value)  # type: ignore[method-assign, assignment]


def _unless_plain(check: _Process) -> _Process:
    def process(parameter: Any, context: Any, value: Any) -> Any:
        wanted = parameter.type_descriptor.annotation
        if value is None and not parameter.required:
            return () if parameter.multiple or parameter.nargs == -1 else None
        if wanted == list[str] and value and all(map(_is_text, value)):
            return list(value)
        if (wanted is str and _is_text(value)) or (type(value) is wanted and value == parameter.default):
            return value
        return check(parameter, context, value)

    return process


def _is_text(value: object) -> bool:
    return isinstance(value, str) and value.isprintable()
