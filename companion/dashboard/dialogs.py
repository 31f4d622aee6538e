"""Small questions, each answerable by keys alone and by mouse alone. Await them in a worker."""

import re
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any, ClassVar, Self, TypeVar

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.dom import DOMNode
from textual.screen import ModalScreen
from textual.widgets import Button, Input, OptionList, Static
from textual.widgets.option_list import Option

from companion.dashboard.canvas import Canvas
from companion.dashboard.drawing import Rows, clickable, flow, wrapped
from scoring import limits
from scoring.text import fold

T = TypeVar("T")
LETTERS = "abcdefghijklmnopqrstuvwxyz ,1234567890:/."
_MOST_OPTIONS, _SEEN_AT_A_GLANCE = 300, 8


class Dialog(ModalScreen[T | None]):
    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 50%; }
    Dialog .dialog {
        width: 66; max-width: 100%; height: auto; max-height: 100%;
        padding: 0 1; border: round $primary; background: $surface;
    }
    Dialog.pictured { layout: horizontal; }
    Dialog.pictured .dialog { width: 48; }
    Dialog .picture { width: auto; height: auto; margin-right: 1; }
    Dialog .title { text-style: bold; max-height: 14; }
    Dialog .dialog Input { background: $boost; margin: 0 0 1 0; }
    Dialog .dialog Input.tight { margin: 0; }
    Dialog .dialog Input.unseen { height: 0; margin: 0; }
    Dialog .dialog OptionList.short { margin: 1 0 0 0; }
    Dialog .dialog OptionList { height: auto; max-height: 60vh; margin-bottom: 1; }
    Dialog .dialog OptionList > .option-list--option-highlighted {
        background: $primary; color: $text; text-style: bold;
    }
    Dialog Keypad { height: 1; }
    Dialog .page-head { height: 1; background: $panel; }
    Dialog .page-head Static { width: 1fr; text-style: bold; padding: 0 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "cancel", "Cancel")]
    _picture: Text | None = None

    def beside(self, picture: Text | None) -> Self:
        self._picture = picture
        return self

    @on(events.Mount)
    def _hang_picture(self) -> None:
        if self._picture:
            self.add_class("pictured")
            self.mount(Static(self._picture, classes="picture"), before=0)

    def answer(self, value: T | None) -> None:
        if self.is_active:  # a double click must not close the screen below too
            self.dismiss(value)

    @on(Button.Pressed, "#cancel")
    def action_cancel(self) -> None:
        self.answer(None)


class Frame(Vertical):
    DEFAULT_CLASSES = "dialog"


class Buttons(Horizontal):
    DEFAULT_CSS = """
    Buttons { height: 1; margin-top: 1; }
    Buttons Button { margin-right: 2; padding: 0 1; }
    """

    def __init__(self, yes: str, focusable: bool = False) -> None:
        buttons = (
            Button(Text(f"{yes} (Enter)"), "primary", id="ok", compact=True),
            Button("Cancel (Esc)", id="cancel", compact=True),
        )
        for button in buttons:
            button.can_focus = focusable
        super().__init__(*buttons)


class Chooser(Dialog[int]):
    """A label's key chooses it at once. Typing narrows the list, but only a long one shows a box for that."""

    def __init__(self, title: str, labels: Sequence[str], keys: Sequence[str]) -> None:
        super().__init__()
        self._title, self._keys = title, tuple(keys)
        self._labels = [
            Text(f"{key}  {label}" if len(key) == 1 else label)
            for label, key in zip_longest(labels, keys, fillvalue="")
        ]
        self._is_short = len(labels) <= _SEEN_AT_A_GLANCE
        self._is_yes_or_no = all(re.match(r"(yes|no)\b", label, re.IGNORECASE) for label in labels)

    def compose(self) -> ComposeResult:
        with Frame():
            yield Static(Text(self._title), classes="title")
            if not self._is_yes_or_no:
                hint = "type to narrow, ↑↓ and Enter to choose"
                yield Input(placeholder=hint, compact=True).set_class(self._is_short, "unseen")
            options = OptionList(*self._options(""), compact=True).set_class(self._is_short, "short")
            options.can_focus, options.highlighted = False, 0 if self._labels else None
            yield options
            if self._is_short:
                yield Buttons("Choose")
            else:
                yield Button("Cancel (Esc)", id="cancel", compact=True)

    def _options(self, typed: str) -> list[Option]:
        words = fold(typed).split()
        labels = [(fold(label.plain), index, label) for index, label in enumerate(self._labels)]
        found = [entry for entry in labels if all(word in entry[0] for word in words)]
        found.sort(key=lambda entry: (entry[0] != fold(typed), not entry[0].startswith(fold(typed))))
        return [Option(label, id=str(index)) for _, index, label in found[:_MOST_OPTIONS]]

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value in self._keys:
            self.answer(self._keys.index(event.value))
            return
        event.input.set_class(self._is_short and not event.value, "unseen")
        options = self.query_one(OptionList).set_options(self._options(event.value))
        options.highlighted = 0 if options.option_count else None

    @on(Button.Pressed, "#ok")
    @on(Input.Submitted)
    def _choose(self) -> None:
        self.query_one(OptionList).action_select()

    def on_key(self, event: events.Key) -> None:
        options = self.query_one(OptionList)
        moves = {"up": options.action_cursor_up, "down": options.action_cursor_down}
        moves |= {"pageup": options.action_page_up, "pagedown": options.action_page_down}
        if event.key in moves:
            moves[event.key]()
        elif self._is_yes_or_no and event.key in self._keys:
            self.answer(self._keys.index(event.key))
        elif self._is_yes_or_no and event.key == "enter":
            self._choose()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(int(event.option_id or 0))


class Keypad(Canvas):
    counts_every_click = True

    def __init__(self, keys: str, target: Input) -> None:
        super().__init__()
        self._keys, self._target = keys, target

    def draw(self, width: int, height: int) -> Rows:
        rows = flow((clickable(Text(f" {key} ", "reverse"), key) for key in f"{self._keys}⌫"), width)
        self.set_rows(len(rows))
        return rows

    def picked(self, value: str) -> None:
        if value == "⌫":
            self._target.action_delete_left()
        else:
            self._target.replace(value if self._target.value else value.upper(), *self._target.selection)


class Question(Dialog[str]):
    def __init__(self, title: str, value: str, keypad: str) -> None:
        super().__init__()
        self._title, self._keypad = title, keypad
        self._input = Input(value, select_on_focus=False, max_length=limits.LINE_LENGTH, compact=True)

    def compose(self) -> ComposeResult:
        with Frame():
            yield Static(Text(self._title), classes="title")
            yield self._input
            yield Keypad(self._keypad, self._input)
            yield Buttons("OK")

    def on_mount(self) -> None:
        """What is typed replaces a figure that is offered."""
        if self._keypad != LETTERS:
            self._input.select_all()

    @on(Button.Pressed, "#ok")
    @on(Input.Submitted)
    def _submit(self) -> None:
        self.answer(self._input.value.strip())


class Confirmation(Dialog[bool]):
    def __init__(self, question: str, yes: str) -> None:
        super().__init__()
        self._question, self._yes = question, yes

    def compose(self) -> ComposeResult:
        with Frame():
            yield Static(Text(self._question), classes="title")
            yield Buttons(self._yes, focusable=True)

    @on(Button.Pressed, "#ok")
    def _agree(self) -> None:
        self.answer(True)


class Drawing(Canvas):
    counts_every_click = True

    def __init__(
        self, content: Callable[[int, int], Rows], when_picked: Callable[[Any], None] = lambda _: None
    ) -> None:
        super().__init__()
        self._content, self._when_picked = content, when_picked

    def picked(self, value: Any) -> None:
        self._when_picked(value)

    def draw(self, width: int, height: int) -> Rows:
        return self._content(width, height)


class Page(Dialog[None]):
    """Something to read, over the whole screen."""

    DEFAULT_CSS = """
    Page { background: $background; }
    Page Drawing { height: 1fr; }
    """

    def __init__(self, title: str, content: Callable[[int, int], Rows]) -> None:
        super().__init__()
        self._title, self._drawing = title, Drawing(content)

    @classmethod
    def of_prose(cls, title: str, lines: Sequence[str]) -> Self:
        def rows(width: int, _: int) -> Rows:
            return [Text(f" {row}") for line in lines for row in wrapped(line, width - 2)]

        return cls(title, rows)

    def compose(self) -> ComposeResult:
        with Horizontal(classes="page-head"):
            yield Static(Text(self._title))
            yield Button("Close (Esc)", id="cancel", compact=True)
        yield self._drawing

    def on_key(self, event: events.Key) -> None:
        page = self._drawing.size.height - 1
        self._drawing.scroll_rows({"up": -1, "down": 1, "pageup": -page, "pagedown": page}.get(event.key, 0))


async def choose(
    node: DOMNode,
    title: str,
    options: Sequence[tuple[str, T]],
    keys: Sequence[str] = (),
    picture: Text | None = None,
) -> T | None:
    index = await node.app.push_screen_wait(
        Chooser(title, [label for label, _ in options], keys).beside(picture)
    )
    return None if index is None else options[index][1]


async def ask(
    node: DOMNode, title: str, value: str = "", keypad: str = LETTERS, picture: Text | None = None
) -> str | None:
    """None if cancelled. `keypad` holds the characters that the mouse can type."""
    return await node.app.push_screen_wait(Question(title, value, keypad).beside(picture))


async def confirm(node: DOMNode, question: str, yes: str) -> bool:
    return bool(await node.app.push_screen_wait(Confirmation(question, yes)))
