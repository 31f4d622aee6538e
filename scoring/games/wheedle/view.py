"""What Wheedle shows and says."""

from collections.abc import Iterator, Mapping

from scoring.games.wheedle.rules import (
    COPIES,
    Centre,
    CentreCard,
    Count,
    Counts,
    HandCard,
    Score,
    State,
    dealt,
    goods_lines,
)
from scoring.inputs import Moment, Situation
from scoring.moves import Done, Figure, Move, NotDone, Points
from scoring.players import Players
from scoring.text import listed, plural
from scoring.views import (
    Block,
    Call,
    Grid,
    GridCell,
    GridRow,
    Link,
    Note,
    Phrase,
    RacePolicy,
    Scene,
    ScorePad,
)

_FEW_MISSING = 3


def scene(now: Situation[State]) -> Scene:
    players, state, moment = now.players, now.state, now.moment
    progress = f"Round {state.round} of {len(state.starters)}"
    starter = state.starter
    if state.phase == "dealing":
        prompt = f"{players[starter]}: deal, then press as you turn the centre card"
        task = "You deal. When all have their cards, turn up the centre card"
        return Scene(prompt, progress, {starter: "deals"}, frozenset({starter}), tasks={starter: task})
    if state.phase == "trading":
        tasks = dict.fromkeys(
            players.present, "Trade! When you hold more than half of each of your goods, call STOP"
        )
        return Scene("Trade! Press to call STOP", progress, race=RacePolicy(word="STOP"), tasks=tasks)
    counting = [seat for seat in players.clockwise(starter) if seat not in state.done]
    notes = {seat: _so_far(state, seat) for seat in counting}
    tapper = _tapper(state, moment, counting)
    return Scene(
        _counting_prompt(players, state, moment, counting, tapper),
        progress,
        notes | dict.fromkeys(state.done, "✓ done"),
        frozenset(counting if moment.tapping or moment.phones else ())
        or frozenset(() if state.centre else {starter}),
        call=None if state.stopper is None else Call(state.stopper, "STOP", fresh=state.centre is None),
        tapper=tapper,
        tasks={seat: task for seat in players.present if (task := _counting_task(now, seat))},
    )


def _counting_task(now: Situation[State], seat: int) -> str:
    state = now.state
    if state.centre is None and seat == state.starter:
        return "First say which good is on the centre card"
    if seat in state.done:
        return (
            "Are those all of your cards? Enter the rest, or hand in again"
            if seat == state.short_caller(now.players)
            else ""
        )
    if seat == state.stopper:
        return "You called STOP, so enter every card in your hand"
    return "Touch each good in your hand, and say how many you hold"


def _so_far(state: State, seat: int) -> str:
    figure = state.figures.get(seat)
    return plural(sum(state.hand(seat).values()), "card") if figure is None else plural(figure, "point")


def _tapper(state: State, moment: Moment, counting: list[int]) -> int | None:
    if state.centre is None and moment.next_tapper(state.starter) in moment.sharing:
        return moment.next_tapper(state.starter)
    return moment.first_sharer(counting)


def _counting_prompt(
    players: Players, state: State, moment: Moment, counting: list[int], tapper: int | None
) -> str:
    centre_tapper = moment.next_tapper(state.starter)
    if not counting and (seat := state.short_caller(players)) is not None:
        cards = f"{sum(state.hand(seat).values())} of {dealt(players)} cards"
        return f"{players[seat]} called STOP with {cards}: enter the rest, or press again if that is all"
    if centre_tapper is None:
        if state.centre is None:
            return "Pick the centre card's good, or enter points"
        caller = "" if state.stopper is None else f"; {players[state.stopper]} fills in the whole hand"
        return f"Fill in the cards that score{caller}"
    if state.centre is None:
        return f"{players[centre_tapper]}: tap the centre card"
    if tapper is not None:
        return f"{players[tapper]}: your turn to tap your cards on the shared reader, then press"
    who = "Everyone" if len(counting) in (0, len(players.present)) else players.listed(counting)
    how = "tap your cards" if moment.tapping.issuperset(counting) else "tap or key in your cards"
    return f"{who}: {how}, then press"


def how_to_deal(players: Players) -> str:
    return f"Put one card face down in the centre, and deal {dealt(players)} each."


def blocks(now: Situation[State]) -> Iterator[Block]:
    counting = now.state.phase == "counting"
    if counting:
        seats = tuple(now.players.present) if now.viewer is None else (now.viewer,)
        hands, missing = {seat: now.state.hand(seat) for seat in seats}, now.state.missing()
        rows = tuple(_row(good, hands, now.state.centre, missing.get(good, 0)) for good in COPIES)
        yield Grid(seats, rows, "unseen", Link("score") if now.state.centre else None)
        if missing and now.viewer is None and now.state.has_hands and not now.state.hides_cards:
            yield Note(
                (Phrase(f"{plural(sum(missing.values()), 'card')} not accounted for", "caution"),), hint=True
            )
        for seat in seats:
            if seat in now.state.figures:
                yield Note(
                    (
                        Phrase(
                            f"{now.players[seat]}: {_so_far(now.state, seat)}, in place of the cards",
                            link=Link(f"points:{seat}"),
                        ),
                    )
                )
    if now.state.phase == "dealing" and now.state.scored:
        yield Note((Phrase(how_to_deal(now.players), "strong"),), hint=True)
    yield ScorePad(aside=counting)


def _row(good: str, hands: Mapping[int, Counts], centre: str | None, missing: int) -> GridRow:
    cells = []
    for seat, hand in hands.items():
        count = hand.get(good, 0)
        points = sum(line.points for line in goods_lines(0, {good: count}, centre))
        cells.append(GridCell(count, f"{points:+}" if points else "", Link(f"count:{seat}:{good}")))
    left = Phrase(str(missing or "✓"), "bad" if missing and good == centre else "dim")
    if good == centre:
        return GridRow(Phrase(good, "bad"), "centre", tuple(cells), left)
    return GridRow(
        Phrase(good, link=Link("centre", (good,)) if missing and centre is None else None),
        f"of {COPIES[good]}",
        tuple(cells),
        left,
    )


def _miscount(state: State) -> str:
    """A table may leave out all cards that do not score, but a few missing ones are a slip."""
    missing = state.missing()
    if state.hides_cards or not 0 < sum(missing.values()) <= _FEW_MISSING:
        return ""
    return f" Count again: nobody entered {listed(f'{count} {good}' for good, count in missing.items())}."


def announce(players: Players, before: State, move: Move, after: State) -> str:
    match move:
        case Centre() | CentreCard():
            return f"The centre card is {after.centre}."
        case HandCard() if (old := before.find(move.tag)) and old.seat != move.seat:
            origin = "the centre" if old.seat is None else players[old.seat]
            return f"That {move.face} card moves from {origin} to {players[move.seat]}."
        case Figure() if move.points is not None:
            return f"{players[move.seat]}: {plural(move.points, 'point')}."
        case Points():
            return f"{players[move.seat]}: {move.points:+} points."
        case NotDone() if move.seat not in before.figures:
            return f"{players[move.seat]}, look at your cards again."
        case Done() if not after.done:
            return "No card is counted yet, so nobody is done."
        case Count():
            held = before.hand(move.seat)
            fewer = [f"{count} {good}" for good, count in move.cards if count < held.get(good, 0)]
            return f"{players[move.seat]} now has {listed(fewer)}." if fewer else ""
        case Score():
            gains = (
                f"{name} {sum(line.points for line in lines if line.round == before.round)}"
                for seat, (name, lines) in enumerate(zip(players, after.lines, strict=True))
                if seat in players.present
            )
            return f"Round {before.round}: {', '.join(gains)}.{_miscount(before)}"
    return ""
