"""What a process uses, as Linux reports it."""

import os
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Usage:
    threads: int
    descriptors: int
    megabytes: float
    cpu_seconds: float


def usage(pid):
    folder = Path(f"/proc/{pid}")
    stat = (folder / "stat").read_text().rpartition(")")[2].split()
    return Usage(
        int(stat[17]),
        len(list((folder / "fd").iterdir())),
        int(stat[21]) * os.sysconf("SC_PAGE_SIZE") / 1e6,
        (int(stat[11]) + int(stat[12])) / os.sysconf("SC_CLK_TCK"),
    )
