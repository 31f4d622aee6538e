"""Reading seeded synthetic scenes. No figure here is from a real camera."""

import statistics
import time
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

from companion.camera.labels import stickers_pdf
from companion.camera.vision.reading import read_photo
from companion.decks.stickers import Label
from scoring.limits import MARKERS
from tests.support.scenes import HARD, ORDINARY, cut_out, photograph


@cache
def stickers():
    labels = [Label(marker, "Piglets") for marker in range(MARKERS)]
    return cut_out(stickers_pdf("Benchmark", labels, "a4"), MARKERS)


def scene(seed, conditions, stickered=True, cards=None, width=2000):
    random = Random(seed)
    markers = random.sample(range(MARKERS), cards or random.randint(10, 30))
    data = photograph(seed, [stickers()[m] if stickered else None for m in markers], conditions, width)
    return data, set(markers) if stickered else set()


def count(seeds, conditions, stickered=True):
    counts = Counter()
    for seed in seeds:
        data, true = scene(seed, conditions, stickered)
        found = {sighting.marker for sighting in read_photo(data).sightings}
        counts.update(
            scenes=1, cards=len(true), found=len(found & true), false=len(found - true), exact=found == true
        )
    return counts


def accuracy():
    """1,000 scenes. The reader was tuned on other seeds, from 10,000 up."""
    bare = count(range(600, 800), ORDINARY, stickered=False) + count(range(800, 1000), HARD, stickered=False)
    return count(range(300), ORDINARY), count(range(300, 600), HARD), bare


def large_photographs():
    """The median milliseconds of CPU from a 12-megapixel JPEG's bytes to its markers, and the share found."""
    times, found = [], 0
    detailed = replace(ORDINARY, noise=(4, 6), quality=(92, 93))  # for a file of 3 MB, as a phone's is
    for seed in range(1000, 1011):
        data, true = scene(seed, detailed, cards=20, width=4000)
        start = time.process_time()
        sightings = read_photo(data).sightings
        times.append(1e3 * (time.process_time() - start))
        found += len(true & {sighting.marker for sighting in sightings})
    return statistics.median(times), 100 * found / (20 * len(times))
