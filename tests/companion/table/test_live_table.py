"""The table on its own thread, with several subscribers."""

import queue
import re
import signal
import sqlite3
import subprocess
import threading
from contextlib import closing
from time import perf_counter

import pytest

from companion.application import Application
from companion.table import events
from companion.table.events import Shown
from companion.table.requests import Accepted, Enter, Export, Options, PressKey, Sender, Take
from companion.table.table import DeviceSignal
from hardware.device import Device, TagArrived
from hardware.virtual.board import VirtualBoard
from scoring.games import GAMES
from scoring.games.sheet import view
from scoring.views import RacePolicy
from tests.support.commands import (
    exported,
    stored_pad,
)
from tests.support.process import COMMAND, Headless, companion
from tests.support.saved import save_deck
from tests.support.tables import open_match, seated
from tests.support.virtual_time import TimedTable, of_kind

OWNER, BEN, TV = (
    Sender("the dashboard"),
    Sender("Ben's phone", "player", 1, "b"),
    Sender("the TV", "spectator"),
)


class Listener:
    def __init__(self, table, sender):
        self.subscription, self._events = table.subscribe(sender), queue.SimpleQueue()
        self.subscription.listen(lambda batch: [self._events.put(event) for event in batch])

    def ask(self, what):
        return self.subscription.submit(what).result(15)

    def until(self, kind):
        """The events up to the next of this kind."""
        heard = [self._events.get(timeout=15)]
        while not isinstance(heard[-1], kind):
            heard.append(self._events.get(timeout=15))
        return heard


@pytest.fixture
def opened(home):
    application = Application(home, Options(keys=True))

    def open_table(game):
        table = open_match(application, game)
        table.start()
        return table

    yield open_table
    application.close()


def test_a_subscriber_that_raises_or_stops_reading_stops_neither_the_race_nor_the_closing(opened):
    table, never = opened("any-game"), threading.Event()
    failing, stalled, owner = table.subscribe(TV), table.subscribe(TV), Listener(table, OWNER)
    failing.listen(lambda _: 1 / 0)
    stalled.listen(lambda _: never.wait())
    owner.ask(Enter("points Ana: 2"))
    owner.ask(PressKey(2, perf_counter()))
    assert owner.until(events.Ruled)[-1].verdict.first == 2
    table.stop()
    assert failing.drained(15)
    assert failing.snapshot.pad.totals == (2, 0, 0)
    assert table.warnings == ["A fault kept news from the TV: ZeroDivisionError('division by zero')"]
    assert owner.ask(Enter("undo")).code == "closed"
    never.set()


def test_a_sender_acts_only_for_its_own_seat_and_hears_only_its_own_refusals(opened):
    table = opened("heap-of-trouble")
    owner, ben, tv = (Listener(table, sender) for sender in (OWNER, BEN, TV))
    denied = [
        Enter("save: x"),
        PressKey(0, 0.0),
        Export("record"),
        Take("bid:0", ("Nothing", "")),
        Take("undo"),
    ]
    assert [ben.ask(what).code for what in denied] == ["not-allowed"] * 3 + ["stale"] * 2
    assert (tv.ask(Take("bid:1")).code, tv.subscription.snapshot.view.offers) == ("not-allowed", ())
    assert ben.ask(Take("bid:1", ("3 coins", ""))) == Accepted()
    assert not any(isinstance(event, events.Refused) for event in owner.until(events.Moved))
    snapshots = (owner.until(Shown)[-1].snapshot, ben.subscription.snapshot)
    assert ["your bid: 3" in repr(snapshot) for snapshot in snapshots] == [False, True]


def test_an_offer_asks_for_one_field_after_another_and_a_stale_one_is_refused(home):
    table = TimedTable(home, "whale-tale")
    table.take("action")
    assert table.reply.text == "Which action card?"
    table.take("action", "Net")
    assert table.reply.labels == ("Ana", "Ben", "Cy")
    assert of_kind(table.take("action", "Net", "Cy"), "pad")[0]["said"] == "Cy plays Net."
    assert [event["event"] for event in table.take("miss") + table.take("miss")] == ["pad", "error"]


def test_a_locked_history_stalls_no_race_and_the_move_is_saved_once_it_is_free(home):
    with Headless(
        "play", "any-game", "--players=Ana,Ben", "--all-events", stderr=subprocess.DEVNULL
    ) as table:
        table.expect("ready")
        with closing(sqlite3.connect(home.database, isolation_level=None)) as other:
            other.execute("BEGIN EXCLUSIVE")
            # At the history's usual three seconds each, these would outlast the wait for an event.
            table.send("\n".join(["points Ana: 1"] * 20))
            assert not table.expect("pad", line=20)["saved"]
        while "points" not in companion("export").stdout:
            assert table.process.poll() is None


def test_a_headless_consumer_that_stops_reading_does_not_keep_it_from_a_sigterm(tmp_path):
    with VirtualBoard(tmp_path / "a", "a") as board:
        command = [*COMMAND, "play", "any-game", "--players=Ana", "--headless", f"--button=Ana={board.port}"]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, pipesize=4096
        ) as process:
            process.stdin.write(b"points Ana: 1\n" * 200)
            process.stdin.flush()
            while companion("export").stdout.count("points") < 10:
                assert process.poll() is None
            board.push()
            assert board.wait_for_lamps({0: 1})
            process.terminate()
            assert process.wait(15) == 128 + signal.SIGTERM


def test_a_seat_gains_and_loses_a_button_in_mid_match(tmp_path):
    with (
        VirtualBoard(tmp_path / "a", "a") as board,
        Headless("play", "any-game", "--players=Ana,Ben") as table,
    ):
        for name in ("Ana", "Ben"):
            table.enter(f"button {name}: {board.port}")
            table.expect("device", player=name, status="up")
            table.enter("arm")
            board.push(at=perf_counter() + 0.05)
            assert table.expect("verdict")["first"] == name
        table.enter("button Ben: none")
        changes = [(event["player"], event["status"]) for event in table.all("device")]
        assert changes == [("Ana", "up"), ("Ana", "down"), ("Ben", "up"), ("Ben", "down")]
        assert table.enter("reader Ana: nonsense")["code"] == "bad-device"


def test_a_policy_can_lock_a_seat_out_and_hold_the_verdict(home, monkeypatch):
    policy = RacePolicy(rearm_after=None, locked_out=frozenset({0}))
    monkeypatch.setattr(view, "RacePolicy", lambda: policy)
    table = TimedTable(home, "any-game")
    verdicts = of_kind(table.press("Ana") + table.press("Ben") + table.wait(60), "verdict")
    assert ([verdict["first"] for verdict in verdicts], table.shown.armed) == (["Ben"], False)


def test_taps_that_wait_together_share_a_view_and_keep_their_order_around_a_request(home):
    save_deck(home, "wheedle", cards := GAMES["wheedle"].demo().deck)
    table = open_match(Application(home, Options(), seated("Ana=keyboard")), "wheedle")
    batches, owner, reader = queue.SimpleQueue(), table.subscribe(OWNER), Device("keyboard", "")
    owner.listen(batches.put)
    owner.submit(Enter("centre: Gold"))
    for card in cards[:3]:
        table.hear(reader, TagArrived(card.uid))
    owner.submit(Enter("undo"))
    table.hear(reader, TagArrived(cards[3].uid))
    table.stop()
    assert owner.drained(15)
    told = [list(map(type, batches.get())) for _ in range(batches.qsize())]
    assert [kinds.count(events.Scanned) for kinds in told if events.Moved in kinds] == [0, 3, 0, 1]
    counted = re.findall(r"^card Ana: \w+, (\w+)$", exported("record"), re.MULTILINE)
    assert counted == [cards[index].uid for index in (0, 1, 3)]


def test_taps_that_share_a_commit_are_stored_or_all_told_as_unsaved(home):
    cards, reader = GAMES["wheedle"].demo().deck, Device("pn532", "Ana")
    timed = TimedTable(home, "wheedle", cards)
    timed.enter("centre: Gold")

    def tap_together(some):
        outcome = timed.table.handle_together(DeviceSignal(reader, TagArrived(card.uid)) for card in some)
        return [event.saved for event in outcome.events if isinstance(event, events.Moved)]

    assert tap_together(cards[:2]) == [True, True]
    assert stored_pad()["table"]["hands"]["Ana"] == {"Bricks": 2}
    with closing(sqlite3.connect(home.database, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert tap_together(cards[2:4]) == [False, False]
    assert timed.shown.unsaved


def test_a_photo_line_is_answered_whatever_goes_wrong(opened, monkeypatch):
    monkeypatch.setattr("companion.table.camera.need_camera", lambda: 1 / 0)
    assert Listener(opened("wheedle"), OWNER).ask(Enter("photo Ana: hand.jpg")).code == "bad-photo"


def test_a_save_line_takes_its_file_name_as_it_is_written(home, tmp_path):
    TimedTable(home, "any-game").enter("points Ana: 3", f"save: {tmp_path}/a\\b.match")
    assert "points Ana: 3" in (tmp_path / "a\\b.match").read_text()
