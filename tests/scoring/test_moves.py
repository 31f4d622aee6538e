"""A move is valid however it is made."""

from dataclasses import replace

import pytest
from pydantic import ValidationError

from scoring import Refusal
from scoring.games import GAMES
from scoring.games.heap_of_trouble import moves as heap
from scoring.games.whale_tale import moves as whale
from scoring.games.wheels_vs_doors import moves as wheels
from scoring.moves import End, Handicap, Points
from tests.support.matches import new_match

(STAKE,) = new_match("heap-of-trouble", "bid Ana: 2").steps[0].move.cards
WHEEDLE = {move.verb: move for move in GAMES["wheedle"].moves}


@pytest.mark.parametrize(
    ("move", "fields", "code"),
    [
        (Points, {"seat": -1, "working": "3"}, "unknown-player"),
        (Points, {"seat": 0, "working": "three"}, "bad-number"),
        (Handicap, {"seat": 0, "milliseconds": -5}, "bad-number"),
        (End, {"seat": 0}, "syntax"),
        (whale.Act, {"card": "Shark"}, "not-an-action"),
        (whale.Lay, {"seat": 0, "cards": ("Sei",)}, "bad-tail"),
        (whale.Pair, {"whale": "Shark", "other": "Sei"}, "bad-pair"),
        (whale.Consume, {"seat": 0, "victim": -2, "species": "Seal"}, "unknown-player"),
        (WHEEDLE["centre"], {"good": "gold"}, "syntax"),
        (WHEEDLE["count"], {"seat": 0, "cards": (("Gold", -1),)}, "unknown-card"),
        (wheels.Holds, {"seat": 0, "wheels": -1, "doors": 0}, "bad-number"),
        (heap.Bid, {"seat": 0, "cards": (replace(STAKE, face="4"),)}, "bad-bid"),
        (heap.Bid, {"seat": 0, "cards": (replace(STAKE, face="Nothing"),)}, "syntax"),
    ],
)
def test_a_move_with_a_wrong_field_cannot_be_made(move, fields, code):
    with pytest.raises(Refusal) as refused:
        move(**fields)
    assert refused.value.code == code


def test_a_seat_that_this_table_lacks_is_refused_and_not_logged():
    match = new_match("any-game")
    with pytest.raises(Refusal, match="seat that this table does not have"):
        match.play([Points(seat=3, working="1")])
    assert match.log.entries == []


def test_a_move_is_made_from_its_own_data():
    bid = heap.Bid(seat=1, cards=(replace(STAKE, tag="04000001"),))
    again = heap.Bid.model_validate_json(bid.model_dump_json())
    assert (again, hash(again), again.cards[0].tag) == (bid, hash(bid), "04000001")


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (Handicap, {"seat": 0}),
        (Handicap, {"seat": "0", "milliseconds": 5}),
        (Handicap, {"seat": 0, "milliseconds": True}),
        (Handicap, {"seat": 0, "milliseconds": 5, "seconds": 1}),
        (heap.Reveal, {"countries": ["Denmark"]}),
        (heap.Bid, {"seat": 0, "cards": "Food"}),
        (heap.Bid, {"seat": 0, "cards": [{"name": "soup"}]}),
    ],
)
def test_a_move_cannot_be_made_of_other_fields_or_types(kind, fields):
    with pytest.raises(ValidationError):
        kind(**fields)


def test_a_move_cannot_be_changed_and_a_changed_copy_is_checked():
    move = Handicap(seat=0, milliseconds=5)
    with pytest.raises(ValidationError):
        move.seat = -1
    with pytest.raises(Refusal):
        move.replaced(seat=-1)
    with pytest.raises(ValidationError):
        Handicap(milliseconds=5)
    assert move.replaced(milliseconds=7) == Handicap(seat=0, milliseconds=7) != move
