"""Which device stands at which seat, by flags and in the saved table."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.home import Home
from companion.home.seating import SavedSeat, SavedTable, devices_from_flags, seating_from_flags
from companion.table.wiring import with_device
from hardware.device import Device
from scoring import Refusal
from tests.support.matches import new_match
from tests.support.process import ROOT

PLAYERS = new_match("any-game", players=["Ana", "=1+1", "Mary Ann"]).game.players


def test_flags_name_players_whatever_they_are_called():
    seating = seating_from_flags(PLAYERS, ["=1+1=COM3#1", "mary ann=COM3"], ["pcsc:ACS = 1"])
    assert [spot and spot.button for spot in seating.buttons] == [None, 1, 0]
    assert seating.shared == (Device("pcsc", "ACS = 1"),)


@pytest.mark.parametrize(
    ("buttons", "readers", "cause"),
    [
        (["Anna=COM3"], [], "the nearest is 'Ana'"),
        (["COM3"], [], "NAME=PORT"),
        (["Ana=COM3", "Mary Ann=COM3#0"], [], "the same button"),
        (["Ana=COM3"], ["pn532:COM3"], "given twice"),
        ([], ["Ana=COM4"], "names no reader"),
        ([], ["Ana=keyboard", "keyboard"], "keyboard is given twice"),
        ([], ["Ana=lines:COM4#1", "Mary Ann=lines:COM4#1"], "given twice"),
        ([], ["Ana=lines:COM4@9600#0", "Mary Ann=lines:COM4#1"], "the same speed"),
    ],
)
def test_bad_flags_are_refused(buttons, readers, cause):
    with pytest.raises(Refusal, match=cause):
        seating_from_flags(PLAYERS, buttons, readers)


keys = st.sampled_from(["format", "seats", "button", "reader", "board_id", "shared_readers", "last_players"])
leaves = st.sampled_from([None, 1, 2, "COM3#9", "COM3", "pn532:COM4", "usb:x"]) | st.text(max_size=6)
values = st.recursive(
    leaves, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3)
)


@given(text=values.map(json.dumps) | st.text(max_size=30) | st.just("[" * 100_000))
def test_any_saved_table_is_usable_or_refused(home, text):
    home.config.mkdir(exist_ok=True)
    home.saved_table.write_text(text, encoding="utf-8")
    try:
        outcome = len(SavedTable.load(home).seating(range(8)).buttons)
    except Refusal as refusal:
        outcome = refusal.code
    assert outcome in (8, "malformed", "newer-format")


def test_flags_give_one_boards_readers_to_several_seats():
    seating = seating_from_flags(PLAYERS, [], ["Ana=lines:COM4#0", "=1+1=lines:COM4#1", "keyboard,lift=2"])
    assert [reader and reader.number for reader in seating.readers] == [0, 1, None]
    assert (
        list(seating.shared)
        == devices_from_flags([], ["keyboard,lift=2"])
        == [Device("keyboard", "", lift_seconds=2)]
    )


def test_a_port_that_was_watched_for_a_saved_board_can_be_given_to_a_reader():
    seating = SavedTable(seats=(SavedSeat("/dev/ttyUSB0"),)).seating([0])
    seating = with_device(with_device(seating, 0, "button", "none"), 0, "reader", "pn532:/dev/ttyUSB0")
    assert list(map(str, seating.devices)) == ["pn532:/dev/ttyUSB0"]


def test_a_released_table_seats_its_devices():
    table = SavedTable.load(Home.at(ROOT / "tests/fixtures/format-1/home"))
    spot = table.seating([0]).buttons[0]
    assert (spot.button, spot.board_id, table.last_players) == (2, "c0ffee", ("Zoë", "", "Ben"))
    assert [str(reader) for reader in table.readers] == ["usb:9-9.9", "lines:no-such-port@9600"]
