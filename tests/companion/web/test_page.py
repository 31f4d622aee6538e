"""The page in real Chromium: seats, races, and finding the way back."""

import time

from tests.support.browser import phone_table


def test_a_race_goes_by_the_touch_and_every_phone_gives_the_verdict(phone):
    with phone_table("any-game") as (table, links):
        ana, ben = (phone(links["url"]).sit(name) for name in ("Ana", "Ben"))
        assert table.expect("device", kind="phone", player="Ben")["status"] == "up"
        assert not ana.page.evaluate("isSecureContext")
        here, there, now = ana.centre(), ben.centre(), time.time()
        ana.fingers([here], now)
        ben.fingers([there], now - 0.015)
        assert table.expect("verdict")["first"] == "Ben"
        for each in (ana, ben):
            each.see("Ben, by 1", "#buzzer")
