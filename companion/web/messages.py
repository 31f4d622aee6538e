"""All that a page may say. Its stamps are the milliseconds of its own clock."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from scoring import limits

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
    stamp: _Stamp


class Question(_Message):
    """It gets one reply. Sent again with the same id, it gets that reply again, and counts once."""

    id: str = Field(max_length=64)


class Sit(Question):
    """For a name that another phone holds, this asks the dashboard."""

    type: Literal["sit"]
    name: _Text


class Stand(Question):
    type: Literal["stand"]
    name: _Text


class TakeOffer(Question):
    type: Literal["take"]
    table: _Text
    seat: _Seat | None  # None from a host who has no seat
    offer: _Text
    answers: tuple[_Text, ...] = Field((), max_length=limits.CARD_COUNT + 10)


class AboutPhoto(Question):
    table: _Text
    seat: _Seat


class MissedCard(_Message):
    face: _Text
    details: dict[_Text, _Text]


class CountCards(AboutPhoto):
    type: Literal["count-cards"]
    markers: tuple[_Marker, ...] = Field(max_length=limits.MARKERS)
    added: tuple[MissedCard, ...] = Field((), max_length=limits.CARD_COUNT)
    offer: _Text = ""


class NameCard(AboutPhoto):
    type: Literal["name-card"]
    marker: _Marker
    answers: tuple[_Text, ...] = Field((), max_length=10)


class AddCard(AboutPhoto):
    """It only describes a card, for the page to send with the others."""

    type: Literal["add-card"]
    answers: tuple[_Text, ...] = Field((), max_length=10)


class Start(Question):
    """With no game, a rematch."""

    type: Literal["start"]
    table: _Text
    game: _Text | None = None
    players: tuple[_Text, ...] = Field((), max_length=64)


Message = Hello | Pong | Press | Sit | Stand | TakeOffer | CountCards | NameCard | AddCard | Start
_MESSAGES: TypeAdapter[list[Message]] = TypeAdapter(list[Annotated[Message, Field(discriminator="type")]])


def read_messages(data: str | bytes) -> list[Message]:
    """A JSON array of them. Anything else raises a ValueError."""
    return _MESSAGES.validate_json(data)
