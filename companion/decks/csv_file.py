"""Deck files: CSV with the columns `card`, and `uid` or `marker`, as any spreadsheet saves it."""

import io
import re
from pathlib import Path

from companion.decks.deck import Deck, read_marker
from companion.home.csv_tables import find_header, rows_below, write_csv
from companion.home.files import about, read_text
from hardware.uid import is_decimal_uid
from scoring import limits
from scoring.cards import Card
from scoring.text import Refusal, fold, tidy

_SPELLINGS = {"color": "colour"}


def load_deck_file(empty: Deck, path: Path) -> Deck:
    with about(path):
        return read_deck(empty, read_text(path))


def read_deck(deck: Deck, text: str) -> Deck:
    """Into a deck that is empty."""
    for number, line_text in enumerate(io.StringIO(text, newline=""), 1):
        if len(line_text) > limits.LINE_LENGTH:
            raise Refusal("limit", f"a line can have {limits.LINE_LENGTH:,} characters at most", number)
    if (found := find_header(text, _is_header)) is None:
        raise Refusal("header", "no row names the columns 'uid' and 'card', or 'marker' and 'card'", 1)
    header, rows = _columns(found.headings), rows_below(text, found)
    wanted = ("uid", "marker", "card", *deck.box.columns)
    if twice := next((column for column in wanted if header.count(column) > 1), None):
        raise Refusal("header", f"there are two '{twice}' columns", found.line)
    # A card with no UID or marker has no sticker yet.
    named = (
        (line, dict(zip(header, map(tidy, cells), strict=False)))
        for line, cells in rows
        if _columns(cells) != header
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


def _is_header(cells: list[str]) -> bool:
    columns = _columns(cells)
    return "card" in columns and ("uid" in columns or "marker" in columns)
