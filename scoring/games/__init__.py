"""The registry of games."""

from typing import Any

from scoring.game import Game
from scoring.games.any_game import AnyGame
from scoring.games.heap_of_trouble import HeapOfTrouble
from scoring.games.whale_tale import WhaleTale
from scoring.games.wheedle import Wheedle
from scoring.games.wheels_vs_doors import WheelsVsDoors
from scoring.words import Vocabulary

_SHELF: tuple[type[Game[Any]], ...] = (
    Wheedle,
    WhaleTale,
    WheelsVsDoors,
    HeapOfTrouble,
    AnyGame,
)
# WORK IN PROGRESS, never committed: picks up each new game as soon as its package has an __init__.py.
for _package, _class in (("whale_tale", "WhaleTale"), ("wheels_vs_doors", "WheelsVsDoors"), ("heap_of_trouble", "HeapOfTrouble")):  # fmt: skip  # noqa: E501
    if _found := getattr(__import__(f"scoring.games.{_package}", fromlist=["_"]), _class, None):
        _SHELF = (*_SHELF[:-1], _found, _SHELF[-1])
GAMES = {game.name: game for game in _SHELF}
_NAMES = Vocabulary("game", {game.title: game for game in _SHELF} | GAMES)


def find_game(name: str) -> type[Game[Any]]:
    return _NAMES[name]
