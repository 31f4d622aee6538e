"""The one way in which input is turned down."""

import unicodedata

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
