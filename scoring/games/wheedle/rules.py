"""Wheedle's goods and moves, what each move does or why it is refused, and what a hand is worth."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from scoring.cards import Seen, without_one, without_typed
from scoring.moves import (
    WORKED_OUT,
    Arm,
    Clash,
    Done,
    End,
    Figure,
    Move,
    NotDone,
    Points,
    SeatMove,
    TakenBack,
    Tapped,
)
from scoring.notation import Items, One, Several, single, without_nothing
from scoring.pad import PadLine
from scoring.players import Players
from scoring.text import Refusal, card_names, counted, listed

COPIES = {
    "Bricks": 5,
    "Grain": 5,
    "Wood": 5,
    "Sheep": 7,
    "Fish": 7,
    "Piglets": 7,
    "Coffee": 7,
    "Herbs": 9,
    "Gold": 9,
}
GOODS = card_names(COPIES, also={"Fishes": "Fish"})

Counts = Mapping[str, int]  # by good


def _read_goods(items: Items) -> tuple[tuple[str, int], ...]:
    cards: Counter[str] = Counter()
    for count, name in map(counted, without_nothing(items)):
        cards[GOODS[name]] += 1 if count is None else count
    return tuple(cards.items())


def _spell_goods(cards: tuple[tuple[str, int], ...]) -> Items:
    return tuple(f"{count} {good}" for good, count in cards) or ("nothing",)


class Deal(Move):
    verb = usage = "deal"
    who = "optional"


class Stop(Move):
    verb, usage = "stop", "stop Ana"
    saying = "{who} calls STOP"
    who = "optional"


class Centre(Move):
    verb, usage = "centre", "centre: Bricks"
    aliases = ("center",)
    nature = "statement"
    good: Annotated[str, One(lambda item: GOODS[single(item)])]


class Goods(SeatMove):
    nature = "statement"
    cards: Annotated[tuple[tuple[str, int], ...], Several(_read_goods, _spell_goods, least=0)]


class Hand(Goods):
    """The whole hand."""

    verb, usage = "hand", "hand Ana: 5 Grain, 7 Fish"


class Count(Goods):
    """Only the goods named; the rest of the hand stays."""

    verb, usage = "count", "count Ana: 5 Grain"


class TappedGood(Tapped):
    face: Annotated[str, One(GOODS.__getitem__)]


class HandCard(TappedGood):
    verb, usage = "card", "card Ana: Sheep, 04A1B2C3"


class CentreCard(TappedGood):
    verb, usage = "centre-card", "centre-card Ana: Bricks, 04A1B2C3"


class Whole(SeatMove):
    """The STOP caller's hand is all entered, though it has fewer cards than were dealt."""

    verb, usage = "whole", "whole Ana"
    saying = "{who}'s hand is whole"
    nature = "statement"


class Score(Move):
    verb = usage = "score"
    pauses = True


MOVES = (
    *(Deal, Stop, Centre, Hand, Score, Figure, Points, Count),
    *(HandCard, CentreCard, TakenBack, Done, NotDone, Whole),
)


@dataclass(frozen=True)
class State:
    lines: tuple[tuple[PadLine, ...], ...]
    starters: tuple[int, ...]  # who starts each round
    warnings: tuple[str, ...] = ()
    scored: int = 0
    finished: bool = False
    phase: Literal["dealing", "trading", "counting"] = "dealing"
    stopper: int | None = None
    cards: tuple[Seen, ...] = ()
    figures: Mapping[int, float] = field(default_factory=dict)  # by seat, in place of the cards
    adjustments: tuple[Points, ...] = ()
    typed: frozenset[int] = frozenset()  # seats for which a count was typed, if only a 0
    done: frozenset[int] = frozenset()
    whole: frozenset[int] = frozenset()

    @property
    def round(self) -> int:
        return min(self.scored + 1, len(self.starters))

    @property
    def starter(self) -> int:
        return self.starters[self.round - 1]

    @property
    def has_hands(self) -> bool:
        return any(card.seat is not None for card in self.cards)

    @property
    def scorable(self) -> bool:
        """A round of figures alone needs no centre."""
        return self.centre is not None or (self.has_points and not self.has_hands)

    @property
    def has_points(self) -> bool:
        return bool(self.figures or self.adjustments)

    @property
    def entered(self) -> set[int]:
        """The seats for which there is anything."""
        holders = (card.seat for card in self.cards if card.seat is not None)
        return {*self.figures, *self.typed, *holders, *(each.seat for each in self.adjustments)}

    @property
    def hides_cards(self) -> bool:
        """Whether points stand for a hand, whose cards are then not entered."""
        return bool(self.figures) or any(self.has_points_only(each.seat) for each in self.adjustments)

    def has_points_only(self, seat: int) -> bool:
        """Then they have the STOP in them."""
        has_points = seat in self.figures or any(each.seat == seat for each in self.adjustments)
        return has_points and not self.hand(seat)

    def short_caller(self, players: Players) -> int | None:
        """Who called STOP, if a card that would make it false could have been left out."""
        seat = self.stopper
        if seat is None or seat in self.whole or seat in players.left or self.has_points_only(seat):
            return None
        return seat if self.missing() and sum(self.hand(seat).values()) < dealt(players) else None

    @property
    def centre(self) -> str | None:
        return next((card.face for card in self.cards if card.seat is None), None)

    def hand(self, seat: int) -> Counts:
        held = Counter(card.face for card in self.cards if card.seat == seat)
        return {good: held[good] for good in COPIES if held[good]}

    def missing(self) -> Counts:
        seen = Counter(card.face for card in self.cards)
        return {good: copies - seen[good] for good, copies in COPIES.items() if copies > seen[good]}

    def find(self, tag: str) -> Seen | None:
        return next((card for card in self.cards if card.tag == tag), None)


def dealt(players: Players) -> int:
    return (sum(COPIES.values()) - 1) // len(players.present)


STOP_POINTS = 5
_FIGURES = range(1 - max(COPIES.values()) - STOP_POINTS, 2 * sum(COPIES.values()) + STOP_POINTS + 1)


def is_majority(good: str, count: int) -> bool:
    return 2 * count > COPIES[good]


def goods_lines(number: int, hand: Counts, centre: str | None) -> list[PadLine]:
    lines = []
    for good, count in hand.items():
        if good == centre:
            lines.append(PadLine(number, f"{count} {good}, the centre's good", -count))
        elif count == COPIES[good]:
            lines.append(PadLine(number, f"{count} {good}, full set", 2 * count))
        elif is_majority(good, count):
            lines.append(PadLine(number, f"{count} {good}, majority of {COPIES[good]}", count))
    return lines


def stop_line(number: int, hand: Counts, centre: str | None, strict: bool) -> PadLine:
    if not hand:
        return PadLine(number, "STOP with no cards", 0)
    short = [f"{count} {good}" for good, count in hand.items() if not is_majority(good, count)]
    if short:
        return PadLine(number, f"false STOP: no majority with {listed(short)}", -STOP_POINTS)
    if strict and centre in hand:
        return PadLine(number, f"false STOP: holds {centre}, the centre's good", -STOP_POINTS)
    return PadLine(number, "STOP, all majorities", STOP_POINTS)


def round_warnings(state: State) -> tuple[str, ...]:
    if state.hides_cards:
        return ()
    missing = dict(state.missing())
    warnings = []
    if state.centre in missing:
        warnings.append(
            f"round {state.round}: {missing.pop(state.centre)} {state.centre} not accounted for, "
            "and each card of the centre's good costs its holder a point"
        )
    if missing:
        goods = listed(f"{count} {good}" for good, count in missing.items())
        warnings.append(f"round {state.round}: {goods} not accounted for")
    return tuple(warnings)


STRICT_STOP = "strict-stop"


def apply(players: Players, rules: Collection[str], state: State, move: Move) -> State:
    match move:
        case Deal() if state.phase == "counting":
            raise Refusal("out-of-phase", "This round is being counted: score it, or undo, before dealing")
        case Deal() | Arm():
            return replace(state, phase="trading", stopper=None, done=frozenset())
        case Stop():
            return replace(state, phase="counting", stopper=move.seat)
        case Centre():
            return _recounted(
                players,
                state,
                [card for card in state.cards if card.seat is not None],
                [Seen(move.good, None)],
            )
        case CentreCard():
            kept = [card for card in state.cards if card.seat is not None and card.tag != move.tag]
            return _recounted(players, state, kept, [Seen(move.face, None, move.tag)])
        case HandCard():
            kept = [card for card in state.cards if card.tag != move.tag]
            kept = without_typed(kept, move.face, move.seat) if move.typed else kept
            state = _recounted(players, state, kept, [Seen(move.face, move.seat, move.tag)])
            return replace(_with_figure(state, move.seat, None), done=state.done - {move.seat})
        case TakenBack():
            cards = without_one(state.cards, GOODS[move.face], move.seat, move.tag)
            return replace(state, cards=cards, done=state.done - {move.seat}, whole=state.whole - {move.seat})
        case Hand() | Count():
            named = COPIES if isinstance(move, Hand) else dict(move.cards)
            kept = [card for card in state.cards if card.seat != move.seat or card.face not in named]
            typed = [Seen(good, move.seat) for good, count in move.cards for _ in range(count)]
            state = _with_figure(_recounted(players, state, kept, typed), move.seat, None)
            return replace(state, typed=state.typed | {move.seat})
        case Figure(points=None):
            return _with_figure(state, move.seat, None)
        case Figure():
            if move.points not in _FIGURES:
                raise Refusal(
                    "bad-number", f"a hand is worth a whole number from {_FIGURES[0]} to {_FIGURES[-1]}"
                )
            cards = tuple(card for card in state.cards if card.seat != move.seat)
            return replace(_with_figure(state, move.seat, move.points), phase="counting", cards=cards)
        case NotDone():
            return replace(state, done=state.done - {move.seat}, whole=state.whole - {move.seat})
        case Whole():
            return replace(state, whole=state.whole | {move.seat})
        case Done():
            done = state.done | {move.seat}
            # When everyone has pressed and nobody has shown a card, the presses were idle ones.
            idle = done.issuperset(players.present) and not (state.has_hands or state.has_points)
            return replace(state, phase="counting", done=frozenset() if idle else done)
        case Points():
            return replace(state, phase="counting", adjustments=move.after(state.adjustments))
        case Score():
            return _score(rules, state)
        case _:
            assert isinstance(move, End)
            return State(state.lines, state.starters, state.warnings, state.scored, finished=True)


def _recounted(players: Players, state: State, kept: list[Seen], added: list[Seen]) -> State:
    for good, count in Counter(card.face for card in (*kept, *added)).items():
        if count > COPIES[good]:
            held = Counter(card.seat for card in kept if card.face == good and card.seat != added[0].seat)
            raise Clash(
                f"That would make {count} {good} in hands and centre; the game has {COPIES[good]}",
                (f"{players[seat]} has {own}" for seat, own in held.items() if seat is not None),
            )
    return replace(state, phase="counting", cards=(*kept, *added))


def _with_figure(state: State, seat: int, figure: float | None) -> State:
    others = {other: points for other, points in state.figures.items() if other != seat}
    return replace(state, figures=others if figure is None else {**others, seat: figure})


def _score(rules: Collection[str], state: State) -> State:
    if not state.scorable:
        raise Refusal("no-centre", "The round cannot be scored without its centre card")
    lines = []
    for seat, earlier in enumerate(state.lines):
        hand, own = state.hand(seat), list(earlier)
        if seat in state.figures:
            label = f"{WORKED_OUT}, STOP included" if seat == state.stopper else WORKED_OUT
            own.append(PadLine(state.round, label, state.figures[seat]))
        elif seat == state.stopper and not state.has_points_only(seat):
            own.append(stop_line(state.round, hand, state.centre, STRICT_STOP in rules))
        own += goods_lines(state.round, hand, state.centre)
        beside = bool(hand) or seat in state.figures
        lines.append(
            (*own, *(each.line(state.round, beside) for each in state.adjustments if each.seat == seat))
        )
    scored, warnings = state.scored + 1, state.warnings + round_warnings(state)
    return State(tuple(lines), state.starters, warnings, scored, scored == len(state.starters))


def without_leavers(players: Players, state: State) -> State:
    """The round that a leaver would have started is not played."""
    begun = state.scored if state.phase == "dealing" else state.scored + 1
    starters = (
        *state.starters[:begun],
        *(seat for seat in state.starters[begun:] if seat in players.present),
    )
    return replace(state, starters=starters, finished=state.scored == len(starters))
