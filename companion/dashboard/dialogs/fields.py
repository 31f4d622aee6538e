"""Asking for an offer's fields, one dialog after another."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from rich.text import Text
from textual.dom import DOMNode

from companion.dashboard.dialogs.basic import LETTERS, ask, choose, confirm
from companion.dashboard.dialogs.card_picker import CardPicker
from scoring.refusal import Refusal
from scoring.views.offers import THAT_IS_ALL, YES, Cards, Choice, Confirm, Field, Number, Words

Outcome = TypeVar("Outcome")
_ASKED = (Choice, Number, Words, Confirm, Cards)


async def answer_fields(
    node: DOMNode,
    attempt: Callable[[tuple[str, ...]], Awaitable[Outcome | Field | Refusal]],
    answers: tuple[str, ...] = (),
    picture: Text | None = None,
) -> Outcome | None:
    """What `attempt` gives once it asks no more; None if it is refused or called off."""

    async def with_cards(faces: tuple[str, ...]) -> object:
        return await attempt((*answers, *faces))

    reply, problem, typed = await attempt(answers), "", None
    while isinstance(reply, _ASKED):
        more = await _ask(node, reply, problem, typed, with_cards, picture)
        if more is None:
            return None
        after = await attempt((*answers, *more))
        if (
            isinstance(after, Refusal)
            and after.code not in ("stale", "closed")
            and not isinstance(reply, Confirm)
        ):
            problem, typed = after.message, more[0]
        else:
            reply, answers, problem, typed = after, (*answers, *more), "", None
    return None if isinstance(reply, Refusal) else reply


async def _ask(
    node: DOMNode,
    field: Field,
    problem: str,
    typed: str | None,
    attempt: Callable[[tuple[str, ...]], Awaitable[object]],
    picture: Text | None,
) -> tuple[str, ...] | None:
    title = f"{problem[:1].upper()}{problem[1:]}.\n{field.text}" if problem else field.text
    match field:
        case Choice(_, labels, keys):
            answer = await choose(node, title, [(label, label) for label in labels], keys, picture)
        case Number():
            answer = await ask(node, title, typed or str(field.value), "1234567890")
        case Words(_, value, keypad):
            answer = await ask(node, title, typed or value, keypad or LETTERS, picture)
        case Confirm(_, yes):
            answer = YES if await confirm(node, title, yes) else None
        case Cards():
            faces = await node.app.push_screen_wait(CardPicker(field, attempt, problem))
            return None if faces is None else (*faces, THAT_IS_ALL)
    return None if answer is None else (answer,)
