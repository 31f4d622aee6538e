import pytest
from rich.cells import cell_len

from tests.support.dashboard import piloted, playing
from tests.support.wheels_vs_doors import BETS, GAME, OPENING, TEAMS, holdings

TWO = TEAMS[:2]


async def click_in_row(screen, row_text, text, nth=0):
    """Click the nth `text` in the lowest row that holds `row_text`."""
    y, row = [(y, row) for y, row in enumerate(screen.rows) if row_text in row][-1]
    before = text.join(row.split(text)[: nth + 1])
    await screen.pilot.click(offset=(cell_len(before) + len(text) // 2, y))
    await screen.settle()


@piloted
async def test_a_whole_match_by_keys_alone(home):
    async with playing(home, GAME, TWO) as screen:
        await screen.press("3", "1")
        await screen.press("right", "2", "left", "3", "left", "0", "3")
        assert holdings(screen.pad) == [(6, 0), (1, 0)]
        await screen.press("left", "1", "left", "1", "0")
        await screen.see("Bets now go up to 4 chips")
        await screen.press("left", "1", "right", "4", "right", "1", "4")
        await screen.see("Red wins")
        await screen.press("u", "enter")
        await screen.see("Red: draw 4 cards. How many are wheels?")


@piloted
async def test_keys_reach_a_team_out_of_turn_and_a_recount(home):
    async with playing(home, GAME, TEAMS) as screen:
        await screen.enter(*OPENING, *BETS)
        await screen.press("down", "down")
        await screen.see("Blue:  ←  A")
        await screen.press("right", "3", "c", "4", "right", "enter", "left")
        assert screen.pad.table["bets"]["Blue"] == {"chips": 3, "side": "B"}
        assert (holdings(screen.pad)[0], screen.pad.table["answer"]) == ((4, 2), "A")


@piloted
async def test_a_whole_match_by_mouse_alone(home):
    async with playing(home, GAME, TWO) as screen:
        await screen.click(" 3  wheels")
        await screen.click(" 0  wheels")
        for _ in range(3):
            await click_in_row(screen, "● Red", " 3 ", nth=1 if screen.pad.totals[0] == 3 else 0)
            await click_in_row(screen, "▲ Blue", " 1 ", nth=1)
            await screen.click("A has more")
            for _ in TWO:
                await screen.click(" 3  wheels" if "Red: draw" in screen.text else " 0  wheels")
        assert (screen.pad.totals, screen.pad.winners) == ((12, 0), ("Red",))


@piloted
async def test_the_light_way_by_keys_and_by_mouse(home):
    async with playing(home, GAME, TEAMS, rules=["light"], waits=0.01) as screen:
        await screen.press("2", "1", "0", "down", "down", "9", "0", "enter")
        assert (holdings(screen.pad), screen.pad.table["dealer"]) == ([(2, 1), (9, 0), (0, 3)], "Blue")
        await click_in_row(screen, "9 wheels", " · ")
        await screen.click("Next question")
        await screen.see("Blue wins")


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (200, 50)])
@piloted
async def test_four_long_names_the_top_cap_and_the_run_to_twelve_fit(home, size):
    teams = ("山田さんのチームとその仲間たち", "[bold]Al", "The Unstoppable Revolving Doors", "Di")
    async with playing(home, GAME, teams, size=size) as screen:
        hands = (f"holds {team}: 11 wheels, 4 doors" for team in teams)
        await screen.enter(*hands, *["next"] * 8, "back [bold]Al: B")
        assert "Bet up to 5 chips · 12 of a kind wins" in screen.text
        assert [screen.text.count(word) for word in (" wheels", " doors", "DEALER", "PgDn")] == [4, 4, 1, 0]
        assert "▲ [bold]Al" in screen.text


@piloted
async def test_snapshot_of_settling(home):
    async with playing(home, GAME, TEAMS) as screen:
        await screen.enter(*OPENING, "vs: A, VS 2, 01", "vs: B, VS 4, 02", *BETS, "answer: A")
        await screen.press("1")
        screen.check_snapshot("wheels-vs-doors-settling-80x24")
