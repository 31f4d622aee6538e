"""A deck is changed in one terminal while a match has it open in another."""

from scoring.cards import Card
from tests.support.commands import printed
from tests.support.in_process import companion
from tests.support.photos import printed_deck
from tests.support.saved import save_deck, saved_deck
from tests.support.virtual_time import TimedTable


def enrol_bricks(uid):
    companion("deck", "enrol", "wheedle", "--reader=keyboard", stdin=f"{uid}\n")


def test_a_match_that_enrols_a_card_keeps_what_was_enrolled_meanwhile(home):
    save_deck(home, "wheedle", [Card("Fish", "04000001")])
    table = TimedTable(home, "wheedle", None)
    enrol_bricks("040000A2")
    table.enrol("04000003", "Sheep")
    assert saved_deck(home, "wheedle").faces == {
        "04000001": "Fish",
        "040000A2": "Bricks",
        "04000003": "Sheep",
    }
    assert table.warnings == []


def test_a_match_that_enrols_a_card_keeps_what_was_mended_meanwhile(home):
    save_deck(home, "wheedle", printed_deck("wheedle").cards[1:])
    table = TimedTable(home, "wheedle", None)
    printed("deck", "mend", "wheedle", 15, "gold", 57)
    table.enrol("04000001", "Bricks")
    faces = saved_deck(home, "wheedle").faces
    assert ([faces[each] for each in (15, 57, "04000001")], table.warnings) == (
        ["Gold", "Sheep", "Bricks"],
        [],
    )


def test_a_change_that_clashes_is_told_and_stays_in_its_match(home):
    table = TimedTable(home, "wheedle", None)
    enrol_bricks("040000A1")
    table.enrol("040000A1", "Sheep")
    assert saved_deck(home, "wheedle").faces == {"040000A1": "Bricks"}
    assert table.stored.deck.find("040000A1").face == "Sheep"
    assert "for this match only" in table.warnings[0]
    assert "already on Bricks" in table.warnings[0]


def test_a_match_that_learns_a_colour_pair_keeps_other_cards_and_pairs(home):
    table = TimedTable(home, "whale-tale", None)
    save_deck(home, "whale-tale", [Card("Orca", "04000001")], lasting=["pair: Humpback, Penguin"])
    table.enter("pair: Sei, Shark")
    deck = saved_deck(home, "whale-tale")
    assert (deck.faces, deck.lasting) == (
        {"04000001": "Orca"},
        ["pair: Humpback, Penguin", "pair: Sei, Shark"],
    )
