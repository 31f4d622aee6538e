"""A USB reader that types a tag's number and Enter. Whoever reads the terminal hands the number in."""

from time import perf_counter

from hardware.device import Connected, TagUnusable
from hardware.driver import Driver
from hardware.layouts import typed_digits
from hardware.reader import LIFT_SECONDS, tap_signal
from hardware.uid import BadUid, parse_reported_uid


class KeyboardReader(Driver):
    role, usage = "reader", "keyboard"
    address_pattern = ""
    is_serial, is_typed = False, True
    _latest, _latest_at = "", float("-inf")

    def start(self) -> None:
        """It has nothing to open, and must be up before the number that made it known is handed in."""
        self.emit(Connected())

    def serve(self) -> None:
        self.stopping.wait()

    def join(self) -> None:
        """It has no thread."""

    def type_in(self, text: str) -> None:
        self.overhear(f"{text}\n".encode(errors="replace"))
        now = perf_counter()
        lift_seconds = self.device.lift_seconds or LIFT_SECONDS
        is_resting = text == self._latest and now - self._latest_at < lift_seconds
        self._latest, self._latest_at = text, now
        if is_resting:
            return
        try:
            self.emit(tap_signal(parse_reported_uid(typed_digits(text) or text)))
        except BadUid:
            self.emit(
                TagUnusable(f"The reader typed {text!r}, which is no UID: set it to ten decimal digits")
            )

    def condition(self) -> str:
        return "works" if self.last_bytes else "has typed nothing. Tap a card while the doctor listens"
