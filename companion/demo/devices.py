"""A virtual button board and PN532 for each seat, and the script's deck, in a folder of their own."""

from dataclasses import replace
from itertools import cycle
from pathlib import Path
from typing import Self

from companion.decks.csv_file import write_deck
from companion.decks.deck import Deck
from hardware.virtual.board import VirtualBoard
from hardware.virtual.pn532 import VirtualPn532
from hardware.virtual.usb_link import ADAPTERS
from scoring.script import Script

_DRIFTS = (0.0, 0.002, -0.0015, 0.0005)


class EmulatedDevices:
    def __init__(
        self,
        folder: Path,
        game: str | Deck,
        script: Script,
        in_memory: bool = False,
    ) -> None:
        self.script = script
        self.deck_file = folder / "deck.csv"
        empty = game if isinstance(game, Deck) else Deck(game=game)
        self.deck_file.write_text(write_deck(replace(empty, cards=script.deck)), encoding="utf-8")
        seats = range(len(script.players))
        self.boards = [
            VirtualBoard(folder / f"button{seat}", f"b0a4d{seat}", 1, adapter, drift, in_memory)
            for seat, adapter, drift in zip(seats, cycle(ADAPTERS), cycle(_DRIFTS))
        ]
        self.readers = {seat: VirtualPn532(folder / f"reader{seat}", in_memory) for seat in seats}

    @property
    def button_flags(self) -> list[str]:
        return [f"{name}={board.port}" for name, board in zip(self.script.players, self.boards, strict=True)]

    @property
    def reader_flags(self) -> list[str]:
        return [f"{name}={self.readers[seat].spec}" for seat, name in enumerate(self.script.players)]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for device in (*self.boards, *self.readers.values()):
            device.unplug()
