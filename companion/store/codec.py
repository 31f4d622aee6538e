"""Log entries as the JSON that the store keeps."""

import json
from typing import Any

from scoring.game import Game
from scoring.log import Corrected, Entry, Played, Redone, Undone
from scoring.moves import Move


def encode(entry: Entry) -> str:
    data: dict[str, Any]
    match entry:
        case Played(move, follows, given):
            data = {"play": _move_data(move), "follows": follows, "given": given}
        case Corrected(target, replacement):
            data = {"correct": target, "with": replacement and _move_data(replacement)}
        case Undone(targets):
            data = {"undo": targets}
        case Redone(targets):
            data = {"redo": targets}
    return json.dumps(data, separators=(",", ":"))


def decode(game: Game[Any], text: str) -> Entry:
    """Raises ValueError, KeyError or Refusal for an entry that this release does not know."""
    match json.loads(text):
        case {"play": move, "follows": follows, "given": given}:
            return Played(_move(game, move), follows, given)
        case {"correct": target, "with": move}:
            return Corrected(target, move and _move(game, move))
        case {"undo": targets}:
            return Undone(tuple(targets))
        case {"redo": targets}:
            return Redone(tuple(targets))
    raise ValueError(text)


def _move_data(move: Move) -> dict[str, Any]:
    return {"verb": move.verb, **move.model_dump(mode="json")}


def _move(game: Game[Any], data: dict[str, Any]) -> Move:
    return game.verbs[data.pop("verb")].model_validate(data)
