"""Set-up: each seat claims its devices by pressing and tapping."""

from firmware_bridge.events import ButtonDown
from hardware.device import Connected, Device, Disconnected, TagArrived, TagUnusable
from tests.support.set_up import claims_on, seats_of

BOARD, LEFT, RIGHT = Device("board", "COM3"), Device("pn532", "COM4"), Device("usb", "1-2")


def claims_with(*devices):
    claims = claims_on(last_players=("Ana",))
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
    assert seats_of(claims) == [("COM3#1", "c0ffee", "usb:1-2"), ("COM3", "c0ffee", None)]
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
    claims = claims_on({"button": "COM9#1", "board_id": "c0ffee"})
    claims.hear(BOARD, Connected("c0ffee", 2))
    assert claims.table.seats[0].button == "COM3#1"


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
