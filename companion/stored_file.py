"""The JSON files that we keep: decks, the saved table, preferences and phones."""

import json
from contextlib import suppress
from dataclasses import field
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from companion.files import about, read_text, save_bytes
from scoring.plain_data import from_data, to_data
from scoring.refusal import Refusal
from scoring.struct import Struct


class StoredFile(Struct):
    """A change that an older release could not read raises `format`. A bad value raises ValueError."""

    newest_format: ClassVar[int] = 1
    format: int = field(default=1, kw_only=True)

    def __post_init__(self) -> None:
        if self.format < 1:
            raise ValueError("format: the first is 1")

    def as_data(self) -> dict[str, Any]:
        data: dict[str, Any] = to_data(self)
        return data

    def to_json(self, indented: bool = False) -> str:
        if indented:
            return json.dumps(self.as_data(), ensure_ascii=False, indent=2) + "\n"
        return json.dumps(self.as_data(), ensure_ascii=False, separators=(",", ":"))


Stored = TypeVar("Stored", bound=StoredFile)


def load_json(path: Path, kind: type[Stored]) -> Stored:
    with about(path):
        return parse_json(read_text(path), kind)


def save_json(path: Path, value: StoredFile) -> None:
    save_bytes(path, value.to_json(indented=True).encode())


def parse_json(text: str, kind: type[Stored]) -> Stored:
    try:
        data = json.loads(text)
        version = data.get("format") if isinstance(data, dict) else None
        if isinstance(version, int) and version > kind.newest_format:
            raise Refusal("newer-format", "this was written by a newer release; upgrade to use it")
        with suppress(ValueError):
            return from_data(kind, data)
        return _edited_by_hand(data, kind)
    except json.JSONDecodeError as error:
        raise Refusal("malformed", f"this is not JSON: {error.msg}", error.lineno) from None
    except (RecursionError, ValueError):
        raise Refusal("malformed", "this JSON is nested too deeply, or has too long a number") from None


def _edited_by_hand(data: object, kind: type[Stored]) -> Stored:
    """pydantic forgives "3" for 3 and a key that we do not know, and says where any other fault is."""
    from pydantic import TypeAdapter, ValidationError

    if not isinstance(data, dict):
        raise Refusal("malformed", "the top level must be an object, in braces")
    try:
        return TypeAdapter(kind).validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        where, cause = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")[:200]
        raise Refusal("malformed", f"{where}: {cause}" if where else cause) from None
