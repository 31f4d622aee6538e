"""Values as JSON's data and back, with pydantic as the second opinion."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from scoring.cards import Card
from scoring.games.heap_of_trouble.cards import Stake
from scoring.games.heap_of_trouble.moves import Bid, Reveal
from scoring.moves import Handicap
from scoring.plain_data import Misfit, from_data, to_data
from scoring.refusal import Refusal

CARD = TypeAdapter(Card)
_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["Gold", "3", "é", "\ud800"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["a", "b"]), inner),
    max_leaves=3,
)


@given(st.fixed_dictionaries({}, optional=dict.fromkeys(["face", "details", "marker", "other"], _values)))
def test_what_fits_exactly_is_read_as_pydantic_reads_it_and_nothing_else_is_read(data):
    try:
        card = from_data(Card, data)
    except Misfit:
        return
    assert card == CARD.validate_python(data)
    assert to_data(card) == json.loads(CARD.dump_json(card))
    assert data.items() <= to_data(card).items()


def test_a_move_is_made_from_its_own_data():
    bid = Bid(seat=1, cards=(Stake("2", tag="04000001"),))
    again = Bid(**json.loads(json.dumps(to_data(bid))))
    assert (again, hash(again), again.cards[0].tag) == (bid, hash(bid), "04000001")


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (Handicap, {"seat": 0}),
        (Handicap, {"seat": "0", "milliseconds": 5}),
        (Handicap, {"seat": 0, "milliseconds": True}),
        (Handicap, {"seat": 0, "milliseconds": 5, "seconds": 1}),
        (Reveal, {"countries": ["Denmark"]}),
        (Bid, {"seat": 0, "cards": "Food"}),
        (Bid, {"seat": 0, "cards": [{"name": "soup"}]}),
    ],
)
def test_a_move_cannot_be_made_of_other_fields_or_types(kind, fields):
    with pytest.raises(Misfit):
        kind(**fields)


def test_a_move_cannot_be_changed_and_a_changed_copy_is_checked():
    move = Handicap(seat=0, milliseconds=5)
    with pytest.raises(AttributeError):
        move.seat = -1
    with pytest.raises(Refusal):
        move.replaced(seat=-1)
    with pytest.raises(Refusal):
        Handicap(milliseconds=5)
    assert move.replaced(milliseconds=7) == Handicap(seat=0, milliseconds=7) != move
