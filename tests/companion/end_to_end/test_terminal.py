"""The dashboard in a real pty: every way of leaving it releases the devices."""

import shlex
import signal
import subprocess

import pytest
import serial

from companion.dashboard.input_queue import FIRST_REPEAT
from hardware.virtual.board import VirtualBoard
from tests.support.in_process import companion
from tests.support.process import COMMAND
from tests.support.terminal import Terminal

WAYS_OUT = {
    "ctrl-c": lambda screen: screen.send("\x03"),
    "sigterm": lambda screen: screen.process.send_signal(signal.SIGTERM),
    "closed terminal": Terminal.hang_up,
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_leaving_releases_the_board_and_keeps_the_match(tmp_path, way):
    with (
        VirtualBoard(tmp_path / "board", "a") as board,
        Terminal(
            [*COMMAND, "play", "wheedle", "--players=Ana,Ben,Cy", f"--button=Ben={board.port}"]
        ) as screen,
    ):
        screen.written("button ✓")
        screen.send("\r")
        screen.written("BUZZER LIVE")
        board.push()
        assert board.wait_for_lamps({0: 1})
        WAYS_OUT[way](screen)
        assert screen.process.wait(15) == 0
        assert board.wait_for_lamps({0: 0})
        serial.Serial(board.port, exclusive=True).close()
    assert companion("export").stdout.endswith("stop Ben\n")


def test_the_demo_runs_on_the_dashboard(home):
    with Terminal([*COMMAND, "demo"]) as screen:
        screen.written("BUZZER LIVE")
        screen.send("\x03")
        assert screen.process.wait(15) == 0
    assert not home.data.exists()


def test_output_that_fails_never_blocks_the_way_out():
    """As when a terminal closes while the screen is being drawn: every write fails."""
    broken = f"exec {shlex.join(COMMAND)} play any-game --players=Ana 2>/dev/full"
    with Terminal(["sh", "-c", broken]) as screen:
        while "buzz" not in companion("export").stdout:
            screen.send("a")
            with pytest.raises(subprocess.TimeoutExpired):  # any sooner, and the key would count as held
                screen.process.wait(FIRST_REPEAT + 0.1)
        screen.process.send_signal(signal.SIGHUP)
        assert screen.process.wait(15) in (0, 120)  # 120 is Python's, for output that it could not flush
