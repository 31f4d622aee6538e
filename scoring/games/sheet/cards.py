"""Cards as people say them, and what formulas know of a hand."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction

from scoring.gamefile.description import Description
from scoring.items import without_nothing
from scoring.words import counted


def faces_in(sheet: Description, items: tuple[str, ...]) -> list[str]:
    """'2 of hearts' is one card, '2 Pearl' two, and 'QS 2H' one of each."""
    names, faces = sheet.box.names, []
    for item in without_nothing(items):
        if item in names:
            faces.append(names[item])
        elif sheet.box.shared_as and all(word in names for word in item.split()):
            faces += [names[word] for word in item.split()]
        elif sheet.box.shared_as and not re.match(r"1x? ", item):
            faces.append(names[item])  # refuses it as a whole: the standard deck has no card twice
        else:
            count, name = counted(item)
            faces += [names[name]] * (1 if count is None else count)
    return faces


def spelt(sheet: Description, hand: Mapping[str, int]) -> list[str]:
    """In the file's order."""
    held = (face for face in sheet.cards if hand.get(face))
    return [face if sheet.cards[face].copies == 1 else f"{hand[face]} {face}" for face in held]


def hand_names(sheet: Description, hand: Mapping[str, int]) -> dict[str, Fraction]:
    cards = sheet.cards
    groups: Counter[str] = Counter()
    ranks: Counter[str] = Counter()
    for face, count in hand.items():
        ranks[cards[face].rank] += count
        for group in cards[face].groups:
            groups[group] += count
    counts = {
        "cards": sum(hand.values()),
        "kinds": len(hand),
        "pairs": sum(count // 2 for count in ranks.values()),
        "triples": sum(count // 3 for count in ranks.values()),
        "quads": sum(count // 4 for count in ranks.values()),
        "run": _longest_run(cards[face].number for face in hand),
    }
    worth = sum((cards[face].points * count for face, count in hand.items()), Fraction())
    names = {"hand": worth} | {name: Fraction(count) for name, count in counts.items()}
    return names | sheet.empty_groups | {name: Fraction(count) for name, count in groups.items()}


def _longest_run(numbers: Iterable[int | None]) -> int:
    ending_at: dict[int, int] = {}
    for number in sorted({number for number in numbers if number is not None}):
        ending_at[number] = ending_at.get(number - 1, 0) + 1
    return max(ending_at.values(), default=0)
