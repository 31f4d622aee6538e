import pytest

from scoring import Refusal
from scoring.cards import Card
from scoring.games import GAMES
from tests.support.deck_files import deck_of_rows

GAME = GAMES["whale-tale"]
BOX = GAME.box


def deck_of(*rows):
    return deck_of_rows(GAME.name, "card,colour", rows)


def test_the_census_has_the_published_counts_and_guesses_no_other():
    assert sum(filter(None, BOX.census.values())) == 32 + 28 + 2 + 5
    assert [kind for kind, copies in BOX.census.items() if copies is None] == [
        *("Steal", "Net", "Scavenge", "Current", "Study", "Block")
    ]


def test_a_deck_file_is_tidied_counted_and_written_back():
    deck = deck_of("sei left 3,Orange", "bowhead r", "sharks", "NET")
    assert [card.face for card in deck.cards] == ["Sei L3", "Bowhead R", "Shark", "Net"]
    assert (deck.missing()["Sei L"], "Bowhead R" in deck.missing()) == (1, False)


@pytest.mark.parametrize(
    ("rows", "code"),
    [
        (["Sei L1", "Sei L2", "Sei L3"], "too-many"),
        (["Net"] * 6, "too-many"),
        (["Sei L"], "bad-tail"),
        (["Fin L1,green", "Fin R1,red"], "bad-colour"),
        (["Fin L1,green", "Gray R1,green"], "bad-colour"),
        (["Sei L1,orange", "Shark,red"], "bad-colour"),
        (["Sei L1,orange", "Crab,orange"], "bad-colour"),
    ],
)
def test_a_deck_that_cannot_be_is_refused_at_its_last_row(rows, code):
    with pytest.raises(Refusal) as refused:
        deck_of(*rows)
    assert (refused.value.code, refused.value.line) == (code, len(rows) + 1)


def test_colours_become_pairs():
    deck = deck_of("Fin L1,Green", "Crab,green", "Seal,red", "Sei L1,orange", "Shark,orange")
    assert [(pair.verb, pair.whale, pair.other) for pair in GAME.deck_moves(deck.cards)[1:]] == [
        ("pair", "Fin", "Crab")
    ]
    assert GAME.deck_moves(deck_of("Fin L1", "Crab").cards) == ()


def test_enrolment_asks_for_each_digit_and_once_for_a_colour():
    def asked(kind, deck=()):
        return [question.key for question in BOX.questions(kind, deck)]

    first = BOX.answered("Fin L", {"digit": "4", "colour": "Green"}, ())
    assert (asked("Fin L"), asked("Fin R", [first])) == (["digit", "colour"], ["digit"])
    assert (asked("Shark"), asked("Steal"), asked("Bowhead L")) == ([], [], ["colour"])
    assert BOX.answered("Fin R", {"digit": "0"}, [first]) == Card("Fin R0", details={"colour": "green"})


def test_a_non_whale_is_offered_the_colours_that_are_left():
    deck = deck_of("Fin L1,a", "Gray L1,b", "Humpback L1,c", "Right L1,d", "Sperm L1,e", "Bird,c")
    assert BOX.questions("Crab", deck.cards)[0].choices == ("a", "b", "d", "e")
