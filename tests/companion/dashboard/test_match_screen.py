from itertools import groupby

import pytest
from rich.cells import cell_len

from companion.dashboard.canvas import Canvas
from tests.support.dashboard import piloted, playing
from tests.support.matches import some_games
from tests.support.pace import set_pauses
from tests.support.process import companion

ODD = (
    "[bold]Al",
    "=1+1",
    "<b>",
    "山田太郎と花子",
    "Wolfeschlegelsteinhausenbergerdorff the Elder",
    "Zoë",
    "[/]",
    "👧🏽 Mo",
)
ROUND = ("stop Ana", "centre: Wood", "hand Ana: 5 Grain, 7 Fish", "hand Ben: 4 Sheep", "score")


@piloted
async def test_the_entry_line_completes_and_turns_the_seat_keys_off(home):
    async with playing(home, "wheedle") as screen:
        await screen.press("enter", "/")
        assert "[off]" in screen.text
        await screen.press(*"ha", "tab", "space", "a", "tab", *": 9 G", "o", "tab", "enter")
        assert (screen.pad.table["hands"]["Ana"], screen.pad.table["stop"]) == ({"Gold": 9}, None)
        assert "[key A]" in screen.text
        await screen.press("/")
        await screen.type("hand Bem: Gold")
        assert "Unknown player 'Bem'; the nearest is 'Ben'" in screen.text
        assert "hand Bem: Gold" in screen.text


@piloted
async def test_a_held_key_is_one_press(home, monkeypatch):
    set_pauses(monkeypatch, key_repeat=60)
    async with playing(home, "any-game", waits=0.01) as screen:
        await screen.press("a")
        await screen.see("Ana was first")
        await screen.see("BUZZER LIVE")
        await screen.press("a", "a", "l")
        await screen.see("Ben was first")
        listing = companion("export").stdout.splitlines()
        assert [line for line in listing if line.startswith("buzz")] == ["buzz Ana", "buzz Ben"]


@piloted
async def test_a_correction_shows_a_refusal_or_its_outcome_first_and_can_be_undone(home):
    async with playing(home, "wheedle") as screen:
        await screen.enter(*ROUND, "end")
        await screen.press("e")
        await screen.see("Whose entry is wrong?")
        await screen.type("ana")
        await screen.see("5 × Grain")
        await screen.type("8sh")
        await screen.see("The game has 7 Sheep")
        await screen.type("-5gr 6fi")
        await screen.see("Ana: 29 → -5")
        assert screen.pad.winners == ("Ana",)
        await screen.press("enter")
        await screen.until(lambda: screen.pad.winners == ("Ben",))
        await screen.press("u")
        assert screen.pad.totals == (29, 4, 0)


@piloted
async def test_a_shared_win_on_screen_and_a_rematch(home):
    async with playing(home, "wheedle", size=(120, 36)) as screen:
        await screen.enter(*ROUND, "stop Ben", "centre: Wood", "hand Ben: 5 Bricks, 5 Grain", "score", "end")
        assert "Ana and Ben share the win" in screen.text
        screen.check_snapshot("shared-win-120x36")
        await screen.click("Rematch")
        await screen.see("Round 1 of 3")
        assert screen.pad.totals == (0, 0, 0)


@piloted
async def test_the_menu_reaches_the_rest(home):
    async with playing(home, "any-game") as screen:
        await screen.click("Menu")
        await screen.click("Give a player a handicap")
        await screen.see("Who is too quick?")
        await screen.click("│ Ben")
        await screen.see("Milliseconds")
        for key in ("  2  ", "  5  ", "OK"):
            await screen.click(key, nth=0)
        await screen.see("+25 ms")
        await screen.press("ctrl+p", *"light")
        await screen.see("Switch between light and dark")
        await screen.press("enter")
        await screen.until(lambda: not screen.app.current_theme.dark)
        await screen.press("?")
        await screen.see("lowest-wins: the lowest total wins")


@piloted
async def test_a_press_rings_unless_muted(home, monkeypatch):
    rings = []
    monkeypatch.setattr("textual.app.App.bell", lambda _: rings.append("ring"))
    async with playing(home, "wheedle") as screen:
        await screen.press("l", "s", "z")
        assert rings == ["ring"]


@pytest.mark.parametrize("game", some_games().values(), ids=some_games())
@piloted
async def test_odd_names_and_resizing_never_break_the_layout(home, game):
    async with playing(home, game.name, ODD[: game.player_counts[-1]], size=(200, 50)) as screen:
        assert all(name in screen.text for name in ODD[: min(4, game.player_counts[-1])])
        for size in ((120, 36), (30, 10), (80, 24)):
            await screen.pilot.resize_terminal(*size)
            await screen.until(lambda size=size: screen.app.screen._compositor.size == size)
            await screen.settle()
            assert {cell_len(row) for row in screen.rows} == {size[0]}
        shown = [view for view in screen.app.screen.query(Canvas) if view.display]
        assert all(0 < view.region.height <= view.region.bottom <= 24 for view in shown)
        assert "Menu" in screen.rows[-1]
        await screen.enter("end")
        await screen.see("Rematch")


@piloted
async def test_no_color(home, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(home, "wheedle") as screen:
        await screen.enter("stop Ben")
        styles = [
            segment.style for strip in screen.app.screen._compositor.render_strips() for segment in strip
        ]
        colours = {colour.get_truecolor() for s in styles if s for colour in (s.color, s.bgcolor) if colour}
        assert all(red == green == blue for red, green, blue in colours)
        assert "▲ STOP! Ben" in screen.text


def longest_blank_run(screen):
    return max(len(list(run)) for blank, run in groupby(not row.strip() for row in screen.rows) if blank)


@piloted
async def test_a_large_screen_is_filled_by_the_rules_and_then_by_the_totals(home):
    async with playing(home, "whale-tale", ODD, size=(200, 50)) as screen:
        assert "Our rulings" in screen.text
        assert longest_blank_run(screen) <= 5
        await screen.enter("lay Zoë: 4 Seal", "lay =1+1: 2 Krill")
        assert "Our rulings" not in screen.text
        high, low = (next(y for y, row in enumerate(screen.rows) if bar in row) for bar in ("♥ 30", "▲ 10"))
        assert high < low
        assert longest_blank_run(screen) <= 5


@piloted
async def test_a_large_screen_has_a_large_pad_that_takes_clicks(home):
    async with playing(home, "any-game", ODD, size=(200, 50)) as screen:
        await screen.enter("points Zoë: -12.5", "score")
        await screen.press("7")
        screen.check_snapshot("any-game-200x50")
        await screen.click("·", nth=1)
        assert screen.pad.totals[0] == 7


@piloted
async def test_a_grid_that_is_cut_says_so(home):
    async with playing(home, "wheedle") as screen:
        await screen.enter("stop Ben")
        assert ("Gold    of 9" in screen.text, "▼ more" in screen.text) == (False, True)


@piloted
async def test_a_match_is_saved_under_a_name_with_a_tilde(home, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    async with playing(home, "any-game") as screen:
        await screen.enter("points Ana: 3", "end")
        await screen.press("f5")
        await screen.click("The record of moves")
        await screen.press("ctrl+u")
        await screen.type("~/m")
        assert "points Ana: 3" in (tmp_path / "m").read_text()
