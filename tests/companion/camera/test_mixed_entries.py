"""Whale Tale's cards stay on the table. However they are typed and photographed, each scores once."""

from hypothesis import given, settings
from hypothesis import strategies as st

from companion.table.requests import Accepted, CountPhoto, Sender
from scoring.cards import Card
from tests.support.virtual_time import TimedTable

SHARKS = range(4)
SAME_CARDS, MORE_CARDS, SOME = "Yes, they are the same cards", "No, these are more cards", "Only some of them"


class Player:
    """Knows which of four Sharks is which, and answers truthfully."""

    def __init__(self, home, stickered):
        self.table = TimedTable(home, "whale-tale", [Card("Shark", marker=n) for n in stickered], readers=())
        self.stickered, self.known_by_sticker = stickered, set()

    def photograph(self, shown, old, held=frozenset()):
        markers = tuple(sorted(shown & self.stickered))
        bare, answers = (Card("Shark"),) * len(shown - self.stickered), ()
        old = (shown & old) - self.known_by_sticker
        while True:
            self.table.request(CountPhoto(1, markers, bare, answers=answers), Sender("a phone", "player", 1))
            if isinstance(reply := self.table.reply, Accepted):
                break
            if reply.text.startswith("An earlier photograph counted"):
                answers += (SAME_CARDS,)
            elif reply.text.startswith("Counted earlier"):
                answers += self._how_many(reply, len(old), SAME_CARDS, MORE_CARDS)
            else:
                assert reply.text.startswith("Not entered yet")
                answers += self._how_many(reply, len(held), "No, it stayed in the hand", "Yes, count it")
        tags = {piece.tag for piece in self.table.stored.match.state.areas[1]}
        self.known_by_sticker = {n for n in self.stickered if Card("Shark", marker=n).tag in tags}

    @staticmethod
    def _how_many(question, count, all_of_them, none):
        return (SOME, str(count)) if SOME in question.labels else (all_of_them if count else none,)

    @property
    def counted(self):
        return len(self.table.pad.table["areas"]["Ben"])


def some_of(cards, least=0):
    return st.sets(st.sampled_from(sorted(cards)), min_size=least) if cards else st.just(set())


def test_a_sticker_that_may_be_on_the_old_card_is_not_taken_for_the_new_one(home):
    player = Player(home, stickered={0})
    player.table.enter("fluke", "lay Ben: Shark", "breach Ana", "fluke")
    player.photograph({0, 1}, old={0})
    player.photograph({1}, old={0})
    assert player.counted == 2


@settings(max_examples=50)
@given(st.data())
def test_each_laid_card_scores_once(home, data):
    player, old = Player(home, data.draw(some_of(SHARKS))), set()
    for _ in range(3):
        player.table.enter("breach Ana", "fluke")
        laid = set()
        for is_typed in data.draw(st.lists(st.booleans(), max_size=2)):
            new = data.draw(some_of(set(SHARKS) - old - laid))
            laid |= new
            if is_typed and new:
                player.table.enter(f"lay Ben: {len(new)} Shark")
            elif laid:
                player.photograph(laid | data.draw(some_of(old)), old)
            assert player.counted == len(old | laid)
        old |= laid
    player.table.enter("orca Ana")
    shown = data.draw(some_of(SHARKS, least=1))
    player.photograph(shown, old, held=shown - old)
    assert player.counted == len(old)
