"""The pad of a score sheet, as it is written on: its rows, its cells, and which comes next."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from scoring.cards import StandardBox
from scoring.formulas import SUM_KEYS, Formula, shown
from scoring.games.sheet import points
from scoring.games.sheet.answers import spelt_answer, spelt_hand
from scoring.games.sheet.controls import blanks, cell_id, due, has_ledger, pile_id
from scoring.games.sheet.description import HAND, Description, Question, Row
from scoring.games.sheet.names import match_names
from scoring.games.sheet.state import FIGURE, POINTS, UNSPOKEN, Side, State, figure_cell
from scoring.inputs import Situation
from scoring.moves import ADJUSTMENT
from scoring.pad import added
from scoring.players import Players
from scoring.text import Refusal
from scoring.views import (
    MEND,
    Block,
    Ledger,
    LedgerCell,
    LedgerColumn,
    LedgerRow,
    Link,
    Note,
    Phrase,
    ScorePad,
)

_FEW_SUMS = 3  # with more rows that ask nothing, only those that score are shown
_ROUNDS_SHOWN, _PLAIN_ROUNDS_SHOWN = 20, 50


def blocks(now: Situation[State]) -> Iterator[Block]:
    state = now.state
    if state.over or not has_ledger(state):
        yield ScorePad()
        return
    if state.sheet.is_plain:
        yield _plain_ledger(now)
        if now.viewer is not None and state.entries.figures and (awaited := blanks(now)):
            yield Note((Phrase(f"So far, {points.spelt_blanks(state, now.players, awaited)}", "dim"),))
        return
    if any(isinstance(part, Formula) and "round" in part.names for part in state.sheet.setup):
        yield Note((Phrase(setup_line(state.sheet, now.players, now.rules, state.round), "strong"),))
    outlook = points.outlook(now.players, now.rules, state)
    # Until the round adds up, an empty hand may be one that is yet to come, and is shown to earn nothing.
    silent = blanks(now).keys() if outlook.obstacles or outlook.warnings else set()
    scored = [
        each for each in outlook.scored if not silent >= set(each.side) or state.entries.hand(each.side)
    ]
    yield _Page(now, scored).ledger(can_score=outlook.can_score)
    awaited = _awaited_now(now) if state.entries.begun and not state.sheet.turns else {}
    left_blank = [points.spelt_blanks(state, now.players, awaited)] if awaited else []
    if faults := (*left_blank, *outlook.obstacles, *outlook.warnings):
        yield Note((Phrase(f"So far, {'; '.join(faults)}", "dim" if awaited else "caution"),))
    yield ScorePad(aside=True)


def _awaited_now(now: Situation[State]) -> dict[int | None, list[str]]:
    """While bids are being made, nobody is behind with what comes after them."""
    state = now.state
    bids = {each.key for each in state.sheet.bids if not state.all_in(now.players, each)}
    awaited = {owner: [key for key in keys if key in bids or not bids] for owner, keys in blanks(now).items()}
    return {owner: keys for owner, keys in awaited.items() if keys}


def setup_line(sheet: Description, players: Players, rules: Collection[str], number: int) -> str:
    def spelt(part: str | Formula) -> str:
        try:
            return (
                part
                if isinstance(part, str)
                else shown(part.value(match_names(sheet, players, rules, number)))
            )
        except Refusal:  # only the first round was tried as the file was read
            return "?"

    return "".join(map(spelt, sheet.setup))


def _plain_ledger(now: Situation[State]) -> Ledger:
    """A column for each side, and a row for each round."""
    state = now.state
    sides = [side for side in state.teams.sides(now.players) if now.viewer in (None, *side)]
    columns = tuple(LedgerColumn(side[0], state.teams.name_of(side[0])) for side in sides)
    numbers = range(max(1, state.round - _PLAIN_ROUNDS_SHOWN + 1), state.round + 1)
    rows = tuple(_round_row(now, number, str(number), sides) for number in numbers)
    empty = [side for side in sides if state.entries.figures.keys().isdisjoint(side)]
    last = min(state.teams.side_of(state.entries.last[0] or 0)) if state.entries.last else -1
    earlier = empty if now.viewer is not None or now.moment.phones else []
    coming = next(iter([side for side in empty if side[0] > last] or earlier), None)
    return Ledger(
        columns,
        rows,
        Link(f"points:{coming[0]}") if coming else None,
        Link("score") if state.entries.figures else None,
        len(rows) - 1,
        state.round + 1,
    )


def _round_row(now: Situation[State], number: int, label: str, sides: Sequence[Side]) -> LedgerRow:
    """Whoever keeps the whole of a plain pad writes over a past figure. Any other opens as it was entered."""
    state, cells = now.state, []
    in_place = number == state.round or (state.sheet.is_plain and now.viewer is None)
    for side in sides:
        lines = [line for own in state.written_for(side, number).values() for line in own]
        if not in_place:
            link = Link(MEND, (str(number), now.players[side[0]]))
        else:
            link = (
                Link(f"points:{side[0]}")
                if number == state.round
                else Link(f"amend:{side[0]}", (str(number),))
            )
        cells.append(figure_cell(lines, link, explained=state.sheet.is_plain))
    return LedgerRow(label, tuple(cells), SUM_KEYS if in_place else "")


@dataclass(frozen=True)
class _Line:
    """A row of the ledger. If it can be written in, it has a question and the owner of each cell."""

    row: LedgerRow
    question: Question | None = None
    owners: Sequence[int | None] = ()
    is_figure: bool = False  # in place of the cards in the row above


class _Page:
    """The ledger: past rounds' sums, a row for each thing to give, and what the round comes to."""

    def __init__(self, now: Situation[State], scored: Sequence[points.Scored]) -> None:
        self._now, self._state, self._entries = now, now.state, now.state.entries
        self._seats = [seat for seat in now.players.present if now.viewer in (None, seat)]
        self._scored = scored

    def ledger(self, can_score: bool) -> Ledger:
        lines = list(self._lines())
        rows = [*self._past_rounds(), *(line.row for line in lines)]
        if len(lines) > 1:
            rows.append(LedgerRow("this round", tuple(map(self._round_total, self._seats))))
        coming = self._coming([line for line in lines if line.question])
        return Ledger(
            tuple(map(LedgerColumn, self._seats)),
            tuple(rows),
            coming,
            Link("score") if can_score else None,
            min(self._state.round - 1, _ROUNDS_SHOWN),
        )

    def _past_rounds(self) -> Iterator[LedgerRow]:
        state, all_sides = self._state, self._state.teams.sides(self._now.players)
        sides = [
            (seat, *(other for other in side if other != seat))
            for seat in self._seats
            for side in all_sides
            if seat in side
        ]
        for past in range(max(1, state.round - _ROUNDS_SHOWN), state.round):
            row = _round_row(self._now, past, f"round {past}", sides)
            yield replace(row, cells=tuple(replace(cell, text=cell.text or "0") for cell in row.cells))

    def _lines(self) -> Iterator[_Line]:
        sheet = self._state.sheet
        sums = [row for row in sheet.rows if row.points and len(row.questions) != 1]
        before_hand = sheet.questions[sheet.hand_at - 1] if sheet.hand_at else None
        hand = list(self._pile_lines(sheet.hand)) if sheet.cards else []
        # Where a hand may well stay blank, a number that is typed first is meant for the first answer.
        hand, last = (hand[:1], hand[1:]) if sheet.hand.blank == "unpaid" else (hand, [])
        if not before_hand:
            yield from hand
        for row in sheet.rows:
            for question in row.questions:
                if question.size:
                    yield from self._pile_lines(question, row)
                else:
                    keypad = "" if question.yes_no or question.choices else SUM_KEYS
                    yield from self._line(
                        question.name, question, partial(self._answer, row, question), keypad
                    )
                if question is before_hand:
                    yield from hand
            if row in sums:
                cells = tuple(LedgerCell("", self._points(row, seat)) for seat in self._seats)
                if len(sums) <= _FEW_SUMS or any(cell.note for cell in cells):
                    yield _Line(LedgerRow(row.name, cells))
        yield from last
        if not self._entries.figures.keys().isdisjoint(self._seats):
            figures = self._state.written_for(tuple(self._seats), self._state.round).items()
            cells = tuple(
                figure_cell(lines, Link(cell_id(seat, POINTS)) if lines else None) for seat, lines in figures
            )
            yield _Line(LedgerRow(ADJUSTMENT, cells, SUM_KEYS))

    def _line(
        self, label: str, question: Question, cell: Callable[[int | None], LedgerCell], keypad: str = ""
    ) -> Iterator[_Line]:
        """A phone has no row for what only the dealer is asked."""
        state, players = self._state, self._now.players
        seats: Sequence[int | None] = [None] if question.of_table else self._seats
        owners = [state.owner(players, seat, question) for seat in seats]
        asked = [seat is None or state.is_asked(players, seat, question) for seat in seats]
        cells = (
            cell(owner) if is_asked else LedgerCell("") for owner, is_asked in zip(owners, asked, strict=True)
        )
        passes_digits = question.is_hand or question in state.sheet.with_figures
        if any(asked):
            yield _Line(
                LedgerRow(label, tuple(cells), keypad, passes_digits),
                question,
                owners,
                bool(keypad and question.size),
            )

    def _pile_lines(self, pile: Question, row: Row | None = None) -> Iterator[_Line]:
        def cards(owner: int | None) -> LedgerCell:
            link = Link(pile_id(owner, pile))
            if self._entries.figure(owner, pile) is not None:
                return LedgerCell("", link=link)
            held = spelt_hand(self._state.sheet, self._entries.hand((owner,), pile.pile))
            # Without its comma, "7, Wild" would read as seven cards.
            is_short = isinstance(self._state.sheet.box, StandardBox) and not any(
                " " in each for each in held
            )
            text = (" " if is_short else ", ").join(held)
            points = "" if owner is None or not (row or pile.is_hand) else self._points(row, owner)
            return LedgerCell(text or ("none" if self._entries.is_in(owner, pile) else ""), points, link)

        def figure(owner: int | None) -> LedgerCell:
            worth = self._entries.figure(owner, pile)
            link = Link(cell_id(owner, FIGURE if pile.is_hand else pile.key))
            return LedgerCell("" if worth is None else shown(worth), link=link)

        yield from self._line("cards" if pile.is_hand else pile.name, pile, cards)
        if pile in self._state.sheet.with_figures:
            yield from self._line(
                "or points" if pile.is_hand else f"or {pile.name} points", pile, figure, SUM_KEYS
            )

    def _points(self, row: Row | None, seat: int) -> str:
        own = (each for each in self._scored if each.row is row and (row or each.key == HAND))
        points = added(each.line for each in own if seat in each.side)
        return f"{points:+}" if points else ""

    def _answer(self, row: Row, question: Question, seat: int | None) -> LedgerCell:
        value = self._entries.answer(seat, question)
        text = "" if value is None else "sealed" if value == UNSPOKEN else spelt_answer(question, value)
        if value is None and seat in self._entries.zeroed:
            text = "none" if question.choices else spelt_answer(question, Fraction())
        points = self._points(row, seat) if seat is not None and len(row.questions) == 1 and text else ""
        is_held = not question.sealed and self._state.holds_secret(self._now.players, seat)
        link = None if is_held else Link(cell_id(seat, question.key))
        return LedgerCell(text, "" if points.lstrip("+") == text else points, link)

    def _round_total(self, seat: int) -> LedgerCell:
        side = self._state.teams.side_of(seat)
        lines = [each.line for each in self._scored if each.side[0] in side]
        lines += [line for owner, line in self._entries.figures.items() if owner in side]
        return LedgerCell("", f"{added(lines):+}" if lines else "")

    def _coming(self, lines: list[_Line]) -> Link | None:
        """What is due for this player, or by turns. Otherwise the first empty cell after the latest."""
        last, viewer, cells = self._entries.last, self._now.viewer, due(self._now)
        by_figure = {HAND} if last and last[1] == FIGURE else set()
        by_figure |= {key for (_, key), value in self._entries.answers.items() if value != UNSPOKEN}
        places = [
            (owner, line.question, cell.link)
            for line in lines
            if line.question and line.is_figure == bool(line.question.size and line.question.key in by_figure)
            for owner, cell in zip(line.owners, line.row.cells, strict=True)
            if cell.link
        ]
        if viewer is not None or self._state.sheet.turns:
            wanted = [cell for seat, cell in cells.items() if viewer in (None, seat)]
            return next((link for owner, question, link in places if (owner, question) in wanted), None)
        written = [(owner, question.key) for owner, question, _ in places]
        cell = last and (last[0], HAND if last[1] == FIGURE else last[1])
        after = written.index(cell) + 1 if cell in written else 0
        # Phones enter in any order, so there an earlier cell has not been skipped.
        later = places[after:] + (places[:after] if self._now.moment.phones else [])
        return next(
            (link for owner, question, link in later if not self._entries.is_in(owner, question)), None
        )
