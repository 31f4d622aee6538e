"""A deed is all that one author caused at once. Undo takes deeds back whole, and says what goes."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import islice

from scoring.match.log import Corrected, Inserted, Restored, RulesSet, Step, Undone
from scoring.match.match import Match
from scoring.moves import Done, NotDone, Race, Tapped
from scoring.text import Refusal

UNDO_FOR_SEAT = "Take back one player's last entry"
_AMENDMENTS = {
    Corrected: "the correction",
    Inserted: "the change to a past round",
    RulesSet: "the change of house rules",
    Restored: "the restore",
}


@dataclass(frozen=True)
class Undoing:
    change: Undone
    what: str  # goes, in words
    indexes: Sequence[int] = ()  # of the deed's moves
    voids_others: bool = False  # what was revealed cannot become secret again, so it goes too


def undoing(match: Match, seat: int | None = None) -> Undoing:
    """Of the last entry, or of the seat's last deed."""
    match.check_open()
    steps = match.steps
    made = (i for i in reversed(range(len(steps))) if not steps[i].given and steps[i].before is None)
    if seat is None:
        index, amendment = next(made, None), match.log.latest_amendment()
        if amendment > (-1 if index is None else steps[index].id):
            kind = type(match.log.entries[amendment])
            toggled = match.log.toggles_to(amendment) if kind is Restored else (amendment,)
            return Undoing(Undone(toggled), _AMENDMENTS[kind])
        if index is None:
            raise Refusal("nothing-to-undo", "There is nothing to undo")
        return _of(match, range(_first_of_entry(steps, index), index + 1))
    own = (i for i in made if steps[_first_of_deed(match, i)].by.who == seat)
    late = (i for i, step in enumerate(steps) if step.before is not None and step.by.who == seat)
    candidates = [*islice(own, 1), *(late if match.log.latest_amendment() >= 0 else ())]
    if not candidates:
        raise Refusal("nothing-to-undo", f"{match.game.players[seat]} has nothing to undo")
    first = _first_of_deed(match, max(candidates, key=lambda i: steps[i].id))
    deed = [i for i in range(first, len(steps)) if _first_of_deed(match, i) == first]
    next_event = next((step for step in steps[deed[-1] + 1 :] if step.move.nature == "event"), None)
    if next_event and next_event.move.judges and any(steps[i].move.nature == "event" for i in deed):
        raise for_the_host("That has been judged")
    return _of(match, deed)


def undoing_own(match: Match, seat: int) -> Undoing:
    """As a player may by themselves: not where others have built on the deed."""
    own, now = undoing(match, seat), match.positions[-1]
    if own.voids_others:
        raise for_the_host("The bids are revealed")
    deed = [match.steps[index] for index in own.indexes]
    newest = max(step.id for step in deed)
    since = [
        s for s in match.steps if s.id > deed[0].id and s not in deed and not s.given and s.by.who != seat
    ]
    if any(step.id > newest for step in since) and (
        now.finished or match.positions[own.indexes[0]].round < now.round
    ):
        name = now.game.players[seat]
        raise Refusal(
            "round-over", f"{name}'s last entry is scored already: to change it, touch it among the scores"
        )
    if since and any(step.move.nature == "event" for step in deed):
        raise for_the_host("Others have played on since")
    return own


def in_words(match: Match, steps: Sequence[Step]) -> str:
    """With no secret and no tag. Many cards are only counted."""
    players = match.game.players
    sealed = match.sealed_ids() if any(step.move.masked for step in steps) else set()
    tapped = Counter(step.move.seat for step in steps if isinstance(step.move, Tapped))
    counted = {seat: f"{players[seat]}'s {count} cards" for seat, count in tapped.items() if count > 1}
    parts = []
    for step in [each for each in steps if not isinstance(each.move, Done | NotDone)] or steps:
        if isinstance(step.move, Tapped) and step.move.seat in counted:
            parts.append(counted[step.move.seat])
        elif not isinstance(step.move, Race) or len(steps) == 1:
            parts.append(step.move.in_words(players, step.id in sealed))
    return "; ".join(dict.fromkeys(parts))


def as_announced(match: Match, found: Undoing) -> str:
    """In the sentences that the table was told, if each move had one."""
    indexes = [i for i in found.indexes if not isinstance(match.steps[i].move, Done | NotDone | Race)]
    positions, game = match.positions, match.game
    said = [game.announce(positions[i].state, match.steps[i].move, positions[i + 1].state) for i in indexes]
    return " ".join(said) if said and all(said) and len(said) <= 3 and not found.voids_others else found.what


def _of(match: Match, indexes: Sequence[int]) -> Undoing:
    targets, voided = {match.steps[index].id for index in indexes}, set[int]()
    if match.game.masked_verbs:
        match.catch_up()
        voided = match.sealed_by(Undone(tuple(targets)))
    going = (
        [step for step in match.steps if step.id in targets | voided]
        if voided
        else [match.steps[i] for i in indexes]
    )
    return Undoing(Undone(tuple(sorted(targets | voided))), in_words(match, going), indexes, bool(voided))


def _first_of_entry(steps: Sequence[Step], index: int) -> int:
    while index > 0 and steps[index].follows and steps[index].id - steps[index - 1].id in (0, 1):
        index -= 1
    return index


def _first_of_deed(match: Match, index: int) -> int:
    """A move that completes an open deed belongs to the move that opened it."""
    first = _first_of_entry(match.steps, index)
    if not match.steps[first].move.completes:
        return first
    match.catch_up()

    def open_before(at: int) -> Counter[Hashable]:
        return Counter(match.game.open_deeds(match.positions[at].state))

    if not (closed := list(open_before(first) - open_before(first + 1))):
        return first
    opener = next(at for at in reversed(range(first)) if closed[-1] not in open_before(at))
    return _first_of_entry(match.steps, opener)


def for_the_host(reason: str) -> Refusal:
    return Refusal(
        "for-the-host", f"{reason}, so only the host can take it back, under '{UNDO_FOR_SEAT}' in the menu"
    )
