"""Who won: those whom the sheet names or ranks first, or where it has no such column, the best score."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from itertools import pairwise

from companion.history.formats.arrivals import Draft, Drafts, clean_name, clean_title
from companion.history.formats.spreadsheet import words
from companion.history.formats.spreadsheet.answers import Choice, Inquiry, Oddity
from companion.history.formats.spreadsheet.conventions import Conventions
from companion.history.formats.spreadsheet.grid import Row
from companion.history.formats.spreadsheet.plan import Plan
from companion.history.formats.spreadsheet.slots import Slot, places
from companion.history.formats.spreadsheet.words import Role, is_mark, names_in, plain, rank_in
from companion.history.summary import key_of
from scoring import limits
from scoring.text import Refusal, listed, quoted, some_of

# Whether the highest score wins, for each title that is known here; None for one that is played both ways.
Scorings = Callable[[], Mapping[str, bool | None]]


class Winners:
    def __init__(
        self, plan: Plan, slots: list[Slot], written: Conventions, inquiry: Inquiry, scorings: Scorings
    ) -> None:
        self._plan, self._sheet, self._slots, self._written = plan, plan.sheet, slots, written
        self._inquiry, self._scorings, self._result = inquiry, cache(scorings), inquiry.answers["result"]
        seated = {slot.index for slot in slots}
        self._verdicts = [index for index in plan[Role.WINNER] if index not in seated]
        self._placings = [slot for slot in places(plan) if slot.index not in seated]
        self._slopes: dict[str, set[bool]] = {}  # by title: whether the scores rise with the places
        # The titles, by whether the highest won.
        self._crowned: dict[bool, dict[str, None]] = {True: {}, False: {}}

    def crown(self, draft: Draft, rows: list[Row]) -> list[Oddity]:
        """Returns what does not fit."""
        odd: list[Oddity] = []
        if self._plan.names_winners or self._written.cells_in(self._plan, rows[0].cells) in (
            "places",
            "wins",
        ):
            self._crown_the_named(draft, rows, odd)
        else:
            self._crown_the_best(draft)
        return odd

    def notes(self) -> list[str]:
        lowest = some_of(list(self._crowned[False]))
        if self._crowned[True]:
            but = lowest and f", but the lowest in {lowest}"
            return [f"No column names the winners, so the highest score wins{but}."]
        return ["No column names the winners, so the lowest score wins."] if lowest else []

    def _crown_the_named(self, draft: Draft, rows: list[Row], odd: list[Oddity]) -> None:
        plan = self._plan
        verdicts = dict.fromkeys(row.cells[index] for row in rows for index in self._verdicts)
        marked = {seat.name for seat in draft.seats if seat.won} if plan[Role.WON] else set()
        named = [
            cell
            for cell in (verdicts if not plan.is_ours else ())
            if cell.lower() not in words.ABSENT
            and not (plan.has_a_row_for_each_player and is_mark(cell) and not draft.has(cell))
        ]
        for cell in named:
            self._crown_by_name(draft, cell, rows[0], odd)
        if marked and marked != {seat.name for seat in draft.seats if seat.won}:
            odd.append(
                Oddity("its columns name different winners", plan.choice(plan[Role.WON][0], Role.IGNORE))
            )
        if len(set(map(key_of, named))) > 1 and self._repeats_the_winner(rows):
            odd.append(Oddity("its rows name different winners"))
        for slot in self._placings:
            for name in self._written.names_in(rows[0].cells[slot.index]):
                if draft.has(name):
                    is_last = slot.owner == words.LOSERS
                    draft.change(name, rank=max(2, len(draft.seats)) if is_last else slot.place)
                elif name.lower() not in words.ABSENT:
                    choice = plan.choice(slot.index, Role.PLAYER)
                    odd.append(Oddity(f"{quoted(name)} has a place, but is not among the players", choice))
        ranked = [seat for seat in draft.seats if seat.rank]
        if ranked and not plan.is_ours:
            self._crown_by_rank(draft, bool(self._verdicts or plan[Role.WON]), odd)
        has_totals = any(seat.total is not None for seat in draft.seats)
        says_so = any(row.cells[n] for row in rows for n in (*plan[Role.WINNER], *plan[Role.WON]))
        if (has_totals or ranked) and not says_so and not any(seat.won for seat in draft.seats):
            draft.doubts.append("it names no winner")

    def _repeats_the_winner(self, rows: list[Row]) -> bool:
        """Then all of a play's rows should agree. Otherwise each winner is named in their own row."""
        plan = self._plan
        pairs = ((plan.cell(row.cells, Role.PLAYER), plan.cell(row.cells, Role.WINNER)) for row in rows)
        return bool(rows[1:]) and any(cell and key_of(cell) != key_of(name) for name, cell in pairs)

    def _crown_by_rank(self, draft: Draft, has_verdict: bool, odd: list[Oddity]) -> None:
        plan = self._plan
        culprits = [
            plan.choice(index, Role.IGNORE) for index in (*plan[Role.RANK], *plan[Role.PLACE][:1])[:3]
        ]
        if not has_verdict or not any(seat.won for seat in draft.seats):
            draft.seats = [replace(seat, won=seat.won or seat.rank == 1) for seat in draft.seats]
        pairs = sorted(
            (seat.rank, seat.total) for seat in draft.seats if seat.rank and seat.total is not None
        )
        steps = {
            later > sooner for (one, sooner), (two, later) in pairwise(pairs) if one < two and sooner != later
        }
        if any(seat.rank and seat.won != (seat.rank == 1) for seat in draft.seats):
            odd.append(Oddity("the winner is not the one in first place", *culprits))
        elif len(steps) > 1 or (
            steps and not has_verdict and self._slopes.setdefault(key_of(draft.title), steps) != steps
        ):
            odd.append(Oddity("the places do not follow the scores", *culprits))
            if not has_verdict:
                return
        else:
            return
        draft.seats = [replace(seat, rank=0) for seat in draft.seats]

    def _crown_by_name(self, draft: Draft, cell: str, row: Row, odd: list[Oddity]) -> None:
        """The cell names players, a team, a player's column, everyone or nobody."""
        word = key_of(cell)
        sides = {key_of(seat.name): [seat.name] for seat in draft.seats}
        for seat in (seat for seat in draft.seats if seat.team):
            for key in {key_of(seat.team), f"team {key_of(seat.team)}"} - {
                key_of(each.name) for each in draft.seats
            }:
                sides.setdefault(key, []).append(seat.name)
        for number, slot in enumerate(self._slots, 1):
            if slot.role == Role.PLAYER and not self._plan.has_a_row_for_each_player:
                names = (
                    names_in(row.cells[slot.index])
                    if self._written.names == "partners"
                    else [row.cells[slot.index]]
                )
                sides.setdefault(key_of(self._sheet.headings[slot.index]), names)
                if self._result == "number":
                    sides[str(number)] = names
        if self._result == "number" and self._plan[Role.PLAYERS]:
            sides |= {str(number): [seat.name] for number, seat in enumerate(draft.seats, 1)}
        if key_of(clean_name(cell)) in sides:
            winners = sides[key_of(clean_name(cell))]
        elif word in words.DRAW or (word in ("d", "t") and not sides.keys() & {"d", "t"}):
            winners = _sharing_the_best(draft, odd)
        elif word in ("1-0", "0-1") and len(draft.seats) == 2:  # as in chess
            winners = [draft.seats[word == "0-1"].name]
        elif word in words.EVERYONE:
            winners = [seat.name for seat in draft.seats]
        elif word in words.NOBODY:
            winners = []
        elif is_mark(cell):
            winners = self._winners_by_mark(draft, cell, row)
        else:
            winners = []
            for name in self._written.names_in(cell):
                if self._result == "added" and not draft.has(name):
                    draft.seat(name, "", True)
                elif (key := key_of(clean_name(name))) in sides:
                    winners += sides[key]
                else:
                    added = Choice("The winner is one more player", "result", "added")
                    is_a_rank = self._plan.has_a_row_for_each_player and rank_in(cell)
                    roles = (Role.RANK, Role.IGNORE) if is_a_rank else (Role.IGNORE,)
                    others = [
                        self._plan.choice(index, role) for index in self._verdicts[:1] for role in roles
                    ]
                    odd.append(Oddity(f"the winner {quoted(name)} is not among the players", added, *others))
                    draft.remark(f"Winner as written: {name}")
        for name in winners:
            draft.change(name, won=True)

    def _winners_by_mark(self, draft: Draft, cell: str, row: Row) -> list[str]:
        names, won = [seat.name for seat in draft.seats], cell.lower() in words.YES
        labels = {"everyone": "All of them won or lost together", "first": "It is the first player's result"}
        if cell == "1":
            labels["number"] = "It is the number of the player who won"
        text = f"{quoted(cell)} does not say which of the players won."
        is_a_duel = len(names) == 2 and self._plan.has_opponents and not self._result
        if names[1:] and self._result in ("added", "number"):  # which answers another question
            draft.doubts.append(f"its result {text.removesuffix('.')}")
            return []
        if names[1:] and (is_a_duel or self._inquiry.settled("result", text, labels, row.line) == "first"):
            if not won and names[2:]:
                draft.doubts.append(f"{names[0]} lost, and it does not say who won")
            return names[:1] if won else names[1:] if len(names) == 2 else []
        draft.cooperative |= len(names) > 1
        return names if won else []

    def _crown_the_best(self, draft: Draft) -> None:
        totals = [seat.total for seat in draft.seats if seat.total is not None]
        if any(seat.total is None and seat.written for seat in draft.seats):
            draft.doubts.append("so nobody is named its winner")
            return
        if not totals:
            return
        if len(totals) < len(draft.seats):
            draft.doubts.append("not everyone has a score, so the best of those who have one wins")
        title = clean_title(draft.title)
        if draft.highest_wins is None:
            draft.highest_wins = self._highest_wins(title)
        self._crowned[draft.highest_wins][title] = None
        best = max(totals) if draft.highest_wins else min(totals)
        for name in [seat.name for seat in draft.seats if seat.total == best]:
            draft.change(name, won=True)

    def _highest_wins(self, title: str) -> bool:
        known = self._scorings().get(key_of(title), None if plain(title) in words.OFTEN_LOWEST else True)
        if known is None:
            choices = [
                Choice(f"The {end} score wins", "scoring", f"{title}={end}") for end in ("lowest", "highest")
            ]
            self._inquiry.ask(
                f"No column names the winners, and {title} may be won from either end.", choices
            )
        return bool(known)


def settle_the_losers(drafts: Drafts, inquiry: Inquiry) -> None:
    """A sheet names only winners. As they stand, each of them would have won every play."""
    plays = [draft for draft in drafts.all if draft.seats]
    names = list({key_of(seat.name): seat.name for draft in plays for seat in draft.seats}.values())
    labels = {
        "unknown": "It is not known: keep the plays out of the statistics",
        "none": "Nobody else played",
    }
    if 1 < len(names) <= limits.PLAYERS:
        labels["others"] = f"{listed(names)} were in every play"
    elif inquiry.answers["losers"] == "others" and names[1:]:
        raise Refusal("limit", f"--losers others is for {limits.PLAYERS} players at most, not {len(names)}")
    word = inquiry.settled("losers", "It names only the winners. Who lost?", labels) if plays else ""
    for draft in drafts.all:
        draft.counted &= word != "unknown"
        for name in names if word == "others" and draft.seats else ():
            if not draft.has(name):
                draft.seat(name, "", False)


def _sharing_the_best(draft: Draft, odd: list[Oddity]) -> list[str]:
    totals = [seat.total for seat in draft.seats if seat.total is not None]
    if not totals:
        return []
    ends = (
        {max(totals), min(totals)} if draft.highest_wins is None else {(min, max)[draft.highest_wins](totals)}
    )
    shared = [total for total in ends if totals.count(total) > 1]
    if len(shared) != 1:
        odd.append(Oddity("it is called a tie, but its scores do not show between whom"))
        return []
    return [seat.name for seat in draft.seats if seat.total == shared[0]]
