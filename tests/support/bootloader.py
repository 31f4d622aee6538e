"""An Uno's and a Leonardo's bootloader on a pty, for the real avrdude."""

import os
import select
import threading
from contextlib import contextmanager
from functools import partial


def _optiboot(take, send, flash):
    """Its part of STK500 version 1."""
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
        send(b"\x14" + answer + b"\x10")


def _caterina(take, send, flash):
    """Its part of AVR109."""
    facts = {b"S": b"CATERIN", b"V": b"10", b"v": b"?", b"p": b"S", b"a": b"Y", b"b": b"Y\0\x80"}
    facts |= {b"t": b"\x44\0", b"s": b"\x87\x95\x1e", b"\x1b": b""}
    address = 0
    while command := take(1):
        arguments = take({b"T": 1, b"A": 2, b"B": 3, b"g": 3}.get(command, 0))
        number, answer = int.from_bytes(arguments[:2]), facts.get(command, b"\r")
        if command == b"A":
            address = 2 * number
        elif command == b"B":
            flash[address : address + number] = take(number)
            address += number
        elif command == b"g":
            answer = flash[address : address + number]
            address += number
        send(answer)


@contextmanager
def _bootloader(serve):
    """Yields the port, and the flash memory."""
    import tty

    def take(count):
        data = b""
        while len(data) < count and not stop.is_set():
            data += os.read(master, count - len(data)) if select.select([master], [], [], 0.05)[0] else b""
        return data

    (master, slave), flash, stop = os.openpty(), bytearray(b"\xff" * 32768), threading.Event()
    tty.setraw(slave)
    bootloader = threading.Thread(target=serve, args=(take, partial(os.write, master), flash))
    bootloader.start()
    try:
        yield os.ttyname(slave), flash
    finally:
        stop.set()
        bootloader.join()
        os.close(master)
        os.close(slave)


uno_bootloader = partial(_bootloader, _optiboot)
leonardo_bootloader = partial(_bootloader, _caterina)
