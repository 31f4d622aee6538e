"""Table Companion button board, wire protocol version 1, in MicroPython for the Raspberry Pi Pico.

Buttons 0 to 7 go between GP2 to GP9 and ground. Their lamps are on GP10 to GP17.
"""

import select
import sys

import machine
import utime

BUTTONS = 8
FIRST_BUTTON_PIN, FIRST_LAMP_PIN = 2, 10
STEADY_MICROS = 20_000  # a button is armed after this long up
CLOSE_MICROS = 3000  # an edge is a press only if the pin reads low within this long
CROSSTALK_MICROS = 300
RESENT = 8
LONGEST_LINE = 40
TICK_BITS = len(bin(utime.ticks_add(0, -1))) - 2


def crc8(data: bytes) -> int:
    crc = 0
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = (crc << 1 ^ 0x07 if crc & 0x80 else crc << 1) & 0xFF
    return crc


def framed(text: str) -> bytes:
    return f"{text}*{crc8(text.encode()):02X}\n".encode()


class Button:
    def __init__(self, number: int) -> None:
        self.number = number
        self.lamp = machine.Pin(FIRST_LAMP_PIN + number, machine.Pin.OUT, value=0)
        self.lamp_mode = 0
        self.pin = machine.Pin(FIRST_BUTTON_PIN + number, machine.Pin.IN, machine.Pin.PULL_UP)
        utime.sleep_ms(2)  # long wires take a moment to be pulled up
        self.held = not self.pin.value()
        self.armed = not self.held
        self.unreported = self.touched = False  # touched: an edge has come, and no low level yet
        self.stamp = self.closed_at = self.stirred = utime.ticks_us()
        self.pin.irq(self.on_edge, machine.Pin.IRQ_FALLING | machine.Pin.IRQ_RISING, hard=True)

    def on_edge(self, _pin: object) -> None:
        """A hard interrupt, so it allocates nothing. A high level may be a bounce, or a mere spike."""
        now = self.stirred = utime.ticks_us()
        if self.armed:
            if not self.touched or utime.ticks_diff(now, self.stamp) > CLOSE_MICROS:
                self.touched, self.stamp = True, now
            self.confirm(now)

    def confirm(self, now: int) -> None:
        if not self.pin.value():
            self.touched = self.armed = False
            self.closed_at, self.unreported = now, True

    def settle(self) -> None:
        """Forgets an edge that no low level has followed."""
        interrupts = machine.disable_irq()
        now = utime.ticks_us()
        if utime.ticks_diff(now, self.stamp) > CLOSE_MICROS:
            self.touched = False
        elif self.touched:
            self.confirm(now)
        machine.enable_irq(interrupts)

    def released(self) -> bool:
        """Arms the button, and says so once."""
        interrupts = machine.disable_irq()
        now = utime.ticks_us()
        if not self.pin.value():
            self.stirred = now
        elif utime.ticks_diff(now, self.stirred) >= STEADY_MICROS:
            self.held, self.armed = False, True
        machine.enable_irq(interrupts)
        return not self.held


class Board:
    def __init__(self) -> None:
        self.buttons = [Button(number) for number in range(BUTTONS)]
        self.count = 0
        self.sent: list[bytes] = []
        self.line = b""
        self.outbox = [self.hello()]
        self.poller = select.poll()
        self.poller.register(sys.stdin, select.POLLIN)

    def hello(self) -> bytes:
        board_id = "".join(f"{byte:02x}" for byte in machine.unique_id()[-8:])
        return framed(f"H 1 {board_id} {BUTTONS:x} {TICK_BITS:x} {self.count:x}")

    def step(self) -> None:
        while self.poller.poll(0):
            stamp = utime.ticks_us()
            if any(button.touched for button in self.buttons):
                break  # it may yet be a press, which the pong must follow
            self.obey(sys.stdin.buffer.read(1)[0], stamp)
        for button in self.buttons:
            if button.touched:
                button.settle()
        self.report_presses()
        blink = utime.ticks_ms() >> 8 & 1
        for button in self.buttons:
            if button.held and button.released():
                self.outbox.append(framed(f"R {button.number:x}"))
            button.lamp.value(blink if button.lamp_mode == 2 else button.lamp_mode)
        if self.outbox:
            sys.stdout.buffer.write(b"".join(self.outbox))
            self.outbox.clear()

    def report_presses(self) -> None:
        for button in self.buttons:
            if button.unreported:
                button.unreported, button.held = False, True
                stamp = button.closed_at if self.was_crosstalk(button) else button.stamp
                self.count = (self.count + 1) % 256
                self.sent.append(framed(f"P {self.count:x} {button.number:x} {stamp:08x}"))
                self.sent = self.sent[-RESENT:]
                self.outbox.append(self.sent[-1])

    def was_crosstalk(self, button: Button) -> bool:
        """Whether its first edge was a spike that came with another button's clean closing."""
        return button.stamp != button.closed_at and any(
            not other.armed
            and other.stamp == other.closed_at
            and abs(utime.ticks_diff(other.stamp, button.stamp)) < CROSSTALK_MICROS
            for other in self.buttons
        )

    def obey(self, byte: int, stamp: int) -> None:
        if byte & 0x80:
            self.report_presses()  # a pong follows every press with an earlier stamp
            held = sum(1 << button.number for button in self.buttons if button.held)
            self.outbox.append(framed(f"T {byte & 0x7F:x} {stamp:08x} {self.count:x} {held:x}"))
        elif byte == ord("?"):
            self.outbox.append(self.hello())
        elif byte == ord("!"):
            self.outbox += self.sent
        elif byte == ord("\n"):
            self.obey_line(self.line.rstrip(b"\r"))
            self.line = b""
        elif len(self.line) < LONGEST_LINE:
            self.line += bytes([byte])

    def obey_line(self, line: bytes) -> None:
        fields = line[:-3].decode().split(" ")
        try:
            intact = line[-3:-2] == b"*" and int(line[-2:].decode(), 16) == crc8(line[:-3])
            number, mode = int(fields[1], 16), int(fields[2], 16)
        except (IndexError, ValueError):
            return
        if intact and fields[0] == "L" and 0 <= number < BUTTONS and 0 <= mode <= 2:
            self.buttons[number].lamp_mode = mode


if __name__ == "__main__":
    board = Board()
    while True:
        board.step()
