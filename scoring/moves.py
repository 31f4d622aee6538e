"""What a move is, and the moves that every game shares."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict

from scoring import limits
from scoring.formulas import evaluate
from scoring.notation import Flag, Items, Line, Misuse, One, OptionalTag, Several, Spelling, Tag, one_of
from scoring.pad import PadLine
from scoring.players import Players, checked_name
from scoring.text import Refusal, fold, listed, whole_number

NOTHING = "nothing"
WORKED_OUT, ADJUSTMENT, STARTING_SCORE = "worked out at the table", "adjustment", "starting score"


class Move(BaseModel):
    """A frozen value that reads and writes one line. Its verb and field names are a stored format.

    A field annotated with a Spelling stands in the notation, and is checked however the move is made.
    """

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", defer_build=True)

    verb: ClassVar[str]
    usage: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]] = ()
    # How a message speaks of it, where "Ana's hand: QS" would not do.
    saying: ClassVar[str] = ""
    who: ClassVar[Literal["nobody", "optional", "required"]] = "nobody"
    # Whether the seat's long press, or `undo NAME`, takes this back.
    own_entry: ClassVar[bool] = True
    # An event moves the table on, so what was meant for the time before it is stale. A statement replaces
    # an earlier one, and is harmless twice. An addition is not.
    nature: ClassVar[Literal["event", "statement", "addition"]] = "event"
    # It may be the second half of a deed that `Game.open_deeds` knows, as a Net's target is.
    completes: ClassVar[bool] = False
    # It rules on the event before it, which can then be taken back only after it.
    judges: ClassVar[bool] = False
    # What the host must check about a late entry that goes before this, since it was made without that.
    warning_if_overtaken: ClassVar[str] = ""
    # It may be about a player who has left.
    for_leavers: ClassVar[bool] = False
    # For three seconds after this move a press means neither "done" nor "next".
    pauses: ClassVar[bool] = False
    # A fact about the box, not the match: remembered with the deck and replayed at the next start.
    lasting: ClassVar[bool] = False
    # The entry line masks this move's items while they are typed.
    masked: ClassVar[bool] = False

    seat: int | None = None

    @classmethod
    @cache
    def spellings(cls) -> dict[str, Spelling]:
        notes = ((name, note) for name, declared in cls.model_fields.items() for note in declared.metadata)
        return {name: note for name, note in notes if isinstance(note, Spelling)}

    def replaced(self, **fields: Any) -> Self:
        return type(self)(**dict(self) | fields)

    def model_post_init(self, context: object, /) -> None:
        if self.who == ("required" if self.seat is None else "nobody"):
            raise self.misused()
        if any(seat < 0 for seat in self.named_seats):
            raise Refusal("unknown-player", f"'{self.verb}' names a seat that no table has")
        with suppress(Misuse):
            if all(spelling.holds(getattr(self, name)) for name, spelling in self.spellings().items()):
                return
        raise self.misused()

    @classmethod
    def read(cls, line: Line, players: Players) -> Self:
        # With its colon forgotten, a secret would be quoted as an unknown player.
        if cls.who == ("required" if line.player is None else "nobody") or (cls.masked and not line.items):
            raise cls.misused()
        seat = None if line.player is None else players.seat(line.player)
        try:
            shares = cls._share_out(cls.by_field(line.items))
            return cls(seat=seat, **{name: cls.spellings()[name].read(own, players) for name, own in shares})
        except Misuse:
            raise cls.misused() from None

    @classmethod
    def _share_out(cls, items: Items) -> list[tuple[str, Items]]:
        shares, used = [], 0
        for name, spelling in cls.spellings().items():
            span = spelling.span(items[used:])
            shares.append((name, items[used : used + span]))
            used += span
        if used != len(items):
            raise Misuse
        return shares

    def write(self, players: Players) -> Line:
        items = (
            item
            for name, spelling in self.spellings().items()
            for item in spelling.write(getattr(self, name), players)
        )
        return Line(self.verb, None if self.seat is None else players[self.seat], self.as_said(tuple(items)))

    def in_words(self, players: Players, is_secret: bool = False) -> str:
        """Without what only a reader knows, and with no item of a secret."""
        line, tag = self.write(players), getattr(self, "tag", "")
        what = "•••" if is_secret else ", ".join(item for item in line.items if item != tag)
        if self.saying:
            return self.saying.format(who=line.player or "the table", what=what)
        noun = line.verb.replace("-", " ")
        head = noun if line.player is None else f"{line.player}'s {noun}"
        return f"{head}: {what}" if what else head

    @classmethod
    def by_field(cls, items: Items) -> Items:
        """For a move that people do not say field by field: their items in the fields' order."""
        return items

    def as_said(self, items: Items) -> Items:
        """The reverse of `by_field`."""
        return items

    @property
    def named_seats(self) -> list[int]:
        """Every seat that the move names."""
        named = [
            seat for name, field in self.spellings().items() for seat in field.seats(getattr(self, name))
        ]
        return named if self.seat is None else [self.seat, *named]

    @property
    def owner(self) -> int | None:
        return self.seat if self.own_entry else None

    @classmethod
    def misused(cls) -> Refusal:
        return Refusal("syntax", f"write it like this: {cls.usage}")


class SeatMove(Move):
    who = "required"
    seat: int


class Arm(Move):
    verb = usage = "arm"


class End(Move):
    verb = usage = "end"


class RefereeMove(SeatMove):
    """About the buzzer: the match keeps it, and no game is told."""


def _milliseconds(text: str) -> int:
    digits = text.lower().removesuffix("ms").strip()
    return whole_number(digits, "a handicap in milliseconds", limits.HANDICAP_MS)


class Handicap(RefereeMove):
    """Milliseconds added to every press of this player."""

    verb, usage = "handicap", "handicap Ana: 150"
    nature = "statement"
    own_entry = False
    milliseconds: Annotated[int, One(_milliseconds)]


Finish = Literal["certain", "photo finish", "lot", "unconfirmed"]


class Race(RefereeMove):
    """The buzzer's verdict. The game's own move for the winner follows it."""

    verb, usage = "race", "race Ana: photo finish"
    pauses = True
    finish: Annotated[Finish, one_of("finish", get_args(Finish))]


class PassWin(RefereeMove):
    """The latest race's win goes to this player instead."""

    verb, usage = "pass-win", "pass-win Ben"
    saying = "the win passes to {who}"


class Leave(SeatMove):
    verb, usage = "leave", "leave Ana"
    saying = "{who} leaves"
    own_entry = False


def read_sum(items: Items) -> str:
    if len(items) > 1:
        raise Refusal("bad-number", "a comma in points is ambiguous: write 1000 or 1.5, or add with +")
    evaluate(items[0])
    return items[0]


def _sum_if_any(items: Items) -> str:
    return read_sum(items) if items else ""


class Join(Move):
    """A newcomer takes the next seat, or with a seat, a player who left comes back."""

    verb, usage = "join", "join Di, or with a starting score, join Di: 40"
    who, own_entry = "optional", False
    name: Annotated[str, One(checked_name)]
    start: Annotated[str, Several(_sum_if_any, lambda start: (start,) if start else (), least=0)] = ""

    @classmethod
    def read(cls, line: Line, players: Players) -> Self:
        if line.player is None:
            raise cls.misused()
        return cls.of(line.player, players, _sum_if_any(line.items))

    @classmethod
    def of(cls, name: str, players: Players, start: str = "") -> Self:
        return cls(seat=players.seat(name) if name in players else None, name=name, start=start)

    def write(self, players: Players) -> Line:
        return Line(
            self.verb,
            self.name if self.seat is None else players[self.seat],
            (self.start,) if self.start else (),
        )


class Points(SeatMove):
    """Adds points that were worked out at the table."""

    verb, usage = "points", "points Ana: 3+6-2"
    nature = "addition"
    working: Annotated[str, Several(read_sum, lambda working: (working,))]

    @property
    def points(self) -> float:
        return evaluate(self.working)

    def after(self, earlier: tuple["Points", ...]) -> tuple["Points", ...]:
        """For a game that could count the cards instead, and so has whole points."""
        if not isinstance(self.points, int):
            raise Refusal("bad-number", "this game's points are whole numbers")
        if len(earlier) >= limits.FIGURES:
            raise Refusal("limit", f"A round can have {limits.FIGURES} figures at most: correct one instead")
        return (*earlier, self)

    def line(self, number: int, beside_a_hand: bool) -> PadLine:
        return PadLine(number, ADJUSTMENT if beside_a_hand else WORKED_OUT, self.points)


def read_sum_or_nothing(items: Items) -> str:
    return NOTHING if fold(" ".join(items)) == NOTHING else read_sum(items)


class Figure(SeatMove):
    """What a whole hand is worth. It takes the place of the hand's cards, and later cards take its place."""

    verb, usage = "figure", "figure Ana: 26"
    nature = "statement"
    working: Annotated[str, Several(read_sum_or_nothing, lambda working: (working,))]

    @property
    def points(self) -> float | None:
        return None if self.working == NOTHING else evaluate(self.working)


class Tapped(SeatMove):
    """One card. Its tag keeps it from being counted twice. A game spells out which faces it has."""

    verb, usage = "card", "card Ana: QS, 04A1B2C3"
    nature = "statement"
    face: Annotated[str, One(lambda text: checked_name(text, "a card"))]
    tag: Tag
    typed: Annotated[bool, Flag("typed")] = False  # it is one that was entered by hand before


class TakenBack(SeatMove):
    """One card no longer counts; with no tag, a typed one. If a correction removed it, nothing changes."""

    verb, usage = "not-card", "not-card Ana: QS, 04A1B2C3"
    saying = "{who} takes back {what}"
    nature = "addition"
    face: Annotated[str, One(lambda text: checked_name(text, "a card"))]
    tag: OptionalTag = ""


class Done(SeatMove):
    """The player has handed in all that is asked for."""

    verb, usage = "done", "done Ana"
    saying = "{who} has handed in"
    nature = "statement"


class NotDone(SeatMove):
    """Another player has taken cards from this hand, so it must be handed in again."""

    verb, usage = "not-done", "not-done Ana"
    saying = "{who} must hand in again"
    nature, own_entry = "statement", False


class Drop(Move):
    """What is entered in the open round is left out."""

    verb = usage = "drop"


class Clash(Refusal):
    """The cards that others have entered leave too few. It names them, and is for them to hear too."""

    def __init__(self, message: str, holders: Iterable[str]) -> None:
        named = listed(holders)
        super().__init__("too-many", f"{message}, and {named}" if named else message)


class Incomplete(Refusal):
    """A blank would count as 0. `zeros` are the moves that would write so."""

    def __init__(self, message: str, zeros: tuple[Move, ...]) -> None:
        super().__init__("incomplete", message)
        self.zeros = zeros


COMMON_MOVES: tuple[type[Move], ...] = (Arm, End, Handicap, Race, PassWin, Leave, Join)
