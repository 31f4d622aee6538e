"""The registry of games."""

from typing import Any

from scoring.game import Game
from scoring.games.any_game import AnyGame
from scoring.games.wheedle import Wheedle
from scoring.words import Vocabulary

_SHELF: tuple[type[Game[Any]], ...] = (
    Wheedle,
    AnyGame,
)
GAMES = {game.name: game for game in _SHELF}
_NAMES = Vocabulary("game", {game.title: game for game in _SHELF} | GAMES)


def find_game(name: str) -> type[Game[Any]]:
    return _NAMES[name]
