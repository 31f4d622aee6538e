"""What teams can do in Wheels vs Doors: by a tap, by a press, by taking an offer, or on the pad."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from scoring import limits
from scoring.actions import Action, Answers, Mend, OpenRound, Past, ask_to_go_on, confirmed
from scoring.cards import Card
from scoring.games.wheels_vs_doors import moves
from scoring.games.wheels_vs_doors.moves import BOX, DOOR, SIDES, VS, WHEEL, Hand, Side, other
from scoring.games.wheels_vs_doors.rules import EMPTY_HANDED_CAP, LIGHT, OPENING_CARDS, State
from scoring.games.wheels_vs_doors.view import scene
from scoring.inputs import Input, Press, Reaction, Situation, Tap, play
from scoring.moves import Done, Move, TakenBack
from scoring.players import Players
from scoring.text import plural


def react(now: Situation[State], happened: Input) -> Reaction:
    match happened:
        case Press(seat):
            return _light_press(now, seat) if LIGHT in now.rules else _chip(now, seat)
        case Tap(seat, card) if BOX.kind(card) != VS:
            return _wheel_or_door(now, seat, card, happened.typed)
        case Tap(seat, _) if LIGHT in now.rules:
            # Having no cards cannot be shown with wheels and doors.
            if seat is None or now.state.opening:
                return _not_now(now)
            return play(moves.Holds(seat=seat, wheels=0, doors=0))
        case Tap(seat, card):
            return _vs_card(now, seat, card)
    return Reaction()


def _not_now(now: Situation[State]) -> Reaction:
    return Reaction(note=f"Not now. {scene(now).prompt}")


def _light_press(now: Situation[State], seat: int) -> Reaction:
    state = now.state
    if state.opening:
        return _not_now(now) if state.to_open else play(moves.Start(seat=seat))
    if seat == state.dealer or not now.moment.sharing:
        return play(moves.Next(seat=seat))
    return play(Done(seat=seat)) if seat == scene(now).tapper else _not_now(now)


def _chip(now: Situation[State], seat: int) -> Reaction:
    state, team = now.state, now.state.teams[seat]
    taps = seat in now.moment.tapping
    if state.answer or state.to_open or (taps and team.side is None):
        return _not_now(now)
    side, chips = team.side or "A", team.chips + 1
    if chips > state.limit(seat):
        # With no reader, wrapping round is the button's only way to the other card.
        side, chips = side if taps else other(side), 1
    return play(moves.Bet(seat=seat, chips=chips, side=side))


def _wheel_or_door(now: Situation[State], seat: int | None, card: Card, typed: bool) -> Reaction:
    state = now.state
    if not (state.opening or state.answer or LIGHT in now.rules):
        return Reaction()
    if seat is None:
        return _not_now(now)
    tag, earlier = card.tag, state.who_showed(card.tag)
    if state.right(seat) and earlier is not None and not state.right(earlier):
        tag += "0"  # it was given back to the pile and is drawn again, so it counts for both
    if state.who_showed(tag) == seat:
        return Reaction(note=f"{now.players[seat]}: that {card.face.lower()} is already counted.")
    settling = moves.DrawCard if state.right(seat) else moves.ReturnCard
    move = settling if state.answer else moves.CountCard
    return play(move(seat=seat, face=card.face, tag=tag, typed=typed))


def _vs_card(now: Situation[State], seat: int | None, card: Card) -> Reaction:
    state, host = now.state, now.moment.next_tapper(now.state.dealer)
    side = state.side_of(card.tag)
    hosting = seat in (None, host) or now.moment.sharing.issuperset((seat, host))
    if state.answer:
        equal = hosting and side == other(state.answer) and not state.cards_moved
        return play(moves.Both(seat=host)) if equal else _not_now(now)
    if free := [each for each in SIDES if state.vs_card(each) is None]:
        if side or not hosting or state.to_open:
            return _not_now(now)
        return play(moves.Versus(seat=host, side=free[0], face=card.face, tag=card.tag))
    if side is None:
        return Reaction(note="That VS card is not one of this question's two.")
    if hosting and not state.to_bet:
        return play(moves.Answer(seat=host, outcome=side))
    if seat is None:
        return _not_now(now)
    return Reaction() if state.teams[seat].side == side else play(moves.Back(seat=seat, side=side))


_SIDE_KEYS = ("left", "right")
_OUTCOMES: dict[str, moves.Outcome] = {"A has more": "A", "B has more": "B", "Equal": "equal"}


def actions(now: Situation[State]) -> Iterator[Action]:
    state = now.state
    for seat, kind in product(now.players.seats, (WHEEL, DOOR)):
        recount = partial(_recount, now, seat, kind)
        yield Action(
            f"count:{seat}:{kind}",
            "Recount",
            recount,
            seat=seat,
            place="block",
            in_place=True,
            lasts=True,
            timely=True,
        )
    if state.to_open:
        yield from (_by_wheels(moves.Holds, seat, Hand.splits(OPENING_CARDS)) for seat in state.to_open)
        yield Action("start", "Start without them", partial(_start_short, now), "k", for_host=True)
    elif LIGHT in now.rules and state.opening:
        yield Action("start", "Start", moves.Start(), "enter").as_job_of(now, state.dealer)
    elif LIGHT in now.rules:
        yield Action("next", "Next question", moves.Next(), "enter").as_job_of(now, state.dealer)
    elif state.answer:
        for seat in state.to_settle:
            yield _by_wheels(moves.Gain if state.right(seat) else moves.Lose, seat, state.settlements(seat))
    else:
        yield from (action for seat in state.order for action in _bet_actions(state, seat))
        if not state.to_bet:
            yield Action("answer", "The answer", _answer, in_place=True).as_job_of(now, state.dealer)
        drop = confirmed("Drop this question and its bets? The next team deals.", "Drop it", moves.Next())
        yield Action("next", "Drop this question", drop, "k", for_host=True)


def _start_short(now: Situation[State], ask: Answers) -> Reaction:
    ask_to_go_on(ask, now.players, now.state.to_open, "entered the opening cards", "Start without them")
    return play(moves.Start())


def _by_wheels(move: type[moves.HandMove], seat: int, hands: list[Hand]) -> Action:
    def choose(ask: Answers) -> Reaction:
        return play(*_ask_split(move, seat, hands, ask))

    return Action(
        f"{move.verb}:{seat}",
        "Cards",
        choose,
        seat=seat,
        in_place=True,
        by_turn=True,
        lasts=True,
        is_main=True,
    )


def _ask_split(move: type[moves.HandMove], seat: int, hands: list[Hand], ask: Answers) -> list[Move]:
    labels = {plural(hand.wheels, "wheel"): hand for hand in hands}
    if len(hands) == 1:
        labels = {f"{label} and {plural(hand.doors, 'door')}": hand for label, hand in labels.items()}
    hand = ask.choice("How many are wheels?", labels, (str(hand.wheels) for hand in hands))
    return [move(seat=seat, wheels=hand.wheels, doors=hand.doors)]


def _bet_actions(state: State, seat: int) -> Iterator[Action]:
    def ask_side(ask: Answers) -> Side:
        return ask.choice("Which has more?", {side: side for side in SIDES}, _SIDE_KEYS)

    def back(ask: Answers) -> Reaction:
        return play(moves.Back(seat=seat, side=ask_side(ask)))

    def bet(side: Side | None, ask: Answers) -> Reaction:
        side, counts = side or ask_side(ask), range(1, state.limit(seat) + 1)
        chips = ask.choice("How many chips?", {plural(n, "chip"): n for n in counts}, map(str, counts))
        return play(moves.Bet(seat=seat, chips=chips, side=side))

    yield Action(f"bet:{seat}", "Bet", partial(bet, None), seat=seat, place="block")
    side, is_due = state.teams[seat].side, state.to_bet[:1] == [seat]
    in_turn = partial(Action, seat=seat, in_place=True, by_turn=True)
    yield in_turn(
        f"back:{seat}",
        "Side",
        back,
        continues=True,
        is_main=is_due and not side,
        words="Change sides" if side else "Bet now",
    )
    if side:
        yield in_turn(f"chips:{seat}", "Chips", partial(bet, side), is_main=is_due, words="Change the chips")


def _answer(ask: Answers) -> Reaction:
    return play(
        moves.Answer(outcome=ask.choice("What does the answer card say?", _OUTCOMES, (*_SIDE_KEYS, "0")))
    )


def _recount(now: Situation[State], seat: int, kind: str, ask: Answers) -> Reaction:
    held, team = now.state.hand(seat), now.state.teams[seat]
    counts = {WHEEL: held.wheels, DOOR: held.doors}
    counts[kind] = ask.number(f"{now.players[seat]}'s {kind.lower()}s", limits.CARD_COUNT, counts[kind])
    recount = moves.Holds(seat=seat, wheels=counts[WHEEL], doors=counts[DOOR])
    if recount.hand == held and team.counted:
        return Reaction()
    if now.state.answer and seat in now.state.to_settle:
        due = "drawn" if now.state.right(seat) else "handed back"
        ask.confirm(
            f"Is that the count before any cards are {due} for this answer? Those are asked for next.",
            "It is",
        )
    if not recount.hand.size and not now.state.answer and team.side and team.chips > EMPTY_HANDED_CAP:
        return play(moves.Bet(seat=seat, chips=EMPTY_HANDED_CAP, side=team.side), recount)
    return play(recount)


def open_round(now: Situation[State]) -> OpenRound | None:
    state = now.state
    if not (state.answer or any(team.chips for team in state.teams)):
        return None

    def count(ask: Answers) -> Reaction:
        ask_to_go_on(ask, now.players, state.to_settle, "entered the cards that are due", "Count the others")
        return Reaction()

    return OpenRound(f"Question {state.question} is not settled.", count if state.cards_moved else None)


def mends(past: Past[State], seat: int | None) -> Iterator[Mend]:
    if seat is None:
        return
    settling = moves.Gain | moves.Lose | moves.DrawCard | moves.ReturnCard | TakenBack
    settled = [
        i
        for i in past.where(lambda move: isinstance(move, settling) and move.seat == seat)
        if past.states[i].due(seat)
    ]
    if settled:
        before = past.states[settled[0]]
        split = partial(
            _ask_split, moves.Gain if before.right(seat) else moves.Lose, seat, before.settlements(seat)
        )
        yield Mend(f"The cards {'won' if before.right(seat) else 'lost'}", split, settled[-1], settled)
    counting = moves.Holds | moves.CountCard | TakenBack
    counted = [
        i
        for i in past.where(lambda move: isinstance(move, counting) and move.seat == seat)
        if not (isinstance(past.moves[i], TakenBack) and past.states[i].answer)
    ]
    if counted:
        last = counted[-1]
        taps = [index for index in counted if not isinstance(past.moves[index], moves.Holds)]
        held = past.states[last + 1].hand(seat)
        yield Mend(
            f"The count of {held}", partial(_ask_holdings, past.players, seat, held), last, {*taps, last}
        )
    elif not settled:
        held = past.states[past.end].hand(seat)
        yield Mend(f"The count of {held}", partial(_ask_holdings, past.players, seat, held), past.end)


def _ask_holdings(players: Players, seat: int, held: Hand, ask: Answers) -> list[Move]:
    wheels = ask.number(f"{players[seat]}'s wheels", limits.CARD_COUNT, held.wheels)
    doors = ask.number(f"{players[seat]}'s doors", limits.CARD_COUNT, held.doors)
    return [moves.Holds(seat=seat, wheels=wheels, doors=doors)]
