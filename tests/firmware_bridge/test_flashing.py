import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
import serial
from serial.tools.list_ports_common import ListPortInfo

from companion.devices import flash as command
from firmware_bridge import flashing
from firmware_bridge.boards import BOARDS, LEONARDO, PICO, UNO
from firmware_bridge.events import ButtonDown
from firmware_bridge.flashing import program_of
from hardware.device import Connected
from tests.firmware_images import TARGETS, build
from tests.support.bootloader import NewLeonardo, NewUno
from tests.support.chips import simulated
from tests.support.in_process import companion
from tests.support.needs import need, need_program
from tests.support.pace import set_pauses
from tests.support.ports import RawPort
from tests.support.process import COMMAND
from tests.support.signals import watching
from tests.support.systems import deny_ports
from tests.support.terminal import Terminal

BOOTLOADERS = Path("/usr/share/arduino/hardware/arduino/avr/bootloaders")


def packaged(board):
    return program_of(board.image.read_text())


@pytest.fixture
def clock(monkeypatch):
    """Waiting for a port takes virtual time."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr(flashing, "time", clock)
    return clock


def list_ports(monkeypatch, clock, spans, usb_ids=(None, None)):
    def comports():
        infos = [ListPortInfo(name) for name, start, end in spans if start <= clock.now < end]
        for info in infos:
            info.vid, info.pid = usb_ids
        return infos

    monkeypatch.setattr("serial.tools.list_ports.comports", comports)


@pytest.mark.parametrize("target", TARGETS)
def test_the_packaged_image_is_what_the_sketch_builds(target):
    need_program("arduino-builder", "arduino-builder")
    is_same = BOARDS[TARGETS[target]].image.read_text() == build(target)
    assert is_same, "the sketch or the compiler has changed: run 'make firmware', and commit the images"


@pytest.mark.parametrize("board", BOARDS)
def test_an_image_is_saved_with_no_tool_installed(board, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert companion("flash", "--board", board, "--save", tmp_path / "image").returncode == 0
    assert (tmp_path / "image").read_bytes() == BOARDS[board].image.read_bytes()


def optiboot(folder):
    """The Uno's and the new Nano's. Debian's own build of it runs past the end of the flash."""
    flags = "-mmcu=atmega328p -Os -nostdlib -DF_CPU=16000000L -DBAUD_RATE=115200 -DLED_START_FLASHES=3"
    places = "-Wl,--section-start=.text=0x7c00,--section-start=.version=0x7ffe"
    source, elf, image = BOOTLOADERS / "optiboot/optiboot.c", folder / "boot.elf", folder / "boot.hex"
    subprocess.run(["avr-gcc", *flags.split(), places, "-o", elf, source], check=True)
    subprocess.run(["avr-objcopy", "-j", ".text", "-O", "ihex", elf, image], check=True)
    return image


def old_nanos_bootloader(_):
    return BOOTLOADERS / "atmega/ATmegaBOOT_168_atmega328.hex"


@pytest.mark.parametrize("bootloader", [optiboot, old_nanos_bootloader])
def test_arduinos_own_bootloaders_take_the_image_and_it_runs(bootloader, tmp_path, monkeypatch):
    """A pty has no DTR, so its wire to the reset pin is added here."""
    need(BOOTLOADERS.is_dir(), "arduino-core-avr")
    with simulated("uno", tmp_path, bootloader(tmp_path)) as chip:
        monkeypatch.setattr(serial.Serial, "_update_dtr_state", lambda port: port.dtr and chip.reset())
        monkeypatch.setenv("PATH", "")
        run = companion("flash", "--port", chip.port)
        assert (run.stderr, "The firmware is on the board, and answers." in run.stdout) == ("", True)
        with watching(chip.device) as signals:
            signals.next(Connected)
            chip.contacts([(0, 3, 1), (15_000, 3, 0)])
            assert signals.next(ButtonDown).button == 3


def test_it_shows_its_progress_and_ends_by_trying_each_button(tmp_path):
    with NewUno(tmp_path / "uno") as board:
        board.logic.held = 1 << 5
        with Terminal([*COMMAND, "flash", board.port]) as terminal:
            terminal.written("100%", after="Checking")
            terminal.written("press each button in turn")
            terminal.written("pin 7 is down from the start")
            for button, pin, lamp in ((0, 2, 10), (2, 4, 12)):
                board.push(button)
                terminal.written(f"button on pin {pin} works. Its lamp, on pin {lamp},")
            assert board.wait_for_lamps({0: 0, 2: 1})
            terminal.send("\r")
            terminal.written("2 buttons worked, on pins 2 and 4. Nothing came from pin 3")
            assert terminal.process.wait(15) == 0
    assert board.flash.startswith(packaged(UNO))


@pytest.mark.parametrize(
    ("fault", "words", "is_written"),
    [
        ({"signature": b"\x1e\x94\x06"}, "has another chip (1e 94 06), and nothing was written", False),
        ({"keep": lambda page: bytes(len(page))}, "did not keep what was written", True),
        ({"_read": lambda: b""}, "stopped answering halfway", True),
    ],
)
def test_a_board_that_fails_gets_the_cause(fault, words, is_written, tmp_path, monkeypatch):
    set_pauses(monkeypatch, flash_page=0.5)
    with NewUno(tmp_path / "uno") as board:
        vars(board).update(fault)
        run = companion("flash", "--board=nano", board.port)
    assert (run.returncode, run.stderr.count("\n"), words in run.stderr) == (1, 1, True)
    assert (set(board.flash) != {0xFF}) == is_written


def test_a_port_with_no_bootloader_and_one_that_is_missing(tmp_path, monkeypatch):
    set_pauses(monkeypatch, flash_answer=0.01)
    with RawPort(tmp_path / "gps", b"$GPGGA\r\n", 0.01) as other:
        assert "no Uno R4, Nano Every or Mega" in companion("flash", other.port).stderr
    assert "is not there: is it plugged in?" in companion("flash", other.port).stderr


def test_it_never_guesses_a_port():
    assert "Name the board's port" in companion("flash", "--board", "uno").stderr


def test_the_board_is_the_one_that_is_plugged_in_when_asked(monkeypatch, clock):
    list_ports(monkeypatch, clock, [("printer", 0, 999), ("board", 0, 3), ("board", 6, 999)])
    assert command.port_by_plugging_in(print) == "board"


@pytest.mark.parametrize(
    ("usb_ids", "board"), [((0x1A86, 0x7523), UNO), ((0x2341, 0x8036), LEONARDO), ((0x2E8A, 5), PICO)]
)
def test_the_kind_of_board_follows_from_its_usb_ids(monkeypatch, clock, usb_ids, board):
    list_ports(monkeypatch, clock, [("board", 0, 1)], usb_ids)
    assert command.board_on("board") == board


def test_a_leonardo_is_followed_into_its_bootloader_and_back(tmp_path, monkeypatch, clock):
    """A port flickers at 5 s. The bootloader's comes at 7 s, and is ours from 8.5 s."""
    with RawPort(tmp_path / "sketch") as sketch, NewLeonardo(tmp_path / "loader") as board:
        spans = [(sketch.port, 0, 0.5), ("flicker", 5, 5.3), (board.port, 7, 11), ("running", 12, 99)]
        list_ports(monkeypatch, clock, spans)
        deny_ports(monkeypatch, lambda: clock.now < 8.5)
        times = {}
        port = flashing.flash(LEONARDO, sketch.port, lambda step, _: times.setdefault(step, clock.now))
    assert (8.5 <= times["Writing"] < 10, port) == (True, "running")
    assert board.flash.startswith(packaged(LEONARDO))


def test_without_mpremote_a_pico_says_what_to_install(monkeypatch):
    monkeypatch.setenv("PATH", "")
    run = companion("flash", "--board", "pico", "--port", "nowhere")
    assert (run.returncode, run.stderr.count("\n"), "pipx install mpremote" in run.stderr) == (1, 1, True)


def test_mpremotes_failure_is_passed_on_in_one_line(tmp_path, monkeypatch):
    tool = tmp_path / "mpremote"
    tool.write_text(f'#!{shutil.which("sh")}\necho "noise"; echo "error: no device at $2" >&2; exit 1\n')
    tool.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert companion("flash", "--board=pico", "a; b").stderr == "mpremote failed: error: no device at a; b\n"
