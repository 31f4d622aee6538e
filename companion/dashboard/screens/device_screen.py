"""The frame of set-up and enrolment: a sheet, a prompt, a notice and a row of actions, fed by devices."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Static

from companion.dashboard.dialogs.basic import Sheet
from companion.dashboard.drawing import Rows
from companion.dashboard.shell import AppScreen
from companion.dashboard.shortcut import Shortcut
from companion.dashboard.widgets.action_bar import ActionBar
from companion.dashboard.widgets.footer import KeyFooter
from hardware.device import Device
from hardware.signals import Signal


class DeviceSaid(Message):
    def __init__(self, device: Device, signal: Signal) -> None:
        super().__init__()
        self.device, self.signal = device, signal


class DeviceScreen(AppScreen):
    DEFAULT_CSS = """
    DeviceScreen Sheet { height: 1fr; }
    DeviceScreen .prompt {
        padding: 1 1; background: $foreground; color: $background; text-style: bold; text-align: center;
    }
    DeviceScreen .notice { text-align: center; min-height: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "app.go_home", "Finish (all is saved)")]
    heading = ""

    def __init__(self) -> None:
        super().__init__()
        self.sheet = Sheet(self.draw, self.picked)
        self._prompt, self._notice = Static(classes="prompt"), Static(classes="notice")
        self._bar = ActionBar(self.actions)

    @property
    def expects_reader(self) -> bool:
        return True

    def draw(self, width: int, height: int) -> Rows:
        raise NotImplementedError

    def actions(self) -> Sequence[Shortcut]:
        raise NotImplementedError

    def picked(self, value: int) -> None:
        """Something in the sheet was clicked."""

    def compose(self) -> ComposeResult:
        yield Static(self.heading, classes="heading")
        yield from (self._prompt, self.sheet, self._notice, self._bar, KeyFooter())

    def sink(self, device: Device, signal: Signal) -> None:
        """For device threads."""
        self.post_message(DeviceSaid(device, signal))

    def show(self, prompt: str, notice: str) -> None:
        self._prompt.update(Text(prompt))
        self._notice.update(Text(notice))
        self.sheet.redraw()
        self._bar.redraw()

    def on_key(self, event: events.Key) -> None:
        if self._bar.run_key(event.key):
            event.stop()  # or it would reach the bindings of the screen that comes next
