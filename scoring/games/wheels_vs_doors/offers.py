"""What is offered in each part of a question, and what each offer asks."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from scoring import limits
from scoring.actions import Action, Answers, confirmed
from scoring.games.wheels_vs_doors import moves
from scoring.games.wheels_vs_doors.cards import DOOR, SIDES, WHEEL, Hand, Side
from scoring.games.wheels_vs_doors.rules import LIGHT
from scoring.games.wheels_vs_doors.state import EMPTY_HANDED_CAP, OPENING_CARDS, State
from scoring.inputs import Reaction, Situation, play
from scoring.words import plural

_SIDE_KEYS = ("left", "right")
_OUTCOMES: dict[str, moves.Outcome] = {"A has more": "A", "B has more": "B", "Equal": "equal"}


def actions(now: Situation[State]) -> Iterator[Action]:
    state = now.state
    for seat, kind in product(now.players.seats, (WHEEL, DOOR)):
        recount = partial(_recount, now, seat, kind)
        yield Action(
            f"count:{seat}:{kind}", "Recount", recount, seat=seat, place="block", in_place=True, corrects=True
        )
    if state.to_open:
        yield from (_by_wheels(moves.Holds, seat, Hand.splits(OPENING_CARDS)) for seat in state.to_open)
        yield Action("start", "Skip", moves.Start(), "n")
    elif LIGHT in now.rules and state.opening:
        yield Action("start", "Start", moves.Start(), "enter")
    elif LIGHT in now.rules:
        yield Action("next", "Next question", moves.Next(), "enter")
    elif state.answer:
        for seat in state.to_settle:
            yield _by_wheels(moves.Gain if state.right(seat) else moves.Lose, seat, state.settlements(seat))
    else:
        yield from (action for seat in state.order for action in _betting(state, seat))
        if not state.to_bet:
            yield Action("answer", "The answer", _answer, in_place=True)
        drop = confirmed("Drop this question and its bets? The next team deals.", "Drop it", moves.Next())
        yield Action("next", "Skip", drop, "n")


def _by_wheels(move: type[moves.HandMove], seat: int, hands: list[Hand]) -> Action:
    def choose(ask: Answers) -> Reaction:
        labels = {plural(hand.wheels, "wheel"): hand for hand in hands}
        if len(hands) == 1:
            labels = {f"{label} and {plural(hand.doors, 'door')}": hand for label, hand in labels.items()}
        hand = ask.choice("How many are wheels?", labels, (str(hand.wheels) for hand in hands))
        return play(move(seat=seat, wheels=hand.wheels, doors=hand.doors))

    return Action(f"{move.verb}:{seat}", "Cards", choose, seat=seat, in_place=True, by_turn=True)


def _betting(state: State, seat: int) -> Iterator[Action]:
    def ask_side(ask: Answers) -> Side:
        return ask.choice("Which has more?", {side: side for side in SIDES}, _SIDE_KEYS)

    def back(ask: Answers) -> Reaction:
        return play(moves.Back(seat=seat, side=ask_side(ask)))

    def bet(side: Side | None, ask: Answers) -> Reaction:
        side, counts = side or ask_side(ask), range(1, state.limit(seat) + 1)
        chips = ask.choice("How many chips?", {plural(n, "chip"): n for n in counts}, map(str, counts))
        return play(moves.Bet(seat=seat, chips=chips, side=side))

    yield Action(f"bet:{seat}", "Bet", partial(bet, None), seat=seat, place="block")
    yield Action(f"back:{seat}", "Side", back, seat=seat, in_place=True, by_turn=True, continues=True)
    if side := state.teams[seat].side:
        yield Action(f"chips:{seat}", "Chips", partial(bet, side), seat=seat, in_place=True, by_turn=True)


def _answer(ask: Answers) -> Reaction:
    return play(moves.Answer(outcome=ask.choice("The answer", _OUTCOMES, (*_SIDE_KEYS, "0"))))


def _recount(now: Situation[State], seat: int, kind: str, ask: Answers) -> Reaction:
    held, team = now.state.hand(seat), now.state.teams[seat]
    counts = {WHEEL: held.wheels, DOOR: held.doors}
    counts[kind] = ask.number(f"{now.players[seat]}'s {kind.lower()}s", limits.CARD_COUNT, counts[kind])
    recount = moves.Holds(seat=seat, wheels=counts[WHEEL], doors=counts[DOOR])
    if recount.hand == held and team.counted:
        return Reaction()
    if not recount.hand.size and not now.state.answer and team.side and team.chips > EMPTY_HANDED_CAP:
        return play(moves.Bet(seat=seat, chips=EMPTY_HANDED_CAP, side=team.side), recount)
    return play(recount)
