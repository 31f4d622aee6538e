"""Setting up the table: watching for devices, and letting each seat claim its own by a press and a tap."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from companion.home.seating import MOST_SEATS, SavedSeat, SavedTable
from firmware_bridge import system
from firmware_bridge.events import ButtonDown
from hardware.device import (
    BOARD,
    KEYBOARD,
    Connected,
    Device,
    Disconnected,
    Remarked,
    Signal,
    Sink,
    TagArrived,
    TagUnusable,
)
from hardware.discovery import SerialPort, Sockets, probe
from hardware.driver import explain
from hardware.drivers import driver_of, is_reader
from hardware.pool import DevicePool
from hardware.specs import button_spec, parse_button, parse_reader

LOOK_EVERY = 0.5


class DeviceScanner:
    """Its callbacks come from its own threads.

    `on_stranger` gets a chosen port where nothing answered, and `on_renamed` a port's old and new name.
    """

    def __init__(
        self,
        saved: Iterable[Device],
        sink: Sink,
        on_stranger: Callable[[str], object],
        on_renamed: Callable[[str, str], object],
        sockets: Sockets,
    ) -> None:
        self._sockets, self.ports = sockets, sockets.ports()
        self.probing: set[str] = set()
        self._sink, self._on_stranger, self._on_renamed = sink, on_stranger, on_renamed
        self._pool = DevicePool(sink)
        self._open: dict[Device, str] = {}  # and the path that each had when it was opened
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._threads: list[threading.Thread] = []
        for device in saved:
            self.open(device)
        self._spawn(self._look)

    def untouched(self) -> list[SerialPort]:
        return [port for port in self.ports if not self._in_use(port.name)]

    def open(self, device: Device) -> None:
        """With all that is on its port, so that a reader which has no seat yet is heard too."""
        with self._lock:
            if not self._closed.is_set() and device.whole not in self._open:
                path = system.real_port(device.address) if driver_of(device).is_serial else ""
                self._open[device.whole] = path
                self._pool.add(device.whole)

    def type_in(self, text: str) -> None:
        """A reader that types shows itself only by doing so."""
        with self._lock:
            is_known = any(driver_of(device).is_typed for device in self._open)
        if not is_known:
            self.open(KEYBOARD)
        with self._lock:
            self._pool.type_in(text)

    def choose(self, port: str) -> None:
        if not self._in_use(port):
            with self._lock:
                self.probing = self.probing | {port}
            self._spawn(lambda: self._identify(port))

    def close(self) -> None:
        """The threads end first, or one of them could open again what has just been closed."""
        with self._lock:
            self._closed.set()
        for thread in self._threads:
            thread.join()
        self._pool.close()

    def _spawn(self, work: Callable[[], None]) -> None:
        thread = threading.Thread(target=work, name="scanner", daemon=True)
        thread.start()
        self._threads.append(thread)

    def _in_use(self, port: str) -> bool:
        with self._lock:
            names = [*self.probing, *(device.address for device in self._open if driver_of(device).is_serial)]
        return system.real_port(port) in map(system.real_port, names)

    def _identify(self, port: str) -> None:
        try:
            if device := probe(port, self._closed):
                self.open(device)
            elif not self._closed.is_set():
                self._on_stranger(port)
        except Exception as fault:  # as in any driver: pyserial's faults have no common class
            self._sink(Device(BOARD, port), Disconnected(explain(port, fault)))
        finally:
            with self._lock:
                self.probing = self.probing - {port}

    def _rename_twins(self) -> None:
        """Adapters with one serial number share one by-id link, which follows the one plugged in last."""
        by_socket = {port.path: port.name for port in self.ports if Path(port.name).parent.name == "by-path"}
        with self._lock:
            twins = [(d, by_socket[p]) for d, p in self._open.items() if p in by_socket and _is_by_id(d)]
            for device, _ in twins:
                del self._open[device]
            self._pool.keep_open(self._open)
        for device, name in twins:
            self._on_renamed(device.address, name)
            self.open(replace(device, address=name))

    def _look(self) -> None:
        arrived: set[str] = set()
        while True:
            self._rename_twins()
            for device in self._sockets.readers():
                self.open(device)
            if self._closed.wait(LOOK_EVERY):
                return
            before, self.ports = {port.path for port in self.ports}, self._sockets.ports()
            # Plugging in chooses a port. It is tried one look later, when udev has done with it.
            for port in self.ports:
                if port.path in arrived:
                    self.choose(port.name)
            arrived = {port.path for port in self.ports} - before


def _is_by_id(device: Device) -> bool:
    return Path(device.address).parent.name == "by-id"


class SeatClaims:
    def __init__(self, table: SavedTable) -> None:
        self._table = table
        self._lone_reader: str | None = None
        self.seat = min(len(table.seats), MOST_SEATS - 1)
        self.reports: dict[Device, Connected | Disconnected] = {}
        self.notice = ""
        self._earlier: list[tuple[SavedTable, int]] = []

    @property
    def table(self) -> SavedTable:
        """A table's only reader is everyone's. As one seat's, it would count all cards for that seat."""
        if self._lone_reader and not self._table.readers:
            return replace(self._table, shared_readers=(self._lone_reader,))
        return self._table

    @property
    def seats(self) -> list[SavedSeat]:
        return [*self.table.seats, *[SavedSeat()] * MOST_SEATS][:MOST_SEATS]

    @property
    def prompt(self) -> str:
        name = dict(enumerate(self.table.last_players)).get(self.seat) or f"Seat {self.seat + 1}"
        if wanted := self._wanted():
            may_be_over = self.seat >= max(2, len(self.table.seats))
            ending = ". Or press Enter, if that was everyone" if may_be_over else ""
            return f"{name}, {' and '.join(wanted)}{ending}"
        placed = {device.whole for device in self.table.devices}
        if any(
            isinstance(up, Connected) and (d in placed or not up.doubtful) for d, up in self.reports.items()
        ):
            return "Every device has its seat. Plug in more, or finish"
        return "Plug in the buttons and readers. If they are in, pull them out and plug them in again"

    def hear(self, device: Device, signal: Signal) -> None:
        match signal:
            case Connected() | Disconnected():
                self.reports[device.whole] = signal
                self._follow_boards()
                self._find_lone_reader()
            case ButtonDown(button=button):
                self._claim_button(device, button)
            case TagArrived() | TagUnusable(uid=str()):  # any tag shows which reader this is
                self._claim_reader(device if signal.number is None else replace(device, number=signal.number))
            case TagUnusable(text) | Remarked(text):
                self.notice = text

    def report_of(self, device: Device) -> Connected | Disconnected | None:
        return self.reports.get(device.whole)

    def unseated(self) -> list[Device]:
        """Those that work, and of which no part has a place at the table."""
        placed = {device.whole for device in self.table.devices}
        return [d for d, report in self.reports.items() if isinstance(report, Connected) and d not in placed]

    def rename_port(self, old: str, new: str) -> None:
        """The port has a name now that tells it from its twin."""

        def renamed(device: Device) -> Device:
            return replace(device, address=new) if device.address == old else device

        self.reports = {device: report for device, report in self.reports.items() if device.address != old}
        self._table, self._lone_reader = _with_devices(self._table, renamed), None
        self._earlier = [(_with_devices(table, renamed), seat) for table, seat in self._earlier]

    def move_on(self, step: int = 1) -> None:
        self.seat = (self.seat + step) % MOST_SEATS

    def clear_seat(self) -> None:
        self._change({self.seat: SavedSeat()})

    def clear_all(self) -> None:
        self._change(dict.fromkeys(range(MOST_SEATS), SavedSeat()), shared=())
        self.seat = 0

    def share_free_readers(self) -> None:
        self._change({}, shared=(*self._table.shared_readers, *self.free_readers())[:MOST_SEATS])

    def undo(self) -> None:
        if self._earlier:
            (self._table, self.seat), self.notice = self._earlier.pop(), "Taken back."

    def free_readers(self) -> list[str]:
        """One that may be a laptop's card slot counts only if there is no other."""
        return self._free_readers(doubtful=False) or self._free_readers(doubtful=True)

    def _free_readers(self, doubtful: bool) -> list[str]:
        taken = {*self.table.shared_readers, *(seat.reader for seat in self.seats)}
        return [
            str(d)
            for d, up in self.reports.items()
            if isinstance(up, Connected) and up.doubtful == doubtful and is_reader(d) and str(d) not in taken
        ]

    def _wanted(self) -> list[str]:
        seat, wanted = self.seats[self.seat], []
        buttons = sum(
            up.buttons for d, up in self.reports.items() if isinstance(up, Connected) and not is_reader(d)
        )
        claimed = sum(
            isinstance(self.reports.get(parse_button(s.button)[0]), Connected) for s in self.seats if s.button
        )
        if not seat.button and buttons > claimed:
            wanted.append("press your button")
        if not seat.reader and self._free_readers(doubtful=False):
            wanted.append("tap a card")
        return wanted

    def _claim_button(self, device: Device, button: int) -> None:
        spec, report = button_spec(device, button), self.reports.get(device)
        owner = next((index for index, seat in enumerate(self.seats) if seat.button == spec), None)
        if owner == self.seat:
            self.move_on()  # a second press says that this seat has nothing more
        elif owner is not None:
            self.notice = f"That is the button of seat {owner + 1}."
        else:
            board_id = report.board_id if isinstance(report, Connected) else None
            self._claim({"button": spec, "board_id": board_id}, f"Seat {self.seat + 1} has its button.")

    def _claim_reader(self, device: Device) -> None:
        spec = str(device)
        owner = next((index for index, seat in enumerate(self.seats) if seat.reader == spec), None)
        if spec in self.table.shared_readers:
            self.notice = "That is the shared reader."
            if spec not in self._table.shared_readers:
                self.notice += " For a reader at each seat, plug in the others first."
        elif owner is None and driver_of(device).is_typed:  # all such readers type alike, so they are one
            self._change({}, shared=(spec, *self._table.shared_readers)[:MOST_SEATS])
            self.notice = "That reader types like a keyboard. It is the shared reader now."
        elif owner is None:
            self._claim({"reader": spec}, f"Seat {self.seat + 1} has its reader.")
        else:
            self.notice = f"That is the reader of seat {owner + 1}. To share it, clear that seat and press s."

    def _claim(self, fields: dict[str, str | None], notice: str) -> None:
        self._change({self.seat: replace(self.seats[self.seat], **fields)})
        self.notice = notice
        if not self._wanted() and self.seat < MOST_SEATS - 1:
            self.move_on()
        elif "button" in fields:
            self.notice += " If it has no reader of its own, press again."

    def _change(self, changed: dict[int, SavedSeat], shared: tuple[str, ...] | None = None) -> None:
        self._earlier.append((self._table, self.seat))
        self._set([changed.get(index, seat) for index, seat in enumerate(self.seats)])
        if shared is not None:
            self._table = replace(self._table, shared_readers=shared)

    def _set(self, seats: list[SavedSeat]) -> None:
        while seats and seats[-1] == SavedSeat():
            seats.pop()
        self._table = replace(self._table, seats=tuple(seats))

    def _find_lone_reader(self) -> None:
        """It stays so while it is unplugged."""
        working = (d for d, up in self.reports.items() if isinstance(up, Connected) and not up.doubtful)
        if readers := [str(device) for device in working if is_reader(device)]:
            self._lone_reader = readers[0] if len(readers) == 1 else None

    def _follow_boards(self) -> None:
        """A known board that turns up on another port keeps its seats."""
        seats = self.seats
        for index, seat in enumerate(seats):
            ports = [
                d
                for d, up in self.reports.items()
                if isinstance(up, Connected) and up.board_id == seat.board_id
            ]
            if seat.button and seat.board_id and len(ports) == 1:
                seats[index] = replace(seat, button=button_spec(ports[0], parse_button(seat.button)[1]))
        self._set(seats)


def _with_devices(table: SavedTable, change: Callable[[Device], Device]) -> SavedTable:
    def button(spec: str) -> str:
        device, number = parse_button(spec)
        return button_spec(change(device), number)

    def reader(spec: str) -> str:
        return str(change(parse_reader(spec)))

    seats = (
        SavedSeat(
            button=s.button and button(s.button), board_id=s.board_id, reader=s.reader and reader(s.reader)
        )
        for s in table.seats
    )
    shared = map(reader, table.shared_readers)
    return replace(table, seats=tuple(seats), shared_readers=tuple(shared))
