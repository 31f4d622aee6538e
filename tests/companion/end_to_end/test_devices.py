"""Buttons and readers on ptys, at a headless table."""

import os
import signal
import tty
from time import perf_counter

import pytest
import serial

from hardware.virtual.board import FTDI, VirtualBoard
from hardware.virtual.pn532 import VirtualPn532
from tests.support.headless_thread import HeadlessThread
from tests.support.in_process import companion
from tests.support.pace import set_pauses
from tests.support.ports import RawPort
from tests.support.process import Headless, modules_loaded_by
from tests.support.saved import save_table, saved_table

QUIZ = ("play", "any-game", "--players", "Ana,Ben,Cy")


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    set_pauses(monkeypatch, retry=0.02)


def quiz(*flags):
    return HeadlessThread(*QUIZ, *flags)


def winner(table, *presses):
    """Each press is a board, a button and a delay."""
    table.enter("arm")
    start = perf_counter() + 0.05
    for board, button, delay in presses:
        board.push(button, start + delay)
    return table.expect("verdict")["first"]


def test_the_slow_link_wins_if_it_was_first_and_its_lamp_lights(tmp_path):
    with (
        VirtualBoard(tmp_path / "a", "a", adapter=FTDI, drift=0.004) as ana,
        VirtualBoard(tmp_path / "b", "b", buttons=4) as both,
        quiz(f"--button=Ana={ana.port}", f"--button=Ben={both.port}#2", f"--button=Cy={both.port}") as table,
    ):
        table.expect("ready")
        assert winner(table, (both, 2, 0.006), (ana, 0, 0)) == "Ana"
        assert winner(table, (both, 0, 0.0003), (both, 2, 0), (both, 1, -0.01)) == "Ben"
        ana.push()
        assert table.expect("late", player="Ana")["behind_ms"] > 0
        assert both.wait_for_lamps({2: 1})
        table.finish()
        assert both.wait_for_lamps({2: 0})


def test_seats_follow_boards_that_swap_ports(tmp_path):
    with (
        VirtualBoard(tmp_path / "0", "a") as ana,
        VirtualBoard(tmp_path / "1", "b") as ben,
        quiz(f"--button=Ana={ana.port}", f"--button=Ben={ben.port}") as table,
    ):
        table.expect("ready")
        ana.unplug(), ben.unplug()
        table.expect("device", status="down"), table.expect("device", status="down")
        ana.path, ben.path = ben.path, ana.path
        ana.plug(), ben.plug()
        table.expect("device", status="up"), table.expect("device", status="up")
        assert [winner(table, (board, 0, 0)) for board in (ana, ben)] == ["Ana", "Ben"]


def test_the_saved_table_knows_boards_by_id_and_leaves_empty_seats_out(tmp_path, home):
    with VirtualBoard(tmp_path / "0", "a") as first, VirtualBoard(tmp_path / "1", "b") as second:
        save_table(home, {"button": second.port, "board_id": "a"}, {"button": first.port, "board_id": "b"})
        with HeadlessThread("play", "any-game", "--players=-,Ben,Guest") as table:
            table.expect("ready")
            assert winner(table, (first, 0, 0), (second, 0, 0.02)) == "Ben"
    assert saved_table(home).last_players == ["", "Ben", "Guest"]


def test_a_deaf_port_and_a_chatterer_hold_up_nobody(tmp_path, monkeypatch):
    set_pauses(monkeypatch, hello=0.3, write=0.5)
    master, slave = os.openpty()
    tty.setraw(slave)
    os.set_blocking(slave, False)
    with pytest.raises(BlockingIOError):  # noqa: PT012
        while True:
            os.write(slave, bytes(1024))
    with (
        VirtualBoard(tmp_path / "a", "a") as ana,
        RawPort(tmp_path / "gps", b"$GPGGA,123519,4807.038,N*47\r\n" * 20, 0.01) as chatterer,
        quiz(
            f"--button=Ana={ana.port}", f"--button=Ben={chatterer.port}", f"--button=Cy={os.ttyname(slave)}"
        ) as table,
    ):
        table.expect("ready")
        table.expect("device", player="Ana", status="up")
        assert winner(table, (ana, 0, 0)) == "Ana"
    latest = {event["player"]: event for event in table.all("device")}
    assert [latest[name]["status"] for name in ("Ana", "Ben", "Cy")] == ["up", "down", "down"]
    assert "does not answer as a button board" in latest["Ben"]["detail"]
    assert (table.all("verdict")[0]["certain"], table.all("verdict")[0]["silent"]) == (False, ["Ben", "Cy"])
    os.close(master), os.close(slave)


def test_a_plain_button_is_timed_on_arrival(tmp_path, monkeypatch):
    set_pauses(monkeypatch, greeting=0)
    with RawPort(tmp_path / "button") as button, quiz(f"--button=Cy=plain:{button.port}") as table:
        table.expect("ready")
        button.wire.write(b"BUZZ\r\n")
        assert table.expect("verdict")["first"] == "Cy"
        assert button.received == b""


def test_a_missing_device_gets_one_message_and_works_when_it_comes(tmp_path):
    with quiz(f"--button=Ana={tmp_path}/a", f"--reader=pn532:{tmp_path}/r") as table:
        table.expect("ready")
        assert table.enter("points Ana: 1")["event"] == "pad"
        down = {(e["player"], e["kind"], e["detail"]) for e in table.all("device")}
        assert down == {
            ("Ana", "button", f"{tmp_path}/a is not there: is it plugged in?"),
            (None, "reader", f"{tmp_path}/r is not there: is it plugged in?"),
        }
        with VirtualBoard(tmp_path / "a", "a") as ana, VirtualPn532(tmp_path / "r"):
            table.expect("device", status="up"), table.expect("device", status="up")
            assert winner(table, (ana, 0, 0)) == "Ana"
            assert len(table.all("device")) == 4


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_releases_every_device(tmp_path, number):
    with (
        VirtualBoard(tmp_path / "a", "a") as ana,
        VirtualPn532(tmp_path / "r") as reader,
        Headless(*QUIZ, f"--button=Ana={ana.port}", f"--reader={reader.spec}", "--keep-running") as table,
    ):
        table.expect("ready")
        winner(table, (ana, 0, 0))
        assert ana.wait_for_lamps({0: 1})
        table.process.send_signal(number)
        assert table.process.wait(15) == 128 + number
        assert ana.wait_for_lamps({0: 0})
        for port in (ana.port, reader.port):
            serial.Serial(port, exclusive=True).close()


def test_doctor_tries_what_it_is_given(tmp_path):
    with (
        VirtualBoard(tmp_path / "a", "c0ffee") as board,
        RawPort(tmp_path / "sketch", b"Card UID: 88 04 A1 0B\n", period=0.25) as sketch,
    ):
        run = companion("doctor", f"--button={board.port}", f"--reader=lines:{sketch.port}", "--seconds=1")
    assert "board c0ffee, round trip" in run.stdout
    assert "timing error" in run.stdout
    assert "cut short" in run.stdout


def test_doctor_says_that_a_silent_board_needs_the_firmware(tmp_path, monkeypatch):
    set_pauses(monkeypatch, hello=0)
    with RawPort(tmp_path / "blank") as blank:
        run = companion("doctor", f"--button={blank.port}", "--seconds=0")
    assert f"{blank.port} is silent: has it our firmware? See 'companion flash'" in run.stdout


def test_a_match_with_no_devices_loads_no_driver_protocol_or_decoder():
    loaded = modules_loaded_by("play", "wheedle", "--players=Ana,Ben,Cy", "--headless")
    assert "hardware.device" in loaded
    assert {"serial", "nfc", "cv2", "numpy"}.isdisjoint(loaded)
    assert [name for name in loaded if name.endswith((".driver", ".session", ".vision"))] == []
