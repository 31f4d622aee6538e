"""What each move does in Wheedle, and when it is refused."""

from collections.abc import Collection
from dataclasses import replace

from scoring.games.wheedle.cards import COPIES
from scoring.games.wheedle.moves import Centre, CentreCard, Count, Deal, Done, Hand, HandCard, Score, Stop
from scoring.games.wheedle.pad import goods_lines, round_warnings, stop_line
from scoring.games.wheedle.state import Seen, State
from scoring.moves import Arm, End, Move
from scoring.refusal import Refusal

STRICT_STOP = "strict-stop"


def apply(rules: Collection[str], state: State, move: Move) -> State:
    match move:
        case Deal() if state.phase == "counting":
            raise Refusal("out-of-phase", "This round is being counted: score it, or undo, before dealing")
        case Deal() | Arm():
            return replace(state, phase="trading", stopper=None, done=frozenset())
        case Stop():
            return replace(state, phase="counting", stopper=move.seat)
        case Centre():
            return state.recount(lambda card: card.seat is None, [Seen(move.good, None)])
        case CentreCard():
            centre = Seen(move.good, None, move.tag)
            return state.recount(lambda card: card.seat is None or card.tag == move.tag, [centre])
        case HandCard():
            state = state.recount(lambda card: card.tag == move.tag, [Seen(move.good, move.seat, move.tag)])
            return replace(state, done=state.done - {move.seat})
        case Hand() | Count():
            named = COPIES if isinstance(move, Hand) else dict(move.cards)
            typed = [Seen(good, move.seat) for good, count in move.cards for _ in range(count)]
            return state.recount(lambda card: card.seat == move.seat and card.good in named, typed)
        case Done():
            return replace(state, phase="counting", done=state.done | {move.seat})
        case Score():
            return _score(rules, state)
        case _:
            assert isinstance(move, End)
            return State(state.lines, state.warnings, state.scored, finished=True)


def _score(rules: Collection[str], state: State) -> State:
    centre = state.centre
    if centre is None:
        raise Refusal("no-centre", "The round cannot be scored without its centre card")
    lines = []
    for seat, earlier in enumerate(state.lines):
        hand = state.hand(seat)
        stop = [stop_line(state.round, hand, centre, STRICT_STOP in rules)]
        own = goods_lines(state.round, hand, centre)
        lines.append((*earlier, *(stop if seat == state.stopper else ()), *own))
    scored = state.scored + 1
    return State(tuple(lines), state.warnings + round_warnings(state), scored, scored == len(lines))
