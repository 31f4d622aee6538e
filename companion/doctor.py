"""`companion doctor`: what is attached, how well it works, and what to do about what does not."""

import queue
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import perf_counter

from companion.decks.deck import Deck
from firmware_bridge.events import ButtonDown
from hardware import checkup
from hardware.device import Device
from hardware.discovery import attached_devices, serial_ports
from hardware.drivers.usb import attached_usb_readers
from hardware.faults import DeviceFault
from hardware.pool import DevicePool
from hardware.signals import Connected, Disconnected, Signal, TagArrived, TagUnusable

Say = Callable[[str], None]
_ANSWER_WITHIN = 4.5


def examine(chosen: Sequence[Device], decks: Sequence[Deck], seconds: float, say: Say) -> None:
    """Only `chosen` serial ports are opened."""
    ports, (found, faults) = serial_ports(), attached_devices()
    say("Attached")
    for port in ports:
        say(f"  serial port {port.name} ({port.description})")
    for device, model in found.items():
        say(f"  reader {device} ({model})")
    for fault in faults:
        say(f"  {fault}")
    try:
        problems = list(checkup.findings(ports, attached_usb_readers()))
    except DeviceFault:
        problems = [checkup.NO_LIBUSB, *checkup.findings(ports, [])]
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
    reports: dict[Device, Connected | Disconnected] = {}
    pool, start = DevicePool(lambda device, signal: signals.put((device, signal)), devices), perf_counter()
    try:
        while perf_counter() - start < (
            seconds if len(reports) == len(devices) else max(seconds, _ANSWER_WITHIN)
        ):
            with suppress(queue.Empty):
                device, signal = signals.get(timeout=0.1)
                if isinstance(signal, Connected | Disconnected):
                    reports[device] = signal
                elif news := _news(signal, decks):
                    say(f"  {device}: {news}")
        say("\nDevices")
        for device in devices:
            say(f"  {device}: {_condition(pool, device, reports.get(device))}")
    finally:
        pool.close()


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


def _condition(pool: DevicePool, device: Device, report: Connected | Disconnected | None) -> str:
    if not isinstance(report, Connected):
        return f"DOWN, {report.detail if report else 'no answer'}"
    return pool.condition(device)
