"""What the server refuses, and that a bad client harms only itself."""

import http.client
import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from time import perf_counter
from urllib.parse import urlsplit

import aiohttp
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.application import Application
from companion.home import Home
from companion.phones import limits
from companion.phones.messages import read_messages
from companion.table.requests import Options
from tests.support.process import ROOT, Headless


def fetch(url, path="", method="GET", body=None, **headers):
    link = urlsplit(url)
    with closing(http.client.HTTPConnection("127.0.0.1", link.port, timeout=15)) as connection:
        connection.request(method, path if path.startswith("/") else link.path + path, body, headers)
        response = connection.getresponse()
        response.body = response.read()
        return response


@pytest.fixture(scope="module")
def link(tmp_path_factory):
    """For requests that change nothing."""
    application = Application(Home.at(tmp_path_factory.mktemp("home")), Options(), listen="127.0.0.1:0")
    yield application.start_phones().url
    application.stop_phones()


def test_with_phones_off_no_socket_is_open_and_no_server_is_imported():
    with Headless("play", "wheedle", "--players", "Ana,Ben,Cy") as table:
        table.expect("ready")
        assert psutil.Process(table.process.pid).net_connections() == []
        assert table.all("phones") == []
    check = "import sys, companion.cli.play, companion.dashboard.app; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", check], cwd=ROOT, capture_output=True, text=True).stdout
    assert "textual" in modules.split()
    assert {"aiohttp", "psutil", "segno"}.isdisjoint(modules.split())


@pytest.mark.parametrize(
    "path", ["/", "/main.js", "/aaaaaaaaaaaaaaaa/", "/aaaaaaaaaaaaaaaa/socket", "/%ff%00/"]
)
def test_without_the_code_nothing_is_served(link, path):
    response = fetch(link, path)
    assert (response.status, b"Scan the code" in response.body) == (404, True)


@pytest.mark.parametrize("path", ["../server.py", "..%2fserver.py", "%2e%2e/%2e%2e/home.py", "page/main.js"])
def test_no_request_names_a_file(link, path):
    assert fetch(link, path).status == 404


def test_the_page_comes_under_a_strict_policy_however_its_link_is_typed(play):
    url = play("wheedle")
    policy = fetch(url).getheader("Content-Security-Policy")
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in policy
    assert fetch(url, urlsplit(url).path.upper()).status == 200
    assert fetch(url, urlsplit(url).path.rstrip("/")).getheader("Location") == urlsplit(url).path


@pytest.mark.parametrize(
    "headers",
    [{"Host": "other.example"}, {"Host": "[["}, {"Origin": "http://other.example"}, {"Origin": "null"}],
)
@pytest.mark.parametrize(("method", "path"), [("GET", ""), ("GET", "socket"), ("POST", "line")])
def test_another_sites_page_is_refused_even_with_the_code(link, headers, method, path):
    assert fetch(link, path, method, **headers).status == 403


def test_guesses_are_slowed_and_a_seated_phone_plays_on(play, scripted):
    url = play("wheedle")
    ana, start = scripted(url).sit("Ana"), perf_counter()
    with ThreadPoolExecutor(80) as pool:
        statuses = list(pool.map(lambda number: fetch(url, f"/guess{number}/").status, range(80)))
    assert set(statuses) == {404, 429}
    assert perf_counter() - start >= limits.GUESS_DELAY
    assert "refusal" not in ana.take("deal")
    assert fetch(url).status == 200


def test_a_phone_acts_only_for_its_own_seat(play, scripted):
    url = play("heap-of-trouble")
    ana, ben, nobody = scripted(url).sit("Ana"), scripted(url).sit("Ben"), scripted(url)
    assert ben.take("bid:0", "1 coin", "")["refusal"]["code"] == "stale"
    assert ben.take("bid:0", "1 coin", "", seat=0)["refusal"]["code"] == "not-allowed"
    assert nobody.take("bid:0", "1 coin", "", seat=0)["refusal"]["code"] == "not-allowed"
    for offer in ("undo", "correct", "end", "save", "device"):
        assert "refusal" in ben.take(offer, "yes")
    assert ben.ask("start", table=ben.room["table"])["refusal"]["code"] == "not-allowed"
    ben.ask("stand", name="Ana")
    assert "refusal" not in ana.take("bid:0", "1 coin", "")


def test_even_the_host_names_no_file(application, play, scripted, tmp_path):
    ana = scripted(play("wheedle")).sit("Ana")
    application.phones.make_host("Ana")
    ana.until(lambda: any(offer["id"] == "correct" for offer in ana.table["offers"]))
    assert "refusal" in ana.take("save", str(tmp_path / "copy.match"))
    assert "refusal" in ana.take("device", "Ana's button", str(tmp_path / "port"))
    game = str(tmp_path / "game.toml")
    Path(game).write_text('name = "Mine"\n')
    with ThreadPoolExecutor() as opening:
        application.phones.watch(lambda: None, lambda opener: opening.submit(opener, None))
        assert ana.ask("start", table="", game=game)["refusal"]["code"] == "unknown-game"
    assert not (tmp_path / "copy.match").exists()


def test_the_big_screen_only_watches_and_never_learns_the_phones_link(application, play, scripted):
    url = play("wheedle")
    ana = scripted(url).sit("Ana")
    screen = scripted(application.phones.screen_url, ana.secret)
    assert screen.ask("sit", name="Ben")["refusal"]["code"] == "not-allowed"
    assert screen.take("deal", seat=0)["refusal"]["code"] == "not-allowed"
    assert (screen.seat, screen.feeds["public"]["offers"], ana.ended) == (None, [], False)
    assert urlsplit(url).path.strip("/") not in json.dumps(screen.heard)


def test_nothing_sent_to_others_depends_on_a_sealed_bid(application, play, scripted):
    url = play("heap-of-trouble")
    ana, ben, cy = (scripted(url).sit(name) for name in ("Ana", "Ben", "Cy"))
    watchers = [ben, scripted(application.phones.screen_url), scripted(url)]

    def sent_during(bid):
        last = ana.room["table"]
        play("heap-of-trouble")
        for watcher in (ana, *watchers):
            watcher.until(lambda watcher=watcher: watcher.room["table"] != last)
        cy.take("bid:2", "1 coin", "", table=ana.room["table"])  # by its answer, everyone is seated anew
        for watcher in watchers:
            watcher.until(lambda watcher=watcher: ready(watcher, 2))
            watcher.ask("stand", name="nobody")
        marks = [len(watcher.heard) for watcher in watchers]
        for picked in range(len(bid)):
            ana.take("bid:0", *bid[:picked])
        ana.take("bid:0", *bid, "")
        for watcher in watchers:
            watcher.until(lambda watcher=watcher: ready(watcher, 0))
            watcher.ask("stand", name="nobody")
        return [
            json.dumps([message for _, message in w.heard[mark:-1]])
            for w, mark in zip(watchers, marks, strict=True)
        ]

    def ready(watcher, seat):
        feed = watcher.feeds.get("public") or watcher.table
        return "ready" in feed["scene"]["notes"].get(str(seat), "")

    low, high = sent_during(["Nothing"]), sent_during(["3 coins", "3 coins", "Event"])
    assert low == high
    assert all("bid is in" in sent for sent in low)
    assert "your bid" in json.dumps(ana.table["blocks"])


def test_a_request_that_is_sent_again_counts_once(play, scripted):
    url = play("whale-tale")
    first = scripted(url).sit("Ana")
    reply = first.take("fluke", id="once")
    again = scripted(url, first.secret)
    again.until(lambda: again.seat is not None)
    assert again.take("fluke", id="once") == reply
    assert again.table["scene"]["progress"].startswith("1 of")
    assert first.until(lambda: first.messages("bye")) == [{"type": "bye", "reason": "replaced"}]


def test_a_request_for_the_last_match_does_not_reach_the_next(play, scripted):
    ana = scripted(play("wheedle")).sit("Ana")
    old = ana.room["table"]
    play("wheedle")
    assert ana.take("deal", table=old)["refusal"]["code"] == "stale"


GARBLED = [
    "",
    "[]",
    "{",
    '[{"type": "press"}]',
    '[{"type": "pong", "number": 1, "stamp": NaN}]',
    '[{"type": "press", "table": "", "seat": -1, "stamp": 1}]',
    '[{"type": "hello", "secret": "a second hello, again"}]',
    '[{"type": "sit", "id": "1", "name": "\\ud800"}]',
    "[" * 5000,
    "x" * (limits.MESSAGE_BYTES + 1),
]


def test_a_garbled_or_flooding_page_is_dropped_and_no_other(play, scripted):
    url = play("wheedle")
    ana = scripted(url).sit("Ana")
    flood = json.dumps([{"type": "pong", "number": 0, "stamp": 1}] * (limits.MESSAGES.burst + 50))
    for text in (*GARBLED, flood):
        bad = scripted(url)
        bad.send_text(text)
        bad.until(lambda bad=bad: bad.ended)
    assert bad.messages("bye") == [{"type": "bye", "reason": "too-fast"}]
    assert "refusal" not in ana.take("deal")


@given(st.text() | st.binary() | st.lists(st.dictionaries(st.just("type"), st.text())).map(json.dumps))
def test_whatever_is_no_message_raises_only_a_value_error(data):
    with suppress(ValueError):
        assert read_messages(data) == []


def test_a_stalled_page_loses_its_line_and_keeps_its_seat(play, scripted, monkeypatch):
    url = play("wheedle")
    ana, ben = scripted(url).sit("Ana"), scripted(url).sit("Ben")
    monkeypatch.setattr(limits, "SILENCE", 1.5)
    ben.answers_pings = False
    assert "refusal" not in ana.take("deal")
    ana.until(lambda: ana.table["seats"][1]["phone"] == "down")
    assert ana.room["places"][1]["held"]


def test_idle_connections_make_way_for_a_phone(play, scripted, monkeypatch):
    url = play("wheedle")
    monkeypatch.setattr(limits, "CONNECTIONS", 10)
    with ExitStack() as stack:
        address = ("127.0.0.1", urlsplit(url).port)
        idle = [stack.enter_context(socket.create_connection(address, timeout=15)) for _ in range(15)]
        assert scripted(url).sit("Ana").seat == 0
        assert idle[0].recv(1) == b""


def test_limits_get_a_quick_refusal(play, scripted, monkeypatch):
    url = play("wheedle")
    line = fetch(url, "line", "POST").body.decode()
    assert fetch(url, f"line/{line}", "POST", b" " * (limits.MESSAGE_BYTES + 1)).status == 413
    assert fetch(url, "line/unknown").status == 410
    scripted(url), scripted(url)
    monkeypatch.setattr(limits, "PAGES", 2)
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        scripted(url)
    monkeypatch.setattr(limits, "CONNECTIONS", 2)
    with socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=15) as late:
        assert late.recv(100).startswith(b"HTTP/1.1 503")
