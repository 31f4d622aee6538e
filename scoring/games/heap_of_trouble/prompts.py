"""Who should do what, at each step of a turn."""

from dataclasses import replace

from scoring.games.heap_of_trouble.cards import COUNTRY, LEADERSHIP, face_of, kind_of
from scoring.games.heap_of_trouble.moves import Offer
from scoring.games.heap_of_trouble.picking import middle_text
from scoring.games.heap_of_trouble.state import State
from scoring.inputs import Moment, Scene
from scoring.players import Players


def scene(players: Players, state: State, moment: Moment) -> Scene:
    step = {"ordering": _ordering, "picking": _picking}.get(state.phase, _bidding)(players, state, moment)
    if state.offered:
        step = replace(step, prompt=_offering(state.offered), waiting_for=frozenset())
    stage = f"Turn {state.turn.number} · {players[state.leader]} leads"
    return replace(step, stage=stage, notes={state.leader: "leads", **step.notes})


def _bidding(players: Players, state: State, moment: Moment) -> Scene:
    turn = state.turn
    hands_due = (
        state.phase == "dealing" and turn.number == 1 and any(state.openings) and not state.leader_named
    )
    waiting = [seat for seat in players.seats if hands_due and not state.openings[seat]]
    counting_hands = bool(waiting)
    waiting = waiting or [seat for seat in players.clockwise(state.leader) if seat not in turn.ready]
    tapper = next((seat for seat in waiting if seat in moment.sharing), None)
    who = "Everyone" if len(waiting) == len(players) else players.listed(waiting)
    tapping = moment.tapping.intersection(waiting)
    if counting_hands:
        how = "tap your five cards, then Leadership" if tapping else "key in your five cards"
        prompt = f"{who if tapper is None else players[tapper]}: {how}"
    elif tapper is not None:
        prompt = f"{players[tapper]}: tap your bid in secret on the shared reader, then press"
    elif tapping:
        prompt = (
            f"{who}: {'tap' if len(tapping) == len(waiting) else 'tap or key in'} your secret bid, then press"
        )
    else:
        prompt = f"{who}: choose a secret bid, and key it in"
    if state.phase == "dealing" and not counting_hands:
        prompt = f"{_dealing(players, state, moment)}. {prompt}"
    notes = dict.fromkeys(turn.ready, "✓ ready")
    return Scene(prompt, notes=notes, waiting_for=frozenset(waiting), tapper=tapper, sealed=True)


def _dealing(players: Players, state: State, moment: Moment) -> str:
    stickered = {kind_of(face_of(card)) for card in moment.deck} if moment.tapping else set()
    leader, verb = players[state.leader], "tap" if COUNTRY in stickered else "turn up"
    if state.turn.countries:
        return f"{leader}: {verb} the second country"
    if state.turn.number == 1 and not state.leader_named and not any(state.openings):
        if LEADERSHIP in stickered:
            return f"Whoever has the fewest coins: tap Leadership, deal one item each, {verb} two countries"
        leader += ", unless someone has fewer coins"
    return f"{leader}: deal everyone one item, and {verb} two countries"


def _ordering(players: Players, state: State, moment: Moment) -> Scene:
    turn, leader = state.turn, players[state.leader]
    tied = turn.ties[0]
    if turn.event_undecided:
        whose = players.listed(turn.events, "or")
        prompt = f"{leader}: whose event counts, {whose}? Then everyone presses, in the order that it gives"
    elif turn.events:
        who = "Everyone" if len(tied) == len(players) else players.listed(tied)
        prompt = f"{who}: press one by one, in the order that the event gives"
    else:
        prompt = f"{players.listed(tied)} are tied. {leader}: say who goes first. That player presses"
    waiting = frozenset(seat for group in turn.ties for seat in group)
    return Scene(prompt, waiting_for=waiting)


def _picking(players: Players, state: State, moment: Moment) -> Scene:
    turn, seat = state.turn, state.turn.chooser
    assert seat is not None
    taps = seat in moment.tapping
    if turn.choosers_left == 1:
        task = f"take {middle_text(turn)}" + (
            f", and tap {'them' if turn.middle[1:] else 'it'}" if taps else ""
        )
    else:
        task = "tap the card that you pick" if taps else "pick a card"
    task += " on the shared reader" * (seat in moment.sharing) + ", or press to pass" * turn.may_pass
    draw = "draw an item for your Nothing, then " * (
        not turn.bid(seat) and seat not in dict(turn.taken).values()
    )
    return Scene(
        f"{players[seat]}: {draw}{task}",
        notes={seat: "picks"},
        waiting_for=frozenset({seat}),
        tapper=seat if seat in moment.sharing else None,
    )


def _offering(offer: Offer) -> str:
    if offer.face == LEADERSHIP:
        return "Whoever has the fewest coins: press, to lead"
    if kind_of(offer.face) == COUNTRY:
        return f"Whoever gets {offer.face}: press"
    return "Whoever bid that card: press"
