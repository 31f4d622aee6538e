"""A reader that types, on every screen. Its keys come as a terminal sends them, many in one read."""

import asyncio
import json

from textual.events import Key

from scoring.cards import Card
from tests.support.dashboard import dashboard, driving, piloted, playing
from tests.support.process import COMMAND, companion
from tests.support.saved import save_deck, saved_deck, saved_table
from tests.support.terminal import Terminal

SHEEP, GOLD = "0563537490", "0012345678"
CARDS = Card("Sheep", "52E69621"), Card("Gold", "00BC614E")


async def tap(screen, number):
    await asyncio.sleep(0.1)  # or it would be the end of a pasted line
    for key in [*(Key(digit, digit) for digit in number), Key("enter", "\r")]:
        screen.app.post_message(key)
    await screen.settle()


@piloted
async def test_in_a_match_a_burst_is_a_tap_on_the_shared_reader_and_fills_no_cell(home):
    save_deck(home, "wheedle", CARDS)
    async with playing(home, "wheedle") as screen:
        await screen.enter("stop Ana")
        await tap(screen, SHEEP)
        await screen.until(lambda: screen.pad.as_json()["table"].get("centre") == "Sheep")
        await tap(screen, GOLD)  # the deck has it in the other byte order
        await screen.see("Gold    of 9    1 ")
        await tap(screen, "0000099999")
        await screen.see("Unknown tag 9F860100")


@piloted
async def test_a_burst_is_not_typed_into_the_entry_line_or_a_dialog(home):
    async with playing(home, "any-game") as screen:
        await screen.press("slash", *"points Ana: 4")
        await tap(screen, SHEEP)
        await screen.press("2", "enter", "escape")
        await tap(screen, SHEEP)
        assert (screen.pad.totals, "Menu" in screen.text, len(screen.app.screen_stack)) == (
            (42, 0, 0),
            True,
            3,
        )


@piloted
async def test_on_the_home_screen_its_enter_chooses_nothing(home):
    async with driving(dashboard(home)) as screen:
        await tap(screen, SHEEP)
        await screen.see("A card was tapped")
        assert "Set up buttons and readers" in screen.text


@piloted
async def test_set_up_finds_it_by_itself(home):
    async with driving(dashboard(home)) as screen:
        await screen.click("Set up buttons")
        await tap(screen, SHEEP)
        await screen.see("✓ keyboard")
    assert saved_table(home).shared_readers == ["keyboard"]


def test_enrolment_in_a_real_terminal_finds_it_by_itself(home):
    with Terminal([*COMMAND, "deck", "enrol", "wheedle"]) as terminal:
        terminal.written("Bricks, 1 of 5")
        terminal.send(f"{SHEEP}\r")
        terminal.written("Bricks, 2 of 5")
        terminal.send("04A10BC3D4E580\r\n")
        terminal.written("Bricks, 3 of 5")
        terminal.send("àà&é\"'(-è_\r")  # 0012345678 on AZERTY
        terminal.written("Bricks, 4 of 5")
    uids = [card.uid for card in saved_deck(home, "wheedle").cards]
    assert uids == ["52E69621", "04A10BC3D4E580", "4E61BC00"]
    assert saved_table(home).shared_readers == ["keyboard"]


def test_headless_takes_its_lines_as_taps_only_if_it_is_named(home):
    save_deck(home, "wheedle", CARDS)

    def answers(*flags):
        run = companion(
            "play", "wheedle", "--headless", "--players=Ana,Ben,Cy", *flags, stdin=f"stop Ana\n{SHEEP}\n"
        )
        events = map(json.loads, run.stdout.splitlines())
        return [
            (event["event"], event.get("card")) for event in events if event["event"] in ("scan", "error")
        ]

    assert (answers("--reader=keyboard"), answers()) == ([("scan", "Sheep")], [("error", None)])


def test_the_keypads_slash_opens_the_entry_line_under_the_kitty_protocol(home):
    with Terminal([*COMMAND, "play", "any-game", "--players=Ana,Ben"]) as terminal:
        terminal.written("Ben")
        terminal.send("\x1b[57410upoints Ben: 4321\r")
        terminal.written("4,?321", after="4,?321")
        terminal.send("\x03")
        assert terminal.process.wait(15) == 0
    assert json.loads(companion("export", "--format=json").stdout)["players"][1]["total"] == 4321
