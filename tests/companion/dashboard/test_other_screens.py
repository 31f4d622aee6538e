import asyncio

from serial.tools.list_ports_common import ListPortInfo

from tests.support.dashboard import dashboard, driving, piloted
from tests.support.emulated import emulated_devices
from tests.support.ports import RawPort
from tests.support.process import ROOT, companion
from tests.support.saved import saved_deck, saved_table


@piloted
async def test_from_an_empty_home_through_set_up_and_enrolment_to_a_scored_round(home, tmp_path, monkeypatch):
    with emulated_devices(tmp_path, "wheedle") as emulated, RawPort(tmp_path / "modem") as modem:
        script, attached = emulated.script, [modem.port, emulated.boards[0].port]
        monkeypatch.setattr("serial.tools.list_ports.comports", lambda: list(map(ListPortInfo, attached)))
        readers = [emulated.readers[seat].chip for seat in range(3)]

        async def tap(seat, card, then):
            readers[seat].place(card.uid)
            await screen.until(then)
            readers[seat].place(None)

        async with driving(dashboard(home, waits=0.01), (120, 36)) as screen:
            await screen.click("Set up buttons and readers")
            await screen.click("Add a port")
            await screen.click("button0", nth=0)
            attached += [device.port for device in (*emulated.boards[1:], *emulated.readers.values())]
            await screen.until(lambda: screen.text.count("no seat yet") == 6)
            for seat, board in enumerate(emulated.boards):
                await screen.see(f"Seat {seat + 1}, press your button and tap a card")
                board.push()
                await screen.see(f"Seat {seat + 1}, tap a card")
                await tap(seat, script.deck[0], lambda: "has its reader" in screen.text)
            await screen.press("enter")
            assert [seat["board_id"] for seat in saved_table(home).seats] == ["b0a4d0", "b0a4d1", "b0a4d2"]
            assert modem.received == b""  # nobody chose it

            await screen.click("Enrol a deck")
            await screen.click("Wheedle")
            await screen.see("The reader is ready.")
            await asyncio.to_thread(lambda: [reader.wait_for_polls(12) for reader in readers])
            for count, card in enumerate(script.deck, 1):
                await tap(count % 3, card, lambda count=count: f" {count} enrolled" in screen.text)
            await screen.see("The deck is complete")
            assert saved_deck(home, "wheedle").cards == script.deck
            await screen.press("enter")

            await screen.click("New match")
            await screen.press("enter")
            for name in ("Ana", "Ben", "Cy", ""):
                await screen.type(name)
            await screen.until(lambda: screen.text.count("button ✓ reader ✓") == 3)
            emulated.boards[0].push()
            await screen.see("BUZZER LIVE")
            emulated.boards[1].push()
            await screen.see("Ana: tap the centre card")
            await tap(0, script.deck[-1], lambda: screen.pad.table["centre"])
            for count, card in enumerate(script.deck[:3], 1):
                await tap(1, card, lambda count=count: screen.pad.table["hands"]["Ben"] == {"Bricks": count})
            for board in emulated.boards:
                board.push()
            await screen.see("Ben called STOP with 3 of 20 cards")
            await screen.click("Score")
            await screen.click("Yes, that is all")
            await screen.see("Round 2 of 3")
            assert screen.pad.totals == (0, 8, 0)

            readers[2].place("04FFFFFF")
            await screen.click("Enrol that tag")
            await screen.click("Sheep, in place of a lost sticker")
            await screen.see("The tag is in the deck now.")
            assert saved_deck(home, "wheedle").faces["04FFFFFF"] == "Sheep"


@piloted
async def test_a_match_is_started_by_mouse_left_and_resumed(home):
    async with driving(dashboard(home)) as screen:
        screen.check_snapshot("home-80x24")
        await screen.click("New match")
        await screen.click("Any game")
        await screen.click("Start (F2")
        await screen.see("Any game is for 1 to 16")
        screen.app.clear_notifications()
        await screen.click("pick", nth=1)
        await screen.click("Guest 2")
        await screen.click("The highest total wins")
        await screen.click("The lowest total wins")
        await screen.click("Start (F2")
        await screen.see("Write down the points")
        await screen.enter("points Guest 2: 12")
        await screen.click("Menu")
        await screen.type("leave")
        await screen.click("Resume Any game with Guest 2")
        await screen.see("Write down the points")
        assert (screen.pad.totals, screen.app.screen.snapshot.game.rules) == ((12,), ("lowest-wins",))
    assert saved_table(home).last_players == ["", "Guest 2"]


@piloted
async def test_history_shows_shares_renames_and_deletes(home, tmp_path):
    companion("import", ROOT / "tests/fixtures/records/wheedle-shared-win.match")
    async with driving(dashboard(home), (160, 60)) as screen:
        await screen.click("History and statistics")
        await screen.see("totals by round")
        await screen.click("Statistics")
        await screen.see("Head to head")
        await screen.press("escape", "b")
        await screen.click("QR code")
        await screen.see("█▀▀▀▀▀█")
        await screen.press("escape", "b")
        await screen.click("score sheet")
        await screen.see("Save as")
        await screen.press("ctrl+u")
        screen.app.focused.value = str(tmp_path / "sheet.html")
        await screen.press("enter", "n")
        assert "share the win" in (tmp_path / "sheet.html").read_text()
        await screen.see("Rename whom?")
        await screen.type("cy")
        await screen.see("from now on")
        await screen.type("Cyd")
        await screen.see("Cyd 13")
        await screen.press("d", "escape")
        assert "Cyd 13" in screen.text
        await screen.press("d", "enter")
        await screen.see("No match is stored yet.")


@piloted
async def test_a_name_given_twice_is_put_right_where_it_stands(home):
    async with driving(dashboard(home)) as screen:
        await screen.press("enter", "enter")
        for name in ("Al", "Bo", "bo", ""):
            await screen.type(name)
        await screen.see("two players are called")
        await screen.press(*"Cy", "f2")
        await screen.see("Round 1 of 3")
        await screen.until(lambda: "two players" not in screen.text)
        assert [player.name for player in screen.pad.players] == ["Al", "Bo", "Cy"]
