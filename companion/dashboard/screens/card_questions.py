"""Asking what is printed on a card, and which card an unknown tag is."""

from collections.abc import Collection
from dataclasses import replace

from textual.dom import DOMNode

from companion.dashboard.screens.dialogs import ask, choose
from companion.decks.deck import Deck
from scoring.cards import Card
from scoring.refusal import Refusal


async def describe_card(node: DOMNode, deck: Deck, kind: str) -> Card | None:
    """None if cancelled. Where the rulebook lists the face, nothing is asked."""
    problem = ""
    while True:
        answers = {}
        for question in deck.box.questions(kind, deck.cards):
            title = f"{problem}{kind}: {question.text}"
            if question.choices:
                unknown = [("Leave it open", "")] if question.optional else []
                answer = await choose(
                    node, title, [*((choice, choice) for choice in question.choices), *unknown]
                )
            else:
                answer = await ask(node, title + " (may be left empty)" * question.optional)
            if answer is None:
                return None
            answers[question.key] = answer
        try:
            return deck.box.answered(kind, answers, deck.cards)
        except Refusal as refusal:
            problem = f"{refusal.message}.\n"


async def identify_tag(
    node: DOMNode, deck: Deck, uid: str, seen: Collection[str]
) -> tuple[Card, str | None] | None:
    """The card that carries this tag, and the tag of the lost sticker that it replaces, if any.

    Of cards that look alike any may be the lost one, except those `seen` in this match. If the wrong one is
    dropped, it is unknown at its next tap and takes another's place in turn.
    """
    missing = deck.missing()
    kinds = [kind for kind, copies in deck.box.census.items() if copies is None or kind in missing]
    options: list[tuple[str, str | Card]] = [(kind, kind) for kind in kinds]
    options += [(f"{card.face}, in place of a lost sticker", card) for card in deck.distinct_cards(seen)]
    choice = await choose(node, f"Which card has tag {uid}?", options)
    if isinstance(choice, Card):
        return replace(choice, uid=uid), choice.uid
    card = await describe_card(node, deck, choice) if choice else None
    return (replace(card, uid=uid), None) if card else None
