"""Searching the history, the statistics, and files, in the dashboard."""

import os
import sys
import zipfile
from random import Random

from tests.companion.dashboard.test_fast_input import BURSTS, MARK, SIZES, random_input
from tests.support.dashboard import dashboard, driving, piloted
from tests.support.process import ROOT, companion
from tests.support.terminal import Terminal

BGSTATS = ROOT / "tests/fixtures/histories/bgstats.json"


async def answer(screen, question, text):
    await screen.see(question)
    screen.app.focused.value = str(text)
    await screen.press("enter")


@piloted
async def test_the_list_narrows_with_each_key_and_shows_a_play_that_has_no_moves(home):
    companion("import", BGSTATS)
    async with driving(dashboard(home)) as screen:
        await screen.click("History and statistics")
        await screen.see("History: 6 plays")
        await screen.press("/", "h", "a", "r")
        await screen.see("3 of 6 plays")
        await screen.press("space", "c", "a", "b")
        await screen.see("The cabin, 45 minutes")
        await screen.press("enter", "o")
        await screen.see("has only its result")
        await screen.press("/", "x")
        await screen.see("No play fits.")
        await screen.press("escape")
        await screen.see("History: 6 plays")


@piloted
async def test_a_past_pad_counts_in_its_game_s_own_word(home):
    companion("import", ROOT / "tests/fixtures/format-1/heap-of-trouble.match")
    async with driving(dashboard(home), (100, 40)) as screen:
        await screen.click("History and statistics")
        await screen.see("turn 1")
        assert not any("round 1" in row for row in screen.rows)


@piloted
async def test_statistics_narrow_to_a_player_a_game_and_dates_and_are_saved(home, tmp_path):
    companion("import", BGSTATS)
    async with driving(dashboard(home), (100, 40)) as screen:
        await screen.click("History and statistics")
        await screen.click("Statistics")
        await screen.see("All games")
        await screen.click("Player and form")
        await screen.type("ana")
        await screen.see("Ana's form")
        await screen.press("d")
        await screen.type("2021")
        await screen.type("soon")
        await screen.see("write a date as")
        await screen.press("d")
        await screen.type("2021")
        await screen.type("2021")
        await screen.see("2 plays: Ana, since 2021, until 2021")
        await screen.press("g")
        await screen.type("golf")
        await screen.see("Record: -3, by Ana")
        await screen.press("w")
        await answer(screen, "Save as", tmp_path / "page.html")
        assert "1 play: Golf, Ana, since 2021" in (tmp_path / "page.html").read_text()


@piloted
async def test_a_dragged_file_is_imported_and_everything_is_backed_up(home, tmp_path):
    (tmp_path / "our plays.csv").write_text("date,game,Ana\n01/02/2024,Go,3\n")
    async with driving(dashboard(home)) as screen:
        await screen.click("History and statistics")
        await screen.click("Files")
        await screen.click("Import plays")
        await answer(screen, "Import which file?", f"{tmp_path}/our\\ plays.csv")
        await screen.click("The month comes first")
        await screen.click("Import these plays")
        await screen.see("Done: 1 added")
        await screen.press("escape")
        await screen.see("2024-01-02        Go: ★ Ana 3")
        await screen.press("f")
        await screen.click("Back up everything")
        await answer(screen, "Save as", tmp_path / "all.zip")
        assert "history.sqlite" in zipfile.ZipFile(tmp_path / "all.zip").namelist()


@piloted
async def test_a_sheets_plan_is_shown_changed_remembered_and_taken_back(home, tmp_path):
    sheet = tmp_path / "[b]night.csv"
    sheet.write_text("Date,Ana,Ben,Bottles,Pub\n2026-03-15,31,28,2,[red]Crown\n")
    async with driving(dashboard(home)) as screen:
        await screen.click("History and statistics")
        await screen.press("f")
        await screen.click("Import plays")
        await answer(screen, "Import which file?", sheet)
        await screen.see("Which columns are players?")
        await screen.press("enter")
        await screen.click("The players are Ana, Ben and Bottles")
        await screen.see("Bottles 2")
        await screen.press("b")
        await screen.press("1")
        await screen.click("Type the game's title")
        await answer(screen, "OK (Enter)", "Go")
        await screen.see("2026-03-15  Go: ★ Ana 31, Ben 28")
        await screen.click("[red]Crown")
        await screen.type("location")
        await screen.click("Import these plays")
        await screen.see("Done: 1 added")
        await screen.press("escape", "s", "l")
        await screen.click("[red]Crown")
        await screen.see("1 play: at [red]Crown")
        await screen.press("escape", "f")
        await screen.click("Take back the last import")
        await screen.see("[b]night.csv, which added 1 play")
        await screen.click("Take it back")
        await screen.see("History: 0 plays")
    assert "1 added" in companion("import", sheet).stdout


@piloted
async def test_an_emptied_history_is_offered_its_latest_backup(home):
    companion("import", BGSTATS)
    home.database.write_bytes(b"")
    async with driving(dashboard(home), (100, 40)) as screen:
        await screen.click("History and statistics")
        await screen.click("Bring it back")
        await screen.see("Done: 6 added")
        await screen.press("escape")
        await screen.see("History: 6 plays")


# Random keys must not leave the screen, nor save a file outside the test's folder.
PROGRAM = """
import sys
from pathlib import Path
from companion.home import files
creating = files.creating
files.creating = lambda path: creating(Path.home() / path.name)
from companion.cli import main
from companion.dashboard.app import CompanionApp
from companion.dashboard.screens.history import HistoryScreen
HistoryScreen.commands = lambda screen: []
CompanionApp.go_home = lambda app: None
CompanionApp.key_f12 = lambda app: print("caught up", file=sys.__stdout__, flush=True)
main()
"""


def test_no_burst_of_input_crashes_the_history(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    companion("import", *BGSTATS.parent.iterdir())
    chance, size = Random(os.environ.get("FUZZ_SEED", "")), (80, 24)
    with Terminal([sys.executable, "-c", PROGRAM], size) as screen:
        screen.written("History and statistics")
        screen.send("\x1b[B\x1b[B\r")
        screen.written("Rename")
        for _ in range(BURSTS):
            keys = (
                chance.choice("sgp") if chance.random() < 0.15 else random_input(chance, size)
                for _ in range(20)
            )
            screen.send("".join(keys))
            screen.resize(*(size := chance.choice(SIZES)))
            screen.forget()
            screen.send(MARK)
            screen.written("caught up")
        screen.send("\x03")
        assert screen.process.wait(15) == 0
