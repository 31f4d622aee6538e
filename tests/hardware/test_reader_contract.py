"""One suite for every reader back end, each on its real driver."""

import os
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import pytest
import serial

from hardware.device import Connected, Device, Disconnected, TagArrived, TagUnusable
from hardware.driver import explain
from hardware.drivers import driver_of
from hardware.virtual.pn532 import VirtualPn532
from tests.support.needs import need, need_program
from tests.support.pace import LIFT, POLL, set_pauses
from tests.support.ports import RawPort
from tests.support.signals import reader_at, watching
from tests.support.usb_bus import Acr122u, install_bus

FOUR, SEVEN, TWIN, TEN = "A10BC304", "04A10BC3D4E580", "04A10BC3D4E581", "04A10BC3D4E5F6071829"


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    set_pauses(monkeypatch, retry=0.02)


class Rig:
    """A card that is missed for 50 ms is lifted, unless the rig's own sightings may be that far apart."""

    def __init__(self, spec, place, unplug, plug, lift=0.05):
        self.device = reader_at(f"{spec},lift={lift}")
        self.place, self.unplug, self.plug = place, unplug, plug


def pn532_rig(request, tmp_path, in_memory=False):
    reader = VirtualPn532(tmp_path / "reader; $HOME", in_memory)
    request.addfinalizer(reader.unplug)
    return Rig(reader.spec, reader.chip.place, reader.unplug, reader.plug)


def usb_rig(request, tmp_path):
    reader = Acr122u(2, 3)
    install_bus(request.getfixturevalue("monkeypatch"), reader)
    return Rig("usb:1-2.3", reader.chip.place, reader.unplug, reader.plug)


def lines_rig(request, tmp_path):
    sketch = RawPort(tmp_path / "sketch", period=0.02)
    request.addfinalizer(sketch.unplug)

    def place(uid):
        sketch.repeating = f"Card UID: {bytes.fromhex(uid).hex(' ')}\r\n".encode() if uid else b""

    return Rig(f"lines:{sketch.port}@9600", place, sketch.unplug, sketch.plug, LIFT)


def pcsc_rig(request, tmp_path):
    need(find_spec("smartcard"), "pyscard, from the extra 'pcsc'")
    need_program("pcscd", "pcscd")
    need(Path("/etc/reader.conf.d/vpcd").exists(), "vsmartcard-vpcd")
    need(os.geteuid() == 0 and shutil.which("ip"), "root and iproute2, to keep vpcd in a network namespace")
    sockets = Path(os.environ["PCSCLITE_CSOCK_NAME"]).parent
    sockets.mkdir(exist_ok=True)
    # vpcd listens on every interface, so it gets a network of its own, and a /run of its own too.
    script = "ip link set lo up; mount -t tmpfs run /run; mkdir /run/pcscd"
    script += '; mount --bind "$0" /run/pcscd; exec "$@"'
    card = [sys.executable, Path(__file__).parent / "rigs" / "virtual_card.py"]
    pipe = subprocess.PIPE
    rig = subprocess.Popen(
        ["unshare", "-nm", "sh", "-ec", script, sockets, *card], stdin=pipe, stdout=pipe, text=True
    )
    request.addfinalizer(lambda: (rig.communicate(), shutil.rmtree(sockets)))
    assert rig.stdout.readline() == "ready\n"

    def tell(line):
        print(line or "", file=rig.stdin, flush=True)
        assert rig.stdout.readline() == "done\n"

    return Rig("pcsc:Virtual PCD 00 00", tell, lambda: tell("stop"), lambda: tell("start"))


RIGS = {
    "pn532": pn532_rig,
    "pn532 in memory": lambda *arguments: pn532_rig(*arguments, in_memory=True),
    "usb": usb_rig,
    "lines": lines_rig,
    "pcsc": pcsc_rig,
}


class Polls:
    """Listens in on the real reader, so that a test can wait for what it has seen."""

    def __init__(self, monkeypatch, device):
        driver = driver_of(device)
        self._seen, self._changed = [], threading.Condition()
        self.to_lift = int(device.lift_seconds / POLL) + 3
        opened = driver.opened

        @contextmanager
        def recording(reader):
            with opened(reader) as poll:
                yield lambda: self._record(poll())

        monkeypatch.setattr(driver, "opened", recording)

    def _record(self, uids):
        with self._changed:
            self._seen.append(bool(uids))
            self._changed.notify_all()
        return uids

    def wait(self, card, count):
        with self._changed:
            self._seen.clear()
            assert self._changed.wait_for(lambda: self._seen.count(card) >= count, 20)


@pytest.fixture(params=RIGS)
def table(request, tmp_path, monkeypatch):
    rig = RIGS[request.param](request, tmp_path)
    polls = Polls(monkeypatch, rig.device)
    with watching(rig.device) as signals:
        signals.next(Connected)
        signals.heard[:] = [heard for heard in signals.heard if not isinstance(heard[1], Disconnected)]
        yield rig, polls, signals


def test_a_resting_card_is_one_tap_until_it_is_lifted(table):
    rig, polls, signals = table
    rig.place(FOUR)
    polls.wait(card=True, count=polls.to_lift)
    assert signals.all(TagArrived) == [TagArrived(FOUR)]
    rig.place(None)
    polls.wait(card=False, count=polls.to_lift)
    rig.place(FOUR)
    assert [signals.next(TagArrived).uid, signals.next(TagArrived).uid] == [FOUR, FOUR]


def test_a_replug_under_a_resting_card_is_no_tap(table):
    rig, polls, signals = table
    rig.place(SEVEN)
    assert signals.next(TagArrived).uid == SEVEN
    rig.unplug()
    assert signals.next(Disconnected).detail
    rig.plug()
    signals.next(Connected)
    polls.wait(card=True, count=3)
    rig.place(None)
    polls.wait(card=False, count=1)
    rig.place(TWIN)
    assert signals.next(TagArrived).uid == TWIN


def test_the_longest_uid_is_read_whole_and_a_phones_is_no_card(table):
    rig, polls, signals = table
    rig.place(TEN)
    assert signals.next(TagArrived).uid == TEN
    rig.place(None)
    polls.wait(card=False, count=1)
    rig.place("08112233")
    assert "random UID" in signals.next(TagUnusable).reason


def test_a_chip_card_in_a_pcsc_reader_is_passed_by_and_left_alone(request, tmp_path, monkeypatch):
    rig = pcsc_rig(request, tmp_path)
    driver = driver_of(rig.device)
    polls = Polls(monkeypatch, rig.device)
    with watching(rig.device) as signals:
        signals.next(Connected)
        assert rig.device.address in driver.attached()
        rig.place("chip")
        while not signals.pool.last_bytes(rig.device):
            polls.wait(card=False, count=1)
        polls.wait(card=False, count=12)
        assert signals.pool.last_bytes(rig.device).count(b"\x6d\x00") == 4
    assert rig.device.address not in driver.attached()
    assert "chip card" in driver.passed_by()[rig.device.address]


def test_two_readers_with_the_same_usb_ids_are_two_devices(monkeypatch):
    left, right = Acr122u(2, 3), Acr122u(4)
    install_bus(monkeypatch, left, right)
    with watching(Device("usb", "1-2.3"), Device("usb", "1-4")) as signals:
        signals.next(Connected), signals.next(Connected)
        right.chip.place(FOUR)
        signals.next(TagArrived)
        left.chip.place(SEVEN)
        signals.next(TagArrived)
    taps = [
        (device.address, signal.uid) for device, signal in signals.heard if isinstance(signal, TagArrived)
    ]
    assert taps == [("1-4", FOUR), ("1-2.3", SEVEN)]
    assert (left.handles, right.handles) == (0, 0)
    assert 0x16 not in left.commands  # PowerDown, which leaves an ACR122U dead


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("NoDevice", "does not answer"),
        ("Timeout", "does not answer"),
        ("Busy", "another program"),
        ("Access", "no permission"),
    ],
)
def test_it_keeps_trying_while_opening_fails(monkeypatch, fault, words):
    reader = Acr122u(1)
    reader.open_faults = [getattr(sys.modules["usb1"], f"USBError{fault}")] * 3
    install_bus(monkeypatch, reader)
    with watching(Device("usb", "1-1")) as signals:
        signals.next(Connected)
    assert [words in down.detail for down in signals.all(Disconnected)] == [True]


def test_libnfc_reads_the_virtual_pn532_too(tmp_path):
    need_program("nfc-list", "libnfc-bin")
    with VirtualPn532(tmp_path / "reader") as reader:
        reader.chip.place(SEVEN)
        settings = {
            "LIBNFC_DEVICE": f"pn532_uart:{os.path.realpath(reader.port)}",
            "LIBNFC_AUTO_SCAN": "false",
        }
        run = subprocess.run(
            ["nfc-list"], env=os.environ | settings, capture_output=True, text=True, timeout=30
        )
    assert "UID (NFCID1): 04 a1 0b c3 d4 e5 80" in " ".join(run.stdout.split())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("could not open port 'COM3': PermissionError(13, 'Access is denied.', None, 5)", "is in use"),
        ("could not open port 'COM3': PermissionError(13, 'Zugriff verweigert', None, 5)", "is in use"),
        (
            "could not open port 'COM3': FileNotFoundError(2, 'The system cannot find it.', None, 2)",
            "is not there",
        ),
        ("ClearCommError failed (PermissionError(13, 'Access is denied.', None, 5))", "was unplugged"),
        (
            "WriteFile failed (PermissionError(13, 'The device does not recognize it.', None, 22))",
            "was unplugged",
        ),
        (
            "Cannot configure port. Original message: PermissionError(13, 'Not functioning.', None, 31)",
            "cannot be opened",
        ),
    ],
)
def test_windows_faults_are_not_blamed_on_permissions(text, words):
    assert explain("COM3", serial.SerialException(text)).startswith(f"COM3 {words}")
