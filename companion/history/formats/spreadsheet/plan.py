"""The plan for a sheet, with one role for each column, and the survey of its columns that leads to it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

from companion.history.formats.spreadsheet import words
from companion.history.formats.spreadsheet.answers import Choice, Inquiry
from companion.history.formats.spreadsheet.grid import Row, Sheet
from companion.history.formats.spreadsheet.words import MEANINGS, Role, plain
from scoring.text import quoted

_CELLS_SAMPLED = 200


@dataclass(frozen=True)
class Plan:
    sheet: Sheet
    roles: list[Role]
    chosen: frozenset[int]  # the columns whose role the user gave
    is_ours: bool  # written by `export --all`, so that its ids are the same in every file

    @cached_property
    def _columns(self) -> dict[Role, list[int]]:
        return {role: [index for index, own in enumerate(self.roles) if own == role] for role in Role}

    def __getitem__(self, role: Role) -> list[int]:
        return self._columns[role]

    def cell(self, cells: list[str], role: Role) -> str:
        columns = self._columns[role]
        return cells[columns[0]] if columns else ""

    def given(self, play: Iterable[Row], role: Role) -> str:
        """The first that any of a play's rows says."""
        return next((row.cells[n] for n in self._columns[role][:1] for row in play if row.cells[n]), "")

    @cached_property
    def has_a_row_for_each_player(self) -> bool:
        return len(self[Role.PLAYER]) == 1 and not (
            self[Role.POINTS] or self[Role.PLACE] or self[Role.PLAYERS]
        )

    @cached_property
    def names_winners(self) -> bool:
        return any(self[role] for role in (Role.WINNER, Role.WON, Role.RANK, Role.PLACE))

    @cached_property
    def has_opponents(self) -> bool:
        return any(words.read_heading(heading).owner == words.OPPONENT for heading in self.sheet.headings)

    def choice(self, index: int, role: Role) -> Choice:
        return _choice(self.sheet, index, role)


def _choice(sheet: Sheet, index: int, role: Role) -> Choice:
    label = sheet.labels[index]
    return Choice(f"{quoted(label)} is {MEANINGS[role]}", "column", f"{label}={role}")


class Survey:
    """A plan in the making. A column's role is None while it is not accounted for."""

    def __init__(self, sheet: Sheet, inquiry: Inquiry) -> None:
        self.sheet, self.inquiry, self.answers = sheet, inquiry, inquiry.answers
        self.headings = list(map(words.read_heading, sheet.headings))
        self.samples = [list(islice(dict.fromkeys(cells), _CELLS_SAMPLED)) for cells in sheet.filled]
        self.is_ours = {"id", "scored by"} <= set(map(plain, sheet.headings))
        self.chosen: dict[int, Role] = {}
        self.roles: list[Role | None] = []

    def plan(self) -> Plan:
        return Plan(
            self.sheet, [role or Role.IGNORE for role in self.roles], frozenset(self.chosen), self.is_ours
        )

    def choice(self, index: int, role: Role) -> Choice:
        return _choice(self.sheet, index, role)

    def having(self, *roles: Role | None) -> list[int]:
        return [index for index, role in enumerate(self.roles) if role in roles]

    def cells(self, *roles: Role) -> set[str]:
        return {cell for index in self.having(*roles) for cell in self.sheet.filled[index]}

    def share(self, index: int, test: Callable[[str], object]) -> float:
        """Of the column's different cells, how many pass the test."""
        cells = [cell for cell in self.samples[index] if plain(cell) not in words.SUMS]
        return sum(bool(test(cell)) for cell in cells) / (len(cells) or 1)

    def holds_words(self, index: int) -> bool:
        return self.share(index, lambda cell: not words.is_number(cell) and not words.is_mark(cell)) > 0.5

    def numbers_the_rows(self, index: int) -> bool:
        cells = self.sheet.filled[index]
        if self.sheet.headings[index] or not all(cell.isdecimal() and len(cell) < 9 for cell in cells):
            return False
        # Rows may have been taken out since, but a long rise is no run of scores.
        steps = {int(after) - int(before) for before, after in pairwise(cells)}
        return min(steps, default=1) > 0 and (
            len(cells) > 10 or (steps <= {1} and cells[:1] in ([], ["0"], ["1"]))
        )

    def ask(self, index: int, problem: str, *roles: Role) -> None:
        choices = [self.choice(index, role) for role in dict.fromkeys((*roles, Role.IGNORE))]
        self.inquiry.ask(f"The column {self.sheet.named([index])} {problem}.", choices, self.sheet.line)

    def leave_out(self, unclear: dict[int, tuple[str, Role]]) -> None:
        """Columns that might hold a part of the result are left out only with the user's leave."""
        if not unclear or self.answers["others"] or self.answers["players"]:
            return
        (first, (problem, _)), *more = unclear.items()
        others = f" So may {self.sheet.named(index for index, _ in more)}." if more else ""
        choices = [Choice("Leave out every column that is not understood", "others", "ignore")]
        choices += [self.choice(index, role) for index, (_, role) in list(unclear.items())[:4]]
        text = f"The column {self.sheet.named([first])} {problem}.{others}"
        self.inquiry.ask(text, choices, self.sheet.line)
