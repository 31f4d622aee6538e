"""Plays and pads as lines of text and as JSON, for the commands and the screen alike."""

from typing import Any

from companion.history.matches import PastPlay
from companion.history.summary import Seat, Summary
from scoring.game import Game
from scoring.pad import Pad
from scoring.text import plural, printable


def figure(number: float | None, places: int = 6) -> str:
    if number is None:
        return "-"
    return str(number) if isinstance(number, int) else f"{number:z.{places}f}".rstrip("0").removesuffix(".")


def score_text(seat: Seat) -> str:
    """Empty for no score. One that could not be read stands in quotes."""
    if seat.total is None:
        return seat.written and f'"{seat.written}"'
    return figure(seat.total)


def seat_label(seat: Seat) -> str:
    if not (seat.team or seat.joined or seat.left):
        return seat.name
    notes = (seat.team, "joined late" if seat.joined else "", "left" if seat.left else "")
    return f"{seat.name} ({', '.join(filter(None, notes))})"


def _listed(seat: Seat) -> str:
    label = f"★ {seat_label(seat)}" if seat.won else seat_label(seat)
    return label if seat.total is None and not seat.written else f"{label} {score_text(seat)}"


def seats_text(play: Summary) -> str:
    """A star marks each winner."""
    return ", ".join(map(_listed, play.seats))


def history_line(play: Summary) -> str:
    line = f"{play.number:>4}  {play.when:<16}  {play.title}"
    if play.damage:
        line += " (damaged)"
    if play.seats:
        line += f": {seats_text(play)}"
    if not play.finished:
        line += " (unfinished)"
    return printable(line)


def summary_json(play: Summary) -> dict[str, object]:
    seats = play.seats
    return {
        "number": play.number,
        "id": play.id,
        "game": play.game,
        "title": play.title,
        "started": None if play.dated == "unknown" else play.started.isoformat(),
        "finished": play.finished,
        "players": play.players,
        "totals": play.totals,
        "winners": play.winners,
        "teams": [seat.team or None for seat in seats],
        "ranks": [seat.rank or None for seat in seats],
        "written": [seat.written or None for seat in seats],
        "left": [seat.name for seat in seats if seat.left],
        "joined": [seat.name for seat in seats if seat.joined],
        "minutes": play.minutes,
        "highest_wins": play.highest_wins,
        "location": play.location,
        "comment": play.comment,
        "counted": play.counted,
        "source": play.source or None,
        "damaged": bool(play.damage),
    }


def pad_text(pad: Pad, game: type[Game[Any]], title: str = "") -> str:
    heads = [f"{player.name}: {player.total if pad.has_scores else 'no score'}" for player in pad.players]
    return "\n".join([f"{title or game.title}: {pad.result}", *_players(pad, heads, game.round_word)])


def play_lines(play: PastPlay) -> list[str]:
    summary = play.summary
    length = summary.minutes and plural(summary.minutes, "minute")
    uncounted = "" if summary.counted else "not in the statistics"
    facts = ", ".join(fact for fact in (summary.when, summary.location, length, uncounted) if fact)
    heads = [
        f"{seat_label(seat)}: {score_text(seat) or 'no score'}{f', place {seat.rank}' if seat.rank else ''}"
        for seat in summary.seats
    ]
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
