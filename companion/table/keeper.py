"""Changing the match: every change is checked, then committed, and only then told."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from companion.decks.deck import Deck
from companion.decks.shelf import DeckShelf
from companion.files import write_new
from companion.home import Home
from companion.store.journal import Journal
from companion.store.sitting import Sitting
from companion.table.events import Moved
from scoring.cards import Card
from scoring.entry import read_move
from scoring.log import Played
from scoring.match import Match
from scoring.refusal import Refusal


def begin_sitting(home: Home, match: Match, deck: Deck, places: tuple[int, ...]) -> Sitting:
    """A new match starts with what its deck remembers."""
    for line in _remembering_deck(DeckShelf(home), deck).lasting:
        with suppress(Refusal):
            match.play([read_move(match.game, line)], given=True)
    for move in match.game.box.opening(deck.cards):
        if move not in match.public_moves():
            match.play([move], given=True)
    return Sitting(match, deck, places)


def _remembering_deck(shelf: DeckShelf, deck: Deck) -> Deck:
    """A deck file is not ours to write to, so a stored deck remembers for it.

    That is the game's own, unless the file says things itself, which another box's memory might contradict.
    """
    if deck.name:
        return deck
    facts = repr(deck.box.opening(deck.cards)).encode()
    own = f"file-{hashlib.sha256(facts).hexdigest()[:8]}" if deck.box.opening(deck.cards) else deck.game
    return shelf.named(deck.game, own)


class Keeper:
    def __init__(self, home: Home, sitting: Sitting, warn: Callable[[str], None]) -> None:
        self.sitting = sitting
        self.pad = sitting.pad()
        self._warn = warn
        self._shelf = DeckShelf(home)
        self._journal = Journal(home, sitting, warn)
        self._lasting = self._lasting_lines()
        self._seen_entries = len(sitting.match.log.entries)

    @property
    def unsaved(self) -> str | None:
        return self._journal.fault

    def commit(self, line: int | None, said: str) -> Moved:
        self.pad = self.sitting.pad()
        saved = self._journal.commit(self.pad)
        entries = self.sitting.match.log.entries
        if any(not isinstance(e, Played) or e.move.lasting for e in entries[self._seen_entries :]):
            self._remember()
        self._seen_entries = len(entries)
        return Moved(self.pad, line, saved, said)

    def enrol(self, card: Card, replacing: str | None) -> None:
        deck = self.sitting.deck
        self.sitting.deck = (deck.without(replacing) if replacing else deck).with_card(card)
        self._journal.commit(self.pad)
        if deck.name:
            self._shelve(self.sitting.deck)

    def save_copy(self, path: str) -> str:
        if not path:
            raise Refusal("syntax", "write it like this: save: FILE")
        write_new(Path(path).expanduser() if path.startswith("~/") else Path(path), self.sitting.record())
        return f"Saved a copy as {path}"

    def close(self) -> None:
        self._journal.close()

    def _lasting_lines(self) -> tuple[str, ...]:
        match = self.sitting.match
        if not any(move.lasting for move in match.game.moves):
            return ()
        known = match.game.box.opening(self.sitting.deck.cards)
        moves = (step.move for step in match.steps if step.move.lasting and step.move not in known)
        lines = [str(move.write(match.game.players)) for move in moves]
        return tuple(reversed(dict.fromkeys(reversed(lines))))  # of equal lines, the last is in force

    def _remember(self) -> None:
        if (lines := self._lasting_lines()) != self._lasting:
            self._lasting = lines
            self.sitting.deck = self.sitting.deck.model_copy(update={"lasting": lines})
            self._shelve(
                _remembering_deck(self._shelf, self.sitting.deck).model_copy(update={"lasting": lines})
            )

    def _shelve(self, deck: Deck) -> None:
        try:
            self._shelf.save(deck)
        except Refusal as refusal:
            self._warn(f"The deck is changed for this match only: {refusal.message}")
