"""The decks that are kept in the user's home, one JSON file each."""

import hashlib
import re
import sys
from collections.abc import Callable
from datetime import datetime
from functools import cache
from pathlib import Path

from companion.decks.csv_file import load_deck_file
from companion.decks.deck import Deck
from companion.files import about, load_json, save_json
from companion.home import Home
from scoring.players import checked_name
from scoring.refusal import Refusal, quoted
from scoring.words import fold, listed


@cache
def _say_once(text: str) -> None:
    print(text, file=sys.stderr)


class DeckStore:
    """A file that is no deck is named through `warn`, and passed by."""

    def __init__(self, home: Home, warn: Callable[[str], None] = _say_once) -> None:
        self._folder = home.decks
        self._warn = warn
        self._named: set[Path] = set()

    def decks(self, game: str | None = None) -> list[Deck]:
        """The one changed last comes first."""
        paths = self._folder.glob(f"{game or '*'}/*.json")
        found = [(path.stat().st_mtime, deck) for path in paths if (deck := self._readable(path))]
        return [deck for _, deck in sorted(found, key=lambda pair: -pair[0])]

    def named(self, game: str, name: str) -> Deck:
        """The stored deck, or a new and empty one of that name."""
        path = self.path(game, name)
        stored = self._readable(path) if path.is_file() else None
        return stored or Deck(game=game, name=checked_name(name, "a deck's name"))

    def usual(self, game: str) -> Deck:
        """The deck named after the game, or else the one changed last."""
        own = self.named(game, game)
        return next((deck for deck in self.decks(game) if not deck.is_empty), own) if own.is_empty else own

    def others(self, deck: Deck) -> list[Deck]:
        """Every stored deck of any game, but for this one."""
        return [other for other in self.decks() if (other.game, other.name) != (deck.game, deck.name)]

    def choose(self, game: str, choice: str | None) -> Deck:
        """What `--deck FILE|NAME` means."""
        if choice is None or (choice == game and not Path(choice).is_file()):
            return self.usual(game)
        with about(Path(choice)):
            is_file = Path(choice).exists()
        if is_file:
            return load_deck_file(game, Path(choice))
        if self.path(game, choice).is_file():
            return self._load(self.path(game, choice))
        stored = listed(quoted(deck.name) for deck in self.decks(game)) or "none"
        raise Refusal(
            "unknown-deck", f"{choice}: no such file, and no stored deck; for {game} there is {stored}"
        )

    def save(self, deck: Deck) -> None:
        path = self.path(deck.game, deck.name)
        if path.exists():
            self._set_aside_if_broken(path)
        save_json(path, deck)

    def _set_aside_if_broken(self, path: Path) -> None:
        """It may be hours of stickering and one stray comma."""
        try:
            load_json(path, Deck)
            if path not in self._named:
                return
        except Refusal as refusal:
            if refusal.code == "newer-format":
                raise
        aside = path.with_suffix(f".broken-{datetime.now():%Y%m%d-%H%M%S-%f}")
        with about(path):
            path.rename(aside)
        self._named.discard(path)
        self._warn(f"The broken deck file is kept as {aside}")

    def _readable(self, path: Path) -> Deck | None:
        try:
            return self._load(path)
        except Refusal as refusal:
            if path not in self._named:
                self._named.add(path)
                self._warn(f"Passed by a deck file that cannot be read: {refusal.message}")
            return None

    def _load(self, path: Path) -> Deck:
        deck = load_json(path, Deck)
        with about(path):
            return deck.checked()

    def path(self, game: str, name: str) -> Path:
        """A name is user's text, so only a plain one is used as a file's."""
        key = fold(name)
        plain = re.fullmatch(r"[a-z0-9][a-z0-9-]*", key)
        stem = key if plain else "_" + hashlib.sha256(key.encode(errors="replace")).hexdigest()[:16]
        return self._folder / game / f"{stem}.json"
