"""Seats claiming buttons and readers by pressing and tapping. It does no I/O."""

from companion.seating import MOST_SEATS, SavedSeat, SavedTable
from firmware_bridge.events import ButtonDown
from hardware.device import Device
from hardware.drivers import is_reader
from hardware.signals import Connected, Disconnected, Signal, TagArrived, TagUnusable
from hardware.specs import button_spec, parse_button


class SeatClaims:
    def __init__(self, table: SavedTable) -> None:
        self.table = table
        self.seat = min(len(table.seats), MOST_SEATS - 1)
        self.reports: dict[Device, Connected | Disconnected] = {}
        self.notice = ""
        self._earlier: list[tuple[SavedTable, int]] = []

    @property
    def seats(self) -> list[SavedSeat]:
        return [*self.table.seats, *[SavedSeat()] * MOST_SEATS][:MOST_SEATS]

    @property
    def prompt(self) -> str:
        name = dict(enumerate(self.table.last_players)).get(self.seat) or f"Seat {self.seat + 1}"
        if wanted := self._wanted():
            return f"{name}, {' and '.join(wanted)}"
        if any(isinstance(report, Connected) for report in self.reports.values()):
            return "Every device has its seat. Plug in more, or finish"
        return "Plug in the buttons and readers, or add a port that is plugged in already"

    def hear(self, device: Device, signal: Signal) -> None:
        match signal:
            case Connected() | Disconnected():
                self.reports[device] = signal
                self._follow_boards()
            case ButtonDown(button=button):
                self._claim_button(device, button)
            case TagArrived() | TagUnusable():  # any tag shows which reader this is
                self._claim_reader(str(device))

    def move_on(self, step: int = 1) -> None:
        self.seat = (self.seat + step) % MOST_SEATS

    def clear_seat(self) -> None:
        self._change({self.seat: SavedSeat()})

    def clear_all(self) -> None:
        self._change(dict.fromkeys(range(MOST_SEATS), SavedSeat()), shared=())
        self.seat = 0

    def share_free_readers(self) -> None:
        self._change({}, shared=(*self.table.shared_readers, *self.free_readers())[:MOST_SEATS])

    def undo(self) -> None:
        if self._earlier:
            (self.table, self.seat), self.notice = self._earlier.pop(), "Taken back."

    def free_readers(self) -> list[str]:
        taken = {*self.table.shared_readers, *(seat.reader for seat in self.seats)}
        return [
            str(d)
            for d, up in self.reports.items()
            if isinstance(up, Connected) and is_reader(d) and str(d) not in taken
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
        if not seat.reader and self.free_readers():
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

    def _claim_reader(self, spec: str) -> None:
        owner = next((index for index, seat in enumerate(self.seats) if seat.reader == spec), None)
        if spec in self.table.shared_readers:
            self.notice = "That is the shared reader."
        elif owner is None:
            self._claim({"reader": spec}, f"Seat {self.seat + 1} has its reader.")
        else:
            self.notice = f"That is the reader of seat {owner + 1}."

    def _claim(self, fields: dict[str, str | None], notice: str) -> None:
        self._change({self.seat: self.seats[self.seat].model_copy(update=fields)})
        self.notice = notice
        if not self._wanted() and self.seat < MOST_SEATS - 1:
            self.move_on()
        elif "button" in fields:
            self.notice += " If it has no reader of its own, press again."

    def _change(self, changed: dict[int, SavedSeat], shared: tuple[str, ...] | None = None) -> None:
        self._earlier.append((self.table, self.seat))
        self._set([changed.get(index, seat) for index, seat in enumerate(self.seats)])
        if shared is not None:
            self.table = self.table.model_copy(update={"shared_readers": shared})

    def _set(self, seats: list[SavedSeat]) -> None:
        while seats and seats[-1] == SavedSeat():
            seats.pop()
        self.table = self.table.model_copy(update={"seats": tuple(seats)})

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
                seats[index] = seat.model_copy(
                    update={"button": button_spec(ports[0], parse_button(seat.button)[1])}
                )
        self._set(seats)
