import json

from tests.support.heap_of_trouble import GAME
from tests.support.in_process import companion


def test_headless_output_tells_no_sealed_bid_from_another():
    """With `--all-events`, which prints every other event too."""
    flags = ("--headless", "--all-events")

    def run(bid, bad_bid):
        lines = f"bid Ana: {bid}\nbid Ben: {bid}\nundo\nbid Cy: {bad_bid}\n"
        first = companion("play", GAME, "--players", "Ana,Ben,Cy", *flags, stdin=lines)
        resumed = companion("resume", *flags, stdin="redo\npass Ana\nbid Cy: 2\n")
        events = [json.loads(line) for line in (first.stdout + resumed.stdout).splitlines()]
        reveal = next(index for index, event in enumerate(events) if event.get("table", {}).get("bids"))
        return (events[:reveal], first.stderr, resumed.stderr), events[reveal]["table"]["bids"]["Ben"]

    (one, bid), (other, other_bid) = run("3, 1", "4"), run("nothing", "event, 7, 1")
    assert one == other
    assert (bid, other_bid) == (["3", "1"], ["nothing"])
