"""Where a match of Wheels vs Doors stands, and what each move does or why it is refused."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from scoring import limits
from scoring.cards import Card, is_by_hand
from scoring.games.wheels_vs_doors import moves
from scoring.games.wheels_vs_doors.moves import NO_CARDS, Hand, Side, Versus
from scoring.moves import Arm, Done, Drop, End, Move, TakenBack, Tapped
from scoring.pad import PadLine, best_seats
from scoring.players import Players, with_item
from scoring.series import Series
from scoring.text import Refusal, plural

OPENING_CARDS = 3
CAPS = (3, 4, 5)  # for each circuit of the dealer's chip; the last one stays
EMPTY_HANDED_CAP = 3
TARGET, PLAY_ON_TARGET = 10, 12


@dataclass(frozen=True)
class Shown:
    """A card that is counted, drawn or given back in the open question. A typed one has no tag."""

    kind: str
    tag: str = ""


@dataclass(frozen=True)
class Team:
    held: Hand = NO_CARDS  # without the cards in `shown`
    lines: Series[PadLine] = field(default_factory=Series)  # they add up to `held.best`
    counted: bool = False
    doubt: str = ""  # why `held` may be wrong, until the next recount
    # The rest lasts for one question.
    side: Side | None = None
    chips: int = 0
    shown: tuple[Shown, ...] = ()
    recounted: bool = False  # the last line is a recount, which a further one amends
    done: bool = False  # settled and then recounted, or finished with the shared reader

    @property
    def shown_hand(self) -> Hand:
        return Hand.of(card.kind for card in self.shown)

    def booked(self, question: int, label: str, hand: Hand) -> "Team":
        """The total is the larger kind, so a line is worth what it does to that."""
        if hand.best - self.held.best != hand.size - self.held.size:
            label += f"; only the larger pile counts, which has {hand.best}"
        line = PadLine(question, label, hand.best - self.held.best)
        return replace(self, held=hand, lines=self.lines.plus(line), shown=(), recounted=False)

    def recount(self, question: int, reason: str, hand: Hand) -> "Team":
        amended = self.lines[-1].points if self.recounted else 0
        line = PadLine(question, f"{reason}: {hand}", amended + hand.best - self.held.best)
        lines = self.lines.with_item(-1, line) if self.recounted else self.lines.plus(line)
        return replace(self, held=hand, lines=lines, shown=(), counted=True, doubt="", recounted=True)

    def afresh(self) -> "Team":
        return Team(self.held, self.lines, self.counted, self.doubt)


@dataclass(frozen=True)
class State:
    teams: tuple[Team, ...]
    opening: bool = True
    closed: int = 0
    target: int = TARGET
    left: frozenset[int] = frozenset()
    passed_over: int = 0  # how often the dealer's chip has skipped a team that left
    versus: tuple[Versus, ...] = ()
    answer: Side | None = None
    winners: tuple[int, ...] = ()

    @property
    def question(self) -> int:
        return self.closed + 1

    @property
    def dealer(self) -> int:
        return (self.closed + self.passed_over) % len(self.teams)

    @property
    def cap(self) -> int:
        return CAPS[min((self.closed + self.passed_over) // len(self.teams), len(CAPS) - 1)]

    @property
    def order(self) -> list[int]:
        """Clockwise, with the dealer last."""
        seats = ((self.dealer + 1 + step) % len(self.teams) for step in range(len(self.teams)))
        return [seat for seat in seats if seat not in self.left]

    @property
    def to_open(self) -> list[int]:
        """The teams whose opening cards are still asked for."""
        short = (not team.counted and len(team.shown) < OPENING_CARDS for team in self.teams)
        return [seat for seat, waits in enumerate(short) if waits and self.opening and seat not in self.left]

    @property
    def to_bet(self) -> list[int]:
        return [seat for seat in self.order if not self.teams[seat].chips]

    @property
    def to_settle(self) -> list[int]:
        return [seat for seat in self.order if self.owed(seat)]

    @property
    def cards_moved(self) -> bool:
        return any(team.shown or team.done for team in self.teams)

    @property
    def count_reason(self) -> str:
        return "opening cards" if self.opening else "recount"

    def limit(self, seat: int) -> int:
        """The most that a team may bet. One that was never counted is not known to be empty-handed."""
        team = self.teams[seat]
        return min(self.cap, EMPTY_HANDED_CAP) if team.counted and not team.held.size else self.cap

    def right(self, seat: int) -> bool:
        return self.answer is not None and self.teams[seat].side == self.answer

    def due(self, seat: int) -> int:
        """How many cards the answer moves for this team."""
        team = self.teams[seat]
        if self.answer is None or team.done or seat in self.left:
            return 0
        return team.chips if self.right(seat) else min(team.chips, team.held.size)

    def owed(self, seat: int) -> int:
        """How many of them are still to come."""
        return max(0, self.due(seat) - len(self.teams[seat].shown))

    def settlements(self, seat: int) -> list[Hand]:
        """Every way in which the team can settle."""
        held = self.teams[seat].held
        return [hand for hand in Hand.splits(self.due(seat)) if self.right(seat) or held.covers(hand)]

    def hand(self, seat: int) -> Hand:
        """What the team holds at this moment."""
        team = self.teams[seat]
        if not team.shown:
            return team.held
        if self.answer is None:
            return team.shown_hand
        return team.held + team.shown_hand if self.right(seat) else team.held - team.shown_hand

    def booked(self, seat: int) -> Team:
        """The team with its shown cards written on the pad."""
        team, hand = self.teams[seat], self.hand(seat)
        if not team.shown:
            return team
        if self.answer is None:
            team = team.recount(self.question, self.count_reason, hand)
            short = self.opening and hand.size < OPENING_CARDS
            return replace(team, doubt=f"showed only {hand.size} of its opening cards") if short else team
        outcome = f"{'won' if self.right(seat) else 'lost'} {team.shown_hand}"
        return team.booked(self.question, f"{team.chips} on {team.side} {outcome}: now {hand}", hand)

    def vs_card(self, side: Side) -> Versus | None:
        return next((card for card in self.versus if card.side == side), None)

    def side_of(self, tag: str) -> Side | None:
        return next((card.side for card in self.versus if card.tag == tag), None)

    def who_showed(self, tag: str) -> int | None:
        tags = ([card.tag for card in team.shown] for team in self.teams)
        return next((seat for seat, own in enumerate(tags) if tag in own), None)

    def with_team(self, seat: int, team: Team | None = None, **changes: Any) -> "State":
        changed = replace(team or self.teams[seat], **changes)
        return replace(self, teams=with_item(self.teams, seat, changed))


LIGHT = "light"


@dataclass(frozen=True)
class Rules:
    players: Players
    light: bool

    def apply(self, state: State, move: Move) -> State:
        match move:
            case Arm():  # there is no race in this game
                return state
            case End():
                return _end(state)
            case Drop():
                return replace(state, teams=tuple(team.afresh() for team in state.teams), answer=None)
            case moves.Start():
                return _started(state)
            case moves.Next():
                return _close(_started(state))
            case moves.Holds():
                return self._holds(state, move)
            case moves.CountCard():
                return self._count_card(state, move)
            case TakenBack():
                gone = Counter([Shown(moves.BOX.read(Card(move.face)).face, move.tag)])
                shown = Counter(state.teams[move.seat].shown) - gone
                return state.with_team(move.seat, shown=tuple(shown.elements()))
            case Done() if self.light:
                return _started(state).with_team(move.seat, done=True)
            case Done():
                raise Refusal("not-light", "With bets, the shared reader moves on by itself")
            case _ if self.light:
                raise Refusal("light", "The light way takes no bets: enter what a team holds, then 'next'")
            case moves.Gain() | moves.Lose():
                return self._settle(state, move)
            case moves.DrawCard() | moves.ReturnCard():
                return self._settle_card(state, move)
            case moves.Both():
                if state.answer is None or state.cards_moved:
                    raise Refusal("out-of-phase", "'both' must follow an answer, before any card moves")
                return _close(replace(state, answer=None))
            case _:
                return self._before_the_answer(_started(state), move)

    def _before_the_answer(self, state: State, move: Move) -> State:
        if state.answer:
            waiting = self.players.listed(state.to_settle)
            raise Refusal("out-of-phase", f"The answer is in, and {waiting} must settle first")
        match move:
            case moves.Versus():
                kept = (card for card in state.versus if card.side != move.side and card.tag != move.tag)
                return replace(state, versus=(*kept, move))
            case moves.Back():
                return state.with_team(move.seat, side=move.side)
            case moves.Bet():
                self._check_chips(state, move.seat, move.chips)
                return state.with_team(move.seat, side=move.side, chips=move.chips)
        assert isinstance(move, moves.Answer)
        if state.to_bet:
            raise Refusal("bets-missing", f"{self.players.listed(state.to_bet)} must bet before the answer")
        if move.outcome == "equal":
            return _close(state)
        teams = tuple(replace(team, recounted=False) for team in state.teams)
        return _close_if_settled(replace(state, teams=teams, answer=move.outcome))

    def _check_chips(self, state: State, seat: int, chips: int) -> None:
        name = self.players[seat]
        if chips < 1:
            raise Refusal("no-chips", f"{name} must bet at least 1 chip")
        if chips > state.cap:
            raise Refusal("over-cap", f"{name} cannot bet {chips} chips: the cap is {state.cap} for now")
        if chips > state.limit(seat):
            raise Refusal(
                "over-cap", f"With no cards {name} may bet {EMPTY_HANDED_CAP} chips at most, not {chips}"
            )

    def _holds(self, state: State, move: moves.Holds) -> State:
        seat, team = move.seat, state.teams[move.seat]
        if state.answer and team.shown and not state.owed(seat):
            team = replace(state.booked(seat), done=True)
        state = state.with_team(seat, team.recount(state.question, state.count_reason, move.hand))
        if team.chips and not state.answer:
            self._check_chips(state, seat, team.chips)
        if all(state.teams[each].counted for each in state.order):
            state = _started(state)
        return _close_if_settled(state)

    def _count_card(self, state: State, move: moves.CountCard) -> State:
        if not (state.opening or self.light):
            raise Refusal("out-of-phase", "The opening cards are in: recount with 'holds'")
        state = _show(state, move)
        if state.opening and len(state.teams[move.seat].shown) > OPENING_CARDS:
            raise Refusal("too-many", f"{self.players[move.seat]} has its three opening cards already")
        return state

    def _settle(self, state: State, move: moves.Gain | moves.Lose) -> State:
        seat, hand, name = move.seat, move.hand, self.players[move.seat]
        if isinstance(move, moves.Lose) and not (hand.size or state.hand(seat).size or state.owed(seat)):
            return state  # a team with no cards may say that it loses none
        self._check_debt(state, seat, drawing=isinstance(move, moves.Gain))
        if hand.size != state.due(seat):
            duty = f"{duty_of(state, seat)} {plural(state.due(seat), 'card')}"
            raise Refusal("wrong-amount", f"{name} must {duty}, not {hand.size}")
        return self._moved(state.with_team(seat, shown=tuple(map(Shown, hand.kinds))), seat)

    def _settle_card(self, state: State, move: moves.DrawCard | moves.ReturnCard) -> State:
        self._check_debt(state, move.seat, drawing=isinstance(move, moves.DrawCard))
        return self._moved(_show(state, move), move.seat)

    def _check_debt(self, state: State, seat: int, drawing: bool) -> None:
        name = self.players[seat]
        if state.answer is None:
            raise Refusal("out-of-phase", "No cards are due until the answer is in")
        if not state.owed(seat):
            raise Refusal("nothing-due", f"{name} has no card left to {duty_of(state, seat)}")
        if drawing != state.right(seat):
            verdict = "right" if state.right(seat) else "wrong"
            raise Refusal("wrong-way", f"{name} was {verdict}, and must {duty_of(state, seat)} cards")

    def _moved(self, state: State, seat: int) -> State:
        team = state.teams[seat]
        if not state.right(seat) and not team.held.covers(team.shown_hand):
            raise Refusal(
                "not-held", f"{self.players[seat]} cannot give back {team.shown_hand}: it holds {team.held}"
            )
        return _close_if_settled(state)


def duty_of(state: State, seat: int) -> str:
    return "draw" if state.right(seat) else "give back"


def _show(state: State, move: Tapped) -> State:
    """A tag that was shown elsewhere in this question moves to this team."""
    if (earlier := state.who_showed(move.tag)) is not None:
        kept = tuple(card for card in state.teams[earlier].shown if card.tag != move.tag)
        state = state.with_team(earlier, shown=kept)
    shown = list(state.teams[move.seat].shown)
    if move.typed and (same := [card for card in shown if card.kind == move.face and is_by_hand(card.tag)]):
        shown.remove(same[0])
    return state.with_team(move.seat, shown=(*shown, Shown(move.face, move.tag)))


def _started(state: State) -> State:
    if not state.opening:
        return state
    teams = tuple(state.booked(seat).afresh() for seat in range(len(state.teams)))
    return replace(state, teams=teams, opening=False)


def _close_if_settled(state: State) -> State:
    return _close(state) if state.answer and not state.to_settle else state


def _put_away(state: State) -> State:
    """Whatever was shown stands; open bets are dropped."""
    teams = []
    for seat, team in enumerate(state.teams):
        booked = state.booked(seat).afresh()
        if (owed := state.owed(seat)) and not team.recounted:
            debt = f"{duty_of(state, seat)} {plural(owed, 'card')}"
            booked = replace(booked, doubt=f"had yet to {debt} in question {state.question}")
        teams.append(booked)
    return State(
        tuple(teams),
        opening=False,
        closed=state.closed,
        target=state.target,
        left=state.left,
        passed_over=state.passed_over,
    )


def _close(state: State) -> State:
    if state.question > limits.ROUNDS:
        raise Refusal("limit", f"A match can have {limits.ROUNDS:,} questions at most")
    state = _with_a_dealer(replace(_put_away(state), closed=state.question))
    hands = [team.held for team in state.teams]
    leaders = _most_cards(hands, (seat for seat in sorted(state.order) if hands[seat].best >= state.target))
    if len(leaders) > 1:
        return replace(state, target=PLAY_ON_TARGET)
    return replace(state, winners=leaders)


def without_leavers(players: Players, state: State) -> State:
    state = replace(state, left=players.left)
    closed = _close_if_settled(state)
    return _with_a_dealer(state) if closed is state else closed


def _with_a_dealer(state: State) -> State:
    while state.dealer in state.left:
        state = replace(state, passed_over=state.passed_over + 1)
    return state


def _end(state: State) -> State:
    state = _put_away(state)
    hands = [team.held for team in state.teams]
    return replace(
        state, winners=_most_cards(hands, best_seats([hand.best for hand in hands], sorted(state.order)))
    )


def _most_cards(hands: list[Hand], among: Iterable[int]) -> tuple[int, ...]:
    return best_seats([hand.size for hand in hands], among)


def warnings(players: Players, teams: Sequence[Team]) -> tuple[str, ...]:
    found = []
    for name, team in zip(players, teams, strict=True):
        if not team.counted:
            found.append(f"{name}'s three opening cards are not entered, so the pad leaves them out")
        if team.doubt:
            found.append(f"{name} {team.doubt}")
    return tuple(found)


def pad_table(players: Players, state: State) -> dict[str, Any]:
    seats = list(enumerate(players))
    teams = zip(players, state.teams, strict=True)
    return {
        "question": state.question,
        "dealer": players[state.dealer],
        "order": [players[seat] for seat in state.order],
        "cap": state.cap,
        "target": state.target,
        "holdings": {name: dict(vars(state.hand(seat))) for seat, name in seats},
        "bets": {name: {"chips": team.chips, "side": team.side} for name, team in teams if team.chips},
        "answer": state.answer,
        "due": {
            name: state.owed(seat) if state.right(seat) else -state.owed(seat)
            for seat, name in seats
            if state.owed(seat)
        },
    }
