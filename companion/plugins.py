"""Games written in Python by other installed packages. Nothing is looked for until a name is not our own."""

from collections.abc import Callable, Mapping
from functools import cache
from inspect import isabstract
from typing import Any

from scoring.game import Game
from scoring.games import GAMES, find_game, plain_name
from scoring.refusal import Refusal

GROUP = "table_companion.games"
_FACTS = ("name", "title", "player_counts", "moves", "reminder")


@cache
def plugins() -> Mapping[str, Callable[[], Any]]:
    """By name, what loads each. None can take the place of a built-in game."""
    from importlib.metadata import entry_points

    return {
        point.name: point.load
        for point in entry_points(group=GROUP)
        if point.name not in GAMES and point.name == plain_name(point.name)
    }


def load_plugin(name: str) -> type[Game[Any]]:
    try:
        game = plugins()[name]()
    except (Exception, SystemExit) as fault:  # somebody else's code, which must block only its own game
        cause = f"{type(fault).__name__}: {fault}"
        raise Refusal("plugin", f"the package that has {name} cannot be loaded: {cause[:200]}") from None
    if not (isinstance(game, type) and issubclass(game, Game)) or isabstract(game):
        raise Refusal("plugin", f"the entry point {name} is not a complete Game class")
    if not all(hasattr(game, fact) for fact in _FACTS) or game.name != name:
        raise Refusal("plugin", f"the class of {name} must have that name, and {', '.join(_FACTS[1:])}")
    return game


def installed_game(name: str) -> type[Game[Any]]:
    """A built-in game, or another package's."""
    return load_plugin(name) if name not in GAMES and name in plugins() else find_game(name)
