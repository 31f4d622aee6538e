"""A game's panel is the module named like its package, with a class `GamePanel`."""

from importlib import import_module
from importlib.util import find_spec

from companion.dashboard.panels.base import Panel


def panel_for(game: str) -> type[Panel]:
    module = f"{__name__}.{game.replace('-', '_')}"
    panel: type[Panel] = import_module(module).GamePanel if find_spec(module) else Panel
    return panel
