"""Phones: how fairly their races are judged, in simulation and in Chromium, and what they cost."""

import json
import os
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from random import Random

from hardware.virtual.board import ADAPTERS
from tests.support.browser import Phone, chromium, phone_table
from tests.support.process import COMMAND
from tests.support.relay import Relay
from tests.support.scripted_phone import scripted_phones
from tests.support.terminal import Terminal
from tests.support.usage import usage
from tests.support.wifi import PhoneSimulation

GAPS_MS = (2, 5, 10, 20, 30, 50)
STAMPS, FINGERS, BOARD = "between stamps", "between fingers, mixed phones", "a phone against a board"
JUDGES = ("arrival order", "ours", "certain")
NAMES = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
_RACES_A_TABLE = 50


def one_table(kind, seed):
    adapters = [list(ADAPTERS)[seed % len(ADAPTERS)]] if kind == BOARD else []
    table, counts = PhoneSimulation(2 - len(adapters), seed, adapters, kind == STAMPS), Counter()
    table.run(3)
    for race in range(_RACES_A_TABLE):
        gap, first = GAPS_MS[(seed + race) % len(GAPS_MS)], table.chance.randrange(2)
        verdict = table.race({first: 0, 1 - first: gap / 1000})
        counts["races", gap] += 1
        counts["arrival order", gap] += table.first_by_arrival() == first
        counts["ours", gap] += verdict.first == first
        counts["certain", gap] += verdict.certain
        counts["certain and wrong"] += verdict.certain and verdict.first != first
    return counts


def simulate(kind, races):
    seeds = range(races // _RACES_A_TABLE)
    with ProcessPoolExecutor() as pool:
        return sum(pool.map(one_table, [kind] * len(seeds), seeds, chunksize=10), Counter())


@contextmanager
def buzzer_table(players):
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "COMPANION_HOME": home}
        with phone_table("any-game", ",".join(players), "--waits=0.1", env=environment) as opened:
            yield opened


def rearm(table):
    table.enter("arm")
    time.sleep(0.15)  # so that no touch, placed before its stamp, is a false start


def chromium_races(races=100):
    """Percent right at 8 ms, the same by arrival order, and percent certain and right at 150 ms.

    The far phone's delay is longer than Chromium takes over a touch, or the first would always arrive first.
    """
    counts = Counter()
    with chromium() as browser, buzzer_table(NAMES[:2]) as (table, links), Relay(links["url"], 0.05) as far:
        phones = [
            Phone(browser, url).sit(name) for url, name in zip((links["url"], far.url), NAMES, strict=False)
        ]
        for gap, first in ((gap, race % 2) for gap in (0.008, 0.15) for race in range(races)):
            rearm(table)
            for phone in phones:  # so soon after its last touch, it would be taken for a double tap
                phone.page.locator("#buzzer:not([aria-disabled])").wait_for()
            points, touches, start = (
                [phone.centre() for phone in phones],
                len(table.all("touch")),
                time.time(),
            )
            for seat, at in ((first, start), (1 - first, start + gap)):
                time.sleep(max(0.0, at - time.time()))
                phones[seat].fingers([points[seat]], at)
            verdict = table.expect("verdict")
            for phone in phones:
                phone.fingers([])
            time.sleep(0.15)  # for the later press to be in
            arrivals = [each["player"] for each in table.all("touch")[touches:] if each["kind"] == "press"]
            assert sorted(arrivals) == sorted(NAMES[:2]), f"no race: the presses were {arrivals}"
            right = verdict["first"] == NAMES[first]
            counts["ours", gap] += right
            counts["certain", gap] += right and verdict["certain"]
            counts["arrival order", gap] += arrivals[0] == NAMES[first]
    return [
        100 * counts[key] / races for key in (("ours", 0.008), ("arrival order", 0.008), ("certain", 0.15))
    ]


def verdict_delays(races=200):
    """Milliseconds from the first touch's stamp until the last of 8 scripted phones has the verdict."""
    chance, delays = Random(1), []
    with buzzer_table(NAMES) as (table, links), scripted_phones() as open_phone:
        phones = [open_phone(links["url"]).sit(name) for name in NAMES]
        for _ in range(races):
            rearm(table)
            marks, start = [len(phone.heard) for phone in phones], time.perf_counter()
            for phone in chance.sample(phones, 3):
                phone.press()
            delays.append(1000 * (max(map(_verdict_heard, phones, marks)) - start))
    return delays


def _verdict_heard(phone, mark):
    return phone.until(lambda: next((at for at, message in phone.heard[mark:] if message.get("ruled")), None))


def at_rest(seconds=15):
    """Percent of a core, and megabytes, for the dashboard with 8 phones seated."""
    flags = ("--players", ",".join(NAMES), "--phones", "--listen", "127.0.0.1:0")
    with tempfile.TemporaryDirectory() as home, scripted_phones() as open_phone:
        command = ["env", f"COMPANION_HOME={home}", *COMMAND, "play", "whale-tale", *flags]
        with Terminal(command) as screen:
            screen.written("Big screen")
            url = link_in(home)
            for name in NAMES:
                open_phone(url).sit(name)
            time.sleep(2)
            before = usage(screen.process.pid)
            time.sleep(seconds)
            after = usage(screen.process.pid)
    return 100 * (after.cpu_seconds - before.cpu_seconds) / seconds, after.megabytes


def link_in(home):
    saved = json.loads(Path(home, "phones.json").read_text())
    return f"http://127.0.0.1:{saved['port']}/{saved['code']}/"


def slowest_waking(times=20):
    """Milliseconds from unlocking until the page is on the line again, 25 ms away each way."""
    delays = []
    with chromium() as browser, buzzer_table(NAMES) as (_, links), Relay(links["url"], 0.025) as far:
        phone = Phone(browser, far.url).sit(NAMES[0])
        for _ in range(times):
            phone.lock(True)
            start = time.perf_counter()
            phone.lock(False)
            delays.append(1000 * (time.perf_counter() - start))
    return max(delays)


def first_load():
    """Kilobytes that cross the network until a new phone has its seat, headers included."""
    with chromium() as browser, buzzer_table(NAMES) as (_, links), Relay(links["url"]) as counted:
        Phone(browser, counted.url).sit(NAMES[0])
        return counted.received / 1000
