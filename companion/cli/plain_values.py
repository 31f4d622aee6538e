"""Typer has pydantic check every value, and loading that takes a fifth of a short command's time."""

from collections.abc import Callable
from functools import cache
from typing import Any

from typer.core import TyperArgument, TyperOption

_Process = Callable[[Any, Any, Any], Any]


@cache
def pass_plain_values() -> None:
    """What was not given needs no check, and nor does text for an option whose default is text."""
    for kind in (TyperArgument, TyperOption):
        kind.process_value = _unless_plain(kind.process_value)  # type: ignore[method-assign, assignment]


def _unless_plain(check: _Process) -> _Process:
    def process(parameter: Any, context: Any, value: Any) -> Any:
        default = parameter.default
        is_plain = value is None or (
            type(value) is type(default) and (value == default or type(value) is str)
        )
        if is_plain and not parameter.required and not parameter.multiple:
            return value
        return check(parameter, context, value)

    return process
