"""All that a front end can ask of the table, who is asking, and how the table is to be run."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from random import Random
from time import perf_counter
from typing import Literal

from companion.camera.photo import Photo
from companion.table.events import Status
from firmware_bridge.events import Covered
from scoring.arbitration import TimedPress
from scoring.cards import Card
from scoring.match.log import Author
from scoring.match.occasions import Occasion
from scoring.text import Refusal
from scoring.views import Field

# Seconds, each scaled by `waits`.
PAUSE = 3.0  # after a race or a scored round, a press means neither "done" nor "next"
SECOND_PRESS = 1.0  # the press that arms the buzzer may bounce or be repeated
# So many presses in a row, each this soon after the last, bar a seat until it rests for that long.
MASHING_PRESSES, LET_GO = 3, 2.0


@dataclass(frozen=True)
class Options:
    waits: float = 1.0  # scales every pause and countdown
    gathers: bool = False  # whether a match that opens with a race waits until the table is ready
    keys: bool = False  # whether keys can stand in for buttons
    lots: Random = field(default_factory=Random)
    clock: Callable[[], float] = perf_counter


# The owner sits at the computer. A host may do as much, but for naming files and ports and typing notation.
Role = Literal["owner", "host", "player", "spectator"]


@dataclass(frozen=True)
class Sender:
    name: str
    role: Role = "owner"
    seat: int | None = None  # whose view it gets; None is the whole table's
    device: str = ""  # a phone's id; empty for the computer

    @property
    def may_judge(self) -> bool:
        return self.role in ("owner", "host")

    def author(self, serial: int = 0, speaking_for: int | None = None) -> Author:
        """What is entered for a player at the computer is that player's deed."""
        if self.role == "owner":
            return Author("computer" if speaking_for is None else speaking_for)
        return Author("host" if self.seat is None else self.seat, self.device, serial)


@dataclass(frozen=True)
class Enter:
    """A line of notation. Its number comes back in the event that answers it."""

    text: str
    line: int | None = None
    is_attended: bool = False  # somebody is there to count the cards of a photograph


@dataclass(frozen=True)
class PressKey:
    """A press with no clock, `at` a time of `time.perf_counter`."""

    seat: int
    at: float


@dataclass(frozen=True)
class TypedTag:
    """What a keyboard reader has typed. A table that has no such reader gains it, as a shared one."""

    text: str


@dataclass(frozen=True)
class Take:
    """The `occasion` is that of the view in which the offer was first touched; with none, it is now.

    A phone numbers its requests upwards, so that one which is sent again counts once.
    """

    offer: str
    answers: tuple[str, ...] = ()
    occasion: Occasion | None = None
    serial: int = 0


@dataclass(frozen=True)
class Export:
    format: str


@dataclass(frozen=True)
class PhoneChanged:
    """The phone at this seat is up or down, or with no status has given the seat up."""

    seat: int
    phone: str
    status: Status | None


@dataclass(frozen=True)
class PhonePressed:
    """A touch on a phone's button. It may come again, `retimed` by later pings."""

    seat: int
    key: int
    press: TimedPress
    retimed: bool = False


@dataclass(frozen=True)
class PhoneCovered:
    seat: int
    covered: Covered


@dataclass(frozen=True)
class CountPhoto:
    """The cards with these markers, and those `added` by their faces or by hand, as one entry."""

    seat: int
    markers: tuple[int, ...]
    added: tuple[Card, ...] = ()
    offer: str = ""  # that the player had open
    answers: tuple[str, ...] = ()  # to whether they are counted already, or another player's
    occasion: Occasion | None = None
    serial: int = 0


@dataclass(frozen=True)
class NameSticker:
    """It is answered like an offer, and accepted with the card's face as the text."""

    marker: int
    answers: tuple[str, ...] = ()


@dataclass(frozen=True)
class PhotoLine(Enter):
    """A `photo` line, once its file is read or refused."""

    _: KW_ONLY
    player: str | None
    photo: Photo | Refusal
    words: frozenset[str] = frozenset()  # after the file's name, which answer questions ahead
    answers: tuple[str, ...] | None = None  # None if there is nobody to ask


class OpenQuestions(Refusal):
    """About a photograph. The line may be sent again once they are answered."""

    def __init__(self, code: str, message: str, photo: Photo, again: PhotoLine) -> None:
        super().__init__(code, message)
        self.photo, self.again = photo, again


FromPhone = PhoneChanged | PhonePressed | PhoneCovered
What = Enter | PressKey | TypedTag | Take | Export | FromPhone | CountPhoto | NameSticker


@dataclass(frozen=True)
class Request:
    id: int
    sender: Sender
    what: What


@dataclass(frozen=True)
class Accepted:
    then: str = ""  # an offer to go on with
    text: str = ""  # an export, or a named sticker's card


Reply = Accepted | Field | Refusal


def check_allowed(sender: Sender, what: What) -> None:
    """Which offers a sender has is settled with its view."""
    if sender.role == "owner":
        allowed = True
    elif sender.role == "spectator":
        allowed = what == Export("bgstats")
    elif isinstance(what, PressKey | CountPhoto):
        allowed = sender.may_judge or what.seat == sender.seat
    elif isinstance(what, FromPhone):
        allowed = what.seat == sender.seat
    else:
        allowed = isinstance(what, Take | NameSticker) or (sender.may_judge and isinstance(what, Export))
    if not allowed:
        raise Refusal("not-allowed", f"That cannot be done from {sender.name}")
