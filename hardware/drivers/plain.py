"""A serial port that sends something, anything, when its button is pressed."""

from itertools import count
from time import perf_counter

from firmware_bridge.events import ButtonDown, ButtonUp
from firmware_bridge.ports import opened_port
from hardware.driver import Driver
from hardware.plain_presses import PlainPresses
from hardware.signals import Connected
from hardware.sketch_lines import is_noise
from hardware.text_lines import TextLines

# Opening the port restarts most boards, and what they print as they start is no press.
START_SECONDS = 2.0
# A lone byte is a line once this has passed: more than an FTDI holds bytes back, less than a race waits.
_PAUSE = 0.02


class PlainButton(Driver):
    role, usage = "button", "plain:PORT[@BAUD]"
    takes_baud = True
    guess = "A plain button that sends anything"
    _numbers = count(1)

    def serve(self) -> None:
        lines, presses, has_started = TextLines(_PAUSE), PlainPresses(), False
        with opened_port(self.device.address, self.device.baud, _PAUSE) as port:
            started_at = perf_counter() + START_SECONDS
            while not self.stopping.is_set():
                data = self.overhear(port.read(port.in_waiting or 1))
                for line in lines.feed(data, now := perf_counter()):
                    if line.began < started_at:
                        presses.overhear(line)
                    elif presses.is_press(line) and has_started:
                        self.emit(ButtonDown(next(self._numbers), 0, line.began))
                        self.emit(ButtonUp(0, line.began))
                if not has_started and now >= started_at:
                    has_started = True
                    self.emit(Connected())
                if len(data) > 64:  # a chatterer gets no more than the wire
                    self.stopping.wait(len(data) * 10 / self.device.baud)

    def condition(self) -> str:
        if len(self.last_bytes) > 8 and is_noise(self.last_bytes.decode("utf-8", "replace")):
            return "sends no text. If its sketch prints some, give the speed, as in plain:PORT@9600"
        return super().condition()
