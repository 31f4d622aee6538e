"""The parts of a game file that read alike in every format: its settings, the buzzer, and any formula."""

import re
from collections.abc import Collection
from fractions import Fraction
from itertools import product

from scoring import limits
from scoring.formulas import PERCENT_ADVICE, Formula, Known, as_points, read_formula
from scoring.games.sheet.card_lists import read_cards
from scoring.games.sheet.description import (
    HAND_NAMES,
    MATCH_NAMES,
    PLAYER_NAMES,
    BuzzerPolicy,
    Description,
    key_of,
)
from scoring.games.sheet.toml_file import Section
from scoring.text import Refusal, printable, quoted, tidy

SETTINGS = (
    "title", "players", "wins", "ends", "deck", "cards", "checks", "buzzer", "house_rules", "teams", "dealer",
    "turns", "setup", "rules", "format",
)  # fmt: skip
_RULES_IN_A_FORMULA = 3
_LONGEST_TIMER = 3600


class Settings:
    """It gathers the names that formulas may use, and counts their size."""

    def __init__(self, top: Section, is_kept: bool) -> None:
        """A copy that `is_kept` with a match must go on meaning what it meant, slips and all."""
        self._top, self.is_kept = top, is_kept
        self._size = 0
        self.box, self.cards = read_cards(top)
        self._house_rules = _house_rules(top.section("house_rules"))
        self.of_match = [*MATCH_NAMES, *map(key_of, self._house_rules)]
        self._of_table = [name for name in self.of_match if name != "round"]
        self.groups = [group for kind in self.cards.values() for group in kind.groups]
        self.of_player = [*self.of_match, *PLAYER_NAMES]
        self.of_hand = [*HAND_NAMES, *self.groups] if self.cards else []

    def description(self) -> Description:
        """With no rows yet."""
        top, ends = self._top, self._top.section("ends")
        return Description(
            top.name("title"),
            _player_counts(top),
            top.word("wins", ("highest", "lowest", "named")),
            (),
            self.box,
            self.cards,
            last_round=self._ending(ends, "rounds"),
            target=self._ending(ends, "total"),
            buzzer=self._buzzer(top.section("buzzer")) if "buzzer" in top else None,
            house_rules=self._house_rules,
            teams=top.whole("teams", 2, limits.PLAYERS) or 0,
            dealer=top.flag("dealer"),
            turns=top.flag("turns"),
            setup=self._setup(),
            reminder="\n".join(
                printable(line.expandtabs(4)) for line in top.text("rules").strip().split("\n")
            ),
            timer=top.whole("timer", 1, _LONGEST_TIMER) or 0,
        )

    def formula(self, section: Section, key: str, known: Known, text: str | None = None) -> Formula:
        if text is None:
            value = section.get(key)
            text = value if isinstance(value, str) else str(float(section.number(key) or 0))
        with section.at(key):
            # A bare name may be spelt as its row is.
            formula = (
                Formula.sum_of([key_of(text)]) if _is_name(text, known.names) else read_formula(text, known)
            )
            if formula.has_percent_sign and not self.is_kept:
                raise Refusal("formula", f"in {quoted(text)}, {PERCENT_ADVICE}")
            self.count(formula.size)
            _try_out(formula)
        return formula

    def count(self, parts: int) -> None:
        self._size += parts
        if self._size > limits.FORMULA_PARTS:
            raise Refusal("limit", f"a file's formulas can have {limits.FORMULA_PARTS:,} parts at most")

    def _of_every_table(self, section: Section, key: str, formula: Formula) -> Formula:
        """It is worked out while the table is drawn, where it must not fail. So every case is tried now."""
        rules = [key for key in map(key_of, self._house_rules) if key in formula.names]
        if len(rules) > _RULES_IN_A_FORMULA:
            raise section.refuse(key, f"this formula can use {_RULES_IN_A_FORMULA} house rules at most")
        counts = range(1, limits.PLAYERS + 1) if "players" in formula.names else (1,)
        for case in product(counts, [1], *[(0, 1)] * len(rules)):
            with section.at(key):
                self.count(1)
                formula.value(dict(zip(("players", "round", *rules), map(Fraction, case), strict=True)))
        return formula

    def _ending(self, ends: Section, key: str) -> Formula | None:
        if key not in ends:
            return None
        formula = self._of_every_table(ends, key, self.formula(ends, key, Known(self._of_table)))
        if not formula.names and formula.value({}) <= 0:
            raise ends.refuse(key, f"{quoted(key)} must be more than 0")
        return formula

    def _buzzer(self, section: Section) -> BuzzerPolicy:
        section.allow(("asks", "right", "wrong", "worth", "rearm", "call", "timer"), SETTINGS)
        names = Known([*self.of_match, "worth"])
        rearm, worth = section.number("rearm"), section.number("worth")
        if rearm is not None and not Fraction(1, 2) <= rearm <= 60:
            raise section.refuse("rearm", "'rearm' must be from 0.5 to 60 seconds")
        return BuzzerPolicy(
            section.flag("asks"),
            self.formula(section, "right", names, None if "right" in section else "worth"),
            self.formula(section, "wrong", names),
            Fraction(1) if worth is None else worth,
            float(rearm or 2),
            section.name("call") if "call" in section else "FIRST",
            section.whole("timer", 1, _LONGEST_TIMER) or 0,
        )

    def _setup(self) -> tuple[str | Formula, ...]:
        parts = re.split(r"\{([^{}]*)\}", printable(tidy(self._top.text("setup"))))
        return tuple(
            self._of_every_table(
                self._top, "setup", self.formula(self._top, "setup", Known(self.of_match), part)
            )
            if index % 2
            else part
            for index, part in enumerate(parts)
        )


def _is_name(text: str, names: Collection[str]) -> bool:
    return bool(re.fullmatch(r"[\w ]*[^\W\d][\w ]*", text)) and key_of(text) in names


def _try_out(formula: Formula) -> None:
    """What is too large with every name at 1, or fails with no name at all, will never work."""
    if formula.piles:
        return
    try:
        value = formula.value(dict.fromkeys(formula.names, Fraction(1)))
    except Refusal as refusal:
        if not formula.names or refusal.code == "limit":
            raise
    else:
        as_points(value)  # refuses what no pad could hold


def checked_key(name: str) -> str:
    if not key_of(name):
        raise Refusal("bad-name", f"{quoted(name)} needs a letter or a digit")
    return name


def _player_counts(top: Section) -> range:
    given = top.get("players")
    counts = [1, limits.PLAYERS] if given is None else given if isinstance(given, list) else [given]
    if not (
        len(counts) in (1, 2)
        and all(type(count) is int for count in counts)
        and 1 <= counts[0] <= counts[-1] <= limits.PLAYERS
    ):
        raise top.refuse(
            "players", f"write players = [2, 5]: the fewest and the most, from 1 to {limits.PLAYERS}"
        )
    return range(counts[0], counts[-1] + 1)


def _house_rules(section: Section) -> dict[str, str]:
    for name in section.written:
        if not re.fullmatch(r"[^\W\d][\w -]{0,39}", name):
            raise section.refuse(
                name, f"a house rule's name is a few words, such as wrong-costs, not {quoted(name)}"
            )
    return {key_of(name).replace("_", "-"): printable(tidy(section.text(name))) for name in section.written}
