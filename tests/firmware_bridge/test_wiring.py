"""The manual's wiring pictures and pin table, against the firmware's source."""

import re
from xml.etree import ElementTree

import pytest

from firmware_bridge.boards import LEONARDO, PICO, UNO
from tests.firmware_images import SKETCH
from tests.support.process import ROOT


def pins_in_source(board, role):
    if board is PICO:
        firsts = re.search(r"FIRST_BUTTON_PIN, FIRST_LAMP_PIN = (\d+), (\d+)", PICO.image.read_text())
        return tuple(f"GP{int(firsts[1 if role == 'button' else 2]) + step}" for step in range(8))
    for_32u4, for_328p = re.findall(rf"{role.upper()}_PINS\[BUTTONS\] = {{(.*)}}", SKETCH.read_text())
    return tuple((for_328p if board is UNO else for_32u4).split(", "))


def wires(name):
    """Each drawn wire as its two ends: the part, and the name that is printed at that point."""
    picture, points = ElementTree.parse(ROOT / f"docs/pictures/wiring-{name}.svg"), {}
    for part in picture.findall("{*}g"):
        for point in part.findall("{*}g[@class='point']"):
            circle = point.find("{*}circle")
            points[f"{circle.get('cx')},{circle.get('cy')}"] = (part.get("id"), point.findtext("{*}text", ""))
    paths = (wire.get("points").split() for wire in picture.findall("{*}polyline"))
    return sorted((points[path[0]], points[path[-1]]) for path in paths)


@pytest.mark.parametrize(("role", "live", "ground"), [("button", "NO", "COM"), ("lamp", "+", "−")])
def test_each_seats_wires_end_at_the_firmwares_pin_and_at_ground(role, live, ground):
    expected = [(("connector", ""), ("uno", "GND"))]
    for seat, pin in enumerate(pins_in_source(UNO, role)[:4], 1):
        expected += [((f"seat-{seat}", live), ("uno", pin)), ((f"seat-{seat}", ground), ("connector", ""))]
    assert wires(f"{role}s") == sorted(expected)


def test_the_reader_gets_power_and_its_data_wires_cross():
    ends = {adapter: reader for (_, adapter), (_, reader) in wires("reader")}
    assert ends == {"GND": "GND", "5V": "VCC", "TXD": "RXD", "RXD": "TXD"}


@pytest.mark.parametrize("role", ["button", "lamp"])
@pytest.mark.parametrize(
    ("board", "heading"), [(UNO, "Uno, Nano"), (LEONARDO, "Leonardo, Pro Micro"), (PICO, "Pico")]
)
def test_the_manual_and_the_flash_command_name_the_firmwares_pins(board, heading, role):
    pins = pins_in_source(board, role)
    assert getattr(board, f"{role}_pins") == pins
    assert f"| {heading}: {role} | {' | '.join(pins)} |" in (ROOT / "docs/button-board.md").read_text("utf-8")
