"""Gathering every match that can still be read from a history file of any format, however damaged."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from companion.history import schema
from companion.history.packing import unpack
from companion.history.rows import MOST_MATCHES, PackedMatch, is_sound, read_summary
from companion.history.sqlite_pages import Pages, RawRow
from companion.history.summary import Summary
from scoring.text import is_control, plural


@dataclass
class Salvage:
    matches: dict[int, PackedMatch] = field(default_factory=dict)  # by number
    lost: set[int] = field(default_factory=set)  # numbers of which only traces are left
    highest_number: int = 0
    restored: int = 0

    def refill(self, backups: list[Path]) -> None:
        """Take from the backups, the newest first, what is missing here and what is damaged."""
        for age, path in enumerate(backups):
            damaged = {number for number, packed in self.matches.items() if packed.summary.damage}
            if age and not damaged and not self.lost:
                return
            try:
                older = salvage_file(path)
            except OSError:
                continue
            for number, packed in older.matches.items():
                if number in damaged:
                    self._mend(number, packed)
                # What only an older backup has may have been deleted since.
                elif number not in self.matches and (age == 0 or number in self.lost):
                    self.matches[number] = packed
                    self.lost.discard(number)
                    self.restored += 1

    def _mend(self, number: int, copy: PackedMatch) -> None:
        summary = self.matches[number].summary
        is_same_state = (summary.id, summary.touched) == (copy.summary.id, copy.summary.touched)
        if is_same_state and not copy.summary.damage:
            self.matches[number] = replace(copy, summary=replace(summary, damage=""))
            self.restored += 1

    def report(self) -> str:
        """What was saved and what was not, by name."""
        summaries = [packed.summary for _, packed in sorted(self.matches.items())]
        restored = f", {self.restored} of them from a backup" if self.restored else ""
        sentences = [f"Carried over: {plural(len(summaries), 'play')}{restored}."]
        if damaged := [f"match {each.number} ({each.description})" for each in summaries if each.damage]:
            sentences.append(f"Damaged: {'; '.join(damaged)}.")
        if self.lost:
            sentences.append(f"Lost: {', '.join(f'match {number}' for number in sorted(self.lost))}.")
        return " ".join(sentences)


def salvage_file(path: Path) -> Salvage:
    wal = Path(f"{path}-wal")
    return salvage(list(Pages(path.read_bytes(), wal.read_bytes() if wal.exists() else b"").rows()))


def salvage(rows: list[RawRow]) -> Salvage:
    """No page says which table it belongs to, so a row is known by its shape."""
    found = _since_format_2(rows)
    if not found.matches and not found.lost:
        found = _format_1(rows)
    for row in rows:
        match row.values:
            case ["plays" | "matches", int(highest)] if row.rowid and 0 < highest < MOST_MATCHES:
                found.highest_number = highest
    found.highest_number = max([found.highest_number, *found.lost])
    return found


def _since_format_2(rows: list[RawRow]) -> Salvage:
    summaries: dict[int, Summary] = {}
    logs: dict[int, dict[int, str]] = defaultdict(dict)
    parts: dict[int, dict[str, str]] = defaultdict(dict)
    traces = set()
    for row in rows:
        rowid, values = row.rowid, row.values
        match values:
            case [None, _, _, "open" | "finished" | "closed", text, _] if rowid and rowid < MOST_MATCHES:
                traces.add(rowid)
                if rowid not in summaries and is_sound([rowid, *values[1:]]):
                    with suppress(AttributeError, KeyError, RecursionError, TypeError, ValueError):
                        summaries[rowid] = _checked(read_summary(text, rowid))
            case [int(number), int(index), str(entry), int()] if is_sound(values):
                logs[number][index] = entry
            case [int(number), str(kind), str(text), int()] if is_sound(values):
                parts[number][kind] = text
    found = Salvage(lost={*traces, *logs, *parts} - summaries.keys())
    for number, summary in sorted(summaries.items()):
        log: list[str] = []
        while len(log) < summary.entries and len(log) in logs[number]:
            log.append(logs[number][len(log)])
        if len(log) < summary.entries:
            summary = replace(summary, damage=f"its moves after entry {len(log)}")
        found.matches[number] = PackedMatch(summary, log, parts[number])
    return found


def _checked(summary: Summary) -> Summary:
    """A checksum shows that a row is as it was written, but not that we wrote it."""
    dates = [summary.started, summary.ended or summary.started]
    if (
        any(date.tzinfo is None or not 1970 <= date.year <= 3001 for date in dates)
        or not 0 <= summary.touched < 2**62
        or not all(abs(seat.total or 0) < 1e18 for seat in summary.seats)
        or any(map(is_control, summary.id))
    ):
        raise ValueError(summary.id)
    return summary


def _format_1(rows: list[RawRow]) -> Salvage:
    old: dict[int, schema.OldMatch] = defaultdict(schema.OldMatch)
    for row in rows:
        match row.rowid, row.values:
            case int(number), [None, *head] if len(head) == 8:
                old[number].head = head
            case int(number), [None, str(pad), str(progress)] if progress.startswith("[["):
                old[number].result = (pad, progress)
            case int(number), [None, str(deck)]:
                old[number].deck = deck
            case None, [int(number), int(index), entry]:
                old[number].log[index] = entry
            case None, [int(number), *seat] if len(seat) == 8:
                old[number].seats.append(seat)
    for row in rows:
        match row.rowid, row.values:
            # The index of players has this shape too, but their keys are shorter than an id or a date.
            case None, [str(text), int(number)] if number in old and len(text) == 32:
                old[number].indexed.append(text)
    found = Salvage(*schema.convert_format_1(old))
    for number, packed in found.matches.items():
        if not packed.summary.damage and _stops_short(packed):
            summary = replace(packed.summary, damage=f"its moves after entry {len(packed.log)}")
            found.matches[number] = replace(packed, summary=summary)
    return found


def _stops_short(packed: PackedMatch) -> bool:
    """Format 1 does not say how long a log is, so only a replay shows that its end is gone."""
    summary, stored = packed.summary, unpack(packed).stored
    if stored is None or stored.match.outdated:
        return False
    same_rules = stored.match.game.rules_version == summary.rules_version
    return stored.match.finished != summary.finished or (
        same_rules and stored.match.pad().totals != summary.totals
    )
