"""A match in the formats that leave the program. All of them see only its public view."""

import json
from collections.abc import Callable

from companion.exports.bgstats import bgstats_link
from companion.exports.sheet import score_sheet
from companion.safe_csv import write_csv
from companion.store.stored_match import StoredMatch


def _json(stored: StoredMatch) -> str:
    return json.dumps(stored.pad().as_json(), indent=2) + "\n"


def _csv(stored: StoredMatch) -> str:
    pad = stored.pad()
    rows: list[list[str | int]] = [["player", "round", "label", "points", "total", "winner"]]
    for seat, player in enumerate(pad.players):
        outcome: list[str | int] = [player.total, "yes" if seat in pad.winning_seats else "no"]
        lines: list[list[str | int]] = [[line.round, line.label, line.points] for line in player.lines]
        rows += [[player.name, *line, *outcome] for line in lines or [["", "", 0]]]
    return write_csv(rows)


FORMATS: dict[str, Callable[[StoredMatch], str]] = {
    "record": StoredMatch.record,
    "json": _json,
    "csv": _csv,
    "html": score_sheet,
    "bgstats": lambda stored: bgstats_link(stored) + "\n",
}
