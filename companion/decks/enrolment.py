"""Putting tags on a deck: which card comes next, what to ask of it, and what each tap does."""

import queue
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from companion.decks.deck import Deck
from companion.decks.mending import NeedsOther, StickerId, card_with, mended, sticker_name
from companion.decks.store import DeckStore
from hardware.device import Connected, Device, Disconnected, Remarked, Signal, TagArrived, TagUnusable
from hardware.drivers import driver_of
from hardware.pool import DevicePool
from scoring.actions import Answers
from scoring.cards import Card
from scoring.text import Refusal, plural


@dataclass(frozen=True)
class _Replacement:
    """Cards with one face look alike, so the lost tag is the one that is left when the others are tapped."""

    candidates: tuple[Card, ...]
    new_tag: str | None = None


@dataclass(frozen=True)
class _Exchange:
    """A tag is on a card like `right`, and the tag that was meant for that card is being looked for."""

    uid: str
    right: Card


@dataclass(frozen=True)
class _Step:
    """What undo turns back."""

    before: Deck
    after: Deck
    skipped: Counter[str]


class Enrolment:
    def __init__(self, deck_store: DeckStore, deck: Deck) -> None:
        self.deck = deck
        self._deck_store = deck_store
        self._skipped: Counter[str] = Counter()
        self._replacing: _Replacement | None = None
        self._exchange: _Exchange | None = None
        self._earlier: list[_Step] = []

    @property
    def wanted(self) -> str | None:
        """The kind of card to tap next."""
        counts = self.deck.tagged().counts()
        for kind, copies in self.deck.box.census.items():
            skipped = self._skipped[kind]
            # Where the rules do not count a kind's cards, a skip says that there are no more.
            is_done = counts[kind] + skipped >= copies if copies else skipped > 0
            if not is_done:
                return kind
        return None

    @property
    def printed_card(self) -> Card | None:
        """The card to tap next, if the deck knows it by its printed sticker already."""
        return None if self._marker is None else self.deck.find_marker(self._marker)

    @property
    def _marker(self) -> int | None:
        """Cards that look alike are told apart by their printed stickers, so that each counts once."""
        if (kind := self.wanted) is None:
            return None
        deck = self.deck
        markers = [card.marker for card in deck.cards if not card.uid and deck.box.kind(card) == kind]
        markers += [blank.marker for blank in deck.blanks if blank.kind == kind]
        in_order = sorted(marker for marker in markers if marker is not None)
        return next(iter(in_order[self._skipped[kind] :]), None)

    @property
    def replacing(self) -> bool:
        return self._replacing is not None

    @property
    def exchanging(self) -> bool:
        return self._exchange is not None

    @property
    def prompt(self) -> str:
        if self._exchange:
            wrong, right = card_with(self.deck, self._exchange.uid), self._exchange.right
            return f"Two stickers have changed places. Tap each {wrong.face} until one shows as {right.face}"
        if self._replacing:
            candidates, new_tag = self._replacing.candidates, self._replacing.new_tag
            left = plural(len(candidates) - bool(new_tag), "card")
            return f"Tap every {candidates[0].face}, the new sticker too: {left} to go"
        if (kind := self.wanted) is None:
            missing = sum(self.deck.tagged().missing().values())
            return f"Done, but for {plural(missing, 'skipped card')}" if missing else "The deck is complete"
        number = self.deck.tagged().counts()[kind] + self._skipped[kind] + 1
        which = "" if self._marker is None else f": the one with printed sticker {self._marker}"
        if copies := self.deck.box.census[kind]:
            return f"{kind}, {number} of {copies}{which}"
        return f"{kind}, number {number}{which} (skip when there are no more)"

    @property
    def progress(self) -> float:
        """By cards where their number is known; a kind with no known number counts as one."""
        counts, census = self.deck.tagged().counts(), self.deck.box.census
        done = sum(counts[kind] if copies else bool(self._skipped[kind]) for kind, copies in census.items())
        return done / sum(copies or 1 for copies in census.values())

    def check_unused(self, uid: str) -> None:
        if twin := self.deck.find(uid):
            printed = "" if twin.marker is None else f", whose printed sticker is {twin.marker}"
            raise Refusal("tag-used", f"That tag is already on {twin.face}{printed}: take another card")

    def add(self, card: Card, uid: str) -> None:
        self.check_unused(uid)
        if printed := self.printed_card:
            self._change(self.deck.without(printed.tag).with_card(printed.with_uid(uid)))
        else:
            self._change(self.deck.with_card(replace(card, uid=uid, marker=self._marker)))

    def skip(self) -> None:
        if self._replacing or self._exchange:
            self._replacing = self._exchange = None
        elif kind := self.wanted:
            self._earlier.append(_Step(self.deck, self.deck, self._skipped.copy()))
            self._skipped[kind] += 1

    def undo(self) -> None:
        """After a restart it goes on through the cards that were enrolled before."""
        self._replacing = self._exchange = None
        if not self._earlier and not self.deck.tagged().cards:
            raise Refusal("nothing-to-undo", "There is nothing to undo")
        step = (
            self._earlier[-1] if self._earlier else _Step(self._without_last_tag(), self.deck, self._skipped)
        )
        self._store(step.after, step.before)
        self._skipped = step.skipped
        del self._earlier[-1:]

    def _without_last_tag(self) -> Deck:
        last = self.deck.tagged().cards[-1]
        deck = self.deck.without(last.tag)
        return deck if last.marker is None else deck.with_card(replace(last, uid=""))

    def begin_replacing(self, like: Card) -> None:
        alike = (card for card in self.deck.tagged().cards if card.looks_like(like))
        self._replacing, self._exchange = _Replacement(tuple(alike)), None

    def tap_to_replace(self, uid: str) -> bool:
        """Whether the sticker is now replaced."""
        assert self._replacing is not None
        candidates, new_tag = self._replacing.candidates, self._replacing.new_tag
        if (known := self.deck.find(uid)) is None:
            new_tag = uid
        elif not known.looks_like(candidates[0]):
            self.check_unused(uid)
        elif candidates == (known,):
            self._replacing = None
            raise Refusal("tag-used", f"Every {known.face} still has its old sticker")
        candidates = tuple(card for card in candidates if card != known)
        self._replacing = _Replacement(candidates, new_tag)
        if new_tag and len(candidates) == 1:
            self._change(self.deck.without(candidates[0].tag).with_card(candidates[0].with_uid(new_tag)))
            self._replacing = None
        return self._replacing is None

    def ask_right_card(self, sticker: StickerId, ask: Answers) -> tuple[Card, Card | None]:
        """The card that it is on, and the one whose sticker it has changed places with, if that is asked."""
        wrong, box = card_with(self.deck, sticker), self.deck.box
        rest = self.deck.without(wrong.tag)
        kind = ask.word(
            f"The deck has {sticker_name(sticker)} on {wrong.face}. Where is it really?", box.census
        )
        if box.census[kind] is None or kind in rest.missing():
            return describe_card(rest, kind, ask), None
        looks = {card.face: card for card in rest.distinct_cards() if box.kind(card) == kind}
        right = ask.choice(f"Which {kind}?", looks) if len(looks) > 1 else next(iter(looks.values()))
        alike = [card for card in rest.cards if card.looks_like(right)]
        if len(alike) == 1 or (isinstance(sticker, str) and all(card.uid for card in alike)):
            return right, None  # if there are several, taps will find it
        names = {sticker_name(card.uid if card.marker is None else card.marker): card for card in alike}
        asked = "is on this card too" if isinstance(sticker, str) else "is on another card, or on none"
        return right, ask.choice(f"Which sticker for {right.face} {asked}?", names)

    def mend(self, sticker: StickerId, right: Card, other: Card | None = None) -> str:
        """What was done. Nothing yet, if it is left `exchanging`."""
        self._replacing = None
        try:
            done = mended(self.deck, sticker, right, other)
        except NeedsOther:
            if isinstance(sticker, int):
                raise
            self._exchange = _Exchange(sticker, right)
            return ""
        self._change(done.deck)
        self._exchange = None
        return done.said

    def tap_to_exchange(self, uid: str) -> str:
        assert self._exchange is not None
        tapped, exchange = card_with(self.deck, uid), self._exchange
        if tapped.looks_like(exchange.right):
            return self.mend(exchange.uid, exchange.right, tapped)
        return f"That one shows as {tapped.face}. Tap the next."

    def _change(self, deck: Deck) -> None:
        step = _Step(self.deck, deck, self._skipped.copy())
        self._store(step.before, step.after)
        self._earlier.append(step)

    def _store(self, before: Deck, after: Deck) -> None:
        """Refused or not, it goes on from what is stored, which another terminal may have changed."""
        try:
            self._deck_store.save_change(before, after)
        finally:
            self.deck = self._deck_store.stored_now(after) or self.deck


_LOST = "in place of a lost sticker"


def describe_card(deck: Deck, kind: str, ask: Answers) -> Card:
    """Where the rulebook lists the face, nothing is asked."""
    answers = {}
    for question in deck.box.questions(kind, deck.cards):
        text = f"{kind}: {question.text}"
        if question.choices:
            choices = {choice: choice for choice in question.choices}
            answers[question.key] = ask.choice(
                text, choices | {"Leave it open": ""} if question.optional else choices
            )
        else:
            answers[question.key] = ask.words(f"{text} (may be left empty)" if question.optional else text)
            if not answers[question.key] and not question.optional:
                raise Refusal("bad-name", "That needs an answer")
    return deck.box.answered(kind, answers, deck.cards)


def identify_tag(deck: Deck, uid: str, seen: Collection[str], ask: Answers) -> tuple[Card, str | None]:
    """The card that carries this tag, and the tag of the lost sticker that it replaces, if any.

    Of cards that look alike any may be the lost one, except those `seen` in this match. If the wrong one is
    dropped, it is unknown at its next tap and takes another's place in turn.
    """
    options: dict[str, str | Card] = {kind: kind for kind in deck.open_kinds()}
    options |= {
        f"{card.face}, with printed sticker {card.marker}": card for card in deck.cards if not card.uid
    }
    for card in deck.tagged().distinct_cards(seen):
        twin = f" ({', '.join(card.details.values())})" if f"{card.face}, {_LOST}" in options else ""
        options[f"{card.face}{twin}, {_LOST}"] = card
    choice = ask.choice(f"Which card has tag {uid}?", options)
    if isinstance(choice, Card):
        return choice.with_uid(uid), choice.tag
    return replace(describe_card(deck, choice, ask), uid=uid), None


def enrol_in_text(deck_store: DeckStore, deck: Deck, readers: Sequence[Device]) -> None:
    enrolment = Enrolment(deck_store, deck)
    signals: queue.SimpleQueue[Signal] = queue.SimpleQueue()
    pool = DevicePool(lambda _, signal: signals.put(signal), readers)
    is_typed = all(driver_of(reader).is_typed for reader in readers)
    try:
        while kind := enrolment.wanted:
            while is_typed and signals.empty():
                if number := input().strip():
                    pool.type_in(number)
            match signals.get():
                case Disconnected(problem) | TagUnusable(problem) | Remarked(problem):
                    print(problem, flush=True)
                case Connected():
                    print(enrolment.prompt, flush=True)
                case TagArrived(uid):
                    _take(enrolment, kind, uid)
    except EOFError:
        raise Refusal(
            "no-terminal", "This card needs a line on stdin; what was tapped so far is kept"
        ) from None
    finally:
        pool.close()


def _take(enrolment: Enrolment, kind: str, uid: str) -> None:
    try:
        enrolment.check_unused(uid)
        enrolment.add(enrolment.printed_card or _describe(enrolment.deck, kind), uid)
    except Refusal as refusal:
        print(refusal.message)
    print(enrolment.prompt, flush=True)


def _describe(deck: Deck, kind: str) -> Card:
    answers = {}
    for question in deck.box.questions(kind, deck.cards):
        choices = f" ({', '.join(question.choices)})" if question.choices else ""
        answers[question.key] = input(f"{question.text}{choices}\n").strip()
    return deck.box.answered(kind, answers, deck.cards)
