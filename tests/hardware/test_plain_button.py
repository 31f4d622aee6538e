"""One push of a stranger's button is one press."""

import pytest
import serial

from firmware_bridge.events import ButtonDown
from hardware.device import Connected
from hardware.drivers.plain import Line, PlainPresses
from tests.support.pace import set_pauses
from tests.support.ports import RawPort
from tests.support.signals import button_at, watching


def presses(lines):
    """Lines from before time 0 come while the board starts."""
    button, pressed = PlainPresses(), []
    for at, text in lines:
        if at < 0:
            button.overhear(Line(text, at))
        elif button.is_press(Line(text, at)):
            pressed.append(round(at, 2))
    return pressed


@pytest.mark.parametrize(
    "push",
    [
        [(0, "on"), (0.004, "number of button pushes: 1"), (0.2, "off")],
        [(0, "on"), (0, "count: 1"), (0.2, "off")],
        [(0, "Button pressed"), (0.7, "Button released"), (0.71, "held for 700 ms")],
        [(0, "BTN_DOWN"), (0.3, "BTN_UP")],
        [(0, "1"), (0.3, "0")],
        [(0, "0"), (0.3, "1")],
        [(0, "state: LOW"), (0.3, "state: HIGH")],
        [(0, "pressed"), (0.3, "not pressed")],
        [(0, "on"), (0.001, "off"), (0.003, "on"), (0.4, "off"), (0.402, "on"), (0.404, "off")],
        [(turn / 10, "held") for turn in range(8)],
        [(0, "x")],
        [(0, "")],
    ],
)
def test_all_that_one_push_prints_is_one_press(push):
    assert presses([(start + at, text) for start in (0, 1, 2) for at, text in push]) == [0, 1, 2]


def test_a_greeting_is_no_press_even_after_a_reset():
    lines = [(-1, "Quiz button"), (4, "ready"), (4.01, "Quiz button"), (5, "BUZZ"), (9, "Starting...")]
    assert presses(lines) == [5]


def test_a_push_while_the_board_starts_costs_no_later_one():
    assert presses([(-1, "1"), (1, "1"), (2, "1")]) == [1, 2]


def test_a_player_who_keeps_pressing_is_always_heard():
    assert len(presses([(turn * 0.3, "x") for turn in range(40)])) == 40


@pytest.mark.parametrize(("rest", "down"), ["01", "10"])
@pytest.mark.parametrize("period", [0.01, 0.25])
def test_a_sketch_that_prints_the_pins_level_without_end(rest, down, period):
    times = [turn * period for turn in range(round(-1 / period), round(4 / period))]
    assert presses([(at, down if 1 <= at < 1.7 or 3 <= at < 3.3 else rest) for at in times]) == [1, 3]


def test_on_a_port_at_9600_baud_the_greeting_is_no_press_and_a_push_is_one(tmp_path, monkeypatch):
    def restarting(*settings, open_port=serial.serial_for_url, **named):
        port = open_port(*settings, **named)
        sketch.wire.write(b"Quiz button\r\n")
        return port

    monkeypatch.setattr("serial.serial_for_url", restarting)
    set_pauses(monkeypatch, greeting=0.5)
    with RawPort(tmp_path / "button") as sketch:
        device = button_at(f"plain:{sketch.port}@9600")
        with watching(device) as signals:
            signals.next(Connected)
            assert signals.pool.last_bytes(device) == b"Quiz button\r\n"
            sketch.wire.write(b"on\r\ncount: 1\r\noff\r\n")
            signals.next(ButtonDown)
    assert (len(signals.all(ButtonDown)), sketch.received) == (1, b"")


def test_a_lone_byte_is_a_press(tmp_path, monkeypatch):
    set_pauses(monkeypatch, greeting=0)
    with RawPort(tmp_path / "button") as sketch, watching(button_at(f"plain:{sketch.port}")) as signals:
        signals.next(Connected)
        sketch.wire.write(b"\x01")
        assert signals.next(ButtonDown).button == 0
