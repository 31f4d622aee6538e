"""Who played, and with what score, by a sheet's plan."""

import re
from functools import cached_property
from typing import Any

from companion.history.formats.arrivals import Draft, clean_name
from companion.history.formats.cells import read_score
from companion.history.formats.spreadsheet import words
from companion.history.formats.spreadsheet.answers import Oddity
from companion.history.formats.spreadsheet.conventions import Conventions, scores_in
from companion.history.formats.spreadsheet.grid import Row
from companion.history.formats.spreadsheet.plan import Plan
from companion.history.formats.spreadsheet.slots import Slot
from companion.history.formats.spreadsheet.words import (
    Role,
    is_mark,
    names_in,
    plain,
    rank_in,
)
from companion.history.summary import key_of
from scoring.text import quoted

_WITH_A_SCORE = re.compile(r"([^\W\d]\D*?)[ :=(]*(-?\d[\d.]*)\)?")
_MARKED = re.compile(r"[*★🏆👑]|[(\[](w|win|won|winner|1st)[)\]]", re.IGNORECASE)
_OUR_FLAGS, _OUR_COUNTS = ("anonymous", "left", "joined"), ("races won", "photo finishes")


class Seating:
    def __init__(self, plan: Plan, slots: list[Slot], written: Conventions) -> None:
        self._plan, self._sheet, self._slots, self._written = plan, plan.sheet, slots, written
        self._ours = {plain(text): index for index, text in enumerate(self._sheet.headings) if plan.is_ours}

    def seat(self, draft: Draft, rows: list[Row]) -> list[Oddity]:
        """Returns what does not fit. The draft has the rest."""
        odd: list[Oddity] = []
        for row in rows:
            meaning = self._written.cells_in(self._plan, row.cells)
            for slot in self._slots:
                self._seat_one(draft, slot, row.cells, meaning, odd)
        if self._plan[Role.PLAYERS]:
            self._seat_the_listed(draft, rows[0].cells)
            if {";", ","} <= set(cell := self._plan.cell(rows[0].cells, Role.PLAYERS)):
                odd.append(Oddity(f"the players {quoted(cell)} are parted in two ways, so some may be one"))
        if marked := next((seat.name for seat in draft.seats if _MARKED.search(seat.name)), None):
            odd += (
                [] if self._plan.is_ours else [Oddity(f"{quoted(marked)} may be a name with a winner's mark")]
            )
        self._score_the_listed(draft, rows[0].cells, odd)
        return odd

    def score_the_winners(self, draft: Draft, row: Row) -> None:
        if score := self._plan.cell(row.cells, Role.WINNING):
            for index, seat in enumerate(draft.seats):
                if seat.won and seat.total is None:
                    draft.score(index, score, self._written.decimal_mark)

    def _seat_one(self, draft: Draft, slot: Slot, cells: list[str], meaning: str, odd: list[Oddity]) -> None:
        cell, score = cells[slot.index], slot.cell(cells, Role.SCORE)
        won = slot.cell(cells, Role.WON).lower() in words.YES
        rank = slot.place or rank_in(slot.cell(cells, Role.RANK))
        team = clean_name(slot.cell(cells, Role.TEAM))
        if self._plan.has_a_row_for_each_player and not self._names_a_player(cells):
            won |= self._plan.cell(cells, Role.WINNER).lower() in words.YES
        if slot.role == Role.POINTS:
            word, names = cell.lower(), [words.player_in(self._sheet.headings[slot.index])]
            is_zero = word in ("0", "0.0") and (self._written.zero_is_absent or meaning == "places")
            if word in words.ABSENT or is_zero or (meaning == "presence" and word in words.NO):
                return
            if meaning == "places" and not (rank := rank_in(cell)):
                odd.append(Oddity(f"{quoted(cell)} is no place"))
            won |= meaning == "wins" and word in words.YES
            score = cell if meaning == "points" else ""
        elif self._is_nobody(cell):
            if not score or score == "0" or self._plan.is_ours:
                return
            odd.append(Oddity(f"the score {quoted(score)} has no player"))
            names = [""]
        elif slot.role == Role.PLACE:
            is_verdict = self._plan.roles[slot.index] == Role.WINNER
            if is_verdict and ((is_mark(cell) and cell[1:]) or cell.lower() in words.DRAW | words.EVERYONE):
                odd.append(
                    Oddity(f"{quoted(cell)} is no winner's name", self._plan.choice(slot.index, Role.COMMENT))
                )
                draft.remark(f"Winner: {cell}")
                return
            if is_verdict and cell.lower() in words.NOBODY:
                return
            names = self._written.names_in(cell)
            won |= slot.place == 1
            rank *= len(self._slots) > 1
        else:
            names = names_in(cell) if self._written.names == "partners" else [cell]
            team = team or (clean_name(cell) if names[1:] else "")
        written = slot.cell(cells, Role.RANK)
        if written[:1].isdecimal() and not rank_in(written):
            odd.append(Oddity(f"{quoted(written)} is no place"))
        for name in names:
            self._add(draft, name, score, won, rank=rank, team=team, **self._our_facts(cells))

    def _is_nobody(self, cell: str) -> bool:
        """In our own export, a player may be called anything."""
        is_absent = cell.lower() in words.ABSENT - {"na", "nan"} or cell in ("NA", "NaN", "nan")
        return not cell if self._plan.is_ours else is_absent

    def _names_a_player(self, cells: list[str]) -> bool:
        """Someone may be called J, or Win."""
        word = self._plan.cell(cells, Role.WINNER)
        return (
            bool(word)
            and key_of(word) in self._known_names
            and not self._plan.is_ours
            and not word.isdecimal()
        )

    @cached_property
    def _known_names(self) -> set[str]:
        return {key_of(cell) for index in self._plan[Role.PLAYER] for cell in self._sheet.filled[index]}

    def _add(self, draft: Draft, name: str, score: str, won: bool, **facts: Any) -> None:
        if self._written.names == "scored" and (found := _WITH_A_SCORE.fullmatch(name[:200])):
            name, score = found[1], found[2]
        if re.fullmatch(r"\d+ ?[-–/] ?\d+", score):
            # In a sheet this is as likely both sides' scores as a sum.
            draft.doubts.append(f"{name}'s score {quoted(score)} may be two scores, so it is kept as text")
            score, facts["written"] = "", score
        draft.seat(name, score, won, self._written.decimal_mark, **facts)

    def _our_facts(self, cells: list[str]) -> dict[str, Any]:
        if not self._ours:
            return {}
        own = {heading: cells[index] for heading, index in self._ours.items()}
        flags = {key: own.get(key, "").lower() in words.YES for key in _OUR_FLAGS}
        counts = {key.replace(" ", "_"): int(read_score(own.get(key, "")).total or 0) for key in _OUR_COUNTS}
        return {**flags, **counts, "written": own.get("written", "")}

    def _seat_the_listed(self, draft: Draft, cells: list[str]) -> None:
        cell, already = self._plan.cell(cells, Role.PLAYERS), {key_of(seat.name) for seat in draft.seats}
        for name in self._written.names_in(cell) if cell.lower() not in words.ABSENT else ():
            if key_of(clean_name(name)) not in already:
                self._add(draft, name, "", False)

    def _score_the_listed(self, draft: Draft, cells: list[str], odd: list[Oddity]) -> None:
        if (written := self._plan.cell(cells, Role.SCORES)).lower() in words.ABSENT:
            return
        seats = {key_of(seat.name): index for index, seat in enumerate(draft.seats)}
        named = [_WITH_A_SCORE.fullmatch(part[:200]) for part in names_in(written)]
        scores = {seats.get(key_of(found[1]), -1): found[2] for found in named if found}
        if len(scores) != len(named) or -1 in scores:
            scores = dict(enumerate(scores_in(written, len(draft.seats))))
            if len(scores) != len(draft.seats) or any(named):
                index = self._plan[Role.SCORES][0]
                choices = [self._plan.choice(index, role) for role in (Role.WINNING, Role.COMMENT)]
                odd.append(Oddity(f"the scores {quoted(written)} do not fit the players", *choices))
                draft.remark(f"Scores as written: {written}")
                return
        for index, score in scores.items():
            draft.score(index, "" if score.lower() in words.ABSENT else score, self._written.decimal_mark)
