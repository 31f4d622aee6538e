"""How a device is named on the command line and in the saved table."""

import pytest

from hardware.device import Device
from hardware.specs import BadSpec, parse_button, parse_reader


def test_specs():
    assert parse_button("COM3#2") == (Device("board", "COM3"), 2)
    assert parse_button("plain:/dev/ttyUSB0") == (Device("plain", "/dev/ttyUSB0"), 0)
    assert parse_reader("lines:/dev/serial/by-path/pci-0:1@9600") == Device(
        "lines", "/dev/serial/by-path/pci-0:1", 9600
    )


@pytest.mark.parametrize(
    ("parse", "spec"),
    [
        (parse_button, "COM3#8"),
        (parse_button, "plain:"),
        (parse_button, "pn532:COM3"),
        (parse_reader, "COM3"),
        (parse_reader, "usb:072f:2200"),
        (parse_reader, "lines:COM3@fast"),
        (parse_reader, "lines:COM3#left"),
        (parse_reader, "lines:COM3,lift=0"),
        (parse_reader, "lines:COM3,lift=1@9600"),
        (parse_reader, "keyboard:COM3"),
        (parse_button, "keyboard"),
        (parse_button, "plain:COM3,lift=1"),
    ],
)
def test_a_bad_spec_is_quoted_in_its_refusal(parse, spec):
    with pytest.raises(BadSpec, match=spec):
        parse(spec)


@pytest.mark.parametrize(
    ("spec", "device"),
    [
        ("lines:COM3@9600#1,lift=0.5", Device("lines", "COM3", 9600, 1, 0.5)),
        ("pcsc:ACS #1,lift=2", Device("pcsc", "ACS #1", lift_seconds=2)),
        ("keyboard", Device("keyboard", "")),
        ("keyboard,lift=1.5", Device("keyboard", "", lift_seconds=1.5)),
    ],
)
def test_a_readers_spec_is_saved_as_it_was_written(spec, device):
    assert (parse_reader(spec), str(device)) == (device, spec)


def test_the_speed_and_the_readers_number_go_in_either_order():
    assert parse_reader("lines:COM3#1@9600") == parse_reader("lines:COM3@9600#1")
