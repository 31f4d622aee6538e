"""The table's events in words, for the screen, the voice and the text demo."""

from collections.abc import Sequence

from companion.table.events import DeviceChanged, SeatView
from scoring.arbitration import Placing, Verdict
from scoring.words import listed


def _milliseconds(placing: Placing) -> str:
    digits = 2 if placing.error < 0.0005 else 1
    return f"{placing.behind * 1000:.{digits}f} ± {placing.error * 1000:.{digits}f} ms"


def margin(names: Sequence[str], verdict: Verdict) -> str:
    """'Ana, by 3.2 ± 1.4 ms'."""
    name = names[verdict.first]
    lead = f"{name}, by {_milliseconds(verdict.order[1])}" if len(verdict.order) > 1 else f"{name} was first"
    if verdict.finish == "lot":
        return f"Photo finish: a dead heat, and the lot falls to {name}"
    if verdict.finish == "photo finish":
        return f"Photo finish: {lead}"
    return lead if verdict.certain else f"{lead} (not certain)"


def followers(names: Sequence[str], verdict: Verdict) -> str:
    """'then Ben +3.2 ms, Cy +140 ms'."""
    gaps = [(names[placing.seat], placing.behind * 1000) for placing in verdict.order[1:]]
    return (
        "then " + ", ".join(f"{name} {ms:+.{1 if ms < 100 else 0}f} ms" for name, ms in gaps) if gaps else ""
    )


def unheard(seats: Sequence[SeatView], unheard: tuple[int, ...]) -> str:
    silent = [seats[seat] for seat in unheard]
    devices = listed(f"{seat.name}'s {'button' if seat.button else 'phone'}" for seat in silent)
    return f"Not certain: {devices} could not be heard throughout." if silent else ""


def device_change(seats: Sequence[SeatView], change: DeviceChanged) -> str:
    """With the others of its kind that are down, which this news would cover up."""
    whose = "The shared" if change.seat is None else f"{seats[change.seat].name}'s"
    news = "works" if change.status.state == "up" else f"is down: {change.status.detail}"
    statuses = ((seat.name, getattr(seat, change.kind)) for seat in seats)
    others = [
        f"{name}'s"
        for index, (name, status) in enumerate(statuses)
        if index != change.seat and status and status.state == "down"
    ]
    sentence = f"{whose} {change.kind} {news}{'' if news.endswith('?') else '.'}"
    if not others:
        return sentence
    return f"{sentence} {'Still' if change.status.state == 'up' else 'Also'} down: {listed(others)}."
