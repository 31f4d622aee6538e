"""Who holds which seat, through matches and restarts, and phones in a race with other devices."""

from time import perf_counter

import pytest

from companion.phones.roster import LAPSES_AFTER, Roster
from companion.table.events import Ruled
from hardware.virtual.board import VirtualBoard
from tests.support.browser import phone_table
from tests.support.pace import set_pauses
from tests.support.process import ROOT, companion


def test_the_links_come_before_ready_and_a_seat_gives_device_events(scripted):
    with phone_table("wheedle") as (table, links):
        assert [event["event"] for event in table.events][:2] == ["phones", "ready"]
        assert links["url"] != links["screen_url"]
        ben = scripted(links["url"]).sit("ben")
        assert table.expect("device", kind="phone", player="Ben")["status"] == "up"
        scripted(links["url"]).ask("sit", name="Ben")
        ben.until(lambda: ben.room["requests"] == ["Ben"])
        assert table.enter("host Cy")["code"] == "unknown-player"
        assert table.enter("host Ben")["said"] == "Ben's phone is the host's."
        ben.until(lambda: "undo" in [offer["id"] for offer in ben.table["offers"]])
        table.enter("unseat Ben")
        assert table.expect("device", kind="phone", player="Ben")["status"] == "down"
        ben.until(lambda: ben.seat is None)


def test_a_phone_follows_its_name_from_the_lobby_through_a_change_of_game(application, play, scripted):
    ana = scripted(application.phones.url)
    assert ana.ask("sit", name="  ")["refusal"]["code"] == "bad-name"
    ana.ask("sit", name=" Ana ")
    play("wheedle", ("Ben", "Cy", "ANA"))
    ana.until(lambda: ana.seat == 2)
    play("whale-tale", ("Ana", "Ben"))
    ana.until(lambda: ana.seat == 0 and ana.table["game"]["title"] == "Whale Tale")
    play("whale-tale", ("Ben", "Cy"))
    ana.until(lambda: ana.seat is None)
    ana.sit("Cy")
    assert [place["name"] for place in ana.room["places"]] == ["Ben", "Cy"]


def test_the_link_the_seats_and_the_host_outlive_a_restart(application, play, scripted):
    url = play("wheedle")
    secret = scripted(url).sit("Ben").secret
    application.phones.make_host("Ben")
    application.stop_phones()
    assert application.start_phones().url == url
    again = scripted(url, secret)
    assert (again.seat, again.room["places"][1]["host"]) == (1, True)
    assert secret not in (application.home.config / "phones.json").read_text()


def test_a_new_link_shuts_everyone_out(application, play, scripted):
    url = play("wheedle")
    ana = scripted(url).sit("Ana")
    application.phones.start_afresh()
    assert ana.until(lambda: ana.messages("bye")) == [{"type": "bye", "reason": "new-link"}]
    assert application.phones.url != url
    assert scripted(application.phones.url, ana.secret).seat is None


def test_yesterdays_seats_are_free(home):
    Roster(home, lambda: 0).give("Ana", "a phone")
    assert Roster(home, lambda: LAPSES_AFTER - 1).holder("ana") == "a phone"
    assert Roster(home, lambda: LAPSES_AFTER).holder("Ana") is None


@pytest.mark.parametrize("text", ["", "{", '{"code": "short"}', '{"port": -1}', '{"format": 2}'])
def test_a_damaged_file_only_means_scanning_again(home, text):
    home.config.mkdir()
    (home.config / "phones.json").write_text(text)
    assert len(Roster(home).saved.code) == 16


def test_the_first_stored_format_opens(home):
    home.config.mkdir()
    (home.config / "phones.json").write_bytes((ROOT / "tests/fixtures/phones-format-1.json").read_bytes())
    roster = Roster(home, lambda: 1_700_000_100)
    assert (roster.saved.port, roster.holder("Zoë")) == (7427, roster.saved.host)


def test_a_newcomers_phone_is_seated_and_survives_the_undo_of_their_joining(play, owner, scripted):
    di = scripted(play("any-game"))
    di.ask("sit", name="Di")
    for line, seat in (("join Di", 3), ("undo", None), ("redo", 3)):
        owner.enter(line)
        di.until(lambda seat=seat: di.seat == seat)
    di.until(lambda: di.table["seats"][3]["phone"] == "up")


def test_a_phone_races_a_board_by_its_finger_and_a_seat_may_have_both(scripted, tmp_path):
    with (
        VirtualBoard(tmp_path / "board", "b") as board,
        phone_table("any-game", "Ana,Ben", f"--button=Ana={board.port}") as (table, links),
    ):
        ana, ben = (scripted(links["url"]).sit(name) for name in ("Ana", "Ben"))
        ben.until(lambda: ben.pings > 8)
        board.push(0)
        ben.press(perf_counter() - 0.1)
        assert table.expect("verdict")["first"] == "Ben"
        table.enter("arm")
        pings = ana.pings
        ana.until(lambda: ana.pings > pings + 3)
        ana.press()
        assert table.expect("verdict")["first"] == "Ana"


def test_a_press_that_is_refused_says_why_on_that_phone_alone(play, scripted):
    url = play("heap-of-trouble")
    phones = [scripted(url).sit(name) for name in ("Ana", "Ben", "Cy")]
    for seat, bid in enumerate(("3 coins", "2 coins", "1 coin")):
        phones[seat].take(f"bid:{seat}", bid, "")
    ana, pings = phones[0], phones[0].pings
    ana.until(lambda: ana.pings > pings + 4)  # the pause after a reveal
    ana.press()
    ana.until(lambda: "pick" in ana.messages("news")[-1]["text"])
    assert "pick" not in phones[1].messages("news")[-1]["text"]


def test_no_verdict_is_certain_while_a_seated_phone_sleeps(play, owner, scripted):
    url = play("any-game")
    ana, ben = (scripted(url).sit(name) for name in ("Ana", "Ben"))
    ben.close()
    ana.until(lambda: ana.table["seats"][1]["phone"] == "down" and ana.pings > 7)
    ana.press()
    ruled = owner.expect(Ruled)
    assert (ruled.verdict.first, ruled.verdict.certain, ruled.unheard) == (0, False, (1,))


def test_the_command_names_a_bad_address():
    run = companion("play", "any-game", "--players", "A,B", "--headless", "--phones", "--listen", "8000")
    assert (run.returncode, "write --listen HOST:PORT" in run.stderr) == (1, True)


def test_the_doctor_names_the_causes_and_the_addresses():
    said = companion("doctor", "--seconds", "0").stdout
    assert all(words in said for words in ("guest Wi-Fi", "firewall", "VPN", "another network", "127.0.0.1"))


def test_whoever_takes_a_seat_learns_only_that_its_bid_is_in(play, owner, scripted):
    url = play("heap-of-trouble")
    ben = scripted(url).sit("Ben")
    owner.enter("bid Ana: 3, 2")
    ben.ask("stand", name="Ben")
    ben.until(lambda: ben.seat is None)
    ben.sit("Ana")
    ben.take("bid:0", "1 coin", "")
    ben.until(lambda: "your bid: 1" in str(ben.table["blocks"]))
    ben.take("undo-own", "yes")
    ben.until(lambda: "bid is in" in str(ben.table["blocks"]))
    assert "3 + 2" not in str(ben.heard)


def test_the_first_phone_is_the_host_through_a_change_of_seat_and_of_phone(play, scripted, application):
    url = play("wheedle")
    first, ben = scripted(url).sit("Ana"), scripted(url).sit("Ben")
    first.ask("stand", name="Ana")
    first.ask("sit", name="Cy")
    assert (first.room["is_host"], ben.room["is_host"]) == (True, False)
    first.close()
    new = scripted(url)
    ben.until(lambda: not ben.room["places"][2]["awake"])
    new.ask("sit", name="Cy")
    assert "refusal" in new.ask("decide", name="Cy", granted=True)
    ben.ask("decide", name="Cy", granted=True)
    new.until(lambda: new.room["is_host"])
    application.phones.make_host(None)
    assert not scripted(url).sit("Ana").room["is_host"]


def test_a_host_with_the_only_phone_gets_the_seat_back_from_a_browser_that_forgot_it(
    play, scripted, application
):
    url, watching = play("wheedle"), scripted(application.phones.screen_url)
    scripted(url).sit("Ana").close()
    watching.until(lambda: watching.room["places"][0]["held"] and not watching.room["places"][0]["awake"])
    assert scripted(url).sit("Ana").room["is_host"]


def test_another_phone_takes_over_from_a_host_who_is_gone(play, scripted, monkeypatch):
    url = play("wheedle")
    ana, ben = scripted(url).sit("Ana"), scripted(url).sit("Ben")
    assert ben.ask("make-host", name="Ben")["refusal"]["code"] == "not-allowed"
    set_pauses(monkeypatch, host_gone=-1)
    ana.close()
    ben.until(lambda: ben.room["may_take_over"])
    ben.ask("make-host", name="Ben")
    assert ben.room["is_host"]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("catalogue", {}),
        ("browse", {"what": "plays"}),
        ("start", {"table": ""}),
        ("invite", {"on": True}),
        ("unseat", {"name": "Ana"}),
        ("log-result", {"outcome": {"title": "Go", "scores": [["Ben", "1"]]}}),
    ],
)
def test_only_the_host_may_ask_for_these(play, scripted, application, kind, fields):
    url = play("wheedle")
    scripted(url).sit("Ana")
    for other in (scripted(url).sit("Ben"), scripted(application.phones.screen_url)):
        assert other.ask(kind, **fields)["refusal"]["code"] == "not-allowed"


def test_one_page_cannot_take_every_name(application, scripted):
    greedy = scripted(application.phones.url)
    assert ["refusal" in greedy.ask("sit", name=f"N{number}") for number in range(9)] == [False] * 8 + [True]
