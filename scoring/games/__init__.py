"""The registry of built-in games. Each is loaded when it is first asked for, to keep every start quick."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from scoring.words import Vocabulary, fold

if TYPE_CHECKING:
    from scoring.game import Game

# Each package is named like its game, and exports this class.
_CLASSES = {
    "wheedle": "Wheedle",
    "whale-tale": "WhaleTale",
    "wheels-vs-doors": "WheelsVsDoors",
    "heap-of-trouble": "HeapOfTrouble",
    "any-game": "AnyGame",
}
_FILES = ("hearts", "crazy-eights", "oh-hell", "yatzy", "snap", "quiz")  # in sheet/shelf/
_NAMES = Vocabulary(
    "game", {spelt: name for name in (*_CLASSES, *_FILES) for spelt in (name, name.replace("-", " "))}
)
FindGame = Callable[[str], "type[Game[Any]]"]


class _Registry(Mapping[str, "type[Game[Any]]"]):
    def __getitem__(self, name: str) -> "type[Game[Any]]":
        if name in _FILES:
            return _shipped(name)
        class_name = _CLASSES[name]
        game: type[Game[Any]] = getattr(import_module(f"{__name__}.{name.replace('-', '_')}"), class_name)
        return game

    def __contains__(self, name: object) -> bool:
        return name in _CLASSES or name in _FILES

    def __iter__(self) -> Iterator[str]:
        return iter((*_CLASSES, *_FILES))

    def __len__(self) -> int:
        return len(_CLASSES) + len(_FILES)


GAMES = _Registry()


def game_name(text: str) -> str:
    return _NAMES[text]


def find_game(text: str) -> "type[Game[Any]]":
    return GAMES[game_name(text)]


def plain_name(text: str) -> str:
    """A title, or a file's name, as a game's: it is typed in commands, and names a folder."""
    return re.sub(r"[\W_]+", "-", fold(text).replace("'", "").replace("’", ""))[:60].strip("-") or "game"


def described_game(name: str, text: str) -> "type[Game[Any]]":
    """The game of a game file. Raises a Refusal, with its line, if the file has a mistake."""
    from scoring.games.sheet import sheet_game

    name = plain_name(name)
    return sheet_game(f"own-{name}" if name in (*_CLASSES, "standard") else name, text)


@cache
def _shipped(name: str) -> "type[Game[Any]]":
    """Package data is loaded as a module is, by the import system."""
    from pkgutil import get_data

    return described_game(name, (get_data(f"{__name__}.sheet", f"shelf/{name}.toml") or b"").decode())
