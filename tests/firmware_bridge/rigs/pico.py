"""Runs the Pico's script under MicroPython, with the same commands and reports as the Uno rig.

usage: micropython pico.py SCRIPT_FOLDER COMMAND_FD REPORT_FD HELD_MASK; stdin and stdout are the serial port.
"""

import select
import sys

import machine
import micropython
import utime

agenda = []  # of edges: when, which button, and whether it closes


class Clock:
    """If this process is held up, the script's time stops at the next edge, and then catches up."""

    def __init__(self):
        self.ticks_diff, self.ticks_ms, self.sleep_ms = utime.ticks_diff, utime.ticks_ms, utime.sleep_ms

    def ticks_us(self):
        now = utime.ticks_us()
        return min(now, agenda[0][0]) if agenda else now


class SerialPoller:
    """A ping must not be stamped by a clock that is behind."""

    def __init__(self, poller):
        self._poller = poller

    def poll(self, timeout):
        return self._poller.poll(timeout) and not edge_is_due()


def edge_is_due():
    return agenda and agenda[0][0] <= utime.ticks_us()


sys.path.append(sys.argv[1])
machine.closed_at_boot.update(2 + button for button in range(8) if int(sys.argv[4]) >> button & 1)
script = __import__("main")
script.utime = Clock()
board = script.Board()
board.poller = SerialPoller(board.poller)
commands, reports = open(int(sys.argv[2]), "rb"), open(int(sys.argv[3]), "w")  # noqa: SIM115
poller = select.poll()
poller.register(commands, select.POLLIN)
lamps = 0

while True:
    if poller.poll(0 if agenda else 1):
        numbers, now = [int(word) for word in commands.readline().decode().split()], utime.ticks_us()
        if not numbers:
            break
        agenda += [(now + numbers[i + 2], numbers[i], numbers[i + 1]) for i in range(0, len(numbers), 3)]
    is_due = edge_is_due()
    board.step()
    if is_due:
        _, button, down = agenda[0]
        pin = machine.pins[2 + button]
        pin.level = 0 if down == 1 else 1
        micropython.heap_lock()  # as in a hard interrupt
        pin.handler(pin)
        micropython.heap_unlock()
        agenda.pop(0)
    lit = sum(machine.pins[10 + button].level << button for button in range(8))
    if lit != lamps:
        lamps = lit
        reports.write(f"lamps {lamps}\n")
