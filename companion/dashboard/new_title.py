"""What a title is asked the first time that it is played on the plain pad."""

from typing import ClassVar

from textual import work
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.widgets import Static

from companion.dashboard.dialogs import choose
from companion.dashboard.offer_dialogs import answer_fields
from companion.library import Playable, score_to_play_to
from scoring.text import Refusal
from scoring.views import Field, Words

WHO_WINS = (("The highest total wins", True), ("The lowest total wins", False))


async def ask_who_wins(node: DOMNode, game: Playable) -> Playable | None:
    highest = await choose(node, f"Who wins in {game.title}?", WHO_WINS, "12")
    return None if highest is None else game.scored(highest, game.play_to)


async def ask_how_it_is_played(node: DOMNode, new: Playable) -> Playable | None:
    """None if it is called off."""
    if (game := await ask_who_wins(node, new)) is None:
        return None

    async def attempt(answers: tuple[str, ...]) -> Playable | Field | Refusal:
        if not answers:
            question = f"At what score does {game.title} end? Leave it empty to stop when you like."
            return Words(question, str(game.play_to or ""), "1234567890")
        try:
            return game.scored(game.highest_wins, score_to_play_to(answers[0]))
        except Refusal as refusal:
            return refusal

    return await answer_fields(node, attempt)


class NewTitleApp(App[Playable]):
    """For the command line, which opens its match before the dashboard runs."""

    ENABLE_COMMAND_PALETTE = False
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, game: Playable) -> None:
        super().__init__()
        self._game = game

    def compose(self) -> ComposeResult:
        yield Static("Table Companion", classes="heading")

    @work
    async def on_mount(self) -> None:
        self.exit(await ask_how_it_is_played(self, self._game))
