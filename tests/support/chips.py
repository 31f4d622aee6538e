"""Real firmware on a simulated chip, behind a pty."""

import os
import subprocess
import tty
from contextlib import contextmanager
from pathlib import Path

from hardware.device import Device
from tests.support.needs import need

RIGS = Path(__file__).parents[1] / "firmware_bridge" / "rigs"


class Chip:
    def __init__(self, port, commands, reports):
        self.port, self._commands, self._reports = port, commands, reports
        self.device = Device("board", port)

    def contacts(self, edges):
        """Each edge is (microseconds from now, button, down)."""
        self._commands.write(" ".join(f"{button} {down} {at}" for at, button, down in sorted(edges)) + "\n")
        self._commands.flush()

    def reset(self):
        self.contacts([(0, 8, 1)])

    def next_lamps(self):
        while not (line := self._reports.readline()).startswith("lamps"):
            assert line
        return int(line.split()[1])


@contextmanager
def serial_pty():
    master, slave = os.openpty()
    tty.setraw(slave)
    try:
        yield master, os.ttyname(slave)
    finally:
        os.close(master)
        os.close(slave)


@contextmanager
def simulated(board, folder, image, held=0):
    """An "uno" or a "leonardo" in simavr. Its EEPROM is kept in the folder."""
    need(Path("/usr/include/simavr").is_dir(), "libsimavr-dev")
    if not (program := folder / board).exists():
        subprocess.run(["cc", "-O2", "-o", program, RIGS / f"{board}.c", "-lsimavr", "-lelf"], check=True)
    with serial_pty() as (master, port):
        command = [program, image, folder / "eeprom", str(master), str(held)]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, pass_fds=[master]) as rig:
            yield Chip(port, rig.stdin, rig.stdout)
            rig.stdin.close()
            rig.stdout.read()
