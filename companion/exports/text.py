"""The pad as plain text."""

from typing import Any

from companion.exports.listings import score_text, seat_label
from companion.store.past_play import PastPlay
from scoring.game import Game
from scoring.pad import Pad
from scoring.refusal import printable


def pad_text(pad: Pad, game: type[Game[Any]], title: str = "") -> str:
    heads = [f"{player.name}: {player.total if pad.has_scores else 'no score'}" for player in pad.players]
    return "\n".join([f"{title or game.title}: {pad.result}", *_players(pad, heads, game.round_word)])


def play_lines(play: PastPlay) -> list[str]:
    summary = play.summary
    length = summary.minutes and f"{summary.minutes} minutes"
    uncounted = "" if summary.counted else "not in the statistics"
    facts = ", ".join(fact for fact in (summary.when, summary.location, length, uncounted) if fact)
    heads = [f"{seat_label(seat)}: {score_text(seat) or 'no score'}" for seat in summary.seats]
    lines = [f"{summary.title}: {play.pad.result}", facts, *summary.comment.splitlines()]
    return [printable(line) for line in (*lines, *_players(play.pad, heads, play.round_word))]


def _players(pad: Pad, heads: list[str], round_word: str) -> list[str]:
    lines = []
    for head, player in zip(heads, pad.players, strict=True):
        lines += ["", head]
        for line in player.lines:
            when = f"{round_word} {line.round:<2} " if round_word else ""
            lines.append(f"  {when}{line.points:+5}  {line.label}")
    if pad.warnings:
        lines += ["", *(f"Warning: {warning}" for warning in pad.warnings)]
    return lines
