"""The recommended kit, emulated, in a home that is thrown away: for trying it all before buying."""

import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from companion.home import Home
from companion.home.seating import SavedSeat, SavedTable
from hardware.device import BOARD, Device
from hardware.discovery import SerialPort, Sockets
from hardware.reader import POLLS_TO_LIFT
from hardware.specs import button_spec
from hardware.virtual.board import UNO, VirtualBoard
from hardware.virtual.pn532 import VirtualPn532

SEATS = 4
_BOARD_ID = "b0a4d"


class EmulatedKit(Sockets):
    """Set-up sees its sockets in place of the computer's, so that no real device is touched."""

    def __init__(self, home: Home) -> None:
        self.home, self.is_plugged = home, True
        self._board = VirtualBoard(Path("emulated-uno"), _BOARD_ID, 8, UNO, in_memory=True)
        self._reader = VirtualPn532(Path("emulated-reader"), in_memory=True)
        self._hand = ThreadPoolExecutor(1, "rehearsal")
        self._new_tags = (f"04{number:010X}80" for number in count(1))

    def ports(self) -> list[SerialPort]:
        names = (self._board.port, self._reader.port) if self.is_plugged else ()
        return [SerialPort(name, name, "emulated", None) for name in names]

    def readers(self) -> dict[Device, str]:
        return {}

    def table(self) -> SavedTable:
        """As set-up would leave it."""
        board = Device(BOARD, self._board.port)
        seats = (SavedSeat(button_spec(board, button), _BOARD_ID) for button in range(SEATS))
        return SavedTable(seats=tuple(seats), shared_readers=(self._reader.spec,))

    def set_plugged(self, is_plugged: bool) -> None:
        if is_plugged != self.is_plugged:
            for device in (self._board, self._reader):
                device.plug() if is_plugged else device.unplug()
            self.is_plugged = is_plugged

    def lamp(self, button: int) -> int:
        return self._board.logic.lamps.get(button, 0) if self.is_plugged else 0

    def press(self, button: int) -> None:
        if self.is_plugged:
            self._board.push(button)

    def tap(self, uid: str | None = None) -> None:
        """By default, a card with a new sticker."""
        if self.is_plugged:
            self._hand.submit(self._hold_to_reader, uid or next(self._new_tags), is_again=uid is not None)

    def act_for_the_doctor(self) -> None:
        """Once the doctor listens, a tap and every button but the last, as if its wire were loose."""

        def act() -> None:
            self._reader.chip.wait_for_polls(10)
            for button in range(SEATS - 1):
                self.press(button)
                time.sleep(0.4)

        self._hand.submit(act)
        self.tap()

    def close(self) -> None:
        self._hand.shutdown(cancel_futures=True)
        self.set_plugged(False)

    def _hold_to_reader(self, uid: str, is_again: bool) -> None:
        if is_again:  # or the reader would take it for a card that still rests there
            self._reader.chip.wait_for_polls(POLLS_TO_LIFT, timeout=1)
        self._reader.chip.place(uid)
        self._reader.chip.wait_for_polls(2, timeout=0.5)
        self._reader.chip.place(None)


@contextmanager
def emulated_kit(is_set_up: bool) -> Iterator[EmulatedKit]:
    """One that is not set up lies beside the computer, unplugged."""
    with tempfile.TemporaryDirectory(prefix="companion-rehearsal-") as folder:
        kit = EmulatedKit(Home.at(Path(folder)))
        try:
            if is_set_up:
                kit.table().save(kit.home)
            kit.set_plugged(is_set_up)
            yield kit
        finally:
            kit.close()
