"""Printed stickers: which marker each card gets, and what a marker in a photograph is."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from companion.decks.deck import Blank, Deck
from companion.decks.enrolment import describe_card
from scoring import limits
from scoring.actions import Answers
from scoring.cards import Card
from scoring.text import Refusal, fold, quoted

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # in millimetres
_UNKNOWN_SIZE = 100  # stickers for a box whose rulebook does not count its cards


@dataclass(frozen=True)
class Label:
    """A sticker as it is printed. With no face, it may go on any card."""

    marker: int
    face: str
    uid: str = ""


@dataclass(frozen=True)
class Sticker:
    """A marker as one deck sees it: on one of its cards, on one yet to be named, another deck's, or none."""

    marker: int
    status: Literal["card", "blank", "foreign", "unknown"]
    text: str
    deck: str = ""  # the other deck's name


def with_stickers(deck: Deck, others: Iterable[Deck], size: int | None = None) -> Deck:
    """The deck with a marker for every card in a box of this size. Those that it has are kept."""
    box, free = deck.box, _free_markers(deck, others)
    if size is None and not deck.markers:
        # Whoever has enrolled cards that the rulebook does not count has shown how many there are.
        is_enrolled = any(box.census.get(box.kind(card)) is None for card in deck.cards)
        size = box.size or (0 if is_enrolled else _UNKNOWN_SIZE)
    for card in deck.cards:
        if card.marker is None:
            deck = deck.without(card.tag).with_card(replace(card, marker=next(free)))
    printed = Counter(blank.kind for blank in deck.blanks)
    for kind, missing in deck.missing().items():
        for _ in range(missing - printed[kind]):
            deck = deck.with_blank(Blank(next(free), kind))
    while None in box.census.values() and len(deck.markers) < (size or 0):
        deck = deck.with_blank(Blank(next(free)))
    return _settled(deck)


def _free_markers(deck: Deck, others: Iterable[Deck]) -> Iterator[int]:
    """Once every id is taken, those of other games come first: their cards are seldom on this table."""
    users: Counter[int] = Counter()
    for other in others:
        users.update(dict.fromkeys(other.markers, 100 if other.game == deck.game else 1))
    yield from sorted(set(range(limits.MARKERS)) - deck.markers, key=lambda marker: (users[marker], marker))
    raise Refusal("limit", f"a deck can have {limits.MARKERS} printed stickers at most")


def _settled(deck: Deck) -> Deck:
    """A sticker that was printed for a kind of card is that card, once nothing is left to ask."""
    for blank in deck.blanks:
        if _is_new_card(deck, blank) and not deck.box.questions(blank.kind, deck.cards):
            deck = deck.with_card(replace(deck.box.answered(blank.kind, {}, deck.cards), marker=blank.marker))
    return deck


def _is_new_card(deck: Deck, blank: Blank) -> bool:
    """Not if it might be on a card that the deck has come to know by its tag."""
    unmarked = (deck.box.kind(card) for card in deck.cards if card.marker is None)
    return blank.kind in deck.missing() and blank.kind not in unmarked


def labels_of(deck: Deck, only: Sequence[str] = ()) -> list[Label]:
    """By number. `only` picks some, by number or by face."""
    labels = [Label(card.marker, card.face, card.uid) for card in deck.cards if card.marker is not None]
    labels += [Label(blank.marker, blank.kind) for blank in deck.blanks]
    labels.sort(key=lambda label: label.marker)
    picked: set[Label] = set()
    for word in only:
        by_number = [label for label in labels if str(label.marker) == word.strip()]
        if not (found := by_number or [label for label in labels if fold(label.face) == fold(word)]):
            raise Refusal("unknown-card", f"The deck has no sticker with the number or face {quoted(word)}")
        picked.update(found)
    return [label for label in labels if label in picked or not only]


def look_up(marker: int, deck: Deck, others: Iterable[Deck]) -> Sticker:
    if card := deck.find_marker(marker):
        return Sticker(marker, "card", card.face)
    if blank := deck.find_blank(marker):
        return Sticker(marker, "blank", f"{blank.kind}, not named yet" if blank.kind else "not named yet")
    for other in others:
        if marker in other.markers:
            what = card.face if (card := other.find_marker(marker)) else "a card"
            return Sticker(marker, "foreign", f"{what} from another deck, {quoted(other.name)}", other.name)
    return Sticker(marker, "unknown", "in no deck")


def identify_sticker(deck: Deck, marker: int, ask: Answers) -> Card:
    """The card that carries this marker: a new one, or one that so far has only a tag."""
    blank = deck.find_blank(marker)
    options: dict[str, str | Card] = {kind: kind for kind in deck.open_kinds()}
    options |= {f"{card.face}, with tag {card.uid}": card for card in deck.cards if card.marker is None}
    if not options:
        raise Refusal("too-many", "Every card of this deck has its sticker")
    if blank and _is_new_card(deck, blank):
        return describe_card(deck, blank.kind, ask)
    choice = ask.choice(f"Which card has sticker {marker}?", options)
    return choice if isinstance(choice, Card) else describe_card(deck, choice, ask)


def with_named(deck: Deck, marker: int, card: Card) -> Deck:
    """Naming a sticker again corrects it."""
    if card.uid:  # the deck knew it by its tag
        deck = deck.without(card.tag)
    if old := deck.find_marker(marker):
        deck, card = deck.without(old.tag), replace(old, face=card.face, details=card.details)
        kind = deck.box.kind(deck.box.read(card))
        if deck.box.census.get(kind) and kind not in deck.missing():
            raise Refusal(
                "too-many",
                f"Every {kind} has a sticker already. If two have changed places, "
                "leave the match and run 'companion deck mend'",
            )
    return _settled(deck.with_card(replace(card, marker=marker)))
