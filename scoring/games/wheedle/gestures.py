"""What a tap and a press mean in each phase of Wheedle, and the prompt that says so."""

from scoring.games.wheedle.moves import CentreCard, Deal, Done, HandCard, Stop
from scoring.games.wheedle.state import State
from scoring.inputs import Call, Input, Moment, Press, Reaction, Scene, Tap, Won
from scoring.players import Players
from scoring.words import plural


def scene(players: Players, state: State, moment: Moment) -> Scene:
    stage = f"Round {state.round} of {len(players)}"
    starter = state.starter
    if state.phase == "dealing":
        prompt = f"{players[starter]}: deal, then press as you turn the centre card"
        return Scene(prompt, stage, {starter: "deals"}, frozenset({starter}))
    if state.phase == "trading":
        return Scene("Trade! Press to call STOP", stage, racing=True)
    counting = [seat for seat in players.clockwise(starter) if seat not in state.done]
    notes = {seat: plural(sum(state.hand(seat).values()), "card") for seat in counting}
    tapper = _tapper(state, moment, counting)
    return Scene(
        _counting_prompt(players, state, moment, counting, tapper),
        stage,
        notes | dict.fromkeys(state.done, "✓ done"),
        frozenset(counting if moment.tapping else ()),
        call=None if state.stopper is None else Call(state.stopper, "STOP", fresh=state.centre is None),
        tapper=tapper,
    )


def _centre_tapper(state: State, moment: Moment) -> int | None:
    """The starter, or the next seat clockwise that has a reader."""
    return min(moment.tapping, key=lambda seat: (seat < state.starter, seat), default=None)


def _tapper(state: State, moment: Moment, counting: list[int]) -> int | None:
    if state.centre is None and _centre_tapper(state, moment) in moment.sharing:
        return _centre_tapper(state, moment)
    return next((seat for seat in counting if seat in moment.sharing), None)


def _counting_prompt(
    players: Players, state: State, moment: Moment, counting: list[int], tapper: int | None
) -> str:
    centre_tapper = _centre_tapper(state, moment)
    if centre_tapper is None:
        if state.centre is None:
            return "Pick the centre card's good"
        caller = "" if state.stopper is None else f"all of {players[state.stopper]}'s cards, and "
        return f"Fill in {caller}every card that scores"
    if state.centre is None:
        return f"{players[centre_tapper]}: tap the centre card"
    if tapper is not None:
        return f"{players[tapper]}: your turn to tap your cards on the shared reader, then press"
    who = "Everyone" if len(counting) in (0, len(players)) else players.listed(counting)
    how = "tap your cards" if moment.tapping.issuperset(counting) else "tap or key in your cards"
    return f"{who}: {how}, then press"


def react(players: Players, state: State, happened: Input, moment: Moment) -> Reaction:
    match happened, state.phase:
        case Won(seat), _:
            return Reaction((Stop(seat=seat),))
        case Press(seat), "dealing" if seat == state.starter:
            return Reaction((Deal(seat=seat),))
        case Press(), "dealing":
            return Reaction(note=f"Not yet: {players[state.starter]} starts this round.")
        case Press(seat), "counting" if seat not in state.done:
            return Reaction((Done(seat=seat),))
        case Tap(None, card), "counting" if state.centre is None:
            return Reaction((CentreCard(seat=state.starter, good=card.face, tag=card.uid),))
        case Tap(int(seat), card), "counting":
            if state.centre is None and seat == _centre_tapper(state, moment):
                return Reaction((CentreCard(seat=seat, good=card.face, tag=card.uid),))
            seen = state.find(card.uid)
            if seen and seen.seat == seat and seat not in state.done:
                return Reaction(note=f"{players[seat]}: that {card.face} card is already counted.")
            return Reaction((HandCard(seat=seat, good=card.face, tag=card.uid),))
    return Reaction()
