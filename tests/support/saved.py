"""The files in the user's home, written and read as the docs describe them."""

import json
from dataclasses import asdict
from types import SimpleNamespace

import pytest

from companion.history.store import Store
from scoring.cards import Card


def write_json(path, **content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content), encoding="utf-8")


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def save_table(home, *seats, **more):
    """A seat is a dict with any of `button`, `board_id` and `reader`."""
    write_json(home.saved_table, format=1, seats=seats, **more)


def saved_table(home):
    """Each seat has only the keys that are set."""
    table = read_json(home.saved_table)
    table["seats"] = [{key: value for key, value in seat.items() if value} for seat in table["seats"]]
    return SimpleNamespace(**table)


def save_deck(home, game, cards=(), name=None, **more):
    path = home.decks / game / f"{name or game}.json"
    write_json(path, format=2, game=game, name=name or game, cards=list(map(asdict, cards)), **more)


def saved_deck(home, game):
    deck = read_json(home.decks / game / f"{game}.json")
    cards = tuple(Card(**card) for card in deck["cards"])
    blanks = {blank["marker"]: blank["kind"] for blank in deck.get("blanks", ())}
    return SimpleNamespace(
        cards=cards,
        blanks=blanks,
        lasting=deck.get("lasting", []),
        faces={card.uid or card.marker: card.face for card in cards},
        markers={card.marker for card in cards if card.marker is not None} | blanks.keys(),
    )


def stored_seats(home):
    """By the play's number, having checked every row. No command shows a seat's place at the table."""
    with Store(home, pytest.fail) as store:
        return {play.number: play.seats for play in store.check()}


def shelve(home, name, text):
    home.games.mkdir(parents=True, exist_ok=True)
    (home.games / f"{name}.toml").write_text(text, encoding="utf-8")
