"""Every play's result as CSV, with a row for each player. It imports again as it was."""

from collections.abc import Iterable

from companion.history.summary import Seat, Summary
from companion.home.csv_tables import write_csv

_COLUMNS = (
    *("date", "game", "player", "score", "winner", "team", "location", "comment", "minutes", "scoring"),
    *("cooperative", "finished", "counted", "written", "anonymous", "left", "joined", "races_won"),
    *("photo_finishes", "scored_by", "id", "rank"),
)


def plays_csv(plays: Iterable[Summary]) -> str:
    rows = (_row(play, seat) for play in plays for seat in play.seats or (Seat(""),))
    return write_csv([_COLUMNS, *rows])


def _row(play: Summary, seat: Seat) -> list[str | float]:
    dates = {"time": play.started.astimezone().isoformat(timespec="seconds"), "day": play.day, "unknown": ""}
    return [
        dates[play.dated],
        play.title,
        seat.name,
        "" if seat.total is None else seat.total,
        _yes(seat.won),
        seat.team,
        play.location,
        play.comment,
        play.minutes or "",
        "highest" if play.highest_wins else "lowest",
        _yes(play.cooperative),
        _yes(play.finished),
        _yes(play.counted),
        seat.written,
        _yes(seat.anonymous),
        _yes(seat.left),
        _yes(seat.joined),
        seat.races_won,
        seat.photo_finishes,
        play.game,
        play.id,
        seat.rank or "",
    ]


def _yes(flag: bool) -> str:
    return "yes" if flag else "no"
