"""Cards from a few typed letters: '3sh' is three Sharks, 'hl2' Humpback L2, and 'h25' both of its tails."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from scoring.views.offers import CardOption


def cards_meant(typed: str, options: Sequence[CardOption]) -> list[CardOption] | None:
    """None if any part of it names no card. Of several that fit, the first that is allowed is meant."""
    if by_key := {option.key: option for option in options if option.key}:
        keys = re.sub(r"[\s,+]", "", typed)
        return [by_key[key] for key in keys] if set(keys) <= set(by_key) else None
    # A face that is typed in full is meant, even if it looks like a count and a name, as 2H does.
    by_face = {option.face.lower(): option for option in options if not option.variant}
    for words in (re.findall(r"[^\s,]+", typed.lower()), re.split(r"\s*,\s*", typed.lower().strip(" ,"))):
        if all(word in by_face for word in words):
            return [by_face[word] for word in words]
    if any(face[0].isdigit() for face in by_face):
        return None
    cards: list[CardOption] = []
    for entry in _entries(typed, options):
        found = re.fullmatch(r"([1-9]?)x?(\D+\d*)", entry)
        if found is None:
            return None
        readings = list(_readings(found[2], options))
        if cards:  # in 'sei l3 r2' the second tail is a Sei's too
            readings[:0] = [
                [o]
                for o in options
                if (o.name, o.variant.lower()) == (cards[-1].name, found[2]) and o.variant[1:]
            ]
        if not readings:
            return None
        cards += min(readings, key=lambda meant: not all(card.allowed for card in meant)) * int(found[1] or 1)
    return cards


def _entries(typed: str, options: Sequence[CardOption]) -> list[str]:
    """Spaces part the entries, except after a count and before a variant. Two digits end one too."""
    variants = {option.variant.lower() for option in options}
    entries: list[str] = []
    for word in re.findall(r"[^\s,]+", re.sub(r"(?<=[a-z]\d\d)(?=\d?[a-z])", " ", typed.lower())):
        after_name = bool(entries) and entries[-1][-1].isalpha()
        if entries and (
            re.fullmatch(r"\dx?", entries[-1])
            or (after_name and (word in variants or re.fullmatch(r"\d\d", word)))
        ):
            entries[-1] += word
        else:
            entries.append(word)
    return entries


def _readings(letters: str, options: Sequence[CardOption]) -> Iterator[list[CardOption]]:
    def begins(option: CardOption, start: str) -> bool:
        name = option.name.lower().replace(" ", "")
        return bool(start) and f"{name}s".startswith(start)

    yield from ([option] for option in options if not option.variant and begins(option, letters))
    for option in options:
        variant = option.variant.lower()
        if variant and letters.endswith(variant) and begins(option, letters.removesuffix(variant)):
            yield [option]
    start = letters.rstrip("0123456789")
    for _, named in groupby(
        (o for o in options if o.variant and begins(o, start)), lambda option: option.name
    ):
        sides = [list(side) for _, side in groupby(named, lambda option: option.variant[0])]
        digits = letters[len(start) :] or [""] * len(sides)
        whole = [
            o for side, digit in zip(sides, digits, strict=False) for o in side if o.variant[1:] == digit
        ]
        if len(whole) == len(sides) == len(digits):
            yield whole
