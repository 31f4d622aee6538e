"""Applying a plan: a sheet's plays, what is left to ask, and both as they are shown to the user."""

from dataclasses import dataclass
from typing import cast

from companion.history.formats.arrivals import Batch, Draft, Drafts, arrivals, clean_name
from companion.history.formats.cells import Order, orders_of, read_clock, read_date, read_minutes, read_score
from companion.history.formats.spreadsheet import words
from companion.history.formats.spreadsheet.answers import Choice, Inquiry, Oddity, Question
from companion.history.formats.spreadsheet.conventions import conventions_of
from companion.history.formats.spreadsheet.grid import Sheet, completed
from companion.history.formats.spreadsheet.grouping import Play, plays_in
from companion.history.formats.spreadsheet.plan import Plan
from companion.history.formats.spreadsheet.planning import make_plan
from companion.history.formats.spreadsheet.players import KnownPlayers
from companion.history.formats.spreadsheet.seating import Seating
from companion.history.formats.spreadsheet.slots import find_slots
from companion.history.formats.spreadsheet.winners import Scorings, Winners, settle_the_losers
from companion.history.formats.spreadsheet.words import MEANINGS, Role, plain
from companion.history.formats.text import seats_text
from companion.history.summary import GENERIC_GAME, key_of
from scoring.text import Refusal, listed, plural, printable, quoted

KIND = "a spreadsheet"
_PLAYS_SHOWN = 5
_ORDERS = {
    "dmy": "The day comes first: 31/12/2026",
    "mdy": "The month comes first: 12/31/2026",
    "ymd": "The year comes first: 26-12-31",
}


@dataclass(frozen=True)
class Reading:
    plan: Plan
    questions: list[Question]  # while there is one, the plays are only what they would be by some answer
    drafts: list[Draft]
    order: Order
    notes: list[str]

    def batch(self) -> Batch:
        if self.questions:
            is_of_a_workbook = self.questions[0].choices[0].flag == "sheet"  # the rest depend on it
            text = " Also: ".join(map(str, self.questions[: 1 if is_of_a_workbook else 3]))
            raise Refusal("unsure", f"{text} Nothing is stored.", self.questions[0].line)
        return Batch(KIND, list(arrivals(self.drafts, KIND, self.order)), self.notes)

    def columns(self) -> list[tuple[int, str, str, str]]:
        """Each that has anything in it: its index, its name, what it is read as, and its first cells."""
        sheet = self.plan.sheet
        return [
            (
                index,
                printable(sheet.headings[index] or sheet.labels[index]),
                f"the player {printable(words.player_in(sheet.headings[index]))}"
                if role == Role.POINTS
                else MEANINGS[role],
                printable(", ".join(cell[:40] for cell in sheet.filled[index][:4])),
            )
            for index, role in enumerate(self.plan.roles)
            if sheet.filled[index]
        ]

    def matters(self, index: int) -> bool:
        """Whether the column is read, or is what the next question is about."""
        is_asked = any(self.plan.sheet.named([index]) in question.text for question in self.questions[:1])
        return is_asked or self.plan.roles[index] != Role.IGNORE

    def roles_for(self, index: int) -> list[Choice]:
        label = self.plan.sheet.labels[index]
        return [Choice(meaning, "column", f"{label}={role}") for role, meaning in MEANINGS.items()]

    def first_plays(self) -> list[str]:
        """Under a heading, which is the first line."""
        plays = [each.packed.summary for each in arrivals(self.drafts[:_PLAYS_SHOWN], KIND, self.order)]
        some = f"The first {len(plays)} of " if len(plays) < len(self.drafts) else ""
        heading = f"{some}{plural(len(self.drafts), 'play')}{', as things stand' if self.questions else ''}"
        return [heading, *(printable(f"{play.when}  {play.title}: {seats_text(play)}") for play in plays)]


def read_sheet(sheet: Sheet, inquiry: Inquiry, scorings: Scorings, known_players: KnownPlayers) -> Reading:
    return _Reader(make_plan(completed(sheet, inquiry), inquiry, known_players), inquiry, scorings).read()


class _Reader:
    def __init__(self, plan: Plan, inquiry: Inquiry, scorings: Scorings) -> None:
        self._plan, self._inquiry, self._scorings = plan, inquiry, scorings
        self._seen: set[object] = set()
        self._game = inquiry.answers["game"]
        self._chosen_scoring = {
            key_of(title): word for title, word in inquiry.answers.each("scoring").items()
        }

    def read(self) -> Reading:
        plan, inquiry = self._plan, self._inquiry
        self._note_the_columns()
        order = self._order()
        plays, drafts = plays_in(plan, inquiry), Drafts()
        slots, written = find_slots(plan, inquiry), conventions_of(plan, inquiry)
        seating, winners = (
            Seating(plan, slots, written),
            Winners(plan, slots, written, inquiry, self._scorings),
        )
        for play in plays:
            try:
                draft = self._draft(play)
                odd = (
                    seating.seat(draft, play)
                    + winners.crown(draft, play)
                    + self._oddities(draft, play, order)
                )
                seating.score_the_winners(draft, play[0])
                draft.doubts += filter(None, [play[0].doubt])
                if not odd or inquiry.keeps(odd[0].text, play[0].line, *odd[0].choices):
                    draft.doubts += [each.text for each in odd]
                    drafts.add(draft, int(read_score(self._plan.given(play, Role.QUANTITY)).total or 0))
            except Refusal as refusal:
                raise refusal.at(play[0].line) from None
        inquiry.notes += winners.notes()
        if slots and all(plan.roles[slot.index] == Role.WINNER for slot in slots):
            settle_the_losers(drafts, inquiry)
        return Reading(plan, inquiry.questions, drafts.all, order, inquiry.notes)

    def _note_the_columns(self) -> None:
        plan, sheet, notes = self._plan, self._plan.sheet, self._inquiry.notes
        if (unread := [index for index in plan[Role.IGNORE] if sheet.filled[index]]) and not plan.is_ours:
            notes.append(f"These columns are not read: {sheet.named(unread)}.")
        if players := [words.player_in(sheet.headings[index]) for index in plan[Role.POINTS]]:
            notes.append(f"These columns are read as players: {listed(players)}.")
        if not plan[Role.DATE]:
            notes.append("No column holds a date, so the plays have none.")
        titles = {key_of(cell) for index in plan[Role.GAME] for cell in sheet.filled[index]}
        if self._game and titles - {key_of(self._game)}:
            notes.append(f"It names its games, so {quoted(self._game)} is only for the rows that name none.")

    def _order(self) -> Order:
        if not (order := self._inquiry.insisted("dates")):
            found = orders_of(
                (row.line, self._plan.cell(row.cells, Role.DATE)) for row in self._plan.sheet.rows
            )
            order = (*found.fitting, "dmy")[0]
            if found.problem:
                labels = {each: _ORDERS[each] for each in found.fitting or ("dmy", "mdy")}
                order = self._inquiry.settled("dates", f"{found.problem}.", labels, found.line)
        return cast(Order, order)

    def _is(self, play: Play, role: Role, default: bool = False) -> bool:
        cell = self._plan.given(play, role)
        return cell.lower() in words.YES if cell else default

    def _draft(self, play: Play) -> Draft:
        plan = self._plan
        title, length = self._plan.given(play, Role.GAME) or self._game, self._plan.given(play, Role.MINUTES)
        scoring = self._chosen_scoring.get(key_of(title)) or self._plan.given(play, Role.SCORING).lower()
        scoring = scoring or self._chosen_scoring.get("", "")
        comments = (row.cells[index] for row in play for index in plan[Role.COMMENT])
        draft = Draft(
            title,
            self._plan.given(play, Role.DATE),
            minutes=(minutes := read_minutes(length) if length else 0) or 0,
            label=self._plan.given(play, Role.PLAY),
            location=self._plan.given(play, Role.LOCATION),
            comment="\n".join(dict.fromkeys(filter(None, comments))),
            highest_wins=not scoring.startswith(words.LOWEST) if scoring else None,
            cooperative=self._is(play, Role.COOPERATIVE),
            finished=self._is(play, Role.FINISHED, True) and not self._is(play, Role.INCOMPLETE),
            counted=self._is(play, Role.COUNTED, True) and not self._is(play, Role.UNCOUNTED),
        )
        if minutes is None and length.lower() not in words.ABSENT:
            draft.remark(f"Length as written: {length}")
        if time := self._plan.given(play, Role.TIME):
            if (clock := read_clock(time)) is None or not draft.date:
                draft.remark(f"Time as written: {time}")
            else:
                draft.clock = clock
        if plan.is_ours:
            own = dict(zip(map(plain, plan.sheet.headings), play[0].cells, strict=True))
            draft.id, draft.game = own["id"], clean_name(own["scored by"]) or GENERIC_GAME
        return draft

    def _oddities(self, draft: Draft, play: Play, order: Order) -> list[Oddity]:
        """A row may be a sum or a second row of headings, however it is labelled."""
        plan = self._plan
        if plan.is_ours:
            return []
        has_no_game = not self._plan.given(play, Role.GAME)
        if plan[Role.DATE] and has_no_game and draft.date and not any(map(str.isdecimal, draft.date)):
            return [Oddity(f"this row may be no play, since {quoted(draft.date)} is no date")]
        has_only_words = all(seat.total is None and seat.written for seat in draft.seats)
        if has_only_words and (draft.seats or not draft.title) and not read_date(draft.date, order):
            return [Oddity("this row may be no play, since it has no date and no score")]
        if plan.has_opponents:
            sides = tuple((key_of(seat.name), seat.total) for seat in draft.seats)
            self._seen.add((draft.date, draft.title, sides))
            if sides[1:] and (draft.date, draft.title, sides[::-1]) in self._seen:
                return [Oddity("this row may repeat an earlier one, from the opponent's side")]
        if plan[Role.POINTS] and play[0].line == plan.sheet.rows[-1].line and self._is_the_sum(play[0].cells):
            return [Oddity("this row may be no play, since it is the sum of those above")]
        return []

    def _is_the_sum(self, cells: list[str]) -> bool:
        above = self._plan.sheet.rows[:-1]
        return (
            len(above) > 1
            and not self._plan.cell(cells, Role.DATE)
            and all(
                sum(read_score(row.cells[index], ".").total or 0 for row in above)
                == read_score(cells[index], ".").total
                for index in self._plan[Role.POINTS]
            )
        )
