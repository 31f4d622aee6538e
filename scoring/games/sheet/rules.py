"""What each move does on a score sheet, and when it is refused."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from fractions import Fraction

from scoring import limits
from scoring.formulas import Value, as_points, evaluate, exact
from scoring.games.sheet import ending
from scoring.games.sheet.description import Description
from scoring.games.sheet.entering import ENTRIES, entered
from scoring.games.sheet.moves import (
    Ask,
    Buzz,
    Floor,
    PlayTo,
    Rewrite,
    Right,
    Score,
    Skip,
    Team,
    Winner,
    Wrong,
)
from scoring.games.sheet.names import match_names
from scoring.games.sheet.points import Reckoning, figure_lines
from scoring.games.sheet.state import (
    Contest,
    Entries,
    ScoredRound,
    State,
    Teams,
    summed,
    written,
)
from scoring.moves import STARTING_SCORE, Arm, Drop, End, Move
from scoring.pad import PadLine, added, rounded
from scoring.players import Players
from scoring.series import Series
from scoring.text import Refusal, listed


def start(sheet: Description, players: Players) -> State:
    """Partners sit opposite each other."""
    teams = {f"Team {n + 1}": tuple(players.seats[n :: sheet.teams]) for n in range(sheet.teams)}
    has_teams = len(players) > sheet.teams and not any(name in players for name in teams)
    if has_teams and sheet.even_teams and sheet.teams:
        has_teams = len(players) % sheet.teams == 0
    return State(
        sheet,
        Teams(teams if has_teams else {}),
        contest=Contest(sheet.buzzer.worth if sheet.buzzer else Fraction()),
    )


def reseated(state: State, players: Players) -> State:
    """Whoever leaves gives up the floor, and their cards in the open round."""
    contest = state.contest
    if contest.caller in players.left:
        contest = replace(contest, caller=None)
    if contest.locked_out.issuperset(players.present):
        contest = Contest(contest.worth, contest.asked)
    cards = tuple(card for card in state.entries.cards if card.seat not in players.left)
    worths = {seat: worth for seat, worth in state.entries.worths.items() if seat not in players.left}
    entries = replace(state.entries, cards=cards, worths=worths)
    return replace(state, contest=contest, entries=entries, dealing=state.dealer(players))


def starting_with(state: State, seat: int, points: str) -> State:
    line = PadLine(state.round, STARTING_SCORE, evaluate(points))
    return replace(state, starts=(*state.starts, (seat, line)), earned=summed(state.earned, {seat: line}))


@dataclass(frozen=True)
class Rules:
    players: Players
    house_rules: Collection[str]

    def apply(self, state: State, move: Move) -> State:
        if state.over and not isinstance(move, Winner | End | Team):
            raise Refusal("out-of-phase", "The game is over: name the result, as in 'winner: Ana'")
        match move:
            case Rewrite(round=int(number)) if number != state.round:
                return _rewritten(state, number, move)
            case _ if isinstance(move, ENTRIES):
                return replace(state, entries=entered(self.players, self.house_rules, state, move))
            case PlayTo():
                return replace(state, play_to=move.total)
            case Drop():
                return replace(state, entries=Entries(judged=state.entries.judged))
            case Score():
                return self._score(state)
            case Team():
                return replace(state, teams=state.teams.changed(move, self.players))
            case Winner():
                return replace(
                    self.wound_up(state, for_good=True), named=state.teams.winners(move, self.players)
                )
            case End():
                return replace(
                    self.wound_up(state, for_good=True), named=() if state.sheet.wins == "named" else None
                )
            case Right() | Wrong():
                return self._judge(state, isinstance(move, Right))
            case _:
                return replace(state, contest=self._contested(state, move))

    def wound_up(self, state: State, for_good: bool = False) -> State:
        return (
            state
            if state.finished
            else ending.finished(self.players, self.house_rules, self.counted(state, for_good))
        )

    def counted(self, state: State, for_good: bool = False) -> State:
        """An open round counts if it could be scored with no warning."""
        if state.entries.has_workings and not state.finished:
            incomplete = None
            try:
                reckoning = Reckoning(self.players, self.house_rules, state)
                faults = [check.message for check in reckoning.failed_checks]
                if not faults:
                    state, incomplete = self._credited(state, reckoning), reckoning.incomplete()
            except Refusal as refusal:
                faults = [refusal.message]
            if incomplete and for_good:
                raise incomplete
            if faults:
                warning = f"round {state.round} was unfinished, and is not counted: {listed(faults)}"
                state = replace(state, warnings=state.warnings.plus(warning))
        return state

    def _score(self, state: State) -> State:
        if state.round > limits.ROUNDS:
            raise Refusal("limit", f"A match can have {limits.ROUNDS:,} rounds at most")
        if state.contest.is_open:
            raise Refusal("out-of-phase", "A question is open: judge it or skip it first")
        reckoning = Reckoning(self.players, self.house_rules, state)
        if incomplete := reckoning.incomplete():
            raise incomplete
        if refused := [check.message for check in reckoning.failed_checks if check.strict]:
            raise Refusal("check", f"The round cannot be scored: {listed(refused)}")
        for check in reckoning.failed_checks:
            state = replace(state, warnings=state.warnings.plus(f"round {state.round}: {check.message}"))
        state = self._credited(state, reckoning)
        if ending.has_ended(self.players, self.house_rules, state):
            return self._over(state)
        contest, dealing = replace(state.contest, caller=None), state.next_dealer(self.players)
        return replace(state, round=state.round + 1, contest=contest, dealing=dealing)

    def _credited(self, state: State, reckoning: Reckoning) -> State:
        state = _on_the_pad(state, reckoning)
        is_played = reckoning.by_formulas and not reckoning.needed
        return ending.carried_on(self.players, state, reckoning.scope) if is_played else state

    def _over(self, state: State) -> State:
        state = replace(state, over=True)
        return (
            state if state.sheet.wins == "named" else ending.finished(self.players, self.house_rules, state)
        )

    def _names(self, state: State) -> dict[str, Value]:
        return match_names(state.sheet, self.players, self.house_rules, state.round)

    def _contested(self, state: State, move: Move) -> Contest:
        contest, policy = state.contest, state.sheet.buzzer
        if policy is None:
            return replace(contest, caller=move.seat, was_used=True)
        holder = None if contest.caller is None or not policy.asks else self.players[contest.caller]
        if holder and isinstance(move, Ask | Buzz):
            raise Refusal("out-of-phase", f"{holder} has the floor: judge the answer first")
        if isinstance(move, Ask):
            worth = exact(evaluate(move.worth)) if move.worth else contest.worth
            untouched = contest.is_open and not contest.locked_out  # then only its worth changes
            return Contest(worth, contest.asked if untouched else contest.asked + 1, is_open=True)
        if policy.asks and not contest.is_open:
            raise Refusal("out-of-phase", "No question is open: ask one first")
        match move:
            case Buzz() | Floor():
                if move.seat in contest.locked_out:
                    raise Refusal("locked-out", f"{self.players[move.seat]} is locked out of this question")
                return replace(contest, caller=move.seat, floor_is_free=False)
            case Arm():
                return replace(contest, caller=None, floor_is_free=False)
            case _:
                assert isinstance(move, Skip)
                return Contest(contest.worth, contest.asked)

    def _judge(self, state: State, is_right: bool) -> State:
        contest, policy, seat = state.contest, state.sheet.buzzer, state.contest.caller
        if policy is None or seat is None:
            raise Refusal("out-of-phase", "Nobody has the floor, so there is nothing to judge")
        points = (policy.right if is_right else policy.wrong).value(
            self._names(state) | {"worth": contest.worth}
        )
        verdict = "right" if is_right else "wrong"
        label = f"question {contest.asked}, {verdict}" if policy.asks else f"{verdict} call"
        locked_out = contest.locked_out.union(state.teams.side_of(seat))
        if policy.asks and not is_right and not locked_out.issuperset(self.players.present):
            contest = replace(contest, caller=None, locked_out=locked_out, floor_is_free=True)
        else:
            contest = Contest(contest.worth, contest.asked)
        line, judged = PadLine(state.round, label, as_points(points)), state.entries.judged
        entries = replace(state.entries, judged={**judged, seat: judged.get(seat, Series()).plus(line)})
        state = replace(state, contest=contest, entries=entries, earned=summed(state.earned, {seat: line}))
        is_won = not state.entries.has_workings and ending.target_is_reached(
            self.players, self.house_rules, state
        )
        return self._over(state) if is_won else state


def _on_the_pad(state: State, reckoning: Reckoning) -> State:
    own = {seat: tuple(lines) for seat, lines in state.entries.judged.items()}
    joint: dict[int, tuple[PadLine, ...]] = {}
    earned = state.earned
    figures = (((seat,), line) for seat, line in figure_lines(state).items())
    for side, line in (*((each.side, each.line) for each in reckoning.scored), *figures):
        lines = own if len(side) == 1 else joint
        lines[side[0]] = (*lines.get(side[0], ()), line)
        earned = summed(earned, {side[0]: line})
    tie_breaks = dict(state.tie_breaks)
    for seat, values in reckoning.tie_breaks().items():
        before = tie_breaks.get(seat, [Fraction()] * len(values))
        tie_breaks[seat] = tuple(old + new for old, new in zip(before, values, strict=True))
    scored = state.scored.plus(ScoredRound(own, joint))
    return replace(state, scored=scored, earned=earned, tie_breaks=tie_breaks, entries=Entries())


def _rewritten(state: State, number: int, move: Rewrite) -> State:
    """The figure takes the place of all that the player scored in that round, alone or as a team."""
    if not 1 <= number < state.round:
        raise Refusal("no-such-round", f"There is no round {number}; this is round {state.round}")
    old, side = state.scored[number - 1], state.teams.side_of(move.seat)
    own = {**old.own, move.seat: tuple(written({}, number, move).values())}
    new = ScoredRound(own, {seat: lines for seat, lines in old.joint.items() if seat not in side})
    changes = {seat: added(new.lines_of((seat,))) - added(old.lines_of((seat,))) for seat in side}
    earned = {seat: rounded(state.earned.get(seat, 0) + change) for seat, change in changes.items()}
    return replace(state, scored=state.scored.with_item(number - 1, new), earned={**state.earned, **earned})
