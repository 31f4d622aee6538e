"""The history and the statistics as lines of text, for the commands and the screen alike."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len, set_cell_size

from companion.store.catalogue import Summary
from companion.store.statistics import Statistics

_WIDEST_NAME = 24


def history_line(match: Summary, title: Callable[[str], str] = str) -> str:
    """A star marks each winner."""
    seats = zip(match.players, match.totals, match.won, strict=True)
    scores = [f"★ {name} {total}" if won else f"{name} {total}" for name, total, won in seats]
    when = match.started.astimezone().isoformat(" ")[:16]
    state = "" if match.finished else " (unfinished)"
    return f"{match.number:>4}  {when}  {title(match.game)}: {', '.join(scores)}{state}"


def statistics_lines(statistics: Statistics, title: Callable[[str], str] = str) -> list[str]:
    lines = []
    for game in dict.fromkeys(standing.game for standing in statistics.standings):
        standings = [
            (s.player, s.played, s.wins, "-" if s.best is None else s.best, s.races_won, s.photo_finishes)
            for s in statistics.standings
            if s.game == game
        ]
        lines += [
            title(game),
            *_table(("", "played", "wins", "best", "races won", "by photo finish"), standings),
        ]
        duels = [
            (d.player, d.opponent, d.ahead, d.behind, d.level)
            for d in statistics.head_to_head
            if d.game == game
        ]
        lines += (
            ["", *_table(("head to head", "against", "ahead", "behind", "level"), duels, 2), ""]
            if duels
            else [""]
        )
    return lines[:-1] or ["No match is finished yet."]


def _fitted(name: str, width: int) -> str:
    return set_cell_size(name, width) if cell_len(name) <= width else set_cell_size(name, width - 1) + "…"


def _table(heads: Sequence[str], rows: Sequence[Sequence[object]], names: int = 1) -> list[str]:
    """The first `names` columns hold names, and the others numbers."""
    cells = [list(heads), *([str(value) for value in row] for row in rows)]
    widths = [min(_WIDEST_NAME, max(cell_len(row[i]) for row in cells)) for i in range(len(heads))]
    return [
        "  "
        + "  ".join(
            _fitted(t, w) if i < names else t.rjust(w)
            for i, (t, w) in enumerate(zip(row, widths, strict=True))
        )
        for row in cells
    ]
