"""What the table tells its subscribers, and the same in words. Nothing in here is secret."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

from scoring.arbitration import Placing, Verdict
from scoring.game import Game
from scoring.match.commands import EntryHints
from scoring.match.occasions import Occasion
from scoring.pad import Pad
from scoring.text import Refusal, listed
from scoring.views import Picture, Scene, View

DeviceKind = Literal["button", "reader"]  # those that a spec names
AnyDeviceKind = DeviceKind | Literal["phone"]


@dataclass(frozen=True)
class Status:
    state: Literal["waiting", "up", "down"]
    detail: str = ""


@dataclass(frozen=True)
class SeatView:
    name: str
    button: Status | None
    reader: Status | None
    stuck: bool
    barred: bool  # its press would not count in a race
    handicap: int
    phone: Status | None = None


@dataclass(frozen=True)
class GameFacts:
    name: str
    title: str
    rules: tuple[str, ...]  # the house rules in force
    rule_sheet: str
    setup: str
    round_word: str
    highest_wins: bool
    pictures: Mapping[str, Picture]

    @classmethod
    def of(cls, game: Game[Any], title: str) -> Self:
        return cls(
            game.name,
            title,
            game.rules,
            game.rule_sheet(),
            game.setup(),
            game.round_word,
            game.highest_wins,
            game.pictures,
        )


@dataclass(frozen=True)
class Snapshot:
    """All that one subscriber may see, frozen, so that it can cross threads."""

    game: GameFacts
    view: View
    pad: Pad
    seats: tuple[SeatView, ...]
    hints: EntryHints
    occasion: Occasion
    task: str  # the one sentence for this viewer
    shared_reader: Status | None = None
    typing_reader: bool = False  # whether one of the readers types, as a keyboard does
    armed: bool = False
    judging: bool = False  # a press is in, and its verdict is not
    guarded: bool = False
    verdict: Verdict | None = None
    passed_from: int | None = None  # who held the win before it was last passed on
    asking: bool = False  # the table must decide a photo finish
    contends: bool = False  # the viewer is in it
    countdown_ends: float | None = None  # on `time.perf_counter`
    unsaved: str | None = None
    changes_asked: bool = False  # a player's correction waits for the host
    progress: tuple[tuple[float, ...], ...] = ()  # only once finished
    photo_subject: str | None = None  # what the viewer may photograph now, such as "your hand"
    photos_for_others: tuple[tuple[int, str], ...] = ()  # the same for other seats
    cards_entered: tuple[str, ...] = ()  # the viewer's, which a photograph will not count again

    @property
    def scene(self) -> Scene:
        return self.view.scene

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]


@dataclass(frozen=True)
class Ready:
    pad: Pad


@dataclass(frozen=True)
class DeviceChanged:
    seat: int | None
    kind: AnyDeviceKind
    status: Status


@dataclass(frozen=True)
class Ruled:
    verdict: Verdict
    unheard: tuple[int, ...]


@dataclass(frozen=True)
class Late:
    placing: Placing


@dataclass(frozen=True)
class Scanned:
    seat: int | None
    face: str


@dataclass(frozen=True)
class Moved:
    pad: Pad
    line: int | None
    saved: bool
    said: str


@dataclass(frozen=True)
class Refused:
    refusal: Refusal
    line: int | None


@dataclass(frozen=True)
class Touched:
    """Sent whatever the touch goes on to mean, so that a seat is answered at once."""

    seat: int | None
    kind: Literal["press", "release", "tap"]


@dataclass(frozen=True)
class Noted:
    text: str
    warning: bool = False
    alarm: bool = False  # a timer has run out


@dataclass(frozen=True)
class Shown:
    """Ends every batch of events, but for the warnings of a table that is closing."""

    snapshot: Snapshot


Event = Ready | DeviceChanged | Ruled | Late | Scanned | Moved | Refused | Touched | Noted | Shown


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
