"""The working side of an offer: it reads its answers in order, and is run anew as each one is added."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import Generic, TypeVar

from scoring import limits
from scoring.formulas import SUM_KEYS
from scoring.inputs import Moment, Reaction, Situation, play
from scoring.moves import NOTHING, Drop, Figure, Move, Points
from scoring.players import Players
from scoring.text import Refusal, listed, plural, quoted, tidy, whole_number
from scoring.views import (
    THAT_IS_ALL,
    YES,
    CardOption,
    Cards,
    Choice,
    Confirm,
    Field,
    Number,
    Offer,
    Place,
    Viewer,
    Words,
)

T = TypeVar("T")


class Unanswered(Exception):
    """The answers ran out at this field."""

    def __init__(self, field: Field) -> None:
        super().__init__(field.text)
        self.field = field


class Answers:
    """Each method gives the meaning of the next answer, or raises a Refusal or Unanswered."""

    def __init__(self, given: Iterable[str] = (), tries_cards: bool = True) -> None:
        self._given, self._tries_cards = deque(given), tries_cards

    def _next(self, field: Field) -> str:
        if not self._given:
            raise Unanswered(field)
        return self._given.popleft()

    def choice(self, text: str, meanings: Mapping[str, T], keys: Iterable[str] = ()) -> T:
        label = self._next(Choice(text, tuple(meanings), tuple(keys)))
        if label not in meanings:
            raise Refusal("stale", f"{quoted(label)} can no longer be chosen")
        return meanings[label]

    def word(self, text: str, words: Iterable[str], keys: Iterable[str] = ()) -> str:
        return self.choice(text, {word: word for word in words}, keys)

    def seat(self, text: str, players: Players, among: Iterable[int] | None = None) -> int:
        return self.choice(
            text, {players[seat]: seat for seat in (players.present if among is None else among)}
        )

    def number(self, text: str, most: int, value: int = 0) -> int:
        answer = tidy(self._next(Number(text, most, value)))
        return whole_number(answer, f"{text} That" if text.endswith("?") else text, most)

    def words(self, text: str, value: str = "", keypad: str = "", allowed: tuple[str, ...] = ()) -> str:
        answer = self._next(Words(text, value, keypad, allowed))
        if len(answer) > limits.LINE_LENGTH:
            raise Refusal("limit", f"an answer can have {limits.LINE_LENGTH:,} characters at most")
        return tidy(answer)

    def confirm(self, text: str, yes: str) -> None:
        if self._next(Confirm(text, f"Yes, {yes[:1].lower()}{yes[1:]}")) != YES:
            raise Refusal("cancelled", "Nothing has changed")

    def cards(self, field: Cards, check: Callable[[Sequence[str]], object] = lambda _: None) -> list[str]:
        """`check` raises the Refusal for cards that would not be taken together."""
        faces = {option.face for option in field.options}
        chosen = []
        while self._given and self._given[0] != THAT_IS_ALL:
            chosen.append(self._given.popleft())
        if not faces.issuperset(chosen) or len(chosen) > limits.CARD_COUNT:
            raise Refusal("unknown-card", "One of those cards is not on offer")
        check(chosen)
        if not self._given:
            options = _tried(field.options, chosen, check) if self._tries_cards else field.options
            raise Unanswered(replace(field, options=options, chosen=tuple(chosen)))
        if len(chosen) < field.least:
            raise Refusal("no-cards", f"{field.text}: choose {plural(field.least, 'card')} at least")
        self._given.popleft()
        return chosen


def _tried(
    options: Iterable[CardOption], chosen: Sequence[str], check: Callable[[Sequence[str]], object]
) -> tuple[CardOption, ...]:
    """Variants that differ only in a number are allowed alike, so one of them is tried."""
    tried: list[CardOption] = []
    for _, alike in groupby(options, lambda option: (option.name, option.variant[:1])):
        variants = list(alike)
        try:
            check([*chosen, variants[0].face])
            tried += variants
        except Refusal:
            tried += [replace(option, allowed=False) for option in variants]
    return tuple(tried)


@dataclass(frozen=True)
class Action:
    """An Offer, with what taking it `does`. If it is `in_place`, its first field goes into the view."""

    id: str
    label: str
    does: Move | Callable[[Answers], Reaction]
    key: str = ""
    seat: int | None = None
    place: Place = "bar"
    in_place: bool = False
    by_turn: bool = False
    continues: bool = False
    lasts: bool = False  # an entry that holds whatever else happens in its round, and even if that closes
    timely: bool = False  # an entry that comes late is put before whatever has happened since
    floats: bool = False  # it belongs to no round, so an entry that comes late counts now
    at_once: bool = False  # it may change the match without asking anything, as a bare move does
    for_host: bool = False
    is_main: bool = False
    is_idle: bool = False
    words: str = ""

    def as_job_of(self, now: Situation[T], seat: int) -> "Action":
        """It concerns the whole table, so only this player and the host are offered it."""
        is_own = now.viewer == seat
        return replace(
            self, for_host=not is_own, is_main=is_own or now.viewer is None or seat not in now.moment.phones
        )

    def offer(self, viewer: Viewer = None) -> Offer:
        first = self.take(()) if self.in_place else None
        field = None if isinstance(first, Reaction) else first
        return Offer(
            self.id,
            self.label,
            self.key,
            self.seat,
            self.place,
            field,
            self.by_turn,
            self.continues,
            self.at_once or isinstance(self.does, Move),
            self.for_host,
            self.is_main,
            self.is_idle,
            self.words,
            self.opening()
            if self.lasts and not self.in_place and viewer is not None and self.seat == viewer
            else None,
        )

    def opening(self) -> Number | Words | Cards | None:
        """Its first field, if that is one to fill in, without the work of trying each card."""
        first = self.take((), tries_cards=False)
        return first if isinstance(first, Number | Words | Cards) else None

    def take(self, answers: Iterable[str], tries_cards: bool = True) -> Reaction | Field:
        if isinstance(self.does, Move):
            return play(self.does)
        try:
            return self.does(Answers(answers, tries_cards))
        except Unanswered as unanswered:
            return unanswered.field


def confirmed(question: str, yes: str, move: Move) -> Callable[[Answers], Reaction]:
    def ask_first(ask: Answers) -> Reaction:
        ask.confirm(question, yes)
        return play(move)

    return ask_first


def ask_whose(ask: Answers, now: Situation[T], text: str, among: Iterable[int] | None = None) -> int:
    """A seat's own view speaks for that seat, so only the whole table is asked."""
    return ask.seat(text, now.players, among) if now.viewer is None else now.viewer


def ask_adjustment(ask: Answers, players: Players, seat: int) -> Reaction:
    working = ask.words(f"Points to add for {players[seat]}, such as 5 or -2", keypad=SUM_KEYS)
    return play(Points(seat=seat, working=working)) if working else Reaction()


def ask_figure(ask: Answers, text: str, seat: int, so_far: float | None) -> tuple[Move, ...]:
    """What the seat's hand is worth. An empty answer rubs the figure out, and a + adds to it."""
    value = "" if so_far is None else str(so_far)
    answer = ask.words(text, value, SUM_KEYS)
    if not (answer or value):
        return ()
    return (Figure(seat=seat, working=(value + answer if answer.startswith("+") else answer) or NOTHING),)


def ask_to_go_on(ask: Answers, players: Players, waiting: Collection[int], what: str, yes: str) -> None:
    """A blank is not a zero, so the host is told who has not handed in."""
    if waiting:
        ask.confirm(f"{players.listed(waiting)} {'has' if len(waiting) == 1 else 'have'} not {what}.", yes)


def ask_to_take(
    ask: Answers,
    names: Players | Sequence[str],
    lacking: Mapping[str, int],
    hands: Mapping[int, Counter[str]],
) -> dict[int, Counter[str]]:
    """Two players claim the same cards, and either may be right. Returns the hands that must give way."""
    losses: dict[int, Counter[str]] = defaultdict(Counter)
    for face, count in lacking.items():
        holders = [seat for seat, hand in hands.items() if hand[face]]
        while count > 0 and holders:
            entered = listed(f"{names[each]} has {hands[each][face]}" for each in holders)
            question = f"Too many {face}: {entered}. Whose count is wrong? If it is the new one, close this."
            seat = (
                ask.choice(question, {names[each]: each for each in holders})
                if len(holders) > 1
                else holders[0]
            )
            losses[seat][face] = min(count, hands[seat][face])
            count -= losses[seat][face]
            holders.remove(seat)
    for seat, lost in losses.items():
        theirs, taken = (listed(f"{cards[face]} {face}" for face in lost) for cards in (hands[seat], lost))
        name = names[seat]
        if all(hands[seat][face] == 1 for face in lost):
            ask.confirm(f"Take {listed(lost)} from {name}?\nIt is entered there already.", "Take")
        else:
            ask.confirm(
                f"{name} has entered {theirs}, which leaves too few. Take {taken} from {name}?", "Take"
            )
    return {seat: hands[seat] - lost for seat, lost in losses.items()}


def adjusting(now: Situation[T]) -> Action:
    def adjust(ask: Answers) -> Reaction:
        return ask_adjustment(ask, now.players, ask.seat("For whom?", now.players))

    return Action("adjust", "Add or take off points", adjust, place="menu", lasts=True, for_host=True)


@dataclass(frozen=True)
class OpenRound:
    """What finishing must ask about. `score` asks as closing the round does; None if that cannot be done."""

    text: str
    score: Callable[[Answers], Reaction] | None
    drop: tuple[Move, ...] = (Drop(),)

    def settle(self, ask: Answers) -> tuple[Move, ...]:
        ways = {"Count it": self.score} if self.score else {}
        score = ask.choice(f"{self.text} What becomes of it?", {**ways, "Leave it out": None})
        return score(ask).moves if score else self.drop


@dataclass(frozen=True)
class Mend:
    """One thing behind a cell of the pad. Its moves go before the move with the index `at`."""

    label: str
    ask: Callable[[Answers], Sequence[Move]]
    at: int
    replaces: Collection[int] = ()  # indexes of moves


@dataclass(frozen=True)
class Past(Generic[T]):
    """A match's moves, the state before each and after the last, and the indexes of one round's moves."""

    players: Players
    rules: Collection[str]
    moves: Sequence[Move]
    states: Sequence[T]
    number: int
    indexes: range
    end: int  # the index of the move that closed the round, or past the last move

    @property
    def at_its_end(self) -> Situation[T]:
        return Situation(self.players, self.rules, self.states[self.end], Moment())

    def where(self, fits: Callable[[Move], bool]) -> list[int]:
        return [index for index in self.indexes if fits(self.moves[index])]


def points_mends(past: Past[T], seat: int) -> Iterator[Mend]:
    """One for each time that points were added for this seat."""

    def mended(old: Points, ask: Answers) -> Sequence[Move]:
        working = ask.words(f"Points added for {past.players[seat]}", old.working, SUM_KEYS)
        return [Points(seat=seat, working=working)] if working else []

    for index in past.indexes:
        if isinstance(move := past.moves[index], Points) and move.seat == seat:
            yield Mend(f"The {move.working} added", partial(mended, move), index, (index,))
