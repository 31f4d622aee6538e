"""Photographs as one deck sees them: what its cards are called, what must be asked, and what it learns."""

import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from companion.camera.photo import Found, Lesson, Photo, Pictured
from companion.camera.questions import is_named_already, keeping_answers, which_cards
from companion.camera.worker import PhotoReader
from companion.decks.deck import Deck
from companion.decks.enrolment import describe_card
from companion.decks.faces import TaughtFace, TaughtFaces
from companion.decks.stickers import look_up
from companion.decks.store import DeckStore
from scoring.actions import Answers
from scoring.cards import Box, Card
from scoring.text import Refusal, plural

_ENOUGH_PICTURES = 3  # of one name, after which a right guess teaches nothing more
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

    def read(self, data: bytes, is_reviewed: bool = True) -> Photo:
        """A deck that has printed stickers, and has been taught nothing, goes by its stickers alone.

        Where the picture `is_reviewed`, the player sees for themselves whether a sticker was missed.
        """
        deck = self._deck()
        known = self.faces.in_box(deck.box)
        lesson = self._lesson(known)
        reading = self.reader.read(data, lesson if known or not deck.markers else None)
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
        needs_counting = bool(reading.spotted) and not lesson.is_complete
        if reading.sightings:  # a sticker hides part of a face, so mixed cards are easily miscounted
            needs_counting = bool(reading.spotted) or not is_reviewed
        return Photo(data, tuple(stickers), tuple(cards), needs_counting=needs_counting)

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
        named = which_cards(photo, index, self.box.census, partial(self.describe, ask=ask), ask)
        is_one = len(named) == 1
        named = [each for each in named if not is_named_already(photo, index, each, ask)]
        card = named[0] if named and is_one else None
        learnt_as, hindrance = self._learn_from_answer(photo, index, card, ask)
        taught = {face.card for face in self.faces.faces}
        answered = [
            pictured.answered(each, learnt_as, "" if each.face in taught else hindrance) for each in named
        ]
        is_stranger = pictured.state == "doubtful" and bool(named) and not pictured.is_named(card)
        photo = replace(
            photo,
            cards=(*photo.cards[:index], *(answered or [pictured.answered(None)]), *photo.cards[index + 1 :]),
            needs_counting=photo.needs_counting or is_stranger,
        )
        return (
            photo
            if photo.is_lesson or self.faces == before
            else keeping_answers(self.read(photo.data), photo)
        )

    def unlearn(self, cards: Iterable[Pictured]) -> None:
        """Forgets what their answers taught, since a wrong name would come back as a sure one."""
        if ids := {card.learnt_as for card in cards} - {""}:
            self.change(lambda stored: stored.without(ids))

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

    def _learn_from_answer(
        self, photo: Photo, index: int, card: Card | None, ask: Answers
    ) -> tuple[str, str]:
        """The picture's id, or why there is none. In play, the answer holds for this hand either way."""
        pictured = photo.cards[index]
        if pictured.learnt_as and pictured.is_named(card):
            return pictured.learnt_as, ""
        self.unlearn([pictured])
        if card and (photo.is_lesson or self._is_worth_learning(pictured, card)):
            try:
                return "".join(self._learn(photo, {index: card}, ask)), ""
            except Refusal as refusal:
                if photo.is_lesson or refusal.code not in ("poor-picture", "limit"):
                    raise
                return "", refusal.flaw if isinstance(refusal, _PoorPicture) else refusal.message
        if card and pictured.card and pictured.state == "sure" and not pictured.is_named(card):
            self._mends_a_lesson(pictured.taken_for, pictured.card.face, card, ask)
        return "", "not seen whole and apart"

    def _is_worth_learning(self, pictured: Pictured, card: Card) -> bool:
        has_enough = sum(face.card == card.face for face in self.faces.faces) >= _ENOUGH_PICTURES
        is_needless = pictured.is_named(card) and (has_enough or pictured.state != "doubtful")
        return pictured.is_whole and not is_needless

    def _mends_a_lesson(self, picture: str, taught_as: str, card: Card, ask: Answers) -> bool:
        question = f"This looks just like the picture of {taught_as}. Was that taught wrongly?"
        answers = {"Yes, rename that picture": True, "No, the two only look alike": False}
        if was_wrong := ask.choice(question, answers):
            self.change(partial(TaughtFaces.renaming, ids=[picture], card=card))
        return was_wrong

    def _learn(self, photo: Photo, cards: dict[int, Card], ask: Answers | None = None) -> list[str]:
        """The new pictures' ids. With somebody to `ask`, one that was taught wrongly can be put right."""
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
                    return []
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
        return [face.id for face in new]
