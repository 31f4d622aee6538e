"""A device's identity: its driver's name, and where that driver finds it."""

from dataclasses import dataclass

from firmware_bridge.protocol import BAUD

BOARD = "board"  # the one kind whose spec is a bare port


@dataclass(frozen=True)
class Device:
    kind: str
    address: str
    baud: int = BAUD

    def __str__(self) -> str:
        if self.kind == BOARD:
            return self.address
        return f"{self.kind}:{self.address}" + ("" if self.baud == BAUD else f"@{self.baud}")
