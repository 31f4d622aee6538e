import json

import pytest

from scoring import replay
from scoring.script import Push, Script, Show
from tests.support.heap_of_trouble import GAME, Cards
from tests.support.process import companion, emulated_process

ANA, BEN, CY = range(3)


def test_a_whole_match_by_taps_and_presses_alone(tmp_path):
    cards = Cards()

    def taps(seat, *faces):
        return Show({seat: cards(*faces)})

    def bids(*hands):
        return Show({seat: cards(*hand) for seat, hand in enumerate(hands)}), Push(ANA), Push(BEN), Push(CY)

    acts = (
        taps(BEN, "Leadership", "Denmark", "Japan"),
        *bids(["Whisky", "Pebble"], ["Crown"], ["Nothing"]),
        Push(ANA),  # the leader lets her go first
        Push(CY),  # a stray press
        taps(BEN, "Denmark"),  # Ana's pick, on the wrong reader
        *(taps(ANA, "Japan"), Push(ANA, long=True)),  # a correction: she meant the other one
        taps(ANA, "Denmark", "Whisky", "Denmark"),
        *(taps(BEN, "Japan", "Pebble", "Japan"), taps(CY, "Leadership", "Peru", "Chad")),
        *bids(["Pebble"], ["Event"], ["Crown"]),
        *(Push(BEN), Push(CY), taps(BEN, "Leadership"), taps(CY, "Chad")),
        *(taps(ANA, "Peru", "Crown", "Peru"), taps(BEN, "Fiji", "Oman")),
        *bids(["Crown", "Crown"], ["Whisky"], ["Pebble"]),
        taps(ANA, "Oman", "Pebble", "Oman"),
    )
    with emulated_process(tmp_path, GAME, Script(("Ana", "Ben", "Cy"), cards.deck, acts)) as (
        table,
        hands,
        _,
    ):
        hands.perform(acts)
        assert table.finish() == 0
    assert [error["code"] for error in table.all("error")] == ["out-of-turn"]
    last = table.all("pad")[-1]
    assert last["table"]["characters"] == {
        "Ana": {"Denmark": True, "Peru": True, "Oman": True},
        "Ben": {"Japan": True},
        "Cy": {"Chad": False},
    }
    assert (last["winners"], last["warnings"]) == (["Ana"], [])
    record = companion("export", "--format", "record").stdout
    assert replay(record).as_json().items() <= last.items()


@pytest.mark.parametrize("flags", [(), ("--all-events",)], ids=["plain", "all-events"])
def test_headless_output_tells_no_sealed_bid_from_another(flags):
    def run(bid, bad_bid):
        lines = f"bid Ana: {bid}\nbid Ben: {bid}\nundo\nbid Cy: {bad_bid}\n"
        first = companion("play", GAME, "--players", "Ana,Ben,Cy", "--headless", *flags, stdin=lines)
        resumed = companion("resume", "--headless", *flags, stdin="redo\npass Ana\nbid Cy: 2\n")
        events = [json.loads(line) for line in (first.stdout + resumed.stdout).splitlines()]
        reveal = next(index for index, event in enumerate(events) if event.get("table", {}).get("bids"))
        return (events[:reveal], first.stderr, resumed.stderr), events[reveal]["table"]["bids"]["Ben"]

    (one, bid), (other, other_bid) = run("3, 1", "4"), run("nothing", "event, 7, 1")
    assert one == other
    assert (bid, other_bid) == (["3", "1"], ["nothing"])
