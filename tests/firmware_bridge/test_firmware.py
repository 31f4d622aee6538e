"""The real images in simavr and the Pico's script under MicroPython, against the real host code."""

import os
import subprocess
from contextlib import contextmanager
from functools import partial
from random import Random

import pytest
import serial

from firmware_bridge import protocol
from firmware_bridge.boards import LEONARDO, PICO, UNO
from firmware_bridge.events import ButtonDown, ButtonHeld, ButtonUp, Covered
from firmware_bridge.protocol import Lamp
from hardware.device import Connected
from tests.support.chips import RIGS, Chip, serial_pty, simulated
from tests.support.needs import need_program
from tests.support.signals import watching

SPIKE = 2  # in place of `down`, for the Pico: an edge that is over before the pin is read


@pytest.fixture
def uno(tmp_path):
    return partial(simulated, "uno", tmp_path, UNO.image)


@pytest.fixture
def leonardo(tmp_path):
    """Too slow in simavr for the host to follow its clock, so its tests read the wire themselves."""
    return partial(simulated, "leonardo", tmp_path, LEONARDO.image)


@pytest.fixture
def pico():
    micropython = need_program("micropython", "conda-forge's micropython")

    @contextmanager
    def power_on(held=0):
        (commands_in, commands_out), (reports_in, reports_out) = os.pipe(), os.pipe()
        theirs = [commands_in, reports_out]
        command = [micropython, RIGS / "pico.py", PICO.image.parent, *map(str, theirs), str(held)]
        with (
            serial_pty() as (master, port),
            subprocess.Popen(command, stdin=master, stdout=master, pass_fds=theirs),
            open(reports_in) as reports,
            open(commands_out, "w") as commands,
        ):
            for descriptor in theirs:
                os.close(descriptor)
            yield Chip(port, commands, reports)

    return power_on


@pytest.fixture(params=["uno", "pico"])
def power_on(request):
    return request.getfixturevalue(request.param)


def bouncy_press(chance, button, at):
    """Contacts that chatter for a few milliseconds as they close, and again as they open."""
    edges = []
    for start, settled in ((at, 1), (at + 12_000, 0)):
        for _ in range(chance.randint(0, 4)):
            edges.append((start, button, settled))
            start += chance.randint(40, 500)
            edges.append((start, button, 1 - settled))
            start += chance.randint(5, 500)
        edges.append((start, button, settled))
    return edges


def race(chip, signals, edges, presses=2):
    chip.contacts(edges)
    downs = [signals.next(ButtonDown) for _ in range(presses)]
    for _ in range(presses):
        signals.next(ButtonUp)
    return {down.button: down.timing.stamp for down in downs}


def read(port, kind):
    while not isinstance(message := protocol.parse((line := port.readline()).rstrip(b"\n")), kind):
        assert line
    return message


@contextmanager
def synced(chip):
    with watching(chip.device) as signals:
        signals.hello = signals.next(Connected)
        signals.pool.sync()
        signals.next(Covered)
        yield signals


def test_uno_times_bouncing_contacts_to_fifty_microseconds(uno):
    chance, errors = Random(3), []
    with uno() as chip, synced(chip) as signals:
        for _ in range(40):
            first, second = chance.sample(range(8), 2)
            gap = chance.choice([0, 30, 250, 1000, chance.randint(0, 6000)])
            stamps = race(chip, signals, bouncy_press(chance, first, 0) + bouncy_press(chance, second, gap))
            errors.append(abs((stamps[second] - stamps[first]) * 1e6 - gap))
    print(f"worst gap error {max(errors):.0f} µs")
    assert len(signals.all(ButtonDown)) == len(signals.all(ButtonUp)) == 80
    assert max(errors) <= 50


def test_leonardo_times_bouncing_contacts_to_fifty_microseconds(leonardo):
    chance, errors = Random(3), []
    with leonardo() as chip, serial.Serial(chip.port, timeout=30) as port:
        port.write(b"?")
        read(port, protocol.Hello)
        for _ in range(40):
            first, second = chance.sample(range(8), 2)
            gap = chance.choice([0, 30, 250, 1000, chance.randint(0, 6000)])
            chip.contacts(bouncy_press(chance, first, 0) + bouncy_press(chance, second, gap))
            presses = [read(port, protocol.Press) for _ in range(2)]
            assert {read(port, protocol.Release).button for _ in range(2)} == {first, second}
            stamps = {press.button: press.stamp for press in presses}
            errors.append(abs(stamps[second] - stamps[first] - gap))
    print(f"worst gap error {max(errors):.0f} µs")
    assert presses[-1].count == 80
    assert max(errors) <= 50


def test_leonardo_lights_each_lamp_on_its_pin(leonardo):
    with leonardo() as chip, serial.Serial(chip.port) as port:
        for button in range(8):
            port.write(protocol.lamp_line(button, Lamp.ON))
            assert chip.next_lamps() == 2 ** (button + 1) - 1


def test_uno_stamps_a_first_contact_too_short_to_read(uno):
    graze = [(0, 6, 1), (1, 6, 0), (700, 6, 1), (15_000, 6, 0)]
    with uno() as chip, synced(chip) as signals:
        stamps = race(chip, signals, [*graze, (5000, 1, 1), (15_000, 1, 0)])
    assert (stamps[1] - stamps[6]) * 1e6 == pytest.approx(5000, abs=50)


def test_a_graze_that_either_button_could_have_made_is_a_photo_finish(uno):
    edges = [(0, 6, 1), (1, 6, 0), (600, 1, 1), (1500, 6, 1), (15_000, 1, 0), (15_000, 6, 0)]
    with uno() as chip, synced(chip) as signals:
        stamps = race(chip, signals, edges)
    assert (stamps[6] - stamps[1]) * 1e6 == pytest.approx(4, abs=0.1)


def test_the_pico_takes_a_spike_for_no_press(pico):
    with pico() as chip, synced(chip) as signals:
        assert list(race(chip, signals, [(0, 0, SPIKE), (0, 3, 1), (15_000, 3, 0)], presses=1)) == [3]
    assert len(signals.all(ButtonDown)) == 1


def test_the_pico_keeps_the_stamp_of_a_first_contact_too_short_to_read(pico):
    with pico() as chip, synced(chip) as signals:
        stamps = race(
            chip, signals, [(0, 6, SPIKE), (600, 1, 1), (1200, 6, 1), (15_000, 1, 0), (15_000, 6, 0)]
        )
    assert stamps[6] < stamps[1]


def test_on_the_pico_a_later_press_does_not_inherit_the_stamp_of_crosstalk(pico):
    with pico() as chip, synced(chip) as signals:
        stamps = race(chip, signals, [(0, 0, SPIKE), (0, 3, 1), (1200, 0, 1), (15_000, 0, 0), (15_000, 3, 0)])
    assert stamps[3] < stamps[0]


def test_all_eight_buttons_bounce_at_once_and_each_counts_once(power_on):
    chance = Random(5)
    with power_on() as chip, synced(chip) as signals:
        for _ in range(5):
            edges = [
                edge for button in range(8) for edge in bouncy_press(chance, button, chance.randint(0, 2000))
            ]
            assert set(race(chip, signals, edges, presses=8)) == set(range(8))
    assert len(signals.all(ButtonDown)) == 40


def test_the_id_survives_a_power_cut(uno, tmp_path):
    ids = []
    for _ in range(2):
        with uno() as chip, synced(chip) as signals:
            ids.append(signals.hello.board_id)
    assert ids[0] == ids[1] == f"{int.from_bytes((tmp_path / 'eeprom').read_bytes()[-8:-4], 'little'):x}"
    (tmp_path / "eeprom").write_bytes(bytes(1016) + bytes.fromhex("eeffc000") + bytes.fromhex("11003fff"))
    with uno() as chip, synced(chip) as signals:
        assert signals.hello.board_id == "c0ffee"


def test_a_button_held_at_boot_is_no_press(power_on):
    with power_on(held=0b100) as chip, synced(chip) as signals:
        assert signals.next(ButtonHeld).button == 2
        chip.contacts([(0, 2, 0)])
        signals.next(ButtonUp)
        assert signals.all(ButtonDown) == []
        assert list(race(chip, signals, [(0, 2, 1), (9000, 2, 0)], presses=1)) == [2]


def test_lamps_light_and_blink(power_on):
    with power_on() as chip, synced(chip) as signals:
        signals.pool.set_lamp(chip.device, 5, Lamp.ON)
        assert chip.next_lamps() == 0b100000
        signals.pool.set_lamp(chip.device, 0, Lamp.BLINK)
        assert [chip.next_lamps(), chip.next_lamps()] == [0b100001, 0b100000]


@pytest.mark.parametrize("power_on", ["uno", "leonardo", "pico"], indirect=True)
def test_the_last_eight_presses_are_sent_again_even_from_inside_a_line(power_on):
    with power_on() as chip, serial.Serial(chip.port, timeout=10) as port:
        port.write(b"?")
        assert read(port, protocol.Hello).buttons == 8
        chip.contacts([(at * 40_000 + 5000 * up, at % 8, 1 - up) for at in range(10) for up in (0, 1)])
        presses = [read(port, protocol.Press) for _ in range(10)]
        lamp = protocol.lamp_line(3, Lamp.ON)
        port.write(b"L 1 1*00\n" + b"x" * 50 + b"\n" + lamp[:3] + b"!\x85" + lamp[3:])
        assert [read(port, protocol.Press) for _ in range(8)] == presses[2:]
        pong = read(port, protocol.Pong)
        assert (pong.sequence, pong.count) == (5, 10)
        assert chip.next_lamps() == 0b1000
