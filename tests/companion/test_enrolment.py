"""Enrolling a deck's NFC stickers, also while a match changes the same deck."""

from subprocess import PIPE, Popen

import pytest

from companion.decks.enrolment import Answers, Enrolment
from companion.decks.store import DeckStore
from hardware.virtual.pn532 import VirtualPn532
from scoring import Refusal
from scoring.cards import Card
from scoring.games import GAMES
from tests.support.in_process import companion
from tests.support.needs import needs_ptys
from tests.support.photos import printed_deck
from tests.support.process import COMMAND, ROOT
from tests.support.saved import save_deck, saved_deck
from tests.support.virtual_time import TimedTable


def enrolment(home, game="wheedle"):
    return Enrolment(DeckStore(home), DeckStore(home).usual(game))


def test_enrolment_skips_undoes_resumes_and_catches_a_tag_used_twice(home):
    first = enrolment(home)
    for uid in ("04000001", "04000002", "04000003"):
        first.add(Card(first.wanted), uid)
    first.undo()
    first.skip()
    assert first.prompt == "Bricks, 4 of 5"
    with pytest.raises(Refusal, match="already on Bricks"):
        first.add(Card(first.wanted), "04000001")
    assert enrolment(home).prompt == "Bricks, 3 of 5"


def test_a_lost_sticker_is_found_by_tapping_the_others(home):
    deck = enrolment(home)
    for uid in ("04000001", "04000002", "04000003"):
        deck.add(Card("Bricks"), uid)
    deck.begin_replacing(Card("Bricks"))
    assert [deck.tap_to_replace(uid) for uid in ("04000003", "04000009", "04000001")] == [False, False, True]
    assert [card.uid for card in enrolment(home).deck.cards] == ["04000001", "04000003", "04000009"]


@needs_ptys
def test_enrolment_with_no_terminal(home, tmp_path):
    cards = GAMES["wheedle"].demo().deck
    save_deck(home, "wheedle", cards[:-1])
    with VirtualPn532(tmp_path / "reader") as reader:
        command = [*COMMAND, "deck", "enrol", "wheedle", f"--reader={reader.spec}"]
        with Popen(command, stdin=PIPE, stdout=PIPE, text=True, cwd=ROOT) as enrolling:
            assert enrolling.stdout.readline() == "Gold, 9 of 9\n"
            reader.chip.place(cards[-1].uid)
            assert enrolling.stdout.readline() == "The deck is complete\n"
    assert saved_deck(home, "wheedle").cards == cards


def test_enrolment_with_no_terminal_takes_a_keyboard_readers_numbers(home):
    cards = GAMES["wheedle"].demo().deck
    save_deck(home, "wheedle", cards[:-1])
    run = companion("deck", "enrol", "wheedle", "--reader=keyboard", stdin="12\n0563537490\n")
    assert (run.returncode, run.stdout.splitlines()[-1]) == (0, "The deck is complete")
    assert saved_deck(home, "wheedle").cards[-1] == Card("Gold", "52E69621")


def test_tags_join_printed_cards_one_by_one(home):
    save_deck(home, "wheedle", printed_deck("wheedle").cards)
    first = enrolment(home)
    first.skip()
    assert first.prompt == "Bricks, 2 of 5: the one with printed sticker 1"
    first.add(first.printed_card, "04000001")
    deck = enrolment(home).deck
    assert (len(deck.cards), deck.find("04000001").marker, deck.find_marker(1).tag) == (61, 1, "A00000001")
    with pytest.raises(Refusal, match="Bricks, whose printed sticker is 1"):
        first.check_unused("04000001")
    enrolment(home).undo()
    assert enrolment(home).deck.find_marker(1) == Card("Bricks", marker=1)


def test_a_wrong_digit_is_put_right_though_every_tail_has_its_sticker(home):
    tails = enrolment(home, "whale-tale")
    while tails.wanted == "Fin L":
        tails.add(Card("Fin L1"), f"0400000{len(tails.deck.cards)}")
    right = tails.ask_right_card("04000000", Answers(["Fin L", "3"]))
    assert tails.mend("04000000", *right) == "The deck now has tag 04000000 on Fin L3."


def test_an_unknown_tag_may_be_on_a_printed_card(home):
    save_deck(home, "wheedle", printed_deck("wheedle").cards)
    TimedTable(home, "wheedle", None).enrol("04000001", "Sheep, with printed sticker 16")
    cards = saved_deck(home, "wheedle").cards
    assert (cards[-1], cards[-1].tag, len(cards)) == (Card("Sheep", "04000001", marker=16), "A00000016", 61)


def test_an_enrolment_and_its_undo_keep_what_a_match_enrolled_meanwhile(home):
    save_deck(home, "wheedle", [Card("Gold", "04000009")])
    table, enrolling = TimedTable(home, "wheedle", None), enrolment(home)
    table.enrol("04000001", "Sheep")
    enrolling.add(Card("Bricks"), "04000002")
    assert saved_deck(home, "wheedle").faces == {
        "04000009": "Gold",
        "04000001": "Sheep",
        "04000002": "Bricks",
    }
    enrolling.undo()
    assert saved_deck(home, "wheedle").faces == {"04000009": "Gold", "04000001": "Sheep"}


def test_after_a_clash_an_enrolment_goes_on_from_the_stored_deck(home):
    table, enrolling = TimedTable(home, "wheedle", None), enrolment(home)
    table.enrol("04000001", "Sheep")
    with pytest.raises(Refusal, match="changed in another window"):
        enrolling.add(Card("Bricks"), "04000001")
    assert enrolling.deck.cards == saved_deck(home, "wheedle").cards == (Card("Sheep", "04000001"),)
