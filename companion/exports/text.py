"""The pad as plain text."""

from scoring.games import find_game
from scoring.pad import Pad


def pad_text(pad: Pad) -> str:
    game = find_game(pad.game)
    lines = [f"{game.title}: {pad.result}"]
    for player in pad.players:
        lines += ["", f"{player.name}: {player.total}"]
        lines += [
            f"  {game.round_word} {line.round:<2} {line.points:+5}  {line.label}" for line in player.lines
        ]
    if pad.warnings:
        lines += ["", *(f"Warning: {warning}" for warning in pad.warnings)]
    return "\n".join(lines)
