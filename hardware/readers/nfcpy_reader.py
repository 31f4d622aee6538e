"""Readers driven by nfcpy. Every use of its internals is in this module, and its version is pinned."""

import logging
from contextlib import suppress

import nfc.clf
import nfc.clf.pn532
import nfc.clf.transport
import serial

from firmware_bridge.ports import close_port, open_port
from hardware.faults import DeviceFault
from hardware.readers.contract import Reader
from hardware.readers.pn532_wake import CONFIGURED, WAKE_AND_CONFIGURE
from hardware.readers.usb_ports import attached_usb_readers
from hardware.specs import Device

# nfcpy logs the faults that it also raises, and Python would print them over the dashboard.
_log = logging.getLogger("nfc")
_log.addHandler(logging.NullHandler())

_FIRST_ANSWER_SECONDS = 1.5  # what a Raspberry Pi's USB adapter may need


class _SteadyPort:
    """nfcpy sets a time-out before every read, and pyserial would set the whole port up again each time."""

    def __init__(self, port: serial.Serial) -> None:
        self.read, self.write, self.flushInput = port.read, port.write, port.reset_input_buffer
        self.timeout = port.timeout


class SerialPn532(Reader):
    """nfcpy's own opening cannot name most ports, runs a shell, and leaves the chip at another speed."""

    def __init__(self, device: Device) -> None:
        self._resting = False
        self._port = open_port(device.address, device.baud, _FIRST_ANSWER_SECONDS)
        try:
            self._port.reset_input_buffer()
            self._port.write(WAKE_AND_CONFIGURE)
            if not self._port.read_until(CONFIGURED, 256).endswith(CONFIGURED):
                raise DeviceFault(f"no PN532 answers on {device.address}: are its switches set to HSU?")
            transport = nfc.clf.transport.TTY(None)
            transport.tty = _SteadyPort(self._port)
            self._device = nfc.clf.pn532.Device(nfc.clf.pn532.Chipset(transport, _log), _log)
        except BaseException:
            close_port(self._port)
            raise

    def poll(self) -> list[str]:
        """One command or two, where nfcpy's sense() takes four."""
        if self._resting:
            self._device.mute()  # a card that has answered stays silent until the field drops
        found = self._device.chipset.in_list_passive_target(1, 0, b"")
        self._resting = bool(found)
        return [found[4 : 4 + found[3]].hex().upper()] if found else []

    def close(self) -> None:
        close_port(self._port)


class UsbReader(Reader):
    def __init__(self, device: Device) -> None:
        found = next((usb for usb in attached_usb_readers() if usb.port == device.address), None)
        if found is None:
            raise DeviceFault(f"no reader is plugged into USB port {device.address}")
        # With the bus address spelt out, nfcpy raises EACCES and EBUSY instead of hiding them.
        self._frontend = nfc.clf.ContactlessFrontend(f"usb:{found.bus:03}:{found.address:03}")

    def poll(self) -> list[str]:
        target = self._frontend.sense(nfc.clf.RemoteTarget("106A"))
        return [target.sdd_res.hex().upper()] if target and target.sdd_res else []

    def close(self) -> None:
        # Not the frontend's close(): its PowerDown leaves an ACR122U dead until it is replugged.
        with suppress(Exception):
            self._frontend.device.chipset.transport.close()
