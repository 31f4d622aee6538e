"""`make bench`: every figure in one run. Name parts to run only those. A miss makes it exit 1."""

import compileall
import sys
from importlib.util import find_spec

from scoring.games import GAMES
from tests.benchmarks import fairness, growth, live, outside, phones, rescoring, shelf, storage
from tests.support import many_hands
from tests.support.simulation import WINDOWS_TICK

HEADER = "| what | measured | target | |\n| --- | --- | --- | --- |"


MISSES = []


def row(what, value, unit, target="", met=True):
    if not met:
        MISSES.append(what)
    digits = 0 if value % 1 == 0 else 2 if value < 3 else 1
    print(f"| {what} | {value:.{digits}f}{unit} | {target} | {'' if met else 'MISSED'} |", flush=True)


def at_most(what, value, unit, limit):
    row(what, value, unit, f"≤ {limit}{unit}", value <= limit)


def at_least(what, value, limit):
    row(what, value, "%", f"≥ {limit}%", value >= limit)


def simulated():
    counts = fairness.measure(100_000)
    gaps = fairness.GAPS_MS[1:]
    print(f"| simulated, % right | {' | '.join(f'{gap} ms' for gap in gaps)} | ties to the faster link |")
    print("| --- " * (len(gaps) + 2) + "|")
    for judge in fairness.JUDGES:
        print(
            f"| {judge} | {' | '.join(f'{fairness.share(counts, judge, gap):.2f}' for gap in (*gaps, 0))} |"
        )
    certain = " | ".join(f"{fairness.share(counts, 'certain', gap):.2f}" for gap in gaps)
    print(f"| of ours, certain | {certain} | |\n\n{HEADER}")
    for gap, limit in ((0.25, 95), (0.5, 99), (1, 99.9)):
        at_least(f"simulated: ours right at {gap} ms", fairness.share(counts, "ours", gap), limit)
    at_most("simulated: certain and wrong, in 100,000 races", counts["certain and wrong"], "", 0)
    ties = fairness.share(counts, "ours", 0)
    row("simulated: true ties won by the faster link", ties, "%", "40 to 60%", 40 <= ties <= 60)


def limits():
    for what, model in (
        ("0.25 ms more on one link's way out", {"extra_outbound": 25e-5}),
        ("ten times the wander", {"wander": 5e-4}),
    ):
        counts = fairness.measure(12_000, **model)
        row(f"simulated, {what}: right at 0.25 ms", fairness.share(counts, "ours", 0.25), "%")
        row(f"simulated, {what}: certain and wrong, in 12,000 races", counts["certain and wrong"], "")


def tick():
    counts = fairness.measure(12_000, tick=WINDOWS_TICK)
    at_least("simulated, waits end on a 15.6 ms tick: right at 1 ms", fairness.share(counts, "ours", 1), 95)
    row("the same: right at 0.25 ms", fairness.share(counts, "ours", 0.25), "%")
    at_most("the same: certain and wrong, in 12,000 races", counts["certain and wrong"], "", 0)
    certain, delay = live.races_on_a_tick()
    at_least("on ptys and that tick, five players 40 ms apart: certain", certain, 95)
    at_most("the same: press to verdict, p95", delay, " ms", 60)


def ptys():
    right, certain, delay = live.headless_races()
    at_least("on ptys: right at 1 ms", right, 95)
    at_least("on ptys: certain at 10 ms", certain, 95)
    at_most("on ptys: press to verdict, p95", delay, " ms", 60)
    at_most("on ptys: card placed to scan event, 3 readers, p95", live.scans(), " ms", 60)


def start():
    ours, bare = live.start_up()
    at_most(
        f"start to first frame: {ours:.0f} ms, against {bare:.0f} ms for a bare Textual app",
        ours / bare,
        "×",
        2.2,
    )


def screen():
    delays, after_reports, _, _ = live.screen_races()
    at_most("last board's report to verdict on screen, p50", live.percentile(after_reports, 50), " ms", 12)
    at_most("press to verdict on screen, 8 boards, p50", live.percentile(delays, 50), " ms", 30)
    at_most("press to verdict on screen, 8 boards, p99", live.percentile(delays, 99), " ms", 60)
    at_most("card placed to shown on screen, 6 readers at once, p95", live.screen_taps(), " ms", 50)


def load():
    share, megabytes = live.at_rest()
    at_most("8 readers and 8 boards at rest: share of a core", share, "%", 15)
    at_most("8 readers and 8 boards at rest: memory", megabytes, " MB", 120)
    _, _, right, certain_and_wrong = live.screen_races(busy=True)
    at_least("right at 1 ms, while the screen redraws and a core is busy", right, 95)
    at_most("certain and wrong in those races", certain_and_wrong, "", 0)


def store():
    at_most(
        "Whale Tale: rescoring 8 players with Wild Bowhead and Monopoly, p95", rescoring.measure(), " ms", 5
    )
    slow, early, late = storage.durable_moves()
    at_most("a durable move, p95", slow, " ms", 10)
    at_most(f"the 5,000th move ({late:.2f} ms) against the 50th ({early:.2f} ms)", late / early, "×", 2)
    history, stats = storage.long_history()
    at_most("`companion history`, 10,000 matches", history, " ms", 500)
    at_most("`companion stats`, 10,000 matches", stats, " ms", 500)
    few, many = storage.importing(10_000), storage.importing(40_000)
    at_most("`companion import`, 10,000 plays", few, " ms", 5000)
    at_most(f"40,000 plays ({many:.0f} ms) against 10,000", many / few, "×", 4.5)
    imports, looks = storage.sheets()
    for kind, time in imports.items():
        at_most(f"`companion import`, 10,000 plays as {kind}", time, " ms", 5000)
    for command, time in looks.items():
        at_most(f"`companion {command}`, 10,000 plays from a sheet", time, " ms", 1000)
    for what, time in storage.looking_back().items():
        at_most(f"{what}, 10,000 imported plays", time, " ms", 500)


def files():
    empty, full, own = shelf.starts()
    at_most(
        f"CPU to start with {shelf.FILES} game files, against none ({empty:.0f} ms)", full / empty, "×", 1.1
    )
    row("CPU to start one of those games, against Wheedle", own / empty, "×")
    at_most("CPU to score a round of a file at the limits, 16 players", shelf.slowest_round(), " ms", 1000)


def rounds():
    for game in GAMES.values():
        if game.game_file and game.sheet.asked:
            scoring, ratio = shelf.round_costs(game)
            at_most(f"{game.name}: CPU to score a round", scoring, " ms", 20)
            at_most(f"{game.name}: 200 rounds against 20", ratio, "×", 12)


def cribbage():
    hands = outside.cribbage_hands()
    row("Cribbage: hands with a starter", hands.total(), "", "12994800", hands.total() == 12_994_800)
    for points, published in {29: 4, 28: 76, 27: 0, 26: 0, 25: 0, 19: 0}.items():
        row(f"Cribbage: hands that score {points}", hands[points], "", published, hands[points] == published)


def spiel():
    if not find_spec("pyspiel"):
        print("| OpenSpiel is left out: pip install open_spiel | | | |")
        return
    for check in (outside.deadwood, outside.hearts, outside.oh_hell, outside.spades):
        agreeing = outside.agreeing(check)
        row(f"{check.__name__}: as in OpenSpiel", agreeing, "", outside.DEALS, agreeing == outside.DEALS)


def long():
    for game in growth.GAMES:
        for what, ratio in growth.ratios(game).items():
            at_most(f"{game}: CPU to {what} {growth.LARGE:,} moves against {growth.SMALL:,}", ratio, "×", 12)
    for game in growth.GAMES:
        at_most(f"{game}: a record of 2,000 moves and 200 corrections", growth.corrections(game), " s", 2)


def camera():
    from tests.benchmarks import photos

    ordinary, hard, bare = photos.accuracy()
    at_least("synthetic: cards found in ordinary scenes", 100 * ordinary["found"] / ordinary["cards"], 99.5)
    at_least("synthetic: cards found in hard scenes", 100 * hard["found"] / hard["cards"], 90)
    at_least("synthetic: hands exactly right, ordinary", 100 * ordinary["exact"] / ordinary["scenes"], 95)
    every = ordinary + hard + bare
    at_most(f"synthetic: false cards in {every['scenes']:,} scenes", every["false"], "", 0)
    cpu, found = photos.large_photographs()
    at_most(f"CPU to read 12 megapixels with 20 cards, of which {found:.1f}% were found", cpu, " ms", 150)


def _read_cards(what, counts, is_real):
    """Composed scenes often hide the corner that names a card, so there it only has to be found."""
    cards, exact = counts["cards"], 100 * counts["exact"] / counts["photographs"]
    at_least(f"{what}: of {cards} cards, found", 100 - 100 * counts["unnoticed"] / cards, 97)
    if is_real:
        at_least(f"{what}: rightly named", 100 * counts["right"] / cards, 97)
        at_least(f"{what}: photographs exactly right", exact, 90)
        at_most(f"{what}: asked about", 100 * counts["asked"] / cards, "%", 10)
    else:
        row(f"{what}: rightly named", 100 * counts["right"] / cards, "%")
        row(f"{what}: photographs exactly right", exact, "%")
        row(f"{what}: asked about", 100 * counts["asked"] / cards, "%")
    at_most(f"{what}: sure and wrong", counts["wrong"], "", cards // 200)


def taught():
    from tests.benchmarks import faces

    if faces.REAL.is_dir():
        _read_cards("real photographs", faces.real(), is_real=True)
        partly = faces.real_with_each_rank_untaught()
        at_most("the same, each rank untaught in turn: sure and wrong", partly["wrong"], "", 0)
        row(f"the same: of {partly['cards']} cards, not noticed", partly["unnoticed"], "")
    else:
        print("| The real photographs are left out: name their folder in PHOTOS | | | |")
    for name, deck in faces.DECKS.items():
        _read_cards(f"composed, {name}", faces.composed(deck), is_real=False)
        partly = faces.composed(deck, untaught=len(deck) // 4)
        at_most("the same, a quarter untaught: sure and wrong", partly["wrong"], "", 0)
        row(f"the same: of {partly['cards']} cards, not noticed", partly["unnoticed"], "")
    for count, limit in ((60, 1), (200, 2)):
        usual, first = faces.cpu(count)
        at_most(
            f"CPU to read 20 cards against {count} faces (the first time: {first:.1f} s)", usual, " s", limit
        )


def wifi():
    races = {phones.STAMPS: 12_000, phones.FINGERS: 80_000, phones.BOARD: 20_000}
    counts = {kind: phones.simulate(kind, number) for kind, number in races.items()}
    for kind, gap, limit in (
        (phones.STAMPS, 2, 90),
        (phones.STAMPS, 5, 99),
        (phones.FINGERS, 20, 95),
        (phones.BOARD, 20, 95),
    ):
        ours, arrival = (fairness.share(counts[kind], judge, gap) for judge in ("ours", "arrival order"))
        at_least(f"simulated Wi-Fi, {kind}: right at {gap} ms (arrival order: {arrival:.1f}%)", ours, limit)
    row(
        "simulated Wi-Fi, mixed phones: certain at 50 ms",
        fairness.share(counts[phones.FINGERS], "certain", 50),
        "%",
    )
    wrong = sum(counts[kind]["certain and wrong"] for kind in (phones.FINGERS, phones.BOARD))
    at_most("simulated Wi-Fi: certain and wrong between fingers, in 100,000 races", wrong, "", 0)


def browser():
    right, arrival, certain = phones.chromium_races()
    at_least(f"Chromium, one phone 50 ms further: right at 8 ms (arrival order: {arrival:.0f}%)", right, 95)
    at_least("Chromium, one phone 50 ms further: certain at 150 ms", certain, 95)
    at_most("Chromium: back after waking, slowest of 20", phones.slowest_waking(), " ms", 1000)
    at_most("the page's first load", phones.first_load(), " kB", 150)


def seats():
    delays = phones.verdict_delays()
    at_most("touch to verdict on all of 8 phones, p50", live.percentile(delays, 50), " ms", 100)
    at_most("touch to verdict on all of 8 phones, p99", live.percentile(delays, 99), " ms", 250)
    share, megabytes = phones.at_rest()
    at_most("8 phones at rest: share of a core", share, "%", 15)
    at_most("8 phones at rest: memory", megabytes, " MB", 120)


def hands():
    tally = many_hands.run(100_000)  # it stops at the first wrong pad
    for what in ("steps", "matches", "late entries", "copies", "refusals", "undos", "mends", "proposals"):
        row(f"many hands: {what}", tally[what], "")


PARTS = {
    part.__name__: part
    for part in (
        simulated,
        limits,
        tick,
        ptys,
        start,
        screen,
        load,
        store,
        long,
        rounds,
        cribbage,
        spiel,
        files,
        camera,
        taught,
        wifi,
        browser,
        seats,
        hands,
    )
}

if __name__ == "__main__":
    sys.setswitchinterval(0.0005)  # or the emulated devices in this process would hold each other up
    for package in ("companion", "firmware_bridge", "hardware", "scoring"):
        compileall.compile_dir(package, quiet=1)  # as an install does
    chosen = [part for name, part in PARTS.items() if name in (sys.argv[1:] or PARTS)]
    if simulated not in chosen:
        print(HEADER)
    for part in chosen:
        part()
    sys.exit(f"Missed: {'; '.join(MISSES)}" if MISSES else 0)
