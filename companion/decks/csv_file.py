"""Deck files: CSV with the columns `uid` and `card`, as any spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from companion.decks.deck import Deck
from companion.files import about, read_text
from companion.safe_csv import unguard, write_csv
from hardware.uid import is_decimal_uid
from scoring import limits
from scoring.cards import Card
from scoring.refusal import Refusal
from scoring.words import fold, tidy

_SPELLINGS = {"color": "colour"}
_Rows = Iterator[tuple[int, list[str]]]


def load_deck_file(game: str, path: Path) -> Deck:
    with about(path):
        return read_deck(game, read_text(path))


def read_deck(game: str, text: str) -> Deck:
    deck = Deck(game=game)
    header_line, header, rows = _find_header(text)
    wanted = ("uid", "card", *deck.box.columns)
    if twice := next((column for column in wanted if header.count(column) > 1), None):
        raise Refusal("header", f"there are two '{twice}' columns", header_line)
    # Pasted files repeat their header, and a card with no UID has no sticker yet.
    named = (
        (line, dict(zip(header, cells, strict=False))) for line, cells in rows if _columns(cells) != header
    )
    stickered = [(line, row) for line, row in named if row.get("uid")]
    has_lost_zeros = _are_unpadded_decimals([row["uid"] for _, row in stickered])
    for line, row in stickered:
        uid, face = row["uid"].zfill(10) if has_lost_zeros else row["uid"], row.get("card", "")
        try:
            if not face:
                raise Refusal("malformed", "this row has a UID but no card")
            details = {column: row[column] for column in deck.box.columns if row.get(column)}
            deck = deck.with_card(Card(face, uid, details))
        except Refusal as refusal:
            raise refusal.at(line) from None
    return deck


def write_deck(deck: Deck) -> str:
    """With 0x before it, no spreadsheet takes a UID for a number or a time."""
    columns = deck.box.columns
    rows = ([f"0x{card.uid}", card.face, *(card.details.get(c, "") for c in columns)] for card in deck.cards)
    return write_csv([["uid", "card", *columns], *rows])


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
        for delimiter in ",;\t|" if "uid" in line.casefold() else "":
            header = _columns(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
            if "uid" in header and "card" in header:
                return index + 1, header, _rows(lines[index + 1 :], delimiter, index + 1)
    raise Refusal("header", "no row names the columns 'uid' and 'card'", 1)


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
