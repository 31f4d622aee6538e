"""A move is valid however it is made."""

import pytest

from companion.decks.deck import Deck
from companion.decks.store import DeckStore
from scoring.cards import Card
from scoring.games.any_game.moves import Points
from scoring.games.heap_of_trouble import moves as heap
from scoring.games.heap_of_trouble.cards import Stake
from scoring.games.whale_tale import moves as whale
from scoring.games.wheedle import moves as wheedle
from scoring.games.wheels_vs_doors import moves as wheels
from scoring.moves import End, Handicap
from scoring.refusal import Refusal
from tests.support.matches import new_match
from tests.support.virtual_time import TimedTable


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
        (wheedle.Centre, {"good": "gold"}, "syntax"),
        (wheedle.Count, {"seat": 0, "cards": (("Gold", -1),)}, "unknown-card"),
        (wheels.Holds, {"seat": 0, "wheels": -1, "doors": 0}, "bad-number"),
        (heap.Bid, {"seat": 0, "cards": (Stake("4"),)}, "bad-bid"),
        (heap.Bid, {"seat": 0, "cards": (Stake("Nothing"),)}, "syntax"),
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


def test_a_deck_files_colours_are_remembered_under_the_name_that_was_released(home):
    deck = Deck(game="whale-tale", cards=(Card("Fin L2", "04000001", {"colour": "green"}),))
    TimedTable(home, "whale-tale", deck.cards).enter("pair: Gray, Seal")
    assert [stored.name for stored in DeckStore(home).decks()] == ["file-3508fb27"]
