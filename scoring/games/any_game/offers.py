"""What is offered in any game, and what each offer asks."""

from collections.abc import Iterator
from functools import partial

from scoring.actions import Action, Answers
from scoring.arithmetic import SUM_KEYS
from scoring.games.any_game import pad
from scoring.games.any_game.state import State
from scoring.inputs import Reaction, Situation, play
from scoring.moves import End
from scoring.scorekeeping.figures import rewriting, working_of
from scoring.scorekeeping.moves import Points, Score
from scoring.scorekeeping.offers import team_offers, who_won
from scoring.scorekeeping.teams import Side


def actions(now: Situation[State]) -> Iterator[Action]:
    players, state = now.players, now.state
    for side in state.teams.sides(players):
        seat = now.viewer if now.viewer in side else side[0]
        yield Action(
            f"points:{side[0]}", "Points", partial(_write, now, side), seat=seat, place="block", corrects=True
        )
        if state.closed:
            yield Action(f"amend:{side[0]}", "Change", partial(_amend, now, side), seat=seat, place="block")
    if state.caller is not None and state.caller in players.present:
        yield Action("point", f"+1 {players[state.caller]}", Points(seat=state.caller, working="1"), "space")
    yield Action("score", "Next round", Score(), "n")
    yield Action("finish", "Finish", partial(_finish, now), "f", for_host=True)
    yield from team_offers(players, state.teams)


def _finish(now: Situation[State], ask: Answers) -> Reaction:
    leaders = pad.leaders(now.players, now.rules, pad.scores(now.players, now.state))
    return play(who_won(now.players, now.state.teams, leaders, End(), ask))


def _ask_figure(now: Situation[State], side: Side, number: int, ask: Answers) -> str:
    figures = now.state.figures(number)
    name = now.state.teams.name_of(side[0]) or now.players[side[0]]
    so_far = working_of(figures[seat] for seat in side if seat in figures)
    return ask.words(f"{name}'s points in round {number}, or a sum such as 3+6-2", so_far, SUM_KEYS)


def _write(now: Situation[State], side: Side, ask: Answers) -> Reaction:
    """The figure that fills the row goes on to close the round."""
    state = now.state
    moves = rewriting(state.open, side, _ask_figure(now, side, state.round, ask))
    empty = [each for each in state.teams.sides(now.players) if state.open.keys().isdisjoint(each)]
    return Reaction(tuple(moves), then="score" if moves and empty == [side] else "")


def _amend(now: Situation[State], side: Side, ask: Answers) -> Reaction:
    number = ask.choice("Which round?", {str(past): past for past in range(now.state.round - 1, 0, -1)})
    return play(*rewriting(now.state.figures(number), side, _ask_figure(now, side, number, ask), number))
