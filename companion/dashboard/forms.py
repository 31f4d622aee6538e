"""What the screens for a new match and for a result have in common."""

from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Button, Input, Select, Static

from companion.dashboard.dialogs import ask, choose
from companion.dashboard.new_title import WHO_WINS
from companion.dashboard.shell import AppScreen
from companion.home.seating import SavedTable
from companion.library import Playable
from scoring import limits


class PlayerRow(Horizontal):
    """A name, which is typed or picked from those who have played before."""

    DEFAULT_CSS = """
    PlayerRow { height: 1; }
    PlayerRow > Static { width: auto; margin-right: 1; }
    PlayerRow > Input { width: 1fr; }
    PlayerRow > Button { min-width: 6; margin-right: 1; }
    """

    def __init__(self, form: "GameForm", place: int, label: str, name: str, *more: Widget) -> None:
        super().__init__()
        self._form, self._place, self._label, self._more = form, place, label, more
        self.field = Input(name, "nobody", max_length=limits.NAME_LENGTH, compact=True)

    @property
    def player(self) -> str:
        return self.field.value.strip()

    def compose(self) -> ComposeResult:
        pick = Button("pick", compact=True)
        pick.can_focus = False
        yield from (Static(Text(self._label)), self.field, pick, *self._more)

    @work
    async def on_button_pressed(self) -> None:
        with self._form.showing_refusals():
            known = [*self._form.shell.store.players(), f"Guest {self._place + 1}"]
            options: list[tuple[str, str | bool]] = [
                *((name, name) for name in known),
                ("Nobody", ""),
                ("Someone new…", True),
            ]
            choice = await choose(self, "Who is it?", options)
            name = await ask(self, "Their name") if choice is True else choice
            if isinstance(name, str):
                self.field.value = name


class GameForm(AppScreen):
    """The players on the left, and what else there is to say on the right."""

    DEFAULT_CSS = """
    GameForm VerticalScroll { padding: 0 1; }
    GameForm #columns { height: auto; }
    GameForm #columns > Vertical { height: auto; margin-right: 2; max-width: 60; }
    GameForm #columns > #players { width: 3fr; }
    GameForm #columns > #details { width: 2fr; }
    GameForm ToastRack { margin-bottom: 2; }
    GameForm #done { width: 100%; }
    GameForm .label { text-style: bold; margin-top: 1; }
    """
    AUTO_FOCUS = "PlayerRow Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "app.focus_next", "Next field", key_display="Tab"),
        Binding("escape", "back", "Back", key_display="Esc"),
    ]

    def __init__(self, game: Playable, back: "type[AppScreen]") -> None:
        super().__init__()
        self.game, self._back = game, back
        self.who_wins = Select(WHO_WINS, allow_blank=False, value=game.highest_wins, compact=True)
        self.location = Input(placeholder="may stay empty", max_length=limits.LINE_LENGTH, compact=True)
        self.note = Input(placeholder="may stay empty", max_length=limits.LINE_LENGTH, compact=True)

    def action_back(self) -> None:
        self.shell.visit(self._back())

    def saved_table(self) -> SavedTable:
        with self.showing_refusals():
            return SavedTable.load(self.shell.home)
        return SavedTable()

    def place_and_note(self) -> ComposeResult:
        yield from labelled("Place", self.location)
        yield from labelled("Note", self.note)


def labelled(label: str, widget: Widget) -> ComposeResult:
    yield from (Static(label, classes="label"), widget)
