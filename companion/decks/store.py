"""The decks that are kept in the user's home, one JSON file each."""

import hashlib
import re
from pathlib import Path

from companion.decks.csv_file import load_deck_file
from companion.decks.deck import Deck
from companion.files import about, load_json, save_json
from companion.home import Home
from scoring.players import checked_name
from scoring.refusal import Refusal, quoted
from scoring.words import fold, listed


class DeckStore:
    def __init__(self, home: Home) -> None:
        self._folder = home.decks

    def decks(self, game: str | None = None) -> list[Deck]:
        """The one changed last comes first."""
        paths = self._folder.glob(f"{game or '*'}/*.json")
        return [self._load(path) for path in sorted(paths, key=lambda path: -path.stat().st_mtime)]

    def named(self, game: str, name: str) -> Deck:
        """The stored deck, or a new and empty one of that name."""
        path = self._path(game, name)
        return (
            self._load(path) if path.is_file() else Deck(game=game, name=checked_name(name, "a deck's name"))
        )

    def usual(self, game: str) -> Deck:
        """The deck named after the game, or else the one changed last."""
        own = self.named(game, game)
        return own if own.cards else next((deck for deck in self.decks(game) if deck.cards), own)

    def choose(self, game: str, choice: str | None) -> Deck:
        """What `--deck FILE|NAME` means."""
        if choice is None or (choice == game and not Path(choice).is_file()):
            return self.usual(game)
        with about(Path(choice)):
            is_file = Path(choice).exists()
        if is_file:
            return load_deck_file(game, Path(choice))
        if self._path(game, choice).is_file():
            return self.named(game, choice)
        stored = listed(quoted(deck.name) for deck in self.decks(game)) or "none"
        raise Refusal(
            "unknown-deck", f"{choice}: no such file, and no stored deck; for {game} there is {stored}"
        )

    def save(self, deck: Deck) -> None:
        save_json(self._path(deck.game, deck.name), deck)

    def _load(self, path: Path) -> Deck:
        deck = load_json(path, Deck)
        with about(path):
            return deck.checked()

    def _path(self, game: str, name: str) -> Path:
        """A name is user's text, so only a plain one is used as a file's."""
        key = fold(name)
        plain = re.fullmatch(r"[a-z0-9][a-z0-9-]*", key)
        stem = key if plain else "_" + hashlib.sha256(key.encode(errors="replace")).hexdigest()[:16]
        return self._folder / game / f"{stem}.json"
