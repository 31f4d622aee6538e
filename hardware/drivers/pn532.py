"""A PN532 on a serial port. This builds on nfcpy's internals, so its version is pinned."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

from firmware_bridge.ports import opened_port
from hardware.driver import DeviceFault
from hardware.reader import Poll, Reader, Sighting

_WAKE_AND_CONFIGURE = b"\x55\x55" + bytes(14) + bytes.fromhex("0000ff05fbd4140100001700")
_CONFIGURED = bytes.fromhex("0000ff02fed5151600")
_FIRST_ANSWER_SECONDS = 1.5  # what a Raspberry Pi's USB adapter may need
_WIRING = "both its switches must be off (HSU), its TXD on the adapter's RXD, and its RXD on TXD"


class SerialPn532(Reader):
    """nfcpy's own opening cannot name most ports, runs a shell, and leaves the chip at another speed."""

    usage = "pn532:PORT"
    greeting = _WAKE_AND_CONFIGURE + b"\n"
    _chip: Any
    _resting = False

    @classmethod
    def recognises(cls, answer: bytes) -> bool:
        return _CONFIGURED in answer

    @contextmanager
    def opened(self) -> Iterator[Poll]:
        import nfc.clf.pn532
        import nfc.clf.transport

        with opened_port(self.device.address, self.device.baud, _FIRST_ANSWER_SECONDS) as port:
            port.reset_input_buffer()
            port.write(_WAKE_AND_CONFIGURE)
            if not self.overhear(port.read_until(_CONFIGURED, 256)).endswith(_CONFIGURED):
                raise DeviceFault(f"no PN532 answers on {self.device.address}: {_WIRING}")
            transport, log = nfc.clf.transport.TTY(None), logging.getLogger("nfc")
            # nfcpy sets a time-out before every read, and pyserial would set the whole port up again.
            transport.tty = SimpleNamespace(
                read=lambda size: self.overhear(port.read(size)),
                write=port.write,
                flushInput=port.reset_input_buffer,
                timeout=port.timeout,
            )
            self._chip = nfc.clf.pn532.Device(nfc.clf.pn532.Chipset(transport, log), log)
            self._resting = False
            yield self._poll

    def _poll(self) -> list[Sighting]:
        """One command or two, where nfcpy's sense() takes four."""
        if self._resting:
            self._chip.mute()  # a card that has answered stays silent until the field drops
        found = self._chip.chipset.in_list_passive_target(1, 0, b"")
        self._resting = bool(found)
        return [Sighting(found[4 : 4 + found[3]].hex().upper())] if found else []
