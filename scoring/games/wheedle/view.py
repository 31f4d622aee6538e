"""What the table shows in Wheedle: the prompt, and while hands are counted a grid of goods by players."""

from collections.abc import Iterator, Mapping

from scoring.games.wheedle.cards import COPIES, Counts
from scoring.games.wheedle.pad import goods_lines
from scoring.games.wheedle.state import State
from scoring.inputs import Moment, Situation
from scoring.players import Players
from scoring.views.blocks import Block, Grid, GridCell, GridRow, Link, Note, Phrase, ScorePad
from scoring.views.scene import Call, RacePolicy, Scene
from scoring.words import plural


def scene(now: Situation[State]) -> Scene:
    players, state, moment = now.players, now.state, now.moment
    progress = f"Round {state.round} of {len(state.starters)}"
    starter = state.starter
    if state.phase == "dealing":
        prompt = f"{players[starter]}: deal, then press as you turn the centre card"
        return Scene(prompt, progress, {starter: "deals"}, frozenset({starter}))
    if state.phase == "trading":
        return Scene("Trade! Press to call STOP", progress, race=RacePolicy())
    counting = [seat for seat in players.clockwise(starter) if seat not in state.done]
    notes = {seat: _so_far(state, seat) for seat in counting}
    tapper = _tapper(state, moment, counting)
    return Scene(
        _counting_prompt(players, state, moment, counting, tapper),
        progress,
        notes | dict.fromkeys(state.done, "✓ done"),
        frozenset(counting if moment.tapping else ()),
        call=None if state.stopper is None else Call(state.stopper, "STOP", fresh=state.centre is None),
        tapper=tapper,
    )


def _so_far(state: State, seat: int) -> str:
    cards, figure = sum(state.hand(seat).values()), state.figure(seat)
    return plural(cards, "card") if cards or figure is None else plural(figure, "point")


def _tapper(state: State, moment: Moment, counting: list[int]) -> int | None:
    if state.centre is None and moment.next_tapper(state.starter) in moment.sharing:
        return moment.next_tapper(state.starter)
    return moment.first_sharer(counting)


def _counting_prompt(
    players: Players, state: State, moment: Moment, counting: list[int], tapper: int | None
) -> str:
    centre_tapper = moment.next_tapper(state.starter)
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


def blocks(now: Situation[State]) -> Iterator[Block]:
    counting = now.state.phase == "counting"
    if counting:
        seats = tuple(now.players.present) if now.viewer is None else (now.viewer,)
        hands, missing = {seat: now.state.hand(seat) for seat in seats}, now.state.missing()
        rows = tuple(_row(good, hands, now.state.centre, missing.get(good, 0)) for good in COPIES)
        yield Grid(seats, rows, "left", Link("score") if now.state.centre else None)
        if missing and now.state.has_hands and not now.state.figures:
            yield Note(
                (Phrase(f"{plural(sum(missing.values()), 'card')} not accounted for", "caution"),), hint=True
            )
    yield ScorePad(aside=counting)


def _row(good: str, hands: Mapping[int, Counts], centre: str | None, missing: int) -> GridRow:
    cells = []
    for seat, hand in hands.items():
        count = hand.get(good, 0)
        points = sum(line.points for line in goods_lines(0, {good: count}, centre))
        cells.append(GridCell(count, f"{points:+}" if points else "", Link(f"count:{seat}:{good}")))
    left = Phrase(str(missing or "✓"), "bad" if missing and good == centre else "dim")
    if good == centre:
        return GridRow(Phrase(f"{good} ◀ −1", "bad"), "", tuple(cells), left)
    return GridRow(
        Phrase(good, link=Link("centre", (good,)) if missing else None),
        f"of {COPIES[good]}",
        tuple(cells),
        left,
    )
