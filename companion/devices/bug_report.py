"""`companion doctor --report`: all that a bug report needs, with no names."""

import getpass
import platform
import re
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from statistics import median

from companion.devices.doctor import examine
from firmware_bridge import protocol, system
from hardware.device import Device
from hardware.discovery import attached_devices, devices_passed_by, serial_ports
from hardware.drivers.lines import is_noise

_PACKAGES = ("table-companion", "pyserial", "nfcpy", "libusb1", "pyscard", "textual", "pydantic", "typer")
_WAITS = 25


def bug_report(devices: Sequence[Device], seconds: float, names: Iterable[str]) -> str:
    lines = ["Table Companion report", "", *_system(), "", *_versions(), "", *_timing(), "", *_attached(), ""]
    last_bytes = examine(
        devices, (), (), seconds, lambda text: lines.append(text.removesuffix(", in no deck"))
    )
    if last_bytes:
        lines += ["", "Last bytes"]
    for device, data in last_bytes.items():
        lines += [f"  {device}", *(f"    {line}" for line in _shown(data))]
    return _without_names("\n".join(lines), names)


def _attached() -> list[str]:
    """All of it, whatever the table uses."""
    found, faults = attached_devices()
    lines = [
        *(f"serial port {port}" for port in serial_ports()),
        *(f"reader {device} ({model})" for device, model in found.items()),
        *(f"passed by: {device} ({reason})" for device, reason in devices_passed_by().items()),
        *faults,
    ]
    return ["Attached", *(f"  {line}" for line in lines or ["nothing"])]


def _system() -> list[str]:
    """Not the host's name, which is often its owner's."""
    described = platform.platform()
    with suppress(OSError):
        described += f", {platform.freedesktop_os_release()['PRETTY_NAME']}"
    return ["System", f"  {described}", f"  {platform.python_implementation()} {platform.python_version()}"]


def _versions() -> list[str]:
    lines = ["Versions"]
    for package in _PACKAGES:
        try:
            lines.append(f"  {package} {metadata.version(package)}")
        except metadata.PackageNotFoundError:
            lines.append(f"  {package} is not installed")
    return [*lines, f"  SQLite {sqlite3.sqlite_version}", f"  wire protocol {protocol.VERSION}"]


def _timing() -> list[str]:
    with system.fine_timer():
        return [
            "Timing",
            f"  the clock ticks every {time.get_clock_info('perf_counter').resolution * 1e9:.0f} ns",
            f"  a sleep of 1 ms takes {_lengths(time.sleep)}",
            f"  a wait of 1 ms on a lock takes {_lengths(threading.Event().wait)}",
        ]


def _lengths(wait: Callable[[float], object]) -> str:
    lengths = []
    for _ in range(_WAITS):
        start = time.perf_counter()
        wait(0.001)
        lengths.append((time.perf_counter() - start) * 1e3)
    return f"{median(lengths):.2f} ms, and at most {max(lengths):.2f} ms in {_WAITS} tries"


def _shown(data: bytes) -> list[str]:
    """Text as text, so that a name in it can be found and taken out."""
    if not data:
        return ["none"]
    if is_noise(data.decode("utf-8", "replace")):
        return [data[start : start + 32].hex(" ") for start in range(0, len(data), 32)]
    lines = data.splitlines(keepends=True)
    return [repr(line.decode("utf-8", "backslashreplace")) for line in lines]


def _without_names(text: str, names: Iterable[str]) -> str:
    """Ports can be named after people, as a phone's is, and a sketch may greet them."""
    private = {part for name in names for part in (name, *name.split())}
    with suppress(OSError, KeyError, ImportError, RuntimeError):
        if len(home := str(Path.home())) > 1:
            text = re.sub(rf"{re.escape(home)}(?!\w)", "~", text)
        private |= {getpass.getuser()} - {"root"}
    # A lone letter or a number tells nobody apart, and would take the figures with it.
    for name in sorted((name for name in private if re.search(r"[^\W\d]{2}", name)), key=len, reverse=True):
        text = re.sub(rf"(?<![a-z])(?i:{re.escape(name)})(?=s?(?![a-z]))", "NAME", text)
    return text
