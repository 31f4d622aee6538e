"""Gathering cards by clicks, or by a few letters each. The table judges every one."""

from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from functools import lru_cache
from itertools import groupby

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.events import Key
from textual.widgets import Button, Input, Static

from companion.dashboard.blocks.painter import BAD, paint
from companion.dashboard.dialogs.basic import Buttons, Dialog, Frame, Sheet
from companion.dashboard.drawing import Rows, beside, clickable, flow, wrapped
from companion.dashboard.shorthand import cards_meant
from scoring.refusal import Refusal
from scoring.views.offers import CardOption, Cards
from scoring.words import listed

_BACK = "back"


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
        self._grid = Sheet(self._draw, self._clicked)
        self._grid.set_rows(1)

    def compose(self) -> ComposeResult:
        with Frame():
            yield Static(Text(self._field.text, no_wrap=True, overflow="ellipsis"), classes="title")
            yield from (self._input, self._grid, Buttons("That is all"))

    def on_input_changed(self) -> None:
        self._grid.redraw()

    @on(Button.Pressed, "#ok")
    @on(Input.Submitted)
    async def _finish(self) -> None:
        meant = cards_meant(self._input.value, self._field.options)
        if meant is None:
            self._problem = f"No such card. {self._input.placeholder.capitalize()}"
        elif await self._choose((*self._field.chosen, *(card.face for card in meant))):
            self.answer(self._field.chosen)
        self._input.select_all()
        self._grid.redraw()

    def on_key(self, event: Key) -> None:
        if event.key == "up":
            self._clicked(_BACK)

    def _clicked(self, face: str) -> None:
        chosen = self._field.chosen
        self.run_worker(self._choose(chosen[:-1] if face == _BACK else (*chosen, face)))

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
        counts = Counter([*self._field.chosen, *(option.face for option in meant)])
        so_far = listed(face if count == 1 else f"{count} × {face}" for face, count in counts.items())
        back = clickable(Text(" ↑ take back ", "reverse"), _BACK) if self._field.chosen else Text()
        rows += wrapped(Text.assemble((self._problem, BAD)), width)[:2]
        rows += wrapped(Text.assemble((so_far or "No card yet", "bold"), " ", back), width)[-2:]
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
