"""What a round leaves behind, whether the match is over, and what counts once it is."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from fractions import Fraction

from scoring.formulas import Formula, Seated, Value, Working, as_points, exact
from scoring.games.sheet.description import SEAT, key_of
from scoring.games.sheet.names import Scope, match_names
from scoring.games.sheet.points import target_of
from scoring.games.sheet.state import State, summed
from scoring.pad import PadLine
from scoring.players import Players
from scoring.text import Refusal


def carried_on(players: Players, state: State, scope: Scope) -> State:
    """`scope` is that of the round which `state` has just been credited with."""
    sheet = state.sheet
    if not (sheet.carried or sheet.ending_names):
        return state
    everyone = [scope.names[(seat,)] | {"score": exact(state.total(seat))} for seat in players.present]
    workings = {key_of(each.name): scope.working(each.next, everyone) for each in sheet.carried}
    carried, latest = dict(state.carried), {}
    for index, seat in enumerate(players.present):
        carried[seat] = {name: working.value(index) for name, working in workings.items()}
        latest[seat] = {name: value for name, value in everyone[index].items() if name in sheet.ending_names}
    return replace(state, carried=carried, latest=latest)


def target_is_reached(players: Players, rules: Collection[str], state: State) -> bool:
    target = target_of(players, rules, state)
    totals = _totals(players, state)
    return target is not None and any(totals[seat] >= target for seat in players.present)


def has_ended(players: Players, rules: Collection[str], state: State) -> bool:
    sheet = state.sheet
    names = match_names(sheet, players, rules, state.round)
    is_due = (
        (sheet.last_round is not None and state.round >= sheet.last_round.value(names))
        or target_is_reached(players, rules, state)
        or (sheet.ends_when is not None and any(_values(players, rules, state, sheet.ends_when)))
    )
    if not (is_due and sheet.plays_on_if_tied):
        return is_due
    sign = -1 if sheet.wins == "lowest" else 1
    ranks = _ranks(players, rules, state) or {
        seat: (sign * exact(state.total(seat)),) for seat in players.present
    }
    return len({state.teams.side_of(seat) for seat in ranks if ranks[seat] == max(ranks.values())}) == 1


def finished(players: Players, rules: Collection[str], state: State) -> State:
    """A mistake in the file must not keep a match from finishing."""
    try:
        finals = tuple(_final_lines(players, rules, state))
        for seat, line in finals:
            state = replace(state, earned=summed(state.earned, {seat: line}), finals=finals)
        state = replace(state, ranks=_ranks(players, rules, state))
    except Refusal as refusal:
        state = replace(
            state, warnings=state.warnings.plus(f"the ending is not worked out: {refusal.message}")
        )
    return replace(state, finished=True)


def _totals(players: Players, state: State) -> tuple[float, ...]:
    """With the open round's figures."""
    return state.teams.totals(players, summed(state.earned, state.entries.figures))


def _final_lines(players: Players, rules: Collection[str], state: State) -> Iterator[tuple[int, PadLine]]:
    for name, formula in state.sheet.final_rows.items():
        working = _working(players, rules, state, formula)
        for index, seat in enumerate(players.present):
            if points := as_points(working.value(index)):
                facts = ", ".join(
                    f"{each.replace('_', ' ').strip()} {value}".strip()
                    for each, value in working.facts.items()
                )
                yield seat, PadLine(max(1, len(state.scored)), f"{name}: {facts}" if facts else name, points)


def _ranks(players: Players, rules: Collection[str], state: State) -> dict[int, tuple[Fraction, ...]]:
    columns = [_values(players, rules, state, formula) for formula in state.sheet.ranking]
    return dict(zip(players.present, zip(*columns, strict=True), strict=False))


def _values(players: Players, rules: Collection[str], state: State, formula: Formula) -> list[Fraction]:
    working = _working(players, rules, state, formula)
    return [working.value(index) for index in range(len(players.present))]


def _working(players: Players, rules: Collection[str], state: State, formula: Formula) -> Working:
    present, totals = players.present, _totals(players, state)
    unplayed: dict[str, Value] = dict.fromkeys(formula.own_names, Fraction())
    of_match = match_names(state.sheet, players, rules, max(1, len(state.scored)))
    everyone = [
        {**unplayed, **state.latest.get(seat, {}), **of_match, **state.carried_by(seat)}
        | {"score": exact(totals[seat]), SEAT: Fraction(index + 1)}
        for index, seat in enumerate(present)
    ]
    teams = (
        [present.index(each) for each in state.teams.side_of(seat) if each in present] for seat in present
    )
    return Working(formula, everyone, [Seated({}, team) for team in teams])
