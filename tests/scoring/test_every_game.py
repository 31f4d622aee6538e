"""What each game on the shelf owes: its worked records, a reminder that fits, and usable examples."""

import json
from pathlib import Path

import pytest

from scoring import Refusal, replay
from scoring.games import GAMES
from scoring.notation import parse_line

RECORDS = sorted((Path(__file__).parents[1] / "fixtures" / "records").glob("*.match"))


@pytest.mark.parametrize(
    "path", [p for p in RECORDS if p.name.startswith(tuple(GAMES))], ids=lambda path: path.stem
)
def test_a_worked_record_gives_its_result(path):
    text = path.read_text(encoding="utf-8")
    wanted = json.loads(text.rsplit("#=", 1)[1])
    try:
        pad = replay(text)
    except Refusal as refusal:
        got = {"refused_line": refusal.line}
    else:
        got = {"totals": list(pad.totals), "winners": list(pad.winners), "finished": pad.finished}
        got |= {"warns": bool(pad.warnings), **pad.table}
    assert {key: got.get(key) for key in wanted} == wanted


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_rules_fit_one_screen(game):
    lines = game.rule_sheet().splitlines()
    assert len(lines) <= 22
    assert max(map(len, lines)) <= 78


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_usage_shows_its_own_verb(game):
    assert [parse_line(move.usage).verb for move in game.moves] == [move.verb for move in game.moves]
