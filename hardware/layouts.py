"""A reader that types presses an American keyboard's keys, and the computer's layout says what they give."""

_DIGITS, _LETTERS = "1234567890", "abcdefABCDEF"
_AZERTY_LETTERS = "qbcdefQBCDEF"
_LAYOUTS = [
    dict(zip(digits + letters, _DIGITS + _LETTERS, strict=True))
    for digits, letters in (
        (_DIGITS, _LETTERS),
        ("&é\"'(-è_çà", _AZERTY_LETTERS),  # French
        ("&é\"'(§è!çà", _AZERTY_LETTERS),  # Belgian, and French on a Mac
        ("&É\"'(-È_ÇÀ", _AZERTY_LETTERS),  # those two with Caps Lock, on Linux
        ("&É\"'(§È!ÇÀ", _AZERTY_LETTERS),
        (_DIGITS, _AZERTY_LETTERS),  # with Caps Lock elsewhere, or from the keypad
        ("+ěščřžýáíé", _LETTERS),  # Czech
        ("+ľščťžýáíé", _LETTERS),  # Slovak
    )
]


def typed_digits(text: str) -> str | None:
    """The hex digits that a reader meant, if one layout accounts for the whole text."""
    layout = next((keys for keys in _LAYOUTS if keys.keys() >= set(text)), None)
    return None if layout is None else "".join(layout[character] for character in text)
