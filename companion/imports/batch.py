"""What one file holds, read and checked but not yet stored."""

from dataclasses import dataclass, field
from pathlib import Path

from companion.store.rows import PackedMatch
from scoring.refusal import Refusal

MOST_PLAYS = 500_000


@dataclass
class Arrival:
    packed: PackedMatch
    doubts: list[str] = field(default_factory=list)
    id_is_content: bool = False


@dataclass
class Batch:
    kind: str  # of file, as it is called in a report
    arrivals: list[Arrival] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # about the file as a whole
    files: dict[Path, bytes] = field(default_factory=dict)  # to be made in the home; none exists yet


def check_count(plays: int) -> None:
    if plays > MOST_PLAYS:
        raise Refusal("limit", f"a file can have {MOST_PLAYS:,} plays at most")
