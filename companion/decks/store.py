"""The decks that are kept in the user's home, one JSON file each."""

import hashlib
import re
import sys
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

from companion.decks.csv_file import load_deck_file
from companion.decks.deck import Deck
from companion.decks.faces import FACES_SUFFIX, TaughtFaces, load_faces, save_faces
from companion.home import Home
from companion.home.files import about
from companion.home.settings import load_json, save_json
from companion.home.shelf import Shelf
from scoring.cards import STANDARD
from scoring.game import Game
from scoring.players import checked_name
from scoring.text import Refusal, fold, listed, quoted

GameOrName = type[Game[Any]] | str


@cache
def _say_once(text: str) -> None:
    print(text, file=sys.stderr)


class DeckStore:
    """A file that is no deck is named through `warn`, and passed by."""

    def __init__(self, home: Home, warn: Callable[[str], None] = _say_once) -> None:
        self._folder, self._shelf = home.decks, Shelf(home)
        self._warn = warn
        self._named: set[Path] = set()

    def empty(self, game: GameOrName) -> Deck:
        if isinstance(game, str):
            return Deck(game=game) if game == STANDARD else Deck.of(self._shelf.find(game))
        return Deck.of(game)

    def decks(self, game: GameOrName | None = None) -> list[Deck]:
        """The one changed last comes first."""
        empty = self.empty(game) if game else None
        paths = self._folder.glob(f"{empty.game if empty else '*'}/*.json")
        found = [(path.stat().st_mtime, deck) for path in paths if (deck := self._readable(path))]
        decks = [deck for _, deck in sorted(found, key=lambda pair: -pair[0])]
        return [deck.fitted_to(empty) for deck in decks] if empty else decks

    def named(self, game: GameOrName, name: str) -> Deck:
        """The stored deck, or a new and empty one of that name."""
        empty = self.empty(game)
        path = self.path(empty.game, name)
        stored = self._readable(path) if path.is_file() else None
        if stored:
            return stored.fitted_to(empty)
        return replace(empty, name=checked_name(name, "a deck's name"))

    def usual(self, game: GameOrName) -> Deck:
        """The deck named after the game, or else the one changed last."""
        own = self.named(game, self.empty(game).game)
        return next(filter(self._is_used, self.decks(game)), own) if not self._is_used(own) else own

    def _is_used(self, deck: Deck) -> bool:
        return not deck.is_empty or self.faces_path(deck).exists()

    def faces_path(self, deck: Deck) -> Path:
        """A deck that was read from a file has the faces of the one that is named after the game."""
        return self.path(deck.game, deck.name or deck.game).with_suffix(FACES_SUFFIX)

    def faces(self, deck: Deck) -> TaughtFaces:
        return load_faces(self.faces_path(deck))

    def save_faces(self, deck: Deck, faces: TaughtFaces) -> None:
        save_faces(self.faces_path(deck), faces)
        if not self.path(deck.game, name := deck.name or deck.game).exists():
            self.save(Deck(deck.game, name, census=deck.census))

    def is_printed_since(self, deck: Deck) -> bool:
        """Whether the stored deck has gained markers that this copy of it lacks."""
        stored = self.stored_now(deck)
        return stored is not None and not stored.markers <= deck.markers

    def stored_now(self, deck: Deck) -> Deck | None:
        path = self.path(deck.game, deck.name)
        stored = self._readable(path) if deck.name and path.is_file() else None
        return stored and stored.fitted_to(deck)

    def others(self, deck: Deck) -> list[Deck]:
        """Every stored deck of any game, but for this one."""
        return [other for other in self.decks() if (other.game, other.name) != (deck.game, deck.name)]

    def choose(self, game: GameOrName, choice: str | None) -> Deck:
        """What `--deck FILE|NAME` means."""
        empty = self.empty(game)
        if choice is None or (choice == empty.game and not Path(choice).is_file()):
            return self.usual(game)
        with about(Path(choice)):
            is_file = Path(choice).exists()
        if is_file:
            return load_deck_file(empty, Path(choice))
        if self.path(empty.game, choice).is_file():
            return self._load(self.path(empty.game, choice)).fitted_to(empty)
        stored = listed(quoted(deck.name) for deck in self.decks(game)) or "none"
        raise Refusal(
            "unknown-deck", f"{choice}: no such file, and no stored deck; for {empty.game} there is {stored}"
        )

    def save(self, deck: Deck) -> None:
        path = self.path(deck.game, deck.name)
        if path.exists():
            self._set_aside_if_broken(path)
        save_json(path, deck)

    def save_change(self, before: Deck, after: Deck) -> None:
        """For a copy that was read a while ago: whatever another terminal has stored since then stays."""
        if stored := self.stored_now(after):
            try:
                after = stored.with_change(before, after)
            except Refusal as clash:
                raise Refusal(
                    "stale", f"The stored deck was changed in another window, and {clash.message}"
                ) from None
        self.save(after)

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
