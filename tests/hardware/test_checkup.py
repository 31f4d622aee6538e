import os

import pytest
from serial.tools.list_ports_common import ListPortInfo

from companion.doctor import examine
from hardware import checkup, discovery
from hardware.discovery import SerialPort
from hardware.drivers.usb import UsbPlace

READER = UsbPlace("1-2", 1, 5, "ACR122U")
UNO = SerialPort("uno", "/nowhere/ttyACM0", "Arduino Uno", (0x2341, 0x43))
CH340 = {"sys/bus/usb/devices/1-3/uevent": "DEVTYPE=usb_device\nPRODUCT=1a86/7523/264\n"}


def findings(root, files, ports=(), readers=()):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return [f"{found.fault} {found.cure}" for found in checkup.findings(ports, readers, root)]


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
    port = SerialPort("port", str(tmp_path / "dev/ttyUSB0"), "CH340", None)
    serial, usb = findings(tmp_path, {"dev/ttyUSB0": "", "dev/bus/usb/001/005": ""}, [port], [READER])
    assert "usermod -aG" in serial
    assert "usb:1-2" in usb
    assert "93-table-companion.rules" in usb


def test_the_udev_rules_cover_readers_and_modem_manager():
    rules = checkup.udev_rules()
    assert 'ATTRS{idVendor}=="072f", ATTRS{idProduct}=="2200", GROUP="plugdev"' in rules
    assert 'ATTRS{idVendor}=="2341", ENV{ID_MM_DEVICE_IGNORE}="1"' in rules


def test_a_port_is_named_by_its_serial_number_or_else_its_socket(tmp_path, monkeypatch):
    infos = [ListPortInfo(str(tmp_path / name)) for name in ("ttyACM0", "ttyUSB0")]
    infos[0].serial_number = "7533"
    for folder in ("by-id", "by-path"):
        (tmp_path / folder).mkdir()
        for info in infos:
            (tmp_path / folder / info.name).symlink_to(info.device)
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: infos)
    names = [port.name for port in discovery.serial_ports(tmp_path)]
    assert names == [str(tmp_path / "by-id/ttyACM0"), str(tmp_path / "by-path/ttyUSB0")]


def test_a_missing_libusb_is_named_with_its_cure(monkeypatch):
    def no_library():
        raise FileNotFoundError("libusb-1.0.so")

    monkeypatch.setattr("usb1.USBContext", no_library)
    said = []
    examine([], [], 0, said.append)
    assert "apt install libusb-1.0-0" in "".join(said)
