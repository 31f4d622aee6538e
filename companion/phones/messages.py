"""All that a page may say, and all that it is told. page/types.js has the shapes."""

from collections.abc import Mapping, Sequence
from time import perf_counter
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter
from pydantic_core import to_json

from companion.colours import SEATS, SHADES
from companion.library import Outcome
from companion.qr_codes import qr_code
from companion.table import events
from companion.table.events import Snapshot
from companion.table.requests import Accepted, Reply
from scoring import limits
from scoring.match.occasions import Occasion
from scoring.pad import Pad
from scoring.text import Refusal, capitalised

_Stamp = Annotated[float, Field(ge=0, le=1e12)]
_Seat = Annotated[int, Field(ge=0, le=255)]
_Marker = Annotated[int, Field(ge=0, lt=limits.MARKERS)]
_Text = Annotated[str, Field(max_length=limits.LINE_LENGTH)]


class _Message(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True)


class Hello(_Message):
    type: Literal["hello"]
    secret: str = Field(min_length=16, max_length=64)
    lost_touch: bool = False  # its button was touched just now, while the line was down


class Pong(_Message):
    type: Literal["pong"]
    number: int
    stamp: _Stamp


class Press(_Message):
    type: Literal["press"]
    table: _Text
    seat: _Seat
    stamp: _Stamp | None  # None if the browser gave nonsense for the time of the touch


class Question(_Message):
    """It gets one reply. Sent again with the same id, it gets that reply again, and counts once."""

    id: str = Field(max_length=64)


class Sit(Question):
    """For a name that another phone holds, this asks the host."""

    type: Literal["sit"]
    name: _Text


class Stand(Question):
    type: Literal["stand"]
    name: _Text


class Entry(Question):
    """It may change the match, and may come long after it was made, even after a restart."""

    occasion: Occasion | None = None
    serial: int = Field(0, ge=0, lt=2**53)
    answers: tuple[_Text, ...] = Field((), max_length=limits.CARD_COUNT + 10)


class TakeOffer(Entry):
    type: Literal["take"]
    table: _Text
    seat: _Seat | None  # None from a host who has no seat
    offer: _Text


class CardByName(_Message):
    face: _Text
    details: dict[_Text, _Text]


class CountCards(Entry):
    type: Literal["count-cards"]
    table: _Text
    seat: _Seat | None
    holder: _Seat  # of the cards
    markers: tuple[_Marker, ...] = Field(max_length=limits.MARKERS)
    added: tuple[CardByName, ...] = Field((), max_length=limits.CARD_COUNT)
    offer: _Text = ""


class NameCard(Question):
    type: Literal["name-card"]
    table: _Text
    seat: _Seat | None
    marker: _Marker
    answers: tuple[_Text, ...] = Field((), max_length=10)


class AboutFaces(Question):
    """The camera answers it, and the match does not change."""

    table: _Text
    seat: _Seat | None
    answers: tuple[_Text, ...] = Field((), max_length=10)


class AddCard(AboutFaces):
    """It only describes a card, for the page to send with the others."""

    type: Literal["add-card"]


class NameFace(AboutFaces):
    type: Literal["name-face"]
    photo: _Text
    index: int


class DropPhoto(AboutFaces):
    type: Literal["drop-photo"]
    photo: _Text


class TeachInOrder(AboutFaces):
    type: Literal["teach-in-order"]
    photo: _Text
    kinds: tuple[_Text, ...] = Field(max_length=limits.CARD_KINDS)


class ChangeFace(AboutFaces):
    type: Literal["change-face"]
    face: _Text


_Names = Annotated[tuple[_Text, ...], Field(max_length=limits.PLAYERS)]


class Decide(Question):
    """Whether the phone that asks for this name gets it."""

    type: Literal["decide"]
    name: _Text
    granted: bool


class Unseat(Question):
    type: Literal["unseat"]
    name: _Text


class MakeHost(Question):
    type: Literal["make-host"]
    name: _Text


class Invite(Question):
    """Whether the big screen shows the joining code."""

    type: Literal["invite"]
    on: bool


class Wish(Question):
    """Something that the host wants of the shelf or the history."""


class Catalogue(Wish):
    type: Literal["catalogue"]


class Start(Wish):
    """A game, a stored match to `resume`, or with neither a rematch."""

    type: Literal["start"]
    table: _Text
    game: _Text | None = None
    title: _Text = ""
    players: _Names = ()
    rules: _Names = ()
    highest_wins: bool | None = None  # for the plain pad
    play_to: int = Field(0, ge=0, le=limits.POINTS)
    resume: _Text | None = None


class LogResult(Wish):
    type: Literal["log-result"]
    outcome: Outcome


class Browse(Wish):
    """`words` narrow a list, or name the play."""

    type: Literal["browse"]
    what: Literal["plays", "play", "statistics", "nothing"]
    words: _Text = ""
    for_all: bool = False


Seating = Sit | Stand | Decide | Unseat | MakeHost
Message = (
    Hello
    | Pong
    | Press
    | Seating
    | Invite
    | TakeOffer
    | CountCards
    | NameCard
    | AddCard
    | NameFace
    | DropPhoto
    | TeachInOrder
    | ChangeFace
    | Catalogue
    | Start
    | LogResult
    | Browse
)
_MESSAGES: TypeAdapter[list[Message]] = TypeAdapter(list[Annotated[Message, Field(discriminator="type")]])


def read_messages(data: str | bytes) -> list[Message]:
    """A JSON array of them. Anything else raises a ValueError."""
    return _MESSAGES.validate_json(data)


Parts = Mapping[str, str]  # each a JSON text, and sent only when it has changed
_ROUNDS_SENT = 100
_PLOT_POINTS = 200


def encode(value: object) -> str:
    return to_json(value).decode()


def welcome() -> str:
    return encode({"type": "welcome", "looks": SEATS, "shades": SHADES, "now": perf_counter()})


def table_parts(shown: Snapshot) -> Parts:
    parts = {
        "game": shown.game,
        "scene": shown.scene,
        "task": shown.task,
        "blocks": shown.view.blocks,
        "offers": shown.view.offers,
        "pad": _pad(shown.pad, shown.game.highest_wins),
        "seats": [
            {"name": seat.name, "barred": seat.barred, "phone": seat.phone and seat.phone.state}
            for seat in shown.seats
        ],
        "race": {
            "armed": shown.armed,
            "guarded": shown.guarded,
            "asking": shown.asking,
            "verdict": _verdict(shown),
            "contends": shown.contends,
        },
        "occasion": shown.occasion,
        "cards_entered": shown.cards_entered,
        "countdown": shown.countdown_ends,
        "photo_subject": shown.photo_subject,
        "photos_for_others": shown.photos_for_others,
        "unsaved": shown.unsaved is not None,
        "changes_asked": shown.changes_asked,
        "progress": _thinned(shown.progress),
    }
    return {name: encode(part) for name, part in parts.items()}


def news(batch: Sequence[events.Event]) -> str | None:
    """What has just happened. A warning may name the owner's files, so it stays on the dashboard."""
    text, ruled, alarm = None, False, False
    for event in batch:
        match event:
            case events.Ruled():
                ruled = True
            case events.Moved(said=said):
                text = said or text or ""
            case events.Noted(note, warning=False):
                text, alarm = note, alarm or event.alarm
    if text is None and not ruled:
        return None
    return encode({"type": "news", "text": text or "", "ruled": ruled} | ({"alarm": True} if alarm else {}))


def refusal_news(refusal: Refusal) -> str:
    return encode({"type": "news", "text": capitalised(refusal.message), "ruled": False})


def reply_to(question: str, reply: Reply) -> str:
    answer: dict[str, object]
    if isinstance(reply, Refusal):
        answer = {"refusal": {"code": reply.code, "message": capitalised(reply.message)}}
    elif isinstance(reply, Accepted):
        answer = {"next": reply.then}
    else:
        answer = {"field": reply}
    return reply_with(question, **answer)


def reply_with(question: str, **answer: object) -> str:
    return encode({"type": "reply", "id": question, **answer})


def code_rows(link: str) -> list[str]:
    """A QR code's modules, as 0 and 1."""
    return ["".join(map(str, row)) for row in qr_code(link).matrix]


def _thinned(progress: Sequence[object]) -> Sequence[object]:
    """Counted from the end, so that the plot always ends at the totals."""
    step = 1 + len(progress) // _PLOT_POINTS
    return progress[::-step][::-1]


def _pad(pad: Pad, highest_wins: bool) -> dict[str, object]:
    rounds = list(pad.rounds().items())[-_ROUNDS_SENT:]
    return {
        "totals": pad.totals,
        "finished": pad.finished,
        "winners": pad.winning_seats,
        "result": pad.result,
        "tie_break": pad.tie_break,
        "places": pad.places(highest_wins),
        "warnings": pad.warnings[-_ROUNDS_SENT:],
        "rounds": [{"number": number, "lines": lines} for number, lines in rounds],
    }


def _verdict(shown: Snapshot) -> dict[str, object] | None:
    if (verdict := shown.verdict) is None:
        return None
    return {
        "first": verdict.first,
        "certain": verdict.certain,
        "finish": verdict.finish,
        "margin": events.margin(shown.names, verdict),
        "order": [{"seat": each.seat, "behind_ms": round(each.behind * 1000)} for each in verdict.order],
    }
