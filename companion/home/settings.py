"""The JSON files that we keep, each with its format, and the dashboard's preferences among them."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from pydantic import PositiveInt, TypeAdapter, ValidationError

from companion.home import Home
from companion.home.files import about, read_text, save_bytes
from scoring.text import Refusal


@dataclass(frozen=True)
class StoredFile:
    """It is always written in its newest format. A bad value raises ValueError."""

    newest_format: ClassVar[int] = 1
    most_values: ClassVar[int | None] = None  # for a kind that can come from elsewhere

    def to_json(self, indented: bool = False) -> str:
        data = {"format": self.newest_format, **_adapter(type(self)).dump_python(self, mode="json")}
        if indented:
            return json.dumps(data, ensure_ascii=False, indent=2) + "\n"
        return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True)
class _Version:
    format: PositiveInt = 1


Stored = TypeVar("Stored", bound=StoredFile)


def load_json(path: Path, kind: type[Stored]) -> Stored:
    with about(path):
        return parse_json(read_text(path), kind)


def save_json(path: Path, value: StoredFile) -> None:
    save_bytes(path, value.to_json(indented=True).encode())


def parse_json(text: str, kind: type[Stored]) -> Stored:
    """Someone may have edited it, so "3" is taken for 3, and a key that we do not know is passed by."""
    if kind.most_values and sum(map(text.count, ",[{")) > kind.most_values:
        raise Refusal("limit", f"such a file can have {kind.most_values:,} values at most")
    try:
        if not isinstance(data := json.loads(text), dict):
            raise Refusal("malformed", "the top level must be an object, in braces")
        if _adapter(_Version).validate_python(data).format > kind.newest_format:
            raise Refusal("newer-format", "this was written by a newer release; upgrade to use it")
        stored: Stored = _adapter(kind).validate_python(data)
    except json.JSONDecodeError as error:
        raise Refusal("malformed", f"this is not JSON: {error.msg}", error.lineno) from None
    except ValidationError as error:
        first = error.errors()[0]
        where, cause = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")[:200]
        raise Refusal("malformed", f"{where}: {cause}" if where else cause) from None
    except (RecursionError, ValueError):
        raise Refusal("malformed", "this JSON is nested too deeply, or has too long a number") from None
    return stored


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass(frozen=True)
class Preferences(StoredFile):
    muted: bool = False
    light: bool = False
    phones_at: str = ""  # the network on which the phones' switch was turned on

    @classmethod
    def load(cls, home: Home) -> "Preferences":
        with suppress(Refusal):
            return load_json(home.preferences, cls)
        return cls()

    def save(self, home: Home) -> None:
        with suppress(Refusal):
            save_json(home.preferences, self)
