"""The registry of games. A game is imported when it is first asked for, which keeps every start quick."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

from scoring.words import Vocabulary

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
_NAMES = Vocabulary("game", {spelt: name for name in _CLASSES for spelt in (name, name.replace("-", " "))})


class _Registry(Mapping[str, "type[Game[Any]]"]):
    def __getitem__(self, name: str) -> "type[Game[Any]]":
        class_name = _CLASSES[name]
        game: type[Game[Any]] = getattr(import_module(f"{__name__}.{name.replace('-', '_')}"), class_name)
        return game

    def __iter__(self) -> Iterator[str]:
        return iter(_CLASSES)

    def __len__(self) -> int:
        return len(_CLASSES)


GAMES = _Registry()


def game_name(text: str) -> str:
    return _NAMES[text]


def find_game(text: str) -> "type[Game[Any]]":
    return GAMES[game_name(text)]
