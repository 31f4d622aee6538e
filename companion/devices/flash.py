"""`companion flash`: finding the board, writing to it in view, and trying its buttons."""

import queue
import threading
from collections.abc import Callable

from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn

from companion.home.files import typed_lines
from firmware_bridge import flashing, system
from firmware_bridge.boards import BoardKind, likely_board
from firmware_bridge.events import ButtonDown, ButtonHeld
from firmware_bridge.protocol import Lamp
from hardware.device import BOARD, Connected, Device, Disconnected, Signal
from hardware.discovery import port_at, serial_ports
from hardware.driver import explain
from hardware.pool import DevicePool
from scoring.text import Refusal, listed, plural

Say = Callable[[str], None]
_HINT_AFTER, _PLUG_IN_WITHIN = 20, 120
_START_WITHIN = 10


def port_by_plugging_in(say: Say) -> str:
    """Never a guess among those that are there: flashing the wrong port would wipe someone else's board."""
    known = {port.path for port in serial_ports()}
    say("Plug in the board now. If it is in already, pull it out and plug it in again.")
    say("The program that is on it will be replaced. Ctrl+C stops.")
    if port := flashing.wait_for_new_port(known, _HINT_AFTER):
        return port
    say(f"Still waiting. Is it plugged in? {system.no_port_cure()}")
    if port := flashing.wait_for_new_port(known, _PLUG_IN_WITHIN):
        return port
    raise Refusal("flash", "No board was seen. Leave it plugged in, and run 'companion doctor'")


def board_on(port: str) -> BoardKind:
    found = port_at(port)
    return likely_board(found.usb_ids if found else None)


def write_firmware(board: BoardKind, port: str) -> str:
    """Returns the port on which the board runs."""
    steps: dict[str, TaskID] = {}

    def show(step: str, share: float) -> None:
        if step not in steps:
            steps[step] = bars.add_task(step, total=1)
        bars.update(steps[step], completed=share)

    with Progress("  {task.description}", BarColumn(), TaskProgressColumn()) as bars:
        try:
            return flashing.flash(board, port, show)
        except flashing.FlashFault as fault:
            raise Refusal("flash", str(fault)) from None
        except Exception as fault:  # as in any driver: pyserial's faults have no common class
            raise Refusal("flash", explain(port, fault)) from None


def try_board(board: BoardKind, port: str, say: Say, with_buttons: bool) -> None:
    """That the firmware answers, and with someone at the terminal, each button and lamp."""
    signals: queue.SimpleQueue[Signal | None] = queue.SimpleQueue()
    device = Device(BOARD, port)
    pool = DevicePool(lambda _, signal: signals.put(signal), [device])
    try:
        _wait_until_up(signals, port)
        say("The firmware is on the board, and answers.")
        if not with_buttons:
            return
        say("\nNow press each button in turn. When you have tried them all, press Enter here.")
        threading.Thread(target=_wait_for_enter, args=(signals,), name="stdin", daemon=True).start()
        trial = _ButtonTrial(board, lambda button, mode: pool.set_lamp(device, button, mode))
        while (signal := signals.get()) is not None:
            if news := trial.hear(signal):
                say(f"  {news}")
        say(trial.summary())
    finally:
        pool.close()


def _wait_until_up(signals: "queue.SimpleQueue[Signal | None]", port: str) -> None:
    """A board that restarts may be away at first."""
    try:
        while not isinstance(signals.get(timeout=_START_WITHIN), Connected):
            pass
    except queue.Empty:
        raise Refusal(
            "flash",
            f"The firmware is written, but nothing answers on {port}. "
            "Plug the board in anew, and run 'companion setup'",
        ) from None


def _wait_for_enter(signals: "queue.SimpleQueue[Signal | None]") -> None:
    next(typed_lines(), None)
    signals.put(None)


class _ButtonTrial:
    """Only the last button's lamp is lit, so that a lamp which is wired to another seat shows."""

    def __init__(self, board: BoardKind, set_lamp: Callable[[int, Lamp], None]) -> None:
        self._board, self._set_lamp = board, set_lamp
        self._pressed: set[int] = set()

    def hear(self, signal: Signal) -> str | None:
        pins, lamps = self._board.button_pins, self._board.lamp_pins
        match signal:
            case ButtonDown(button=button):
                self._pressed.add(button)
                for each in self._pressed:
                    self._set_lamp(each, Lamp.ON if each == button else Lamp.OFF)
                lamp = lamps[button]
                return f"The button on pin {pins[button]} works. Its lamp, on pin {lamp}, should be lit."
            case ButtonHeld(button=button):
                return (
                    f"The button on pin {pins[button]} is down from the start. "
                    "If nobody holds it, move its wire from the tab NC to the tab NO."
                )
            case Disconnected(detail):
                return detail
        return None

    def summary(self) -> str:
        pins = self._board.button_pins
        if not self._pressed:
            return f"No button was pressed. Each needs a wire to GND and one to its pin, from {pins[0]} on."
        count = len(self._pressed)
        heard = listed(pins[button] for button in sorted(self._pressed))
        said = f"{plural(count, 'button')} worked, on {'pin' if count == 1 else 'pins'} {heard}."
        if gaps := [pins[button] for button in range(max(self._pressed)) if button not in self._pressed]:
            said += f" Nothing came from pin {listed(gaps)}: if a button is there, check both its wires."
        return said
