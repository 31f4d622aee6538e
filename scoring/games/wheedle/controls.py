"""What players can do in Wheedle: by a tap, by a press, by taking an offer, or on the pad."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from scoring.actions import (
    Action,
    Answers,
    Mend,
    OpenRound,
    Past,
    adjusting,
    ask_figure,
    ask_to_go_on,
    ask_to_take,
    points_mends,
)
from scoring.games.wheedle.rules import (
    COPIES,
    Centre,
    CentreCard,
    Count,
    Deal,
    Hand,
    HandCard,
    Score,
    State,
    Stop,
    Whole,
    dealt,
)
from scoring.inputs import Input, Press, Reaction, Situation, Tap, Won, play, wait_for_the_reader
from scoring.moves import NOTHING, Done, Figure, Move, NotDone
from scoring.text import Refusal
from scoring.views import (
    CardOption,
    Cards,
)

_SECOND_PRESS = 1.0  # quiet seconds before a press can vouch for the hand that a press handed in


def react(now: Situation[State], happened: Input) -> Reaction:
    players, state = now.players, now.state
    match happened, state.phase:
        case Won(seat), _:
            return play(Stop(seat=seat))
        case Press(seat), "dealing" if seat == state.starter:
            return play(Deal(seat=seat))
        case Press(), "dealing":
            return Reaction(note=f"Not yet: {players[state.starter]} starts this round.")
        case Press(seat), "counting" if seat not in state.done:
            return _done(now, seat)
        case Press(seat), "counting" if (
            seat == state.short_caller(players) and now.moment.quiet >= _SECOND_PRESS
        ):
            return play(Whole(seat=seat))
        case Tap(None, card, alone=True), "counting" if state.centre is None:
            return play(CentreCard(seat=state.starter, face=card.face, tag=card.tag))
        case Tap(int(seat), card, alone, typed), "counting":
            if alone and shows_centre(now, seat):
                return play(CentreCard(seat=seat, face=card.face, tag=card.tag))
            seen = state.find(card.tag)
            if seen and seen.seat == seat and seat not in state.done:
                return Reaction(note=f"{players[seat]}: that {card.face} card is already counted.")
            again = now.moment.to_hand_in_again(seen, state.done - {seat})
            return play(HandCard(seat=seat, face=card.face, tag=card.tag, typed=typed), *again)
    return Reaction()


def shows_centre(now: Situation[State], seat: int) -> bool:
    return now.state.centre is None and seat == now.moment.next_tapper(now.state.starter)


def photo_subject(now: Situation[State], seat: int) -> str | None:
    if now.state.phase != "counting":
        return None
    if shows_centre(now, seat):
        return "the centre card"
    return None if seat in now.state.done else "your hand"


def _done(now: Situation[State], seat: int) -> Reaction:
    players, state = now.players, now.state
    if not now.moment.tapping:  # hands are keyed in, and a stray seat key must not close the round
        return Reaction(note="Key in the cards, and then score the round.")
    waiting = (other for other in players.clockwise(state.starter) if other not in state.done)
    if (tapper := now.moment.out_of_turn(seat, waiting)) is not None:
        return wait_for_the_reader(players, seat, tapper)
    return play(Done(seat=seat))


def actions(now: Situation[State]) -> Iterator[Action]:
    state = now.state
    if state.phase == "dealing":
        yield Action("deal", "The centre card is turned", Deal(), "enter").as_job_of(now, state.starter)
    elif state.phase == "trading":
        yield Action("no-stop", "Nobody calls STOP: count the hands", Stop(), "k", for_host=True)
    else:
        yield from _counting(now)


def _centre_offer(state: State) -> str:
    """Its id says which card it replaces, so that the second of two picks does not undo the first."""
    return f"centre-for:{state.centre}" if state.centre else "centre"


def _counting(now: Situation[State]) -> Iterator[Action]:
    state, viewer = now.state, now.viewer
    if state.centre or state.missing():
        key = "c" if state.centre else ""
        centre = Action(
            _centre_offer(state), "Centre", lambda ask: play(*_ask_centre(state, ask)), key, in_place=True
        )
        if state.centre:
            yield replace(centre, words="Change the centre card", for_host=viewer != state.starter)
        else:
            yield replace(centre, words="Name the centre card").as_job_of(now, state.starter)
    hands = {seat: Counter(state.hand(seat)) for seat in now.players.seats}
    for seat, good in product(now.players.seats, COPIES):
        count = partial(_count, now, hands, seat, good)
        yield Action(f"count:{seat}:{good}", good, count, seat=seat, place="block", in_place=True, lasts=True)
    if viewer is not None and (viewer not in state.done or viewer == state.short_caller(now.players)):
        yield Action(
            "done", "That is my hand", partial(_hand_in, now, viewer), seat=viewer, lasts=True, is_main=True
        )
    first, *others = now.players.present if viewer is None else [viewer]
    yield Action(
        f"points:{first}",
        "Points instead",
        partial(_figure, now, first),
        "i",
        first,
        lasts=True,
        words="Enter points instead",
    )
    for seat in others:
        yield Action(
            f"points:{seat}", "Points", partial(_figure, now, seat), seat=seat, place="block", lasts=True
        )
    yield adjusting(now)
    if state.scorable:
        missing = 0 if state.hides_cards else sum(state.missing().values())
        yield Action(
            "score",
            f"Score, {missing} missing" if missing else "Score",
            partial(_score, now),
            "n",
            for_host=True,
            is_main=viewer is None,
            words="Score the round" if viewer is None else "Score without waiting",
        )


def _ask_centre(state: State, ask: Answers) -> list[Move]:
    free = state.missing()
    keys = {good: str(row) for row, good in enumerate(COPIES, 1) if good in free or good == state.centre}
    return [Centre(good=ask.word("Which good is on the centre card?", keys, keys.values()))]


def _count(
    now: Situation[State], hands: Mapping[int, Counter[str]], seat: int, good: str, ask: Answers
) -> Reaction:
    most = COPIES[good] - (good == now.state.centre) - sum(hands[gone][good] for gone in now.players.left)
    count = ask.number(f"How many {good} does {now.players[seat]} hold?", most, hands[seat][good])
    if count == hands[seat][good] and seat in now.state.entered:
        return Reaction()
    if seat in now.state.figures:
        ask.confirm(
            f"{now.players[seat]} has {now.state.figures[seat]} points. Count the cards instead?", "Count"
        )
    others = {other: hands[other] for other in now.players.present if other != seat}
    lacking = {good: count + sum(hand[good] for hand in others.values()) - most}
    moves: list[Move] = []
    tapped = {card.seat for card in now.state.cards if card.tag}
    keyed_here = now.viewer is None and not (now.moment.phones or tapped)
    # A row is typed from left to right, so what was typed further right gives way unasked.
    for other in (other for other in others if keyed_here and other > seat):
        if (given := min(lacking[good], others[other][good])) > 0:
            others[other], lacking[good] = others[other] - Counter({good: given}), lacking[good] - given
            moves.append(Count(seat=other, cards=((good, others[other][good]),)))
    for other, hand in ask_to_take(ask, now.players, lacking, others).items():
        moves += [Count(seat=other, cards=((good, hand[good]),)), NotDone(seat=other)]
    if seat in now.state.figures:
        moves.append(NotDone(seat=seat))
    return play(*moves, Count(seat=seat, cards=((good, count),)))


def _hand_in(now: Situation[State], seat: int, ask: Answers) -> Reaction:
    if seat == now.state.short_caller(now.players):
        _ask_if_whole(now, seat, ask)
        return play(Whole(seat=seat), Done(seat=seat))
    if seat not in now.state.entered:
        ask.confirm("You have not filled in any cards.", "None of mine score")
    return play(Done(seat=seat))


def _ask_if_whole(now: Situation[State], seat: int, ask: Answers) -> None:
    ask.confirm(
        f"{now.players[seat]} called STOP, so every card in that hand matters. "
        f"It has {sum(now.state.hand(seat).values())}, and {dealt(now.players)} were dealt. Is that all?",
        "That is all",
    )


def _ask_figure(now: Situation[State], seat: int, ask: Answers) -> tuple[Move, ...]:
    text = f"{now.players[seat]}'s points" + (
        ", with the 5 won or lost for STOP" if seat == now.state.stopper else ""
    )
    instead = ". They replace the cards entered" if now.state.hand(seat) else ""
    return ask_figure(ask, text + instead, seat, now.state.figures.get(seat))


def _figure(now: Situation[State], seat: int, ask: Answers) -> Reaction:
    """At the computer it goes round the table. The last figure scores the round."""
    moves = _ask_figure(now, seat, ask)
    if moves == (Figure(seat=seat, working=NOTHING),):
        moves += (NotDone(seat=seat),)
    elif seat not in now.state.done and (moves or (now.state.hand(seat) and seat not in now.moment.phones)):
        moves += (Done(seat=seat),)
    later = [other for other in now.players.present if other > seat and now.viewer is None]
    return Reaction(moves, then=f"points:{later[0]}" if later else "")


def _score(now: Situation[State], ask: Answers) -> Reaction:
    state = now.state
    ask_to_go_on(ask, now.players, now.unready(state.done, state.entered), "handed in", "Score anyway")
    if (caller := state.short_caller(now.players)) is not None:
        _ask_if_whole(now, caller, ask)
    return play(Score())


def open_round(now: Situation[State]) -> OpenRound | None:
    if not now.state.entered:
        return None
    score = partial(_score, now) if now.state.scorable else None
    return OpenRound(f"Round {now.state.round} is not scored.", score, drop=())


def mends(past: Past[State], seat: int | None) -> Iterator[Mend]:
    then = past.at_its_end
    state = then.state
    if state.phase != "counting":
        return
    if seat is None:
        if state.centre:
            yield Mend(f"The centre card: {state.centre}", partial(_ask_centre, state), past.end)
        caller = "nobody" if state.stopper is None else then.players[state.stopper]
        yield Mend(f"Who called STOP: {caller}", partial(_ask_caller, then), past.end)
        return
    if state.hand(seat) or (state.centre and not state.has_points_only(seat)):
        yield Mend("The cards", partial(_ask_hand, then, seat), past.end)
    if seat in state.figures or not (state.hand(seat) or state.has_points_only(seat)):
        yield Mend("The points", partial(_ask_figure, then, seat), past.end)
    yield from points_mends(past, seat)


def _ask_caller(now: Situation[State], ask: Answers) -> list[Move]:
    callers: dict[str, int | None] = {now.players[seat]: seat for seat in now.players.present}
    return [Stop(seat=ask.choice("Who called STOP?", callers | {"Nobody called it": None}))]


def _ask_hand(now: Situation[State], seat: int, ask: Answers) -> list[Move]:
    def check(faces: Sequence[str]) -> None:
        for good, count in Counter(faces).items():
            if count > COPIES[good] - (good == now.state.centre):
                raise Refusal("too-many", f"The game has {COPIES[good]} {good}")

    held = tuple(Counter(now.state.hand(seat)).elements())
    hand = Counter(
        ask.cards(Cards(f"{now.players[seat]}'s cards", tuple(map(CardOption, COPIES)), value=held), check)
    )
    others = {other: Counter(now.state.hand(other)) for other in now.players.present if other != seat}
    lacking = hand - Counter(held) - Counter(now.state.missing())
    hands = {**ask_to_take(ask, now.players, lacking, others), seat: hand}
    return [Hand(seat=owner, cards=tuple(cards.items())) for owner, cards in hands.items()]
