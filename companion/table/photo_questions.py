"""Asking which cards of a photograph are to count, and the words of a `photo` line that answer ahead."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TypeVar

from scoring.actions import Answers
from scoring.cards import Card
from scoring.match.match import Position
from scoring.match.photos import maybe_lying, not_known, shown_before
from scoring.text import listed
from scoring.views import Choice, Field

T = TypeVar("T")

SAME_CARDS, MORE_CARDS = "Yes, they are the same cards", "No, these are more cards"
_KEEP, _ONLY_THESE = "Yes, keep it", "No, count only this photograph"
_LAID, _HELD = "Yes, count it", "No, it stayed in the hand"
_SOME = "Only some of them"
_ANSWERS_OF = {"again": (SAME_CARDS, _KEEP), "more": (MORE_CARDS,), "laid": (_LAID,), "held": (_HELD,)}
_ADVICE = {
    SAME_CARDS: ("again-or-more", "Add ', again' to the line if so, or ', more' if these are other cards"),
    _KEEP: ("again-or-more", "Add ', again' to the line if so, or else undo the earlier photograph"),
    _LAID: ("laid-or-held", "Add ', laid' to the line if so, or ', held' if it stayed in the hand"),
}


def split_answers(text: str) -> tuple[str, frozenset[str]]:
    """`hand.jpg, again, held` is a file and two answers."""
    parts, words = text.split(","), set()
    while len(parts) > 1 and parts[-1].strip().lower() in _ANSWERS_OF:
        words.add(parts.pop().strip().lower())
    return ",".join(parts).strip(), frozenset(words)


def advice_for(question: Field) -> tuple[str, str]:
    """The code and the message for a script, which cannot be asked."""
    assert isinstance(question, Choice)  # a number is asked only after an answer that no word gives
    code, advice = _ADVICE[question.labels[0]]
    return code, f"{question.text} {advice}"


class LineAnswers(Answers):
    """A question is asked only if the line's words do not answer it, or answer it both ways."""

    def __init__(self, words: Collection[str], given: Iterable[str]) -> None:
        super().__init__(given)
        self._ahead = {label for word in words for label in _ANSWERS_OF[word]}

    def choice(self, text: str, meanings: Mapping[str, T], keys: Iterable[str] = ()) -> T:
        said = self._ahead.intersection(meanings)
        return meanings[said.pop()] if len(said) == 1 else super().choice(text, meanings, keys)


def cards_to_count(
    position: Position, seat: int | None, cards: Sequence[Card], ask: Answers, bare: Callable[[Card], Card]
) -> tuple[list[Card], bool]:
    """With whether they come on top of an earlier photograph's. `bare` makes a card any of its kind."""
    are_more = False
    if repeated := shown_before(position, seat, cards):
        question = f"An earlier photograph counted {_copies(repeated)}. Does this one show them again?"
        are_more = ask.choice(question, {SAME_CARDS: False, MORE_CARDS: True})
    if alike := maybe_lying(position, seat, cards, are_more):
        question = f"Counted earlier: {_copies(_faces(alike))}. Does this photograph show those cards?"
        answer = _all_none_or_some(ask, question, SAME_CARDS, MORE_CARDS, len(alike))
        if answer != MORE_CARDS:
            old = alike if answer == SAME_CARDS else _some(ask, alike, "were counted earlier")
            cards = _without(cards, old)
            # Nobody has said which of the look-alikes are the new ones, so their stickers prove nothing.
            unsure = [card for card in not_known(position, cards) if card.face in _faces(old)]
            cards = [*_without(cards, unsure), *map(bare, unsure)]
    if doubted := position.game.cards_unplayed(position.state, cards):
        question = f"Not entered yet: {_copies(_faces(doubted))}. Was that laid in play?"
        answer = _all_none_or_some(ask, question, _LAID, _HELD, len(doubted))
        if answer != _LAID:
            cards = _without(cards, doubted if answer == _HELD else _some(ask, doubted, "stayed in the hand"))
    return list(cards), are_more


def keeps_the_rest(rest: Counter[str], ask: Answers) -> bool:
    question = f"An earlier photograph also counted {_copies(rest)}. Does that still count?"
    return ask.choice(question, {_KEEP: True, _ONLY_THESE: False})


def _all_none_or_some(ask: Answers, question: str, yes: str, no: str, count: int) -> str:
    return ask.word(question, [yes, no, *([_SOME] if count > 1 else [])])


def _some(ask: Answers, cards: Sequence[Card], which: str) -> list[Card]:
    chosen = []
    for face, count in _faces(cards).items():
        number = ask.number(f"How many {face} cards in this photograph {which}?", count)
        chosen += [card for card in cards if card.face == face][:number]
    return chosen


def _without(cards: Sequence[Card], left_out: Sequence[Card]) -> list[Card]:
    tags = {card.tag for card in left_out}
    return [card for card in cards if card.tag not in tags]


def _faces(cards: Sequence[Card]) -> Counter[str]:
    return Counter(card.face for card in cards)


def _copies(counts: Counter[str]) -> str:
    return listed(f"{count} × {face}" for face, count in counts.items())
