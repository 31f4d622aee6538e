"""What can be put right in Whale Tale: each player's lay at each Fluke, and what befell the whole table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from scoring.actions import Answers, Mend, Past, points_mends
from scoring.games.whale_tale import moves
from scoring.games.whale_tale.cards import read_piece
from scoring.games.whale_tale.controls import targets
from scoring.games.whale_tale.laying import card_options
from scoring.games.whale_tale.state import State
from scoring.games.whale_tale.view import cards_in_words
from scoring.moves import Move
from scoring.views import Cards


def mends(past: Past[State], seat: int | None) -> Iterator[Mend]:
    if seat is None:
        yield from (mend for index in reversed(past.indexes) if (mend := _of_the_table(past, index)))
        return
    chances = groupby(
        range(past.end + 1), lambda index: (past.states[index].windows, past.states[index].counting)
    )
    for (window, counting), indexes in reversed([(key, list(run)) for key, run in chances]):
        own = [
            i
            for i in indexes
            if i in past.indexes and _is_laying(past.moves[i]) and past.moves[i].seat == seat
        ]
        if own or window or counting:
            faces = _laid(past, seat, own)
            when = (
                "The final count" if counting else f"Fluke {window}" if window else "Before the first Fluke"
            )
            label = f"{when}: {cards_in_words(map(read_piece, faces)) or 'nothing'}"
            yield Mend(label, partial(_ask_lay, past, seat, faces), (own or indexes)[0], own)
    yield from points_mends(past, seat)


def _is_laying(move: Move) -> bool:
    return isinstance(move, moves.Lay | moves.LayCard | moves.Unlay)


def _laid(past: Past[State], seat: int, indexes: Sequence[int]) -> tuple[str, ...]:
    laid: Counter[str] = Counter()
    for index in indexes:
        laid.update(piece.face for piece in past.states[index + 1].areas[seat])
        laid.subtract(piece.face for piece in past.states[index].areas[seat])
    return tuple(laid.elements())


def _ask_lay(past: Past[State], seat: int, laid: tuple[str, ...], ask: Answers) -> list[Move]:
    field = Cards(f"Cards laid by {past.players[seat]}", card_options(past.states[past.end]), value=laid)
    return [moves.Lay(seat=seat, cards=faces)] if (faces := tuple(ask.cards(field))) else []


def _of_the_table(past: Past[State], index: int) -> Mend | None:
    move, before = past.moves[index], past.states[index]
    ways: dict[str, Sequence[Move]] = {"It did not happen": []}
    if isinstance(move, moves.Fluke):
        label = f"Fluke {before.windows + 1} itself"
        ways["It was a new one" if move.again else "It was a scavenged one"] = [
            moves.Fluke(again=not move.again)
        ]
    elif isinstance(move, moves.Net | moves.StealFrom | moves.Miss):
        label = move.in_words(past.players)
        if before.waiting:
            _, found = targets(replace(past.at_its_end, state=before))
            ways = {name: [target] for name, target in found.values()}
    else:
        return None
    return Mend(label, lambda ask: ask.choice(f"{label}: what is right?", ways), index, (index,))
