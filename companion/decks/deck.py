"""A deck, and the checks that every card passes on its way in."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, ClassVar

from companion.home.settings import StoredFile
from companion.home.shelf import installed_game
from hardware.uid import BadUid, parse_uid, reversed_uid, why_unusable
from scoring import limits
from scoring.cards import STANDARD, Box, Card, standard_box
from scoring.game import Game
from scoring.games import plain_name
from scoring.players import checked_name
from scoring.text import Refusal, fold, quoted


@dataclass(frozen=True)
class Blank:
    """A printed sticker whose card is not named yet. `kind` is what it was printed for, if anything."""

    marker: int
    kind: str = ""


@dataclass(frozen=True)
class Deck(StoredFile):
    """A deck with no name was read from a file, and lives only with its match."""

    newest_format: ClassVar[int] = 2
    most_values = limits.DECK_VALUES
    game: str
    name: str = ""
    cards: tuple[Card, ...] = ()
    lasting: tuple[str, ...] = ()  # lines that the table was asked once, such as colour pairs
    blanks: tuple[Blank, ...] = ()
    census: dict[str, int | None] | None = None  # a game file's own cards, so that the deck outlives the file

    @property
    def is_empty(self) -> bool:
        return not (self.cards or self.blanks)

    @property
    def markers(self) -> set[int]:
        marked = {card.marker for card in self.cards if card.marker is not None}
        return marked | {blank.marker for blank in self.blanks}

    @classmethod
    def of(cls, game: type[Game[Any]]) -> "Deck":
        """An empty one. Games that have the same cards share their decks."""
        if game.box.shared_as or game.game_file is None:
            return cls(game=game.box.shared_as or game.name)
        return cls(game=game.name, census=dict(game.box.census))

    @property
    def is_for_game_files(self) -> bool:
        return self.census is not None or self.game == STANDARD

    @property
    def box(self) -> Box:
        if self.census is not None:
            return _own_box(tuple(self.census.items()))
        return standard_box() if self.game == STANDARD else installed_game(self.game).box

    def fitted_to(self, empty: "Deck") -> "Deck":
        """Its game's file may have been edited since. No sticker is dropped for that."""
        if empty.census is None:
            return replace(self, game=empty.game, census=None)
        names = empty.box.names
        cards = tuple(
            replace(card, face=names[card.face]) if card.face in names else card for card in self.cards
        )
        census = dict(empty.census)
        for face, count in Counter(card.face for card in cards).items():
            copies = census.get(face, count)
            census[face] = copies and max(copies, count)
        return replace(self, game=empty.game, cards=cards, census=census)

    def find(self, uid: str) -> Card | None:
        """Readers disagree about a UID's byte order, so either will do."""
        return self._find_exactly(uid) or self._find_exactly(reversed_uid(uid))

    def _find_exactly(self, uid: str) -> Card | None:
        return next((card for card in self.cards if card.uid == uid), None)

    def find_marker(self, marker: int) -> Card | None:
        return next((card for card in self.cards if card.marker == marker), None)

    def find_blank(self, marker: int) -> Blank | None:
        return next((blank for blank in self.blanks if blank.marker == marker), None)

    def tagged(self) -> "Deck":
        """Only the cards that a reader knows."""
        return replace(self, cards=tuple(card for card in self.cards if card.uid))

    def counts(self) -> Counter[str]:
        return Counter(map(self.box.kind, self.cards))

    def distinct_cards(self, avoiding: Collection[str] = ()) -> list[Card]:
        """One card of each look, leaving out those with these tags."""
        cards = (card for card in self.cards if card.uid not in avoiding)
        return list({(card.face, *sorted(card.details.items())): card for card in cards}.values())

    def open_kinds(self) -> list[str]:
        """Those of which the box may hold a card that the deck lacks."""
        missing = self.missing()
        return [kind for kind, copies in self.box.census.items() if copies is None or kind in missing]

    def missing(self) -> dict[str, int]:
        counts = self.counts()
        return {kind: n - counts[kind] for kind, n in self.box.census.items() if n and n > counts[kind]}

    def with_card(self, card: Card) -> "Deck":
        box = self.box
        uid = checked_uid(card.uid) if card.uid or card.marker is None else ""
        card = replace(box.read(card), uid=uid, marker=card.marker, alias=card.alias)
        if card.marker is not None:
            self._check_marker(card.marker)
        if len(self.cards) >= limits.DECK_CARDS:
            raise Refusal("limit", f"a deck can have {limits.DECK_CARDS:,} cards at most")
        if uid and (twin := self._find_exactly(uid)):  # a stored deck may have two that mirror each other
            raise Refusal("tag-used", f"tag {card.uid} is already on {twin.face}")
        kind = box.kind(card)
        if (copies := box.census.get(kind)) and self.counts()[kind] >= copies:
            raise Refusal("too-many", f"one {kind} too many: the game has {copies}")
        box.check(card, self.cards)
        blanks = tuple(blank for blank in self.blanks if blank.marker != card.marker)
        return replace(self, cards=(*self.cards, card), blanks=blanks)

    def with_blank(self, blank: Blank) -> "Deck":
        self._check_marker(blank.marker)
        return replace(self, blanks=(*self.blanks, blank))

    def _check_marker(self, marker: int) -> None:
        read_marker(str(marker))
        if twin := self.find_marker(marker):
            raise Refusal("marker-used", f"marker {marker} is already on {twin.face}")

    def without(self, tag: str) -> "Deck":
        return replace(self, cards=tuple(card for card in self.cards if card.tag != tag))

    def with_change(self, before: "Deck", after: "Deck") -> "Deck":
        """Does here what was done to another copy of this deck. Refused if the two changes clash."""
        if self == before:
            return after
        gone = [card for card in before.cards if card not in after.cards]
        new = [card for card in after.cards if card not in before.cards and card not in self.cards]
        if new and (changed := [card for card in gone if card not in self.cards]):
            raise Refusal("stale", f"that {changed[0].face} has other stickers now")
        deck = replace(self, cards=tuple(card for card in self.cards if card not in gone))
        for card in new:
            deck = deck.with_card(card)
        blanks = (blank for blank in deck.blanks if blank in after.blanks or blank not in before.blanks)
        deck = replace(deck, blanks=tuple(blanks))
        for blank in after.blanks:
            if blank not in before.blanks and blank not in deck.blanks:
                deck = deck.with_blank(blank)
        if before.lasting == after.lasting:
            return deck
        theirs = (line for line in self.lasting if line not in (*before.lasting, *after.lasting))
        return replace(deck, lasting=(*theirs, *after.lasting))

    def checked(self) -> "Deck":
        """A deck from disk, put through the same checks as one that is enrolled."""
        name = self.name and checked_name(self.name, "a deck's name")
        game = checked_name(self.game) if self.is_for_game_files else installed_game(self.game).name
        if self.is_for_game_files and game != plain_name(game):
            raise Refusal("unknown-game", f"{quoted(game)} is no game's name")
        deck = Deck(game=game, name=name, lasting=self.lasting, census=self.census)
        for card in self.cards:
            deck = deck.with_card(card)
        for blank in self.blanks:
            deck = deck.with_blank(blank)
        return deck


def read_marker(text: str) -> int:
    """A spreadsheet may write 12 as 12.0 or 1.2E+01."""
    digits = fold(text).replace(",", ".")
    is_number = re.fullmatch(r"[0-9]+(\.[0-9]{1,2})?(e\+?0?[0-2])?", digits)
    if not (is_number and float(digits).is_integer() and float(digits) < limits.MARKERS):
        raise Refusal(
            "bad-marker", f"a marker is a number from 0 to {limits.MARKERS - 1}, not {quoted(text)}"
        )
    return int(float(digits))


@lru_cache(maxsize=16)
def _own_box(census: tuple[tuple[str, int | None], ...]) -> Box:
    return Box(dict(census))


def checked_uid(text: str) -> str:
    try:
        uid = parse_uid(text)
    except BadUid as fault:
        raise Refusal("bad-uid", f"{quoted(text)} is not a UID: {fault}") from None
    if reason := why_unusable(uid):
        raise Refusal("bad-uid", reason)
    return uid
