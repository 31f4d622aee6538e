"""The one language that front ends speak: plain data that says what to show and what can be done."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from scoring.text import listed

Tone = Literal["plain", "strong", "dim", "marked", "good", "bad", "caution"]


@dataclass(frozen=True)
class Link:
    """Touching what carries this takes the offer, with these as its first answers."""

    offer: str
    answers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Phrase:
    text: str
    tone: Tone = "plain"
    link: Link | None = None
    seat: int | None = None  # whose it is
    colour: str | None = None  # the deck's word for a card's colour; empty if nobody knows it


Phrases = tuple[Phrase, ...]


@dataclass(frozen=True)
class Picture:
    """A line drawing for a card, as an SVG path in a square of 24."""

    path: str
    colour: str | None = None  # as a Phrase's


@dataclass(frozen=True)
class Note:
    phrases: Phrases
    aside: str = ""  # a reminder, at the far end of the line
    hint: bool = False  # may be left out where there is no room
    kind: Literal["note"] = "note"


@dataclass(frozen=True)
class Steps:
    names: tuple[str, ...]
    current: str
    kind: Literal["steps"] = "steps"


@dataclass(frozen=True)
class ScorePad:
    """The match's pad, by round."""

    aside: bool = False  # only where there is room beside the rest
    kind: Literal["pad"] = "pad"


@dataclass(frozen=True)
class GridCell:
    count: int
    note: str = ""
    link: Link | None = None  # to an offer whose field is a Number


@dataclass(frozen=True)
class GridRow:
    label: Phrase
    detail: str
    cells: tuple[GridCell, ...]
    tail: Phrase


@dataclass(frozen=True)
class Grid:
    """Counts, with a column for each of `seats`."""

    seats: tuple[int, ...]
    rows: tuple[GridRow, ...]
    tail_heading: str = ""
    then: Link | None = None  # what follows the last cell
    kind: Literal["grid"] = "grid"


@dataclass(frozen=True)
class LedgerColumn:
    seat: int
    heading: str = ""  # in place of the player's name


@dataclass(frozen=True)
class LedgerCell:
    text: str
    note: str = ""
    link: Link | None = None  # to an offer that asks for what is to stand here


@dataclass(frozen=True)
class LedgerRow:
    label: str
    cells: tuple[LedgerCell, ...]  # one for each column, or a single one for the whole table
    keypad: str = ""  # if its cells are answered by Words that can be typed in place: their characters
    passes_digits: bool = False  # a number that is typed here is meant for the next row that takes one


@dataclass(frozen=True)
class Ledger:
    """A pad that is written on, cell by cell."""

    columns: tuple[LedgerColumn, ...]
    rows: tuple[LedgerRow, ...]
    next: Link | None = None  # the cell whose turn it is
    then: Link | None = None  # what follows the last cell
    past: int = 0  # so many of its first rows are closed rounds
    next_round: int = 0  # where each row is a round, the number of the first that is yet to come
    kind: Literal["ledger"] = "ledger"


@dataclass(frozen=True)
class CardRow:
    """Cards that lie in the middle of the table."""

    cards: Phrases
    kind: Literal["card-row"] = "card-row"


@dataclass(frozen=True)
class Meld:
    """Cards that lie together and score together."""

    name: str
    count: str = ""
    detail: Phrases = ()
    value: str = ""
    marks: str = ""
    colour: str | None = None  # as a Phrase's; None for cards that are not on the table
    link: Link | None = None


@dataclass(frozen=True)
class SeatArea:
    seat: int
    melds: tuple[Meld, ...]
    link: Link | None = None


@dataclass(frozen=True)
class Areas:
    areas: tuple[SeatArea, ...]
    kind: Literal["areas"] = "areas"


@dataclass(frozen=True)
class SeatColumn:
    seat: int
    figure: str  # drawn large where there is room
    status: Phrases
    holdings: Phrases
    link: Link | None = None


@dataclass(frozen=True)
class SeatColumns:
    columns: tuple[SeatColumn, ...]
    kind: Literal["columns"] = "columns"


@dataclass(frozen=True)
class Meter:
    label: str
    count: int
    shape: Literal["round", "tall"]
    link: Link | None = None  # to an offer whose field is a Number


@dataclass(frozen=True)
class Wager:
    """A seat's chips on one side. Those that it could still bet have links."""

    chips: Phrases
    remark: Phrase


@dataclass(frozen=True)
class MeterRow:
    seat: int
    role: Phrase
    meters: tuple[Meter, ...]
    wagers: tuple[Wager, ...]


@dataclass(frozen=True)
class Meters:
    """Each seat's counts on their way to a target, beside its wagers on `sides`."""

    title: Phrases
    target: int
    sides: Phrases
    rows: tuple[MeterRow, ...]
    edit_key: str = ""  # begins a recount; with none, the counts are always open
    kind: Literal["meters"] = "meters"


@dataclass(frozen=True)
class Switches:
    """Settings in named groups, each of which a touch moves on."""

    title: str
    groups: tuple[tuple[str, Phrases], ...]
    kind: Literal["switches"] = "switches"


Block = Note | Steps | ScorePad | Grid | Ledger | CardRow | Areas | SeatColumns | Meters | Switches


YES = "yes"  # the answer to a Confirm
THAT_IS_ALL = ""  # the answer that ends a run of cards


@dataclass(frozen=True)
class Choice:
    """The answer is one of the labels."""

    text: str
    labels: tuple[str, ...]
    keys: tuple[str, ...] = ()  # one for each label, if any
    kind: Literal["choice"] = "choice"


@dataclass(frozen=True)
class Number:
    text: str
    most: int
    value: int = 0
    kind: Literal["number"] = "number"


@dataclass(frozen=True)
class Words:
    text: str
    value: str = ""
    keypad: str = ""  # the characters that it needs, if those are not letters
    allowed: tuple[str, ...] = ()  # the answers that would be taken, if those are few
    kind: Literal["words"] = "words"


@dataclass(frozen=True)
class Confirm:
    text: str
    yes: str
    kind: Literal["confirm"] = "confirm"


@dataclass(frozen=True)
class CardOption:
    """A face is a name, and perhaps a variant such as L3."""

    name: str
    variant: str = ""
    key: str = ""
    colour: str | None = None
    allowed: bool = True

    @property
    def face(self) -> str:
        return f"{self.name} {self.variant}".rstrip()


@dataclass(frozen=True)
class Cards:
    """Each face is an answer of its own, after which the field is asked again, until THAT_IS_ALL."""

    text: str
    options: tuple[CardOption, ...]
    chosen: tuple[str, ...] = ()
    least: int = 0
    value: tuple[str, ...] = ()  # the cards with which the picker opens
    kind: Literal["cards"] = "cards"


Field = Choice | Number | Words | Confirm | Cards
# Among the buttons; in a menu; or reached only through a block's link, or by its key.
Place = Literal["bar", "menu", "block"]
MEND = "mend-cell"  # the table's offer behind each cell of the pad. Its first answers are a round and a name


@dataclass(frozen=True)
class Offer:
    id: str
    label: str
    key: str = ""
    seat: int | None = None  # only that seat and the whole table are offered it
    place: Place = "bar"
    field: Field | None = None  # its first, if that is answered in place; any other comes on taking it
    by_turn: bool = False  # other seats have the same keys, so a shared keyboard marks one seat
    continues: bool = False  # and the mark stays with this seat afterwards
    at_once: bool = False  # taking it may change the match with no question asked
    for_host: bool = False  # a player's own phone does not get it
    is_main: bool = False  # the obvious next step of its seat, or with no seat of whoever is looking
    is_idle: bool = False  # there is nothing for it to do now, so it need not be shown
    words: str = ""  # for a screen that has room for more than the label
    # The first field of a player's own entry, so that a phone opens it even in an outage.
    opening: Field | None = None


@dataclass(frozen=True)
class Call:
    """A won race, to be shown large."""

    seat: int
    word: str
    fresh: bool = True  # once it is not, a small screen may give its room to the game


@dataclass(frozen=True)
class RacePolicy:
    rearm_after: float | None = 2.0  # quiet seconds; with None a verdict holds while its Call stands
    locked_out: frozenset[int] = frozenset()
    word: str = ""  # what a press calls. With none it is only an aid, for which no pad makes way


@dataclass(frozen=True)
class Scene:
    """The `prompt` is for the whole table. A player's own screen has their task, or who is waited for."""

    prompt: str
    progress: str = ""  # such as "Round 2 of 4"
    notes: Mapping[int, str] = field(default_factory=dict)  # a word or two on a seat's tile
    waiting_for: frozenset[int] = frozenset()
    race: RacePolicy | None = None  # while there is one, a press is a race
    race_aside: bool = False  # the table may never need a press, so nothing is said of the buttons
    call: Call | None = None
    tapper: int | None = None  # whose card the shared reader takes
    typist: int | None = None  # for whom a shared keyboard speaks, unless another seat is marked
    sealed: bool = False  # taps are secret: no event, flash or sound
    deadline: float | None = None  # the `quiet` at which a Timeout comes and the scene is asked for anew
    countdown: bool = False  # show the seconds left until the deadline
    tasks: Mapping[int, str] = field(default_factory=dict)
    host_task: str = ""  # unless the host has a task as a player

    def task_of(self, viewer: int | None, is_host: bool, names: Sequence[str]) -> str:
        if viewer is not None and viewer in self.tasks:
            return self.tasks[viewer]
        if self.host_task and (is_host or viewer is not None):
            return self.host_task if is_host else "Waiting for the host"
        if viewer is None or viewer in self.waiting_for or not self.waiting_for:
            return self.prompt
        return f"Waiting for {listed(names[seat] for seat in sorted(self.waiting_for))}"


Viewer = int | None  # a seat, or None for the whole table


@dataclass(frozen=True)
class View:
    scene: Scene
    blocks: tuple[Block, ...] = ()
    offers: tuple[Offer, ...] = ()

    def offer(self, offer_id: str) -> Offer | None:
        return next((offer for offer in self.offers if offer.id == offer_id), None)
