import os
import sys
from functools import partial
from types import SimpleNamespace

import pytest

from companion.devices.doctor import examine
from hardware import checkup
from hardware.device import Device
from hardware.drivers.pcsc import why_no_tag_reader
from hardware.drivers.usb import UsbPlace
from tests.support.systems import deny_ports, pretend_system
from tests.support.usb_bus import Acr122u, install_bus

READER = UsbPlace("1-2", 1, 5, "ACR122U")
UNO = checkup.SerialPort("uno", "/nowhere/ttyACM0", "Arduino Uno", (0x2341, 0x43))
CH340 = {"sys/bus/usb/devices/1-3/uevent": "DEVTYPE=usb_device\nPRODUCT=1a86/7523/264\n"}


def findings(root, files, ports=(), readers=()):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    every = [
        *checkup.denied_ports(ports),
        *checkup.findings(ports, readers, root),
        *checkup.taken(ports, root),
    ]
    return [f"{found.fault} {found.cure}" for found in every]


@pytest.mark.parametrize(
    ("files", "cure"),
    [
        ({"sys/module/pn533_usb/refcnt": "0"}, "modprobe -r pn533_usb"),
        ({"proc/71/comm": "pcscd\n"}, "systemctl stop pcscd"),
        ({"proc/72/comm": "ModemManager\n"}, "doctor --udev"),
        ({"proc/73/comm": "brltty\n", **CH340}, "keep brltty"),
    ],
)
def test_each_fault_has_its_cure(tmp_path, files, cure):
    assert [cure in found for found in findings(tmp_path, files, [UNO], [READER])] == [True]


def test_what_harms_no_attached_device_is_no_fault(tmp_path):
    files = {
        "sys/module/pn533_usb/refcnt": "0",
        "proc/1/comm": "pcscd",
        "proc/2/comm": "brltty",
        "proc/3/comm": "ModemManager",
    }
    assert findings(tmp_path, files) == []


def test_missing_permissions(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)
    monkeypatch.setattr("pathlib.Path.group", lambda _: "uucp")
    port = checkup.SerialPort("port", str(tmp_path / "dev/ttyUSB0"), "CH340", None)
    serial, usb = findings(tmp_path, {"dev/ttyUSB0": "", "dev/bus/usb/001/005": ""}, [port], [READER])
    assert "sudo usermod -aG uucp $USER" in serial
    assert "usb:1-2" in usb
    assert "93-table-companion.rules" in usb


def test_the_udev_rules_cover_readers_and_modem_manager():
    rules = checkup.udev_rules()
    assert 'ATTRS{idVendor}=="072f", ATTRS{idProduct}=="2200", GROUP="plugdev"' in rules
    assert 'ATTRS{idVendor}=="2341", ENV{ID_MM_DEVICE_IGNORE}="1"' in rules


def doctors_words(*chosen):
    said = []
    examine(chosen, [], [], 0, said.append)
    return "\n".join(said)


def card_service(monkeypatch, *readers, result=0):
    """In place of pyscard: readers with no card on them, or the service's fault."""
    scard = SimpleNamespace(
        SCardEstablishContext=lambda _: (result, 0),
        SCardListReaders=lambda *_: (0, readers),
        SCardGetStatusChange=lambda _, __, states: (0, [(name, 0, []) for name, _ in states]),
        SCardReleaseContext=lambda _: 0,
        SCARD_SCOPE_USER=0,
        SCARD_S_SUCCESS=0,
        SCARD_STATE_UNAWARE=0,
        SCARD_STATE_PRESENT=0x20,
    )
    monkeypatch.setitem(sys.modules, "smartcard", SimpleNamespace(scard=scard))


@pytest.fixture
def no_libusb(monkeypatch):
    def no_library():
        raise FileNotFoundError("libusb-1.0.so")

    monkeypatch.setattr("usb1.USBContext", no_library)


@pytest.mark.parametrize(
    ("name", "cure"), [("linux", "apt install libusb-1.0-0"), ("darwin", "brew install"), ("win32", "pcsc:")]
)
def test_a_missing_libusb_is_a_fault_only_for_a_table_that_needs_it(monkeypatch, no_libusb, name, cure):
    pretend_system(monkeypatch, name)
    assert [word for word in ("libusb", "pcsc", "PC/SC") if word in doctors_words()] == []
    said = doctors_words(Device("usb", "1-2"))
    assert (cure in said, "companion doctor" in said) == (True, False)


def test_a_missing_libusb_is_named_once_linux_shows_a_reader(monkeypatch, no_libusb, tmp_path):
    findings(tmp_path, {"sys/bus/usb/devices/1-2/uevent": "DEVTYPE=usb_device\nPRODUCT=72f/2200/214\n"})
    monkeypatch.setattr(checkup, "has_usb_reader", partial(checkup.has_usb_reader, tmp_path))
    assert "apt install libusb-1.0-0" in doctors_words()


@pytest.mark.parametrize(
    ("name", "cure"), [("linux", "systemctl start"), ("darwin", "the Mac"), ("win32", "'Smart Card'")]
)
def test_a_stopped_card_service_gets_this_systems_cure(monkeypatch, name, cure):
    card_service(monkeypatch, result=0x8010001D)
    pretend_system(monkeypatch, name)
    said = doctors_words(Device("pcsc", "ACS"))
    assert (cure in said, "pcscd" in said) == (True, name == "linux")


def test_a_reader_that_is_refused_gets_the_cure_and_no_word_of_the_doctor(monkeypatch):
    reader = Acr122u(2)
    reader.open_faults = [sys.modules["usb1"].USBErrorAccess] * 99
    install_bus(monkeypatch, reader)
    deny_ports(monkeypatch)
    said = doctors_words(Device("usb", "1-2"))
    assert ("doctor --udev" in said, "names the cure" in said, "usermod" in said) == (True, False, False)


@pytest.mark.parametrize("name", ["linux", "darwin", "win32"])
def test_an_acr122u_that_pcsc_serves_is_one_reader(monkeypatch, name):
    install_bus(monkeypatch, Acr122u(2))
    card_service(monkeypatch, "ACS ACR122 0")
    pretend_system(monkeypatch, name)
    said = doctors_words()
    assert ("reader pcsc:ACS ACR122 0" in said, "usb:" in said, "To mend" in said) == (True, False, False)


def test_on_windows_an_acr122u_that_pcsc_does_not_list_gets_the_cure_and_is_not_tried(monkeypatch):
    install_bus(monkeypatch, Acr122u(2))
    pretend_system(monkeypatch, "win32")
    said = doctors_words()
    assert ("install the 'pcsc' extra and its maker's driver" in said, "usb:" in said) == (True, False)


@pytest.mark.parametrize(
    ("name", "is_passed_by"),
    [
        ("Yubico YubiKey OTP+FIDO+CCID 00 00", True),
        ("Windows Hello for Business 1", True),
        ("Alcor Micro AU9540 00 00", True),
        ("Broadcom Corp 5880 [Contacted SmartCard] (0123456789ABCD) 00 00", True),
        ("ACS ACR1252 1S CL Reader SAM 0", True),
        ("Broadcom Corp 5880 [Contactless SmartCard] (0123456789ABCD) 01 00", False),
        ("ACS ACR1252 1S CL Reader PICC 0", False),
        ("ACS ACR122U PICC Interface 00 00", False),
        ("Some Reader That We Have Never Heard Of", False),
    ],
)
def test_security_keys_and_card_slots_are_known_by_name(name, is_passed_by):
    assert bool(why_no_tag_reader(name, b"")) == is_passed_by
