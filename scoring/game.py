"""The protocol behind which every game stands."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any, ClassVar, Generic, Self, TypeVar

from scoring.actions import Action, Mend, OpenRound, Past
from scoring.cards import Box, Card, is_by_hand
from scoring.demo_script import Script
from scoring.inputs import Input, Moment, Reaction, Situation, Tap
from scoring.moves import COMMON_MOVES, Move, TakenBack
from scoring.pad import Pad, PadLine, PlayerScore
from scoring.players import Players
from scoring.text import Refusal, Vocabulary
from scoring.views import Block, Picture, Scene, View, Viewer

State = TypeVar("State")

LOWEST_WINS = "lowest-wins"
ASK_ON_PHOTO_FINISH = "ask-on-photo-finish"
BUZZER_RULES = {ASK_ON_PHOTO_FINISH: "the players decide a photo finish"}


class Game(ABC, Generic[State]):
    """One game's rules for one set of players. States are immutable, and no method keeps any."""

    name: ClassVar[str]
    title: ClassVar[str]
    player_counts: ClassVar[range]
    rules_version: ClassVar[int] = 1  # raise it when a stored log would score differently
    round_word: ClassVar[str] = "round"  # what the pad's round numbers count; empty if they count nothing
    takes_newcomers: ClassVar[bool] = False
    has_races: ClassVar[bool] = True
    house_rules: ClassVar[Mapping[str, str]] = {}
    moves: ClassVar[tuple[type[Move], ...]]
    box: ClassVar[Box] = Box({})
    pictures: ClassVar[Mapping[str, Picture]] = {}  # by the name on the card
    game_file: ClassVar[str | None] = None  # the text that describes it, if it has no Python of its own
    reminder: ClassVar[str]  # its `rule_sheet` has at most 22 lines of 78 characters

    def __init__(self, players: Players, rules: Collection[str] = ()) -> None:
        counts = self.player_counts
        if len(players) not in counts:
            wanted = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
            raise Refusal("player-count", f"{self.title} is for {wanted} players, not {len(players)}")
        self.players = players
        self.rules = self.known_rules(rules)
        self.verbs = {
            verb: move for move in (*self.moves, *COMMON_MOVES) for verb in (move.verb, *move.aliases)
        }
        self.masked_verbs = tuple(verb for verb, move in self.verbs.items() if move.masked)

    @classmethod
    def known_rules(cls, rules: Collection[str]) -> tuple[str, ...]:
        known = Vocabulary("rule", {rule: rule for rule in (*cls.house_rules, *BUZZER_RULES)})
        return tuple(sorted({known[rule] for rule in rules}))

    @classmethod
    def heading(cls) -> str:
        fewest, most = cls.player_counts[0], cls.player_counts[-1]
        return f"{cls.title}, for {fewest}" + (f" to {most}" if most > fewest else "")

    @classmethod
    def offered_rules(cls) -> Mapping[str, str]:
        """Each with its meaning."""
        return {**cls.house_rules, **(BUZZER_RULES if cls.has_races else {})}

    @classmethod
    def rule_sheet(cls) -> str:
        rules = [f"  {name}: {meaning}" for name, meaning in cls.offered_rules().items()]
        return "\n".join([cls.reminder, "House rules:", *rules])

    @classmethod
    def as_understood(cls) -> str:
        """What its game file asks and scores, in words."""
        return cls.reminder

    @classmethod
    def demo(cls) -> Script:
        """A whole match, as taps and presses."""
        raise Refusal("no-demo", f"{cls.title} has no demo")

    @classmethod
    def deck_moves(cls, deck: Sequence[Card]) -> tuple[Move, ...]:
        """Moves that copy into a new match what it must know of the deck."""
        return ()

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def apply(self, state: State, move: Move) -> State:
        """The state after one of `moves`, Arm or End, or a Refusal. Never called once finished."""

    @abstractmethod
    def finished(self, state: State) -> bool: ...

    @abstractmethod
    def round(self, state: State) -> int:
        """The round in play, from 1. The plot of totals has a point for each."""

    @abstractmethod
    def pad(self, state: State) -> Pad: ...

    # These four are never called once finished, and only `react` is given another seat's secrets.

    @staticmethod
    @abstractmethod
    def scene(now: Situation[State]) -> Scene: ...

    @staticmethod
    @abstractmethod
    def blocks(now: Situation[State]) -> Iterable[Block]: ...

    @staticmethod
    @abstractmethod
    def actions(now: Situation[State]) -> Iterable[Action]:
        """All that can be done now. Each is accepted if it is taken with the answers that it offers."""

    @staticmethod
    @abstractmethod
    def react(now: Situation[State], happened: Input) -> Reaction:
        """What a tap, a press, a won race or a time-out means now. May raise a Refusal."""

    def photo_subject(self, now: Situation[State], seat: int) -> str | None:
        """What a seat is asked to photograph, if anything. In `now`, it alone is at the shared reader."""
        return "your cards" if self.scene(now).tapper == seat else None

    def photographed(
        self, now: Situation[State], seat: int | None, cards: Sequence[Card], offer: str
    ) -> Sequence[Input]:
        """The taps and presses that a photograph stands for. It was taken for `offer`, if for any."""
        return [Tap(seat, card, alone=len(cards) == 1) for card in cards]

    def totals(self, state: State) -> tuple[float, ...]:
        """The pad's. The plot asks at every round, so a game of many rounds needs a quicker way to them."""
        return self.pad(state).totals

    @staticmethod
    def mends(past: Past[State], seat: int | None) -> Iterable[Mend]:
        """What can be put right behind this seat's cell of the pad, or with no seat for the whole table."""
        return ()

    @staticmethod
    def open_round(now: Situation[State]) -> OpenRound | None:
        """If anything is entered that is not scored yet."""
        return None

    def open_deeds(self, state: State) -> Collection[Hashable]:
        """Those that wait for a move that `completes` them."""
        return ()

    def cards_entered(self, state: State, seat: int) -> Sequence[tuple[str, str]]:
        """The faces and tags of those that a photograph by this seat could show again."""
        return ()

    def cards_shared(self, state: State) -> Sequence[tuple[str, str]]:
        """The places and tags of this round's cards that are nobody's, and may get into a photograph."""
        return ()

    def cards_lying(self, state: State, seat: int) -> Sequence[tuple[str, str]]:
        """The same for those from earlier entries that stay on the table, and may get into a photograph."""
        return ()

    def holders_of_old_cards(self, state: State, seat: int) -> Collection[int]:
        """The seats whose cards of earlier rounds may get into this seat's photograph, and must not count."""
        return ()

    def faces_retaken(self, state: State, seat: int) -> Sequence[str]:
        """Where cards stay on the table, those of the latest entries, which a photograph may put right."""
        return ()

    def taking_back(
        self, state: State, seat: int, faces: Counter[str], staying: Collection[str]
    ) -> Sequence[Move]:
        """The moves that remove so many cards after a retake, but no tag that is `staying`."""
        unseen = [(face, tag) for face, tag in self.cards_entered(state, seat) if tag not in staying]
        unseen.sort(key=lambda card: is_by_hand(card[1]))  # the retake may show those that had no sticker
        return [
            TakenBack(seat=seat, face=face, tag=tag)
            for face, count in faces.items()
            for tag in [tag for other, tag in unseen if other == face][:count]
        ]

    def faces_unplayed(self, state: State, faces: Sequence[str], is_a_hand: bool) -> Sequence[str]:
        """Of a photograph's faces, those that would score now, but may only have stayed in the hand."""
        return ()

    def starting_with(self, state: State, seat: int, points: str) -> State:
        """The state in which a player who has just joined has this starting score."""
        raise Refusal("no-joining", f"{self.title} takes no starting score")

    def setup(self) -> str:
        """How to set the table for these players."""
        return ""

    def with_players(self, players: Players) -> Self:
        game = copy(self)
        game.players = players
        return game

    def with_rules(self, rules: Collection[str]) -> Self:
        game = copy(self)
        game.rules = self.known_rules(rules)
        return game

    def reseated(self, state: State) -> State:
        """The state for `players`, of whom one has just left, joined or come back. May raise a Refusal."""
        return state

    def stored_fields(self, verb: str, fields: dict[str, Any]) -> dict[str, Any]:
        """A stored move's fields, with what a move of an earlier release needs to keep its meaning."""
        return fields

    def situation(self, state: State, moment: Moment) -> Situation[State]:
        return Situation(self.players, self.rules, state, moment)

    def seen_by(self, state: State, moment: Moment, viewer: Viewer) -> Situation[State]:
        """A secret belongs to the device that sealed it, and secret taps were made on a reader."""
        visible = self.visible(state, viewer if viewer in moment.confidants else None)
        return Situation(self.players, self.rules, visible, replace(moment, sealed={}), viewer)

    def actions_for(self, now: Situation[State]) -> list[Action]:
        seats = self.players.present if now.viewer is None else {now.viewer} - self.players.left
        return [each for each in self.actions(now) if seats and (each.seat is None or each.seat in seats)]

    def view(self, state: State, moment: Moment, viewer: Viewer) -> View:
        now = self.seen_by(state, moment, viewer)
        offers = tuple(action.offer(viewer) for action in self.actions_for(now))
        return View(self.scene(now), tuple(self.blocks(now)), offers)

    def rematch_moves(self, state: State) -> tuple[Move, ...]:
        """What a rematch starts with, of the match that ended in this state."""
        return ()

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

    def visible(self, state: State, viewer: Viewer) -> State:
        """The state without the secrets of any other seat."""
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

    def scores(self, lines: Sequence[Iterable[PadLine]]) -> tuple[PlayerScore, ...]:
        return tuple(PlayerScore(name, tuple(own)) for name, own in zip(self.players, lines, strict=True))
