"""What a round is worth, line by line, and who leads."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import product

from scoring.formulas import Formula, Value, Working, as_points, exact, shown
from scoring.games.sheet.answers import bounds, is_allowed, spelt_answer, spelt_hand
from scoring.games.sheet.description import (
    HAND,
    KIND_NAMES,
    Check,
    Inputs,
    Question,
    Row,
    key_of,
)
from scoring.games.sheet.moves import Zero
from scoring.games.sheet.names import Scope, match_names
from scoring.games.sheet.state import POINTS, Side, State, summed
from scoring.moves import ADJUSTMENT, WORKED_OUT, Incomplete
from scoring.pad import TIE_BREAK, PadLine, PlayerScore, best_seats
from scoring.players import Players
from scoring.text import Refusal, listed


@dataclass(frozen=True)
class Scored:
    row: Row | None  # None for a pile that scores as a whole
    side: Side
    line: PadLine
    key: str = HAND  # of the last question on which it rests


class Reckoning:
    """The open round as it would be scored now. A formula that cannot be worked out raises a Refusal."""

    def __init__(self, players: Players, rules: Collection[str], state: State) -> None:
        self._players, self._rules, self._state, self._sheet = players, rules, state, state.sheet
        self.scope = Scope(players, rules, state)
        self._alone, self._names = self.scope.alone, self.scope.names
        entries = state.entries
        # Figures that were worked out at the table stand for the whole round.
        self.by_formulas = entries.has_workings or not entries.figures
        self.scored: list[Scored] = []
        # By seat, or None for the table: the keys of blanks on which points would rest. Those are not paid.
        self.needed: dict[int | None, set[str]] = defaultdict(set)
        self._is_worked_out, self.is_decided = self.by_formulas, False
        if self.by_formulas:
            self._find_blanks()
            try:
                self._score()
            except Refusal:
                if not self.needed:  # otherwise it may only have divided by a blank
                    raise
                self.scored, self._is_worked_out = [], False

    @cached_property
    def failed_checks(self) -> list[Check]:
        if not self._is_worked_out:
            return []
        by_figure = {pile.key for pile in self._sheet.piles if self._with_figure(pile)}
        checks = (
            each
            for each in self._sheet.checks
            if by_figure.isdisjoint(self._sheet.inputs_of(each.test).cards)
        )
        return [
            *self._more_than_the_box(),
            *self._out_of_bounds(),
            *(check for check in checks if not all(self.scope.for_each_seat(check.test))),
        ]

    def _with_figure(self, pile: Question) -> list[int]:
        return [seat for seat in self._players.present if self._state.entries.figure(seat, pile) is not None]

    def _more_than_the_box(self) -> Iterator[Check]:
        """Cards cannot be more than the game has, so neither can the figures that stand for them."""
        if self._state.entries.worths and self._sheet.hand_is_its_sum:
            least, most = self._sheet.worth_of_all
            test = Formula.sum_of(["hand"])
            if not least <= (total := sum(self.scope.for_each_seat(test))) <= most:
                limit = as_points(most if total > most else least)
                yield Check(
                    test, f"the hands add up to {shown(total)}, but all the cards to {limit}", strict=True
                )

    def _out_of_bounds(self) -> Iterator[Check]:
        """An answer was within its bounds when it was given, but those may follow from a later one."""
        for question in self._sheet.asked:
            for owner in self._state.owners(self._players, question):
                entries, test = self._state.entries, question.most_by or question.least_by
                value = entries.figure(owner, question) if question.size else entries.answer(owner, question)
                if test and isinstance(value, Fraction):
                    bounded = self.scope.bounded(owner, question)
                    if not is_allowed(bounded, value):
                        whose = "" if owner is None else f"{self._players[owner]}'s "
                        yield Check(test, f"{whose}{question.name} must be {bounds(bounded)}", strict=True)

    def incomplete(self) -> Incomplete | None:
        if not self.needed:
            return None
        blanks = spelt_blanks(self._state, self._players, self.needed)
        return Incomplete(f"{blanks}, and a blank is not a 0", tuple(Zero(seat=seat) for seat in self.needed))

    def tie_breaks(self) -> dict[int, tuple[Fraction, ...]]:
        if not self.by_formulas:
            return {}
        columns = map(self.scope.for_each_seat, self._sheet.tie_break)
        return dict(zip(self._players.present, zip(*columns, strict=True), strict=False))

    def _find_blanks(self) -> None:
        """Turn by turn, an answer counts as it is given, and a box that is never filled scores nothing."""
        for question in () if self._sheet.turns else self._sheet.asked:
            for owner in self._state.owners(self._players, question):
                if is_lacking(self._state, owner, question):
                    self.needed[owner].add(question.key)

    def _score(self) -> None:
        self.scope.work_out_values()
        for pile in self._sheet.piles:
            for seat in self._players.present:
                self.scored += self._pile_as_a_whole(seat, pile)
        for row in self._sheet.rows:
            try:
                own = list(self._kind_by_kind(row) if row.each_kind else self._as_a_whole(row))
            except Refusal as refusal:
                raise Refusal(
                    refusal.code, f"the row {row.name} cannot be scored: {refusal.message}"
                ) from None
            self.scored += own
            for side, names in self._names.items():
                points = sum(each.line.points for each in own if not set(each.side).isdisjoint(side))
                names.setdefault(key_of(row.name), exact(points))
        if self._sheet.ends_at_once:
            self._stop_at_the_target()

    def _line(self, label: str, points: float | Fraction) -> PadLine:
        return PadLine(self._state.round, label, as_points(points))

    def _pile_as_a_whole(self, seat: int, pile: Question) -> Iterator[Scored]:
        sheet, figure = self._sheet, self._state.entries.figure(seat, pile)
        if figure is not None and not sheet.reads_worth(pile):
            if sheet.sums_hands or sheet.rows_by_cards(pile):
                label = WORKED_OUT if pile.is_hand else f"{pile.name}, {WORKED_OUT}"
                yield Scored(None, (seat,), self._line(label, figure), pile.key)
        elif sheet.sums_hands:
            hand = self._state.entries.hand((seat,))
            for face, kind in sheet.cards.items():
                if points := kind.points * hand[face]:
                    yield Scored(None, (seat,), self._line(spelt_hand(sheet, {face: hand[face]})[0], points))

    def _kind_by_kind(self, row: Row) -> Iterator[Scored]:
        assert row.points
        hands = [self._state.entries.hand(side) for side in self._alone]
        for face, kind in self._sheet.cards.items():
            if not any(hand[face] for hand in hands):
                continue
            facts: list[tuple[Value, ...]] = [
                (face, Fraction(hand[face]), Fraction(kind.copies or 0), kind.points) for hand in hands
            ]
            everyone = [
                self._names[side] | dict(zip(KIND_NAMES, own, strict=True))
                for side, own in zip(self._alone, facts, strict=True)
            ]
            working = self.scope.working(row.points, everyone)
            for index, (side, hand) in enumerate(zip(self._alone, hands, strict=True)):
                if hand[face] and (points := working.value(index)):
                    label = f"{row.name}: {spelt_hand(self._sheet, {face: hand[face]})[0]}"
                    yield Scored(row, side, self._line(label, points))

    def _as_a_whole(self, row: Row) -> Iterator[Scored]:
        if row.points is None:
            return
        sheet, inputs = self._sheet, self._sheet.inputs[row.name]
        sides = self._alone if row.per == "player" else self.scope.teams
        if row.per == "team":
            working = Working(row.points, [self._names[side] for side in sides])
        else:
            working = self.scope.working(row.points)
        by_figure = [
            seat for pile in sheet.piles if pile.key in inputs.cards for seat in self._with_figure(pile)
        ]
        last = next((each.key for each in reversed(sheet.asked) if each.key in inputs.keys), "")
        for index, side in enumerate(sides):
            if side[0] in by_figure or self._awaits(side, inputs):
                continue
            points = as_points(self._shared(working, side) if row.per == "shared" else working.value(index))
            if points and (blanks := self._blanks_behind(row, side, points)):
                for seat, key in blanks:
                    self.needed[seat].add(key)
                continue
            given = (self._state.entries.answer(seat, each) for seat in side for each in row.questions)
            if points or (_shows_a_zero(row) and any(answer is not None for answer in given)):
                yield Scored(
                    row, side, self._line(self._label(row, side, working.facts, points), points), last
                )

    def _awaits(self, side: Side, inputs: Inputs) -> bool:
        """Whether an answer that the file needs is still blank."""
        needs = inputs.keys & {each.key for each in self._sheet.asked if each.blank == "needed"}
        return any(
            keys & needs for owner, keys in self.needed.items() if inputs.compares or owner in (None, *side)
        )

    def _shared(self, working: Working, side: Side) -> Fraction:
        present = self._players.present
        values = {working.value(present.index(seat)) for seat in reversed(side) if seat in present}
        if len(values) > 1:
            names = self._players.listed(side)
            raise Refusal("formula", f"it differs between {names}: add up their answers with team(…)")
        return values.pop()

    def _stop_at_the_target(self) -> None:
        """Points count question by question, from the dealer's left, and none after the winning ones."""
        state, players = self._state, self._players
        target = target_of(players, self._rules, state) or 0
        earned = summed(state.earned, state.entries.figures)
        seats = sorted(players.present, key=lambda seat: seat <= state.dealer(players))
        counted: list[Scored] = []
        for key, seat in product(("", *(each.key for each in self._sheet.asked)), seats):
            if max(state.teams.totals(players, earned)[each] for each in seats) >= target:
                self.scored, self.needed, self.is_decided = counted, {}, True
                return
            if any(key in self.needed.get(owner, ()) for owner in (seat, None)):
                return
            for each in self.scored:
                if (each.key, each.side[0]) == (key, seat):
                    counted.append(each)
                    earned = summed(earned, {seat: each.line})
        self.scored = counted

    def _blanks_behind(self, row: Row, side: Side, points: float) -> list[tuple[int | None, str]]:
        """Points rest on blanks if the player gave nothing that the row reads, or a 1 would undo them."""
        entries, inputs, present = self._state.entries, self._sheet.inputs[row.name], self._players.present
        of_table = {question.key for question in self._sheet.questions if question.of_table}
        keys = inputs.keys & {each.key for each in self._sheet.asked if each.blank == "unpaid"}
        own: list[tuple[int | None, str]] = [
            (seat, key) for seat in side if seat in present for key in keys - of_table
        ]
        cells = [*own, *((None, key) for key in keys & of_table)]
        blanks = [
            (seat, key)
            for seat, key in cells
            if not any(
                entries.has(each, key) for each in ((seat, *present) if key in inputs.pooled else (seat,))
            )
        ]
        if not blanks or set(own or cells) <= set(blanks):
            return [cell for cell in blanks if cell in (own or cells)]
        with suppress(Refusal):
            if self._with_ones(row, side, blanks) * points <= 0:
                return blanks
        return []

    def _with_ones(self, row: Row, side: Side, blanks: Collection[tuple[int | None, str]]) -> Fraction:
        """What the row would pay this side if those blanks were 1."""
        assert row.points
        columns = self.scope.teams if row.per == "team" else self._alone
        everyone = []
        for column in columns:
            names = self._names[column]
            keys = (key for seat, key in blanks if seat in column or (seat is None and column[0] in side))
            ones = {key: value + 1 for key in keys if isinstance(value := names.get(key), Fraction)}
            everyone.append(names | ones)
        if row.per == "team":
            return Working(row.points, everyone).value(columns.index(side))
        return self.scope.working(row.points, everyone).value(columns.index(side[:1]))

    def _label(self, row: Row, side: Side, facts: Mapping[str, str], points: float) -> str:
        """The row's name, and the values on which its points rest."""
        questions = {question.key: question for question in self._sheet.questions if not question.size}
        piles = {key_of(pile.name): pile for pile in self._sheet.piles}
        parts = []
        for name, value in facts.items():
            if question := questions.get(name):
                value = (
                    spelt_answer(question, self._names[side if row.per == "team" else side[:1]][name])
                    or "none"
                )
            named = self._sheet.values.get(name)
            if (named and named.is_test) or (name == "dealer" and not question):
                parts += [] if value == "0" or name == key_of(row.name) else [name.replace("_", " ")]
            elif value == "0" and name in ("cards", "pairs") and not question:
                continue
            elif name in piles and not question:
                parts.append(self._pile_in_words(side, piles[name], value))
            elif name == key_of(row.name) and len(facts) == 1:
                return row.name if value in ("yes", str(points)) else f"{row.name}: {value}"
            elif name == key_of(row.name):
                parts.append(value)
            elif name == "cards" and not question and not self._state.entries.worths.keys().isdisjoint(side):
                continue
            else:
                parts.append(
                    f"{question.name if question else name.replace('_', ' ').strip()} {value}".strip()
                )
        return f"{row.name}: {', '.join(parts)}" if parts else row.name

    def _pile_in_words(self, side: Side, pile: Question, worth: str) -> str:
        entries, owners = self._state.entries, (None,) if pile.of_table else side
        held = entries.hand(owners, pile.pile)
        if pile.worth and held:
            return f"{', '.join(spelt_hand(self._sheet, held))}, worth {worth}"
        scoring = {face: count for face, count in held.items() if self._sheet.cards[face].points}
        figures = (entries.figure(owner, pile) for owner in owners)
        what = "a hand of" if pile.is_hand else pile.name
        worths = [f"{what} {shown(figure)}" for figure in figures if figure is not None]
        return ", ".join([*spelt_hand(self._sheet, scoring), *worths]) or "no card that counts"


def _shows_a_zero(row: Row) -> bool:
    """A box that was struck out has its line, but not every 'no'."""
    return any(
        each.blank == "unpaid" or (each.blank == "needed" and row.points and row.points.names == {each.key})
        for each in row.questions
    )


def is_lacking(state: State, owner: int | None, question: Question) -> bool:
    """The table's cards are not needed by those who count by figures."""
    entries = state.entries
    is_moot = question.size and question.of_table and entries.worths and not entries.cards
    return question.blank == "needed" and not (is_moot or entries.is_in(owner, question))


def target_of(players: Players, rules: Collection[str], state: State) -> float | None:
    own = state.sheet.target
    return state.play_to or (
        as_points(own.value(match_names(state.sheet, players, rules, 1))) if own else None
    )


def spelt_blanks(state: State, players: Players, blanks: Mapping[int | None, Collection[str]]) -> str:
    """'Ben and Cy have not given bid and tricks'."""
    sheet = state.sheet
    names = {HAND: "cards", POINTS: "points"} | {question.key: question.name for question in sheet.questions}
    alike: dict[str, list[str]] = defaultdict(list)
    for seat, keys in blanks.items():
        what = (
            listed(name for key, name in names.items() if key in keys)
            if len(keys) <= 3
            else f"{len(keys)} answers"
        )
        is_begun = seat is not None and list(keys) == [HAND] and state.entries.hand((seat,))
        alike["said that those are all the cards" if is_begun else f"given {what}"].append(
            "the table" if seat is None else players[seat]
        )
    return "; ".join(
        f"{listed(who)} {'has' if len(who) == 1 else 'have'} not {what}" for what, who in alike.items()
    )


@dataclass(frozen=True)
class Outlook:
    """What scoring the open round would come to."""

    can_score: bool
    scored: Sequence[Scored] = ()
    obstacles: Sequence[str] = ()
    warnings: Sequence[str] = ()
    is_decided: bool = False  # the target is reached, and what is still blank will not count


def outlook(players: Players, rules: Collection[str], state: State) -> Outlook:
    """Every viewer's blocks and offers ask for it, so it is worked out once for a state."""
    key = (tuple(players.present), tuple(rules))
    if key not in state.outlooks:
        state.outlooks[key] = _outlook(players, rules, state)
    found: Outlook = state.outlooks[key]
    return found


def _outlook(players: Players, rules: Collection[str], state: State) -> Outlook:
    """A round with nothing in it is not offered for scoring, so that a held key scores none."""
    if not state.entries.begun:
        return Outlook(False)
    try:
        reckoning = Reckoning(players, rules, state)
        failed = reckoning.failed_checks
        reckoning.tie_breaks()
    except Refusal as refusal:
        return Outlook(False, obstacles=[refusal.message])
    obstacles = [check.message for check in failed if check.strict]
    warnings = [check.message for check in failed if not check.strict]
    if reckoning.needed:  # the checks would only complain of the blanks
        return Outlook(False, reckoning.scored)
    return Outlook(
        not (obstacles or state.contest.is_open), reckoning.scored, obstacles, warnings, reckoning.is_decided
    )


def figure_lines(state: State) -> dict[int, PadLine]:
    """The open round's points that no formula sees. Beside a hand or answers, they are an adjustment."""
    entries = state.entries
    worked = {seat for seat, _ in entries.answers} | entries.hands
    return {
        seat: replace(line, label=ADJUSTMENT) if seat in worked else line
        for seat, line in entries.figures.items()
    }


def scores(players: Players, state: State) -> tuple[PlayerScore, ...]:
    own: dict[int, list[PadLine]] = defaultdict(list)
    joint: dict[int, list[PadLine]] = defaultdict(list)
    for seat, start in state.starts:
        own[seat].append(start)
    for scored in state.scored:
        for seat, lines in scored.own.items():
            own[seat] += lines
        for seat, lines in scored.joint.items():
            joint[seat] += lines
    for seat, final in state.finals:
        own[seat].append(final)
    for seat, judged in state.entries.judged.items():
        own[seat] += judged
    for seat, figure in figure_lines(state).items():
        own[seat].append(figure)
    return state.teams.scores(players, own, joint)


def leaders(players: Players, state: State, scored: Sequence[PlayerScore]) -> tuple[tuple[int, ...], str]:
    """And, if a tie had to be broken, how."""
    sign = -1 if state.sheet.wins == "lowest" else 1
    seats, how = best_seats([sign * score.total for score in scored], players.present), ""
    if state.ranks:
        return _ranked(state, seats)
    for index, formula in enumerate(state.sheet.tie_break):
        sides = map(state.teams.side_of, players.seats)
        values = [
            sum(state.tie_breaks[seat][index] for seat in side if seat in state.tie_breaks) for side in sides
        ]
        ahead = best_seats([float(value) for value in values], seats)
        if ahead != seats:
            seats, how = ahead, f"{TIE_BREAK} on {formula.text}: {shown(values[ahead[0]])}"
    return seats, how


def _ranked(state: State, by_totals: tuple[int, ...]) -> tuple[tuple[int, ...], str]:
    """A team ranks as its best member."""
    best = max(state.ranks.values())
    seats = tuple(
        seat
        for seat in state.ranks
        if any(state.ranks.get(each) == best for each in state.teams.side_of(seat))
    )
    passed = [state.ranks[seat] for seat in by_totals if seat not in seats]
    if not passed:
        return seats, ""
    index = next(index for index, value in enumerate(max(passed)) if value != best[index])
    how = TIE_BREAK if set(seats) < set(by_totals) else "wins"
    return seats, f"{how} on {state.sheet.ranking[index].text}: {shown(best[index])}"
