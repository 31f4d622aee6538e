"""The pure parts of the device layer."""

import pytest
import serial
from hypothesis import given
from hypothesis import strategies as st

from hardware.device import Device
from hardware.driver import explain
from hardware.drivers.lines import read_line
from hardware.reader import Sighting
from hardware.specs import BadSpec, parse_button, parse_reader
from hardware.uid import BadUid, parse_uid, why_unusable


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
        ("4294967296", "too big"),
        ("839213572100", "SimpleMFRC522"),
    ],
)
def test_a_bad_uid_names_its_cause(text, cause):
    with pytest.raises(BadUid, match=cause):
        parse_uid(text)


def test_a_uid_that_is_cut_short_is_said_to_be():
    assert "cut short" in why_unusable("8804A10B")
    assert why_unusable("8804A10BC3D4E5") is None


@given(st.binary(min_size=4, max_size=4).filter(lambda uid: uid[0] > 2))
def test_simple_mfrc522s_number_is_four_bytes_and_their_check_byte(uid):
    number = int.from_bytes(uid + bytes([uid[0] ^ uid[1] ^ uid[2] ^ uid[3]]))
    assert parse_uid(str(number)) == uid.hex().upper()
    assert read_line(str(number)) == read_line(f"ID: {number}") == Sighting(uid.hex().upper())


def test_simple_mfrc522s_number_for_an_ntag_is_called_by_its_name():
    assert "cut short, as SimpleMFRC522" in why_unusable(parse_uid(str(0x8804A10B26)))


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


@given(st.binary(min_size=4, max_size=4))
def test_ten_decimal_digits_are_four_bytes_with_the_lowest_first(uid):
    assert parse_uid(f"{int.from_bytes(uid, 'little'):010}") == uid.hex().upper()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("could not open port 'COM3': PermissionError(13, 'Access is denied.', None, 5)", "is in use"),
        ("could not open port 'COM3': PermissionError(13, 'Zugriff verweigert', None, 5)", "is in use"),
        (
            "could not open port 'COM3': FileNotFoundError(2, 'The system cannot find it.', None, 2)",
            "is not there",
        ),
        ("ClearCommError failed (PermissionError(13, 'Access is denied.', None, 5))", "was unplugged"),
        (
            "WriteFile failed (PermissionError(13, 'The device does not recognize it.', None, 22))",
            "was unplugged",
        ),
        (
            "Cannot configure port. Original message: PermissionError(13, 'Not functioning.', None, 31)",
            "cannot be opened",
        ),
    ],
)
def test_windows_faults_are_not_blamed_on_permissions(text, words):
    assert explain("COM3", serial.SerialException(text)).startswith(f"COM3 {words}")
