"""Where a match on a score sheet stands: its teams, its figures, and what the open round holds."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from scoring.cards import Seen
from scoring.formulas import Names, Value, as_points, evaluate
from scoring.games.sheet.description import HAND, Description, Question, key_of
from scoring.games.sheet.moves import NOBODY, Rewrite, Team, Winner
from scoring.moves import NOTHING, Move, Points
from scoring.pad import PadLine, PlayerScore, added, rounded
from scoring.players import Players
from scoring.series import Series
from scoring.text import Refusal, Vocabulary, fold, quoted
from scoring.views import LedgerCell, Link

EVERYONE = ("everyone", "everybody", "all")
Side = tuple[int, ...]  # a team's seats, or a player who is in none


@dataclass(frozen=True)
class Teams:
    members: Mapping[str, Side] = field(default_factory=dict)

    def changed(self, move: Team, players: Players) -> "Teams":
        if move.name in players or fold(move.name) in (*EVERYONE, *NOBODY):
            raise Refusal(
                "bad-name", f"a team cannot be called {quoted(move.name)}: that could name a winner"
            )
        others = {
            name: tuple(seat for seat in seats if seat not in move.members)
            for name, seats in self.members.items()
            if fold(name) != fold(move.name)
        }
        teams = {**others, move.name: tuple(sorted(set(move.members)))}
        return Teams({name: seats for name, seats in teams.items() if seats})

    def moves(self, players: Players) -> tuple[Team, ...]:
        """Those that make these teams anew, at a table of only the players who are present."""
        present = list(players.present)
        return tuple(
            Team(name=name, members=tuple(present.index(seat) for seat in seats if seat in present))
            for name, seats in self.members.items()
        )

    def name_of(self, seat: int) -> str:
        return next((name for name, seats in self.members.items() if seat in seats), "")

    def side_of(self, seat: int) -> Side:
        return self.members.get(self.name_of(seat), (seat,))

    def sides(self, players: Players) -> list[Side]:
        """Those with somebody still at the table, who comes first in it."""
        sides = dict.fromkeys(self.side_of(seat) for seat in players.present)
        return [tuple(sorted(side, key=lambda seat: seat not in players.present)) for side in sides]

    def winners(self, move: Winner, players: Players) -> tuple[int, ...]:
        groups: dict[str, Sequence[int]] = {name: (seat,) for seat, name in enumerate(players)}
        groups |= {**dict.fromkeys(NOBODY, ()), **dict.fromkeys(EVERYONE, players.present), **self.members}
        known = Vocabulary("player", groups)
        if gone := [seat for seat in move.seats if seat not in players.present]:
            raise Refusal("left", f"{players.listed(gone)} left the match, and cannot win it")
        named = {*move.seats, *(seat for group in move.groups for seat in known[group])}
        return tuple(seat for seat in players.present if seat in named)

    def totals(self, players: Players, earned: Mapping[int, float]) -> tuple[float, ...]:
        sides = map(self.side_of, players.seats)
        return tuple(rounded(sum(earned.get(member, 0) for member in side)) for side in sides)

    def scores(
        self,
        players: Players,
        own: Mapping[int, Iterable[PadLine]],
        joint: Mapping[int, Iterable[PadLine]],
    ) -> tuple[PlayerScore, ...]:
        """`joint` lines were scored by a whole side, and are kept under one of its seats."""
        scores = []
        for seat, name in enumerate(players):
            side, lines = self.side_of(seat), []
            for member in side:
                theirs = own.get(member, ())
                if member != seat:
                    theirs = [replace(line, label=f"{players[member]}: {line.label}") for line in theirs]
                lines += [*theirs, *joint.get(member, ())]
            lines.sort(key=lambda line: line.round)
            scores.append(PlayerScore(name, tuple(lines), self.name_of(seat)))
        return tuple(scores)


Figures = Mapping[int, PadLine]  # of one round, by seat

_LABEL_LENGTH = 60


def written(figures: Figures, number: int, move: Points | Rewrite) -> Figures:
    others = {seat: line for seat, line in figures.items() if seat != move.seat}
    if move.working == NOTHING:
        return others
    line = figures.get(move.seat) if isinstance(move, Points) else None
    return {**others, move.seat: _add(line, number, move.working)}


def _add(line: PadLine | None, number: int, working: str) -> PadLine:
    """When the working grows too long, its earlier part becomes a sum."""
    if line is None:
        return PadLine(number, working, evaluate(working))
    earlier = line.label if len(line.label) <= _LABEL_LENGTH else str(line.points)
    sign = "" if working[0] in "+-−" else "+"
    return PadLine(number, f"{earlier} {sign}{working}", as_points(line.points + evaluate(working)))


def summed(earned: Mapping[int, float], figures: Figures) -> dict[int, float]:
    changed = {seat: rounded(earned.get(seat, 0) + line.points) for seat, line in figures.items()}
    return {**earned, **changed}


def figure_cell(lines: Sequence[PadLine], link: Link | None, explained: bool = True) -> LedgerCell:
    """The lines as one number, with their working if that says more."""
    if not lines:
        return LedgerCell("", link=link)
    is_bare = len(lines) == 1 and lines[0].is_bare
    return LedgerCell(str(added(lines)), working_of(lines) if explained and not is_bare else "", link)


def working_of(lines: Iterable[PadLine]) -> str:
    return " + ".join(line.label for line in lines)


def rewriting(so_far: Mapping[int, Sequence[PadLine]], text: str, past: int | None = None) -> list[Move]:
    """The moves that put `text` into the cell that these seats share. With a + before it, it is added."""
    first, *others = so_far
    lines = [line for own in so_far.values() for line in own]
    if not (lines or text):
        return []
    if past is None and text.startswith("+"):
        return [Points(seat=first, working=text)]
    if lines and text.startswith("+"):
        text = f"{added(lines)} {text}"
    cleared = [Rewrite(seat=seat, round=past, working=NOTHING) for seat in others if so_far[seat]]
    return [Rewrite(seat=first, round=past, working=text or NOTHING), *cleared]


Cell = tuple[int | None, str]  # whose it is, and the question's key
UNSPOKEN = ""  # in place of an answer that is a pile's cards, or is sealed
NO_BUZZER = "no-buzzer"
FIGURE, POINTS = ":figure", ":points"  # like HAND, rows of the ledger beside the answers


@dataclass(frozen=True)
class Entries:
    """What has been given in the open round."""

    answers: Mapping[Cell, Value] = field(default_factory=dict)  # for a pile, its figure or else UNSPOKEN
    cards: tuple[Seen, ...] = ()
    hands: frozenset[int] = frozenset()  # seats whose hand has been given, if only as none
    worths: Mapping[int, Fraction] = field(default_factory=dict)  # by seat, a figure in place of the cards
    done: frozenset[int] = frozenset()
    closed: frozenset[Cell] = frozenset()  # further piles that take no more taps
    zeroed: frozenset[int | None] = frozenset()  # whose blanks are said to be 0; None is the table
    figures: Figures = field(default_factory=dict)  # points that no formula sees
    judged: Mapping[int, Series[PadLine]] = field(default_factory=dict)  # answers to the buzzer, by seat
    last: Cell | None = None  # the cell that was written last

    @property
    def has_workings(self) -> bool:
        return bool(self.answers or self.cards or self.worths)

    @property
    def begun(self) -> bool:
        return self.has_workings or bool(self.figures or self.judged or self.hands)

    def answer(self, seat: int | None, question: Question) -> Value | None:
        return self.answers.get((None if question.of_table else seat, question.key))

    def has(self, seat: int | None, key: str) -> bool:
        """Whether that answer, or the HAND, is entered."""
        if seat in self.zeroed or (seat, key) in self.answers:
            return True
        pile = "" if key == HAND else key
        return (key == HAND and seat in self.hands | self.done) or bool(self.hand((seat,), pile))

    def is_in(self, owner: int | None, question: Question) -> bool:
        """As `has`, but a pile that lacks cards is not in yet, nor is a 0 that cannot be."""
        if question.blank == "needed" and not question.size and not question.may_be_0:
            return (owner, question.key) in self.answers
        if question.size and question.size[0] and owner not in self.zeroed:
            held = self.hand((owner,), question.pile).total()
            return held in question.size or self.figure(owner, question) is not None
        return self.has(owner, question.key)

    def hand(self, side: Collection[int | None], pile: str = "") -> Counter[str]:
        return Counter(card.face for card in self.cards if card.seat in side and card.pile == pile)

    def figure(self, owner: int | None, pile: Question) -> Fraction | None:
        """The one that stands for the pile's cards."""
        given = self.worths.get(owner or 0) if pile.is_hand else self.answers.get((owner, pile.key))
        return given if isinstance(given, Fraction) else None

    def find(self, tag: str) -> Seen | None:
        return next((card for card in self.cards if card.tag == tag), None)


@dataclass(frozen=True)
class Contest:
    """The buzzer's side of a match."""

    worth: Fraction = Fraction(1)
    asked: int = 0
    is_open: bool = False  # a question waits for its answer
    caller: int | None = None
    locked_out: frozenset[int] = frozenset()
    floor_is_free: bool = False  # a wrong answer has just given it up
    was_used: bool = False  # an unjudged buzzer keeps out of the way until then


@dataclass(frozen=True)
class ScoredRound:
    own: Mapping[int, tuple[PadLine, ...]]  # by seat
    joint: Mapping[int, tuple[PadLine, ...]]  # of a whole team, under one of its seats

    def lines_of(self, side: Side) -> list[PadLine]:
        return [line for seat in side for line in (*self.own.get(seat, ()), *self.joint.get(seat, ()))]


@dataclass(frozen=True)
class State:
    sheet: Description = field(compare=False, repr=False)
    teams: Teams = field(default_factory=Teams)
    entries: Entries = field(default_factory=Entries)
    contest: Contest = field(default_factory=Contest)
    scored: Series[ScoredRound] = field(default_factory=Series)
    earned: Mapping[int, float] = field(default_factory=dict)  # by seat, in those and by judged answers
    starts: tuple[tuple[int, PadLine], ...] = ()  # newcomers' seats and scores
    tie_breaks: Mapping[int, tuple[Fraction, ...]] = field(default_factory=dict)
    carried: Mapping[int, Names] = field(default_factory=dict)  # by seat, once they have changed
    latest: Mapping[int, Names] = field(default_factory=dict)  # what the ending reads of the last round
    finals: tuple[tuple[int, PadLine], ...] = ()  # the points that count once, at the end
    ranks: Mapping[int, tuple[Fraction, ...]] = field(default_factory=dict)  # by the file's ranking
    warnings: Series[str] = field(default_factory=Series)
    play_to: int = 0  # in place of the file's own total, unless it is 0
    round: int = 1
    dealing: int = 0  # whose turn it is to deal; it does not move when others come or go
    over: bool = False  # its end has come, though the table may still have to name the result
    finished: bool = False
    named: tuple[int, ...] | None = None

    @cached_property
    def outlooks(self) -> dict[object, Any]:
        """A memo, which a changed copy of the state does not inherit."""
        return {}

    def total(self, seat: int) -> float:
        """Without the open round's figures."""
        return sum(self.earned.get(member, 0) for member in self.teams.side_of(seat))

    def written_for(self, side: Side, number: int) -> dict[int, list[PadLine]]:
        """By seat, what stands in the side's cell: a past round's lines, or the open round's figure."""
        if number < self.round:
            return {seat: self.scored[number - 1].lines_of((seat,)) for seat in side}
        figures = self.entries.figures
        return {seat: [figures[seat]] if seat in figures else [] for seat in side}

    def dealer(self, players: Players) -> int:
        return _from_seat(players, self.dealing)

    def next_dealer(self, players: Players) -> int:
        return _from_seat(players, self.dealer(players) + 1)

    def carried_by(self, seat: int) -> dict[str, Value]:
        return {key_of(each.name): each.start for each in self.sheet.carried} | {**self.carried.get(seat, {})}

    def owners(self, players: Players, question: Question) -> Sequence[int | None]:
        """Whose answers the question has. A team's is kept under its first member."""
        match question.of:
            case "table":
                return [None]
            case "dealer":
                return [self.dealer(players)]
            case "team":
                return [side[0] for side in self.teams.sides(players)]
        return players.present

    def owner(self, players: Players, seat: int | None, question: Question) -> int | None:
        """Under whom this seat's answer is kept."""
        if question.of_table or seat is None or question.of != "team":
            return None if question.of_table else seat
        return next((side[0] for side in self.teams.sides(players) if seat in side), seat)

    def is_asked(self, players: Players, seat: int, question: Question) -> bool:
        return question.of != "dealer" or seat == self.dealer(players)

    def all_in(self, players: Players, question: Question) -> bool:
        return all(self.entries.is_in(owner, question) for owner in self.owners(players, question))

    def sealed_keys(self, players: Players) -> set[str]:
        """Of the answers that stay secret, since some are still to come."""
        return {each.key for each in self.sheet.questions if each.sealed and not self.all_in(players, each)}

    def holds_secret(self, players: Players, seat: int | None) -> bool:
        """Whoever enters last for a seat is shown its secret, so nothing else is entered beside one."""
        return any((seat, key) in self.entries.answers for key in self.sealed_keys(players))


def _from_seat(players: Players, first: int) -> int:
    """The first player who is present, going round the table."""
    return next((seat for seat in players.present if seat >= first), players.present[0])
