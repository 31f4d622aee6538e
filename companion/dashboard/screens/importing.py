"""Importing a file: a spreadsheet's plan with its questions, the report, and taking an import back."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList, Static

from companion.dashboard.canvas import KeyFooter
from companion.dashboard.dialogs import Dialog, Drawing, Page, ask, choose, confirm
from companion.dashboard.drawing import Rows, cell, clickable, wrapped
from companion.dashboard.shell import AppScreen
from companion.history.formats.spreadsheet.answers import Answers, Choice
from companion.history.formats.spreadsheet.reading import Reading
from companion.history.importing import Importer
from companion.history.store import Store
from companion.history.taking_back import last_import
from scoring.text import Refusal, printable

T = TypeVar("T")
Status = Callable[[str], object]  # shows how far an import is
_IMPORT, _ANY_COLUMN, _BACK = "import", "column", "back"


class PlanPage(Dialog[Choice | int | str]):
    """Answers with a choice, with a column whose role is to change, or with the wish to import."""

    AUTO_FOCUS = "OptionList"
    DEFAULT_CSS = """
    PlanPage { background: $background; align: left top; }
    PlanPage Drawing { height: 1fr; }
    PlanPage #question { height: auto; max-height: 5; padding: 0 1; text-style: bold; background: $panel; }
    PlanPage OptionList { height: auto; max-height: 8; padding: 0 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "column", "Change a column"),
        Binding("b", "back", "Take back an answer"),
        Binding("pagedown", "scroll_pages(1)", show=False, priority=True),
        Binding("pageup", "scroll_pages(-1)", show=False, priority=True),
        Binding("escape", "cancel", "Import nothing"),
    ]

    def __init__(self, path: Path, reading: Reading) -> None:
        super().__init__()
        self._path, self._reading = path, reading
        self._choices = reading.questions[0].choices if reading.questions else ()
        self._drawing = Drawing(self._draw, self.answer)

    def compose(self) -> ComposeResult:
        questions = self._reading.questions
        question = questions[0].placed(self._reading.plan.sheet.line) if questions else "Nothing is unclear."
        labels = [f" {number}  {choice.label}" for number, choice in enumerate(self._choices, 1)]
        labels = labels or [" Import these plays (Enter)"]
        yield Static(Text(printable(f"Import {self._path.name}")), classes="heading")
        yield self._drawing
        yield Static(Text(printable(question)), id="question")
        options = OptionList(*(Text(printable(label)) for label in labels), compact=True)
        # An answer must be chosen, so that Enter held down cannot guess.
        options.highlighted = None if self._choices[1:] else 0
        yield from (options, KeyFooter())

    def _draw(self, width: int, _: int) -> Rows:
        heading, *plays = self._reading.first_plays()
        rows = [Text(f" {heading}", "bold"), *(cell(f"   {play}", width) for play in plays), Text()]
        widths = (min(24, width // 4), min(40, width // 2 - 2))

        def line(name: str, role: str, cells: str) -> Text:
            rest = max(0, width - sum(widths) - 5)
            return Text(" ").join(
                [cell(f"   {name}", widths[0]), cell(role, widths[1]), cell(cells, rest, style="dim")]
            )

        rows.append(Text(line("", "read as", "first cells").plain.replace("       ", " Column", 1), "bold"))
        columns = sorted(self._reading.columns(), key=lambda column: not self._reading.matters(column[0]))
        return rows + [clickable(line(*texts), index) for index, *texts in columns]

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.answer(self._choices[event.option_index] if self._choices else _IMPORT)

    def on_key(self, event: events.Key) -> None:
        if choice := {str(number): each for number, each in enumerate(self._choices, 1)}.get(event.key):
            self.answer(choice)

    def action_back(self) -> None:
        self.answer(_BACK)

    def action_column(self) -> None:
        self.answer(_ANY_COLUMN)

    def action_scroll_pages(self, pages: int) -> None:
        self._drawing.scroll_pages(pages)


async def import_file(screen: AppScreen, path: Path, status: Status, must_ask: bool = False) -> None:
    loop = asyncio.get_running_loop()

    def progress(done: int, plays: int) -> None:
        loop.call_soon_threadsafe(status, f"Importing: {done:,} of {plays:,} plays")

    status("Importing…")
    report = None
    if not must_ask:
        try:
            report = await _in_a_thread(screen, lambda importer: importer.take(path, None, progress))
        except Refusal as refusal:
            if refusal.code != "unsure":
                raise
    if report is None:
        if (answers := await _settle(screen, path, Answers(afresh=must_ask))) is None:
            return
        report = await _in_a_thread(screen, lambda importer: importer.take(path, answers, progress, True))
    lines = [f"Done: {report}.", "", *report.lines(path)]
    screen.app.push_screen(Page("Import", lambda width, _: [row for x in lines for row in wrapped(x, width)]))


async def _settle(screen: AppScreen, path: Path, answers: Answers) -> Answers | None:
    """None if the user gives up."""

    async def review(answers: Answers) -> Reading | None:
        return await _in_a_thread(screen, lambda importer: importer.review(path, answers))

    if (reading := await review(answers)) is None:
        return answers
    earlier: list[tuple[Answers, Reading]] = []
    while (picked := await screen.app.push_screen_wait(PlanPage(path, reading))) is not None:
        if picked == _IMPORT:
            return answers
        if picked == _BACK:
            answers, reading = earlier.pop() if earlier else (answers, reading)
            continue
        choice = picked if isinstance(picked, Choice) else await _choose_a_role(screen, reading, picked)
        if choice and (value := await ask(screen, choice.label) if choice.is_typed else choice.value):
            with screen.showing_refusals():
                reviewed = await review(more := answers.plus(choice.flag, value))
                earlier.append((answers, reading))
                answers, reading = more, reviewed or reading
    return None


async def _choose_a_role(screen: AppScreen, reading: Reading, picked: int | str) -> Choice | None:
    columns = [(f"{name}: {role}", index) for index, name, role, _ in reading.columns()]
    index = picked if isinstance(picked, int) else await choose(screen, "Which column?", columns)
    if index is None:
        return None
    title = printable(f"What is in the column {reading.plan.sheet.named([index])}?")
    return await choose(screen, title, [(choice.label, choice) for choice in reading.roles_for(index)])


async def _in_a_thread(screen: AppScreen, work: Callable[[Importer], T]) -> T:
    shell, loop = screen.shell, asyncio.get_running_loop()

    def warn(text: str) -> None:
        loop.call_soon_threadsafe(shell.warn, text)

    def run() -> T:
        with Store(shell.home, warn) as store:  # this thread's own
            return work(Importer(shell.home, store.database))

    return await asyncio.to_thread(run)


async def take_back(screen: AppScreen) -> None:
    last = last_import(screen.shell.home)
    if await confirm(screen, f"Take back the import of {last}?", "Take it back"):
        screen.notify(str(last.take_back(screen.shell.store.database)), markup=False)
