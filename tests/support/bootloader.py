"""An Uno's bootloader on a pty, for the real avrdude."""

import os
import select
import threading
import tty
from contextlib import contextmanager


def _serve(master, flash, stop):
    """Optiboot's part of STK500 version 1."""

    def take(count):
        data = b""
        while len(data) < count and not stop.is_set():
            data += os.read(master, count - len(data)) if select.select([master], [], [], 0.05)[0] else b""
        return data

    address = 0
    while command := take(1):
        arguments = take({b"A": 1, b"B": 20, b"E": 5, b"U": 2, b"V": 4, b"d": 3, b"t": 3}.get(command, 0))
        size, answer = (
            int.from_bytes(arguments[:2]),
            {b"A": b"\x04", b"V": b"\0", b"u": b"\x1e\x95\x0f"}.get(command, b""),
        )
        if command == b"U":
            address = 2 * int.from_bytes(arguments, "little")
        elif command == b"d":
            flash[address : address + size] = take(size)
        elif command == b"t":
            answer = flash[address : address + size]
        take(1)
        os.write(master, b"\x14" + answer + b"\x10")


@contextmanager
def uno_bootloader():
    """Yields the port, and the flash memory."""
    (master, slave), flash, stop = os.openpty(), bytearray(b"\xff" * 32768), threading.Event()
    tty.setraw(slave)
    bootloader = threading.Thread(target=_serve, args=(master, flash, stop))
    bootloader.start()
    try:
        yield os.ttyname(slave), flash
    finally:
        stop.set()
        bootloader.join()
        os.close(master)
        os.close(slave)
