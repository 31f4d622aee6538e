"""Game files at a live table: piles by tap and photograph, sealed bids, and timers."""

from dataclasses import replace

from companion.table.requests import CountPhoto, Sender, Take
from scoring.cards import Card
from scoring.demo_script import Pile
from scoring.inputs import Moment, Timeout
from scoring.views import MEND
from tests.support.matches import match_of_file
from tests.support.pencil import DECK, cribbage_count
from tests.support.virtual_time import TimedTable

TWO = ("Ana", "Ben")
ANA, BEN = (Sender(name, "player", seat, name) for seat, name in enumerate(TWO))
HOST = Sender("the host", "host", device="host")
CARDS = {card.face: replace(card, marker=n) for n, card in enumerate(Pile(map(Card, DECK)).deck)}


def cards(faces):
    return [CARDS[face] for face in faces.split()]


def test_taps_fill_the_starter_the_hand_and_the_crib_in_turn(home):
    table = TimedTable(home, "cribbage", list(CARDS.values()), TWO)
    table.tap("Ben", *cards("5S 5D 5C JH"))
    table.tap("Ana", *cards("5H 5H 2S 4S 6S 8S KH KD 2H 2D"))
    table.enter("score")
    assert table.pad.totals == (cribbage_count(["2S", "4S", "6S", "8S"], "5H") + 8, 29)


def test_a_press_moves_on_to_the_next_pile(home):
    table = TimedTable(home, "rummy-500", list(CARDS.values()), TWO)
    for name, melds, hand in (("Ana", "KS KH KD", "2C"), ("Ben", "", "AS")):
        table.tap(name, *cards(melds)), table.press(name), table.wait(1)
        table.tap(name, *cards(hand)), table.press(name), table.wait(1)
    table.enter("score")
    assert table.pad.totals == (28, -15)


def test_a_photograph_goes_into_the_pile_that_was_open(home):
    table = TimedTable(home, "cribbage", list(CARDS.values()), TWO, readers=())
    for sender, offer, faces in (
        (ANA, "pile:crib:0", "KH KD 2H 2D"),
        (BEN, "", "5S 5D 5C JH"),
        (ANA, "", "5H"),
        (ANA, "hand:0", "2S 4S 6S 8S"),
    ):
        table.request(
            CountPhoto(sender.seat, tuple(card.marker for card in cards(faces)), offer=offer), sender
        )
    table.enter("score")
    assert table.pad.totals == (cribbage_count(["2S", "4S", "6S", "8S"], "5H") + 8, 29)


def test_a_sealed_bid_reaches_no_other_screen(home):
    def screens_after(bid):
        table = TimedTable(home, "skull-king", players=TWO, readers=())
        table.request(Take("enter:bid:0", (bid,)), ANA)
        table.request(Take(MEND, ("1", "Ana")), HOST)
        senders = (BEN, HOST, replace(ANA, device="another phone"))
        seen = [repr(table.reply), *(table.table.snapshot(sender).view for sender in senders)]
        return seen, table.table.snapshot(ANA).view.blocks

    (others, own), (twins, twins_own) = screens_after("0"), screens_after("1")
    assert others == twins
    assert own != twins_own


def test_a_timer_only_sounds():
    match = match_of_file('format = 2\ntitle = "T"\ntimer = 30\n[asks]\nx = "points"', players=TWO)
    deadlines = [match.game.view(match.state, Moment(quiet), None).scene.deadline for quiet in (0, 30)]
    reaction = match.game.react(match.game.situation(match.state, Moment(30)), Timeout())
    assert (deadlines, reaction.moves, reaction.note) == ([30, None], (), "Time is up.")
