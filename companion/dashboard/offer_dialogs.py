"""Asking for an offer's fields, one dialog after another. Cards are picked by clicks or a few letters."""

import re
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import TypeVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.dom import DOMNode
from textual.events import Key
from textual.widgets import Button, Input, Static

from companion.dashboard.blocks.painter import BAD, paint
from companion.dashboard.dialogs import LETTERS, Buttons, Dialog, Drawing, Frame, ask, choose, confirm
from companion.dashboard.drawing import Rows, beside, clickable, flow, wrapped
from scoring.actions import Answers, Unanswered
from scoring.text import Refusal, capitalised
from scoring.views import THAT_IS_ALL, YES, CardOption, Cards, Choice, Confirm, Field, Number, Words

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


def attempted(asking: Callable[[Answers], Outcome], answers: tuple[str, ...]) -> Outcome | Field | Refusal:
    """What a function that asks makes of the answers so far, as `answer_fields` wants it."""
    try:
        return asking(Answers(answers))
    except Unanswered as unanswered:
        return unanswered.field
    except Refusal as refusal:
        return refusal


async def _ask(
    node: DOMNode,
    field: Field,
    problem: str,
    typed: str | None,
    attempt: Callable[[tuple[str, ...]], Awaitable[object]],
    picture: Text | None,
) -> tuple[str, ...] | None:
    title = f"{capitalised(problem)}.\n{field.text}" if problem else field.text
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


class CardPicker(Dialog[tuple[str, ...]]):
    """`attempt` gives the field as it is with these cards chosen, or the Refusal that they meet."""

    def __init__(
        self, field: Cards, attempt: Callable[[tuple[str, ...]], Awaitable[object]], problem: str
    ) -> None:
        super().__init__()
        self._field, self._attempt, self._problem = field, attempt, problem
        keys = "".join(option.key for option in field.options)
        example = f"their keys, such as {keys[::-1]}" if keys else _example(field.options)
        self._input = Input(placeholder=f"click, or type {example}", compact=True, classes="tight")
        self._grid = Drawing(self._draw, self._clicked)
        self._grid.set_rows(1)

    def compose(self) -> ComposeResult:
        with Frame():
            yield Static(Text(self._field.text, no_wrap=True, overflow="ellipsis"), classes="title")
            yield from (self._input, self._grid, Buttons("That is all"))

    async def on_mount(self) -> None:
        if self._field.value:
            await self._choose(self._field.value)

    def on_input_changed(self) -> None:
        self._grid.redraw()

    @on(Button.Pressed, "#ok")
    @on(Input.Submitted)
    async def _finish(self) -> None:
        if (faces := self._with_typed()) is None:
            self._problem = f"No such card. {self._input.placeholder.capitalize()}"
        elif await self._choose(faces):
            self.answer(self._field.chosen)
        self._input.select_all()
        self._grid.redraw()

    def _with_typed(self) -> tuple[str, ...] | None:
        """What is typed after a minus is taken out."""
        more, _, fewer = re.sub(r"(^|[\s,])-", "\n", self._input.value).partition("\n")
        added, removed = (cards_meant(part, self._field.options) for part in (more, fewer))
        if added is None or removed is None:
            return None
        faces = Counter([*self._field.chosen, *(card.face for card in added)])
        going = Counter(card.face for card in removed)
        return tuple((faces - going).elements()) if going <= faces else None

    def on_key(self, event: Key) -> None:
        if event.key == "up":
            self.run_worker(self._choose(self._field.chosen[:-1]))

    def _clicked(self, clicked: str | tuple[str]) -> None:
        """A face on offer is added, and one that is chosen is taken out."""
        chosen = list(self._field.chosen)
        if isinstance(clicked, str):
            chosen.append(clicked)
        elif clicked[0] in chosen:
            chosen.remove(clicked[0])
        self.run_worker(self._choose(tuple(chosen)))

    async def _choose(self, faces: tuple[str, ...]) -> bool:
        reply = await self._attempt(faces)
        if isinstance(reply, Cards):
            self._field = reply
        self._problem = reply.message if isinstance(reply, Refusal) else ""
        self._grid.redraw()
        return isinstance(reply, Cards)

    def _draw(self, width: int, height: int) -> Rows:
        options = self._field.options
        meant = cards_meant(self._input.value, options) or []

        rows = [*_option_rows(options, frozenset(meant), width, self._grid.dark)]
        typed = self._with_typed()
        chips = [
            clickable(Text(f" {face} " if count == 1 else f" {count} × {face} ", "bold reverse"), (face,))
            for face, count in Counter(self._field.chosen if typed is None else typed).items()
        ]
        hint = Text("(click, ↑ or -name takes one out)", "dim") if self._field.chosen else Text()
        rows += wrapped(Text.assemble((self._problem, BAD)), width)[:2]
        rows += flow([*chips, hint] if chips else [Text("No card yet", "bold")], width)[-3:]
        self._grid.set_rows(len(rows))
        return rows


@lru_cache(maxsize=16)
def _option_rows(
    options: tuple[CardOption, ...], meant: frozenset[CardOption], width: int, dark: bool
) -> Rows:
    def chip(option: CardOption) -> Text:
        return _chip(option, option in meant, dark)

    rows = flow((chip(option) for option in options if not option.variant), width)
    for name, named in groupby((option for option in options if option.variant), lambda option: option.name):
        sides = (Text.assemble(*map(chip, side)) for _, side in groupby(named, lambda o: o.variant[0]))
        rows += beside([[Text(f" {name}")], [Text("  ").join(sides)]], [10, width - 11])
    return rows


@lru_cache(maxsize=512)
def _chip(option: CardOption, is_meant: bool, dark: bool) -> Text:
    label = option.variant or (
        option.face if option.face.startswith(option.key) else f"{option.key}: {option.face}"
    )
    style = paint(option.colour or "", dark) if option.allowed else "dim"
    return clickable(
        Text(f"▶{label} ", "bold reverse") if is_meant else Text(f" {label} ", style), option.face
    )


def _example(options: Sequence[CardOption]) -> str:
    if any(option.face[0].isdigit() for option in options):
        return ", ".join(option.face for option in options[:: max(1, len(options) // 3 + 1)]).lower()
    examples = [f"2{option.name[:2]}" for option in options if not option.variant][:1]
    if numbered := next((option for option in options if option.variant[1:]), None):
        examples += [f"{numbered.name[:2]}{numbered.variant}", f"{numbered.name[:2]}32 for both halves"]
    return ", ".join(examples).lower()


def cards_meant(typed: str, options: Sequence[CardOption]) -> list[CardOption] | None:
    """None if any part of it names no card. Of several that fit, the first that is allowed is meant."""
    if by_key := {option.key: option for option in options if option.key}:
        keys = re.sub(r"[\s,+]", "", typed)
        return [by_key[key] for key in keys] if set(keys) <= set(by_key) else None
    # A face that is typed in full is meant, even if it looks like a count and a name, as 2H does.
    by_face = {option.face.lower(): option for option in options if not option.variant}
    for words in (re.findall(r"[^\s,]+", typed.lower()), re.split(r"\s*,\s*", typed.lower().strip(" ,"))):
        if all(word in by_face for word in words):
            return [by_face[word] for word in words]
    if any(face[0].isdigit() for face in by_face):
        return None
    cards: list[CardOption] = []
    for entry in _entries(typed, options):
        found = re.fullmatch(r"([1-9]?)x?(\D+\d*)", entry)
        if found is None:
            return None
        readings = list(_readings(found[2], options))
        if cards:  # in 'sei l3 r2' the second tail is a Sei's too
            readings[:0] = [
                [o]
                for o in options
                if (o.name, o.variant.lower()) == (cards[-1].name, found[2]) and o.variant[1:]
            ]
        if not readings:
            return None
        cards += min(readings, key=lambda meant: not all(card.allowed for card in meant)) * int(found[1] or 1)
    return cards


def _entries(typed: str, options: Sequence[CardOption]) -> list[str]:
    """Spaces part the entries, except after a count and before a variant. Two digits end one too."""
    variants = {option.variant.lower() for option in options}
    entries: list[str] = []
    for word in re.findall(r"[^\s,]+", re.sub(r"(?<=[a-z]\d\d)(?=\d?[a-z])", " ", typed.lower())):
        after_name = bool(entries) and entries[-1][-1].isalpha()
        if entries and (
            re.fullmatch(r"\dx?", entries[-1])
            or (after_name and (word in variants or re.fullmatch(r"\d\d", word)))
        ):
            entries[-1] += word
        else:
            entries.append(word)
    return entries


def _readings(letters: str, options: Sequence[CardOption]) -> Iterator[list[CardOption]]:
    def begins(option: CardOption, start: str) -> bool:
        name = option.name.lower().replace(" ", "")
        return bool(start) and f"{name}s".startswith(start)

    yield from ([option] for option in options if not option.variant and begins(option, letters))
    for option in options:
        variant = option.variant.lower()
        if variant and letters.endswith(variant) and begins(option, letters.removesuffix(variant)):
            yield [option]
    start = letters.rstrip("0123456789")
    for _, named in groupby(
        (o for o in options if o.variant and begins(o, start)), lambda option: option.name
    ):
        sides = [list(side) for _, side in groupby(named, lambda option: option.variant[0])]
        digits = letters[len(start) :] or [""] * len(sides)
        whole = [
            o for side, digit in zip(sides, digits, strict=False) for o in side if o.variant[1:] == digit
        ]
        if len(whole) == len(sides) == len(digits):
            yield whole
