"""What a move is, and the moves that every game shares."""

from typing import Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict

from scoring import limits
from scoring.notation import Line
from scoring.players import Players
from scoring.refusal import Refusal
from scoring.words import Vocabulary, whole_number

Items = tuple[str, ...]


class Move(BaseModel):
    """A frozen value that reads and writes one line. Its verb and field names are a stored format."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    verb: ClassVar[str]
    usage: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]] = ()
    who: ClassVar[Literal["nobody", "optional", "required"]] = "nobody"
    # For three seconds after this move a press means neither "done" nor "next".
    pauses: ClassVar[bool] = False
    # A fact about the box, not the match: remembered with the deck and replayed at the next start.
    lasting: ClassVar[bool] = False
    # The entry line masks this move's items while they are typed.
    masked: ClassVar[bool] = False

    seat: int | None = None

    @classmethod
    def read(cls, line: Line, players: Players) -> Self:
        if cls.who == ("required" if line.player is None else "nobody"):
            raise cls.misused()
        seat = None if line.player is None else players.seat(line.player)
        return cls(seat=seat, **cls.read_items(line.items, players))

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        """The move's own fields, from the items after the colon."""
        if items:
            raise cls.misused()
        return {}

    def write_items(self, players: Players) -> Items:
        return ()

    def write(self, players: Players) -> Line:
        return Line(self.verb, None if self.seat is None else players[self.seat], self.write_items(players))

    @property
    def owner(self) -> int | None:
        """The seat whose long press, or `undo NAME`, takes this back."""
        return self.seat

    @classmethod
    def misused(cls) -> Refusal:
        return Refusal("syntax", f"write it like this: {cls.usage}")

    @classmethod
    def only(cls, items: Items) -> str:
        if len(items) != 1:
            raise cls.misused()
        return items[0]


class SeatMove(Move):
    who = "required"
    seat: int


class Arm(Move):
    verb = usage = "arm"


class End(Move):
    verb = usage = "end"


class RefereeMove(SeatMove):
    """About the buzzer: the match keeps it, and no game is told."""


class Handicap(RefereeMove):
    """Milliseconds added to every press of this player."""

    verb, usage = "handicap", "handicap Ana: 150"
    milliseconds: int

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        text = cls.only(items).lower().removesuffix("ms").strip()
        return {"milliseconds": whole_number(text, "a handicap in milliseconds", limits.HANDICAP_MS)}

    def write_items(self, players: Players) -> Items:
        return (str(self.milliseconds),)

    @property
    def owner(self) -> None:
        return None


Finish = Literal["certain", "photo finish", "lot", "unconfirmed"]
_FINISHES: Vocabulary[Finish] = Vocabulary(
    "finish",
    {"certain": "certain", "photo finish": "photo finish", "lot": "lot", "unconfirmed": "unconfirmed"},
)


class Race(RefereeMove):
    """The buzzer's verdict. The game's own move for the winner follows it."""

    verb, usage = "race", "race Ana: photo finish"
    pauses = True
    finish: Finish

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        return {"finish": _FINISHES[cls.only(items)]}

    def write_items(self, players: Players) -> Items:
        return (self.finish,)


class PassWin(RefereeMove):
    """The latest race's win goes to this player instead."""

    verb, usage = "pass-win", "pass-win Ben"


COMMON_MOVES: tuple[type[Move], ...] = (Arm, End, Handicap, Race, PassWin)
