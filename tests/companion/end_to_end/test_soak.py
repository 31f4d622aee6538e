"""Unplugging and replugging in a running match. `make soak` does it 200 times."""

import os
from random import Random
from time import perf_counter

from scoring.games import GAMES
from tests.support.emulated import emulated_process
from tests.support.in_process import companion
from tests.support.usage import usage

CYCLES = int(os.environ.get("SOAK_CYCLES", "8"))


def test_no_move_is_lost_or_invented_and_nothing_leaks(tmp_path):
    chance, script, expected, returns = Random(6), GAMES["wheedle"].demo(), ["centre: Gold"], []
    with emulated_process(tmp_path, "wheedle", script, waits=0.01) as (table, _, emulated):
        table.expect("ready")
        table.enter(expected[0])
        for cycle in range(CYCLES):
            # Cy never presses, so the round stays open. The last card still rests on each reader.
            seat, kind = cycle % 2, chance.choice(["button", "reader"])
            name, card = script.players[seat], script.deck[cycle % 59]
            device = emulated.boards[seat] if kind == "button" else emulated.readers[seat]
            device.unplug()
            table.expect("device", player=name, kind=kind, status="down")
            device.plug()
            plugged = perf_counter()
            returns.append(table.expect("device", player=name, kind=kind, status="up")["at"] - plugged)

            emulated.readers[seat].chip.place(card.uid)
            table.expect("scan", player=name, card=card.face)
            emulated.boards[seat].push(hold=0.01)
            table.expect("touch", player=name, kind="release")
            expected += [f"card {name}: {card.face}, {card.uid}", f"done {name}"]
            if cycle == 3:
                before = usage(table.process.pid)
        after = usage(table.process.pid)
    print(f"\n{CYCLES} replugs, the slowest back in {max(returns):.2f} s\nbefore {before}\nafter  {after}")
    assert companion("export").stdout.splitlines()[5:] == expected
    assert table.all("error") == []
    assert (after.threads, after.descriptors) == (before.threads, before.descriptors)
    assert after.megabytes < before.megabytes + 3
