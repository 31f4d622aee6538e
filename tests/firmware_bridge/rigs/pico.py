"""Runs the Pico's script under MicroPython, with the same commands and reports as the Uno rig.

usage: micropython pico.py SCRIPT_FOLDER COMMAND_FD REPORT_FD HELD_MASK; stdin and stdout are the serial port.
"""

import select
import sys

import machine
import micropython
import utime

sys.path.append(sys.argv[1])
machine.closed_at_boot.update(2 + button for button in range(8) if int(sys.argv[4]) >> button & 1)
board = __import__("main").Board()
commands, reports = open(int(sys.argv[2]), "rb"), open(int(sys.argv[3]), "w")  # noqa: SIM115
poller = select.poll()
poller.register(commands, select.POLLIN)
agenda, lamps = [], 0

while True:
    if poller.poll(0 if agenda else 1):
        numbers, now = [int(word) for word in commands.readline().decode().split()], utime.ticks_us()
        if not numbers:
            break
        agenda += [(now + numbers[i + 2], numbers[i], numbers[i + 1]) for i in range(0, len(numbers), 3)]
    if agenda and agenda[0][0] <= utime.ticks_us():
        due, button, down = agenda.pop(0)
        late = utime.ticks_us() - due  # if this process was held up, the contacts wait too
        agenda = [(at + late, b, d) for at, b, d in agenda] if late > 1000 else agenda
        pin = machine.pins[2 + button]
        pin.level = 0 if down == 1 else 1
        micropython.heap_lock()  # as in a hard interrupt
        pin.handler(pin)
        micropython.heap_unlock()
    if not agenda or agenda[0][0] > utime.ticks_us():  # interrupts come before the main loop
        board.step()
    lit = sum(machine.pins[10 + button].level << button for button in range(8))
    if lit != lamps:
        lamps = lit
        reports.write(f"lamps {lamps}\n")
