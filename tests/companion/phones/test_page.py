"""The page in real Chromium: seats, races, hosts, and finding the way back."""

import re
import time

import pytest

from companion.table.events import Ruled, Touched
from tests.support.browser import AXE, SIDEWAYS, SMALL, TABLET, TELEVISION, phone_table
from tests.support.needs import need
from tests.support.phone_games import race, share
from tests.support.process import ROOT
from tests.support.relay import Relay


def test_a_race_goes_by_the_touch_and_every_phone_gives_the_verdict(phone):
    with phone_table("any-game") as (table, links):
        ana, ben = (phone(links["url"]).sit(name) for name in ("Ana", "Ben"))
        assert table.expect("device", kind="phone", player="Ben")["status"] == "up"
        assert not ana.page.evaluate("isSecureContext")
        here, there, now = ana.centre(), ben.centre(), time.time()
        ana.fingers([here], now)
        ben.fingers([there], now - 0.015)
        verdict = table.expect("verdict")
        second = verdict["presses"][1]
        assert (verdict["first"], abs(second["behind_ms"] - 15) <= second["error_ms"]) == ("Ben", True)
        for each in (ana, ben):
            each.fingers([])
            each.see("You were first!" if each is ben else "Ben was first")
            each.button("1: +").wait_for()  # the pad stays
            each.touch("How close?")
            each.see(f"Ben, by {second['behind_ms']:.1f}"[:-1])


def test_the_lobby_offers_free_seats_each_in_its_place_and_names_stay_text(phone, play):
    need(AXE.is_file(), "axe-core, from 'make lint-page'")
    name = "<img src=x onerror=alert(1)> & 'a very long name indeed'"
    url = play("any-game", (name, "Ben", "Cy"))
    first, second = phone(url, SMALL), phone(url, SMALL, dark=True)
    place = second.button("Ben").bounding_box()
    first.sit(name).inspect()
    second.button(name).wait_for(state="detached")
    assert second.page.locator("button.seat-button bdi").all_inner_texts() == ["Ben", "Cy"]
    assert second.button("Ben").bounding_box() == place
    second.inspect()
    assert first.page.locator("img").count() == 0
    first.touch("Menu")
    first.inspect()
    first.touch("The rules")
    first.inspect()


def test_a_name_is_typed_before_the_match_and_the_most_players_fit_every_screen(phone, application, play):
    zoe, screen = phone(application.phones.url, SMALL), phone(application.phones.screen_url, TELEVISION)
    zoe.page.get_by_label("Your name").fill(" Zoë ")
    zoe.touch("Join")
    zoe.see("You are in!")
    zoe.inspect()
    play("any-game", ("Zoë", *(f"Player {number}" for number in range(2, 17))))
    zoe.see("Zoë", ".tile.own")
    zoe.inspect(with_axe=False)
    zoe.resize(SIDEWAYS)
    zoe.inspect(with_axe=False)
    screen.see("Player 16", ".ledger")
    screen.inspect(with_axe=False)
    cut = "names => names.filter((name) => name.scrollWidth > name.clientWidth).length"
    assert screen.page.locator(".tile bdi").evaluate_all(cut) == 0


def test_a_seat_is_back_after_a_reload_a_lock_a_dead_line_and_a_restart(phone, application, play):
    with Relay(play("any-game")) as wifi:
        ana = phone(wifi.url).sit("Ana")

        def writes(digit):
            ana.page.locator(".cell.touch").last.tap()
            ana.touch(digit, "OK")
            ana.see(digit, ".tile.own strong")

        ana.page.reload()
        ana.see("Ana", ".tile.own")
        ana.lock(True)
        ana.lock(False)
        writes("1")
        wifi.kill_silently()
        writes("2")
        application.stop_phones()
        ana.page.wait_for_selector(".offline", state="attached")
        application.start_phones()
        ana.page.wait_for_selector(".offline", state="detached")
        writes("3")


def test_where_sockets_stall_the_page_races_over_plain_requests(phone, play, owner):
    with Relay(play("snap")) as network:
        network.stalls_sockets = True
        race(cy := phone(network.url).sit("Cy"))
        assert owner.expect(Ruled).verdict.first == 2
        sockets = []
        cy.page.on("websocket", sockets.append)
        cy.page.reload()
        cy.wait_for_button()
        assert sockets == []


def test_a_second_tab_takes_over_and_the_first_can_take_it_back(phone, play):
    ana = phone(play("wheedle")).sit("Ana")
    tab = ana.context.new_page()
    tab.goto(ana.url)
    tab.wait_for_selector(".seat")
    ana.touch("Play here")
    ana.page.wait_for_selector(".seat")
    tab.get_by_text("open in another tab").wait_for()
    tab.close()


def test_a_slap_neither_zooms_nor_scrolls_nor_selects_and_is_felt(phone, play, owner):
    ana = phone(play("snap"), SMALL, media=True).sit("Ana")
    ana.page.evaluate("window.shakes = []; navigator.vibrate = (pattern) => shakes.push(pattern); 0")
    ana.wait_for_button()
    x, y = ana.centre().values()
    ana.fingers([{"x": x - 10, "y": y}, {"x": x + 10, "y": y}])
    for spread in (40, 80, 120):
        ana.fingers([{"x": x - spread, "y": y - spread / 2}, {"x": x + spread, "y": y}], kind="touchMove")
    ana.fingers([])
    ana.page.dblclick("#buzzer")
    assert owner.expect(Touched).seat == 0
    assert ana.page.evaluate("[visualViewport.scale, scrollY, String(getSelection())]") == [1, 0, ""]
    assert ana.page.evaluate("shakes.length") > 0
    ana.page.wait_for_function("() => document.querySelector('video').currentTime > 0")


def test_ones_own_entry_is_taken_back_and_no_other(phone, play, owner):
    ana = phone(play("any-game")).sit("Ana")
    ana.page.locator(".cell.touch").tap()
    ana.touch("7", "OK")
    ana.see("7", ".tile.own strong")
    owner.enter("points Ben: 5")
    ana.touch("Undo", "Yes, take it back")
    ana.see("0", ".tile.own strong")
    assert ana.totals == ["0", "5", "0"]


def test_a_tablet_takes_several_fingers_at_once_each_at_its_own_edge(phone, play, owner):
    url = play("snap", ("Ana", "Ben", "Cy", "Di"))
    tablet = share(phone(url, TABLET), ("Ana", "Ben", "Cy", "Di"))
    tablet.inspect()
    ben, cy, di = (tablet.centre(f".edge.{edge} .buzzer") for edge in ("left", "top", "right"))
    assert (ben["x"] < cy["x"] < di["x"], cy["y"] < ben["y"] < tablet.centre()["y"]) == (True, True)
    now = time.time()
    for down, at in (([cy], now), ([cy, di], now + 0.001), ([cy, di, ben], now + 0.002)):
        tablet.fingers(down, at)
    tablet.fingers([])
    pressed, first = [], None
    while len(pressed) < 3 or first is None:
        match owner.expect(Touched | Ruled):
            case Touched(seat, "press"):
                pressed.append(seat)
            case Ruled(verdict):
                first = verdict.first
    assert (first, pressed) == (2, [2, 3, 1])


def test_a_bid_leaves_a_shared_screen_once_it_is_in(phone, play):
    tablet = share(phone(play("heap-of-trouble"), TABLET), ("Ana", "Ben"))
    tablet.page.tap("#buzzer-1")
    tablet.touch("3 coins", "Bid")
    tablet.see("bid is in", ".middle")
    assert "3" not in tablet.text
    tablet.page.tap("#buzzer-1")
    tablet.see("Ben", ".tile.own")
    assert "your bid" not in tablet.text.replace("Photograph your bid", "")


def test_a_bid_in_the_making_is_in_sight_on_the_smallest_phone(phone, play):
    ana = phone(play("heap-of-trouble"), SMALL).sit("Ana")
    ana.touch("1 coin")
    table = ana.page.locator(".content").bounding_box()
    for name in ("Remove 1 coin", "Bid"):
        box = ana.button(name).bounding_box()
        assert box["y"] + box["height"] <= table["y"] + table["height"]


@pytest.fixture
def host(application, phone):
    """The host's phone, under a name that does not play."""
    host = phone(application.phones.url)
    host.page.get_by_label("Your name").fill("Host")
    host.touch("Join")
    host.see("You are in!")
    application.phones.make_host("Host")
    return host


def test_a_host_with_no_seat_runs_a_quiz_from_a_phone(phone, scripted, play, host):
    url = play("quiz")
    ana, ben = phone(url).sit("Ana"), scripted(url).sit("Ben")
    host.touch("Open one with another worth")
    host.type("200")
    race(ana)
    host.see("is Ana right?")
    assert ana.button("Right").count() == 0
    host.touch("Wrong")
    ben.until(lambda: ben.table["race"]["armed"])
    pings = ben.pings
    ben.until(lambda: ben.pings > pings + 1)  # no false start
    ben.press()
    host.see("is Ben right?")
    host.touch("Right")
    host.see("Open a question, and then")
    assert host.totals == ["0", "200", "0"]


def test_a_tablet_goes_back_to_its_middle_after_a_deed(phone, play):
    tablet = share(phone(play("whale-tale"), TABLET), ("Ana", "Ben", "Cy"))
    tablet.touch("More for Ben", "Play an action card", "Study")
    tablet.page.wait_for_selector(".tablet.racing")


def test_the_rules_keep_their_tables_and_large_text_fits(phone, play):
    ana = phone(play("wheedle")).sit("Ana")
    ana.page.evaluate("document.documentElement.style.fontSize = '150%'")
    ana.inspect(with_axe=False)
    ana.touch("Menu", "The rules")
    assert ana.page.locator(".rule-row").nth(1).inner_text().split("\n") == ["all of a good", "2 a card"]


def test_the_big_screens_styles_use_nothing_that_an_old_television_lacks():
    page = ROOT / "companion/phones/page"
    styles = re.findall(r'href="(\w+\.css)"', (page / "screen.html").read_text())
    assert {name: "inset:" in (page / name).read_text() for name in styles} == dict.fromkeys(
        ["base.css", "blocks.css", "screen.css"], False
    )
    assert not re.search(
        r"\b(min|max|clamp)\(|:(has|is|where)\(| gap:|-(inline|block)\b", (page / "screen.css").read_text()
    )
