"""Setting up the table: each seat presses its button and taps a card."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text
from textual import work

from companion.audio.cues import Sound
from companion.dashboard.dialogs.basic import ask, choose
from companion.dashboard.drawing import Rows, beside, cell, clickable, shares
from companion.dashboard.screens.device_screen import DeviceSaid, DeviceScreen
from companion.dashboard.seats import name_badge
from companion.dashboard.shortcut import Shortcut
from companion.seating import SavedTable
from companion.setup.claims import SeatClaims
from companion.setup.scanner import DeviceScanner
from firmware_bridge.events import ButtonDown
from hardware.device import Device
from hardware.discovery import guesses
from hardware.drivers import is_reader
from hardware.signals import Connected, TagArrived
from hardware.specs import parse_button, parse_reader
from scoring.refusal import printable


class SetupScreen(DeviceScreen):
    heading = "Set up the table"

    def __init__(self, table: SavedTable, ports: Sequence[str] = (), devices: Sequence[Device] = ()) -> None:
        super().__init__()
        self._claims, self._saved = SeatClaims(table), table
        self._chosen_ports, self._named = ports, devices
        self._scanner: DeviceScanner | None = None

    def on_mount(self) -> None:
        self._scanner = DeviceScanner(
            [*self._saved.devices, *self._named],
            self.sink,
            partial(self.call_later, self._ask_kind),
            partial(self.call_later, self._rename_port),
        )
        for port in self._chosen_ports:
            self._scanner.choose(port)
        self.set_interval(0.5, self._update)
        self._update()

    def on_unmount(self) -> None:
        if self._scanner:
            self._scanner.close()

    def reader_typed(self, text: str) -> None:
        if self._scanner:
            self._scanner.type_in(text)

    def _rename_port(self, old: str, new: str) -> None:
        self._do(partial(self._claims.rename_port, old, new))

    def on_device_said(self, message: DeviceSaid) -> None:
        if isinstance(message.signal, ButtonDown | TagArrived):
            self.shell.beep(Sound.PRESS if isinstance(message.signal, ButtonDown) else Sound.TAP)
        self._do(partial(self._claims.hear, message.device, message.signal))

    def actions(self) -> Sequence[Shortcut]:
        claims = self._claims
        label = "Share the free readers" if len(claims.free_readers()) > 1 else "Share the free reader"
        sharing = [Shortcut("s", label, partial(self._do, claims.share_free_readers))]
        return [
            Shortcut("a", "Add a port", self._add_port),
            Shortcut("down", "Next seat", partial(self._do, claims.move_on)),
            Shortcut("up", "Back", partial(self._do, partial(claims.move_on, -1))),
            *(sharing if claims.free_readers() else ()),
            Shortcut("x", "Clear seat", partial(self._do, claims.clear_seat)),
            Shortcut("c", "Clear all", partial(self._do, claims.clear_all)),
            Shortcut("u", "Undo", partial(self._do, claims.undo)),
            Shortcut("enter", "Finish", self.shell.go_home),
        ]

    def picked(self, value: int) -> None:
        self._do(partial(self._claims.move_on, value - self._claims.seat))

    def _do(self, change: Callable[[], None]) -> None:
        change()
        if self._claims.table != self._saved:
            self._saved = self._claims.table
            with self.showing_refusals():
                self._saved.save(self.shell.home)
        self._update()

    def _update(self) -> None:
        self.show(self._claims.prompt, printable(self._claims.notice))

    async def _add_port(self) -> None:
        assert self._scanner is not None
        ports = [
            (printable(f"{port.path} ({port.description})"), port.name) for port in self._scanner.untouched()
        ]
        port = await choose(
            self, "Which port? A few bytes will be sent to it.", [*ports, ("Another one…", "")]
        )
        if port == "":
            port = await ask(self, "The port's name")
        if port:
            self._scanner.choose(port)

    @work
    async def _ask_kind(self, port: str) -> None:
        title = f"Nothing known answers on {printable(port)}. A new board needs 'companion flash'. Or is it"
        if self._scanner and (device := await choose(self, title, guesses(port))):
            self._scanner.open(device)

    def draw(self, width: int, height: int) -> Rows:
        claims, widths = self._claims, [12, *shares(width - 13, 2)]
        rows = beside([[Text()], [Text("button", "dim")], [Text("reader", "dim")]], widths)
        for index, seat in enumerate(claims.seats):
            badge = Text("▶ " if index == claims.seat else "  ") + name_badge(index, f"Seat {index + 1}", 10)
            button = (
                self._state(parse_button(seat.button)[0], seat.button, widths[1])
                if seat.button
                else Text("-")
            )
            reader = (
                self._state(parse_reader(seat.reader), seat.reader, widths[2]) if seat.reader else Text("-")
            )
            rows.append(clickable(beside([[badge], [button], [reader]], widths)[0], index))
        rows += [
            Text("  shared     ") + self._state(parse_reader(s), s, width)
            for s in claims.table.shared_readers
        ]
        rows.append(Text())
        for device, report in claims.reports.items():
            if not isinstance(report, Connected):
                rows.append(Text(printable(f"  ✗ {report.detail}")))
            elif device in claims.unseated():
                rows.append(
                    Text(
                        printable(
                            f"  ✓ {'reader' if is_reader(device) else 'buttons'}, no seat yet: {device}"
                        )
                    )
                )
        if self._scanner:
            rows += [Text(printable(f"  … trying {port}")) for port in self._scanner.probing]
            rows += [
                cell(printable(f"  ? not tried: {p.path} ({p.description})"), width, style="dim")
                for p in self._scanner.untouched()
            ]
        return rows

    def _state(self, device: Device, spec: str, width: int) -> Text:
        report = self._claims.report_of(device)
        mark = "…" if report is None else "✓" if isinstance(report, Connected) else "✗"
        # Ports differ at their ends.
        return Text(printable(f"{mark} {spec if len(spec) < width - 2 else '…' + spec[3 - width :]}"))
