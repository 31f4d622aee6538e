import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.devices.setup import SeatClaims
from companion.home.seating import SavedSeat, SavedTable, devices_from_flags, seating_from_flags
from companion.home.settings import parse_json
from firmware_bridge.events import ButtonDown
from hardware.device import Connected, Device, Disconnected, TagArrived, TagUnusable
from scoring import Refusal
from scoring.players import Players

PLAYERS = Players(["Ana", "=1+1", "Mary Ann"])
BOARD, LEFT, RIGHT = Device("board", "COM3"), Device("pn532", "COM4"), Device("usb", "1-2")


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


@given(values.map(json.dumps) | st.text(max_size=30) | st.just("[" * 100_000))
def test_any_saved_table_is_usable_or_refused(text):
    try:
        outcome = len(parse_json(text, SavedTable).seating(range(8)).buttons)
    except Refusal as refusal:
        outcome = refusal.code
    assert outcome in (8, "malformed", "newer-format")


def claims_with(*devices):
    claims = SeatClaims(SavedTable(last_players=("Ana",)))
    for device in devices:
        claims.hear(device, Connected("c0ffee", 2) if device is BOARD else Connected())
    return claims


def test_each_seat_claims_by_pressing_and_tapping():
    claims = claims_with(BOARD, LEFT, RIGHT)
    assert claims.prompt == "Ana, press your button and tap a card"
    claims.hear(RIGHT, TagArrived("04000001"))
    claims.hear(BOARD, ButtonDown(1, 1, 0))
    claims.hear(BOARD, ButtonDown(2, 1, 0))
    assert (claims.prompt, claims.notice) == (
        "Seat 2, press your button and tap a card",
        "That is the button of seat 1.",
    )
    claims.hear(BOARD, ButtonDown(3, 0, 0))
    claims.share_free_readers()
    assert claims.table.seats == (
        SavedSeat(button="COM3#1", board_id="c0ffee", reader="usb:1-2"),
        SavedSeat(button="COM3", board_id="c0ffee"),
    )
    assert claims.table.shared_readers == ("pn532:COM4",)
    claims.clear_all()
    claims.undo()
    assert len(claims.table.seats) == 2


def test_a_tables_only_reader_is_shared_even_if_the_first_seat_taps_it():
    claims = claims_with(BOARD, LEFT)
    assert claims.prompt == "Ana, press your button"
    claims.hear(LEFT, TagArrived("04000001"))
    claims.hear(BOARD, ButtonDown(1, 0, 0))
    claims.hear(LEFT, Disconnected("unplugged"))
    assert (claims.table.seats[0].reader, claims.table.shared_readers) == (None, ("pn532:COM4",))
    claims.hear(LEFT, Connected())
    claims.hear(RIGHT, Connected())
    assert (claims.prompt, claims.table.shared_readers) == ("Seat 2, press your button and tap a card", ())


def test_a_known_board_on_a_new_port_keeps_its_seats():
    claims = SeatClaims(SavedTable(seats=(SavedSeat(button="COM9#1", board_id="c0ffee"),)))
    claims.hear(BOARD, Connected("c0ffee", 2))
    assert claims.table.seats[0].button == "COM3#1"


def test_flags_give_one_boards_readers_to_several_seats():
    seating = seating_from_flags(PLAYERS, [], ["Ana=lines:COM4#0", "=1+1=lines:COM4#1", "keyboard,lift=2"])
    assert [reader and reader.number for reader in seating.readers] == [0, 1, None]
    assert (
        list(seating.shared)
        == devices_from_flags([], ["keyboard,lift=2"])
        == [Device("keyboard", "", lift_seconds=2)]
    )


def test_each_seat_claims_its_own_reader_of_a_board_that_numbers_them():
    board = Device("lines", "COM4", 9600)
    claims = claims_with(board)
    claims.hear(board, TagArrived("04000001", 1))
    claims.hear(board, TagArrived("04000001", 0))
    assert [seat.reader for seat in claims.table.seats] == ["lines:COM4@9600#1", "lines:COM4@9600#0"]
    assert claims.unseated() == []


def test_a_line_that_cannot_be_read_is_shown_and_claims_nothing():
    claims = claims_with(LEFT)
    claims.hear(LEFT, TagUnusable("COM4 printed 'UID: 14a1bc3'"))
    assert (claims.notice, claims.table.seats) == ("COM4 printed 'UID: 14a1bc3'", ())


def test_a_reader_that_types_becomes_the_shared_one():
    keyboard = Device("keyboard", "")
    claims = claims_with(keyboard)
    claims.hear(keyboard, TagArrived("04000001"))
    assert (claims.table.seats, claims.table.shared_readers) == ((), ("keyboard",))


def test_nobody_is_asked_to_tap_what_may_be_a_laptops_card_slot():
    claims, slot = claims_with(BOARD), Device("pcsc", "Generic Reader 0")
    claims.hear(slot, Connected(doubtful=True))
    assert claims.prompt == "Ana, press your button"
    claims.hear(LEFT, Connected())
    assert claims.table.shared_readers == ("pn532:COM4",)
    claims.hear(slot, TagArrived("04000001"))
    assert claims.table.seats[0].reader == "pcsc:Generic Reader 0"
