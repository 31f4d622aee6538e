"""Telling a keyboard reader's burst from a person's typing. It has no clock, and knows no front end."""

import re
from dataclasses import dataclass
from typing import Generic, TypeVar

from hardware.layouts import typed_digits
from hardware.uid import BadUid, parse_reported_uid

# Readers type a key every 1 to 32 ms. A quick typist may roll two keys that fast, but never eight.
KEY_GAP = 0.04
_SURE_KEYS, _SURE_GAP = 4, 0.15  # so many are no typist's, and a busy host may be late with the next
ENTER = "\n"
_SHORTEST, _LONGEST = 8, 20
_DECIMAL_LENGTHS = (10, 16, 17)
_PASTED_KEYS = 3

Key = TypeVar("Key")


@dataclass(frozen=True)
class Burst:
    text: str


def could_be_typed_uid(text: str) -> bool:
    """For a front end that reads whole lines, and so has no times to go by."""
    return _SHORTEST <= len(text) <= _LONGEST and re.search("[0-9]", typed_digits(text) or "") is not None


@dataclass(frozen=True)
class _Digit(Generic[Key]):
    character: str
    held: list[Key]  # its key, unless that has gone ahead
    is_urgent: bool


class BurstDetector(Generic[Key]):
    """Holds a hex digit's key back until the next key, or `KEY_GAP` without one, shows who typed it.

    Each call returns what may now be acted on, in order: keys as they were handed in, and bursts.
    """

    def __init__(self) -> None:
        self._run: list[_Digit[Key]] = []
        self._latest_at = self._burst_at = float("-inf")
        self._quick_keys = 0  # how many that were no reader's have just come in quick succession
        self._has_seen_reader = False
        self._types_small_letters: bool | None = None  # unknown until a burst has shown it

    @property
    def deadline(self) -> float | None:
        """When `release` is due, if no key comes first."""
        return self._latest_at + self._gap if _keys(self._run) else None

    @property
    def _gap(self) -> float:
        return _SURE_GAP if len(_keys(self._run)) >= _SURE_KEYS else KEY_GAP

    def feed(
        self,
        key: Key,
        character: str | None,
        at: float,
        is_urgent: bool = False,
        expects_reader: bool = False,
    ) -> list[Key | Burst]:
        """`character` is ENTER for that key, and `at` is when the key was read.

        An urgent key, such as a seat's, is held only where it may be a hex digit of a reader's.
        Unless a reader is expected or has been seen, only what no script would type into a grid is a burst.
        """
        is_digit = bool(character and typed_digits(character))
        expects_reader = expects_reader or self._has_seen_reader
        if is_urgent and not is_digit and (expects_reader or not self._run):
            # Of two hands on the keys, the earlier must not be overtaken.
            return [*self.release(), key] if all(digit.is_urgent for digit in self._run) else [key]
        ready: list[Key | Burst] = []
        if at - self._latest_at > self._gap:
            ready += self.release()
            self._quick_keys = 0
        self._latest_at = at
        if character == ENTER:
            return ready + self._end(key, at, expects_reader)
        if character is None or not is_digit or not self._may_continue():
            self._quick_keys += len(self._run) + 1
            return [*ready, *self.release(), key]
        may_begin_uid = expects_reader and self._types_small_letters is not False
        if is_urgent and not may_begin_uid and not _keys(self._run):
            self._run = [*self._run[-1:], _Digit(character, [], is_urgent)]  # it may yet begin a UID in hex
            return [*ready, key]
        self._run.append(_Digit(character, [key], is_urgent))
        return ready

    def release(self) -> list[Key]:
        """Give up what is held: at the deadline, or before a click that must not overtake it."""
        run, self._run = self._run, []
        return _keys(run)

    def _may_continue(self) -> bool:
        """Not in a pasted line, and not while a key repeats."""
        is_repeating = len(self._run) >= _SHORTEST and len({digit.character for digit in self._run}) == 1
        return self._quick_keys < _PASTED_KEYS and len(self._run) < _LONGEST and not is_repeating

    def _end(self, enter: Key, at: float, expects_reader: bool) -> list[Key | Burst]:
        run, self._run, self._quick_keys = self._run, [], 0
        if not run and at - self._burst_at <= KEY_GAP:
            return []  # the LF of a reader that ends with CR LF
        strays, text = _without_strays(run)
        if len(text) >= _SHORTEST and len(set(text)) > 1 and (expects_reader or _is_plainly_uid(text)):
            self._burst_at, self._has_seen_reader = at, True
            if not self._types_small_letters and (not text.isdigit() or len(text) in _DECIMAL_LENGTHS):
                self._types_small_letters = text != text.upper()
            return [*strays, Burst(text)]
        return [*_keys(run), enter]


def _keys(run: list[_Digit[Key]]) -> list[Key]:
    return [key for digit in run for key in digit.held]


def _text(run: list[_Digit[Key]]) -> str:
    """As hex digits; empty if no one layout has all these keys."""
    return typed_digits("".join(digit.character for digit in run)) or ""


def _without_strays(run: list[_Digit[Key]]) -> tuple[list[Key], str]:
    """A person's keys that fell before or among a reader's digits, and those digits."""
    urgent, others = [d for d in run if d.is_urgent], [d for d in run if not d.is_urgent]
    for strays, rest in ((urgent, others), (run[:1], run[1:])):
        is_odd_key = len(strays) == 1 and (strays[0].is_urgent or not _text(run))
        is_whole = re.fullmatch("[0-9]{10}", _text(rest)) or (is_odd_key and _is_plainly_uid(_text(rest)))
        if is_whole and not _is_plainly_uid(_text(run)):
            return _keys(strays), _text(rest)
    return [], _text(run)


def _is_plainly_uid(text: str) -> bool:
    try:
        parse_reported_uid(text)
    except BadUid:
        return False
    return len(text) in (*_DECIMAL_LENGTHS, 14) or not text.isdigit()
