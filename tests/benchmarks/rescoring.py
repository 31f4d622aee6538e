"""How long Whale Tale takes to score a full table of eight anew, with Wild Bowhead and Monopoly."""

from statistics import quantiles
from time import perf_counter

from scoring.games.whale_tale.cards import NON_WHALES, PAIRED_WHALES
from tests.support.matches import new_match

PLAYERS = ("Ana", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal")
RUNS = 500


def worst_table():
    """All 60 species cards are laid, and one player has every tail for her two Bowhead halves to try.

    The other seven each have four of a kind. The Bowhead is scored under both of its readings.
    """
    tails = [f"{whale} {tail}" for whale in PAIRED_WHALES for tail in ("L5", "L2", "R4", "R1")]
    whales = f"lay Ana: Bowhead L, Bowhead R, Blue L3, Blue R5, {', '.join(tails)}"
    herds = (f"lay {name}: 4 {herd}" for name, herd in zip(PLAYERS[1:], NON_WHALES, strict=True))
    return new_match("whale-tale", whales, *herds, players=PLAYERS, rules=("wild-bowhead", "monopoly"))


def measure() -> float:
    """The p95 in milliseconds of making the whole pad, labels and warnings included. No score is cached."""
    match, times = worst_table(), []
    for _ in range(RUNS):
        start = perf_counter()
        match.pad()
        times.append((perf_counter() - start) * 1000)
    return quantiles(times, n=20)[-1]


if __name__ == "__main__":
    print(f"{measure():.2f} ms")
