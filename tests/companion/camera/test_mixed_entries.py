"""Whale Tale's cards stay on the table. However they are typed, photographed and stolen, each scores once."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.table.requests import Accepted, CountPhoto, Sender
from scoring import replay
from scoring.cards import Card
from tests.support.virtual_time import TimedTable

SHARKS = frozenset(range(4))
NAMES = ("Ana", "Ben")


class Family:
    """Knows which of four Sharks is which, and answers from that alone."""

    def __init__(self, home, stickered):
        deck = [Card("Shark", marker=number) for number in stickered]
        self.table = TimedTable(home, "whale-tale", deck, players=NAMES, readers=())
        self.stickered, self.laid = stickered, (set(), set())
        self.shown_by = {}  # who photographed each sticker last

    @property
    def held(self):
        return SHARKS.difference(*self.laid)

    def shown_by_neighbour(self, seat):
        return {card for card, other in self.shown_by.items() if other != seat}

    def fluke(self):
        self.table.enter("breach Ana", "fluke")

    def type(self, seat, new):
        self.table.enter(f"lay {NAMES[seat]}: {len(new)} Shark")
        self._lay(seat, new)

    def photograph(self, seat, shown, are_laid=True, strays=frozenset()):
        """The `strays` are the neighbour's."""
        markers = tuple(sorted(shown & self.stickered | strays))
        bare = (Card("Shark"),) * len(shown - self.stickered)
        self.shown_by |= dict.fromkeys(shown & self.stickered, seat)
        new, answers = shown - self.laid[seat] if are_laid else set(), ()
        while True:
            self.table.request(
                CountPhoto(seat, markers, bare, answers=answers), Sender("a phone", "player", seat)
            )
            if isinstance(question := self.table.reply, Accepted):
                return self._lay(seat, new)
            if question.text.startswith(("Counted elsewhere", "Shown earlier")):
                answers += (question.labels[0 if strays else 1],)
                continue
            old = shown & self.laid[seat]
            meant = {"counted already": old, "Not entered": new, "Not in": self.laid[seat] - shown}
            truth = next(cards for start, cards in meant.items() if start in question.text)
            answers += _answer(question, len(truth))

    def retake(self, seat, wrong, shown):
        """A card of this Fluke had only got into the picture."""
        self.laid[seat].remove(wrong)
        self.photograph(seat, shown)

    def steal(self, seat, card):
        self.table.enter(f"steal-from {NAMES[seat]}: Shark")
        self.laid[seat].remove(card)

    def _lay(self, seat, new):
        self.laid[seat].update(new)
        assert [len(self.table.pad.table["areas"][name]) for name in NAMES] == list(map(len, self.laid))


def _answer(question, truth):
    yes, no, *some = question.labels
    if some and 0 < truth < int(re.search(r"\d+", question.text)[0]):
        return *some, str(truth)
    return (yes if truth else no,)


def some_of(cards, least=0):
    return st.sets(st.sampled_from(sorted(cards)), min_size=least) if cards else st.just(set())


def test_a_sticker_that_may_be_on_the_old_card_is_not_taken_for_the_new_one(home):
    family = Family(home, stickered={0})
    family.fluke()
    family.type(1, {0})
    family.fluke()
    family.photograph(1, {0, 1})
    family.photograph(1, {1})
    assert family.table.pad.totals == (0, 10)


def test_the_question_counts_the_cards_that_their_stickers_give_away(home):
    family = Family(home, stickered=SHARKS)
    family.fluke()
    family.photograph(1, {0})
    family.fluke()
    family.type(1, {1})
    family.fluke()
    family.photograph(1, {0, 2})
    assert family.table.pad.totals == (0, 25)


@pytest.mark.parametrize("stolen", [0, 1])
@pytest.mark.parametrize("is_shown_again", [True, False])
def test_either_of_two_stickers_may_have_been_stolen(home, stolen, is_shown_again):
    family = Family(home, stickered=SHARKS)
    family.fluke()
    family.photograph(0, {0, 1})
    family.steal(0, stolen)
    family.fluke()
    if is_shown_again:
        family.photograph(0, {1 - stolen})
    family.photograph(1, {stolen})
    family.table.resume()
    family.photograph(1, {stolen}, strays={1 - stolen})
    assert family.table.pad.totals == (5, 5)


def test_a_retake_takes_back_the_very_sticker_that_it_leaves_out(home):
    family = Family(home, stickered=SHARKS)
    family.fluke()
    family.photograph(0, {0, 1, 2})
    family.retake(0, 1, {0, 2})
    family.laid[0].remove(0)
    family.photograph(1, {0})
    assert family.table.pad.totals == (5, 5)


def test_a_sticker_that_was_said_to_be_old_is_remembered_as_that_players(home):
    family = Family(home, stickered=SHARKS)
    family.fluke()
    family.type(0, {0})
    family.fluke()
    family.photograph(0, {0})
    family.photograph(1, {1}, strays={0})
    assert family.table.pad.totals == (5, 5)


def test_a_stolen_card_that_is_typed_for_the_thief_does_not_count_for_its_old_owner(home):
    family = Family(home, stickered=SHARKS)
    family.fluke()
    family.photograph(0, {0})
    family.steal(0, 0)
    family.fluke()
    family.type(1, {0})
    family.photograph(0, {1}, strays={0})
    assert family.table.pad.totals == (5, 5)


def test_a_sticker_on_ones_own_typed_card_is_not_taken_for_a_stray(home):
    family = Family(home, stickered={0, 1})
    family.fluke()
    family.type(1, SHARKS)
    family.retake(1, 0, {1})
    family.photograph(0, {0})
    family.photograph(1, {1, 2}, strays={0})
    assert family.table.pad.totals == (5, 25)


@settings(max_examples=60)
@given(st.data())
def test_each_laid_card_scores_once(home, data):
    family = Family(home, data.draw(some_of(SHARKS)))
    for _ in range(3):
        family.fluke()
        for seat, is_typed in data.draw(st.lists(st.tuples(st.integers(0, 1), st.booleans()), max_size=4)):
            new = data.draw(some_of(family.held))
            if is_typed and new:
                family.type(seat, new)
            elif shown := new | data.draw(some_of(family.laid[seat])):
                theirs = family.shown_by_neighbour(seat)
                strays = data.draw(some_of(set() if shown & theirs else family.laid[1 - seat] & theirs))
                family.photograph(seat, shown, strays=strays)
            if new and data.draw(st.booleans()) and (rest := family.laid[seat] - {min(new)}):
                family.retake(seat, min(new), data.draw(some_of(rest, least=1)))
        for seat, laid in enumerate(family.laid):
            if len(laid) in (1, 2, 4) and data.draw(st.booleans()):
                family.steal(seat, data.draw(st.sampled_from(sorted(laid))))
    family.table.enter("orca Ana")
    if shown := data.draw(some_of(family.laid[1] | family.held)):
        family.photograph(1, shown, are_laid=data.draw(st.booleans()))
    assert replay(family.table.stored.record()).table == family.table.pad.table
