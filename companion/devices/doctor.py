"""`companion doctor`: how well this table's devices, its data and its network work."""

import queue
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from time import perf_counter

from companion.decks.deck import Deck
from companion.history.store import Store
from companion.home import Home
from companion.home.files import typed_lines
from companion.home.seating import SavedTable
from companion.phones.addresses import USUAL_PORT, causes, machine_addresses
from companion.phones.roster import Roster
from firmware_bridge import system
from firmware_bridge.events import ButtonDown, ButtonHeld
from hardware import checkup
from hardware.device import Connected, Device, Disconnected, Remarked, Signal, TagArrived, TagUnusable
from hardware.discovery import SerialPort, attached_devices, port_at, serial_ports
from hardware.driver import SEE_DOCTOR, DeviceFault
from hardware.drivers import driver_of, is_reader
from hardware.drivers.usb import UsbPlace, readers_outside_pcsc
from hardware.pool import DevicePool
from hardware.specs import parse_button, parse_reader
from scoring.text import Refusal, listed, plural

Say = Callable[[str], None]
_ANSWER_WITHIN = 4.5


@dataclass(frozen=True)
class Part:
    """A button or a reader, as the players call it."""

    name: str
    device: Device
    button: int | None = None
    board_id: str | None = None


def parts_of(table: SavedTable) -> list[Part]:
    parts = []
    for number, seat in enumerate(table.seats, 1):
        if seat.button:
            parts.append(Part(f"seat {number}'s button", *parse_button(seat.button), seat.board_id))
        if seat.reader:
            parts.append(Part(f"seat {number}'s reader", parse_reader(seat.reader)))
    return parts + [Part("the shared reader", parse_reader(spec)) for spec in table.shared_readers]


def examine(
    chosen: Sequence[Device], parts: Sequence[Part], decks: Sequence[Deck], seconds: float, say: Say
) -> dict[Device, bytes]:
    """Speaks of `chosen`, or with none of what is plugged in. Returns the last bytes from each device."""
    devices = list(dict.fromkeys(device.whole for device in chosen)) or _look_around(say)
    hearing = _Hearing(devices, parts, decks, say)
    last_bytes = hearing.listen(seconds) if devices else {}
    if chosen and hearing.down:
        _look_for_missing(devices, hearing.down, say)
    if problems := _system_faults(chosen, hearing.down):
        say("\nTo mend on this computer")
    for problem in problems:
        say(f"  {problem.fault}.\n    Cure: {problem.cure}.")
    return last_bytes


def _usb_ports() -> list[SerialPort]:
    """A computer's own serial ports, and Bluetooth's, are no boards."""
    return [port for port in serial_ports() if port.usb_ids]


def _look_around(say: Say) -> list[Device]:
    """The readers that can be tried without writing to a serial port."""
    ports, (found, faults) = _usb_ports(), attached_devices()
    say("No buttons or readers are set up; 'companion setup' does that.")
    lines = [
        *(f"serial port {port}" for port in ports),
        *(f"reader {device} ({model})" for device, model in found.items()),
        *(faults if not found and (_usb_readers() or checkup.has_usb_reader()) else ()),
    ]
    if lines:
        say("\n  ".join(["Plugged in:", *lines]))
    else:
        say(f"None is seen on USB. Is one plugged in? {system.no_port_cure()}")
    return list(found)


def _look_for_missing(devices: Sequence[Device], down: Sequence[Device], say: Say) -> None:
    """Many adapters are known only by their socket."""
    if not any(driver_of(device).is_serial and port_at(device.address) is None for device in down):
        return
    used = [port_at(device.address) for device in devices]
    if others := [port for port in _usb_ports() if port not in used]:
        say("\n  ".join(["\nPlugged in, but not at this table:", *map(str, others)]))
        say("If that is yours in another socket, move it back, or run 'companion setup' again.")
    elif any(system.port_is_missing(device.address) for device in down) or system.NAME == system.WINDOWS:
        say(f"\nIs it plugged in? {system.no_port_cure()}")


def _usb_readers() -> list[UsbPlace]:
    with suppress(DeviceFault):
        return readers_outside_pcsc()
    return []


def _system_faults(chosen: Sequence[Device], down: Sequence[Device]) -> list[checkup.Finding]:
    if not chosen:
        ports = _usb_ports()
        return [*checkup.denied_ports(ports), *checkup.findings(ports, _usb_readers()), *checkup.taken(ports)]
    serial = [device for device in chosen if driver_of(device).is_serial]
    sockets = [device.address for device in down if device.kind == "usb"]
    readers = [reader for reader in _usb_readers() if reader.port in sockets] if sockets else []
    return [
        *checkup.findings([port for device in serial if (port := port_at(device.address))], readers),
        *(checkup.taken(serial_ports()) if any(device.whole in down for device in serial) else ()),
    ]


class _Hearing:
    """Listens to devices for a while, or until every part of the table has been heard."""

    def __init__(self, devices: list[Device], parts: Sequence[Part], decks: Sequence[Deck], say: Say) -> None:
        self._devices, self._parts, self._decks, self._say = devices, parts, decks, say
        self._reports: dict[Device, Connected | Disconnected] = {}
        self._heard: set[Part] = set()

    @property
    def down(self) -> list[Device]:
        return [device for device in self._devices if not isinstance(self._reports.get(device), Connected)]

    def listen(self, seconds: float) -> dict[Device, bytes]:
        wishes = {"tap a card" if is_reader(device) else "press each button" for device in self._devices}
        self._say(f"Listening for up to {seconds:g} s: {' and '.join(sorted(wishes))}")
        signals: queue.SimpleQueue[tuple[Device, Signal]] = queue.SimpleQueue()
        pool = DevicePool(lambda device, signal: signals.put((device, signal)), self._devices)
        if any(driver_of(device).is_typed for device in self._devices):
            threading.Thread(target=_pass_on_typing, args=(pool,), name="stdin", daemon=True).start()
        # A device that is slow to start is still listened to for the whole time.
        ends = perf_counter() + max(seconds, _ANSWER_WITHIN)
        try:
            while perf_counter() < ends and not self._has_heard_all():
                with suppress(queue.Empty):
                    device, signal = signals.get(timeout=0.1)
                    if isinstance(signal, Connected | Disconnected):
                        if [d for d in self._devices if d not in self._reports] == [device]:
                            ends = perf_counter() + seconds
                        self._reports[device] = signal
                    elif news := self._news(device, signal):
                        self._say(f"  {news}")
            self._sum_up(pool)
            return {device: pool.last_bytes(device) for device in self._devices}
        finally:
            pool.close()

    def _unheard(self) -> list[Part]:
        return [
            part for part in self._parts if part not in self._heard and part.device.whole not in self.down
        ]

    def _has_heard_all(self) -> bool:
        return bool(self._parts) and len(self._reports) == len(self._devices) and not self._unheard()

    def _news(self, device: Device, signal: Signal) -> str | None:
        match signal:
            case ButtonDown(button=button):
                return f"{self._hear(device, button)} pressed"
            case ButtonHeld(button=button):
                return f"{self._hear(device, button)} is stuck down, or wired to its tab NC and not NO"
            case TagArrived(uid, number):
                known = (f"{card.face} in the deck {d.name}" for d in self._decks if (card := d.find(uid)))
                reader = self._hear(replace(device, number=number), None)
                return f"{reader}: tag {uid}, {next(known, 'in no deck')}"
            case TagUnusable(text) | Remarked(text):
                return text if device.address and text.startswith(device.address) else f"{device}: {text}"
        return None

    def _hear(self, device: Device, button: int | None) -> str:
        """Returns what it is called."""
        report = self._reports.get(device)
        board_id = report.board_id if isinstance(report, Connected) else None
        # Seats follow their boards by id, whichever port each is on.
        fitting = [
            part
            for part in self._parts
            if part.button == button
            and (part.board_id == board_id if part.board_id else part.device in (device, device.whole))
        ]
        if part := min(fitting, key=lambda part: part.device != device, default=None):
            self._heard.add(part)
            return part.name
        return str(device) if button is None else f"{device}: button {button}"

    def _sum_up(self, pool: DevicePool) -> None:
        self._say("\nDevices")
        for device in self._devices:
            report = self._reports.get(device, Disconnected("no answer"))
            if isinstance(report, Connected):
                self._say(f"  {device}: {pool.condition(device)}")
            else:
                self._say(f"  {device}: DOWN, {report.detail.removesuffix(SEE_DOCTOR)}")
        unheard = self._unheard()
        if buttons := listed(part.name for part in unheard if part.button is not None):
            self._say(f"  Nothing came from {buttons}. If you pressed, check both wires of the button.")
        if readers := listed(part.name for part in unheard if part.button is None):
            self._say(f"  Nothing came from {readers}. If you tapped, try a new NTAG213 sticker.")


def _pass_on_typing(pool: DevicePool) -> None:
    for line in typed_lines():
        if number := line.strip():
            pool.type_in(number)


def uses_phones(home: Home) -> bool:
    return bool(Roster(home).saved.port)


def data_report(home: Home) -> list[str]:
    warnings: list[str] = []
    with Store(home, warnings.append, rehearsal=True) as store:
        try:
            plays = store.check()
            damaged = sum(bool(play.damage) for play in plays)
            state = plural(len(plays), "play") + (f", {damaged} damaged" if damaged else "")
        except Refusal as refusal:
            state = refusal.message
    backups = store.database.backups
    latest = backups.latest()
    lines = [
        f"history: {home.database} ({state})",
        *warnings,
        f"automatic backups: {backups.folder} ({f'the latest is {latest.name}' if latest else 'none yet'})",
        f"decks: {home.decks}",
        f"game files: {home.games}",
        f"settings: {home.config}",
    ]
    return ["Your data", *(f"  {line}" for line in lines)]


def phone_report(home: Home) -> list[str]:
    addresses = machine_addresses()
    lines = [
        "Phones",
        "  this computer's addresses, the likeliest first:",
        *(f"    {each}" for each in addresses),
    ]
    if addresses[0].doubt:
        lines.append("  None looks like a home network's: join the Wi-Fi that the phones are on.")
    lines.append("  If no phone gets through:")
    lines += [f"    {cause}" for cause in causes(Roster(home).saved.port or USUAL_PORT)]
    return [*lines, "  F3 on the dashboard, or --listen HOST:PORT, puts another address in the code."]
