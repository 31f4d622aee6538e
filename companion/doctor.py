"""`companion doctor`: what is attached, how well it works, and what to do about what does not."""

import queue
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import perf_counter

from companion.decks.deck import Deck
from firmware_bridge.events import ButtonDown
from hardware import checkup
from hardware.discovery import serial_ports
from hardware.faults import DeviceFault
from hardware.rack import Rack
from hardware.readers.pcsc_reader import attached_pcsc_readers
from hardware.readers.usb_ports import attached_usb_readers
from hardware.signals import Down, Signal, TagArrived, TagUnusable, Up
from hardware.specs import Device

Say = Callable[[str], None]
_ANSWER_WITHIN = 4.5


def examine(chosen: Sequence[Device], decks: Sequence[Deck], seconds: float, say: Say) -> None:
    """Only `chosen` serial ports are opened."""
    ports, usb, found, problems = serial_ports(), [], [], []
    say("Attached")
    for port in ports:
        say(f"  serial port {port.name} ({port.description})")
    try:
        usb = attached_usb_readers()
    except DeviceFault:
        problems.append(checkup.NO_LIBUSB)
    for reader in usb:
        found.append(Device("usb", reader.port))
        say(f"  reader {found[-1]} ({reader.model})")
    problems += checkup.findings(ports, usb)
    try:
        for name in attached_pcsc_readers():
            found.append(Device("pcsc", name))
            say(f"  reader {found[-1]}")
    except DeviceFault as fault:
        say(f"  no PC/SC readers: {fault}")
    if not ports and not found:
        say("  no serial ports and no USB readers")
    if devices := list(dict.fromkeys([*chosen, *found])):
        say(f"\nListening for {seconds:g} s: press buttons and tap cards")
        _listen(devices, decks, seconds, say)
    if not chosen:
        say("\nNo serial port was opened. Name one with --button or --reader, or run 'companion setup'.")
    say("\nTo mend in the system" if problems else "\nNo known fault was found in the system.")
    for problem in problems:
        say(f"  {problem.fault}.\n    Cure: {problem.cure}.")


def _listen(devices: list[Device], decks: Sequence[Deck], seconds: float, say: Say) -> None:
    signals: queue.SimpleQueue[tuple[Device, Signal]] = queue.SimpleQueue()
    reports: dict[Device, Up | Down] = {}
    rack, start = Rack(lambda device, signal: signals.put((device, signal)), devices), perf_counter()
    try:
        while perf_counter() - start < (
            seconds if len(reports) == len(devices) else max(seconds, _ANSWER_WITHIN)
        ):
            with suppress(queue.Empty):
                device, signal = signals.get(timeout=0.1)
                if isinstance(signal, Up | Down):
                    reports[device] = signal
                elif news := _news(signal, decks):
                    say(f"  {device}: {news}")
        say("\nDevices")
        for device in devices:
            say(f"  {device}: {_condition(rack, device, reports.get(device))}")
    finally:
        rack.close()


def _news(signal: Signal, decks: Sequence[Deck]) -> str | None:
    match signal:
        case ButtonDown(button=button):
            return f"button {button} pressed"
        case TagArrived(uid):
            known = (f"{card.face} in the deck {deck.name}" for deck in decks if (card := deck.find(uid)))
            return f"tag {uid}, {next(known, 'in no deck')}"
        case TagUnusable(reason):
            return reason
    return None


def _condition(rack: Rack, device: Device, report: Up | Down | None) -> str:
    if not isinstance(report, Up):
        return f"DOWN, {report.detail if report else 'no answer'}"
    if health := rack.health(device):
        return (
            f"board {report.board_id}, round trip {health.round_trip * 1e3:.1f} ms, "
            f"timing error {health.timing_error * 1e3:.1f} ms, clock {health.drift * 1e6:+.0f} ppm"
        )
    return "works, timed on arrival" if device.kind == "plain" else "works"
