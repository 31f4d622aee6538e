import pickle
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_bridge import protocol
from firmware_bridge.events import ButtonDown
from firmware_bridge.protocol import Lamp, frame
from firmware_bridge.session import BoardSession

HELLO = frame("H 1 c0ffee 8 20 0")
PRESSES = [frame(f"P {count:x} {count % 8:x} {count * 1000:08x}") for count in range(1, 6)]


def buttons_pressed(*chunks):
    session = BoardSession(Random(0))
    events = [event for chunk in (HELLO, *chunks) for event in session.receive(chunk, 1.0)]
    return [event.button for event in events if isinstance(event, ButtonDown)]


def test_the_checksum_is_crc_8_with_polynomial_7():
    assert protocol.crc8(b"123456789") == 0xF4


def test_lines_of_each_kind():
    assert protocol.parse(HELLO[:-1] + b"\r") == protocol.Hello("c0ffee", 8, 32, 0)
    assert protocol.parse(frame("P ff 7 0000ABCD more fields")[:-1]) == protocol.Press(255, 7, 0xABCD)
    assert protocol.parse(frame("T 7f 00000001 2 81")[:-1]) == protocol.Pong(127, 1, 2, 0x81, 22)
    assert protocol.lamp_line(2, Lamp.BLINK) == frame("L 2 2")


@pytest.mark.parametrize(
    "text",
    [
        "P 1 0 abcd",
        "P 1 8 00000000",
        "P 1  0 00000000",
        "P -1 0 00000000",
        "H 2 a 1 20 0",
        "H 1 a 9 20 0",
        "R",
        "",
    ],
)
def test_a_malformed_line_is_dropped_though_its_checksum_holds(text):
    assert protocol.parse(frame(text)[:-1]) is None


@given(st.lists(st.integers(0, 100), max_size=12))
def test_presses_count_once_however_the_reads_are_cut(cuts):
    stream, edges = b"".join(PRESSES), [0, *sorted(cuts), None]
    assert buttons_pressed(*(stream[a:b] for a, b in pairwise(edges))) == [1, 2, 3, 4, 5]


@given(st.lists(st.binary(max_size=300), max_size=8))
def test_noise_invents_no_press_and_hides_no_later_one(noise):
    assert buttons_pressed(*noise, b"\n", PRESSES[0]) == [1]


@given(st.integers(0, len(PRESSES[0]) - 2), st.integers(0, 255), st.booleans())
def test_a_damaged_or_cut_line_is_never_another_press(index, byte, cut):
    line = PRESSES[0]
    damaged = line[:index] + (b"\n" if cut else bytes([byte]) + line[index + 1 :])
    assert buttons_pressed(damaged) == (
        [1] if damaged.upper() == line.upper() and damaged[:-3] == line[:-3] else []
    )


numbers = st.integers(0, 300) | st.integers(0, 2**64 - 1)


@given(
    st.lists(
        st.tuples(
            st.sampled_from(
                ["H 1 a {0:x} {1:x} {2:x}", "P {0:x} 0 {1:08x}", "T {0:x} {1:08x} {2:x} {0:x}", "R {0:x}"]
            ),
            st.integers(0, 4),
            numbers,
            st.integers(0, 2),
        ),
        max_size=30,
    )
)
def test_well_formed_nonsense_never_stalls_the_session(lines):
    session, now = BoardSession(Random(0)), 1.0
    session.receive(HELLO, now)
    for shape, *values in lines:
        now += 0.05
        session.transmit(now)
        session.receive(frame(shape.format(*values)), now + 0.01)
    assert session.transmit(now + 3) == protocol.SAY_HELLO


def test_an_endless_line_is_not_kept():
    lines = protocol.LineBuffer()
    assert [line for _ in range(1000) for line in lines.feed(b"P" * 4096)] == []
    assert len(pickle.dumps(lines)) < len(pickle.dumps(protocol.LineBuffer())) + 300
    assert lines.feed(PRESSES[0] + PRESSES[1]) == [PRESSES[1][:-1]]


def test_a_resent_press_is_not_doubled():
    assert buttons_pressed(*PRESSES[:3], *PRESSES) == [1, 2, 3, 4, 5]
