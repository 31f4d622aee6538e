"""The page in real Chromium: seats, races, and finding the way back."""

import time
from concurrent.futures import Future
from queue import SimpleQueue

from companion.web.status import NextMatch
from scoring.notation import write_items
from tests.support.browser import AXE, SMALL, TABLET, phone_table
from tests.support.needs import need
from tests.support.phone_games import race, share
from tests.support.relay import Relay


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


def test_the_lobby_offers_free_seats_and_names_stay_text(phone):
    need(AXE.is_file(), "axe-core, from 'make lint-page'")
    name = "<img src=x onerror=alert(1)> & 'a very long name indeed'"
    with phone_table("any-game", write_items([name, "Ben", "Cy"])) as (_, links):
        first, second = phone(links["url"], SMALL), phone(links["url"], SMALL, dark=True)
        second.button(name).wait_for()
        second.inspect()
        first.sit(name).inspect()
        second.button(name).wait_for(state="detached")
        assert second.page.locator(".seat-button bdi").all_inner_texts() == ["Ben", "Cy"]
        assert first.page.locator("img").count() == 0
        first.touch("Menu")
        first.inspect()
        first.touch("The rules")
        first.inspect()


def test_a_name_is_typed_before_the_match_and_the_phone_follows_it(phone, application, play):
    zoe = phone(application.phones.url)
    zoe.page.get_by_label("Your name").fill(" Zoë ")
    zoe.touch("Join")
    zoe.see("You are in!")
    zoe.inspect()
    play("wheedle", ("Ana", "Zoë", "Cy"))
    zoe.see("Zoë", ".tile.own")


def test_a_seat_is_back_after_a_reload_a_lock_a_dead_line_and_a_restart(phone, application, play):
    with Relay(play("any-game")) as wifi:
        ana = phone(wifi.url).sit("Ana")

        def writes(digit):
            ana.page.locator(".cell.touch").last.tap()
            ana.touch(digit, "OK")
            ana.see(digit, ".tile.own strong")

        ana.page.reload()
        writes("1")
        ana.lock(True)
        ana.lock(False)
        writes("2")
        wifi.kill_silently()
        writes("3")
        application.stop_phones()
        ana.page.wait_for_selector(".offline")
        application.start_phones()
        ana.page.wait_for_selector(".offline", state="detached")
        writes("4")


def test_where_sockets_stall_the_page_races_over_plain_requests(phone):
    with phone_table("snap") as (table, links), Relay(links["url"]) as network:
        network.stalls_sockets = True
        race(phone(network.url).sit("Cy"))
        assert table.expect("verdict")["first"] == "Cy"


def test_a_second_tab_takes_over_and_the_first_can_take_it_back(phone, play):
    ana = phone(play("wheedle")).sit("Ana")
    tab = ana.context.new_page()
    tab.goto(ana.url)
    tab.wait_for_selector("#buzzer")
    ana.touch("Play here")
    ana.page.wait_for_selector("#buzzer")
    tab.get_by_text("open in another tab").wait_for()


def test_a_slap_neither_zooms_nor_scrolls_nor_selects_and_is_felt(phone):
    spy = "window.shakes = []; navigator.vibrate = (pattern) => shakes.push(pattern)"
    with phone_table("snap") as (table, links):
        ana = phone(links["url"], SMALL, before=spy).sit("Ana")
        ana.wait_for_button()
        x, y = ana.centre().values()
        ana.fingers([{"x": x - 10, "y": y}, {"x": x + 10, "y": y}])
        for spread in (40, 80, 120):
            ana.fingers([{"x": x - spread, "y": y - spread / 2}, {"x": x + spread, "y": y}], kind="touchMove")
        ana.fingers([])
        ana.page.dblclick("#buzzer")
        assert table.expect("touch")["player"] == "Ana"
        assert ana.page.evaluate("[visualViewport.scale, scrollY, String(getSelection())]") == [1, 0, ""]
        assert ana.page.evaluate("shakes.length") > 0


def test_ones_own_entry_is_taken_back_and_no_other(phone, play):
    url = play("any-game")
    ana, ben = (phone(url).sit(name) for name in ("Ana", "Ben"))
    for each, keys in ((ana, "3+4"), (ben, "5")):
        each.page.locator(".cell.touch").tap()
        each.touch(*keys, "OK")
        each.see(str(sum(map(int, keys.split("+")))), ".tile.own strong")
    ana.touch("Undo", "Take it back")
    ben.see("0", ".tile:first-child strong")
    assert ben.page.locator(".tile strong").all_inner_texts() == ["0", "5", "0"]


def test_a_tablet_takes_several_fingers_at_once_each_at_its_own_edge(phone):
    with phone_table("snap", "Ana,Ben,Cy,Di") as (table, links):
        tablet = share(phone(links["url"], TABLET), ("Ana", "Ben", "Cy", "Di"))
        tablet.inspect()
        ben, cy, di = (tablet.centre(f".edge.{edge} .buzzer") for edge in ("left", "top", "right"))
        assert (ben["x"] < cy["x"] < di["x"], cy["y"] < ben["y"] < tablet.centre()["y"]) == (True, True)
        now = time.time()
        for down, at in (([cy], now), ([cy, di], now + 0.001), ([cy, di, ben], now + 0.002)):
            tablet.fingers(down, at)
        assert table.expect("verdict")["first"] == "Cy"
        for name in ("Cy", "Di", "Ben"):
            table.expect("touch", player=name, kind="press")


def test_a_bid_leaves_a_shared_screen_once_it_is_in(phone, play):
    tablet = share(phone(play("heap-of-trouble"), TABLET), ("Ana", "Ben"))
    tablet.page.tap("#buzzer-1")
    tablet.touch("3 coins", "Bid")
    tablet.see("bid is in", ".middle")
    assert "3" not in tablet.text
    tablet.page.tap("#buzzer-1")
    tablet.see("Ben", ".tile.own")
    assert "your bid" not in tablet.text


def test_the_host_plays_again_or_picks_another_game(phone, application, play):
    def start(wanted):
        wishes.put(wanted)
        done = Future()
        done.set_result(None)
        return done

    wishes, ana = SimpleQueue(), phone(play("any-game")).sit("Ana")
    application.phones.watch(lambda: None, start)
    application.phones.make_host("Ana")
    ana.touch("Menu", "Finish the match as it stands", "Finish", "Play again")
    assert wishes.get(timeout=15) == NextMatch(None, ())
    ana.touch("Another game")
    ana.page.get_by_role("button", name="Whale Tale").tap()
    ana.page.get_by_role("checkbox", name="Ben").tap()
    ana.inspect()
    ana.touch("Start")
    assert wishes.get(timeout=15) == NextMatch("whale-tale", ("Ana", "Cy"))
