"""The store, on the disk that holds the temporary folder. Milliseconds."""

import statistics
from random import Random
from time import perf_counter

from companion.decks.deck import Deck
from companion.home import Home
from companion.store.store import Store
from companion.store.stored_match import StoredMatch
from companion.store.writing import write_match
from tests.benchmarks.live import NAMES, fresh_home, percentile
from tests.support.matches import new_match
from tests.support.process import companion
from tests.support.virtual_time import TimedTable


def durable_moves():
    """From a line to its committed pad: the p95, and the medians around the 50th and the 5,000th move."""
    with fresh_home():
        table, times = TimedTable(Home.find(), "wheedle"), []
        for move in range(5050):
            start = perf_counter()
            table.enter(f"hand Ana: {move % 9 + 1} Gold")
            times.append(1000 * (perf_counter() - start))
            table.batches.clear()
        table.table.close()
    return percentile(times, 95), statistics.median(times[:100]), statistics.median(times[-100:])


def long_history(matches=10_000):
    """The whole commands, start-up included, listing every match: medians of five runs."""
    chance = Random(5)
    with fresh_home(), Store(Home.find(), print) as store:

        def fill(db):
            for _ in range(matches):
                players = chance.sample(NAMES, 4)
                lines = [f"points {name}: {chance.randint(0, 50)}" for name in players]
                stored = StoredMatch(
                    new_match("any-game", *lines, "end", players=players), Deck(game="any-game"), (0, 1, 2, 3)
                )
                write_match(db, stored, stored.pad())

        store.database.write(fill)
        return _timed("history"), _timed("stats")


def _timed(command):
    times = []
    for _ in range(5):
        start = perf_counter()
        companion(command).check_returncode()
        times.append(1000 * (perf_counter() - start))
    return statistics.median(times)
