"""An emulated libusb with ACR122U readers on it, for nfcpy's real USB transport and driver."""

import os
import struct
from itertools import count
from types import SimpleNamespace

import usb1

from hardware.virtual.pn532 import Pn532Chip

_addresses = count(2)


def _endpoint(address):
    return SimpleNamespace(
        getAddress=lambda: address, getAttributes=lambda: usb1.TRANSFER_TYPE_BULK, getMaxPacketSize=lambda: 64
    )


class Acr122u:
    """Like the real one it has no serial number, and a new address at each plug."""

    def __init__(self, *ports):
        self.ports, self.chip = list(ports), Pn532Chip()
        self.open_faults, self.commands = [], []
        self.handles = 0
        self.plug()

    def plug(self):
        self.address = next(_addresses) % 120 + 2

    def unplug(self):
        self.address = None

    def as_listed(self):
        setting = SimpleNamespace(iterEndpoints=lambda: iter([_endpoint(0x02), _endpoint(0x82)]))
        facts = {"VendorID": 0x072F, "ProductID": 0x2200, "BusNumber": 1, "DeviceAddress": self.address}
        facts |= {"PortNumberList": self.ports, "Manufacturer": "ACS", "Product": "ACR122U PICC Interface"}
        getters = {f"get{name}": lambda value=value: value for name, value in facts.items()}
        return SimpleNamespace(**getters, iterSettings=lambda: iter([setting]), open=self._open)

    def _open(self):
        if self.open_faults:
            raise self.open_faults.pop(0)()
        address, answers = self.address, []
        self.handles += 1

        def transfer(result):
            if self.address != address:
                raise usb1.USBErrorNoDevice
            return result()

        def close():
            self.handles -= 1

        return SimpleNamespace(
            claimInterface=lambda _: None,
            bulkWrite=lambda _, data, timeout: transfer(lambda: data and answers.append(self._ccid(data))),
            bulkRead=lambda _, size, timeout: transfer(answers.pop),
            close=close,
        )

    def _ccid(self, message):
        apdu = message[10:]
        if apdu.startswith(b"\xff\x00\x48"):
            answer = b"ACR122U207"
        elif apdu.startswith(b"\xff\x00\x00\x00"):
            self.commands.append(apdu[6])
            answer = bytes([0xD5, apdu[6] + 1]) + self.chip.execute(apdu[6], apdu[7:]) + b"\x90\x00"
        else:  # power on, LED and polling settings
            answer = b"\x90\x00"
        return struct.pack("<BI5B", 0x80, len(answer), 0, 0, 0, 0x81, 0) + answer


def install_bus(monkeypatch, *readers):
    class Context:
        def getDeviceList(self, skip_on_error):  # noqa: N802
            return [reader.as_listed() for reader in readers if reader.address]

        def __enter__(self):
            return self

        def exit(self, *_):
            pass

        __exit__ = exit

    access = os.access
    monkeypatch.setattr(usb1, "USBContext", Context)
    monkeypatch.setattr(
        os, "access", lambda path, *a, **k: str(path).startswith("/dev/bus/usb/") or access(path, *a, **k)
    )
