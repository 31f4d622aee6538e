"""Sketches that print UIDs, on a port."""

from contextlib import ExitStack

import pytest

from hardware.device import Connected, Remarked, TagArrived, TagUnusable
from tests.support.in_process import companion
from tests.support.pace import set_pauses
from tests.support.ports import RawPort
from tests.support.signals import reader_at, watching


@pytest.fixture
def sketch(tmp_path):
    with RawPort(tmp_path / "sketch") as port:
        yield port


def heard(signals, kind):
    return [(device.number, signal) for device, signal in signals.heard if isinstance(signal, kind)]


def test_a_line_that_cannot_be_read_is_shown_once(sketch):
    with watching(reader_at(f"lines:{sketch.port}")) as signals:
        signals.next(Connected)
        sketch.wire.write(
            b"UID: 14a1bc3\r\nup for 1 s\r\n" * 3 + b"up for 20 s\r\nUID: 24a1bc3\nTAG:54A10BC3\n"
        )
        assert signals.next(TagArrived).uid == "54A10BC3"
    assert [unusable.reason.split("'")[1] for unusable in signals.all(TagUnusable)] == [
        "UID: 14a1bc3",
        "UID: 24a1bc3",
    ]
    assert signals.all(Remarked) == [Remarked(f"{sketch.port} printed 'up for 1 s', which holds no UID")]


def test_noise_with_no_line_ending_names_the_speed(sketch, monkeypatch):
    set_pauses(monkeypatch, unended_line=0.05)
    with watching(reader_at(f"lines:{sketch.port}")) as signals:
        signals.next(Connected)
        sketch.wire.write(b"\x00\x80\x00\xf8\x80\x00")
        assert "lines:PORT@9600" in signals.next(TagUnusable).reason


def test_one_board_serves_a_reader_for_each_number(sketch):
    ana, ben = (reader_at(f"lines:{sketch.port}@9600#{number}") for number in (0, 1))
    with watching(ana) as signals:
        signals.next(Connected)
        signals.pool.keep_open([ana, ben])
        signals.next(Connected)
        sketch.wire.write(b"Reader 2: Card UID: 24 A1 0B C3\r\n")
        assert "#2 belongs to no seat" in signals.next(TagUnusable).reason
        for number in (1, 0):  # a card that is passed on is a tap on each
            sketch.wire.write(b"Reader %d: Card UID: 04 A1 0B C3\r\n" % number)
            signals.next(TagArrived)
    assert [number for number, _ in heard(signals, Connected)] == [0, 1]
    assert [number for number, _ in heard(signals, TagArrived)] == [1, 0]


def test_a_port_with_no_number_takes_the_readers_that_are_left(sketch):
    with watching(reader_at(f"lines:{sketch.port}#0"), reader_at(f"lines:{sketch.port}")) as signals:
        signals.next(Connected)
        sketch.wire.write(b"Reader 3: Card UID: 04 A1 0B C3\r\n")
        signals.next(TagArrived)
    assert heard(signals, TagArrived) == [(None, TagArrived("04A10BC3", 3))]


def test_the_doctor_quotes_the_line_and_names_the_cure(tmp_path):
    cures = {"UID: 14a1bc3": "two hex digits", "Your tag is not of type MIFARE Classic.": "DumpInfo"}
    with ExitStack() as plugged:
        ports = [
            plugged.enter_context(RawPort(tmp_path / str(number), f"{line}\r\n".encode()))
            for number, line in enumerate(cures)
        ]
        said = companion("doctor", *(f"--reader=lines:{each.port}" for each in ports), "--seconds=1").stdout
    verdicts = said.partition("\nDevices\n")[2].splitlines()[:2]
    for verdict, (line, cure) in zip(verdicts, cures.items(), strict=True):
        assert (line in verdict, cure in verdict, "works" in verdict) == (True, True, False)
