"""Asking what is printed on a card, and which card an unknown tag is."""

from collections.abc import Collection
from dataclasses import replace

from companion.decks.deck import Deck
from scoring.actions import Answers
from scoring.cards import Card
from scoring.refusal import Refusal

_LOST = "in place of a lost sticker"


def describe_card(deck: Deck, kind: str, ask: Answers) -> Card:
    """Where the rulebook lists the face, nothing is asked."""
    answers = {}
    for question in deck.box.questions(kind, deck.cards):
        text = f"{kind}: {question.text}"
        if question.choices:
            choices = {choice: choice for choice in question.choices}
            answers[question.key] = ask.choice(
                text, choices | {"Leave it open": ""} if question.optional else choices
            )
        else:
            answers[question.key] = ask.words(f"{text} (may be left empty)" if question.optional else text)
            if not answers[question.key] and not question.optional:
                raise Refusal("bad-name", "That needs an answer")
    return deck.box.answered(kind, answers, deck.cards)


def identify_tag(deck: Deck, uid: str, seen: Collection[str], ask: Answers) -> tuple[Card, str | None]:
    """The card that carries this tag, and the tag of the lost sticker that it replaces, if any.

    Of cards that look alike any may be the lost one, except those `seen` in this match. If the wrong one is
    dropped, it is unknown at its next tap and takes another's place in turn.
    """
    missing = deck.missing()
    options: dict[str, str | Card] = {
        kind: kind for kind, copies in deck.box.census.items() if copies is None or kind in missing
    }
    options |= {
        f"{card.face}, with printed sticker {card.marker}": card for card in deck.cards if not card.uid
    }
    for card in deck.tagged().distinct_cards(seen):
        twin = f" ({', '.join(card.details.values())})" if f"{card.face}, {_LOST}" in options else ""
        options[f"{card.face}{twin}, {_LOST}"] = card
    choice = ask.choice(f"Which card has tag {uid}?", options)
    if isinstance(choice, Card):
        return choice.with_uid(uid), choice.tag
    return replace(describe_card(deck, choice, ask), uid=uid), None
