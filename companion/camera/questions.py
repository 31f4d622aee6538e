"""What a player is asked about one card of a photograph, and how the answers outlast a fresh reading."""

from collections.abc import Callable, Collection
from dataclasses import replace
from math import dist

from companion.camera.photo import Corners, Photo, Point
from scoring.actions import Answers
from scoring.cards import Card

_LEAVE_OUT, _SEVERAL, _NO_MORE = "Leave it out", "Several cards", "No more"
_IT_IS, _ANOTHER = "Yes, it is", "No, it is another card"
_KINDS_IN_SIGHT = 12
_SAME_SPOT, _BESIDE = 0.5, 1.0


def which_cards(
    photo: Photo, index: int, kinds: Collection[str], describe: Callable[[str], Card], ask: Answers
) -> list[Card]:
    """Untaught cards that overlap can share one outline."""

    def kinds_and(*others: str) -> list[str]:
        """After a long list, they would be out of sight."""
        return [*others, *kinds] if len(kinds) > _KINDS_IN_SIGHT else [*kinds, *others]

    pictured = photo.cards[index]
    others = [_LEAVE_OUT] if photo.is_lesson else [_SEVERAL, _LEAVE_OUT]
    kind = _ANOTHER
    if pictured.card and pictured.state == "doubtful":
        kind = ask.word(f"Is this {pictured.card.face}?", [_IT_IS, _ANOTHER, *others])
        if kind == _IT_IS:
            return [pictured.card]
    if kind == _ANOTHER:
        kind = ask.word("Which card is this?", kinds_and(*others))
    if kind != _SEVERAL:
        return [] if kind == _LEAVE_OUT else [describe(kind)]
    cards = [describe(ask.word("Which is the first of them?", kinds))]
    while (kind := ask.word(f"And card {len(cards) + 1}?", kinds_and(_NO_MORE))) != _NO_MORE:
        cards.append(describe(kind))
    return cards


def _middle(corners: Corners) -> Point:
    return sum(x for x, _ in corners) / 4, sum(y for _, y in corners) / 4


def _apart(one: Corners, other: Corners) -> float:
    """In diagonals of the larger."""
    return dist(_middle(one), _middle(other)) / max(dist(each[0], each[2]) for each in (one, other))


def is_named_already(photo: Photo, index: int, card: Card, ask: Answers) -> bool:
    """An untaught card can get two outlines. One that is not whole may lie well beside it."""
    own = photo.cards[index]
    if own.state == "sure":  # it was found by print of its own
        return False
    is_there = any(
        other.state in ("sure", "answered")
        and other.card
        and other.card.face == card.face
        and _apart(own.corners, other.corners) < (_SAME_SPOT if own.is_whole and other.is_whole else _BESIDE)
        for other in photo.cards[:index] + photo.cards[index + 1 :]
    )
    question = f"{card.face} is counted at this spot already. Is this the same card?"
    return is_there and ask.choice(question, {"Yes, count it once": True, "No, there are two": False})


def keeping_answers(fresh: Photo, old: Photo) -> Photo:
    """Cards are known again by where they lie."""
    cards = list(fresh.cards)
    for answered in (each for each in old.cards if each.state in ("answered", "left out")):
        away = {
            i: dist(_middle(each.corners), _middle(answered.corners))
            for i, each in enumerate(cards)
            if each.state in ("sure", "doubtful")
        }
        nearest = min(away, key=away.__getitem__, default=None)
        reach = dist(answered.corners[0], answered.corners[2]) * (0.35 if answered.is_rough else 0.08)
        if nearest is not None and away[nearest] < reach:
            cards[nearest] = answered
        else:
            cards.append(answered)
    return replace(old, found=fresh.found, cards=tuple(cards))
