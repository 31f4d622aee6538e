"""A microcontroller that prints UIDs, as the common example sketches do."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from firmware_bridge.ports import opened_port
from firmware_bridge.protocol import LineBuffer
from hardware.reader import Poll, Reader
from hardware.uid import BadUid, parse_uid

_LABELLED = re.compile(r"(?:\buid(?: value| tag)?|\bin hex)\s*[:=]\s*([^\t]+)", re.IGNORECASE)
_BARE = re.compile(r"(?:(?:0x)?[0-9a-f]{2}[ :-]?)+", re.IGNORECASE)


def uid_in_line(line: str) -> str | None:
    """A sketch prints much else, such as the same UID in decimal and dumps of the card."""
    labelled = _LABELLED.search(line)
    if not labelled and not _BARE.fullmatch(line.strip()):
        return None
    try:
        return parse_uid(labelled[1] if labelled else line)
    except BadUid:
        return None


class LineReader(Reader):
    usage = "lines:PORT[@BAUD]"
    takes_baud = True
    # It never reports a lift, and some sketches print a resting card once a second.
    lift_seconds = 1.2
    settle_seconds = 2.0  # opening the port restarts the sketch

    @contextmanager
    def opened(self) -> Iterator[Poll]:
        def poll() -> list[str]:
            lines = buffer.feed(port.read(4096))
            return [uid for line in lines if (uid := uid_in_line(line.decode("ascii", "replace")))]

        buffer = LineBuffer()
        with opened_port(self.device.address, self.device.baud, 0) as port:
            yield poll
