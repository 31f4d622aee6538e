"""A sticker that is on another card than the deck thinks. It is a tag's UID, or a printed one's number."""

from dataclasses import dataclass, replace

from companion.decks.deck import Deck
from scoring.cards import Card
from scoring.text import Refusal, listed

StickerId = str | int


@dataclass(frozen=True)
class Mended:
    deck: Deck
    said: str


class NeedsOther(Refusal):
    """Every card like the right one has its sticker, so one of those is on a wrong card too."""

    def __init__(self, face: str, candidates: list[Card]) -> None:
        numbers = listed((str(card.marker) for card in candidates if card.marker is not None), "or")
        super().__init__(
            "too-many",
            f"Every {face} has a sticker already, so one of theirs is on another card too"
            + (f": {numbers}" if numbers else ""),
        )


def sticker_name(sticker: StickerId) -> str:
    return f"sticker {sticker}" if isinstance(sticker, int) else f"tag {sticker}"


def card_with(deck: Deck, sticker: StickerId) -> Card:
    if card := deck.find_marker(sticker) if isinstance(sticker, int) else deck.find(sticker):
        return card
    raise Refusal("unknown-card", f"No card of this deck has {sticker_name(sticker)}")


def mended(deck: Deck, sticker: StickerId, right: Card, other: Card | None = None) -> Mended:
    """`right` is what the card shows. `other` is one like it, with whose sticker this changed places."""
    wrong, right = card_with(deck, sticker), deck.box.read(right)
    alike = [card for card in deck.cards if card != wrong and _shows(card, right)]
    if other is None:
        try:
            return _renamed(deck, sticker, wrong, right)
        except Refusal:
            if not alike:
                raise
        if len(alike) > 1:
            raise NeedsOther(right.face, alike)
        other = alike[0]
    if other not in alike:
        raise Refusal("unknown-card", f"The deck has that other sticker on {other.face}, not {right.face}")
    return _exchanged(deck, sticker, wrong, other)


def _shows(card: Card, right: Card) -> bool:
    return card.face == right.face and right.details.items() <= card.details.items()


def _renamed(deck: Deck, sticker: StickerId, wrong: Card, right: Card) -> Mended:
    card = replace(wrong, face=right.face, details=right.details)
    said = f"The deck now has {sticker_name(sticker)} on {card.face}"
    if card.uid and card.marker is not None:
        said += f", and {sticker_name(card.uid if isinstance(sticker, int) else card.marker)} with it"
    return Mended(deck.without(wrong.tag).with_card(card), f"{said}.")


def _exchanged(deck: Deck, sticker: StickerId, wrong: Card, other: Card) -> Mended:
    """Only stickers of this one kind: each card keeps the other kind, if it has both."""
    taken: StickerId | None
    if isinstance(sticker, int):
        cards = replace(wrong, marker=other.marker), replace(other, marker=wrong.marker)
        taken = other.marker
    else:
        cards = replace(wrong, uid=other.uid), replace(other, uid=wrong.uid)
        taken = other.uid or None
    deck = deck.without(wrong.tag).without(other.tag)
    for card in cards:
        if card.uid or card.marker is not None:
            deck = deck.with_card(replace(card, alias=""))  # an alias may be the other's marker by now
    rest = "" if taken is None else f", and {sticker_name(taken)} on {wrong.face}"
    return Mended(deck, f"The deck now has {sticker_name(sticker)} on {other.face}{rest}.")
