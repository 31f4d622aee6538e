"""Telling apart plays that have no id, and are alike in their day, game, players and scores.

Each is known by what it says and by a number, which counts such plays in its file. A row that is added or
taken out shifts those numbers, so they are given anew by what else the plays say.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from itertools import count

from companion.history.formats.arrivals import Arrival, content_id
from companion.history.summary import Summary, key_of

Lookup = Callable[[str], Summary | None]


def give_stored_ids(arrivals: Sequence[Arrival], stored_with: Lookup) -> None:
    """Each arrival gets the id of the stored play that it is, or else one that is free."""
    by_content = defaultdict(list)
    for arrival in arrivals:
        if arrival.content:
            by_content[arrival.content].append(arrival)
    for content, alike in by_content.items():
        stored: list[Summary] = []
        free: deque[str] = deque()
        for number in count(1):
            if play := stored_with(each := content_id(content, number)):
                stored.append(play)
            elif len(free) < len(alike):
                free.append(each)
            else:
                break
        if stored:
            _pair(alike, stored, free)


def _pair(alike: list[Arrival], stored: list[Summary], free: deque[str]) -> None:
    """First those that agree in all, then in their winners. What is left of one file has been edited."""
    file, has_scores = alike[0].packed.summary.file, any(alike[0].packed.summary.totals)
    ids: dict[int, str] = {}

    def pair_by(facts: Callable[[Summary], Hashable], among: Callable[[Summary], bool]) -> None:
        waiting: dict[Hashable, deque[str]] = defaultdict(deque)
        taken = set(ids.values())
        for play in stored:
            if play.id not in taken and among(play):
                waiting[facts(play)].append(play.id)
        for index, arrival in enumerate(alike):
            if index not in ids and (fitting := waiting[facts(arrival.packed.summary)]):
                ids[index] = fitting.popleft()

    def is_comparable(play: Summary) -> bool:
        """With no scores, another file's play of that evening is as likely another play."""
        return has_scores or play.file in (file, "")

    pair_by(lambda play: (_winners(play), play.comment, play.location), lambda _: True)
    pair_by(_winners, is_comparable)
    pair_by(lambda _: None, is_comparable)
    paired = set(ids.values())
    others = [play for play in stored if play.id not in paired and not is_comparable(play)]
    for index, arrival in enumerate(alike):
        if index not in ids and others:
            arrival.doubts.append(
                f"it has the same day and players as match {others[0].number}; both are kept"
            )
        summary = replace(arrival.packed.summary, id=ids.get(index) or free.popleft())
        arrival.packed = replace(arrival.packed, summary=summary)


def _winners(play: Summary) -> frozenset[str]:
    return frozenset(key_of(seat.imported_as or seat.name) for seat in play.seats if seat.won)
