"""A family at one keyboard."""

from textual.events import Key

from companion.table.requests import Enter, Export, Sender
from tests.support.dashboard import dashboard, driving, piloted, playing
from tests.support.process import companion

ROUND = ("stop Ana", "centre: Wood", "hand Ana: 5 Grain, 7 Fish", "hand Ben: 4 Sheep", "score")


async def hold(screen, key, delay=0.4):
    """As a terminal sends it: once, and after a delay 45 times more."""
    start = Key(key, None).time
    for offset in (0, *(delay + 0.03 * repeat for repeat in range(45))):
        event = Key(key, None)
        event.time = start + offset
        screen.app.post_message(event)
    await screen.settle()


@piloted
async def test_a_held_undo_is_one_undo_and_going_back_past_a_scored_round_asks(home):
    async with playing(home, "wheedle") as screen:
        await screen.enter(*ROUND, *ROUND, "stop Cy", "centre: Gold")
        await hold(screen, "u", delay=0.03)
        assert (screen.pad.table["stop"], screen.pad.table["centre"]) == ("Cy", None)
        await screen.enter("undo")
        await screen.click("Undo")
        await screen.see("Ana: 58 → 29")
        await screen.press("enter")
        await screen.enter("hand Cy: Gold")
        await screen.press("r")
        await screen.click("Ana 58, Ben 8, Cy 0", nth=0)
        assert (screen.pad.totals, screen.pad.table["centre"]) == ((58, 8, 0), "Gold")


@piloted
async def test_a_held_digit_fills_one_cell(home):
    async with playing(home, "wheedle") as screen:
        await screen.enter("stop", "centre: Wood", "hand Ben: 5 Bricks, 5 Grain")
        await hold(screen, "0")
        assert screen.pad.table["hands"]["Ben"] == {"Bricks": 5, "Grain": 5}


@piloted
async def test_while_the_buzzer_is_live_no_stray_key_changes_the_match(home):
    async with playing(home, "whale-tale") as screen:
        await screen.press("space", "f", "u", "w", "space")
        assert "Press Space again" in screen.text
        assert companion("export").stderr == "There is no stored match yet\n"
        await screen.press("f", "f")
        assert screen.pad.table["flukes"] == 1


@piloted
async def test_an_open_dialog_shows_that_the_seat_keys_are_off(home):
    async with playing(home, "whale-tale") as screen:
        await screen.press("c")
        assert ("seat keys are off" in screen.text, "BUZZER LIVE" in screen.text) == (True, False)
        await screen.press("escape")
        await screen.see("BUZZER LIVE")


@piloted
async def test_a_row_is_retyped_and_enter_after_a_full_row_skips_nothing(home):
    async with playing(home, "wheedle", ("Ana", "Ben", "Cy", "Di")) as screen:
        await screen.enter("stop", "centre: Gold")
        await screen.press(*"0005", "enter", *"0230", *["down"] * 3, *"1060", "up", *"1600")
        assert screen.pad.table["hands"] == {
            "Ana": {"Piglets": 1},
            "Ben": {"Grain": 2, "Piglets": 6},
            "Cy": {"Grain": 3},
            "Di": {"Bricks": 5},
        }
        assert "43 cards not accounted for" in screen.text


@piloted
async def test_a_four_player_round_of_figures_takes_at_most_sixteen_keys(home):
    async with playing(home, "wheedle", ("Ana", "Ben", "Cy", "Di")) as screen:
        assert "deal 15 each" in screen.text
        await screen.press("enter", "l")
        await screen.see("enter points")
        await screen.press("i")
        for figure in ("21", "14", "-5", "30"):
            await screen.type(figure)
        assert (screen.pad.totals, screen.pad.table["round"]) == ((21, 14, -5, 30), 2)
        assert screen.keys_pressed <= 16


@piloted
async def test_one_picker_goes_round_the_table_and_twenty_lays_take_few_keys(home):
    flukes = (
        ("h252p", "3c", "k", "f42"),
        ("s30sh", "2b", "m15", "2se"),
        ("p", "g31", "2k", "sq"),
        ("2sh", "bl55", "r22", "c"),
        ("p", "b", "2sq", "se"),
    )
    async with playing(home, "whale-tale", ("Ana", "Ben", "Cy", "Di")) as screen:
        for lays in flukes:
            await screen.enter("fluke")
            await screen.press("1")
            for lay in lays:
                await screen.type(lay)
        assert (screen.pad.totals, "Game over!" in screen.text) == ((110, 136, 72, 77), True)
        assert screen.keys_pressed <= 82


@piloted
async def test_a_wrong_digit_or_a_second_enter_bids_nothing(home):
    async with playing(home, "heap-of-trouble") as screen:
        await screen.press("4")
        assert "Ana's bid starts again" in screen.text
        await screen.press("enter", "3", "enter", "enter")
        assert (screen.pad.table["ready"], "Ben's bid is not keyed in" in screen.text) == (["Ana"], True)


@piloted
async def test_a_click_on_the_pad_opens_the_hand_as_it_was_entered(home):
    async with playing(home, "wheedle") as screen:
        await screen.enter(*ROUND, *ROUND, "end")
        await screen.click("4 Sheep", nth=0)
        await screen.see("4 × Sheep")
        await screen.type("3sh")
        await screen.see("Ben: 8 → 18")
        await screen.press("enter")
        assert (screen.pad.totals, screen.pad.finished) == ((58, 18, 0), True)


@piloted
async def test_the_rules_in_force_are_on_screen_and_the_win_is_taken_from_its_latest_holder(home):
    rules = ["kingmaker", "loose-tails", "monopoly", "wild-bowhead"]
    async with playing(home, "whale-tale", rules=rules, waits=10) as screen:
        assert "kingmaker, loose tails, monopoly, wild bowhead" in screen.text
        for key in "alz":
            await screen.press(key)
            await screen.see("BREACH! ")
        await screen.enter("pass-win", "pass-win")
        assert "Cy takes the win from Ben" in screen.text


@piloted
async def test_the_end_shows_everyones_lines_with_the_points_first(home):
    names = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Gus")
    herds = ("Bird", "Crab", "Krill", "Penguin", "Seal", "Shark", "Squid")
    async with playing(home, "whale-tale", names) as screen:
        await screen.enter(*(f"lay {name}: 2 {herd}" for name, herd in zip(names, herds, strict=True)), "end")
        assert all(f"+10 2 {herd}" in screen.text for herd in herds)
        assert "round 1" not in screen.text


@piloted
async def test_a_move_from_elsewhere_never_joins_two_figures(home):
    async with playing(home, "any-game", waits=10) as screen:
        match, other = screen.app.screen, screen.app.application.table.subscribe(Sender("another hand"))
        other.listen(lambda _: None)
        match.post_message(Key("1", "1"))  # it is read before the move, and drawn after it
        other.submit(Enter("points Cy: 7")).result(15)
        match.subscription.submit(Export("record")).result(15)
        await screen.settle()
        await screen.type("3")
        await screen.type("14")
        assert screen.pad.totals == (13, 14, 7)


@piloted
async def test_a_stray_key_within_a_number_is_refused_with_it(home):
    async with playing(home, "any-game") as screen:
        for slip in (("1", "o"), ("1", "space", "2")):
            await screen.press(*slip, "enter")
            assert screen.pad.totals == (0, 0, 0)
        await screen.press("1", "space", "plus", "space", "2", "enter")
        assert screen.pad.totals == (3, 0, 0)


@piloted
async def test_after_a_resume_counting_goes_on_below_what_is_counted(home):
    begun = "stop Ana\ncentre: Wood\nhand Ana: 1 Bricks\nhand Ben: 2 Bricks"
    companion("play", "wheedle", "--players=Ana,Ben,Cy", "--headless", stdin=begun)
    async with driving(dashboard(home)) as screen:
        await screen.click("Resume")
        await screen.see("Grain")
        await screen.press("2")
        hands = screen.pad.table["hands"]
        assert (hands["Ana"], hands["Ben"]) == ({"Bricks": 1, "Grain": 2}, {"Bricks": 2})
