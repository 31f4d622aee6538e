"""Enrolment with no screen: prompts on stdout; answers, and a keyboard reader's numbers, on stdin."""

import queue
from collections.abc import Sequence

from companion.decks.deck import Deck
from companion.decks.enrolment import Enrolment
from companion.decks.store import DeckStore
from hardware.device import Device
from hardware.drivers import driver_of
from hardware.pool import DevicePool
from hardware.signals import Connected, Disconnected, Remarked, Signal, TagArrived, TagUnusable
from scoring.cards import Card
from scoring.refusal import Refusal


def enrol_in_text(deck_store: DeckStore, deck: Deck, readers: Sequence[Device]) -> None:
    enrolment = Enrolment(deck_store, deck)
    signals: queue.SimpleQueue[Signal] = queue.SimpleQueue()
    pool = DevicePool(lambda _, signal: signals.put(signal), readers)
    is_typed = all(driver_of(reader).is_typed for reader in readers)
    try:
        while kind := enrolment.wanted:
            while is_typed and signals.empty():
                if number := input().strip():
                    pool.type_in(number)
            match signals.get():
                case Disconnected(problem) | TagUnusable(problem) | Remarked(problem):
                    print(problem, flush=True)
                case Connected():
                    print(enrolment.prompt, flush=True)
                case TagArrived(uid):
                    _take(enrolment, kind, uid)
    except EOFError:
        raise Refusal(
            "no-terminal", "This card needs a line on stdin; what was tapped so far is kept"
        ) from None
    finally:
        pool.close()


def _take(enrolment: Enrolment, kind: str, uid: str) -> None:
    try:
        enrolment.check_unused(uid)
        enrolment.add(enrolment.printed_card or _describe(enrolment.deck, kind), uid)
    except Refusal as refusal:
        print(refusal.message)
    print(enrolment.prompt, flush=True)


def _describe(deck: Deck, kind: str) -> Card:
    answers = {}
    for question in deck.box.questions(kind, deck.cards):
        choices = f" ({', '.join(question.choices)})" if question.choices else ""
        answers[question.key] = input(f"{question.text}{choices}\n").strip()
    return deck.box.answered(kind, answers, deck.cards)
