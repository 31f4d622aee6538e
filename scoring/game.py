"""The protocol behind which every game stands."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

from scoring.cards import Box, Card
from scoring.inputs import Input, Moment, Reaction, Scene
from scoring.moves import COMMON_MOVES, Move
from scoring.pad import Pad, PadLine, PlayerScore
from scoring.players import Players
from scoring.refusal import Refusal
from scoring.words import Vocabulary

if TYPE_CHECKING:
    from scoring.script import Script

State = TypeVar("State")

ASK_ON_PHOTO_FINISH = "ask-on-photo-finish"
BUZZER_RULES = {ASK_ON_PHOTO_FINISH: "the players decide a photo finish"}


class Game(ABC, Generic[State]):
    """One game's rules for one set of players. States are immutable, and no method keeps any."""

    name: ClassVar[str]
    title: ClassVar[str]
    player_counts: ClassVar[range]
    rules_version: ClassVar[int] = 1  # raise it when a stored log would score differently
    round_word: ClassVar[str] = "round"  # what the pad's round numbers count
    house_rules: ClassVar[Mapping[str, str]] = {}
    moves: ClassVar[tuple[type[Move], ...]]
    box: ClassVar[Box] = Box({})
    reminder: ClassVar[str]  # its `rule_sheet` has at most 22 lines of 78 characters

    def __init__(self, players: Players, rules: Collection[str] = ()) -> None:
        counts = self.player_counts
        if len(players) not in counts:
            raise Refusal(
                "player-count", f"{self.title} is for {counts[0]} to {counts[-1]} players, not {len(players)}"
            )
        self.players = players
        self.rules = self.known_rules(rules)
        self.verbs = {
            verb: move for move in (*self.moves, *COMMON_MOVES) for verb in (move.verb, *move.aliases)
        }

    @classmethod
    def known_rules(cls, rules: Collection[str]) -> tuple[str, ...]:
        known = Vocabulary("rule", {rule: rule for rule in (*cls.house_rules, *BUZZER_RULES)})
        return tuple(sorted({known[rule] for rule in rules}))

    @classmethod
    def rule_sheet(cls) -> str:
        rules = (f"  {name}: {meaning}" for name, meaning in {**cls.house_rules, **BUZZER_RULES}.items())
        return "\n".join([cls.reminder, "House rules:", *rules])

    @classmethod
    @abstractmethod
    def demo(cls) -> "Script":
        """A whole match, as taps and presses."""

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def apply(self, state: State, move: Move) -> State:
        """The state after one of `moves`, Arm or End, or a Refusal. Never called once finished."""

    @abstractmethod
    def finished(self, state: State) -> bool: ...

    @abstractmethod
    def round(self, state: State) -> int:
        """A number that rises as the match goes on; the plot of totals has a point for each rise."""

    @abstractmethod
    def pad(self, state: State) -> Pad: ...

    @abstractmethod
    def scene(self, state: State, moment: Moment) -> Scene:
        """Never called once finished."""

    @abstractmethod
    def react(self, state: State, happened: Input, moment: Moment) -> Reaction:
        """What a tap, a press, a won race or a time-out means now. May raise a Refusal."""

    def prelude(self, state: State, move: Move, moment: Moment) -> tuple[Move, ...]:
        """Moves that the live table plays before this one, however it was entered."""
        return ()

    def sequel(self, state: State, moment: Moment) -> Move | None:
        """A move that the live table adds by itself in this state. A record spells it out."""
        return None

    def announce(self, before: State, move: Move, after: State) -> str:
        """A sentence on what a move did, to be shown and spoken. It must hold no secret."""
        return ""

    def label(self, card: Card) -> str:
        """What a tapped card is called in front of the table."""
        return card.face

    def public(self, state: State) -> State:
        """The state without its secrets: all that a panel gets to see."""
        return state

    def sealed(self, state: State, moves: Sequence[Move]) -> Collection[int]:
        """Indexes of the moves, of all that led to this state, that are still secret."""
        return ()

    def words(self, state: State) -> Collection[str]:
        """Items that the entry line can complete."""
        return tuple(self.box.census)

    @property
    def highest_wins(self) -> bool:
        return True

    def scores(self, lines: Sequence[Sequence[PadLine]]) -> tuple[PlayerScore, ...]:
        return tuple(PlayerScore(name, tuple(own)) for name, own in zip(self.players, lines, strict=True))
