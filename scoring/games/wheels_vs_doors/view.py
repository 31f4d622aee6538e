"""What Wheels vs Doors shows and says."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scoring.games.wheels_vs_doors import moves
from scoring.games.wheels_vs_doors.moves import DOOR, SIDES, VS, WHEEL, Side
from scoring.games.wheels_vs_doors.rules import LIGHT, OPENING_CARDS, State, duty_of
from scoring.inputs import Situation
from scoring.moves import Move, Tapped
from scoring.players import Players
from scoring.text import plural
from scoring.views import Block, Link, Meter, MeterRow, Meters, Phrase, Scene, Wager

_PLACES = ("bets 1st", "bets 2nd", "bets 3rd")


def scene(now: Situation[State]) -> Scene:
    state = now.state
    if state.to_open:
        step = _opening(now)
    elif LIGHT in now.rules:
        step = _recounting(now)
    elif state.answer:
        step = _settling(now)
    else:
        step = _betting(now) if state.to_bet else _answering(now)
    typist = next(iter(state.to_open or state.to_settle or state.to_bet), None)
    tasks = {seat: task for seat in now.players.present if (task := _own_task(now, seat))}
    notes = {seat: note for seat in now.players.seats if (note := _note(now, seat))}
    return replace(step, progress=f"Question {state.question}", notes=notes, typist=typist, tasks=tasks)


def _own_task(now: Situation[State], seat: int) -> str:
    state, team = now.state, now.state.teams[seat]
    if state.to_open:
        return "Take three cards. Count the wheels among them" if seat in state.to_open else ""
    if LIGHT in now.rules:
        own = (
            "Ask a question. Go on once all have counted"
            if seat == state.dealer
            else "After the answer, count your cards"
        )
        return "" if state.opening else own
    if state.answer:
        duty = f"{duty_of(state, seat).capitalize()} {plural(state.due(seat), 'card')}"
        return f"You were {'right' if state.right(seat) else 'wrong'}. {duty}" if state.owed(seat) else ""
    if state.to_bet[:1] == [seat]:
        return (
            f"You back {team.side}. Put your chips on it"
            if team.side
            else "Hear the question, then bet. A is the left VS card, and B the right"
        )
    if seat == state.dealer and not state.to_bet:
        return "All have bet. Read out the answer"
    if seat == state.dealer and not any(each.side for each in state.teams):
        return "You deal. Turn up two VS cards side by side, and read out a question"
    return ""


def _note(now: Situation[State], seat: int) -> str:
    state, team = now.state, now.state.teams[seat]
    if seat in state.to_open:
        return f"{len(team.shown)} of {OPENING_CARDS}"
    if state.answer:
        return f"{duty_of(state, seat)} {state.owed(seat)}" if state.owed(seat) else "✓ done"
    if team.side:
        return f"{team.chips or '?'} on {team.side}"
    return "✓ done" if team.done else "deals" if seat == state.dealer else ""


def _ask(now: Situation[State], seats: list[int], what: str, tapper: int | None = None) -> Scene:
    who = now.players.addressed(seats)
    return Scene(f"{who}: {what}", waiting_for=frozenset(seats), tapper=tapper)


def _opening(now: Situation[State]) -> Scene:
    waiting = now.state.to_open
    if (tapper := now.moment.first_sharer(waiting)) is not None:
        return _ask(now, [tapper], "your turn to tap your three cards on the shared reader", tapper)
    if now.moment.tapping.issuperset(waiting):
        return _ask(now, waiting, "take three cards, and tap each one")
    return _ask(now, waiting if now.moment.phones else waiting[:1], "take three cards. How many are wheels?")


def _recounting(now: Situation[State]) -> Scene:
    state, dealer = now.state, [now.state.dealer]
    if state.opening:
        return _ask(now, dealer, "press to start the first question")
    if (
        tapper := now.moment.first_sharer([seat for seat in state.order if not state.teams[seat].done])
    ) is not None:
        then = "for the next question" if tapper == state.dealer else "to pass the reader on"
        return _ask(now, [tapper], f"after the answer, tap all your cards. Press {then}", tapper)
    how = "tap all their cards" if now.moment.tapping else "count their cards"
    return _ask(now, dealer, f"ask a question. Teams {how}, then you press")


def _betting(now: Situation[State]) -> Scene:
    state, host = now.state, now.moment.next_tapper(now.state.dealer)
    known = len(state.versus) == len(SIDES)
    if host is not None and not known and not any(team.side for team in state.teams):
        what = "tap the other VS card" if state.versus else "turn over two VS cards, and tap them"
        return _ask(now, [host], what, now.moment.first_sharer([host]))
    seat = state.to_bet[0]
    taps, chips = known and seat in now.moment.tapping, f"1 to {state.limit(seat)}"
    if side := state.teams[seat].side:
        what = f"press once for each chip, {chips}" if taps else f"how many chips on {side}, {chips}?"
    elif taps:
        what = "which has more? Tap that VS card, then press once for each chip"
    else:
        what = "which has more, A or B?" + ("" if known else " A is the left VS card")
    if known:
        return _ask(now, [seat], what, now.moment.first_sharer(state.to_bet))
    return _ask(now, [seat], what, None if host is None else now.moment.first_sharer([host]))


def _answering(now: Situation[State]) -> Scene:
    host = now.moment.next_tapper(now.state.dealer)
    if host is None or len(now.state.versus) < len(SIDES):
        return _ask(now, [now.state.dealer], "read out the answer. Which has more, A or B?")
    what = "when all chips are down, tap the VS card that has more (equal: both)"
    return _ask(now, [host], what, now.moment.first_sharer([host]))


def _settling(now: Situation[State]) -> Scene:
    state, waiting = now.state, now.state.to_settle
    if (tapper := now.moment.first_sharer(waiting)) is not None:
        return _ask(now, [tapper], f"your turn to {_debt(now, tapper)} on the shared reader", tapper)
    if now.moment.phones and len(waiting) > 1:
        return _ask(now, waiting, "draw or give back your cards, and count the wheels among them")
    if not now.moment.tapping.issuperset(waiting):
        seat = waiting[0]
        duty = f"{duty_of(state, seat)} {plural(state.due(seat), 'card')}"
        return _ask(now, [seat], f"{duty}. How many are wheels?")
    if len(waiting) == 1:
        return _ask(now, waiting, _debt(now, waiting[0]))
    return _ask(now, waiting, "tap each card that you draw or give back")


def _debt(now: Situation[State], seat: int) -> str:
    owed = now.state.owed(seat)
    more = "more " if now.state.teams[seat].shown else ""
    them = "it" if owed == 1 else "them"
    return f"{duty_of(now.state, seat)} {plural(owed, f'{more}card')} and tap {them}"


def blocks(now: Situation[State]) -> Iterator[Block]:
    state, light = now.state, LIGHT in now.rules
    sides = () if light else SIDES
    cap, target = Phrase(f"{state.cap} chips", "strong"), Phrase(str(state.target), "strong")
    yield Meters(
        (Phrase("Bet up to"), cap, Phrase("·"), target, Phrase("of a kind wins")),
        state.target,
        tuple(_side(state, side) for side in sides),
        tuple(_team(state, seat, sides) for seat in now.players.present),
        edit_key="" if light and not state.to_open else "c",
    )


def _side(state: State, side: Side) -> Phrase:
    card = state.vs_card(side)
    label = f"{side}: {card.face}" if card and card.face != VS else side
    return Phrase(f"✓ {label} ✓", "good") if state.answer == side else Phrase(label, "marked")


def _team(state: State, seat: int, sides: Sequence[Side]) -> MeterRow:
    hand = state.hand(seat)
    role = (
        Phrase("DEALER", "strong")
        if seat == state.dealer
        else Phrase(_PLACES[state.order.index(seat)], "dim")
    )
    meters = (
        Meter("wheel" if hand.wheels == 1 else "wheels", hand.wheels, "round", Link(f"count:{seat}:{WHEEL}")),
        Meter("door" if hand.doors == 1 else "doors", hand.doors, "tall", Link(f"count:{seat}:{DOOR}")),
    )
    return MeterRow(seat, role, meters, tuple(_wager(state, seat, side) for side in sides))


def _wager(state: State, seat: int, side: Side) -> Wager:
    backed = state.teams[seat].side == side
    placed, betting = state.teams[seat].chips if backed else 0, not state.answer and not state.to_open
    chips = []
    for count in range(1, max(placed, state.limit(seat) if betting else 0) + 1):
        link = Link(f"bet:{seat}", (side, plural(count, "chip"))) if betting else None
        chips.append(
            Phrase("●", "marked", link, seat) if count <= placed else Phrase(str(count), "dim", link)
        )
    return Wager(tuple(chips), _outcome(state, seat) if backed else Phrase(""))


def _outcome(state: State, seat: int) -> Phrase:
    team, right = state.teams[seat], state.right(seat)
    if not state.answer:
        return Phrase(f"{team.chips or '?'} on {team.side}", "strong")
    mark = "✓" if right else "✗"
    if owed := state.owed(seat):
        return Phrase(f"{mark} {duty_of(state, seat)} {owed}", "good" if right else "bad")
    return Phrase(f"{mark} done" if team.shown or team.done else f"{mark} no loss", "strong")


def announce(players: Players, before: State, move: Move, after: State) -> str:
    closing = _closing(players, before, after) if after.closed > before.closed else ""
    return " ".join(filter(None, [_deed(players, before, move, after), closing]))


def _deed(players: Players, before: State, move: Move, after: State) -> str:
    name = "" if move.seat is None else players[move.seat]
    match move:
        case moves.Versus():
            return f"{'That card' if move.face == VS else move.face} is {move.side}."
        case moves.Back() if chips := after.teams[move.seat].chips:
            return f"{name} moves {plural(chips, 'chip')} to {move.side}."
        case moves.Back():
            return f"{name} picks {move.side}."
        case moves.Bet():
            return f"{name} bets {move.chips} on {move.side}."
        case moves.Both() | moves.Answer(outcome="equal"):
            return "They are equal, so no cards move."
        case moves.Answer():
            dues = ", ".join(_due(players, after, seat) for seat in after.to_settle)
            return f"{move.outcome} has more! {dues or 'No cards move'}."
        case moves.Holds():
            return f"{name} has {move.hand}."
        case moves.Gain() | moves.Lose():
            return f"{name} {'draws' if isinstance(move, moves.Gain) else 'gives back'} {move.hand}."
        case Tapped():
            return _tapped(players, before, move, after)
    return ""


def _due(players: Players, state: State, seat: int) -> str:
    return f"{players[seat]} {'draws' if state.right(seat) else 'gives back'} {state.due(seat)}"


def _tapped(players: Players, before: State, move: Tapped, after: State) -> str:
    """A voice would lag behind quick taps, so only a team's last card is told."""
    seat, earlier = move.seat, before.who_showed(move.tag)
    if earlier is not None and earlier != seat:
        return f"That {move.face.lower()} counts for {players[seat]}, not {players[earlier]}."
    if before.owed(seat) == 1 or (seat in before.to_open and seat not in after.to_open):
        return f"{players[seat]} has {after.hand(seat)}."
    return ""


def _closing(players: Players, before: State, after: State) -> str:
    if after.winners:
        (winner,) = after.winners
        return f"{players[winner]} wins with {after.hand(winner)}."
    said = []
    if level := [seat for seat in players.present if after.hand(seat).best >= before.target]:
        said.append(
            f"{players.listed(level)} have {before.target}, and it is a tie: play on to {after.target}."
        )
    said.append(f"{players[after.dealer]} deals.")
    if after.cap > before.cap:
        said.append(f"Bets now go up to {after.cap} chips.")
    return " ".join(said)
