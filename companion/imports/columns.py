"""Finding the table in a CSV file of plays, and what each of its columns means."""

import csv
import io
import re
from dataclasses import dataclass, field
from itertools import islice

from companion.safe_csv import unguard
from scoring.refusal import Refusal
from scoring.words import fold, tidy

_LINES_SEARCHED = 50
_HEADINGS = {
    "game": ("game name", "game title", "title", "board game", "boardgame", "game played"),
    "date": ("play date", "date played", "played", "played on", "played at", "when", "day", "started"),
    "time": ("start time",),
    "player": ("name", "player name", "who"),
    "players": ("player names", "names", "participants"),
    "score": ("points", "total", "player score", "final score", "vp", "pts"),
    "scores": ("totals",),
    "winner": ("winners", "won", "win", "won by", "result", "is winner", "outcome"),
    "rank": ("position", "placing", "finish"),
    "team": (),
    "location": ("where", "venue", "host"),
    "place": (),  # a location or a rank: its cells say which
    "comment": ("comments", "note", "notes", "remarks"),
    "minutes": ("duration", "length", "duration min", "mins", "min", "play time", "playtime"),
    "id": ("play id", "play", "match", "match id", "number", "no", "#", "session"),
    "game id": (),
    "year": (),
    "rating": (),
    "round": (),
    "rounds": (),
    "scoring": ("wins",),
    **dict.fromkeys(("cooperative", "finished", "counted", "written", "anonymous", "left", "joined"), ()),
    **dict.fromkeys(("races won", "photo finishes", "scored by", "incomplete", "quantity"), ()),
}
_MEANINGS = {spelling: key for key, spellings in _HEADINGS.items() for spelling in (key, *spellings)}
_SEAT_FIELDS = {
    **dict.fromkeys(("p", "player", "name", "player name"), "player"),
    **dict.fromkeys(("score", "points", "pts"), "score"),
    **dict.fromkeys(("win", "won", "winner"), "winner"),
    "team": "team",
}

Row = tuple[int, list[str]]  # with the number of its first line


@dataclass
class Columns:
    line: int
    delimiter: str
    headings: list[str]
    named: dict[str, int] = field(default_factory=dict)
    seats: dict[int, dict[str, int]] = field(default_factory=dict)  # such as 'Player 2' and 'Score 2'
    others: dict[int, str] = field(default_factory=dict)  # headings that may be players' names


def find_columns(text: str) -> Columns | None:
    """By the first row that has a heading for the game, beside a date or players."""
    lines = io.StringIO(text, newline="")
    for number, line in enumerate(islice(lines, _LINES_SEARCHED), 1):
        for delimiter in ",;\t|":
            try:
                headings = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            except csv.Error:
                continue
            if _is_header(headings):
                return _columns(number, delimiter, headings)
    return None


def _plain(heading: str) -> str:
    words = re.sub(r"\(.*\)|[_:?*.-]", " ", re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", heading[:100]))
    return fold(words)


def _is_header(headings: list[str]) -> bool:
    meanings = {_MEANINGS.get(_plain(heading)) for heading in headings}
    return "game" in meanings and bool(meanings & {"date", "player", "players", "winner"})


def _columns(line: int, delimiter: str, headings: list[str]) -> Columns:
    columns = Columns(line, delimiter, headings)
    for index, heading in enumerate(headings):
        plain = _plain(heading)
        seat = re.fullmatch(r"(player|p|name|score|points|team) ?(\d{1,3})(?: (.+))?", plain)
        if meaning := _MEANINGS.get(plain):
            if meaning in columns.named and _plain(headings[columns.named[meaning]]) == plain:
                raise Refusal("header", f"there are two '{plain}' columns", line)
            if meaning not in columns.named or plain == meaning:
                columns.named[meaning] = index
        elif seat and (seat_field := _SEAT_FIELDS.get(seat[3] or seat[1])):
            columns.seats.setdefault(int(seat[2]), {})[seat_field] = index
        elif plain:
            columns.others[index] = tidy(unguard(heading))
    return columns


def read_rows(text: str, columns: Columns) -> list[Row]:
    delimiter, above = columns.delimiter, columns.line
    unpadded = re.sub(rf'(?<=[^"{delimiter}\s])"[ \xa0]+(?=[{delimiter}\r\n]|$)', '"', text)
    # Strict, so that a quote left open cannot swallow the rows below it.
    lines = islice(io.StringIO(unpadded, newline=""), above, None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    header = [heading.strip() for heading in columns.headings]
    rows, line = [], above + 1
    try:
        for cells in reader:
            cells = [unguard(cell.strip()) if cell else "" for cell in cells]
            if any(cells[len(header) :]):
                raise Refusal("malformed", "this row has more cells than there are headings", line)
            if any(cells) and cells != header:  # pasted files repeat their header
                rows.append((line, cells + [""] * (len(header) - len(cells))))
            line = above + reader.line_num + 1
    except csv.Error:
        raise Refusal("malformed", "a quote in this row is not closed, or text follows it", line) from None
    return rows
