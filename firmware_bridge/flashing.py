"""Building the firmware and putting it on a board, with the makers' own tools."""

import shutil
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import serial

from firmware_bridge import system
from firmware_bridge.ports import listed_ports

FIRMWARE = Path(__file__).parent / "firmware"
SKETCH = FIRMWARE / "companion_buttons" / "companion_buttons.ino"
PICO_SCRIPT = FIRMWARE / "pico" / "main.py"

_DEBIAN_HARDWARE = Path("/usr/share/arduino/hardware")
_DEBIAN_PACKAGES = (
    "sudo apt install --no-install-recommends arduino-builder arduino-core-avr gcc-avr avr-libc avrdude"
)
_NO_COMPILER = (
    "No Arduino compiler is installed. Install arduino-cli and run 'arduino-cli core install arduino:avr'; "
    f"or, on Debian or a Raspberry Pi: {_DEBIAN_PACKAGES}"
)
_TOOL_SECONDS = 300
_BOOTLOADER_SECONDS = 10
_SETTLE_SECONDS = 1.0


class FlashFault(Exception):
    """Its message is one line that says what to do."""


@dataclass(frozen=True)
class Arduino:
    fqbn: str
    chip: str
    bootloader: str
    speeds: tuple[int, ...]  # tried in turn: many Nanos have the older, slower bootloader


_LEONARDO = Arduino("arduino:avr:leonardo", "atmega32u4", "avr109", (57600,))
ARDUINOS = {
    "uno": Arduino("arduino:avr:uno", "atmega328p", "arduino", (115200,)),
    "nano": Arduino("arduino:avr:nano:cpu=atmega328", "atmega328p", "arduino", (115200, 57600)),
    "leonardo": _LEONARDO,
    "pro-micro": _LEONARDO,  # the 5 V, 16 MHz kind, which is a Leonardo on a smaller board
}
BOARDS = (*ARDUINOS, "pico")


def build(board: str) -> bytes:
    """An Intel hex image, or for the Pico its script."""
    if board == "pico":
        return PICO_SCRIPT.read_bytes()
    fqbn = ARDUINOS[board].fqbn
    with tempfile.TemporaryDirectory() as folder:
        if _has_arduino_cli():
            _run("arduino-cli", "compile", "--fqbn", fqbn, "--build-path", folder, str(SKETCH.parent))
        elif shutil.which("arduino-builder") and shutil.which("avr-gcc") and _DEBIAN_HARDWARE.is_dir():
            _run(
                *("arduino-builder", "-compile", "-fqbn", fqbn, "-build-path", folder),
                *("-hardware", str(_DEBIAN_HARDWARE), "-hardware", "/usr/share/arduino-builder"),
                *("-tools", folder),
                # Debian's compiler lacks a constant that its Arduino core uses.
                *("-prefs", "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__", str(SKETCH)),
            )
        else:
            raise FlashFault(_NO_COMPILER)
        return (Path(folder) / f"{SKETCH.name}.hex").read_bytes()


def flash(board: str, port: str) -> None:
    if board == "pico":
        if not shutil.which("mpremote"):
            raise FlashFault(
                "mpremote is not installed: run 'pipx install mpremote'. The Pico needs MicroPython on it."
            )
        _run("mpremote", "connect", port, "fs", "cp", str(PICO_SCRIPT), ":main.py", "+", "reset")
        return
    with tempfile.TemporaryDirectory() as folder:
        image = Path(folder) / f"{SKETCH.name}.hex"
        image.write_bytes(build(board))
        *others, last = ARDUINOS[board].speeds
        for speed in others:
            with suppress(FlashFault):
                _upload(ARDUINOS[board], image, port, speed)
                return
        _upload(ARDUINOS[board], image, port, last)


def _has_arduino_cli() -> bool:
    """With the AVR core, which is a download of its own."""
    return shutil.which("arduino-cli") is not None and "arduino:avr" in _run("arduino-cli", "core", "list")


def _upload(board: Arduino, image: Path, port: str, speed: int) -> None:
    if _has_arduino_cli():
        fqbn = board.fqbn if speed == board.speeds[0] else f"{board.fqbn}old"
        _run("arduino-cli", "upload", "--fqbn", fqbn, "--port", port, "--input-file", str(image))
    elif shutil.which("avrdude"):
        port = _enter_bootloader(port) if board.bootloader == "avr109" else port
        target = ("-p", board.chip, "-c", board.bootloader, "-P", port, "-b", str(speed))
        _run("avrdude", "-qq", *target, "-D", "-U", f"flash:w:{image}:i")
    else:
        raise FlashFault(f"avrdude is not installed. On Debian or a Raspberry Pi: {_DEBIAN_PACKAGES}")


def _enter_bootloader(port: str) -> str:
    """Opening a Leonardo at 1200 baud restarts it into its bootloader, often under another name."""
    known = _present_ports()
    try:
        serial.Serial(port, 1200).close()
    except OSError as error:
        raise FlashFault(f"Cannot open {port}: {error}") from None
    give_up = time.monotonic() + _BOOTLOADER_SECONDS
    while time.monotonic() < give_up:
        time.sleep(0.1)
        present = _present_ports()
        known &= present  # it may come back under its old name
        if arrived := present - known:
            # udev has yet to set its permissions, and on macOS it may come and go once more.
            time.sleep(_SETTLE_SECONDS)
            for name in sorted(arrived & _present_ports()):
                if not system.port_is_denied(name):
                    return name
    return port


def _present_ports() -> set[str]:
    return {info.device for info in listed_ports()}


def _run(*command: str) -> str:
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_TOOL_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as fault:
        raise FlashFault(f"{command[0]} failed: {fault}") from None
    if done.returncode:
        lines = [line.strip() for line in (done.stderr + done.stdout).splitlines() if line.strip()]
        last = lines[-1] if lines else "no message"
        cause = next((line for line in lines if "error" in line.lower()), last)
        raise FlashFault(f"{command[0]} failed: {cause}")
    return done.stdout
