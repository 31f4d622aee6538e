"""Deck files: CSV with the columns `card`, and `uid` or `marker`, as any spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from companion.decks.deck import Deck, read_marker
from companion.files import about, read_text
from companion.plugins import installed_game
from companion.safe_csv import unguard, write_csv
from hardware.uid import is_decimal_uid
from scoring import limits
from scoring.cards import Card
from scoring.refusal import Refusal
from scoring.words import fold, tidy

_SPELLINGS = {"color": "colour"}
_Rows = Iterator[tuple[int, list[str]]]


def load_deck_file(game: str | Deck, path: Path) -> Deck:
    with about(path):
        return read_deck(game, read_text(path))


def read_deck(game: str | Deck, text: str) -> Deck:
    """Into an empty deck, or one for the installed game of that name."""
    deck = game if isinstance(game, Deck) else Deck.of(installed_game(game))
    header_line, header, rows = _find_header(text)
    wanted = ("uid", "marker", "card", *deck.box.columns)
    if twice := next((column for column in wanted if header.count(column) > 1), None):
        raise Refusal("header", f"there are two '{twice}' columns", header_line)
    # Pasted files repeat their header, and a card with no UID or marker has no sticker yet.
    named = (
        (line, dict(zip(header, cells, strict=False))) for line, cells in rows if _columns(cells) != header
    )
    stickered = [(line, row) for line, row in named if row.get("uid") or row.get("marker")]
    has_lost_zeros = _are_unpadded_decimals([row["uid"] for _, row in stickered if row.get("uid")])
    for line, row in stickered:
        uid, face = row.get("uid", ""), row.get("card", "")
        if uid and has_lost_zeros:
            uid = uid.zfill(10)
        try:
            if not face:
                raise Refusal("malformed", f"this row has a {'UID' if uid else 'marker'} but no card")
            details = {column: row[column] for column in deck.box.columns if row.get(column)}
            marker = read_marker(row["marker"]) if row.get("marker") else None
            deck = deck.with_card(Card(face, uid, details, marker))
        except Refusal as refusal:
            raise refusal.at(line) from None
    return deck


def write_deck(deck: Deck) -> str:
    """With 0x before it, no spreadsheet takes a UID for a number or a time."""
    header = ["uid", "card", *deck.box.columns, *(["marker"] if deck.markers else [])]
    rows = [header]
    for card in deck.cards:
        marker = "" if card.marker is None else str(card.marker)
        cells = {"uid": card.uid and f"0x{card.uid}", "card": card.face, "marker": marker, **card.details}
        rows.append([cells.get(column, "") for column in header])
    return write_csv(rows)


def _are_unpadded_decimals(uids: list[str]) -> bool:
    """A spreadsheet drops the zeros before a decimal UID, and eight digits alone would pass for hex."""
    return any(map(is_decimal_uid, uids)) and all(re.fullmatch("[1-9][0-9]{4,9}", uid) for uid in uids)


def _columns(cells: list[str]) -> list[str]:
    return [_SPELLINGS.get(fold(cell), fold(cell)) for cell in cells]


def _find_header(text: str) -> tuple[int, list[str], _Rows]:
    lines = io.StringIO(text, newline="").readlines()
    for number, line in enumerate(lines, 1):
        if len(line) > limits.LINE_LENGTH:
            raise Refusal("limit", f"a line can have {limits.LINE_LENGTH:,} characters at most", number)
    for index, line in enumerate(lines):
        if "card" not in line.casefold():
            continue
        for delimiter in ",;\t|":
            header = _columns(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
            if "card" in header and ("uid" in header or "marker" in header):
                return index + 1, header, _rows(lines[index + 1 :], delimiter, index + 1)
    raise Refusal("header", "no row names the columns 'uid' and 'card', or 'marker' and 'card'", 1)


def _rows(lines: list[str], delimiter: str, above: int) -> _Rows:
    unpadded = (re.sub(rf'"[ \xa0]+(?=[{delimiter}\r\n]|$)', '"', line) for line in lines)
    # Strict, so that a quote left open cannot swallow the rows below it.
    reader = csv.reader(unpadded, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = above + 1
    try:
        for cells in reader:
            yield line, [unguard(tidy(cell)) for cell in cells]
            line = above + reader.line_num + 1
    except csv.Error:
        raise Refusal("malformed", "a quote in this row is not closed, or text follows it", line) from None
