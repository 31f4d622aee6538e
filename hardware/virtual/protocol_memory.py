"""`memory://` ports, for systems without ptys. pyserial finds this module by its name."""

import errno
import threading
from typing import Any

import serial

serial.protocol_handler_packages.append(__package__)
_wires: dict[str, "MemoryWire"] = {}


class _Pipe:
    def __init__(self) -> None:
        self.data = bytearray()
        self._changed = threading.Condition()
        self._woken = False

    def put(self, data: bytes, wake: bool = False) -> None:
        with self._changed:
            self.data += data
            self._woken |= wake
            self._changed.notify_all()

    def take(self, least: int, most: int, timeout: float | None) -> bytes:
        with self._changed:
            self._changed.wait_for(lambda: len(self.data) >= least or self._woken, timeout)
            taken, self._woken = bytes(self.data[:most]), False
            del self.data[:most]
            return taken


class MemoryWire:
    def __init__(self, name: str) -> None:
        self.port = f"memory://{name}"
        self.to_device, self.to_host = _Pipe(), _Pipe()
        _wires[self.port] = self

    def read(self, timeout: float | None) -> bytes:
        return self.to_device.take(1, 4096, timeout)

    def write(self, data: bytes) -> None:
        self.to_host.put(data)

    def wake(self) -> None:
        self.to_device.put(b"", wake=True)

    def close(self) -> None:
        del _wires[self.port]
        self.to_host.put(b"", wake=True)


class Serial(serial.SerialBase):
    def open(self) -> None:
        if self.port not in _wires:
            raise serial.SerialException(errno.ENOENT, f"could not open port {self.port}")
        self._opened = _wires[self.port]
        self.is_open = True
        self.reset_input_buffer()

    def close(self) -> None:
        self.is_open = False

    @property
    def _wire(self) -> MemoryWire:
        if _wires.get(self._opened.port) is not self._opened:
            raise serial.SerialException("the device is unplugged")
        return self._opened

    @property
    def in_waiting(self) -> int:
        return len(self._wire.to_host.data)

    def read(self, size: int = 1) -> bytes:
        return self._wire.to_host.take(size, size, self.timeout)

    def write(self, data: Any) -> int:
        self._wire.to_device.put(bytes(data))
        return len(data)

    def reset_input_buffer(self) -> None:
        self._wire.to_host.take(0, self.in_waiting, 0)

    def reset_output_buffer(self) -> None:
        """What is written arrives at once."""

    def _reconfigure_port(self) -> None:
        """Memory has no line settings."""
