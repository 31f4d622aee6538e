"""A score sheet's lines of notation."""

from typing import Annotated, Self

from scoring import limits
from scoring.formulas import evaluate
from scoring.games.sheet.description import Description
from scoring.moves import (
    NOTHING,
    Done,
    Drop,
    Figure,
    Move,
    NotDone,
    Points,
    SeatMove,
    TakenBack,
    Tapped,
    read_sum_or_nothing,
)
from scoring.notation import ByName, Flag, Items, Line, One, Several, Spelling, Tag, number
from scoring.players import Players, checked_name
from scoring.text import Refusal, fold, is_control, quoted, tidy, whole_number

NOBODY = ("nobody", "no one", "none")


class _RoundIfPast(Spelling):
    def span(self, items: Items) -> int:
        return int(bool(items) and fold(items[0]).startswith("round "))

    def read(self, items: Items, players: Players) -> int | None:
        return whole_number(items[0].partition(" ")[2], "a round", limits.ROUNDS + 1) if items else None

    def write(self, value: int | None, players: Players) -> Items:
        return () if value is None else (f"round {value}",)


class Rewrite(SeatMove):
    """Replaces the figure of this round, or of an earlier one."""

    verb, usage = "set", "set Ana: round 2, 12"
    saying = "{who}'s points: {what}"
    nature = "statement"
    for_leavers = True  # their points stay in their team's cell
    round: Annotated[int | None, _RoundIfPast()] = None
    working: Annotated[str, Several(read_sum_or_nothing, lambda working: (working,))]


class Score(Move):
    verb = usage = "score"


class PlayTo(Move):
    """The match ends when a round closes and someone has this many points."""

    verb, usage = "play-to", "play-to: 500"
    nature = "statement"
    total: Annotated[int, number("the total to play to", limits.POINTS)]


class Buzz(SeatMove):
    verb, usage = "buzz", "buzz Ana"


class Team(Move):
    """With no members, the team is no more."""

    verb, usage = "team", "team Reds: Ana, Ben"
    saying = "the team {who}: {what}"
    nature = "statement"
    name: Annotated[str, One(lambda text: checked_name(text, "a team's name"))]
    members: Annotated[tuple[int, ...], ByName(several=True)]

    @classmethod
    def read(cls, line: Line, players: Players) -> Self:
        if line.player is None or not line.items:
            raise cls.misused()
        members = () if _is_nobody(line.items, players) else tuple(map(players.seat, line.items))
        return cls(name=checked_name(line.player, "a team's name"), members=members)

    def write(self, players: Players) -> Line:
        return Line(self.verb, self.name, tuple(players[seat] for seat in self.members) or _nobody(players))


class Winner(Move):
    """Finishes the match with this result, whatever the totals."""

    verb, usage = "winner", "winner: Ana, Ben"
    aliases = ("winners",)
    seats: Annotated[tuple[int, ...], ByName(several=True)] = ()
    groups: tuple[str, ...] = ()  # teams, or everyone

    def model_post_init(self, context: object, /) -> None:
        super().model_post_init(context)
        if tuple(map(checked_name, self.groups)) != self.groups:
            raise self.misused()

    @classmethod
    def read(cls, line: Line, players: Players) -> Self:
        if (line.player is None) == (not line.items):
            raise cls.misused()
        names = line.items or (line.player or "",)
        if _is_nobody(names, players):
            return cls()
        seats = tuple(players.seat(name) for name in names if name in players)
        return cls(seats=seats, groups=tuple(checked_name(name) for name in names if name not in players))

    def write(self, players: Players) -> Line:
        names = (*(players[seat] for seat in self.seats), *self.groups)
        return Line(self.verb, items=names or _nobody(players))


def _is_nobody(items: Items, players: Players) -> bool:
    return len(items) == 1 and fold(items[0]) in NOBODY and items[0] not in players


def _nobody(players: Players) -> Items:
    """A player may be called Nobody."""
    return (next((word for word in NOBODY if word not in players), NOBODY[0]),)


def _as_said(items: Items) -> Items:
    for item in items:
        if not tidy(item) or any(map(is_control, item)):
            raise Refusal("syntax", f"{quoted(item)} is empty, or holds a control character")
    return tuple(map(tidy, items))


class Enter(Move):
    """With no player, answers of the whole table."""

    verb, usage = "enter", "enter Ana: bid 3, tricks 2"
    saying = "{who}'s {what}"
    who, nature = "optional", "statement"
    answers: Annotated[tuple[str, ...], Several(_as_said)]


class SealedEnter(Enter):
    """Takes the place of Enter in a game with sealed answers."""

    masked = True


class Zero(Move):
    """Whatever this player, or the table, has left blank is 0: no, none, or no cards."""

    verb, usage = "zero", "zero Ana"
    saying = "0 for what {who} left blank"
    who, nature = "optional", "statement"


class Hand(SeatMove):
    """The whole hand."""

    verb, usage = "hand", "hand Ana: QS, 2H"
    nature = "statement"
    cards: Annotated[tuple[str, ...], Several(lambda items: _as_said(items) or (NOTHING,), least=0)]


def _pile_name(text: str) -> str:
    return checked_name(text, "a pile's name")


class WholePile(Move):
    """A further set of cards. With no player, the table's."""

    verb, usage = "pile", "pile Ana: crib, 4H, 5S, 6C, JD"
    who, nature = "optional", "statement"
    pile: Annotated[str, One(_pile_name)]
    cards: Annotated[tuple[str, ...], Several(lambda items: _as_said(items) or (NOTHING,), least=0)]


class TappedInto(SeatMove):
    verb, usage = "pile-card", "pile-card Ana: crib, 4H, 04A1B2C3"
    nature = "statement"
    pile: Annotated[str, One(_pile_name)]
    face: Annotated[str, One(lambda text: checked_name(text, "a card"))]
    tag: Tag
    typed: Annotated[bool, Flag("typed")] = False


class PileDone(SeatMove):
    """The player's next taps go to their next pile."""

    verb, usage = "pile-done", "pile-done Ana: melds"
    saying = "{who} has handed in the {what}"
    nature = "statement"
    pile: Annotated[str, One(_pile_name)]


def _worth(items: Items) -> str:
    if len(items) > 1:
        raise Refusal("bad-number", "a comma in a worth is ambiguous: write 1000 or 1.5")
    if items:
        evaluate(items[0])
    return "".join(items)


class Ask(Move):
    """With no worth, that of the question before."""

    verb, usage = "ask", "ask: 200"
    worth: Annotated[str, Several(_worth, lambda worth: (worth,) if worth else (), least=0)] = ""


class Floor(SeatMove):
    """The floor is taken from its holder, who is not judged."""

    verb, usage = "floor", "floor Ben"
    saying = "{who} has the floor"


class Right(Move):
    verb = usage = "right"
    judges = True


class Wrong(Move):
    verb = usage = "wrong"
    judges = True


class Skip(Move):
    verb = usage = "skip"


def enter_move(sheet: Description) -> type[Enter]:
    return SealedEnter if any(each.sealed for each in sheet.questions) else Enter


def moves_of(sheet: Description) -> tuple[type[Move], ...]:
    moves: list[type[Move]] = []
    if sheet.questions:
        moves.append(enter_move(sheet))
    if len(sheet.piles) > 1:
        moves += [WholePile, TappedInto, PileDone]
    if sheet.cards:
        moves += [Hand, Figure, Tapped, TakenBack, Done, NotDone]
    if sheet.questions or sheet.cards:
        moves.append(Zero)
    if sheet.buzzer and sheet.buzzer.asks:
        moves.append(Ask)
    if sheet.buzzer:
        moves += [Floor, Right, Wrong, Skip]
    return (*moves, Points, Rewrite, Score, Drop, Buzz, Team, Winner, PlayTo)
