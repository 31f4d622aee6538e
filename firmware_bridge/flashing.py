"""Putting the packaged firmware on a board, and reading it back."""

import shutil
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress

import serial

from firmware_bridge import system
from firmware_bridge.boards import BoardKind
from firmware_bridge.bootloaders import PAGE, Avr109, BadAnswer, Bootloader, Stk500
from firmware_bridge.ports import listed_ports, opened_port

Progress = Callable[[str, float], None]  # a step, and how much of it is done

ANSWER_SECONDS, PAGE_SECONDS = 0.5, 2.0
_RESTART_SECONDS = 10
_SETTLE_SECONDS = 1.0
_TOOL_SECONDS = 60
_WHICH_BOARDS = "It must be an Uno R3, a classic Nano or a Leonardo, and no Uno R4, Nano Every or Mega"


class FlashFault(Exception):
    """Its message is one line that says what to do."""


def flash(board: BoardKind, port: str, progress: Progress) -> str:
    """The port on which the board runs afterwards. Raises a FlashFault, or what a port raises."""
    match board.loader:
        case "stk500":
            _upload(Stk500, board, port, progress)
        case "avr109":
            progress("Restarting the board", 0)
            known = _present_ports()
            serial.Serial(port, 1200).close()  # which a Leonardo takes as the order to start its bootloader
            loader_port = wait_for_new_port(known, _RESTART_SECONDS) or port
            progress("Restarting the board", 1)
            known = _present_ports()
            _upload(Avr109, board, loader_port, progress)
            return wait_for_new_port(known, _RESTART_SECONDS) or port
        case "mpremote":
            progress("Copying the script", 0)
            _mpremote("connect", port, "fs", "cp", str(board.image), ":main.py", "+", "reset")
            progress("Copying the script", 1)
    return port


def program_of(intel_hex: str) -> bytes:
    """Our images are one run of bytes from address 0."""
    records = (bytes.fromhex(line.removeprefix(":")) for line in intel_hex.split())
    return b"".join(record[4:-1] for record in records if record[3] == 0)


def _upload(kind: type[Bootloader], board: BoardKind, name: str, progress: Progress) -> None:
    speeds = kind.speeds * 2
    with opened_port(name, speeds[0], ANSWER_SECONDS) as port:
        loader = kind(port)
        for tried, speed in enumerate(speeds):
            progress("Calling the board", tried / len(speeds))
            port.baudrate = speed
            with suppress(BadAnswer):
                chip = loader.greet()
                break
        else:
            raise FlashFault(
                f"No {board.title} answers on {name}, and nothing was written. {_WHICH_BOARDS}. "
                "Take any wire off pins 0 and 1, and try again"
            )
        if chip not in kind.chips:
            raise FlashFault(
                f"The board on {name} has another chip ({chip.hex(' ')}), and nothing was written. "
                f"{_WHICH_BOARDS}"
            )
        progress("Calling the board", 1)
        port.timeout = PAGE_SECONDS
        try:
            _write_and_check(loader, program_of(board.image.read_text(encoding="ascii")), progress)
        except BadAnswer:
            raise FlashFault(
                "The board stopped answering halfway. It is not harmed: plug it in anew, and flash again"
            ) from None


def _write_and_check(loader: Bootloader, program: bytes, progress: Progress) -> None:
    pages = {at: program[at : at + PAGE].ljust(PAGE, b"\xff") for at in range(0, len(program), PAGE)}
    for done, (address, data) in enumerate(pages.items(), 1):
        loader.write_page(address, data)
        progress("Writing", done / len(pages))
    for done, (address, data) in enumerate(pages.items(), 1):
        if loader.read_page(address) != data:
            raise FlashFault(
                "The board did not keep what was written. Flash again with another cable, or another board"
            )
        progress("Checking", done / len(pages))
    loader.leave()


def wait_for_new_port(known: set[str], seconds: float) -> str | None:
    """One that is not among `known`, or that has been away meanwhile."""
    give_up, denied = time.monotonic() + seconds, None
    while time.monotonic() < give_up:
        time.sleep(0.1)
        present = _present_ports()
        known = known & present
        if arrived := present - known:
            # udev has yet to set its permissions, and on macOS it may come and go once more.
            time.sleep(_SETTLE_SECONDS)
            for name in sorted(arrived & _present_ports()):
                if not system.port_is_denied(name) or name == denied:
                    return name
                denied = name
    return None


def _present_ports() -> set[str]:
    return {info.device for info in listed_ports()}


def _mpremote(*arguments: str) -> None:
    if not shutil.which("mpremote"):
        raise FlashFault(
            "mpremote is not installed: run 'pipx install mpremote'. The Pico needs MicroPython on it."
        )
    try:
        done = subprocess.run(
            ["mpremote", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_TOOL_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as fault:
        raise FlashFault(f"mpremote failed: {fault}") from None
    if done.returncode:
        lines = [line.strip() for line in (done.stderr + done.stdout).splitlines() if line.strip()]
        last = lines[-1] if lines else "no message"
        raise FlashFault(f"mpremote failed: {next((x for x in lines if 'error' in x.lower()), last)}")
