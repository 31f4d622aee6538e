"""Saying in one line why a device cannot be used."""

import errno
import re

import serial

from firmware_bridge import system

_WINDOWS_BUSY = (5, 32)  # access denied, sharing violation
_WINDOWS_MISSING = (2, 3, 433, 1167)  # no such file, path or device; not connected


class DeviceFault(Exception):
    """A fault whose message is already fit for the user."""


def error_number(fault: BaseException) -> int | None:
    """pyserial and termios keep the number in their arguments, or only in their text."""
    if fault.args and isinstance(fault.args[0], int):
        return fault.args[0]
    found = re.search(r"\[Errno (\d+)\]|\((\d+), '", str(fault))
    return int(found[1] or found[2]) if found else None


def explain(address: str, fault: BaseException) -> str:
    number = error_number(fault)
    if isinstance(fault, DeviceFault):
        return str(fault)
    if windows_fault := _explain_windows(address, str(fault)):
        return windows_fault
    if isinstance(fault, serial.SerialTimeoutException):
        return f"{address} does not read what is sent to it: is it the right port?"
    if number == errno.ENOENT or system.port_is_missing(address):
        return f"{address} is not there: is it plugged in?"
    if number in (errno.EACCES, errno.EPERM):
        return f"no permission to open {address}: 'companion doctor' names the cure"
    if number in (errno.EBUSY, errno.EAGAIN):
        return f"another program is using {address}: 'companion doctor' may know which"
    if number in (errno.ENOTTY, errno.EISDIR):
        return f"{address} is not a serial port"
    if isinstance(fault, ValueError):
        return f"{address} cannot be opened: {fault}"
    return f"{address} does not answer: is it plugged in?"


def _explain_windows(address: str, text: str) -> str | None:
    """Python calls most of Windows' faults a PermissionError. pyserial quotes it with Windows' number."""
    found = re.search(r"Error\(\d+, .*, None, (\d+)\)", text)
    if found is None:
        return None
    if re.match(r"\w+ failed", text):  # a call on a port that was open
        return f"{address} was unplugged: plug it in again"
    if int(found[1]) in _WINDOWS_BUSY:
        return f"{address} is in use by another program, such as the Arduino IDE's serial monitor"
    if int(found[1]) in _WINDOWS_MISSING:
        return f"{address} is not there: is it plugged in?"
    return f"{address} cannot be opened (Windows error {found[1]}): replug it"
