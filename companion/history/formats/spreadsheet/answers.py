"""What the importer asks about a sheet, and the answers, each of which is also a flag of the command."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self

from companion.history.formats.spreadsheet.words import Role
from companion.home import Home
from companion.home.settings import StoredFile, load_json, save_json
from scoring.text import Refusal, capitalised, fold, listed, quoted, tidy

WORDS = {
    "dates": ("dmy", "mdy", "ymd"),
    "decimal": ("point", "comma"),
    "scoring": ("highest", "lowest"),
    "cells": ("points", "places", "wins", "presence", "mixed"),
    "zeros": ("points", "absent"),
    "names": ("whole", "partners", "spaced", "scored"),
    "result": ("everyone", "first", "number", "added"),
    "blanks": ("above", "unknown"),
    "rows": ("by-winners", "together", "winner-first", "winner-last", "gaps"),
    "rounds": ("plays",),
    "losers": ("others", "unknown", "none"),
    "turn": ("yes", "no"),
    "others": ("ignore",),
    "odd-rows": ("keep", "skip"),
    "column": tuple(Role),
}
# These hold for any file with the same headings. The others hold only for a file of the same name too.
_OF_THE_HEADINGS = {"column", "players", "others", "dates", "decimal", "cells", "zeros", "names", "result"}


@dataclass(frozen=True)
class Answers:
    """Flags and their values. A value may begin with its subject, as in `--column Host=location`."""

    given: tuple[tuple[str, str], ...] = ()
    afresh: bool = False  # whether to pass by what was answered for such a sheet before

    def plus(self, flag: str, value: str) -> Self:
        subject, word = _parted(flag, tidy(value))
        is_count = flag == "rows" and re.fullmatch("[1-9][0-9]{0,2}", word)
        if flag in WORDS and word not in WORDS[flag] and not is_count:
            words = [*WORDS[flag], *(["a number"] if flag == "rows" else [])]
            raise Refusal("syntax", f"--{flag} takes {listed(words, 'or')}, not {quoted(word)}")
        if not word or (flag == "column" and not subject):
            raise Refusal("syntax", f"--{flag} needs {'HEADING=ROLE' if word else 'a value'}")
        others = [pair for pair in self.given if (pair[0], fold(_parted(*pair)[0])) != (flag, fold(subject))]
        return replace(self, given=(*others, (flag, f"{subject}={word}" if subject else word)))

    def over(self, earlier: Self) -> Self:
        for flag, value in self.given:
            earlier = earlier.plus(flag, value)
        return earlier

    def __getitem__(self, flag: str) -> str:
        return self.each(flag).get("", "")

    def each(self, flag: str) -> dict[str, str]:
        """By subject."""
        return dict(_parted(flag, value) for name, value in self.given if name == flag)

    def __str__(self) -> str:
        return " ".join(as_flag(*pair) for pair in self.given)


def _parted(flag: str, value: str) -> tuple[str, str]:
    subject, _, word = value.rpartition("=") if flag in ("column", "scoring") else ("", "", value)
    return subject.strip(), fold(word) if flag in WORDS else word


def as_flag(flag: str, value: str) -> str:
    """As it is typed in any shell."""
    if re.fullmatch(r"[\w=,.-]+", value):
        return f"--{flag} {value}"
    escaped = re.sub(r'(["$`\\])', r"\\\1", value)
    return f'--{flag} "{escaped}"'


@dataclass(frozen=True)
class Choice:
    label: str
    flag: str
    value: str
    is_typed: bool = False  # then `value` only says what to type

    def __str__(self) -> str:
        return as_flag(self.flag, self.value)


@dataclass(frozen=True)
class Question:
    text: str
    choices: tuple[Choice, ...]
    line: int | None = None

    def placed(self, line_of_headings: int) -> str:
        return self.text if self.line in (None, line_of_headings) else f"Line {self.line}: {self.text}"

    def __str__(self) -> str:
        flags = [f"{choice} ({choice.label[:1].lower()}{choice.label[1:]})" for choice in self.choices]
        return f"{self.text} Add {listed(flags, 'or')}."


class Oddity:
    """A play does not agree with itself. The choices are what could explain it."""

    def __init__(self, text: str, *choices: Choice) -> None:
        self.text, self.choices = text, choices


@dataclass
class Inquiry:
    """One reading of a sheet: the answers that it has, the questions that are left, and what to report."""

    answers: Answers
    questions: list[Question] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    recalled: Answers = field(default_factory=Answers)  # those that were given for another file
    _asked: set[object] = field(default_factory=set)

    def insisted(self, flag: str) -> str:
        """An answer for this very file. One that is only recalled yields to what the sheet shows."""
        return "" if self.recalled[flag] else self.answers[flag]

    def ask(self, text: str, choices: Iterable[Choice], line: int | None = None) -> None:
        """Only the first case of each kind, since one answer settles them all."""
        if (choices := tuple(choices)) not in self._asked:
            self._asked.add(choices)
            self.questions.append(Question(text, choices, line))

    def settled(self, flag: str, text: str, labels: Mapping[Any, str], line: int | None = None) -> str:
        """The flag's value. If it has none, that is asked, and the first one stands in."""
        if not (word := self.answers[flag] if self.recalled[flag] in ("", *labels) else ""):
            self.ask(text, (Choice(label, flag, value) for value, label in labels.items()), line)
        return word or next(iter(labels))

    def keeps(self, oddity: str, line: int, *other_choices: Choice) -> bool:
        """Whether to keep, as doubtful, a play that does not agree with itself or with its sheet."""
        if not (word := self.answers["odd-rows"]):
            keep = Choice("Keep such plays, marked as doubtful", "odd-rows", "keep")
            skip = Choice("Leave such plays out", "odd-rows", "skip")
            self.ask(f"{capitalised(oddity)}.", (*other_choices, keep, skip), line)
        elif word == "skip":
            self.notes.append(f"Line {line} is left out: {oddity}.")
        return word != "skip"


_MOST_REMEMBERED = 200


@dataclass(frozen=True)
class Remembered(StoredFile):
    """What was answered, by a digest of the headings, or of those and the file's name."""

    answers: dict[str, tuple[tuple[str, str], ...]] = field(default_factory=dict)

    @classmethod
    def load(cls, home: Home) -> Self:
        with suppress(Refusal):  # without it, we only ask again
            return load_json(home.sheet_answers, cls)
        return cls()

    def recall(self, headings: list[str], file: str) -> Answers:
        pairs = (
            *self.answers.get(_digest(headings), ()),
            *self.answers.get(_digest([*headings, "", file]), ()),
        )
        with suppress(Refusal):
            return Answers(pairs).over(Answers())
        return Answers()

    def save_with(self, home: Home, headings: list[str], file: str, answers: Answers) -> None:
        """What to do with odd rows is never remembered: next time they are other rows."""
        pairs = [pair for pair in answers.given if pair[0] not in ("odd-rows", "sheet")]
        new = {
            _digest(headings): tuple(pair for pair in pairs if pair[0] in _OF_THE_HEADINGS),
            _digest([*headings, "", file]): tuple(pair for pair in pairs if pair[0] not in _OF_THE_HEADINGS),
        }
        kept = [item for item in self.answers.items() if item[0] not in new][-_MOST_REMEMBERED:]
        with suppress(Refusal):
            save_json(home.sheet_answers, Remembered(dict(kept) | new))


def _digest(words: list[str]) -> str:
    return hashlib.sha256(ascii(list(map(fold, words))).encode()).hexdigest()[:24]
