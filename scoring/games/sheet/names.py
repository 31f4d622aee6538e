"""What the names in a file's formulas stand for, for each player."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction

from scoring.formulas import Formula, Seated, Value, Working, exact
from scoring.games.sheet.description import BY_FIGURE, SEAT, Description, Question, key_of
from scoring.games.sheet.state import Side, State
from scoring.players import Players


def match_names(
    sheet: Description, players: Players, rules: Collection[str], number: int
) -> dict[str, Value]:
    counts = {"players": len(players.present), "round": number}
    counts |= {key_of(rule): int(rule in rules) for rule in sheet.house_rules}
    return {name: Fraction(count) for name, count in counts.items()}


class Scope:
    """The open round. A blank reads as 0 here, and whoever scores sees to it that this is not paid."""

    def __init__(self, players: Players, rules: Collection[str], state: State) -> None:
        self._players, self._state, self._sheet = players, state, state.sheet
        self._of_match = match_names(state.sheet, players, rules, state.round)
        self.alone: list[Side] = [(seat,) for seat in players.present]
        self.teams = state.teams.sides(players)
        self._seated = [self._seated_at(seat) for seat in players.present]
        summed = self.teams if any(row.per == "team" for row in state.sheet.rows) else []
        self.names = {side: self._names_of(side) for side in (*self.alone, *summed)}

    def work_out_values(self, only_for: Formula | None = None) -> None:
        values = self._sheet.values
        if only_for:
            keys = self._sheet.inputs_of(only_for).keys
            values = {name: each for name, each in values.items() if self._sheet.inputs_of(each).keys <= keys}
        for name, formula in values.items():
            for side, value in zip(self.alone, self.for_each_seat(formula), strict=True):
                self.names[side][name] = value

    def working(self, formula: Formula, everyone: list[dict[str, Value]] | None = None) -> Working:
        """By default, with the names of each player."""
        return Working(formula, everyone or [self.names[side] for side in self.alone], self._seated)

    def for_each_seat(self, formula: Formula) -> list[Fraction]:
        working = self.working(formula)
        return [working.value(index) for index in range(len(self.alone))]

    def bounded(self, owner: int | None, question: Question) -> Question:
        """With the bounds that follow from other answers, as far as those are in."""

        def bound(formula: Formula | None, fixed: Fraction | None) -> Fraction | None:
            if formula is None or self._rests_on_blank(owner, formula):
                return fixed
            return self.working(formula).value(0 if owner is None else self.alone.index((owner,)))

        return replace(
            question,
            least=bound(question.least_by, question.least),
            most=bound(question.most_by, question.most),
        )

    def _rests_on_blank(self, seat: int | None, formula: Formula) -> bool:
        state, inputs = self._state, self._sheet.inputs_of(formula)
        return any(
            each.key in state.sealed_keys(self._players) or not state.entries.is_in(owner, each)
            for each in self._sheet.asked
            if each.key in inputs.keys and each.blank == "needed"
            for owner in state.owners(self._players, each)
            if inputs.compares or owner in (seat, None)
        )

    def _seated_at(self, seat: int) -> Seated:
        state, present = self._state, self._players.present
        piles = {
            key_of(pile.name): tuple(
                self._sheet.cards[face]
                for face in state.entries.hand((None if pile.of_table else seat,), pile.pile).elements()
            )
            for pile in self._sheet.piles
        }
        return Seated(
            piles, [present.index(member) for member in state.teams.side_of(seat) if member in present]
        )

    def _names_of(self, side: Side) -> dict[str, Value]:
        state, sheet = self._state, self._sheet
        counts = {SEAT: self._players.present.index(side[0]) + 1, BY_FIGURE: side[0] in state.entries.worths}
        rows = {key_of(row.name) for row in sheet.rows}  # in format 1, a row may have one of those names
        names: dict[str, Value] = {
            name: Fraction(count) for name, count in counts.items() if name not in rows
        }
        names |= self._of_match | {"dealer": Fraction(state.dealer(self._players) in side)}
        if sheet.reads_totals:
            names["score"] = exact(state.total(side[0]))
        if sheet.cards:
            names |= hand_names(sheet, state.entries.hand(side))
            # A figure has no cards to count, but one that is not 0 has some.
            figures = sum(bool(state.entries.worths.get(seat)) for seat in side)
            names["cards"] = Fraction(state.entries.hand(side).total() + figures)
        for pile in sheet.piles:
            names[key_of(pile.name)] = sum((self._worth(seat, pile) for seat in side), Fraction())
        for question in sheet.questions:
            given = [
                state.entries.answer(seat, question) for seat in (side[:1] if question.of_table else side)
            ]
            if question.choices:
                names[question.key] = next(filter(None, given), "")
            elif not question.size:
                names[question.key] = sum((each for each in given if isinstance(each, Fraction)), Fraction())
        return names | state.carried_by(side[0])

    def _worth(self, seat: int, pile: Question) -> Fraction:
        entries, owner = self._state.entries, None if pile.of_table else seat
        if (figure := entries.figure(owner, pile)) is not None:
            return figure
        if pile.worth:
            return Working(pile.worth, [self._of_match], [self._seated_at(seat)]).value(0)
        held = entries.hand((owner,), pile.pile).items()
        return sum((self._sheet.cards[face].points * count for face, count in held), Fraction())


def hand_names(sheet: Description, hand: Mapping[str, int]) -> dict[str, Fraction]:
    cards = sheet.cards
    groups: Counter[str] = Counter()
    ranks: Counter[str] = Counter()
    for face, count in hand.items():
        ranks[cards[face].rank] += count
        for group in cards[face].groups:
            groups[group] += count
    counts = {
        "kinds": len(hand),
        "pairs": sum(count // 2 for count in ranks.values()),
        "triples": sum(count // 3 for count in ranks.values()),
        "quads": sum(count // 4 for count in ranks.values()),
        "run": _longest_run(cards[face].number for face in hand),
    }
    names = {name: Fraction(count) for name, count in counts.items()}
    return names | sheet.empty_groups | {name: Fraction(count) for name, count in groups.items()}


def _longest_run(numbers: Iterable[int | None]) -> int:
    ending_at: dict[int, int] = {}
    for each in sorted({each for each in numbers if each is not None}):
        ending_at[each] = ending_at.get(each - 1, 0) + 1
    return max(ending_at.values(), default=0)
