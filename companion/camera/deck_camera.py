"""Photographs as one deck sees them: what its cards are called, what must be asked, and what it learns."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import dist

from companion.camera.photo import Corners, Found, Lesson, Photo, Pictured, Point
from companion.camera.worker import PhotoReader
from companion.decks.deck import Deck
from companion.decks.enrolment import describe_card
from companion.decks.faces import TaughtFace, TaughtFaces
from companion.decks.stickers import look_up
from companion.decks.store import DeckStore
from scoring.actions import Answers
from scoring.cards import Box, Card
from scoring.text import Refusal, plural

LEAVE_OUT, _SEVERAL, _NO_MORE = "Leave it out", "Several cards", "No more"
_ENOUGH_PICTURES = 3  # of one name, after which a right guess teaches nothing more
_KINDS_IN_SIGHT = 12
_SAME_SPOT, _BESIDE = 0.5, 1.0
_ADVICE = {
    "blurred": ": hold the phone still, in good light",
    "too small": ": come closer, or lay out fewer cards",
}


class _PoorPicture(Refusal):
    def __init__(self, which: str, flaw: str) -> None:
        super().__init__("poor-picture", f"{which} is {flaw}{_ADVICE.get(flaw, '')}")
        self.flaw = flaw


class DeckCamera:
    """For any thread but the table's. The `box` is the game's, which may be smaller than a shared deck."""

    def __init__(self, store: DeckStore, deck: Callable[[], Deck], box: Box) -> None:
        self._store, self._deck, self.box = store, deck, box
        self.reader = PhotoReader()
        self.learnt_in_play: set[str] = set()
        self._changing = threading.Lock()

    @property
    def faces(self) -> TaughtFaces:
        return self._store.faces(self._deck())

    def read(self, data: bytes) -> Photo:
        """A deck that has printed stickers, and has been taught nothing, goes by its stickers alone."""
        deck = self._deck()
        known = self.faces.in_box(deck.box)
        reading = self.reader.read(data, self._lesson(known) if known or not deck.markers else None)
        has_strays = any(sighting.marker not in deck.markers for sighting in reading.sightings)
        if has_strays and self._store.is_printed_since(deck):
            raise Refusal(
                "new-stickers", "Stickers were printed while this match was open: leave it and resume"
            )
        others = self._store.others(deck) if has_strays else []
        stickers = (Found(each, look_up(each.marker, deck, others)) for each in reading.sightings)
        cards = (
            Pictured(each.corners, "doubtful", None, each.is_whole, is_rough=not each.is_whole)
            if each.guess is None
            else Pictured(
                each.corners,
                "sure" if each.is_sure else "doubtful",
                known[each.guess][1],
                each.is_whole,
                taken_for=known[each.guess][0].id,
            )
            for each in reading.spotted
        )
        return Photo(data, tuple(stickers), tuple(cards))

    def lay_out(self, data: bytes) -> Photo:
        """Cards that lie apart to be taught, in reading order, and none of them named yet."""
        if not (cards := self.reader.laid_out(data)):
            raise Refusal("no-cards", "no card was found. Lay the cards apart, on a table of another colour")
        return Photo(data, (), tuple(Pictured(corners, "doubtful") for corners in cards), is_lesson=True)

    def teach(self, photo: Photo, cards: Sequence[Card]) -> Photo:
        """All that are laid out, or none."""
        if len(photo.cards) != len(cards):
            raise Refusal(
                "card-count",
                f"this shows {plural(len(photo.cards), 'card')}, and not {len(cards)}. "
                "Lay them apart and wholly in view, on a table of another colour",
            )
        self._learn(photo, dict(enumerate(cards)))
        return replace(
            photo, cards=tuple(each.answered(card) for each, card in zip(photo.cards, cards, strict=True))
        )

    def answer(self, photo: Photo, index: int, ask: Answers) -> Photo:
        """Says what one card is. If that teaches a face, its copies in the photograph are then known too."""
        if not 0 <= index < len(photo.cards):
            raise Refusal("stale", "That card is not in the photograph")
        pictured, before = photo.cards[index], self.faces
        named = self._ask_about(pictured, ask, may_be_several=not photo.is_lesson)
        is_one = len(named) == 1
        named = [each for each in named if not _is_named_already(photo, index, each, ask)]
        card = named[0] if named and is_one else None
        hindrance = "not wholly in view"
        if card and photo.is_lesson:
            self._learn(photo, {index: card}, ask)
        elif card and self._is_worth_learning(pictured, card):
            hindrance = self._learn_in_play(photo, index, card, ask)
        elif card and pictured.card and pictured.state == "sure" and pictured.card.face != card.face:
            self._mends_a_lesson(pictured.taken_for, pictured.card.face, card, ask)
        taught = {face.card for face in self.faces.faces}
        answered = [pictured.answered(each, "" if each.face in taught else hindrance) for each in named]
        answered = answered or [pictured.answered(None)]
        photo = replace(photo, cards=(*photo.cards[:index], *answered, *photo.cards[index + 1 :]))
        return (
            photo
            if photo.is_lesson or self.faces == before
            else _keeping_answers(self.read(photo.data), photo)
        )

    def describe(self, kind: str, ask: Answers) -> Card:
        """What the taught faces say already, such as a species' colour, is not asked again."""
        deck = self._deck()
        known = (*deck.cards, *(card for _, card in self.faces.in_box(deck.box)))
        return describe_card(replace(deck, cards=tuple(card for card in known if card.details)), kind, ask)

    def change(self, changed: Callable[[TaughtFaces], TaughtFaces]) -> None:
        """The file is read afresh, since another terminal may have taught the deck too."""
        with self._changing:
            self._store.save_faces(self._deck(), changed(self.faces))

    def close(self) -> None:
        self.reader.close()

    def _lesson(self, known: Sequence[tuple[TaughtFace, Card]]) -> Lesson:
        is_listed = all(
            copies and not self.box.questions(kind, ()) for kind, copies in self.box.census.items()
        )
        return Lesson(
            tuple(card.face for _, card in known),
            tuple(face.picture for face, _ in known),
            is_complete=is_listed and set(self.box.census) <= {card.face for _, card in known},
            has_stickers=bool(self._deck().markers),
        )

    def _ask_about(self, pictured: Pictured, ask: Answers, may_be_several: bool) -> list[Card]:
        """Untaught cards that overlap can share one outline."""
        if pictured.card and pictured.state == "doubtful":
            answers = {"Yes, it is": [pictured.card], "No, it is another card": None, LEAVE_OUT: []}
            if (answer := ask.choice(f"Is this {pictured.card.face}?", answers)) is not None:
                return answer
        others = [_SEVERAL, LEAVE_OUT] if may_be_several else [LEAVE_OUT]
        kind = ask.word("Which card is this?", self._kinds_and(others))
        if kind != _SEVERAL:
            return [] if kind == LEAVE_OUT else [self.describe(kind, ask)]
        cards = [self.describe(ask.word("Which is the first of them?", self.box.census), ask)]
        while (kind := ask.word(f"And card {len(cards) + 1}?", self._kinds_and([_NO_MORE]))) != _NO_MORE:
            cards.append(self.describe(kind, ask))
        return cards

    def _kinds_and(self, others: list[str]) -> list[str]:
        """After a long list, they would be out of sight."""
        kinds = list(self.box.census)
        return others + kinds if len(kinds) > _KINDS_IN_SIGHT else kinds + others

    def _is_worth_learning(self, pictured: Pictured, card: Card) -> bool:
        is_as_guessed = pictured.card is not None and pictured.card.face == card.face
        has_enough = sum(face.card == card.face for face in self.faces.faces) >= _ENOUGH_PICTURES
        return pictured.is_whole and not (is_as_guessed and (has_enough or pictured.state != "doubtful"))

    def _learn_in_play(self, photo: Photo, index: int, card: Card, ask: Answers) -> str:
        """The answer holds for this hand even if the picture cannot be kept. Returns why not."""
        try:
            self._learn(photo, {index: card}, ask)
        except _PoorPicture as poor:
            return poor.flaw
        except Refusal as refusal:
            if refusal.code != "limit":
                raise
            return refusal.message
        return ""

    def _mends_a_lesson(self, picture: str, taught_as: str, card: Card, ask: Answers) -> bool:
        question = f"This looks just like the picture of {taught_as}. Was that taught wrongly?"
        answers = {f"Yes, that is {card.face}": True, "No, the two only look alike": False}
        if was_wrong := ask.choice(question, answers):
            self.change(partial(TaughtFaces.renaming, ids=[picture], card=card))
        return was_wrong

    def _learn(self, photo: Photo, cards: dict[int, Card], ask: Answers | None = None) -> None:
        """With somebody to `ask`, a picture that was taught under another name can be put right."""
        known = self.faces.in_box(self._deck().box)
        named = [(card.face, photo.cards[index].corners) for index, card in cards.items()]
        cutouts = self.reader.cut_out(photo.data, named, self._lesson(known))
        faces = [face for face, _ in known]
        faces += [
            TaughtFace(card.face, cutout.picture, dict(card.details))
            for card, cutout in zip(cards.values(), cutouts, strict=True)
        ]
        new: list[TaughtFace] = []
        for (index, card), cutout, face in zip(cards.items(), cutouts, faces[len(known) :], strict=True):
            twin = None if cutout.twin is None else faces[cutout.twin]
            which = f"card {index + 1}, {card.face}," if len(cards) > 1 else "this card"
            if twin and twin.card != card.face and ask:
                if self._mends_a_lesson(twin.id, twin.card, card, ask):
                    return
            elif twin and twin.card != card.face:
                raise Refusal(
                    "looks-alike",
                    f"{which} looks just like {twin.card}. If that is wrong, rename or forget it first",
                )
            elif twin:
                continue
            if cutout.flaw:
                raise _PoorPicture(which, cutout.flaw)
            if cutout.is_misshapen and not photo.is_lesson:  # in a lesson, the cards lie apart
                raise _PoorPicture(which, "not shaped like one card")
            new.append(face)
        if not photo.is_lesson:
            self.learnt_in_play |= {face.id for face in new}
        if new:
            self.change(lambda stored: stored.adding(new))


def _middle(corners: Corners) -> Point:
    return sum(x for x, _ in corners) / 4, sum(y for _, y in corners) / 4


def _apart(one: Corners, other: Corners) -> float:
    """In diagonals of the larger."""
    return dist(_middle(one), _middle(other)) / max(dist(each[0], each[2]) for each in (one, other))


def _is_named_already(photo: Photo, index: int, card: Card, ask: Answers) -> bool:
    """An untaught card can get two outlines. One that is not whole may lie well beside it."""
    own = photo.cards[index]
    is_there = any(
        other.state in ("sure", "answered")
        and other.card
        and other.card.face == card.face
        and _apart(own.corners, other.corners) < (_SAME_SPOT if own.is_whole and other.is_whole else _BESIDE)
        for other in photo.cards[:index] + photo.cards[index + 1 :]
    )
    question = f"{card.face} is counted at this spot already. Is this the same card?"
    return is_there and ask.choice(question, {"Yes, count it once": True, "No, there are two": False})


def _keeping_answers(fresh: Photo, old: Photo) -> Photo:
    """Cards are known again by where they lie."""
    cards = list(fresh.cards)
    for answered in (each for each in old.cards if each.state in ("answered", "left out")):
        away = {
            i: dist(_middle(each.corners), _middle(answered.corners))
            for i, each in enumerate(cards)
            if each.state in ("sure", "doubtful")
        }
        nearest = min(away, key=away.__getitem__, default=None)
        reach = dist(answered.corners[0], answered.corners[2]) * (0.35 if answered.is_rough else 0.08)
        if nearest is not None and away[nearest] < reach:
            cards[nearest] = answered
        else:
            cards.append(answered)
    return replace(fresh, cards=tuple(cards))
