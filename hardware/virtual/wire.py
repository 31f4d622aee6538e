"""The device's end of a virtual serial cable, and the thread that serves it."""

import os
import select
import threading
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from typing import Protocol, Self

from firmware_bridge import system
from hardware.virtual.protocol_memory import MemoryWire


class Wire(Protocol):
    port: str

    def read(self, timeout: float | None) -> bytes:
        """What the host has sent; nothing after the time-out or a `wake`."""

    def write(self, data: bytes) -> None: ...
    def wake(self) -> None: ...
    def close(self) -> None: ...


class PtyWire:
    """A pty behind a symbolic link, so that the port keeps its name through a replug."""

    def __init__(self, link: Path) -> None:
        import tty

        self.port = str(link)
        # The slave end stays open here, or the master would fail whenever the host has it closed.
        self._master, self._slave = os.openpty()
        self._woken, self._waker = os.pipe()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        link.symlink_to(os.ttyname(self._slave))

    def read(self, timeout: float | None) -> bytes:
        ready, _, _ = select.select([self._master, self._woken], [], [], timeout)
        if self._woken in ready:
            os.read(self._woken, 4096)
        with suppress(BlockingIOError):
            return os.read(self._master, 4096) if self._master in ready else b""
        return b""

    def write(self, data: bytes) -> None:
        with suppress(BlockingIOError):  # nobody listens, and a real device would overflow too
            os.write(self._master, data)

    def wake(self) -> None:
        os.write(self._waker, b".")

    def close(self) -> None:
        os.unlink(self.port)
        for descriptor in (self._master, self._slave, self._woken, self._waker):
            os.close(descriptor)


class VirtualDevice(ABC):
    """Plugged in from the start. `in_memory`, as it always is without ptys, it reaches this process only."""

    def __init__(self, path: Path, in_memory: bool = False) -> None:
        self.path = path
        self._in_memory = in_memory or not system.has_ptys()
        self._thread: threading.Thread | None = None
        self.plug()

    @property
    def port(self) -> str:
        return self.wire.port

    @abstractmethod
    def step(self) -> None:
        """Wait for bytes or for something that is due, and deal with it."""

    def plug(self) -> None:
        self.wire: Wire = MemoryWire(self.path.name) if self._in_memory else PtyWire(self.path)
        self._plugged = True
        self._thread = threading.Thread(target=self._run, name=f"virtual {self.path.name}", daemon=True)
        self._thread.start()

    def unplug(self) -> None:
        if self._thread:
            self._plugged = False
            self.wire.wake()
            self._thread.join()
            self.wire.close()
            self._thread = None

    def wake(self) -> None:
        if self._thread:
            self.wire.wake()

    def _run(self) -> None:
        while self._plugged:
            self.step()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.unplug()
