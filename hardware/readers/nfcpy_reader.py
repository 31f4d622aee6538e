"""Readers driven by nfcpy. Every use of its internals is in this module, and its version is pinned."""

import logging
from contextlib import suppress
from typing import Any

import nfc.clf
import nfc.clf.pn532
import nfc.clf.transport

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


class _NfcpyReader(Reader):
    _frontend: Any
    _resting = False

    def poll(self) -> list[str]:
        chipset = self._frontend.device.chipset
        if not self._resting and isinstance(chipset, nfc.clf.pn532.Chipset):
            # One command instead of the four of sense(), but it cannot see a card twice.
            found = chipset.in_list_passive_target(1, 0, b"")
            uid = found[4 : 4 + found[3]] if found else None
        else:
            target = self._frontend.sense(nfc.clf.RemoteTarget("106A"))
            uid = target.sdd_res if target else None
        self._resting = bool(uid)
        return [uid.hex().upper()] if uid else []


class SerialPn532(_NfcpyReader):
    """nfcpy's own opening cannot name most ports, runs a shell, and leaves the chip at another speed."""

    def __init__(self, device: Device) -> None:
        self._port = open_port(device.address, device.baud, _FIRST_ANSWER_SECONDS)
        try:
            self._port.reset_input_buffer()
            self._port.write(WAKE_AND_CONFIGURE)
            if not self._port.read_until(CONFIGURED, 256).endswith(CONFIGURED):
                raise DeviceFault(f"no PN532 answers on {device.address}: are its switches set to HSU?")
            transport = nfc.clf.transport.TTY(None)
            transport.tty = self._port
            self._frontend = nfc.clf.ContactlessFrontend()
            self._frontend.device = nfc.clf.pn532.Device(nfc.clf.pn532.Chipset(transport, _log), _log)
        except BaseException:
            close_port(self._port)
            raise

    def close(self) -> None:
        close_port(self._port)


class UsbReader(_NfcpyReader):
    def __init__(self, device: Device) -> None:
        found = next((usb for usb in attached_usb_readers() if usb.port == device.address), None)
        if found is None:
            raise DeviceFault(f"no reader is plugged into USB port {device.address}")
        # With the bus address spelt out, nfcpy raises EACCES and EBUSY instead of hiding them.
        self._frontend = nfc.clf.ContactlessFrontend(f"usb:{found.bus:03}:{found.address:03}")

    def close(self) -> None:
        # Not the frontend's close(): its PowerDown leaves an ACR122U dead until it is replugged.
        with suppress(Exception):
            self._frontend.device.chipset.transport.close()
