"""Ports are named as udev names them, in a folder of the test's own."""

import threading

import pytest
import serial
from serial.tools.list_ports_common import ListPortInfo

from hardware import discovery
from hardware.virtual.pn532 import VirtualPn532
from tests.support.pace import set_pauses
from tests.support.set_up import SetUp, seats_of


@pytest.fixture
def plug(tmp_path, monkeypatch):
    infos = []
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: list(infos))
    monkeypatch.setattr(discovery, "PORT_LINKS", tmp_path)
    set_pauses(monkeypatch, look_for_ports=0.05)
    readers = []

    def plug(socket, serial_number):
        readers.append(VirtualPn532(tmp_path / f"tty-{socket}"))
        info = ListPortInfo(str(readers[-1].path.resolve()))
        info.vid, info.pid, info.serial_number = 0x10C4, 0xEA60, serial_number
        for link in (tmp_path / "by-id" / f"usb-{serial_number}", tmp_path / "by-path" / socket):
            link.parent.mkdir(exist_ok=True)
            link.unlink(missing_ok=True)  # the latest adapter takes the link over
            link.symlink_to(info.device)
        infos.append(info)
        return readers[-1]

    yield plug
    for reader in readers:
        reader.unplug()


@pytest.mark.parametrize(
    ("serial_number", "name"), [("7533", "by-id/usb-7533"), (None, "by-path/left"), ("0001", "by-path/left")]
)
def test_a_port_is_named_by_a_serial_number_of_its_own_or_else_its_socket(
    plug, tmp_path, serial_number, name
):
    plug("left", serial_number)
    assert [port.name for port in discovery.serial_ports()] == [str(tmp_path / name)]


@pytest.mark.parametrize("serial_number", ["0001", "AB0KX1YZ"])
def test_two_adapters_with_one_serial_number_are_two_seats(plug, tmp_path, serial_number):
    set_up = SetUp()
    try:
        readers = []
        for count, socket in enumerate(("left", "right"), 1):
            readers.append(plug(socket, serial_number))
            set_up.until(lambda count=count: len(set_up.working()) == count)
        set_up.until(lambda: set_up.working() == {"left", "right"})
        for seat, reader in enumerate(readers, 1):
            reader.chip.place("04000001")
            set_up.until(lambda seat=seat: len(set_up.claims.table.seats) == seat)
    finally:
        set_up.scanner.close()
    assert [seat.reader for seat in set_up.claims.table.seats] == [
        f"pn532:{tmp_path}/by-path/{socket}" for socket in ("left", "right")
    ]


def test_an_adapter_that_was_saved_by_its_stock_serial_number_keeps_its_seat(plug, tmp_path):
    plug("left", "0001")
    set_up = SetUp({"reader": f"pn532:{tmp_path}/by-id/usb-0001"})
    try:
        set_up.until(lambda: set_up.working() == {"left"})
    finally:
        set_up.scanner.close()
    assert seats_of(set_up.claims) == [(None, None, f"pn532:{tmp_path}/by-path/left")]


def test_leaving_set_up_in_the_middle_of_a_look_for_ports_leaves_no_port_open(plug, monkeypatch):
    port = plug("socket-1", "0001").port
    looking, closing = threading.Event(), threading.Event()
    set_up = SetUp({"reader": f"pn532:{port}"})
    set_up.until(set_up.working)

    def slow_listing():
        looking.set()
        closing.wait(15)
        return []

    def join_then_let_the_listing_end(thread, timeout=None, join=threading.Thread.join):
        if thread.name == "scanner":
            closing.set()
        join(thread, timeout)

    monkeypatch.setattr("serial.tools.list_ports.comports", slow_listing)
    monkeypatch.setattr(threading.Thread, "join", join_then_let_the_listing_end)
    assert looking.wait(15)
    set_up.scanner.close()
    assert not [thread for thread in threading.enumerate() if thread.name == f"driver pn532:{port}"]
    serial.Serial(port, exclusive=True).close()
