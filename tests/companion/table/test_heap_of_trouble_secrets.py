"""Until the reveal, nothing that leaves the table tells one sealed bid from another."""

import uuid
from datetime import UTC, datetime

import pytest
import time_machine

from companion.headless import event_json
from companion.history.exporting import FORMATS
from companion.home import Home
from companion.table.events import Shown
from scoring import replay
from tests.support.commands import exported, living_in, printed
from tests.support.heap_of_trouble import HeapTable
from tests.support.virtual_time import heard_aloud

TAPPED = [("Crown", "Whisky", "Pebble", "Crown"), ("Event",), ("Nothing",), ()]
TYPED = ["3, 2, 1, 3", "event", "event, 2 (Whisky)", "nothing"]


@pytest.fixture(autouse=True)
def matches_alike_in_id_and_time(monkeypatch):
    monkeypatch.setattr("uuid.uuid4", lambda: uuid.UUID(int=1))
    with time_machine.travel(datetime(2026, 1, 1, tzinfo=UTC), tick=False):
        yield


def outputs(table):
    """All that has been told since the table was last asked, and all that can be looked up now."""
    told, before = [], None
    for batch in filter(None, table.batches):
        shown = batch[-1].snapshot if isinstance(batch[-1], Shown) else before
        events = [event_json(table.players, event) for event in batch]
        told.append((events, heard_aloud(batch, before, shown), shown))
        before = shown
    table.batches.clear()
    with living_in(table.home.data):
        looked_up = [printed("export", "--all"), printed("history", "1", "--json"), *map(exported, FORMATS)]
    return told, looked_up


def observed(folder, bid, bad_bid, **options):
    """`bid(table, name)` makes the bid that differs. Returns the outputs after each step."""
    table = HeapTable(Home.at(folder), rules=["item-names"], **options)
    steps = (
        lambda: table.enter("give Ana: Peru", "reveal: Denmark, Japan"),
        lambda: bid(table, "Ana"),
        lambda: table.press("Ana"),
        lambda: bid(table, "Ben"),
        lambda: table.enter("undo", "redo", "undo Ana"),
        lambda: table.enter(
            f"bid Cy: {bad_bid}", f"bid Cy {bad_bid}", "pick Ana: Japan", "order: Cy, Ben, Ana"
        ),
        lambda: table.enter("correct 3: bid Ana: 1", "remove 3", "remove 1", "undo"),
        lambda: table.show(None if options else "Ana", "Peru", "Leadership", "Chad"),
        table.resume,
        lambda: table.press("Ben", hold=1.5),
        lambda: bid(table, "Ben"),
        lambda: table.enter("end"),
        lambda: table.enter("undo"),
    )
    seen = []
    for step in steps:
        step()
        seen.append(outputs(table))
    assert table.facts["ready"] == ["Ana", "Ben"]
    table.enter("bid Cy: 1")
    return seen, outputs(table)


def assert_alike_until_the_reveal(one, other):
    for step, (first, second) in enumerate(zip(one[0], other[0], strict=True)):
        assert first == second, f"step {step} tells the bids apart"
    assert one[1] != other[1]


@pytest.mark.parametrize("options", [{}, {"readers": (), "shared": True}], ids=["own", "shared"])
def test_tapped_bids_look_alike(tmp_path, options):
    def tapping(*faces):
        return lambda table, name: table.show(None if options else name, *faces) + table.press(name)

    plain = observed(tmp_path / "plain", tapping("Pebble"), "4", **options)
    for index, faces in enumerate(TAPPED):
        other = observed(tmp_path / str(index), tapping(*faces), "nothing, 3", **options)
        assert_alike_until_the_reveal(plain, other)


def test_typed_bids_look_alike(tmp_path):
    def typing(bid):
        return lambda table, name: table.enter(f"bid {name}: {bid}")

    plain = observed(tmp_path / "plain", typing("1"), "4")
    for index, bid in enumerate(TYPED):
        assert_alike_until_the_reveal(plain, observed(tmp_path / str(index), typing(bid), "3, Whisky"))


def test_a_record_omits_sealed_bids_and_replays_to_the_pad_before_them(home):
    table = HeapTable(home)
    table.enter("reveal: Denmark, Japan")
    before = table.pad
    table.bid("Ana", "Crown")
    table.show("Ana", "Pebble")
    table.bid("Ben", "Whisky")
    assert replay(table.stored.record()) == before


def test_undoing_the_reveal_voids_all_its_bids(home):
    table = HeapTable(home)
    for name in table.players:
        table.bid(name, "Crown")
    assert table.press("Ben", hold=1.5)[-1]["code"] == "for-the-host"
    table.take("undo", "yes")
    assert (table.facts["ready"], table.stored.match.listing()) == ([], [])
