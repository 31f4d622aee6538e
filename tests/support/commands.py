"""Playing and looking back through the commands, which must succeed without a warning, or fail."""

import csv
import io
import json
import os
from datetime import datetime
from types import SimpleNamespace
from unittest.mock import patch

from tests.support.in_process import companion


def printed(*arguments, **options):
    run = companion(*arguments, **options)
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


def living_in(folder):
    """While it lasts, the commands have this as their home."""
    return patch.dict(os.environ, COMPANION_HOME=str(folder))


def refused(*arguments):
    """What a command says as it fails."""
    run = companion(*arguments)
    assert run.returncode == 1
    return run.stderr


def answer(*arguments):
    """The command's JSON, with its keys as attributes."""
    return json.loads(printed(*arguments, "--json"), object_hook=lambda keys: SimpleNamespace(**keys))


def play_headless(game, players, *lines, rules=(), flags=()):
    """Returns the events. No line may be refused."""
    names = ",".join(f'"{name}"' for name in players)
    flags = [f"--players={names}", *(f"--rule={rule}" for rule in rules), *flags]
    told = printed("play", game, *flags, "--headless", stdin="".join(f"{line}\n" for line in lines))
    events = list(map(json.loads, told.splitlines()))
    assert [event for event in events if event["event"] == "error"] == []
    return events


def plays(*flags):
    """In the order of their arrival."""
    return sorted(answer("history", *flags), key=lambda play: play.number)


def local_time(play):
    return f"{datetime.fromisoformat(play.started).astimezone():%Y-%m-%d %H:%M}"


def exported(kind, *match):
    return printed("export", *match, f"--format={kind}")


def stored_pad(*match):
    return json.loads(exported("json", *match))


def stored_moves(match):
    return answer("history", match).moves


def exported_seats():
    """A row for each player of each play, with what only `export --all` tells."""
    return list(csv.DictReader(io.StringIO(printed("export", "--all"))))
