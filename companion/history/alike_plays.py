"""Telling apart plays that have no id, and are alike in their day, game, players and scores.

Each is known by what it says and by a number, which counts such plays in its file. A row that is added or
taken out shifts those numbers, so they are given anew by what else the plays say.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import replace
from itertools import count

from companion.history.formats.arrivals import Arrival, content_id
from companion.history.merging import KnownPlays, names_in_its_file, winners_in_its_file
from companion.history.summary import Summary

_MOST_WEIGHED = 20  # edits among alike plays, each of which is compared with all of them


def give_stored_ids(arrivals: Sequence[Arrival], known: KnownPlays) -> None:
    """Each arrival gets the id of the stored play that it is, or else one that is free."""
    if not any(known):
        return
    by_content = defaultdict(list)
    for arrival in arrivals:
        if arrival.content:
            by_content[arrival.content].append(arrival)
    copied = _files_copied(arrivals, known)
    for content, alike in by_content.items():
        stored: list[Summary] = []
        free: deque[str] = deque()
        for number in count(1):
            if play := known.with_id(each := content_id(content, number)):
                stored.append(play)
            elif len(free) < len(alike):
                free.append(each)
            else:
                break
        if stored:
            _pair(alike, stored, free, {alike[0].packed.summary.file, "", *copied})


def _files_copied(arrivals: Sequence[Arrival], known: KnownPlays) -> list[str]:
    """Those with which this one shares most of the shorter's plays. A few can be alike by chance."""
    shared = Counter(play.file for each in arrivals if (play := known.with_id(each.packed.summary.id)))
    lengths = Counter(play.file for play in known) if shared else {}
    return [file for file, plays in shared.items() if 2 * plays > min(lengths[file], len(arrivals))]


def _pair(alike: list[Arrival], stored: list[Summary], free: deque[str], copied: Collection[str]) -> None:
    """First those that agree in all. Then an edit, if it changed one thing and can be of only one play."""
    plays, ids = [arrival.packed.summary for arrival in alike], dict[int, str]()
    is_dated, has_scores = plays[0].dated != "unknown", any(plays[0].totals)

    def pair_by(facts: Callable[[Summary], Hashable], among: list[Summary], is_an_edit: bool) -> None:
        waiting: dict[Hashable, deque[str]] = defaultdict(deque)
        taken = set(ids.values())
        for play in (play for play in among if play.id not in taken):
            waiting[facts(play)].append(play.id)
        unpaired = {index: facts(play) for index, play in enumerate(plays) if index not in ids}
        rivals = Counter(unpaired.values())
        for index, own in unpaired.items():
            if waiting[own] and (not is_an_edit or len(waiting[own]) == rivals[own] == 1):
                ids[index] = waiting[own].popleft()

    same = [play for play in stored if is_dated or play.file in copied]
    pair_by(
        lambda play: (_all_but_the_order(play), play.alias or names_in_its_file(play)), same, is_an_edit=False
    )
    pair_by(_all_but_the_order, same, is_an_edit=False)
    # With no scores, another file's play of that evening is as likely another play.
    editable = [play for play in same if has_scores or play.file in (plays[0].file, "")]
    if all(play.alias for play in plays):  # the sheet's own ids then say which play was edited
        pair_by(lambda play: play.alias, editable, is_an_edit=True)
        editable = [play for play in editable if not play.alias]
    seating = (lambda _: None) if has_scores else names_in_its_file
    pair_by(lambda play: (play.comment, seating(play)), editable, is_an_edit=True)
    if not has_scores:  # then a note that is wholly new is all that shows another play
        unpaired = [play for index, play in enumerate(plays) if index not in ids][:_MOST_WEIGHED]
        editable = [old for old in editable if any(_keeps_the_note(old, new) for new in unpaired)]
    pair_by(lambda play: (winners_in_its_file(play), seating(play)), editable, is_an_edit=not has_scores)
    paired = set(ids.values())
    twin = next((play for play in stored if play.id not in paired and play.file != plays[0].file), None)
    for index, arrival in enumerate(alike):
        if twin and index not in ids:
            arrival.doubts.append(f"it is much like match {twin.number}, from another file; both are kept")
        arrival.packed = replace(
            arrival.packed, summary=replace(plays[index], id=ids.get(index) or free.popleft())
        )


def _keeps_the_note(old: Summary, new: Summary) -> bool:
    """At least half of its words."""
    words = set(old.comment.split())
    return 2 * len(words.intersection(new.comment.split())) >= len(words)


def _all_but_the_order(play: Summary) -> Hashable:
    return winners_in_its_file(play), play.comment, play.location
