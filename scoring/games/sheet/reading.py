"""From a game file's text to its description, or to a Refusal that names the line."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from fractions import Fraction
from typing import Any

from scoring import limits
from scoring.formulas import Formula, Known
from scoring.games.sheet import format_1
from scoring.games.sheet.description import (
    ANY_SIZE,
    BY_FIGURE,
    HAND,
    KIND_NAMES,
    PLAIN_HAND,
    SEAT,
    Carried,
    Check,
    Description,
    Per,
    Question,
    Row,
    key_of,
)
from scoring.games.sheet.settings import SETTINGS, Settings, checked_key
from scoring.games.sheet.toml_file import Section, read_document
from scoring.players import checked_name
from scoring.text import Refusal, plural_of, printable, quoted, tidy

FORMAT = 2
_PARTS = ("asks", "values", "points", "team_points", "carries", "end_points", "warnings", "timer")
_TOP = (*SETTINGS, *_PARTS)
_ENDS = ("rounds", "total", "at_once", "when", "play_on_if_tied", "ranking")
_KINDS = ("number", "points", "tick", "cards")
_OF_ANY = ("is", "per", "optional", "after", "task")
_OF_NUMBERS = ("least", "most", "step", "one_of", "or")
_KEYS_OF_KIND = {
    "number": (*_OF_ANY, *_OF_NUMBERS, "sealed"),
    "points": (*_OF_ANY, *_OF_NUMBERS),
    "tick": (*_OF_ANY, "sealed"),
    "cards": (*_OF_ANY, *_OF_NUMBERS, "cards", "worth", "takes_all"),
}
_MOVED = {
    "rows": "write what is entered under [asks], and what scores under [points]",
    "tie_break": 'write ranking = ["score", "coins"] under [ends]',
}


def read_description(text: str, is_kept: bool = False) -> Description:
    top = read_document(text)
    version = top.whole("format", 1, 999) or 1
    if version > FORMAT:
        raise Refusal("newer-format", "this game file is for a newer release", top.line("format"))
    if version == FORMAT:
        return _Reader(top, Settings(top, is_kept)).description()
    if newer := next((key for key in _PARTS if key in top), None):
        raise top.refuse(newer, f"{quoted(newer)} needs the line format = {FORMAT} at the top of the file")
    return format_1.RowsReader(top, Settings(top, is_kept)).description()


class _Reader:
    def __init__(self, top: Section, settings: Settings) -> None:
        if old := next((key for key in _MOVED if key in top), None):
            raise top.refuse(old, f"format {FORMAT} has no {quoted(old)}: {_MOVED[old]}")
        top.allow(_TOP)
        self._top, self._settings = top, settings
        self._asks, self._values, self._carries = map(top.section, ("asks", "values", "carries"))
        self._check_names()
        self._specs = {name: _spelt_out(self._asks, name) for name in self._asks.written}
        self._piles = [key_of(name) for name, spec in self._specs.items() if _kind(spec) == "cards"]
        self._piles += ["hand"] if settings.cards else []
        self._words = [*settings.cards, *(word for spec in self._specs.values() for word in _words(spec))]
        own = (*map(key_of, self._specs), *map(key_of, self._carries.written))
        self._names = [
            *own,
            *settings.of_player,
            SEAT,
            *settings.of_hand,
            *([BY_FIGURE] if settings.cards else []),
        ]
        lines = (name for part in ("points", "team_points") for name in top.section(part).written)
        self._elsewhere = dict.fromkeys(
            map(key_of, lines), "a line of points has no value: name it in [values]"
        )
        self._elsewhere |= dict.fromkeys(
            map(key_of, self._values.written), "a value can be used only below its line, and not in [asks]"
        )

    def _check_names(self) -> None:
        taken = dict.fromkeys((*self._settings.of_player, SEAT, BY_FIGURE), "the companion or a house rule")
        for part in ("asks", "values", "carries"):
            section = self._top.section(part)
            for name in section.written:
                with section.at(name):
                    key = key_of(checked_key(checked_name(name)))
                if key in taken:
                    raise section.refuse(name, f"the name {quoted(name)} is taken by {taken[key]}")
                taken[key] = f"a line of [{part}]"
        for part in (
            "asks",
            "values",
            "carries",
            "points",
            "team_points",
            "end_points",
            "checks",
            "warnings",
        ):
            section = self._top.section(part)
            if len(section.written) > limits.ROWS:
                raise self._top.refuse(part, f"[{part}] can have {limits.ROWS} lines at most")

    def description(self) -> Description:
        top, ends = self._top, self._top.section("ends")
        ends.allow(_ENDS, _TOP)
        sheet = self._settings.description()
        asked = [self._question(name, spec) for name, spec in self._specs.items()]
        values = {}
        for name in self._values.written:
            values[key_of(name)] = self._formula(self._values, name)
            self._names.append(key_of(name))
        if ends.flag("at_once") and "total" not in ends:
            raise ends.refuse("at_once", "at_once needs a total to reach, such as total = 121")
        finals = top.section("end_points")
        sheet = replace(
            sheet,
            rows=self._rows([question for question in asked if not question.is_hand]),
            hand=next((each for each in asked if each.is_hand), replace(PLAIN_HAND, blank="needed")),
            hand_at=next((index for index, each in enumerate(asked) if each.is_hand), 0),
            values=values,
            carried=tuple(map(self._carried, self._carries.written)),
            checks=(*self._checks("checks"), *self._checks("warnings")),
            final_rows={_named(finals, name): self._of_the_end(finals, name) for name in finals.written},
            ends_when=self._of_the_end(ends, "when") if "when" in ends else None,
            ends_at_once=ends.flag("at_once"),
            plays_on_if_tied=ends.flag("play_on_if_tied"),
            ranking=tuple(self._of_the_end(ends, "ranking", each) for each in ends.texts("ranking")),
            dealer=sheet.dealer or any(question.of == "dealer" for question in asked),
            even_teams=True,
        )
        if sheet.ends_when and not sheet.ends_when.own_names:
            raise ends.refuse(
                "when", 'this is a test, such as when = "score >= 500"; a number goes in rounds or total'
            )
        self._check_use(sheet)
        self._check_teams(sheet)
        self._check_suits(sheet)
        return sheet

    def _formula(self, section: Section, key: str, also: tuple[str, ...] = ()) -> Formula:
        known = Known([*self._names, *also], self._words, self._piles, self._settings.groups, self._elsewhere)
        formula = self._settings.formula(section, key, known)
        if word := formula.misused_word([key_of(name) for name, spec in self._specs.items() if _words(spec)]):
            raise section.refuse(
                key, f"{quoted(word)} is a word, so compare it: suit == 'red' or suit == 'blue'"
            )
        has_unlisted_hand = len(self._piles) > 1 and "hand" not in map(key_of, self._specs)
        of_hand = sorted(formula.names.intersection(self._settings.of_hand) - {"hand"})
        if has_unlisted_hand and of_hand and not self._settings.is_kept:
            raise section.refuse(
                key,
                f"{quoted(of_hand[0])} looks only at the hand, which is not under [asks]. "
                f'For a pile, write count(CARDS, {self._piles[0]}); or else add hand = "cards"',
            )
        return formula

    def _of_the_end(self, section: Section, key: str, text: str | None = None) -> Formula:
        """The cards are gone by then, though the last round's names are still there."""
        return self._settings.formula(
            section, key, Known(self._names, self._words, elsewhere=self._elsewhere), text
        )

    def _question(self, name: str, spec: Section) -> Question:
        kind, is_hand = _kind(spec), key_of(name) == "hand" and bool(self._settings.cards)
        spec.allow(_KEYS_OF_KIND[kind])
        if kind == "cards" and not self._settings.cards:
            raise spec.refuse(None, 'this game has no cards: add deck = "standard" at the top, or [cards]')
        whose = spec.word("per", ("player", "team", "dealer", "table"))
        if is_hand and (kind, whose) != ("cards", "player"):
            raise spec.refuse(
                None, 'the hand is each player\'s cards: write hand = "cards", or { cards = 4 }'
            )
        if whose != "player" and spec.flag("sealed"):
            raise spec.refuse("sealed", "only an answer that each player gives can be sealed")
        if whose == "table" and kind == "points":
            raise spec.refuse(
                "per", "the table scores no points: ask for a number, and use it under [points]"
            )
        after, earlier = key_of(spec.text("after")), list(self._specs)[: list(self._specs).index(name)]
        if "after" in spec and after not in map(key_of, earlier):
            raise spec.refuse("after", "'after' names an answer from a line above this one")
        is_optional = spec.flag("optional") if "optional" in spec else kind == "tick"
        question = Question(
            tidy(name),
            whose,
            yes_no=kind == "tick",
            choices=_words(spec),
            size=_size(spec) if kind == "cards" else None,
            worth=self._worth(name, spec) if "worth" in spec else None,
            blank="optional" if is_optional else "unpaid" if spec.written == {"is": "points"} else "needed",
            after=HAND if after == "hand" and self._settings.cards else after,
            sealed=spec.flag("sealed"),
            task=printable(tidy(spec.text("task")))[:200],
            takes_all=spec.name("takes_all") if "takes_all" in spec else "",
            is_hand=is_hand,
        )
        return question if question.yes_no or question.choices else self._bounded(question, spec, kind)

    def _worth(self, name: str, spec: Section) -> Formula:
        known = Known(self._settings.of_match, (), [key_of(name)], self._settings.groups)
        return self._settings.formula(spec, "worth", known)

    def _bounded(self, question: Question, spec: Section, kind: str) -> Question:
        """A number is whole and not below 0, unless the file says otherwise. Bare points are any number."""
        if "one_of" in spec:
            return replace(question, numbers=spec.numbers("one_of"))
        if kind != "number" and not any(key in spec for key in _OF_NUMBERS):
            return question
        by = {key: self._formula(spec, key) for key in ("least", "most") if isinstance(spec.get(key), str)}
        least, most = (None if key in by else spec.number(key) for key in ("least", "most"))
        if (step := spec.number("step")) is not None and step <= 0:
            raise spec.refuse("step", "'step' must be more than 0")
        if most is not None and "least" not in by and most < (least or 0):
            raise spec.refuse("most", "'most' cannot be less than 'least', which is 0 unless it is given")
        return replace(
            question,
            least=Fraction() if "least" not in spec else least,
            most=most,
            step=step or Fraction(1),
            numbers=spec.numbers("or"),
            least_by=by.get("least"),
            most_by=by.get("most"),
        )

    def _rows(self, questions: list[Question]) -> tuple[Row, ...]:
        """A line of points that has an answer's name stands beside that answer."""
        scoring = {key_of(name) for name, spec in self._specs.items() if _kind(spec) == "points"}
        rows = {
            each.key: Row(each.name, (each,), Formula.sum_of([each.key]) if each.key in scoring else None)
            for each in questions
        }
        parts: dict[str, Per] = {"points": "player", "team_points": "shared"}
        for part, per in parts.items():
            section = self._top.section(part)
            for name in section.written:
                row = self._row(section, name, per)
                if (asked := rows.get(key_of(name))) and asked.points:
                    raise section.refuse(
                        name, f"{quoted(name)} scores already, so give this line another name"
                    )
                rows[key_of(name)] = replace(row, questions=asked.questions) if asked else row
        return tuple(rows.values())

    def _row(self, section: Section, name: str, per: Per) -> Row:
        if not isinstance(section.get(name), dict):
            return Row(_named(section, name), (), self._formula(section, name), per)
        line = section.section(name)
        line.allow(("each_kind",))
        if not (self._settings.cards and per == "player" and "each_kind" in line):
            raise section.refuse(name, "write a formula in quotes. { each_kind = … } is for a player's cards")
        points = self._formula(line, "each_kind", KIND_NAMES)
        with line.at("each_kind"):
            self._settings.count(points.size * (len(self._settings.cards) - 1))
        return Row(_named(section, name), (), points, each_kind=True)

    def _carried(self, name: str) -> Carried:
        if not isinstance(self._carries.get(name), dict):
            return Carried(tidy(name), Fraction(), self._formula(self._carries, name))
        line = self._carries.section(name)
        line.allow(("start", "next", "shown"))
        if "next" not in line:
            raise line.refuse(None, f'say what it becomes after a round, as in next = "{key_of(name)} + 1"')
        is_shown = line.flag("shown") or "shown" not in line
        return Carried(tidy(name), line.number("start") or Fraction(), self._formula(line, "next"), is_shown)

    def _checks(self, part: str) -> Iterator[Check]:
        section = self._top.section(part)
        for message in section.written:
            is_swapped = re.search(r"[<>=]", message) and not re.search(r"[<>=(]", str(section.get(message)))
            if is_swapped or not (test := self._formula(section, message)).own_names | test.piles:
                raise section.refuse(
                    message, 'write the message first: "what is wrong" = "the test that must hold"'
                )
            yield Check(test, printable(tidy(message))[:200], strict=part == "checks")

    def _check_use(self, sheet: Description) -> None:
        """What is asked and never read would be entered, and silently score nothing."""
        read = sheet.ending_names.union(*(each.names | each.piles for each in sheet.round_formulas))
        if any(row.each_kind for row in sheet.rows) or not read.isdisjoint(self._settings.of_hand):
            read.add("hand")
        for question in sheet.asked:
            if (key := key_of(question.name)) not in read:
                hint = f'add a line such as {key} = "{key}" under [points]'
                raise self._asks.refuse(
                    question.name, f"{quoted(question.name)} is asked, but nothing uses it: {hint}"
                )

    def _check_teams(self, sheet: Description) -> None:
        teams_rows = [row for row in sheet.rows if row.per == "shared"]
        if not sheet.teams and (teams_rows or any(question.of == "team" for question in sheet.asked)):
            part = "team_points" if teams_rows else "asks"
            raise self._top.refuse(
                part, "this speaks of teams, so the file needs a line such as teams = 2 at the top"
            )
        own = {key_of(question.name) for question in sheet.asked if not question.of_table}
        for row in teams_rows:
            if row.points and (name := min(own & row.points.unpooled_names, default="")):
                raise self._top.section("team_points").refuse(
                    row.name, f"{name} is one player's: write team({name})"
                )

    def _check_suits(self, sheet: Description) -> None:
        """A card whose suit is misspelt would be left out of every count."""
        read = set().union(*(each.names | each.groups for each in sheet.round_formulas))
        suits = Counter(kind.suit for kind in sheet.cards.values() if kind.suit)
        for kind in sheet.cards.values():
            if suits[kind.suit] == 1 and read.isdisjoint({kind.suit, plural_of(kind.suit)}):
                for near in get_close_matches(kind.suit, [suit for suit in suits if suits[suit] > 1], n=1):
                    message = f"no other card has the suit {quoted(kind.suit)}; the nearest is {quoted(near)}"
                    raise self._top.section("cards").refuse(kind.face, message)


def _named(section: Section, name: str) -> str:
    if key_of(name) in (SEAT, BY_FIGURE):
        raise section.refuse(name, f"the name {quoted(name)} is taken by the companion")
    with section.at(name):
        return checked_key(checked_name(name))


def _spelt_out(asks: Section, name: str) -> Section:
    """A word is short for { is = … }, and a list for { one_of = … }."""
    given: Any = asks.get(name)
    if not isinstance(given, str | list | dict):
        raise asks.refuse(name, f'say what kind of answer it is, as in {name[:40]} = "number"')
    return (
        asks.section(name)
        if isinstance(given, dict)
        else asks.in_place_of(name, {"is" if isinstance(given, str) else "one_of": given})
    )


def _kind(spec: Section) -> str:
    is_pile = "is" not in spec and any(key in spec for key in ("cards", "worth", "takes_all"))
    kind: str = "cards" if is_pile else spec.word("is", _KINDS)
    return kind


def _words(spec: Section) -> tuple[str, ...]:
    listed = spec.get("one_of")
    if not (isinstance(listed, list) and any(isinstance(each, str) for each in listed)):
        return ()
    if _kind(spec) != "number":
        raise spec.refuse("one_of", "a choice of words has no 'is', and scores only through a formula")
    with spec.at("one_of"):
        return tuple(map(checked_name, spec.texts("one_of")))


def _size(spec: Section) -> range:
    given = spec.get("cards")
    if given is None:
        return ANY_SIZE
    ends = given if isinstance(given, list) else [given]
    if not (
        len(ends) in (1, 2)
        and all(type(each) is int for each in ends)
        and 0 <= ends[0] <= ends[-1]
        and ends[-1] in ANY_SIZE[1:]
    ):
        raise spec.refuse("cards", "write cards = 4, or the fewest and the most, as in cards = [0, 10]")
    return range(ends[0], ends[-1] + 1)
