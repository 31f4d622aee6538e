"""Which rows make one play: rows that are none, cells that are left blank, and several rows to a play."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations, groupby, pairwise

from companion.history.formats.arrivals import MOST_SEATS, check_count
from companion.history.formats.cells import read_score
from companion.history.formats.spreadsheet import words
from companion.history.formats.spreadsheet.answers import Choice, Inquiry
from companion.history.formats.spreadsheet.cuttings import Result, contradiction, cut_by_winners
from companion.history.formats.spreadsheet.grid import Row
from companion.history.formats.spreadsheet.plan import Plan
from companion.history.formats.spreadsheet.words import Role, names_in, plain
from companion.history.summary import key_of
from scoring.text import Refusal, quoted

Play = list[Row]
_LARGE_TABLE = 10


def plays_in(plan: Plan, inquiry: Inquiry) -> list[Play]:
    if plan.is_ours:
        by_id = defaultdict(list)
        for row in plan.sheet.rows:
            by_id[plan.cell(row.cells, Role.PLAY) or tuple(row.cells[:2])].append(row)
        return list(by_id.values())
    if not plan.has_a_row_for_each_player:
        check_count(len(plan.sheet.rows))
    rows = list(_rows_of_plays(plan, inquiry))
    plays = _Tables(plan, inquiry).plays(rows) if plan.has_a_row_for_each_player else [[r] for r in rows]
    plays = _with_blanks_settled(plan, plays, inquiry)
    _check_for_rounds(plan, plays, inquiry)
    return plays


def _rows_of_plays(plan: Plan, inquiry: Inquiry) -> Iterator[Row]:
    """A date or a game that stands alone in its row is a heading for the next one."""
    leading, headings = [*plan[Role.DATE], *plan[Role.GAME]], list(map(key_of, plan.sheet.headings))
    carried: dict[int, str] = {}
    for row in plan.sheet.rows:
        if leading and headings[leading[0]] and key_of(row.cells[leading[0]]) == headings[leading[0]]:
            if list(map(key_of, row.cells)) != headings:
                raise Refusal(
                    "header", "another table begins here: give it a file or a sheet of its own", row.line
                )
        elif _is_a_play(plan, row, inquiry):
            if carried:
                row = replace(row, cells=[cell or carried.get(n, "") for n, cell in enumerate(row.cells)])
            carried = {}
            yield row
        elif sum(map(bool, row.cells)) == 1:
            carried |= {
                n: row.cells[n] for n in leading if row.cells[n] and plain(row.cells[n]) not in words.SUMS
            }


def _is_a_play(plan: Plan, row: Row, inquiry: Inquiry) -> bool:
    cells = row.cells
    date, game = plan.cell(cells, Role.DATE), plan.cell(cells, Role.GAME)
    results = (Role.POINTS, Role.PLAYER, Role.PLAYERS, Role.PLACE, Role.WINNER, Role.SCORE, Role.SCORES)
    has_result = any(cells[index].lower() not in words.ABSENT for role in results for index in plan[role])
    has_a_day = any(map(str.isdecimal, date))
    labels = [] if has_a_day and game else [date, game, cells[0], plan.cell(cells, Role.PLAYER)]
    is_a_sum = any(plain(label) in words.SUMS for label in labels if label)
    if not is_a_sum and (has_result or (game and (has_a_day or not plan[Role.DATE]))):
        return True
    what = "sums up others" if is_a_sum else "has no result"
    inquiry.notes.append(
        f"Line {row.line} {what}, and is passed by: {quoted(' '.join(filter(None, cells)))}."
    )
    return False


def _with_blanks_settled(plan: Plan, plays: list[Play], inquiry: Inquiry) -> list[Play]:
    """Some people write an evening's date once, and others leave out a date that they forgot."""
    labels = {"above": "It is the same as above", "unknown": "It is not known"}
    for role in (role for role in (Role.DATE, Role.GAME) if plan[role]):
        if role == Role.GAME and inquiry.answers["game"]:
            continue
        above = ""
        for play in plays:
            if given := plan.given(play, role):
                above = given
            elif (
                above
                and inquiry.settled("blanks", f"This play has no {role}.", labels, play[0].line) == "above"
            ):
                cells = [
                    above if index == plan[role][0] else cell for index, cell in enumerate(play[0].cells)
                ]
                play[0] = replace(play[0], cells=cells)
    return plays


def _check_for_rounds(plan: Plan, plays: list[Play], inquiry: Inquiry) -> None:
    labels = {"plays": "Each is a whole play; rounds cannot be added up"}
    for index in (n for n in plan[Role.IGNORE] if plain(plan.sheet.headings[n]) in words.PARTS):
        parts: dict[object, str] = {}
        for play in plays:
            evening = plan.given(play, Role.DATE), plan.given(play, Role.GAME)
            if parts.setdefault(evening, play[0].cells[index]) != play[0].cells[index]:
                text = f"By the column {plan.sheet.named([index])}, these may be the parts of one play."
                inquiry.settled("rounds", text, labels, play[0].line)
    if plays[1:] and not (plan[Role.DATE] or plan[Role.GAME] or plan[Role.PLAY] or plan.names_winners):
        inquiry.settled(
            "rounds", "With no date, game or winner, the rows may be the rounds of one play.", labels
        )
    for index in (index for index in plan[Role.PLAY] if index not in plan.chosen):
        heading = plain(plan.sheet.headings[index])
        if heading not in words.ROUNDS | words.FIRM_IDS:
            continue
        seen = set()
        for play in plays:
            own = "" if heading in words.ROUNDS else play[0].cells[index]
            if (key := (plan.given(play, Role.DATE), plan.given(play, Role.GAME), own)) in seen and (
                own or heading in words.ROUNDS
            ):
                text = f"By the column {plan.sheet.named([index])}, these may be the rounds of one play."
                inquiry.settled("rounds", text, labels, play[0].line)
                break
            seen.add(key)


def _doubted(play: Play, reason: str) -> Play:
    doubt = f"its rows, from line {play[0].line}, may not be one whole play: {reason}"
    return [replace(play[0], doubt=doubt), *play[1:]] if reason else play


class _Tables:
    """With a row for each player, rows that agree about their play are one play, until a name repeats."""

    def __init__(self, plan: Plan, inquiry: Inquiry) -> None:
        self._plan, self._inquiry, self._rule = plan, inquiry, inquiry.answers["rows"]
        sheet = plan.sheet
        firm = [n for n in plan[Role.PLAY] if n in plan.chosen or plain(sheet.headings[n]) in words.FIRM_IDS]
        # An id that no two rows share numbers the rows, not the plays.
        ids = [n for n in plan[Role.PLAY] if n in firm or len(set(sheet.filled[n])) < len(sheet.rows)]
        self._has_firm_ids = bool(firm)
        self._leading = [*plan[Role.DATE], *plan[Role.GAME], *ids]
        self._keys = [*self._leading, *plan[Role.TIME], *plan[Role.LOCATION]]
        self._places = {row.line: place for place, row in enumerate(sheet.rows)}
        self._orders: Counter[tuple[str, str]] = Counter()  # how often one name stands above another
        self._has_company = len(set(map(self._name, sheet.rows))) > 1
        self._gaps_tell = not all(row.after_gap for row in sheet.rows[1:])

    def plays(self, rows: list[Row]) -> list[Play]:
        groups = self._groups(rows)
        tables = list(map(self._split_by_winners if self._rule == "by-winners" else self._split, groups))
        if self._rule and self._plan.names_winners and not self._has_firm_ids:
            tables = list(map(self._with_misfits_doubted, tables))
        plays = [play for group in tables for play in group]
        if not self._rule:
            self._check(tables, plays)
        return sorted(plays, key=lambda play: play[0].line)

    def _groups(self, rows: list[Row]) -> list[list[Row]]:
        groups: dict[object, list[Row]] = defaultdict(list)
        key, written, fresh = [""] * len(self._keys), [""] * len(self._keys), 0
        for row in rows:
            own = [key_of(row.cells[index]) for index in self._keys]
            if any(now and not before for now, before, _ in zip(own, written, self._leading, strict=False)):
                # The row above left it out, so a cell that is written out again begins a play.
                key, fresh = own, fresh + 1
            elif any(now and now != before for now, before in zip(own, key, strict=True)):
                key = own
            groups[fresh, *key].append(row)
            written = own
        return list(groups.values())

    def _name(self, row: Row) -> str:
        return key_of(self._plan.cell(row.cells, Role.PLAYER))

    def _won(self, row: Row) -> bool:
        plan = self._plan
        if cell := plan.cell(row.cells, Role.WINNER) or plan.cell(row.cells, Role.WON):
            return cell.lower() in words.YES or self._name(row) in map(key_of, names_in(cell))
        return not plan[Role.WINNER] and words.rank_in(plan.cell(row.cells, Role.RANK)) == 1

    def _result(self, row: Row) -> Result:
        cell = partial(self._plan.cell, row.cells)
        total = read_score(cell(Role.SCORE), ".").total
        rank, table_size = words.rank_and_size(cell(Role.RANK))
        return Result(
            self._name(row) or str(row.line), self._won(row), cell(Role.TEAM), total, rank, table_size
        )

    def _split_by_winners(self, group: list[Row]) -> list[Play]:
        return [
            _doubted(
                group[cut.start : cut.end], "" if cut.is_only_way else "a row fits the play beside it too"
            )
            for cut in cut_by_winners(list(map(self._result, group)))
        ]

    def _with_misfits_doubted(self, plays: list[Play]) -> list[Play]:
        """The user's rule holds, but may not fit every play. A row that is astray is missed next door."""
        if len(plays) == len(plays[0]) == 1 or not self._has_company:
            return plays
        reasons = [contradiction(list(map(self._result, play))) for play in plays]
        beside = (any(reasons[max(0, index - 1) : index + 2]) for index in range(len(plays)))
        return [
            _doubted(play, reason or ("the play beside it contradicts itself" if is_beside else ""))
            for play, reason, is_beside in zip(plays, reasons, beside, strict=True)
        ]

    def _split(self, group: list[Row]) -> list[Play]:
        size = int(self._rule) if self._rule.isdecimal() else 0
        rules: dict[str, Callable[[Play, Row], bool]] = {
            "winner-first": lambda play, row: self._won(row) and not self._won(play[-1]),
            "winner-last": lambda play, row: self._won(play[-1]) and not self._won(row),
            "gaps": lambda play, row: row.after_gap,
        }
        begins_anew = rules.get(self._rule, lambda play, row: len(play) == size)
        plays: list[Play] = []
        names: set[str] = set()
        for row in group:
            if not plays or (self._name(row) and self._name(row) in names) or begins_anew(plays[-1], row):
                plays.append([])
                names = set()
            plays[-1].append(row)
            names.add(self._name(row))
        return plays

    def _check(self, tables: list[list[Play]], plays: list[Play]) -> None:
        """Whether the rows could fall into plays in another way."""
        largest = max((len(play) for play in plays if sum(map(self._won, play)) == 1), default=0)
        for play in (play for play in plays if len(play) <= _LARGE_TABLE):
            self._orders.update(combinations(map(self._name, play), 2))
        evenings = Counter(map(self._evening, plays))
        for group in tables:
            for before, after in pairwise(group):
                if self._may_part_elsewhere(before, after):
                    name = quoted(self._plan.cell(after[0].cells, Role.PLAYER))
                    self._ask(f"{name} plays again here, and it is unclear where that play begins.", after[0])
            for play in group if not self._has_firm_ids else ():
                if len(play) == 1 and len(group) == 1 and evenings[self._evening(play)] > 1:
                    self._ask_about_the_key(play[0])
                elif reason := self._why_two(play, largest):
                    self._ask(f"These {len(play)} rows may be one play or several: {reason}.", play[0])

    def _evening(self, play: Play) -> tuple[str, str]:
        day = re.sub(r"[ T]\d\d?:\d\d.*", "", self._plan.given(play, Role.DATE)[:100])
        return day, plain(self._plan.given(play, Role.GAME))

    def _may_part_elsewhere(self, before: Play, after: Play) -> bool:
        ours, theirs = list(map(self._name, before)), list(map(self._name, after))
        if len(before) == 1 or len(after) == 1:
            return ours != theirs or self._has_company
        if any(map(self._won, before)) != any(map(self._won, after)) and ours[-1] not in theirs:
            return True
        if max(map(self._rival_winners, (before, after))) > 1:
            return True
        # The rest asks whether the last row above could as well be the first below.
        if ours[-1] in theirs or len(before) == 2 or (self._is_ranked(before) and self._is_ranked(after)):
            return False
        if self._orders[theirs[0], ours[-1]] > 2 and not self._orders[ours[-1], theirs[0]]:
            return False  # the sheet always lists these two in this order
        return not (self._won(before[-1]) and sum(map(self._won, before)) == 1)

    def _is_ranked(self, play: Play) -> bool:
        ranks = sorted(words.rank_in(self._plan.cell(row.cells, Role.RANK)) for row in play)
        return ranks == list(range(1, len(play) + 1))

    def _rival_winners(self, play: Play) -> int:
        """Partners count as one, and so do those who tie, and a table that wins together."""
        winners = [row.cells for row in play if self._won(row)]
        sides = {self._plan.cell(cells, Role.TEAM) or self._plan.cell(cells, Role.SCORE) for cells in winners}
        return 1 if len(winners) == len(play) else len(sides)

    def _why_two(self, play: Play, largest: int) -> str:
        plan = self._plan
        if not 4 <= len(play) <= MOST_SEATS:
            return ""
        winners = [row for row in play if self._won(row)]
        teams = {key_of(plan.cell(row.cells, Role.TEAM)) for row in winners}
        if 1 < len(winners) < len(play) and (len(teams) > 1 or teams == {""}):
            totals = {read_score(plan.cell(row.cells, Role.SCORE), ".").total for row in winners}
            ranks = sorted(words.rank_in(plan.cell(row.cells, Role.RANK)) for row in play)
            skips_a_place = len(winners) + 1 == ranks[len(winners)] and ranks[0] == 1
            verdicts = (
                {key_of(plan.cell(row.cells, Role.WINNER)) for row in play} - words.YES - words.NO - {""}
            )
            is_a_tie = len(totals) == 1 and None not in totals and len(verdicts) < 2
            if not skips_a_place and not (is_a_tie and (len(play) <= largest or not self._can_be_cut(play))):
                return f"they have {len(winners)} winners"
        if len(winners) == 1 or (winners and len(teams) == 1 and teams != {""}):
            return ""
        runs = [
            len(list(run)) for _, run in groupby(self._places[row.line] - n for n, row in enumerate(play))
        ]
        if len(runs) > 1 and min(runs) > 1:
            return "other plays stand between them"
        if self._gaps_tell and any(row.after_gap for row in play[2:-1]):
            return "an empty row parts them"
        for index in (*plan[Role.IGNORE], *plan[Role.COMMENT], *plan[Role.MINUTES]):
            runs = [len(list(run)) for _, run in groupby(row.cells[index] for row in play)]
            is_aside = words.is_aside(plan.sheet.headings[index]) or words.is_mark(play[0].cells[index])
            if len(runs) > 1 and min(runs) > 1 and all(row.cells[index] for row in play) and not is_aside:
                return f"the column {plan.sheet.named([index])} parts them"
        return "that is a very large table" if len(play) > _LARGE_TABLE and not winners else ""

    def _can_be_cut(self, play: Play) -> bool:
        """Into two tables, each with a winner."""
        wins = [index for index, row in enumerate(play) if self._won(row)]
        return max(wins[0] + 1, 2) <= min(wins[-1], len(play) - 2)

    def _ask(self, text: str, row: Row) -> None:
        choices = [Choice("A play goes on until a name repeats", "rows", "together")]
        if self._plan.names_winners:
            choices.insert(0, Choice("Each play has a winner, with the best score", "rows", "by-winners"))
            choices.append(Choice("Each play begins with its winner", "rows", "winner-first"))
            choices.append(Choice("Each play ends with its winner", "rows", "winner-last"))
        if any(row.after_gap for row in self._plan.sheet.rows):
            choices.append(Choice("An empty row ends each play", "rows", "gaps"))
        choices.append(Choice("Type how many rows each play has", "rows", "NUMBER", True))
        self._inquiry.ask(text, choices, row.line)

    def _ask_about_the_key(self, row: Row) -> None:
        plan = self._plan
        parting = [
            n for n in self._keys if plan.roles[n] not in (Role.DATE, Role.GAME) and n not in plan.chosen
        ]
        choices = [plan.choice(index, Role.IGNORE) for index in parting]
        choices.append(Choice("It is a play of its own", "rows", "together"))
        self._inquiry.ask(
            "This row is alone in its play, though others have its day and game.", choices, row.line
        )
