import pytest

from scoring import Refusal
from scoring.cards import Card
from scoring.games import GAMES
from scoring.games.heap_of_trouble.cards import dislikes, face_of
from tests.support.deck_files import deck_of_rows
from tests.support.heap_of_trouble import GAME

BOX = GAMES[GAME].box


def deck_of(row):
    return deck_of_rows(GAME, "card,coins,likes", [row])


@pytest.mark.parametrize(
    ("row", "kind", "face"),
    [
        ("Whisky,2,", "Item", "2"),
        ("Denmark,3.0,", "Item", "3"),
        ("1,,", "Item", "1"),
        ("EVENT,,", "Event", "Event"),
        ("event,5,", "Event", "Event"),
        ("Blizzard,Event,", "Event", "Event"),
        ("nothing,0,", "Nothing", "Nothing"),
        ("leadership,,", "Leadership", "Leadership"),
        ("Sister Sweden,,Cake; Tea", "Country", "Sister Sweden"),
    ],
)
def test_a_row_is_read_as_its_owner_meant_and_survives_an_export(row, kind, face):
    deck = deck_of(row)
    assert (BOX.kind(deck.cards[0]), face_of(deck.cards[0])) == (kind, face)


@pytest.mark.parametrize("row", ["Whisky,4,", "Whisky,two,", "7,,"])
def test_impossible_coins_are_refused_with_their_line(row):
    with pytest.raises(Refusal) as refused:
        deck_of(row)
    assert (refused.value.code, refused.value.line) == ("bad-coins", 2)


@pytest.mark.parametrize("kind", BOX.census)
def test_enrolment_gives_a_card_of_the_kind_that_was_asked_for(kind):
    answers = {q.key: "" if q.optional else (*q.choices, "Peru")[0] for q in BOX.questions(kind, ())}
    assert BOX.kind(BOX.answered(kind, answers, ())) == kind


def test_a_country_cannot_be_called_like_another_kind():
    with pytest.raises(Refusal, match="not a country"):
        BOX.answered("Country", {"name": "2"}, ())


@pytest.mark.parametrize(
    ("likes", "item", "disliked"),
    [
        ("Cake, tea", "Tea", False),
        ("Fish and chips|Tea", "Fish and chips", False),
        ("Teapot; Iced tea", "Tea", True),
        ("", "Tea", False),
        ("Cake", "2", False),
    ],
)
def test_likes_object_only_to_a_named_item_that_they_omit(likes, item, disliked):
    assert dislikes(Card("Peru", details={"likes": likes}), Card(item, details={"coins": "2"})) == disliked
