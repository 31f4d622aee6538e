"""How a sheet writes its numbers and names, as far as all of its cells together show it."""

import re
from collections import defaultdict
from dataclasses import dataclass

from companion.history.formats.cells import decimal_marks, read_score
from companion.history.formats.spreadsheet import words
from companion.history.formats.spreadsheet.answers import Inquiry
from companion.history.formats.spreadsheet.plan import Plan
from companion.history.formats.spreadsheet.words import (
    Role,
    is_mark,
    is_number,
    names_in,
    rank_in,
)
from companion.history.summary import key_of
from scoring.text import quoted


@dataclass(frozen=True)
class Conventions:
    """The words are those of the flags `--cells` and `--names`."""

    decimal_mark: str = "."
    cells: str = "points"
    zero_is_absent: bool = False
    names: str = "whole"

    def cells_in(self, plan: Plan, row: list[str]) -> str:
        """What stands under the names in this row. A game with no scores may be written as wins or places."""
        if self.cells not in ("points", "mixed") or not (cells := _points_in(plan, row)):
            return self.cells
        if all(cell.lower() in words.WON | words.LOST for cell in cells):
            return "wins"
        return "places" if self.cells == "mixed" and _is_a_ranking(cells) else "points"

    def names_in(self, cell: str) -> list[str]:
        return [
            word for name in names_in(cell) for word in (name.split() if self.names == "spaced" else [name])
        ]


def conventions_of(plan: Plan, inquiry: Inquiry) -> Conventions:
    if plan.is_ours:
        return Conventions()
    cells = _meaning_of_cells(plan, inquiry) if plan[Role.POINTS] else "points"
    zero_is_absent = cells in ("points", "mixed") and _zeros_are_absences(plan, inquiry)
    return Conventions(
        _find_decimal_mark(plan, inquiry), cells, zero_is_absent, _meaning_of_names(plan, inquiry)
    )


def _find_decimal_mark(plan: Plan, inquiry: Inquiry) -> str:
    if word := inquiry.insisted("decimal"):
        return "." if word == "point" else ","
    shown: set[str] = set()
    unclear = None
    single = [index for role in (Role.SCORE, Role.POINTS, Role.WINNING) for index in plan[role]]
    for row in plan.sheet.rows:
        listed = [score for index in plan[Role.SCORES] for score in scores_in(row.cells[index])]
        for cell in (*(row.cells[index] for index in single), *listed):
            if len(marks := decimal_marks(cell)) > 1:
                unclear = unclear or (cell, row.line)
            elif not re.search(r"\.\d{3}0$", cell):  # as a workbook's number is spelt
                shown |= marks
    if len(shown) == 1 or not unclear:
        return shown.pop() if len(shown) == 1 else ""
    labels = {
        word: f"It is {read_score(unclear[0], mark).total}" for word, mark in (("point", "."), ("comma", ","))
    }
    word = inquiry.settled("decimal", f"{quoted(unclear[0])} has two readings.", labels, unclear[1])
    return "." if word == "point" else ","


def _points_in(plan: Plan, row: list[str]) -> list[str]:
    return [row[index] for index in plan[Role.POINTS] if row[index].lower() not in words.ABSENT]


def _rows_of_points(plan: Plan) -> list[list[str]]:
    return [cells for row in plan.sheet.rows if (cells := _points_in(plan, row.cells))]


def _game_of_places(plan: Plan) -> list[str]:
    """A row of a game whose every play reads 1, 2, 3, if there is one."""
    by_title = defaultdict(list)
    for row in plan.sheet.rows:
        by_title[key_of(plan.cell(row.cells, Role.GAME))].append(_points_in(plan, row.cells))
    for rows in by_title.values():
        if all(map(_is_a_ranking, rows)) and sum(len(set(row) - {"0"}) for row in rows) > 2:
            return rows[0]
    return []


def _meaning_of_cells(plan: Plan, inquiry: Inquiry) -> str:
    """Under a player's name may stand a score, a place, or a mark for having won or played."""
    rows, has_winners = _rows_of_points(plan), plan.names_winners
    cells = {cell.lower() for row in rows for cell in row}
    if word := inquiry.insisted("cells"):
        return word
    if cells and cells <= words.WON | words.LOST | words.DRAW | {"d", "t"}:
        return "wins"
    labels = {}
    if cells and all(map(is_mark, cells)):
        labels = {"wins": "They say who won", "presence": "They say who played"}
        if has_winners and not any(cell[0].isdecimal() for cell in cells):
            return "presence"
    ranked = [row for row in rows if len(row) > 1]
    if ranked and 5 * sum(map(_is_a_ranking, ranked)) >= 4 * len(ranked):
        labels["places"] = "They are places, and 1 is the winner"
    elif not labels and not has_winners and (example := _game_of_places(plan)):
        labels["mixed"], ranked = "Such rows are places, and the others are scores", [example]
    if not labels:
        return "points"
    if any(cell[0].isdecimal() for cell in cells):
        labels["points"] = "They are scores"
    text = f"Under the players' names stand such cells as {quoted(', '.join((ranked or rows)[0]))}."
    return inquiry.settled("cells", text, labels, plan.sheet.line)


def _zeros_are_absences(plan: Plan, inquiry: Inquiry) -> bool:
    """Some sheets fill the column of someone who stayed at home with 0."""
    if not (word := inquiry.answers["zeros"]) and len(columns := plan[Role.POINTS]) > 2:
        rows = _rows_of_points(plan)
        zeros = sum(cell in ("0", "0.0") for cells in rows for cell in cells)
        others = (read_score(cell, ".").total for cells in rows[:200] for cell in cells)
        least = min((abs(total) for total in others if total), default=0)
        is_full = all(len(cells) == len(columns) for cells in rows)
        if is_full and zeros > 1 and 10 * zeros >= len(rows) * len(columns) and least > 3:
            labels = {"absent": "A 0 means that they did not play", "points": "A 0 is a score"}
            word = inquiry.settled("zeros", "Many scores are 0, and none is left empty.", labels)
    return word == "absent"


def _meaning_of_names(plan: Plan, inquiry: Inquiry) -> str:
    labels, example = {}, ""
    single = {cell for index in plan[Role.PLAYER] for cell in plan.sheet.filled[index]}
    lists = {cell for index in (*plan[Role.PLAYERS], *plan[Role.PLACE]) for cell in plan.sheet.filled[index]}
    names = sorted({name for cell in single | lists for name in names_in(cell)})
    scored = [found for name in names if (found := re.fullmatch(r"(\D+?)[ :=(]+-?\d[\d.]*\)?", name))]
    if 2 * len(scored) > len(names) and len({found[1] for found in scored}) > 1:
        labels, example = {"scored": "It is a name and a score"}, scored[0][0]
    elif example := min((cell for cell in single if names_in(cell)[1:]), default=""):
        labels = {"partners": "They are partners"}
    elif plan[Role.PLAYERS] and lists and all(" " in cell and not names_in(cell)[1:] for cell in lists):
        labels, example = {"spaced": "Spaces part the names"}, min(lists)
    if not labels:
        return inquiry.answers["names"] or "whole"
    text = f"Is {quoted(example)} one player's name?"
    return inquiry.settled("names", text, labels | {"whole": "It is one name"})


def _is_a_ranking(cells: list[str]) -> bool:
    ranks = sorted(rank_in(cell) for cell in cells if cell not in ("0", "0.0"))
    return ranks[:1] == [1] and len(ranks) > 1 and all(rank <= place for place, rank in enumerate(ranks, 1))


def scores_in(cell: str, players: int = 0) -> list[str]:
    """A comma parts scores only where nothing else does."""
    if players == 1:
        return [cell]
    if separator := next((mark for mark in (r"[;|\n]", "[/&]", ", ", ",") if re.search(mark, cell)), None):
        return [score.strip() for score in re.split(separator, cell)]
    return cell.split() if all(map(is_number, cell.split())) else [cell]
