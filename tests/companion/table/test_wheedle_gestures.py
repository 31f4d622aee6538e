import pytest

from companion.table.requests import Sender
from scoring.cards import Card
from scoring.demo_script import Pile
from scoring.games import GAMES
from scoring.views import Confirm
from tests.support.virtual_time import TimedTable, of_kind


@pytest.fixture
def pile():
    return Pile(Card(good) for good, copies in GAMES["wheedle"].box.census.items() for _ in range(copies))


def counting(home, pile, **options):
    table = TimedTable(home, "wheedle", pile.deck, **options)
    table.press("Ana")
    table.press("Ben")
    table.wait(3.1)
    return table


def hands(table):
    return table.pad.table["hands"]


def test_a_tap_during_trading_says_why_it_is_not_stored(home, pile):
    table = TimedTable(home, "wheedle", pile.deck)
    table.press("Ana")
    touch, note = table.tap("Ben", *pile.take("Gold"))
    assert (touch["event"], note["text"]) == ("touch", f"That card is not asked for now. {table.prompt}")
    assert table.stored.match.listing() == ["deal Ana"]


def test_only_the_starter_deals_and_their_second_press_is_no_stop(home, pile):
    table = TimedTable(home, "wheedle", pile.deck)
    table.press("Ben")
    assert not table.shown.armed
    table.press("Ana")
    assert not of_kind(table.press("Ana") + table.wait(1), "verdict")
    assert of_kind(table.press("Ana"), "verdict")[0]["first"] == "Ana"


def test_a_press_just_after_the_race_is_not_done(home, pile):
    table = TimedTable(home, "wheedle", pile.deck)
    table.press("Ana")
    table.press("Ben")
    assert of_kind(table.press("Cy"), "late")[0]["player"] == "Cy"
    table.press("Ben")
    assert table.stored.match.state.done == set()
    table.wait(3)
    table.press("Ben")
    assert table.stored.match.state.done == {1}


def test_the_centre_tapped_again_joins_the_hand(home, pile):
    table, (gold,), (fish,) = counting(home, pile), pile.take("Gold"), pile.take("Fish")
    table.tap("Ana", gold, gold)
    assert (table.prompt, hands(table)["Ana"]) == ("Ana: tap the centre card", {"Gold": 1})
    table.tap("Ana", fish)
    assert table.pad.table["centre"] == "Fish"


def test_a_card_counts_once_and_moves_visibly(home, pile):
    table, (sheep,) = counting(home, pile), pile.take("Sheep")
    table.tap("Ben", sheep, sheep)
    assert hands(table)["Ben"] == {"Sheep": 1}
    assert of_kind(table.tap("Cy", sheep), "pad")[0]["said"] == "That Sheep card moves from Ben to Cy."
    assert (hands(table)["Ben"], hands(table)["Cy"]) == ({}, {"Sheep": 1})


def test_a_further_tap_takes_done_back_and_the_last_done_scores(home, pile):
    table = counting(home, pile)
    table.press("Ben")
    table.tap("Ben", *pile.take("Wood", 3))
    table.press("Ana")
    table.press("Cy")
    table.tap("Ana", *pile.take("Gold"))
    assert table.prompt == "Ben: tap your cards, then press"
    table.press("Ben")
    assert table.prompt.startswith("Ben called STOP with 3 of 20 cards")
    table.wait(1)
    table.press("Ben")
    assert table.pad.totals == (0, 8, 0)
    table.enter("undo", "undo")
    assert (table.pad.totals, table.prompt) == ((0, 0, 0), "Ben: tap your cards, then press")


def test_a_long_press_takes_back_only_that_seats_last_entry(home, pile):
    table = counting(home, pile)
    table.tap("Ben", *pile.take("Wood"), *pile.take("Fish"))
    table.tap("Cy", *pile.take("Herbs"))
    table.press("Ben", hold=1.5)
    assert (hands(table)["Ben"], hands(table)["Cy"]) == ({"Wood": 1}, {"Herbs": 1})


def test_the_shared_reader_says_whose_turn_it_is(home, pile):
    table = counting(home, pile, readers=["Ben"], shared=True)
    table.tap(None, *pile.take("Gold"))
    assert table.prompt.startswith("Ana: your turn")
    table.tap(None, *pile.take("Wood", 2))
    table.press("Ana")
    assert table.prompt.startswith("Cy: your turn")
    assert of_kind(table.tap(None, *pile.take("Fish")), "scan") == [
        {"event": "scan", "player": "Cy", "card": "Fish"}
    ]
    assert hands(table) == {"Ana": {"Wood": 2}, "Ben": {}, "Cy": {"Fish": 1}}


def test_a_card_still_counts_once_after_a_resume(home, pile):
    table, (sheep,) = counting(home, pile), pile.take("Sheep")
    table.tap("Ben", sheep)
    table.resume()
    table.tap("Ben", sheep)
    assert hands(table)["Ben"] == {"Sheep": 1}


def test_a_phone_asks_before_it_hands_in_an_empty_hand(home, pile):
    table, cy = counting(home, pile), Sender("Cy's phone", "player", 2)
    table.take("done", sender=cy)
    assert isinstance(table.reply, Confirm)
    assert not table.stored.match.state.done
    table.enter("hand Cy: 2 Gold")
    table.take("done", sender=cy)
    assert set(table.stored.match.state.done) == {2}


def test_a_second_press_does_not_tell_the_caller_that_their_stop_failed(home, pile):
    table = TimedTable(home, "wheedle", pile.deck)
    table.press("Ana")
    table.wait(3.1)
    table.press("Ben")
    assert not of_kind(table.press("Ben") + table.press("Cy") + table.press("Cy"), "note")
    assert table.shown.scene.call.seat == 1
