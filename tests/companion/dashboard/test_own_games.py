"""The ledger, titles, teams and the quiz, by keys and by mouse."""

from tests.support.commands import printed
from tests.support.dashboard import dashboard, driving, piloted, playing
from tests.support.pace import set_pauses
from tests.support.process import companion


@piloted
async def test_the_pad_moves_on_by_itself_and_shows_each_number_once(home):
    async with playing(home, "any-game") as screen:
        assert "buzz" not in screen.text.lower()
        for figure in ("12", "3+", "7/2", "-4", "250"):
            await screen.type(figure)
        assert (screen.pad.totals, screen.pad.table["round"]) == ((262, 3.5, -4), 2)
        await screen.press("up", *"+1", "n", "backspace", "enter")
        assert (screen.pad.totals, screen.pad.table["round"]) == ((262, 4.5, -4), 2)
        await screen.pilot.resize_terminal(80, 18)  # too low for large figures
        await screen.until(lambda: screen.text.count("250") == 1)
        await screen.pilot.resize_terminal(80, 24)
        await screen.until(lambda: "250" not in screen.text)
        screen.check_snapshot("any-game-80x24")
        await screen.press("left", "delete", "u", "f")
        await screen.see("Round 2 is not closed")
        await screen.press("enter")
        await screen.see("Ben and Cy have not given points")
        await screen.press("enter")
        await screen.see("By the totals: Ana")
        await screen.type("everyone")
        await screen.see("Everyone wins")
        assert screen.pad.totals == (262, 4.5, -4)


@piloted
async def test_a_mouse_alone_makes_a_team_and_scores_it(home):
    async with playing(home, "any-game") as screen:
        await screen.click("Menu")
        for text in ("Make a team", "│ Ana", "│ Cy", "That is all", "OK (Enter)"):
            await screen.click(text)
        await screen.click(" · ")
        await screen.click(" 7 ")
        await screen.click("OK (Enter)")
        await screen.click("Finish")
        for text in ("Count it", "Yes, score anyway", "By the totals"):
            await screen.click(text)
        assert (screen.pad.totals, screen.pad.result) == ((7, 0, 7), "Ana and Cy win as a team")


@piloted
async def test_sixteen_players_fit_a_small_screen(home):
    names = [f"Kid {number}" for number in range(1, 17)]
    async with playing(home, "any-game", names) as screen:
        await screen.enter(*(f"points {name}: {number}" for number, name in enumerate(names[:15], 1)))
        screen.check_snapshot("sixteen-80x24")
        await screen.type("99")
        await screen.press("f", "enter")
        await screen.see("Kid 16 wins")


@piloted
async def test_an_earlier_title_is_offered_and_brings_its_rules(home):
    flags = ("--title=Golf Cards", "--rule=lowest-wins", "--players=Ana,Ben", "--headless")
    companion("play", "any-game", *flags, stdin="end")
    async with driving(dashboard(home)) as screen:
        await screen.click("New match")
        await screen.press(*"car")
        await screen.see("Golf Cards")
        await screen.press("enter", "f2")
        await screen.see("Golf Cards · Round 1")
        assert screen.app.screen.snapshot.game.rules == ("lowest-wins",)


@piloted
async def test_a_game_is_made_by_asking_and_played_to_its_end(home):
    async with driving(dashboard(home)) as screen:
        await screen.click("New match")
        await screen.press("up", "enter")
        await screen.type('Mum"s')
        await screen.type("a, A")
        await screen.see("is taken")
        await screen.press("backspace")
        await screen.type("b")
        await screen.press("2", "2")
        for name in ("Al", "Bo", ""):
            await screen.type(name)
        await screen.see("Fill in the pad")
        for figure in ("1", "2", "3", "", ""):
            await screen.type(figure)
        await screen.see("Bo has not given b")
        await screen.press("enter")
        assert (screen.pad.totals, screen.pad.winners) == ((4, 2), ("Bo",))
    assert printed("rules", "mum-s").startswith('Mum"s, for')


@piloted
async def test_hearts_takes_cards_or_figures_and_a_correction_must_add_up(home):
    async with playing(home, "hearts") as screen:
        await screen.press("enter")
        await screen.type("2h qs 10h")
        await screen.type("11")
        screen.check_snapshot("hearts-80x24")
        await screen.press("n")
        await screen.see("Something is amiss")
        await screen.press("enter")
        assert screen.pad.totals == (15, 11, 0)
        await screen.press("e")
        for answer in ("1", "ben", "add up", "9"):
            await screen.type(answer)
        await screen.see("must add up to 26")
        for answer in ("cy, what", "2", ""):
            await screen.type(answer)
        assert screen.pad.totals == (15, 9, 2)


@piloted
async def test_the_host_judges_by_one_key(home, monkeypatch):
    set_pauses(monkeypatch, slap=0)
    async with playing(home, "quiz", rules=["wrong-costs"], waits=0.01) as screen:
        await screen.press("o")
        await screen.type("50")
        await screen.see("BUZZER LIVE")
        await screen.press("l")
        await screen.see("is Ben right?")
        await screen.press("i")
        await screen.see("locked out")
        await screen.press("z")
        await screen.see("is Cy right?")
        await screen.press("space")
        await screen.until(lambda: screen.pad.totals == (0, -50, 50))


@piloted
async def test_a_number_typed_at_a_tick_goes_into_no_other_row(home):
    async with playing(home, "gin-rummy", ["Ana", "Ben"]) as screen:
        await screen.press("4", "enter")
        await screen.see("Ana: knocked?")


@piloted
async def test_a_deal_of_cribbage_by_keys(home):
    async with playing(home, "cribbage", ["Ana", "Ben"]) as screen:
        await screen.press("enter")
        for typed in ("5h", "3", "", "4"):
            await screen.type(typed)
        await screen.press("up", "enter")
        await screen.type("5s 5d 5c jh")
        await screen.type("2")
        screen.check_snapshot("cribbage-80x24")
        await screen.press("n")
        assert screen.pad.totals == (9, 29)


@piloted
async def test_bids_and_bags_are_on_the_tiles(home):
    async with playing(home, "spades", ["Ana", "Ben", "Cy", "Di"]) as screen:
        await screen.type("13")
        assert "bid 13 · bags 0" in screen.text
