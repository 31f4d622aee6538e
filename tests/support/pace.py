"""The product's own pauses, to reckon with, or to set where a test would have to wait."""

from hardware.drivers.pcsc import PcscReader
from hardware.reader import LIFT_SECONDS, POLL_SECONDS
from scoring.arbitration import PHONE_SILENCE
from scoring.games.whale_tale.rules import WAITS

LIFT, POLL, PCSC_SETTLES = LIFT_SECONDS, POLL_SECONDS, PcscReader.settle_seconds
PHONE_GIVEN_UP = PHONE_SILENCE

PAUSES = {
    "retry": "hardware.driver.RETRY_SECONDS",
    "greeting": "hardware.drivers.plain.START_SECONDS",
    "unended_line": "hardware.drivers.lines.UNENDED_LINE_SECONDS",
    "hello": "firmware_bridge.link.FIRST_HELLO_WITHIN",
    "write": "firmware_bridge.ports.WRITE_TIMEOUT",
    "flash_answer": "firmware_bridge.flashing.ANSWER_SECONDS",
    "flash_page": "firmware_bridge.flashing.PAGE_SECONDS",
    "look_for_ports": "companion.devices.setup.LOOK_EVERY",
    "slap": "companion.dashboard.key_guard.SLAP_SECONDS",
    "key_repeat": "companion.dashboard.screens.match.FIRST_REPEAT",
    "no_phone": "companion.dashboard.screens.phones.WORRY_AFTER",
    "host_gone": "companion.phones.seating.HOST_IS_GONE",
}


def set_pauses(monkeypatch, **seconds):
    for name, length in seconds.items():
        monkeypatch.setattr(PAUSES[name], length)


def set_countdowns(monkeypatch, **seconds):
    """Whale Tale's, by phase. With none, all are too long to run out at a table with short pauses."""
    for phase, length in (seconds or {phase: 100 * usual for phase, usual in WAITS.items()}).items():
        monkeypatch.setitem(WAITS, phase, length)
