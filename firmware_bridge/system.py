"""How ports, timers, sound and cures differ between Linux, macOS and Windows."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

LINUX, MACOS, WINDOWS = "linux", "darwin", "win32"
NAME: str = sys.platform


def has_ptys() -> bool:
    return NAME != WINDOWS and hasattr(os, "openpty")


def has_udev() -> bool:
    return NAME == LINUX


def prefers_pcsc() -> bool:
    """Whether USB readers belong to the system's smart card service, so that libusb is not needed."""
    return NAME in (MACOS, WINDOWS)


def real_port(name: str) -> str:
    """One name for all the names of a port. On Windows, asking the file system would open the port."""
    if NAME == WINDOWS:
        return name.upper().removeprefix("\\\\.\\")
    return os.path.realpath(name)


def port_is_missing(name: str) -> bool:
    """False where that cannot be known without opening it."""
    return NAME != WINDOWS and os.path.isabs(name) and not os.path.exists(name)


def port_is_denied(name: str) -> bool:
    return NAME != WINDOWS and os.path.exists(name) and not os.access(name, os.R_OK | os.W_OK)


def denied_port_cure(name: str) -> str:
    if NAME != LINUX:
        return "close any other program that uses it, and plug it in anew"
    group = "dialout"
    with suppress(OSError, KeyError, NotImplementedError):
        group = Path(name).group()
    if group == "root":
        return "ask whoever looks after this computer to let you use it"
    return f"run 'sudo usermod -aG {group} $USER', then log out and in again"


def no_port_cure() -> str:
    """For a board or an adapter that is plugged in, and shows no port."""
    drivers = {
        WINDOWS: " If Device Manager marks it as faulty, install its maker's CH340 or CP210x driver.",
        MACOS: " If the Mac asks whether to allow the accessory, allow it.",
    }
    return f"Try another USB cable, since some only charge.{drivers.get(NAME, '')}"


def firewall_cure(port: int) -> str:
    cures = {
        WINDOWS: "In the Wi-Fi's settings, mark this network as Private, and allow Python if Windows asks.",
        MACOS: "Allow Python under System Settings, Network, Firewall, Options.",
    }
    return cures.get(NAME, f"Run 'sudo ufw allow {port}/tcp', or 'sudo firewall-cmd --add-port={port}/tcp'.")


@contextmanager
def fine_timer() -> Iterator[None]:
    """On Windows a wait on a lock ends on a 15.6 ms tick, unless the process asks for 1 ms."""
    timer = _windows_timer()
    if timer:
        timer.timeBeginPeriod(1)
    try:
        yield
    finally:
        if timer:
            timer.timeEndPeriod(1)


def _windows_timer() -> Any:
    if NAME == WINDOWS:
        with suppress(AttributeError, OSError):
            return import_module("ctypes").windll.winmm
    return None


def sound_players() -> list[list[str]]:
    """Commands that play a WAV file, the likeliest first."""
    if NAME == WINDOWS:
        return []
    return [["afplay"]] if NAME == MACOS else [["pw-play"], ["paplay"], ["aplay", "-q"]]


def plays_sound_itself() -> bool:
    return NAME == WINDOWS


def start_sound(wav: Path) -> bool:
    """Where `plays_sound_itself`. It returns at once, and says whether the sound is playing."""
    try:
        winsound = import_module("winsound")
        winsound.PlaySound(str(wav), winsound.SND_FILENAME | winsound.SND_ASYNC | winsound.SND_NODEFAULT)
    except (ImportError, RuntimeError):
        return False
    return True
