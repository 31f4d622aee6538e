"""Choosing what stays in the box, while the table is still empty."""

from rich.text import Text

from companion.dashboard.drawing import Rows, beside, clickable, flow
from scoring.games.whale_tale.cards import ACTIONS, COPIES, FLUKE, NON_WHALES, ORCA, WHALES
from scoring.games.whale_tale.moves import With, Without
from scoring.games.whale_tale.state import State
from scoring.moves import Move

SHELVES = (
    ("Fewer Species", WHALES),
    ("", NON_WHALES),
    ("Limited Action", ACTIONS),
    ("Missing Orca", (ORCA,)),
)
_COUNTED = {FLUKE: 1, ORCA: 0}  # taken out one at a time, down to this many
_LABEL_WIDTH = 15


def next_choice(state: State, name: str) -> Move:
    """One step on: fewer of the card, and after the fewest, all of them again."""
    if state.stock(name) <= _COUNTED.get(name, 0):
        return With(cards=((name, None),))
    return Without(cards=((name, 1 if name in _COUNTED else None),))


def variant_rows(state: State, cursor: str, width: int, height: int) -> Rows:
    def chip(name: str) -> Text:
        left = state.stock(name)
        text = f"{name} ×{left}" if name in _COUNTED or 0 < left < COPIES[name] else name
        style = "bold reverse" if name == cursor else "" if left else "dim"
        return clickable(Text.assemble((f"{'✓' if left else '✗'} {text}", style)), ("variant", 0, name))

    rows = [
        Text.assemble(
            (" Cards in play. ", "bold"), "To leave some in the box: click, or the arrows and Space."
        )
    ]
    room = width - _LABEL_WIDTH - 2
    for title, names in SHELVES:
        rows += [Text()] * (height >= 14 and bool(title))
        rows += beside(
            [[Text(f" {title}", "dim")], flow(map(chip, names), room, "  ")], [_LABEL_WIDTH, room], "  "
        )
    return rows


def moved_cursor(cursor: str, key: str) -> str:
    shelves = [names for _, names in SHELVES]
    if key in ("left", "right"):
        every = [name for names in shelves for name in names]
        return every[(every.index(cursor) + (1 if key == "right" else -1)) % len(every)]
    row = next(index for index, names in enumerate(shelves) if cursor in names)
    target = shelves[(row + (1 if key == "down" else -1)) % len(shelves)]
    return target[min(shelves[row].index(cursor), len(target) - 1)]
