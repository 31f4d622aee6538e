"""What a move did, in words for the screen and the voice."""

from scoring.games.wheedle.moves import Centre, CentreCard, Count, Done, HandCard, Score
from scoring.games.wheedle.state import State
from scoring.moves import Figure, Move
from scoring.players import Players


def announce(players: Players, before: State, move: Move, after: State) -> str:
    match move:
        case Centre() | CentreCard():
            return f"The centre card is {move.good}."
        case HandCard() if (old := before.find(move.tag)) and old.seat != move.seat:
            origin = "the centre" if old.seat is None else players[old.seat]
            return f"That {move.good} card moves from {origin} to {players[move.seat]}."
        case Figure():
            return f"{players[move.seat]}: {after.figure(move.seat)} points."
        case Done() if not after.done:
            return "No card is counted yet, so nobody is done."
        case Count() if (taken := before.hand(move.seat)) and not any(count for _, count in move.cards):
            return " ".join(
                f"{players[move.seat]} now has no {good}." for good, _ in move.cards if good in taken
            )
        case Score():
            gains = (
                f"{name} {sum(line.points for line in lines if line.round == before.round)}"
                for name, lines in zip(players, after.lines, strict=True)
            )
            return f"Round {before.round}: {', '.join(gains)}."
    return ""
