"""However a hand is photographed, in parts and with strays, a family that answers truly gets its hand."""

import re
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from companion.table.requests import Accepted, CountPhoto, Sender
from scoring import replay
from scoring.cards import Card
from tests.support.virtual_time import TimedTable

FACES = ("Gold", "Gold", "Gold", "Fish", "Fish", "Wood")
PHONE = Sender("a phone", "player", 1)


def some_cards(least=0):
    return st.sets(st.sampled_from(range(len(FACES))), min_size=least)


def faces(cards):
    return Counter(FACES[card] for card in cards)


def answer(question, cards):
    (yes, no, *some), truth = question.labels, faces(cards)
    if sticker := re.search(r"sticker (\d)", question.text):
        return (yes if int(sticker[1]) in cards else no,)
    asked = {face: int(count) for count, face in re.findall(r"(\d) × (\w+)", question.text)}
    counts = [min(truth[face], most) for face, most in asked.items()]
    if some and 0 < sum(counts) < sum(asked.values()):
        return *some, *map(str, counts)
    return (yes if sum(counts) else no,)


@settings(max_examples=60)
@given(st.booleans(), st.lists(st.tuples(some_cards(1), some_cards()), min_size=2, max_size=4))
def test_a_retake_that_repeats_a_card_may_take_any_other_back(home, has_stickers, photographs):
    deck = [Card(face, marker=marker) for marker, face in enumerate(FACES) if has_stickers]
    table, hand = TimedTable(home, "wheedle", deck, readers=()), set()
    table.enter("stop Ana")
    for shown, strays in photographs:
        kept = hand - shown - strays if hand & shown else hand
        cards = (tuple(shown), ()) if has_stickers else ((), tuple(map(Card, faces(shown).elements())))
        table.request(CountPhoto(1, *cards), PHONE)
        answers = ()
        while not isinstance(question := table.reply, Accepted):
            answers += answer(question, hand & shown if "counted already" in question.text else kept)
            table.request(CountPhoto(1, *cards, answers=answers), PHONE)
        assert table.pad.table["hands"]["Ben"] == faces(kept | shown)
        if kept | shown != hand:
            table.enter("undo Ben")
            assert table.pad.table["hands"]["Ben"] == faces(hand)
            table.enter("redo")
        hand = kept | shown
    assert replay(table.stored.record()).table == table.pad.table
