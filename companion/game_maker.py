"""Making a simple game file by asking. The dashboard and the command line put the same questions."""

import json
from collections.abc import Iterable
from typing import Any

from companion.shelf import Shelf
from scoring import limits
from scoring.actions import Answers, Unanswered
from scoring.game import Game
from scoring.games import described_game
from scoring.notation import parse_items
from scoring.players import checked_name
from scoring.refusal import Refusal, quoted
from scoring.views.offers import Field

_WINS = {"The highest total": "highest", "The lowest total": "lowest", "The table says who won": "named"}
_ENDS = {
    "When the table likes": "",
    "After one round": "once",
    "After several rounds": "rounds",
    "When someone reaches a total": "total",
}


def make_game(shelf: Shelf, answers: Iterable[str]) -> type[Game[Any]] | Field:
    """The next thing to ask, or with all the answers the game, which is then on the shelf."""
    try:
        title, text = _ask(shelf, Answers(answers))
    except Unanswered as unanswered:
        return unanswered.field
    return shelf.put(title, text)


def _ask(shelf: Shelf, ask: Answers) -> tuple[str, str]:
    title = checked_name(ask.words("What is the game called?"), "a title")
    if shelf.path_for(title).exists():
        raise Refusal("game-exists", f"{quoted(title)} is on the shelf already")
    names = ask.words("What is scored? Name the rows, as in: ships, coins. Leave it empty for one figure")
    rows = [
        f"\n[[rows]]\nname = {_string(checked_name(name, 'a row'))}" for name in parse_items(names, False)
    ]
    head = [f"title = {_string(title)}"]
    described_game(title, "\n".join([*head, *rows]))  # refuses rows that are alike, or too many
    head.append(f'wins = "{ask.choice("Who wins?", _WINS, "123")}"')
    ends = ask.choice("When does it end?", _ENDS, "1234")
    if ends == "once":
        head.append("\n[ends]\nrounds = 1")
    elif ends:
        question, most = (
            ("How many rounds?", limits.ROUNDS) if ends == "rounds" else ("Which total?", limits.POINTS)
        )
        if not (number := ask.number(question, most, 3 if ends == "rounds" else 100)):
            raise Refusal("bad-number", "it must be 1 or more")
        head.append(f"\n[ends]\n{ends} = {number}")
    return title, "\n".join([*head, *rows]) + "\n"


def _string(text: str) -> str:
    """With no control character in it, JSON's spelling is TOML's too."""
    return json.dumps(text, ensure_ascii=False)
