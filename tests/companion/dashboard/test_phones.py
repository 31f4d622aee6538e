"""The dashboard's part in the phones: the switch, the code, seats, the host, and what to try."""

import asyncio

import pytest

from companion.application import Application
from companion.qr_codes import qr_rows
from companion.table.requests import Options
from tests.support.dashboard import dashboard, dashboard_of, driving, piloted
from tests.support.pace import set_pauses
from tests.support.saved import read_json, write_json
from tests.support.scripted_phone import scripted_phones
from tests.support.tables import open_match


@pytest.fixture
def scripted():
    with scripted_phones() as open_phone:
        yield open_phone


def with_phones(home, players=("Ana", "Ben")):
    application = Application(home, Options(keys=True))
    application.start_phones()
    open_match(application, "any-game", players)
    return driving(dashboard_of(application))


@piloted
async def test_the_switch_asks_first_and_is_remembered(home):
    async with driving(dashboard(home)) as screen:
        await screen.click("Phones: off")
        assert screen.app.application.phones is None
        await screen.press("enter")
        await screen.see("Big screen")
    async with driving(dashboard(home)) as screen:
        await screen.click("Phones: on")
        await screen.click("Turn phones off")
        await screen.see("Phones: off")
        assert (screen.app.application.phones, read_json(home.preferences)["phones_at"]) == (None, "")


@piloted
async def test_the_code_fits_80_by_24_and_makes_way_once_everyone_is_seated(home, scripted):
    async with with_phones(home) as screen:
        phones = screen.app.application.phones
        await screen.see(phones.url)
        longest = qr_rows("http://192.168.100.200:65535/aaaabbbbccccdddd/")
        assert len(longest) == len(qr_rows(phones.url))
        assert all(row in screen.text for row in map(str.rstrip, qr_rows(phones.url)))
        assert phones.screen_url in screen.text
        scripted(phones.url).sit("Ana")
        await screen.see("✓ seated")
        scripted(phones.url).sit("Ben")
        await screen.see("p✓")


@piloted
async def test_with_no_phone_the_likely_causes_are_named(home, monkeypatch):
    set_pauses(monkeypatch, no_phone=0.01)
    async with with_phones(home) as screen:
        await screen.see("No phone has got through")
        assert all(
            words in screen.text for words in ("another network", "guest", "firewall", "VPN", "Big screen")
        )
        await screen.click("Try another address")
        await screen.see("127.0.0.1 (this computer only)")


@piloted
async def test_a_taken_seat_changes_hands_only_with_a_yes(home, scripted):
    async with with_phones(home) as screen:
        url = screen.app.application.phones.url
        await screen.press("escape")
        old, new = scripted(url).sit("Ana"), scripted(url)
        for key, holder, other in (("escape", old, new), ("enter", new, old)):
            new.ask("sit", name="Ana")
            await screen.see("asks for Ana's seat")
            assert (old.seat, new.seat) == (0, None)
            await screen.press("f3")
            await screen.see("Hand the seat over")
            await screen.press(key)
            new.until(lambda: new.room["asked_for"] is None)
            other.until(lambda other=other: other.seat is None)
            assert holder.seat == 0
            await screen.press("escape")


@piloted
async def test_the_host_starts_the_next_match_and_a_phone_can_be_unseated(home, scripted):
    async with with_phones(home) as screen:
        url = screen.app.application.phones.url
        ana, cy = scripted(url).sit("Ana"), scripted(url)
        cy.ask("sit", name="Cy")
        await screen.see("· host")

        def start(**wanted):
            return asyncio.to_thread(ana.ask, "start", table=ana.room["table"], **wanted)

        assert "is for 3" in (await start(game="wheedle", players=["Ana", "Ben"]))["refusal"]["message"]
        assert "refusal" not in await start(game="wheedle", players=["Ana", "Ben", "Cy"])
        await screen.see("Round 1 of 3")
        assert cy.until(lambda: cy.seat) == 2
        first = ana.room["table"]
        assert "refusal" not in await start()
        ana.until(lambda: ana.room["table"] != first and ana.seat == 0)
        await screen.settle()
        await screen.press("f3")
        await screen.click("✓ seated")
        await screen.click("Unseat it")
        cy.until(lambda: cy.seat is None)


@piloted
async def test_a_name_that_is_typed_on_a_phone_takes_a_seat_in_the_new_match(home, scripted):
    write_json(home.preferences, phones_at="127.0.0.1")
    async with driving(dashboard(home)) as screen:
        await screen.click("New match")
        await screen.click("Wheedle")
        scripted(screen.app.application.phones.url).ask("sit", name="[b]Zoë")
        await screen.see("[b]Zoë")


@piloted
async def test_every_phone_that_is_away_is_named(home, scripted):
    async with with_phones(home, ("Ana", "Ben", "Cy")) as screen:
        url = screen.app.application.phones.url
        phones = {
            name: scripted(url, secret=f"{name}-secret".ljust(32, "0")) for name in ("Ana", "Ben", "Cy")
        }
        for name, phone in phones.items():
            phone.sit(name)
        await screen.until(lambda: url not in screen.text)
        for name, phone in phones.items():
            phone.close()
            await screen.see(f"{name}'s phone is down")
        await screen.see("Also down: Ana's and")
        scripted(url, secret="Ben-secret".ljust(32, "0"))
        await screen.see("Ben's phone works. Still down: Ana's and Cy's.")


@piloted
async def test_phones_stay_off_on_another_network(home):
    write_json(home.preferences, phones_at="192.168.1.0/24 aa:aa:aa:aa:aa:aa")
    async with driving(dashboard(home)) as screen:
        await screen.see("Phones: off")
