from tests.support.dashboard import piloted, playing
from tests.support.pace import set_pauses

FOUR = ("Ana", "Ben", "Cy", "Di")


@piloted
async def test_a_whole_match_by_keys_alone(home, monkeypatch):
    set_pauses(monkeypatch, slap=0)
    async with playing(home, "wheedle", waits=0.01) as screen:
        for seat_key in "lza":
            await screen.press("enter", seat_key)
            await screen.see("Pick the centre card's good")
            await screen.press("9", "3", "enter", "0", "5", "n")  # Gold; Ana has 3 Bricks, Ben 5 Grain
            await screen.see("Cy has not handed in")
            await screen.press("enter")
            await screen.see("called STOP, so every card")
            await screen.press("enter")
        await screen.see("Ben wins")
        assert screen.pad.totals == (14, 35, 0)
        await screen.press("u", "enter")
        await screen.see("Round 3 of 3")


@piloted
async def test_the_worst_four_player_round_takes_forty_keystrokes(home):
    """Every good has its majority in the last column, so no row can be cut short."""
    keys = ["4"] + [key for count in "334455578" for key in ("0", "0", "0", count)] + ["enter"]
    async with playing(home, "wheedle", FOUR) as screen:
        await screen.press("a")
        await screen.see("BUZZER LIVE")
        await screen.press("m")
        await screen.see("Pick the centre card's good")
        await screen.press(*keys)
        assert screen.pad.totals == (0, 0, 0, 5 + 3 + 3 + 4 - 4 + 5 + 5 + 5 + 7 + 8)
        assert screen.keys_pressed <= 40


@piloted
async def test_a_round_by_mouse_alone(home):
    async with playing(home, "wheedle") as screen:
        await screen.click("The centre card is turned")
        await screen.click("▲ Ben", nth=0)
        await screen.click(" Gold")
        await screen.click(" · ", nth=-3)  # Ana's Coffee
        await screen.click(" 7 ")
        await screen.click("Score")
        await screen.click("Yes, score anyway")
        await screen.click("Yes, that is all")
        assert screen.pad.totals == (14, 0, 0)
        await screen.click("Undo")
        await screen.click("Yes, go back")
        assert screen.pad.totals == (0, 0, 0)


@piloted
async def test_snapshot_of_the_count(home):
    async with playing(home, "wheedle", FOUR) as screen:
        await screen.enter(
            "stop Ben", "centre: Wood", "hand Ana: 5 Grain, 2 Wood", "hand Ben: 4 Sheep, 9 Gold"
        )
        screen.check_snapshot("wheedle-counting-80x24")
