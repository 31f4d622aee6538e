"""A microcontroller that prints UIDs, as the common example sketches do."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

from firmware_bridge.ports import opened_port
from hardware.device import Device
from hardware.presence import LearningPresence, Presence
from hardware.reader import Poll, Reader, Sighting
from hardware.signals import Remarked, Sink, TagUnusable
from hardware.sketch_lines import OTHER_SPEED, Misprint, Unknown, read_line
from hardware.text_lines import TextLines

_UNENDED_LINE_SECONDS = 0.6
_MOST_REMARKS = 12
_MOST_REMEMBERED = 500
_QUOTED_LETTERS = 60


class LineReader(Reader):
    usage = "lines:PORT[@BAUD][#N]"
    takes_baud = numbers_readers = True
    guess = "A sketch that prints UIDs"
    settle_seconds = 2.0  # opening the port restarts the sketch

    def __init__(self, device: Device, sink: Sink) -> None:
        super().__init__(device, sink)
        self._previous = ""
        self._misprints: dict[str, str] = {}  # what was said about each
        self._unknown: dict[str, str] = {}  # the first line of each shape
        self._has_read = self._has_doubted = False

    def new_field(self) -> Presence:
        return Presence(self.device.lift_seconds) if self.device.lift_seconds else LearningPresence()

    @contextmanager
    def opened(self) -> Iterator[Poll]:
        def poll() -> list[Sighting]:
            self._explain_doubt()
            ended = lines.feed(self.overhear(port.read(4096)), perf_counter())
            return [seen for line in ended if (seen := self._read(line.text))]

        lines = TextLines(_UNENDED_LINE_SECONDS)
        with opened_port(self.device.address, self.device.baud, 0) as port:
            yield poll

    def condition(self) -> str:
        faults = [said for key, said in self._misprints.items() if key != OTHER_SPEED or not self._has_read]
        if faults:
            return f"{'MISSES CARDS' if self._has_read else 'READS NO CARD'}: {faults[-1]}"
        if self._has_read:
            return "works"
        latest = f"; it printed {_quoted([*self._unknown.values()][-1])}" if self._unknown else ""
        return f"open, and has printed no UID{latest}. Tap a card while the doctor listens"

    def _read(self, line: str) -> Sighting | None:
        meaning = read_line(line, self._previous)
        self._previous = line
        if isinstance(meaning, Sighting):
            self._has_read = True
            return meaning
        if isinstance(meaning, Misprint):
            self._show_misprint(line, meaning)
        elif isinstance(meaning, Unknown):
            self._show_unknown(line)
        return None

    def _show_misprint(self, line: str, misprint: Misprint) -> None:
        key = OTHER_SPEED if misprint.cure == OTHER_SPEED else line  # noise is never the same twice
        if key not in self._misprints:
            if len(self._misprints) == _MOST_REMEMBERED:
                del self._misprints[next(iter(self._misprints))]
            self._misprints[key] = f"{self.device.address} printed {_quoted(line)}: {misprint.cure}"
            self.emit(TagUnusable(self._misprints[key], misprint.number))

    def _show_unknown(self, line: str) -> None:
        shape = re.sub(r"\d+", "0", line)  # a counter does not make a line new
        if shape not in self._unknown and len(self._unknown) < _MOST_REMARKS:
            self._unknown[shape] = line
            said = f"{self.device.address} printed {_quoted(line)}, which holds no UID"
            if len(self._unknown) == _MOST_REMARKS:
                said += "; 'companion doctor --report' shows any more"
            self.emit(Remarked(said))

    def _explain_doubt(self) -> None:
        fields = self.fields.values()
        if not self._has_doubted and any(isinstance(f, LearningPresence) and f.doubted for f in fields):
            self._has_doubted = True
            self.emit(
                Remarked(
                    "The same card again is taken to be resting. "
                    "If the sketch prints only once a tap, end the reader's spec with ,lift=1"
                )
            )


def _quoted(line: str) -> str:
    line = line.strip()
    return repr(line if len(line) <= _QUOTED_LETTERS else line[:_QUOTED_LETTERS] + "…")
