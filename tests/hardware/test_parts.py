"""The pure parts of the device layer."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.device import Device
from hardware.drivers.lines import uid_in_line
from hardware.drivers.pcsc import PcscReader
from hardware.drivers.plain import PlainPresses
from hardware.presence import Presence
from hardware.specs import BadSpec, parse_button, parse_reader
from hardware.uid import BadUid, parse_uid, why_unusable


def taps(sightings):
    """One poll every 40 ms; a letter is a card in the field, and a dot is none."""
    presence = Presence()
    return "".join(
        uid for poll, seen in enumerate(sightings) for uid in presence.taps(seen.strip("."), poll * 0.04, 0.2)
    )


def test_a_card_that_rests_for_fifteen_seconds_is_one_tap():
    assert taps("F" * 375 + "." * 8 + "F") == "FF"


def test_a_card_lost_for_200_ms_is_one_tap():
    assert taps("AA.....A..A.A") == "A"


def test_two_cards_that_take_turns_in_the_field_are_one_tap_each():
    assert taps("ABABAABBA") == "AB"


def test_a_stalled_host_doubles_nothing():
    presence = Presence()
    assert [presence.taps(["A"], now, 0.2) for now in (0, 5)] == [["A"], []]


@pytest.mark.parametrize(
    "line",
    [
        "Card UID: 04 A1 0B C3\r",
        "In hex:  04 A1 0B C3",
        "UID Value:  0x4 0xA1 0xB 0xC3",
        "  UID Value: 0x04 0xA1 0x0B 0xC3 ",
        "SCAN\tuid=04a10bc3",
        "04:a1:0b:c3",
    ],
)
def test_each_way_that_sketches_print_a_uid(line):
    assert uid_in_line(line) == "04A10BC3"


@pytest.mark.parametrize(
    "line",
    [
        "In dec:  04 16 11 19",
        "UID Length: 4 bytes",
        "Card SAK: 08",
        "Firmware Version: 0x92 = v2.0",
        "   0      3   00 00 00 00  00 00 FF 07",
        "00 " * 16,
        "",
    ],
)
def test_other_lines_of_a_sketch_are_no_tap(line):
    assert uid_in_line(line) is None


@given(
    st.sampled_from([4, 7, 10]).flatmap(lambda size: st.binary(min_size=size, max_size=size)),
    st.sampled_from(":- "),
)
def test_every_spelling_of_a_uid_is_the_same(uid, gap):
    spellings = [uid.hex(), f"0x{uid.hex().upper()}", uid.hex(gap), gap.join(f"{byte:#x}" for byte in uid)]
    assert set(map(parse_uid, spellings)) == {uid.hex().upper()}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4.00123E+12", "rounded"),
        ("4,00123E+12", "rounded"),
        ("4112233445580", "leading zero"),
        ("04A1B2", "6 hex digits"),
        ("sheep", "not hex"),
    ],
)
def test_a_bad_uid_names_its_cause(text, cause):
    with pytest.raises(BadUid, match=cause):
        parse_uid(text)


def test_a_uid_that_is_cut_short_is_said_to_be():
    assert "cut short" in why_unusable("8804A10B")
    assert why_unusable("8804A10BC3D4E5") is None


@pytest.mark.parametrize(
    ("reads", "presses"),
    [
        ([(0, b"PRESS\r\n")], 1),
        ([(0, b"PR"), (0.02, b"ESS\r"), (0.5, b"\n")], 1),
        ([(0, b"1\n1\n")], 2),
        ([(0, b"x"), (1, b"x"), (1.01, b"x")], 2),
        ([(0, b"\n"), (1, b"\r\n")], 2),
        ([(0, b"a\n" * 500)], 20),
    ],
)
def test_a_plain_buttons_presses(reads, presses):
    button = PlainPresses()
    assert sum(button.feed(data, now) for now, data in reads) == presses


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
    ],
)
def test_a_bad_spec_is_quoted_in_its_refusal(parse, spec):
    with pytest.raises(BadSpec, match=spec):
        parse(spec)


def test_a_resting_card_that_a_reopened_reader_reports_late_is_no_tap():
    presence = Presence()
    presence.taps(["A"], 0, 0.2)
    presence.reopened([], 10, PcscReader.settle_seconds)
    assert [presence.taps(seen, now, 0.2) for seen, now in (([], 10.1), ([], 10.8), (["A"], 11))] == [
        [],
        [],
        [],
    ]
