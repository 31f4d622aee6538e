"""The companion, noting for each verdict when it read the last board's report. FILE gets those times."""

import atexit
import runpy
import sys
from pathlib import Path

from companion.table.buzzer import Buzzer
from companion.table.referee import Referee
from firmware_bridge.events import Covered
from firmware_bridge.session import BoardSession

receive, cover, ruled = BoardSession.receive, Buzzer.cover, Referee.ruled
read_at, handed_in, deciding = {}, [], []


def noting_receive(self, data, now):
    events = receive(self, data, now)
    read_at.update((event, now) for event in events if isinstance(event, Covered))
    return events


def noting_cover(self, board, covered):
    handed_in.append(read_at[covered])
    cover(self, board, covered)


def noting_ruled(self, verdict):
    deciding.append(handed_in[-1])
    ruled(self, verdict)


if __name__ == "__main__":
    BoardSession.receive, Buzzer.cover, Referee.ruled = noting_receive, noting_cover, noting_ruled
    file = Path(sys.argv.pop(1))
    atexit.register(lambda: file.write_text(" ".join(map(str, deciding))))
    runpy.run_module("companion", run_name="__main__")
