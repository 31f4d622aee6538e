"""The store, on the disk that holds the temporary folder. Milliseconds."""

import json
import shlex
import statistics
from datetime import date, timedelta
from random import Random
from time import perf_counter

from companion.decks.deck import Deck
from companion.history.matches import StoredMatch
from companion.history.packing import write_match
from companion.history.store import Store
from companion.home import Home
from companion.home.csv_tables import write_csv
from tests.benchmarks.live import NAMES, fresh_home, percentile
from tests.support.matches import new_match
from tests.support.process import COMMAND, companion
from tests.support.sheets import xlsx
from tests.support.terminal import Terminal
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


def bgstats_export(plays):
    """Ten years of 200 games among 40 people, some of whom play far more than others. Half have scores."""
    chance, export = Random(16), []
    for number in range(plays):
        seats = list(dict.fromkeys(int(40 * chance.random() ** 3) for _ in range(chance.randint(2, 6))))
        winner, scored = chance.choice(seats), chance.random() < 0.5
        scores = [
            {
                "playerRefId": seat,
                "score": str(chance.randint(0, 150)) if scored else "",
                "winner": seat == winner,
            }
            for seat in seats
        ]
        day = f"{2015 + 10 * number // plays}-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}"
        export.append(
            {
                "uuid": f"{chance.getrandbits(128):032x}",
                "gameRefId": int(200 * chance.random() ** 2),
                "playDate": f"{day} 20:00:00",
                "durationMin": chance.randint(10, 120),
                "playerScores": scores,
            }
        )
    players = [{"id": number, "name": f"Player {number}"} for number in range(40)]
    games = [{"id": number, "name": f"Game {number}"} for number in range(200)]
    return json.dumps({"players": players, "games": games, "plays": export})


def importing(plays):
    """The whole command, into an empty home."""
    with fresh_home():
        return _import_export(plays)


def sheet_rows(plays, spelling):
    """A row for each player, over ten years. Each play has its number, as one evening may repeat a game."""
    chance, rows = Random(26), [["Play id", "Date", "Game", "Player", "Score", "Winner", "Location"]]
    for number in range(plays):
        day, game = date(2015, 1, 13) + timedelta(3650 * number // plays), int(200 * chance.random() ** 2)
        scores = chance.sample(range(150), chance.randint(2, 6))
        for seat, score in zip(chance.sample(range(40), len(scores)), scores, strict=True):
            won = "yes" if score == max(scores) else "no"
            rows.append([number, spelling(day), f"Title {game}", f"Player {seat}", score, won, "Home"])
    return rows


def sheets(plays=10_000):
    """The whole commands: importing each kind of sheet into an empty home, and then looking back."""
    kinds = {
        "CSV": ("csv", lambda day: f"{day:%d/%m/%Y}"),
        "CSV with its dates in words": ("csv", lambda day: f"{day.day} {day:%B %Y}"),
        ".xlsx": ("xlsx", lambda day: day),
    }
    imports = {}
    for kind, (suffix, spelling) in kinds.items():
        with fresh_home():
            file = Home.find().data / f"plays.{suffix}"
            file.parent.mkdir(exist_ok=True)
            rows = sheet_rows(plays, spelling)
            file.write_bytes(xlsx({"Plays": rows}) if suffix == "xlsx" else write_csv(rows).encode())
            imports[kind] = _timed("import", file, runs=1)
            assert companion("history").stdout.count("\n") == plays
            looks = {command: _timed(command) for command in ("history", "stats")}
    return imports, looks


def looking_back(plays=10_000):
    """The whole commands, and the dashboard from a key to its screen."""
    commands = (
        *("history", "history --json", "history --search 12"),
        *("stats", "stats --player 'Player 0' --since 2020", "stats --html", "stats --json"),
    )
    with fresh_home():
        _import_export(plays)
        times = {f"`companion {command}`": _timed(*shlex.split(command)) for command in commands}
        runs = [_on_screen() for _ in range(3)]
    return times | {what: statistics.median(run[what] for run in runs) for what in runs[0]}


def _on_screen():
    steps = (
        ("opening the history", "\x1b[B\x1b[B\r", "10000 plays"),
        ("a key of the search", "/7", " of 10000"),
        ("opening the statistics", "\x7f\rs", "All games"),
    )
    times = {}
    with Terminal(COMMAND) as screen:
        screen.written("History and statistics")
        for what, keys, shown in steps:
            screen.forget()
            start = perf_counter()
            screen.send(keys)
            times[what] = 1000 * (screen.written(shown) - start)
    return times


def _import_export(plays):
    file = Home.find().data / "export.json"
    file.parent.mkdir(exist_ok=True)
    file.write_text(bgstats_export(plays))
    return _timed("import", file, runs=1)


def _timed(*arguments, runs=5):
    times = []
    for _ in range(runs):
        start = perf_counter()
        companion(*arguments).check_returncode()
        times.append(1000 * (perf_counter() - start))
    return statistics.median(times)
