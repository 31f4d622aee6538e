"""Putting a result into the history, of a game that was scored elsewhere."""

from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Button, Checkbox, Input, Static

from companion.dashboard.canvas import KeyFooter
from companion.dashboard.forms import GameForm, PlayerRow, labelled
from companion.dashboard.new_title import ask_who_wins
from companion.dashboard.screens.find_game import FindGameScreen
from companion.dashboard.shell import AppScreen
from companion.library import Outcome, Playable, log_result
from scoring import limits
from scoring.text import Refusal, listed

_ROWS_AT_FIRST = 4


class LogResultScreen(FindGameScreen):
    heading = "Log a result: which game?"

    def form_for(self, game: Playable) -> AppScreen:
        return ResultScreen(game, LogResultScreen)

    async def ask_about_new(self, game: Playable) -> Playable | None:
        return await ask_who_wins(self, game)


class _Won(Checkbox):
    """Textual's own mark differs only in colour."""

    BUTTON_INNER = " "

    def on_checkbox_changed(self) -> None:
        self.BUTTON_INNER = "✓" if self.value else " "
        self.refresh()


@dataclass(frozen=True)
class _Line:
    row: PlayerRow
    score: Input
    won: Checkbox


class ResultScreen(GameForm):
    DEFAULT_CSS = """
    ResultScreen PlayerRow > Input.score { width: 10; margin-right: 1; }
    ResultScreen #advice { margin-top: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "save", "Save", key_display="Ctrl+S")]

    def compose(self) -> ComposeResult:
        names = [*filter(None, self.saved_table().last_players), *[""] * limits.PLAYERS][: limits.PLAYERS]
        self._lines = []
        for place, name in enumerate(names):
            score = Input(placeholder="score", max_length=limits.LINE_LENGTH, compact=True, classes="score")
            won = _Won("won", compact=True)
            self._lines.append(_Line(PlayerRow(self, place, f"{place + 1:>2}", name, score, won), score, won))
        yield Static(Text(f"Log a result: {self.game.title}"), classes="heading")
        with VerticalScroll(can_focus=False), Horizontal(id="columns"):
            with Vertical(id="players"):
                yield Static("Who played, and with what score", classes="label")
                yield from (line.row for line in self._lines)
                yield Static(f"The {self._deciding}, unless you tick who won.", id="advice")
            with Vertical(id="details"):
                if self.game.is_plain:
                    yield from labelled("Who wins", self.who_wins)
                yield from self.place_and_note()
        yield Button("Save (Ctrl+S, or Enter after the note)", "primary", id="done", compact=True)
        yield KeyFooter()

    @property
    def _deciding(self) -> str:
        if self.game.is_plain:
            return "scores decide"
        return f"{'highest' if self.game.highest_wins else 'lowest'} score wins"

    def on_mount(self) -> None:
        self.on_input_changed()
        if self._lines[0].row.player:
            self._lines[0].score.focus()

    def on_input_changed(self) -> None:
        used = (place for place, line in enumerate(self._lines, 1) if line.row.player or line.score.value)
        shown = max(_ROWS_AT_FIRST, max(used, default=0) + 1)
        for place, line in enumerate(self._lines):
            line.row.display = place < shown

    def on_input_submitted(self, event: Input.Submitted) -> None:
        """Enter goes through the scores and missing names, and from the first spare line on to the place."""
        last = max((place for place, line in enumerate(self._lines) if line.row.player), default=-1)
        fields = [
            field
            for line in self._lines[: last + 1]
            for field in (line.row.field, line.score)
            if field is line.score or field is event.input or not line.row.player
        ]
        fields += [*(line.row.field for line in self._lines[last + 1 : last + 2]), self.location, self.note]
        if event.input is self.note:
            self.action_save()
        else:
            (fields[fields.index(event.input) + 1] if event.input in fields else self.location).focus()

    @on(Button.Pressed, "#done")
    def action_save(self) -> None:
        with self.showing_refusals():
            for line in self._lines:
                if not line.row.player and (line.score.value.strip() or line.won.value):
                    line.row.field.focus()
                    raise Refusal("incomplete", "Whose result is that? Give the name, or empty the line")
            lines = [line for line in self._lines if line.row.player]
            outcome = Outcome(
                self.game.title,
                tuple((line.row.player, line.score.value) for line in lines),
                tuple(line.row.player for line in lines if line.won.value),
                bool(self.who_wins.selection) if self.game.is_plain else self.game.highest_wins,
                self.location.value,
                self.note.value,
            )
            play = log_result(self.shell.home, self.shell.store, outcome)
            self.app.clear_notifications()
            self.app.notify(f"{listed(play.winners)} won {play.title}. It is in the history.", markup=False)
            self.shell.go_home()
