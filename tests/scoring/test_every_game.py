"""What each game on the shelf owes: its worked records, a reminder that fits, and usable examples."""

import json
from collections import defaultdict
from functools import partial
from pathlib import Path
from random import Random

import pytest

from scoring import Refusal, replay
from scoring.games import GAMES
from tests.support.matches import enter, match_of_record, record_of
from tests.support.random_play import play_at_random, random_match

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


def _long_random_match(game, chance):
    while True:
        match = random_match(game, chance)
        list(play_at_random(match, chance, 60))
        if len(match.steps) > 20:
            return match


def _outcome(play):
    try:
        return play().pad()
    except Refusal as refusal:
        return refusal.message


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_record_takes_and_refuses_corrections_as_the_table_does(game):
    """A record checks all of its corrections in one fold."""
    chance, taken = Random(game.name), 0
    match = _long_random_match(game, chance)
    text = record_of(match)
    for _ in range(12):
        at_the_table = match_of_record(text)
        line = f"remove {chance.randint(1, len(at_the_table.steps))}"
        wanted = _outcome(partial(enter, at_the_table, line))
        assert _outcome(lambda longer=f"{text}\n{line}": match_of_record(longer)) == wanted
        if not isinstance(wanted, str):
            text, taken = f"{text}\n{line}", taken + 1
    assert taken


# By key, the offers that may have it. Any other letter is the game's own, for one offer.
SHARED_KEYS = {
    "n": {"score", "close"},
    "k": {"skip", "no-stop", "miss", "no-orca", "spare", "finish", "start", "next", "cancel", "pass"},
}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_letter_has_one_meaning(game):
    chance, meanings = Random(game.name), defaultdict(set)
    for _ in range(3):
        match = random_match(game, chance)
        for moment in play_at_random(match, chance, 60):
            for offer in match.game.view(match.state, moment, None).offers:
                if len(offer.key) == 1 and offer.key.isalpha():
                    meanings[offer.key].add(offer.id.partition(":")[0])
    assert meanings
    assert meanings.keys().isdisjoint("alzmqpvy" + "urewxst")  # the seats', and the table's
    for key, offers in meanings.items():
        assert offers <= SHARED_KEYS[key] if key in SHARED_KEYS else len(offers) == 1, (key, offers)
