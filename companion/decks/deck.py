"""A deck, and the checks that every card passes on its way in."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from companion.files import StoredFile
from hardware.uid import BadUid, parse_uid, reversed_uid, why_unusable
from scoring import limits
from scoring.cards import Box, Card
from scoring.games import find_game
from scoring.players import checked_name
from scoring.refusal import Refusal, quoted


class Deck(StoredFile):
    """A deck with no name was read from a file, and lives only with its match."""

    game: str
    name: str = ""
    cards: tuple[Card, ...] = ()
    lasting: tuple[str, ...] = ()  # lines that the table was asked once, such as colour pairs

    @property
    def box(self) -> Box:
        return find_game(self.game).box

    def find(self, uid: str) -> Card | None:
        """Readers disagree about a UID's byte order, so either will do."""
        return self._find_exactly(uid) or self._find_exactly(reversed_uid(uid))

    def _find_exactly(self, uid: str) -> Card | None:
        return next((card for card in self.cards if card.uid == uid), None)

    def counts(self) -> Counter[str]:
        return Counter(map(self.box.kind, self.cards))

    def distinct_cards(self, avoiding: Collection[str] = ()) -> list[Card]:
        """One card of each look, leaving out those with these tags."""
        cards = (card for card in self.cards if card.uid not in avoiding)
        return list({(card.face, *sorted(card.details.items())): card for card in cards}.values())

    def missing(self) -> dict[str, int]:
        counts = self.counts()
        return {kind: n - counts[kind] for kind, n in self.box.census.items() if n and n > counts[kind]}

    def with_card(self, card: Card) -> "Deck":
        box = self.box
        card = box.read(replace(card, uid=checked_uid(card.uid)))
        if len(self.cards) >= limits.DECK_CARDS:
            raise Refusal("limit", f"a deck can have {limits.DECK_CARDS:,} cards at most")
        if twin := self._find_exactly(card.uid):  # a stored deck may have two tags that mirror each other
            raise Refusal("tag-used", f"tag {card.uid} is already on {twin.face}")
        kind = box.kind(card)
        if (copies := box.census.get(kind)) and self.counts()[kind] >= copies:
            raise Refusal("too-many", f"one {kind} too many: the game has {copies}")
        box.check(card, self.cards)
        return self.model_copy(update={"cards": (*self.cards, card)})

    def without(self, uid: str) -> "Deck":
        return self.model_copy(update={"cards": tuple(card for card in self.cards if card.uid != uid)})

    def checked(self) -> "Deck":
        """A deck from disk, put through the same checks as one that is enrolled."""
        name = self.name and checked_name(self.name, "a deck's name")
        deck = Deck(game=find_game(self.game).name, name=name, lasting=self.lasting)
        for card in self.cards:
            deck = deck.with_card(card)
        return deck


def checked_uid(text: str) -> str:
    try:
        uid = parse_uid(text)
    except BadUid as fault:
        raise Refusal("bad-uid", f"{quoted(text)} is not a UID: {fault}") from None
    if reason := why_unusable(uid):
        raise Refusal("bad-uid", reason)
    return uid
