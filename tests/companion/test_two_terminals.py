"""A deck is changed in one terminal while a match or an enrolment has it open in another."""

from dataclasses import replace

import pytest

from companion.decks.deck import Deck
from companion.decks.enrolment import Enrolment
from companion.decks.store import DeckStore
from companion.table.writer import MatchWriter, begin_match
from scoring.cards import Card
from scoring.match.commands import read_move
from scoring.text import Refusal
from tests.support.in_process import companion
from tests.support.matches import new_match
from tests.support.photos import printed_deck


@pytest.fixture
def store(home):
    return DeckStore(home)


@pytest.fixture
def open_match(home, store):
    """Returns the writer of a match with this deck, and its warnings."""
    writers = []

    def opened(deck):
        store.save(deck)
        warnings = []
        writers.append(
            MatchWriter(home, begin_match(home, new_match(deck.game), deck, (0, 1, 2)), warnings.append)
        )
        return writers[-1], warnings

    yield opened
    for writer in writers:
        writer.close()


def wheedle(*cards):
    return Deck(game="wheedle", name="wheedle", cards=cards)


def faces(store, game="wheedle"):
    return {card.uid or card.marker: card.face for card in store.usual(game).cards}


def test_a_match_that_enrols_a_card_keeps_what_was_enrolled_meanwhile(store, open_match):
    match, warnings = open_match(deck := wheedle(Card("Fish", "04000001")))
    Enrolment(store, deck).add(Card("Gold"), "04000002")
    match.enrol(Card("Sheep", "04000003"), None)
    assert (faces(store), warnings) == ({"04000001": "Fish", "04000002": "Gold", "04000003": "Sheep"}, [])


def test_a_match_that_enrols_a_card_keeps_what_was_mended_meanwhile(store, open_match):
    match, warnings = open_match(printed_deck("wheedle").without(Card("", marker=0).tag))
    companion("deck", "mend", "wheedle", 15, "gold", 57)
    match.enrol(Card("Bricks", "04000001"), None)
    assert ([faces(store)[each] for each in (15, 57, "04000001")], warnings) == (
        ["Gold", "Sheep", "Bricks"],
        [],
    )


def test_a_change_that_clashes_is_told_and_stays_in_its_match(store, open_match):
    match, warnings = open_match(deck := wheedle())
    Enrolment(store, deck).add(Card("Gold"), "04000001")
    match.enrol(Card("Sheep", "04000001"), None)
    assert (faces(store), match.stored.deck.find("04000001").face) == ({"04000001": "Gold"}, "Sheep")
    assert "for this match only" in warnings[0]
    assert "already on Gold" in warnings[0]


def test_a_match_that_learns_a_colour_pair_keeps_other_cards_and_pairs(store, open_match):
    match, _ = open_match(deck := Deck(game="whale-tale", name="whale-tale"))
    store.save(replace(deck.with_card(Card("Orca", "04000001")), lasting=("pair: Humpback, Penguin",)))
    match.stored.match.play([read_move(match.stored.match.game, "pair: Sei, Shark")])
    match.commit(None, "")
    assert faces(store, "whale-tale") == {"04000001": "Orca"}
    assert store.usual("whale-tale").lasting == ("pair: Humpback, Penguin", "pair: Sei, Shark")


def test_an_enrolment_and_its_undo_keep_what_a_match_enrolled_meanwhile(store, open_match):
    match, _ = open_match(deck := wheedle())
    enrolment = Enrolment(store, deck)
    match.enrol(Card("Sheep", "04000001"), None)
    enrolment.add(Card("Bricks"), "04000002")
    assert faces(store) == {"04000001": "Sheep", "04000002": "Bricks"}
    enrolment.undo()
    assert faces(store) == {"04000001": "Sheep"}


def test_after_a_clash_an_enrolment_goes_on_from_the_stored_deck(store, open_match):
    match, _ = open_match(deck := wheedle())
    enrolment = Enrolment(store, deck)
    match.enrol(Card("Sheep", "04000001"), None)
    with pytest.raises(Refusal, match="changed in another window"):
        enrolment.add(Card("Bricks"), "04000001")
    assert enrolment.deck == store.usual("wheedle") == wheedle(Card("Sheep", "04000001"))
