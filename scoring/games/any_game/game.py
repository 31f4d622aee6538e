"""Any other game: a buzzer that re-arms itself, and a pad of rounds."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from scoring import limits
from scoring.game import Game
from scoring.games.any_game.arithmetic import evaluate, within_limit
from scoring.inputs import Call, Input, Moment, Reaction, Scene, Won
from scoring.moves import Arm, End, Items, Move, SeatMove
from scoring.pad import Pad, PadLine, best_seats
from scoring.players import Players
from scoring.refusal import Refusal
from scoring.script import Act, Pause, Race, Script, Type

_LABEL_LENGTH = 60

REMINDER = """\
A buzzer and a pad, for quizzes and whatever else is on the shelf.

The first press wins the race. The buzzer re-arms itself after two quiet
seconds. If the winner answers wrongly, pass the win to the next presser.

Add points as a number or a sum, such as 3+6-2 or 2*(4+1). Close a round to
start a new row on the pad, and end the match when you like: the highest total
wins, and tied leaders all win."""


class Points(SeatMove):
    verb, usage = "points", "points Ana: 3+6-2"
    working: str

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        if len(items) > 1:
            raise Refusal("bad-number", "a comma in points is ambiguous: write 1000, or add with +")
        evaluate(working := cls.only(items))
        return {"working": working}

    def write_items(self, players: Players) -> Items:
        return (self.working,)


class Buzz(SeatMove):
    verb, usage = "buzz", "buzz Ana"


class Score(Move):
    verb = usage = "score"


Row = tuple[PadLine | None, ...]


@dataclass(frozen=True)
class State:
    open: Row
    closed: tuple[Row, ...] = ()
    caller: int | None = None
    finished: bool = False

    @property
    def round(self) -> int:
        return len(self.closed) + 1


class AnyGame(Game[State]):
    name, title = "any-game", "Any game"
    player_counts = range(1, 9)
    house_rules: ClassVar[Mapping[str, str]] = {"lowest-wins": "the lowest total wins"}
    moves = (Points, Score, Buzz)
    reminder = REMINDER

    @classmethod
    def demo(cls) -> Script:
        players = ("Ana", "Ben", "Cy")
        acts: list[Act] = []
        for race, line in (
            ({1: 0, 0: 9}, "Ben: 10"),
            ({2: 0, 1: 0.3, 0: 80}, "Cy: 2*5"),
            ({1: 0}, "Ben: 3+6-2"),
        ):
            acts += [Pause(), Race(race), Pause(3), Type(f"points {line}"), Pause(1), Type("score")]
        return Script(players, (), (*acts, Type("end")))

    @property
    def highest_wins(self) -> bool:
        return "lowest-wins" not in self.rules

    def start(self) -> State:
        return State((None,) * len(self.players))

    def apply(self, state: State, move: Move) -> State:
        match move:
            case Points():
                row = list(state.open)
                row[move.seat] = _add(row[move.seat], state.round, move.working)
                return replace(state, open=tuple(row))
            case Buzz() | Arm():
                return replace(state, caller=move.seat)
            case Score():
                if state.round > limits.ROUNDS:
                    raise Refusal("limit", f"A match can have {limits.ROUNDS:,} rounds at most")
                return replace(self.start(), closed=(*state.closed, state.open))
            case _:
                assert isinstance(move, End)
                return replace(state, finished=True)

    def finished(self, state: State) -> bool:
        return state.finished

    def round(self, state: State) -> int:
        return state.round

    def pad(self, state: State) -> Pad:
        scores = self.scores([list(filter(None, own)) for own in zip(*state.closed, state.open, strict=True)])
        sign = 1 if self.highest_wins else -1
        winners = best_seats([sign * score.total for score in scores]) if state.finished else ()
        return Pad(self.name, scores, state.finished, winners, table={"round": state.round})

    def scene(self, state: State, moment: Moment) -> Scene:
        call = None if state.caller is None else Call(state.caller, "FIRST")
        return Scene("Press to buzz in", f"Round {state.round}", racing=True, call=call)

    def react(self, state: State, happened: Input, moment: Moment) -> Reaction:
        return Reaction((Buzz(seat=happened.seat),) if isinstance(happened, Won) else ())

    def announce(self, before: State, move: Move, after: State) -> str:
        if isinstance(move, Points):
            return f"{self.players[move.seat]} scores {evaluate(move.working)}."
        return f"Round {before.round} is closed." if isinstance(move, Score) else ""


def _add(line: PadLine | None, number: int, working: str) -> PadLine:
    """One line a round; when its working grows too long, the earlier part becomes its sum."""
    if line is None:
        return PadLine(number, working, evaluate(working))
    earlier = line.label if len(line.label) <= _LABEL_LENGTH else str(line.points)
    sign = "" if working[0] in "+-−" else "+"
    return PadLine(number, f"{earlier} {sign}{working}", within_limit(line.points + evaluate(working)))
