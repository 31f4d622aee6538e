"""Real time on ptys: the companion in its own process, the emulated devices in this one. Milliseconds."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random
from time import perf_counter
from unittest.mock import patch

from companion.demo import EmulatedDevices
from companion.history.store import Store
from companion.home import Home
from hardware.virtual.board import UNO, VirtualBoard
from scoring.demo_script import Script
from scoring.games.wheedle.demo import demo_script
from scoring.moves import Race
from tests.support.deck_files import empty
from tests.support.process import COMMAND, ROOT, Headless
from tests.support.terminal import Terminal
from tests.support.usage import usage

NAMES = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
DECK = demo_script().deck
VERDICT = r", by \d|was first|the lot falls"
BARE_APP = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self):
        yield Static("first frame")
Bare().run()
"""


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share / 100 * len(values)))]


@contextmanager
def fresh_home():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COMPANION_HOME"] = folder
        yield Path(folder)


@contextmanager
def devices(game, seats, *flags):
    """The emulated, and the arguments that play on it."""
    deck = DECK if game == "wheedle" else ()
    with (
        fresh_home() as folder,
        EmulatedDevices(folder, empty(game), Script(NAMES[:seats], deck, ())) as emulated,
    ):
        wiring = [f"--button={flag}" for flag in emulated.button_flags] + [
            f"--reader={f}" for f in emulated.reader_flags
        ]
        yield (
            emulated,
            [
                "play",
                game,
                f"--players={','.join(NAMES[:seats])}",
                f"--deck={emulated.deck_file}",
                *wiring,
                *flags,
            ],
        )


def race(emulated, chance, gap_ms):
    """Two seats on different links. Returns the first, and when they press."""
    first, second = chance.sample(range(len(emulated.boards)), 2)
    start = perf_counter() + chance.uniform(0.03, 0.08)
    emulated.boards[first].push(at=start, hold=0.02)
    emulated.boards[second].push(at=start + gap_ms / 1000, hold=0.02)
    return first, start


def races_on_a_tick(count=100):
    """Five players on one Uno press 40 ms apart. The share that is right and certain, and the p95 delay."""
    command, certain, delays = [sys.executable, "-m", "tests.support.ticking_host"], 0, []
    with fresh_home() as folder, VirtualBoard(folder / "board", "b0a4d", 5, UNO) as board:
        flags = [f"--button={name}={board.port}#{button}" for button, name in enumerate(NAMES[:5])]
        with Headless(
            "play", "any-game", f"--players={','.join(NAMES[:5])}", *flags, command=command
        ) as table:
            table.expect("ready")
            for _ in range(count):
                table.enter("arm")
                start = perf_counter() + 0.05
                for button in range(5):
                    board.push(button, start + 0.04 * button, hold=0.02)
                verdict = table.expect("verdict")
                certain += verdict["certain"] and verdict["first"] == NAMES[0]
                delays.append((verdict["at"] - start) * 1000)
                time.sleep(0.3)
    return 100 * certain / count, percentile(delays, 95)


def headless_races(count=200):
    chance, right, certain, delays = Random(1), 0, 0, []
    with devices("any-game", 4) as (emulated, arguments), Headless(*arguments) as table:
        table.expect("ready")
        time.sleep(2)
        for gap_ms in (1, 10) * count:
            table.enter("arm")
            first, start = race(emulated, chance, gap_ms)
            verdict = table.expect("verdict")
            delays.append(1000 * (verdict["at"] - start))
            right += gap_ms == 1 and verdict["first"] == NAMES[first]
            certain += gap_ms == 10 and verdict["first"] == NAMES[first] and verdict["certain"]
            time.sleep(0.04)
    return 100 * right / count, 100 * certain / count, percentile(delays, 95)


def scans(waves=100):
    chance, delays = Random(2), []
    with devices("wheedle", 3) as (emulated, arguments), Headless(*arguments) as table:
        table.expect("ready")
        table.enter("centre: Gold")
        for wave in range(waves):
            time.sleep(chance.uniform(0.01, 0.05))
            placed = perf_counter()
            for seat, reader in emulated.readers.items():
                reader.chip.place(DECK[(3 * wave + seat) % 59].uid)
            delays += [1000 * (table.expect("scan")["at"] - placed) for _ in emulated.readers]
            for reader in emulated.readers.values():
                reader.chip.place(None)
    return percentile(delays, 95)


@contextmanager
def installed_wheel():
    """The command as pip installs it. The libraries are this environment's."""
    with tempfile.TemporaryDirectory() as site:
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", site, ROOT]
        subprocess.run(install, check=True, capture_output=True)
        with patch.dict(os.environ, PYTHONPATH=site):
            yield f"{site}/bin/companion"


def start_up(runs=41):
    """Medians for the dashboard on a match, and for a bare Textual app."""
    ours, bare = [], []
    with installed_wheel() as command:
        for _ in range(runs):
            with fresh_home(), Terminal([command, "play", "wheedle", "--players=Ana,Ben,Cy"]) as screen:
                ours.append(screen.written("Ana: deal") - screen.started)
            with Terminal([sys.executable, "-c", BARE_APP]) as screen:
                bare.append(screen.written("first frame") - screen.started)
    return 1000 * statistics.median(ours), 1000 * statistics.median(bare)


@contextmanager
def dashboard(game, seats, command=COMMAND):
    with devices(game, seats) as (emulated, arguments), Terminal([*command, *arguments]) as screen:
        screen.written("✓")
        time.sleep(2)
        yield emulated, screen


def screen_races(count=200, busy=False):
    """Delays to the verdict's text, from the press and from the last board's report.

    Then the share that is right at 1 ms, and how many are certain and wrong.
    """
    chance, delays, shown, firsts = Random(3), [], [], []
    notes = tempfile.TemporaryDirectory()
    reports = Path(notes.name, "reports")
    command = [sys.executable, "-m", "tests.benchmarks.reporting_host", reports]
    hog = subprocess.Popen([sys.executable, "-c", "while True: pass"]) if busy else None
    try:
        with dashboard("any-game", 8, command) as (emulated, screen):
            for _ in range(count):
                screen.forget()
                first, start = race(emulated, chance, 1)
                while busy and perf_counter() < start + 0.02:
                    screen.resize(chance.randint(120, 124), 36)  # which redraws everything
                    time.sleep(0.02)
                shown.append(screen.written(VERDICT))
                delays.append(1000 * (shown[-1] - start))
                firsts.append(first)
                time.sleep(0.1)
                screen.send("u")  # so that the banner has to come anew, and the screen be laid out
                screen.written("Took back", after=VERDICT)
                time.sleep(0.4)
            with Store(Home.find(), print) as store:
                moves = (getattr(entry, "move", None) for entry in store.load().match.log.entries)
                races = [move for move in moves if isinstance(move, Race)]
        read = map(float, reports.read_text().split())
        after_reports = [1000 * (end - start) for start, end in zip(read, shown, strict=True)]
    finally:
        notes.cleanup()
        if hog:
            hog.kill()
            hog.wait()
    wrong = [move for move, first in zip(races, firsts, strict=True) if move.seat != first]
    return (
        delays,
        after_reports,
        100 - 100 * len(wrong) / count,
        sum(move.finish == "certain" for move in wrong),
    )


def screen_taps(waves=40):
    """Six cards are placed at once, and each is timed until its tile counts it."""
    chance, delays = Random(4), []
    with dashboard("wheedle", 6) as (emulated, screen):
        for wave in range(waves):
            held = wave % 8
            if held == 0:
                for line in (*(f"hand {name}: nothing" for name in NAMES[:6]), "centre: Gold"):
                    screen.forget()
                    screen.send("/")
                    screen.written(r"\[off]")
                    screen.send(f"{line}\r")
                    screen.written(r"\[A]", after=r"\[off]")
            time.sleep(chance.uniform(0.45, 0.5))
            screen.forget()
            placed = perf_counter()
            for seat, reader in emulated.readers.items():
                reader.chip.place(DECK[6 * held + seat].uid)
            delays += [1000 * (at - placed) for at in screen.each_written(f"{held + 1} card", 6)]
            for reader in emulated.readers.values():
                reader.chip.place(None)
    return percentile(delays, 95)


def at_rest(seconds=15):
    """Percent of a core, and megabytes, for the dashboard on Whale Tale, which always listens for cards."""
    with dashboard("whale-tale", 8) as (_, screen):
        before = usage(screen.process.pid)
        time.sleep(seconds)
        after = usage(screen.process.pid)
    return 100 * (after.cpu_seconds - before.cpu_seconds) / seconds, after.megabytes
