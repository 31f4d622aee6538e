"""What a move did, in words for the screen and the voice."""

from scoring.arithmetic import evaluate
from scoring.gamefile.formula import shown
from scoring.games.sheet.moves import Ask, Floor, Right, Skip, Tapped, Wrong
from scoring.games.sheet.pad import scores
from scoring.games.sheet.state import State
from scoring.moves import Move
from scoring.pad import added
from scoring.players import Players
from scoring.scorekeeping.moves import Buzz, Points, Score, Team


def announce(players: Players, before: State, move: Move, after: State) -> str:
    match move:
        case Tapped() if (old := before.entries.find(move.tag)) and old.seat != move.seat:
            return f"That {move.face} card moves from {players[old.seat]} to {players[move.seat]}."
        case Points():
            return f"{players[move.seat]} scores {evaluate(move.working)}."
        case Score():
            gains = (
                f"{score.name} {added(line for line in score.lines if line.round == before.round)}"
                for seat, score in enumerate(scores(players, after))
                if seat in players.present
            )
            return f"Round {before.round}: {', '.join(gains)}."
        case Ask():
            return f"Question {after.contest.asked}, for {shown(after.contest.worth)}."
        case Buzz() | Floor() if before.contest.floor_is_free or isinstance(move, Floor):
            return f"{players[move.seat]} has the floor."
        case Right() | Wrong() if (seat := before.contest.caller) is not None:
            points = after.lines[seat][-1].points
            change = f", and {'wins' if points > 0 else 'loses'} {abs(points)}" if points else ""
            return f"{players[seat]} is {move.verb}{change}."
        case Skip():
            return "Nobody gets it."
        case Team():
            return f"{move.name}: {players.listed(move.members) or 'nobody'}."
    return ""
