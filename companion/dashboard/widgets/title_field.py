"""The title of a match of any game, with the earlier ones that fit what is typed."""

from collections.abc import Callable, Mapping
from functools import cached_property

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.events import Key
from textual.message import Message
from textual.widgets import Input, OptionList, Static

from companion.titles import Title
from scoring.words import fold

_MOST_OFFERED = 30


class TitleField(Vertical):
    class Recalled(Message):
        """The title has become, or has ceased to be, an earlier one."""

    class Done(Message):
        pass

    def __init__(self, read_earlier: Callable[[], Mapping[str, Title]]) -> None:
        super().__init__()
        self._read_earlier = read_earlier
        self._input = Input(placeholder="none", compact=True)
        self._list = OptionList(compact=True)
        self._list.can_focus = False
        self._offered: list[Title] = []
        self._recalled: Title | None = None

    def compose(self) -> ComposeResult:
        yield from (Static("Title (↓ picks an earlier one)", classes="label"), self._input, self._list)

    @cached_property
    def _earlier(self) -> Mapping[str, Title]:
        """The history is read only once this field is shown."""
        return self._read_earlier()

    @property
    def text(self) -> str:
        return self._recalled.text if self._recalled else self._input.value

    @property
    def rules(self) -> tuple[str, ...]:
        return self._recalled.rules if self._recalled else ()

    def on_show(self) -> None:
        self._offer()

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        if self.display:
            self._offer()
            self._recall(self._earlier.get(fold(event.value)))

    def _offer(self) -> None:
        typed = fold(self._input.value)
        keys = sorted(
            (key for key in self._earlier if typed in key), key=lambda key: not key.startswith(typed)
        )
        self._offered = [self._earlier[key] for key in keys[:_MOST_OFFERED]]
        self._list.set_options(Text(title.text) for title in self._offered)

    def _recall(self, title: Title | None) -> None:
        if title != self._recalled:
            self._recalled = title
            self.post_message(self.Recalled())

    def on_key(self, event: Key) -> None:
        if event.key in ("up", "down"):
            event.stop()
            (self._list.action_cursor_down if event.key == "down" else self._list.action_cursor_up)()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self._finish(self._list.highlighted)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self._finish(event.option_index)

    def _finish(self, picked: int | None) -> None:
        if picked is not None:
            self._recall(self._offered[picked])
            self._input.value = self.text
        self.post_message(self.Done())
