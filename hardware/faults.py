"""Saying in one line why a device cannot be used."""

import errno
import os
import re

import serial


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
    if isinstance(fault, serial.SerialTimeoutException):
        return f"{address} does not read what is sent to it: is it the right port?"
    if number == errno.ENOENT or (os.path.isabs(address) and not os.path.exists(address)):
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
