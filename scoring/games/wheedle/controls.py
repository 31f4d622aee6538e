"""What a tap and a press mean in each phase of Wheedle, and what is offered."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from scoring.actions import Action, Answers
from scoring.games.wheedle.cards import COPIES
from scoring.games.wheedle.moves import Centre, CentreCard, Count, Deal, Done, HandCard, Score, Stop
from scoring.games.wheedle.state import State
from scoring.inputs import Input, Press, Reaction, Situation, Tap, Won, play


def react(now: Situation[State], happened: Input) -> Reaction:
    players, state, moment = now.players, now.state, now.moment
    match happened, state.phase:
        case Won(seat), _:
            return play(Stop(seat=seat))
        case Press(seat), "dealing" if seat == state.starter:
            return play(Deal(seat=seat))
        case Press(), "dealing":
            return Reaction(note=f"Not yet: {players[state.starter]} starts this round.")
        case Press(seat), "counting" if seat not in state.done:
            return play(Done(seat=seat))
        case Tap(None, card), "counting" if state.centre is None:
            return play(CentreCard(seat=state.starter, good=card.face, tag=card.uid))
        case Tap(int(seat), card), "counting":
            if state.centre is None and seat == moment.next_tapper(state.starter):
                return play(CentreCard(seat=seat, good=card.face, tag=card.uid))
            seen = state.find(card.uid)
            if seen and seen.seat == seat and seat not in state.done:
                return Reaction(note=f"{players[seat]}: that {card.face} card is already counted.")
            return play(HandCard(seat=seat, good=card.face, tag=card.uid))
    return Reaction()


def actions(now: Situation[State]) -> Iterator[Action]:
    state = now.state
    if state.phase == "dealing":
        yield Action("deal", "The centre card is turned", Deal(), "enter")
    elif state.phase == "trading":
        yield Action("no-stop", "Nobody calls STOP: count the hands", Stop(), "n")
    else:
        if state.centre or state.missing():
            yield Action(
                "centre", "Centre", partial(_centre, state), "c" if state.centre else "", in_place=True
            )
        for seat, good in product(now.players.seats, COPIES):
            count = partial(_count, now, seat, good)
            yield Action(f"count:{seat}:{good}", good, count, seat=seat, place="block", in_place=True)
        if now.viewer is not None and now.viewer not in state.done:
            yield Action("done", "That is my hand", Done(seat=now.viewer), seat=now.viewer)
        if state.centre:
            yield Action("score", "Score the round", partial(_score, now), "f")


def _centre(state: State, ask: Answers) -> Reaction:
    free = state.missing()
    keys = {good: str(row) for row, good in enumerate(COPIES, 1) if good in free or good == state.centre}
    return play(Centre(good=ask.word("The centre card's good", keys, keys.values())))


def _count(now: Situation[State], seat: int, good: str, ask: Answers) -> Reaction:
    holders = [card.seat for card in now.state.cards if card.good == good]
    held = holders.count(seat)
    count = ask.number(f"{now.players[seat]}'s {good}", COPIES[good] - len(holders) + held, held)
    return Reaction() if count == held else play(Count(seat=seat, cards=((good, count),)))


def _score(now: Situation[State], ask: Answers) -> Reaction:
    if (stopper := now.state.stopper) is not None and not now.state.hand(stopper):
        name = now.players[stopper]
        ask.confirm(f"{name} called STOP, but no cards are filled in for {name}.", "Score anyway")
    return play(Score())
