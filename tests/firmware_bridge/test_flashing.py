import shutil
from types import SimpleNamespace

import pytest
from serial.tools.list_ports_common import ListPortInfo

from firmware_bridge import flashing
from tests.support.bootloader import leonardo_bootloader, uno_bootloader
from tests.support.firmware import built_once
from tests.support.in_process import companion
from tests.support.needs import need_program
from tests.support.ports import RawPort


@pytest.fixture
def compiler(monkeypatch):
    monkeypatch.setattr(flashing, "build", built_once)


def image_bytes(intel_hex):
    records = [bytes.fromhex(line[1:]) for line in intel_hex.decode().split()]
    return b"".join(record[4:-1] for record in records if record[3] == 0)


@pytest.mark.parametrize("board", flashing.ARDUINOS)
def test_the_sketch_compiles_for_each_board(board, tmp_path, compiler):
    assert companion("flash", "--board", board, "--save", tmp_path / "image.hex").returncode == 0
    assert b"0123456789ABCDEF" in image_bytes((tmp_path / "image.hex").read_bytes())


@pytest.mark.parametrize(
    ("board", "advice"), [("uno", "sudo apt install"), ("pico", "pipx install mpremote")]
)
def test_without_the_tools_it_says_what_to_install(board, advice, monkeypatch):
    monkeypatch.setenv("PATH", "")
    run = companion("flash", "--board", board, "--port", "nowhere")
    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert advice in run.stderr


def test_it_never_guesses_a_port():
    assert "Name the board's port" in companion("flash", "--board", "uno").stderr


def test_avrdude_puts_the_image_on_an_emulated_bootloader(compiler):
    need_program("avrdude", "avrdude")
    with uno_bootloader() as (port, flash):
        flashing.flash("uno", port)
    assert flash.startswith(image_bytes(flashing.build("uno")))


def test_a_tools_failure_is_passed_on_in_one_line(tmp_path, monkeypatch):
    tool = tmp_path / "mpremote"
    tool.write_text(f'#!{shutil.which("sh")}\necho "noise"; echo "error: no device at $2" >&2; exit 1\n')
    tool.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(flashing.FlashFault, match=r"^mpremote failed: error: no device at a; b$"):
        flashing.flash("pico", "a; b")


def test_a_leonardos_bootloader_is_waited_for_until_udev_has_let_go(tmp_path, monkeypatch, compiler):
    """In virtual time: a port flickers at 5 s, the bootloader's comes at 7 s, and is ours from 8.5 s."""
    need_program("avrdude", "avrdude")
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    with RawPort(tmp_path / "sketch") as sketch, leonardo_bootloader() as (port, flash):
        spans = {sketch.port: (0, 0.5), str(tmp_path / "flicker"): (5, 5.3), port: (7, 99)}
        monkeypatch.setattr(
            "serial.tools.list_ports.comports",
            lambda: [ListPortInfo(name) for name, (start, end) in spans.items() if start <= clock.now < end],
        )
        monkeypatch.setattr("firmware_bridge.system.port_is_denied", lambda _: clock.now < 8.5)
        monkeypatch.setattr(flashing, "time", clock)
        flashing.flash("leonardo", sketch.port)
    assert 8.5 <= clock.now < 10
    assert flash.startswith(image_bytes(flashing.build("leonardo")))
