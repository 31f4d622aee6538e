"""Users' text: refusing it, matching it to the words that we know, and writing plain English back."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from scoring import limits

_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_QUOTED_LENGTH = 40


def is_control(character: str) -> bool:
    return unicodedata.category(character) in {"Cc", "Cs", "Zl", "Zp"} or character in _DIRECTION_OVERRIDES


def printable(text: str) -> str:
    """Spell out whatever a terminal would obey instead of showing."""
    if text.isprintable():
        return text
    return "".join(ascii(character)[1:-1] if is_control(character) else character for character in text)


def quoted(text: str) -> str:
    """A user's text, short enough for a message."""
    return f"'{text}'" if len(text) <= _QUOTED_LENGTH else f"'{text[:_QUOTED_LENGTH]}…'"


class Refusal(Exception):
    """Input that changed nothing. `code` is stable; `line` is set when the input was a file."""

    def __init__(self, code: str, message: str, line: int | None = None) -> None:
        self.code = code
        self.message = printable(message)
        self.line = line
        super().__init__(self.message)

    def at(self, line: int) -> "Refusal":
        return Refusal(self.code, self.message, line)


T = TypeVar("T")

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))
_COUNTED = re.compile(r"(\d+)(?: ?[x×] | ?× ?| )(.+)", re.IGNORECASE)


def tidy(text: str) -> str:
    """One spelling for text that looks the same: composed accents and single plain spaces."""
    return " ".join(unicodedata.normalize("NFC", text.translate(_INVISIBLE)).split())


def fold(text: str) -> str:
    """The key under which two spellings are one word."""
    if text.isascii() and text.isalnum():
        return text.lower()
    return unicodedata.normalize("NFKC", tidy(text).casefold())


class Vocabulary(Generic[T]):
    """Known words of one kind, found in any letter case; a miss names the nearest."""

    def __init__(self, kind: str, meanings: Mapping[str, T]) -> None:
        self._kind = kind
        self._spellings = {fold(word): word for word in meanings}
        self._meanings = {fold(word): meaning for word, meaning in meanings.items()}

    def __contains__(self, word: str) -> bool:
        return fold(word) in self._meanings

    def __getitem__(self, word: str) -> T:
        key = fold(word)
        if key in self._meanings:
            return self._meanings[key]
        nearest = difflib.get_close_matches(key[: limits.NAME_LENGTH], self._spellings, n=1, cutoff=0)
        hint = f"; the nearest is '{self._spellings[nearest[0]]}'" if nearest else ""
        raise Refusal(f"unknown-{self._kind}", f"unknown {self._kind} {quoted(word)}{hint}")


def plural_of(noun: str) -> str:
    """By the regular rules of English."""
    if re.search(r"[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "z", "ch", "sh")) else f"{noun}s"


def card_names(names: Iterable[str], also: Mapping[str, str] | None = None) -> Vocabulary[str]:
    """Cards by their singular or plural, and by any other spelling in `also`."""
    meanings = dict(also or {})
    names = list(names)
    for name in names:
        meanings[name.removesuffix("s") if name.endswith("s") else f"{name}s"] = name
        meanings.setdefault(plural_of(name) if not name.endswith("s") or name.endswith("ss") else name, name)
    # A card's own name comes last, so that it is never taken for another's plural.
    meanings = {word: name for word, name in meanings.items() if word not in names}
    return Vocabulary("card", meanings | {name: name for name in names})


def whole_number(text: str, what: str, most: int) -> int:
    if not text.isdecimal():
        raise Refusal("bad-number", f"{what} must be a whole number, not {quoted(text)}")
    if len(text) > 20 or int(text) > most:
        raise Refusal("limit", f"{what} can be {most:,} at most")
    return int(text)


def counted(item: str) -> tuple[int | None, str]:
    """Split '3 Fish' or '3x Fish' into the count, if there is one, and the rest."""
    found = _COUNTED.fullmatch(item)
    return (whole_number(found[1], "a count", limits.CARD_COUNT), found[2]) if found else (None, item)


def listed(words: Iterable[str], joiner: str = "and") -> str:
    """'Ana, Ben and Cy'."""
    *others, last = list(words) or [""]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def some_of(words: Sequence[str], most: int = 10, rest: str = "more") -> str:
    """As `listed`, but of a long list only the first few, and how many more there are."""
    return listed(words if len(words) <= most else [*words[: most - 1], f"{len(words) - most + 1} {rest}"])


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the names in it alone."""
    return text[:1].upper() + text[1:]


def plural(count: float, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def rule_in_words(name: str) -> str:
    """A house rule's name as it is said, and not as it is typed."""
    return name.replace("-", " ")
