"""A TOML file as people save it, read key by key, with a line for every mistake."""

import math
import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from fractions import Fraction
from typing import Any

from scoring import limits
from scoring.players import checked_name
from scoring.text import Refusal, Vocabulary, fold, listed, quoted

_TYPESET = str.maketrans("“”„‘’\u00a0\u202f\u2212\u2013", '"""\'\'  --', "\u200b\u2060\ufeff")
# Comments, and strings that are not keys.
_NOT_KEYS = re.compile(
    r'''#.*|"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|("(?:\\.|[^"\\\n])*"|'[^'\n]*')([ \t]*[=.])?'''
)
_OFTEN_MEANT = {
    "min": "least", "minimum": "least", "max": "most", "maximum": "most", "value": "points",
    "score": "points", "type": "is", "kind": "is", "choices": "one_of", "count": "copies",
}  # fmt: skip
Path = tuple[str | int, ...]


def tidy_lines(text: str) -> str:
    return "\n".join(re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff"))).rstrip() + "\n"


def read_document(text: str) -> "Section":
    if len(text) > limits.GAME_FILE_LENGTH:
        raise Refusal("limit", f"a game file can have {limits.GAME_FILE_LENGTH:,} characters at most", 1)
    text = tidy_lines(text)
    try:
        return Section(_parse(text), text, ())
    except Refusal as as_written:
        # A word processor curls quotes. They are straightened only if need be, since a title may have some.
        straight = text.translate(_TYPESET)
        try:
            return Section(_parse(straight), straight, ())
        except Refusal as straightened:
            raise max(as_written, straightened, key=lambda refusal: refusal.line or 0) from None


def _parse(text: str) -> dict[str, Any]:
    _check_keys(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        lines = text.rstrip("\n").split("\n")
        number = min(int(found[1]), len(lines)) if (found := re.match(r"line (\d+)", place)) else len(lines)
        raise Refusal("syntax", _explained(cause[:200], lines[number - 1]), number) from None
    except (RecursionError, ValueError):
        raise Refusal("limit", "this is nested too deeply, or has too long a number", 1) from None


def _check_keys(text: str) -> None:
    """tomllib's time and memory grow with the square of a dotted key's parts."""
    bare = _NOT_KEYS.sub(lambda found: found[2] or "\n" * found[0].count("\n"), text)
    for number, line in enumerate(bare.split("\n"), 1):
        if any(piece.count(".") >= limits.NESTING for piece in re.split("[=,]", line)):
            raise Refusal(
                "limit", f"a name can have {limits.NESTING} parts at most, between its dots", number
            )


def _explained(cause: str, line: str) -> str:
    key, equals, value = (part.strip() for part in line.partition("#")[0].partition("="))
    if cause.startswith(("Cannot overwrite", "Cannot declare")):
        in_rows = "; each row starts with [[rows]], in double brackets" if key in ("name", "[rows]") else ""
        return f"{quoted(key)} is given twice{in_rows}"
    if line.count('"') % 2:
        return "a quote is never closed"
    if key and not equals and not key.startswith(("[", "{")):
        return f"write a setting as name = value, not {quoted(key)}"
    if cause.startswith(("Expected '=' after", "Invalid statement")) and equals and "{" not in key:
        return f'a name with a space or an accent needs quotes: "{key[:40]}" = …'
    if fold(value) in ("true", "false", "yes", "no"):
        return "write true or false, in small letters"
    if cause.startswith(("Invalid value", "Expected newline")) and value and value[0] not in "\"'[{":
        return f'text and formulas need quotes: {key[:40]} = "{value[:40]}"'
    return f"this is not TOML: {cause[:1].lower()}{cause[1:]}"


class Section:
    """A table of the file. Its keys are found in any letter case, with - or a space for _."""

    def __init__(self, values: dict[str, Any], text: str, path: Path) -> None:
        self._text, self._path = text, path
        self.written = values
        self._keys = {_plain(key): key for key in values}

    def __contains__(self, key: str) -> bool:
        return key in self._keys

    @contextmanager
    def at(self, key: str | None = None) -> Iterator[None]:
        """Gives any refusal in here the line of this key, or of the section."""
        try:
            yield
        except Refusal as refusal:
            raise refusal.at(refusal.line or self.line(key)) from None

    def refuse(self, key: str | None, message: str) -> Refusal:
        return Refusal("game-file", message, self.line(key))

    def line(self, key: str | None) -> int:
        return _line_of(self._text, self._path if key is None else (*self._path, self._keys.get(key, key)))

    def allow(self, keys: Collection[str], above: Collection[str] = ()) -> None:
        """`above` are those that belong to the top of the file."""
        known = Vocabulary("setting", {key: key for key in keys})
        for key in self.written:
            if self._keys[_plain(key)] != key:
                raise self.refuse(_plain(key), f"{quoted(key)} is given twice")
            if _plain(key) not in keys and _plain(key) in above:
                raise self.refuse(
                    key, f"{quoted(key)} belongs at the top, above the first line in [brackets]"
                )
            if _plain(key) not in keys and (meant := _OFTEN_MEANT.get(_plain(key), "")) in keys:
                raise self.refuse(key, f"unknown setting {quoted(key)}; write {meant}")
            with self.at(key):
                known[_plain(key)]

    def get(self, key: str) -> Any:
        return self.written.get(key if key in self.written else self._keys.get(key, key))

    def _typed(self, key: str, kinds: tuple[type, ...], wanted: str) -> Any:
        value = self.get(key)
        if value is not None and type(value) not in kinds:
            raise self.refuse(key, f"{quoted(key)} must be {wanted}")
        return value

    def text(self, key: str) -> str:
        return self._typed(key, (str,), "text in quotes") or ""

    def name(self, key: str) -> str:
        if key not in self:
            raise self.refuse(None, f'the line {key} = "…" is missing here')
        with self.at(key):
            return checked_name(self.text(key), f"the {key}")

    def flag(self, key: str) -> bool:
        return bool(self._typed(key, (bool,), "true or false, with no quotes"))

    def number(self, key: str) -> Fraction | None:
        value = self._typed(key, (int, float), "a number, with no quotes")
        if value is not None and (abs(value) > limits.POINTS or math.isnan(value)):
            raise self.refuse(key, f"{quoted(key)} can be {limits.POINTS:,} at most")
        return None if value is None else Fraction(repr(round(value, limits.DECIMALS)))

    def numbers(self, key: str) -> tuple[Fraction, ...]:
        """One may stand without brackets."""
        value = self._typed(key, (list, int, float), "a list such as [0, 25]")
        if value == [] or (isinstance(value, list) and len(value) > limits.CARD_KINDS):
            raise self.refuse(key, f"{quoted(key)} takes 1 to {limits.CARD_KINDS} numbers")
        values = value if isinstance(value, list) else [] if value is None else [value]
        return tuple(
            Section({key: each}, self._text, self._path).number(key) or Fraction() for each in values
        )

    def in_place_of(self, key: str, values: dict[str, Any]) -> "Section":
        """The table for which this key's value is short."""
        return Section(values, self._text, (*self._path, key))

    def whole(self, key: str, least: int, most: int) -> int | None:
        value: int | None = self._typed(key, (int,), "a whole number, with no quotes")
        if value is not None and not least <= value <= most:
            raise self.refuse(key, f"{quoted(key)} must be from {least} to {most:,}")
        return value

    def word(self, key: str, words: tuple[str, ...]) -> Any:
        """One of the words; by default the first."""
        word = self.text(key) or words[0]
        if not get_close_matches(fold(word)[: limits.NAME_LENGTH], words):
            raise self.refuse(key, f"{quoted(key)} is {listed(words, 'or')}, not {quoted(word)}")
        with self.at(key):
            return Vocabulary("word", {each: each for each in words})[word]

    def texts(self, key: str) -> list[str]:
        """One may stand without brackets."""
        value = self._typed(key, (list, str), 'a list such as ["gears", "maps"]')
        values = [value] if isinstance(value, str) else value or []
        if not all(isinstance(each, str) for each in values):
            raise self.refuse(key, f"each item of {quoted(key)} needs quotes")
        return values

    def section(self, key: str) -> "Section":
        values = self._typed(key, (dict,), f"a table: [{key}] on a line of its own, or {{ … }}")
        return Section(
            values or {}, self._text, (*self._path, key if key in self.written else self._keys.get(key, key))
        )

    def sections(self, key: str) -> list["Section"]:
        """A name in quotes stands for a table with only that name."""
        values = self._typed(key, (list,), f"a list: write [[{key}]], in double brackets, above each") or []
        if not all(isinstance(each, dict | str) for each in values):
            raise self.refuse(key, f"write [[{key}]] above each of the {key}")
        return [
            Section(
                {"name": each} if isinstance(each, str) else each,
                self._text,
                (*self._path, self._keys[key], index),
            )
            for index, each in enumerate(values)
        ]


def _plain(key: str) -> str:
    return re.sub(r"[- ]", "_", fold(key))


def _line_of(text: str, path: Path) -> int:
    """tomllib keeps no places, so the keys are looked for one after another, as far as they are found."""
    bare = _NOT_KEYS.sub(lambda found: found[0] if found[2] else re.sub(".", " ", found[0]), text)
    place, last_key = 0, ""
    for part in path:
        if isinstance(part, int):
            headers = list(re.finditer(rf"\[\[\s*{last_key}\s*\]\]", bare))
            found = (headers or list(re.compile(r"\{").finditer(bare, place)))[part : part + 1]
        else:
            last_key = rf"[\"']?{re.escape(part)}[\"']?"
            as_header = re.compile(rf"(?m)^[ \t]*\[\[?[ \t]*{last_key}[ \t]*[].]")
            as_key = re.compile(rf"(?<![\w-]){last_key}[ \t]*[=.\]]")
            first = (part is path[0] and as_header.search(bare)) or as_key.search(bare, place)
            found = [first] if first else []
        if not found:
            break
        place = found[0].start()
    return text.count("\n", 0, place) + 1
