"""Reading cards by their faces: real photographs if they are at hand, and composed scenes."""

import csv
import os
import statistics
import time
from collections import Counter
from pathlib import Path
from random import Random

from companion.camera.photo import Lesson
from companion.camera.vision.cutting import cut_out, laid_out
from companion.camera.vision.reading import read_photo
from tests.support.card_art import colour_deck, corner_deck, picture_deck
from tests.support.process import ROOT
from tests.support.scenes import ORDINARY, apart, fans, photograph_cards, scattered, spread

REAL = Path(os.environ.get("PHOTOS", ROOT.parent / "shared/photos"))
SCENES = 30
DECKS = {
    "nine pictures, many copies": picture_deck("ABCDEFGHI", seed=20),
    "the same with dark borders": picture_deck("ABCDEFGHI", seed=21),
    "faces that differ only in a corner": corner_deck("ABC", seed=22),
    "faces that differ only in colour": colour_deck(),
}


def _lesson(photographs):
    """Each comes with the names of its cards."""
    names, pictures = [], []
    for data, named in photographs:
        names += named
        for card in zip(named, laid_out(data), strict=True):
            pictures.append(cut_out(data, [card], Lesson())[0].picture)
    return Lesson(tuple(names), tuple(pictures))


def _taught(deck, names):
    nines = [names[first : first + 9] for first in range(0, len(names), 9)]
    return _lesson(
        (photograph_cards(500 + seed, [deck[name] for name in nine], apart)[0], nine)
        for seed, nine in enumerate(nines)
    )


def _tally(true, read):
    """`read` has each card's guess, and whether it is sure."""
    guessed, sure = Counter(name for name, _ in read), Counter(name for name, is_sure in read if is_sure)
    return Counter(
        photographs=1,
        cards=true.total(),
        right=(guessed & true).total(),
        exact=guessed == true,
        asked=len(read) - sure.total(),
        wrong=(sure - true).total(),
        unnoticed=max(0, true.total() - len(read)),
    )


def _read(data, lesson):
    return [
        (None if card.guess is None else lesson.names[card.guess], card.is_sure)
        for card in read_photo(data, lesson).spotted
    ]


def real(untaught=None):
    """By rank alone, since the suits are not labelled. Of a rank `untaught`, only its hands."""
    taught = [path for path in sorted((REAL / "teach").glob("*.jpg")) if path.stem[:-1] != untaught]
    lesson, counts = _lesson((path.read_bytes(), [path.stem]) for path in taught), Counter()
    for row in csv.DictReader((REAL / "hands.csv").read_text(encoding="utf-8").splitlines()):
        if untaught in (None, *(ranks := row["ranks"].split())):
            read = _read((REAL / "hands" / row["file"]).read_bytes(), lesson)
            counts += _tally(Counter(ranks), [(name and name[:-1], sure) for name, sure in read])
    return counts


def real_with_each_rank_untaught():
    return sum((real(rank) for rank in ("9", "10", "J", "Q", "K", "A")), Counter())


def composed(deck, untaught=0):
    """Hands of 5 to 12 cards: fanned, side by side, or thrown down. The last faces are the untaught."""
    names, counts = list(deck), Counter()
    lesson = _taught(deck, names[: len(names) - untaught])
    for seed in range(SCENES):
        hand = Random(seed).choices(names, k=5 + seed % 8)
        layout = (fans, spread, scattered)[seed % 3]
        data, _ = photograph_cards(7000 + seed, [deck[name] for name in hand], layout, ORDINARY)
        counts += _tally(Counter(hand), _read(data, lesson))
    return counts


def cpu(faces):
    """Seconds for 20 cards in 2,000 pixels: the median, and the first, which prepares the faces."""
    deck = picture_deck([str(number) for number in range(faces)], seed=30)
    lesson, times = _taught(deck, list(deck)), []
    for seed in range(10):
        cards = Random(seed).choices(list(deck.values()), k=20)
        data, _ = photograph_cards(8000 + seed, cards, (spread, scattered, fans)[seed % 3], ORDINARY)
        start = time.process_time()
        read_photo(data, lesson)
        times.append(time.process_time() - start)
    return statistics.median(times[1:]), times[0]
