"""Match records (`.match`): a header, then one line of notation for each move."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from scoring import limits
from scoring.entry import carry_out, read_command
from scoring.game import Game
from scoring.games import find_game
from scoring.match import Match
from scoring.notation import Line, parse_line, write_items
from scoring.players import Players, checked_name
from scoring.refusal import Refusal, quoted
from scoring.words import fold, whole_number

FORMAT = 1
_HEADER = re.compile(r"\s*(game|players|rules|id|date|format)\s*:", re.IGNORECASE)
_Header = dict[str, tuple[int, tuple[str, ...]]]


@dataclass(frozen=True)
class Record:
    match: Match
    id: str | None = None
    date: datetime | None = None


def read_record(text: str) -> Record:
    if len(text) > limits.FILE_BYTES:
        raise Refusal("limit", f"a record can have {limits.FILE_BYTES:,} characters at most", 1)
    lines = list(enumerate(re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff")), 1))
    start = next((index for index, (_, line) in enumerate(lines) if _HEADER.match(line)), None)
    if start is None:
        raise Refusal("header", "this is not a match record: it has no 'game:' line", 1)
    header, body = _split_header(lines[start:])
    record = _open(header, lines[start][0])
    for number, line in lines[:start]:
        # Anything else above the header is a title.
        if _is_command(record.match.game, line):
            raise Refusal("header", "a move stands above the 'game:' and 'players:' lines", number)
    for number, line in body:
        try:
            if _HEADER.match(line):
                raise Refusal("header", "header lines go above the first move")
            if command := read_command(record.match.game, line):
                carry_out(record.match, command)
        except Refusal as refusal:
            raise refusal.at(number) from None
    return record


def write_record(record: Record) -> str:
    game = record.match.game
    lines = [f"game: {game.name}", f"players: {write_items(game.players)}"]
    if game.rules:
        lines.append(f"rules: {write_items(game.rules)}")
    if record.id:
        lines.append(str(Line("id", items=(record.id,))))
    if record.date:
        lines.append(f"date: {record.date.isoformat(timespec='seconds')}")
    lines.append(f"format: {FORMAT}")
    lines += [str(move.write(game.players)) for move in record.match.public_moves()]
    return "\n".join(lines) + "\n"


def _is_command(game: Game[Any], line: str) -> bool:
    try:
        return read_command(game, line) is not None
    except Refusal:
        return False


def _split_header(lines: list[tuple[int, str]]) -> tuple[_Header, list[tuple[int, str]]]:
    header: _Header = {}
    for index, (number, text) in enumerate(lines):
        try:
            line = parse_line(text)
        except Refusal as refusal:
            raise refusal.at(number) from None
        if line is None:
            continue
        if not _HEADER.match(text):
            return header, lines[index:]
        if fold(line.verb) in header:
            raise Refusal("header", f"there is a second '{fold(line.verb)}:' line", number)
        header[fold(line.verb)] = (number, line.items)
    return header, []


def _open(header: _Header, first_line: int) -> Record:
    number = first_line

    def items(key: str, required: bool = False) -> tuple[str, ...]:
        nonlocal number
        number, found = header.get(key, (first_line, ()))
        if required and not found:
            raise Refusal("header", f"the record needs a '{key}:' line before its first move")
        return found

    try:
        if (version := items("format")) and whole_number(version[0], "the format", 999) > FORMAT:
            raise Refusal("newer-format", "this record was written by a newer release")
        game = find_game(", ".join(items("game", required=True)))
        rules = game.known_rules(items("rules"))
        match = Match(game(Players(items("players", required=True)), rules))
        record_id = checked_name(", ".join(given), "an id") if (given := items("id")) else None
        return Record(match, record_id, _read_date(", ".join(items("date"))))
    except Refusal as refusal:
        raise refusal.at(number) from None


def _read_date(text: str) -> datetime | None:
    if not text:
        return None
    try:
        date = datetime.fromisoformat(text.upper())
    except ValueError:
        date = None
    if date is None or not 1971 <= date.year <= 2999:
        raise Refusal("bad-date", f"write the date as 2026-12-25 or 2026-12-25T19:30, not {quoted(text)}")
    return date
