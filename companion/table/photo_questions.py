"""Asking which cards of a photograph are to count, and the words of a `photo` line that answer ahead."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from scoring.actions import Answers
from scoring.cards import Card
from scoring.match.match import Position
from scoring.match.photos import (
    Showing,
    counted_for_others,
    first_of,
    lying_unseen,
    maybe_entered,
    maybe_lying,
    not_known,
    not_own,
    not_shown_again,
    shown_elsewhere,
    surely_entered,
)
from scoring.moves import Move
from scoring.text import listed
from scoring.views import Choice, Field

T = TypeVar("T")

SAME_CARDS, MORE_CARDS = "Yes, they are the same cards", "No, these are more cards"
_KEEP, _TAKE_BACK = "Yes, keep it", "No, take it back"
_TAKE_ALL_BACK = "No, remove it"  # no word says this, since it may cost cards of earlier rounds
_LAID, _HELD = "Yes, count it", "No, do not count it"
_SOME = "Only some of them"
_ANSWERS_OF = {
    "again": (SAME_CARDS,),
    "more": (MORE_CARDS, _KEEP),
    "keep": (SAME_CARDS, _KEEP),
    "only": (SAME_CARDS, _TAKE_BACK),
    "laid": (_LAID,),
    "held": (_HELD,),
}
_ADVICE = {
    MORE_CARDS: (
        "again-or-more",
        "Add ', again' to the line if so, or ', more' if the photograph has other cards like them",
    ),
    _TAKE_ALL_BACK: (
        "keep-or-only",
        "Add ', keep' to the line if so. Some are from earlier rounds, so correct any wrong one by hand",
    ),
    _TAKE_BACK: ("keep-or-only", "Add ', keep' to the line if so, or ', only' to take it back"),
    _HELD: ("laid-or-held", "Add ', laid' to the line if so, or ', held' if not"),
}


@dataclass(frozen=True)
class Settled:
    shown: Sequence[Card]
    cards: Sequence[Card]  # to count
    are_more: bool = False  # they come on top of this round's
    repeated: Sequence[Card] = ()  # those in the photograph that may be this round's again
    taken_back: Sequence[Move] = ()


def split_answers(text: str) -> tuple[str, frozenset[str]]:
    """`hand.jpg, again, held` is a file and two answers."""
    parts, words = text.split(","), set()
    while len(parts) > 1 and parts[-1].strip().lower() in _ANSWERS_OF:
        words.add(parts.pop().strip().lower())
    return ",".join(parts).strip(), frozenset(words)


def advice_for(question: Field) -> tuple[str, str]:
    """The code and the message for a script, which cannot be asked."""
    assert isinstance(question, Choice)  # a number is asked only after an answer that no word gives
    code, advice = _ADVICE[question.labels[1]]
    return code, f"{question.text} {advice}"


class LineAnswers(Answers):
    """A question is asked only if the line's words do not answer it, or answer it both ways."""

    def __init__(self, words: Collection[str], given: Iterable[str]) -> None:
        super().__init__(given)
        self._ahead = {label for word in words for label in _ANSWERS_OF[word]}

    def choice(self, text: str, meanings: Mapping[str, T], keys: Iterable[str] = ()) -> T:
        said = self._ahead.intersection(meanings)
        return meanings[said.pop()] if len(said) == 1 else super().choice(text, meanings, keys)


def own_cards(
    position: Position, seat: int, cards: Sequence[Card], shown: Iterable[Showing], ask: Answers
) -> Sequence[Card]:
    """Without those of a neighbour, or of the table, that only got into the picture."""
    name = position.game.players[seat]
    counted = _strays(
        ask,
        counted_for_others(position, seat, cards),
        lambda which: f"Counted elsewhere: {which}. Is that {name}'s?",
        "for",
        ("No, leave it out", f"Yes, move it to {name}"),
    )
    seen = _strays(
        ask,
        shown_elsewhere(position, seat, cards, shown),
        lambda which: f"Shown earlier: {which}. Was that meant to be in the picture?",
        "by",
        ("No, leave it out", f"Yes, count it for {name}"),
    )
    return _without(cards, [*counted, *seen])


def _strays(
    ask: Answers,
    doubted: Sequence[tuple[str, Card]],
    question: Callable[[str], str],
    link: str,
    answers: tuple[str, str],
) -> list[Card]:
    """Each card comes after its owner, and the first answer leaves it out."""
    if not doubted:
        return []
    which = "; ".join(
        f"{_copies(_faces([card for owner, card in doubted if owner == other]))} {link} {other}"
        for other in dict.fromkeys(owner for owner, _ in doubted)
    )
    answer = ask.word(question(which), [*answers, *([_SOME] if len(doubted) > 1 else [])])
    if answer != _SOME:
        return [card for _, card in doubted if answer == answers[0]]
    return [
        card
        for owner, card in doubted
        if ask.word(question(f"the {card.face} with sticker {card.marker}, {link} {owner}"), answers)
        == answers[0]
    ]


def cards_to_count(
    position: Position,
    seat: int | None,
    cards: Sequence[Card],
    ask: Answers,
    bare: Callable[[Card], Card],
    can_answer: bool = True,
    is_a_hand: bool = False,
) -> Settled:
    """`bare` makes a card any of its kind. A script that gave no word is asked only what it must be."""
    if not cards:
        return Settled(cards, cards)
    settled = _without_old_ones(position, seat, cards, ask, bare, can_answer)
    shown, cards = _faces(cards), settled.cards
    unplayed = position.game.faces_unplayed(position.state, list(shown), is_a_hand)
    entered = surely_entered(position, seat, cards, settled.are_more)
    seen = shown - _faces(cards) + entered
    new = first_of(not_own(position, seat, cards), _faces(cards) - entered)
    if doubted := [card for card in new if card.face in unplayed]:
        name = "a player" if seat is None else position.game.players[seat]
        cards = _only_new(position, cards, _without(doubted, _laid(ask, name, doubted)), bare)
    if (
        seat is None
        or not can_answer
        or not (gone := _to_take_back(ask, *lying_unseen(position, seat, seen)))
    ):
        return replace(settled, cards=cards)
    others = not_own(position, seat, cards)
    retaken = first_of(not_known(position, cards), entered - (_faces(cards) - _faces(others)))
    moves = position.game.taking_back(position.state, seat, gone, {card.tag for card in settled.shown})
    return Settled(settled.shown, _only_new(position, others, retaken, bare), True, taken_back=moves)


def _without_old_ones(
    position: Position,
    seat: int | None,
    cards: Sequence[Card],
    ask: Answers,
    bare: Callable[[Card], Card],
    typed_too: bool,
) -> Settled:
    """One question covers this round's cards and older ones, since a player cannot tell two apart."""
    replacing, lying = maybe_entered(position, seat, cards, typed_too), maybe_lying(position, seat, cards)
    unknown = not_known(position, cards)
    if not (alike := first_of(unknown, _faces(replacing) + _faces(lying))):
        return Settled(cards, cards, repeated=cards)
    old = _old_ones(ask, alike, surely_entered(position, seat, cards, are_more=True))
    repeated = [*old, *_without(cards, unknown)]
    if len(old) == len(alike):
        return Settled(cards, _only_new(position, cards, lying, bare), repeated=cards)
    return Settled(cards, _only_new(position, cards, old, bare), bool(replacing), repeated)


def with_the_rest(
    position: Position,
    seat: int,
    settled: Settled,
    deck: Iterable[Card],
    ask: Answers,
    typed_too: bool = True,
) -> Settled:
    """A retake may be meant to put a wrong card right, which must then not stay beside it."""
    game, state = position.game, position.state
    if game.faces_retaken(state, seat):  # `cards_to_count` has asked
        return settled
    rest = not_shown_again(position, seat, settled.repeated, typed_too)
    if not (gone := _to_take_back(ask, rest)):
        return settled
    staying = {card.tag for card in settled.repeated}
    # A number does not say which copies stay, and a later photograph would tell them apart.
    unsure = {tag for face, tag in game.cards_entered(state, seat) if 0 < gone[face] < rest[face]} - staying
    for card in (card for card in deck if card.tag in unsure and card.marker is not None):
        question = f"Does the {card.face} with sticker {card.marker} still count?"
        if ask.word(question, [_KEEP, _TAKE_BACK]) == _KEEP:
            staying.add(card.tag)
    return replace(settled, taken_back=game.taking_back(state, seat, gone, staying))


def _to_take_back(ask: Answers, rest: Counter[str], may_be_older: bool = False) -> Counter[str]:
    if not rest:
        return rest
    no = _TAKE_ALL_BACK if may_be_older else _TAKE_BACK
    question = f"Not in this photograph, but counted before: {_copies(rest)}. Does that still count?"
    answer = ask.word(question, [_KEEP, no, *([_SOME] if rest.total() > 1 else [])])
    if answer != _SOME:
        return Counter() if answer == _KEEP else rest
    return rest - _how_many(ask, rest, "that are not in this photograph still count")


def _old_ones(ask: Answers, alike: list[Card], sure: Counter[str]) -> list[Card]:
    """The player cannot see which cards we are `sure` of, so the question is about those too."""
    counts = Counter({face: count + sure[face] for face, count in _faces(alike).items()})
    question = f"{_copies(counts)} in this photograph may be counted already. Are they the same cards?"
    answer = ask.word(question, [SAME_CARDS, MORE_CARDS, *([_SOME] if counts.total() > 1 else [])])
    if answer != _SOME:
        return alike if answer == SAME_CARDS else []
    return first_of(alike, _how_many(ask, counts, "in this photograph are counted already") - sure)


def _laid(ask: Answers, name: str, cards: Sequence[Card]) -> Sequence[Card]:
    question = f"Not entered yet: {_copies(_faces(cards))}. Did {name} lay that in play?"
    answer = ask.word(question, [_LAID, _HELD, *([_SOME] if len(cards) > 1 else [])])
    if answer != _SOME:
        return cards if answer == _LAID else []
    return first_of(cards, _how_many(ask, _faces(cards), f"did {name} lay that are not entered yet"))


def _how_many(ask: Answers, most: Counter[str], which: str) -> Counter[str]:
    return Counter(
        {face: ask.number(f"How many {face} cards {which}?", count) for face, count in most.items()}
    )


def _only_new(
    position: Position, cards: Sequence[Card], old: Sequence[Card], bare: Callable[[Card], Card]
) -> list[Card]:
    """Nobody has said which of the look-alikes are the new ones, so their stickers prove nothing."""
    cards = _without(cards, old)
    unsure = [card for card in not_known(position, cards) if card.face in _faces(old)]
    return [*_without(cards, unsure), *map(bare, unsure)]


def _without(cards: Sequence[Card], left_out: Sequence[Card]) -> list[Card]:
    tags = {card.tag for card in left_out}
    return [card for card in cards if card.tag not in tags]


def _faces(cards: Sequence[Card]) -> Counter[str]:
    return Counter(card.face for card in cards)


def _copies(counts: Counter[str]) -> str:
    return listed(f"{count} × {face}" for face, count in counts.items())
