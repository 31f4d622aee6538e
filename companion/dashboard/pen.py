"""The keyboard's place in a ledger, and what has been typed there so far."""

from collections.abc import Callable
from functools import partial

from companion.dashboard.shortcut import Shortcut, hidden
from scoring.views.blocks import Ledger, Link
from scoring.views.scene import Scene
from scoring.views.view import View

_KEY_NAMES = {
    "+": "plus", "-": "minus", "*": "asterisk", "/": "slash", ".": "full_stop", "(": "left_parenthesis",
    ")": "right_parenthesis",
}  # fmt: skip
# These have other meanings until something is typed. A comma is let in so that the table can refuse it.
_ONLY_WITHIN = {"slash": "/", "divide": "/", "x": "*", "comma": ","}
_NUMERIC_PAD = {"add": "+", "subtract": "-", "multiply": "*", "decimal": "."}
_LONGEST_DRAFT = 200


class Pen:
    """With no link, it rests past the last cell."""

    def __init__(self, take: Callable[[Link], None]) -> None:
        self._take = take
        self._view = View(Scene(""))
        self._ledger: Ledger | None = None
        self._rows: list[tuple[str, list[Link]]] = []  # those that can be written in: keypad and cells
        self._has_written = False
        self.link: Link | None = None
        self.draft = ""

    def show(self, view: View) -> None:
        """It goes where the game says, unless it was moved by hand or is in mid-number."""
        before, ledger = self._ledger, next((each for each in view.blocks if isinstance(each, Ledger)), None)
        moved_on = view.scene.progress != self._view.scene.progress
        self._view, self._ledger = view, ledger
        if ledger == before:
            return
        rows = (
            ((row.keypad, [cell.link for cell in row.cells if cell.link]) for row in ledger.rows)
            if ledger
            else ()
        )
        self._rows = [(keypad, links) for keypad, links in rows if links]
        is_gone = self.link is not None and self.link not in self._links
        follows = before is None or self._has_written or moved_on or self.link in (None, before.next)
        if is_gone or (follows and not self.draft):
            self.link, self.draft = ledger.next if ledger else None, ""
        self._has_written = False

    @property
    def in_use(self) -> bool:
        return bool(self._rows)

    def clicked(self, link: Link) -> bool:
        """A cell that is clicked asks for its answer, so that a mouse alone will do."""
        if link not in self._links:
            return False
        if self.draft:
            self._write()
        else:
            self.link = link
            self._open()
        return True

    def shortcuts(self) -> list[Shortcut]:
        typing = [hidden(key, partial(self._type, sign)) for key, sign in self._typed_keys().items()]
        if self.draft:
            return [
                Shortcut("enter", "Write it", self._write),
                Shortcut("backspace", "Rub out", self._rub_out),
                hidden("escape", self._drop),
                hidden("tab", self._write),
                *typing,
            ]
        steps = {"right": 1, "tab": 1, "left": -1, "shift+tab": -1}
        moving = [hidden(key, partial(self._step, step)) for key, step in steps.items()]
        moving += [hidden("up", partial(self._to_row, -1)), hidden("down", partial(self._to_row, 1))]
        if self.link and self._keypad:
            return [
                Shortcut("enter", "Skip", partial(self._step, 1)),
                hidden("delete", self._write),
                *typing,
                *moving,
            ]
        if self.link:
            offer = self._view.offer(self.link.offer)
            return [Shortcut("enter", offer.label if offer else "", self._open), *typing, *moving]
        then = self._ledger and self._ledger.then
        if then and (offer := self._view.offer(then.offer)):
            return [Shortcut("enter", offer.label, partial(self._take, then)), *moving]
        return moving

    @property
    def _links(self) -> list[Link]:
        return [link for _, links in self._rows for link in links]

    @property
    def _keypad(self) -> str:
        return self._rows[self._place[0]][0] if self.link else ""

    @property
    def _place(self) -> tuple[int, int]:
        places = (
            (row, links.index(self.link)) for row, (_, links) in enumerate(self._rows) if self.link in links
        )
        return next(places, (len(self._rows), 0))

    @property
    def _row_to_type_in(self) -> int | None:
        """A number typed at a cell that takes none goes to the next one below that does."""
        return next((row for row in range(self._place[0], len(self._rows)) if self._rows[row][0]), None)

    def _typed_keys(self) -> dict[str, str]:
        if (row := self._row_to_type_in) is None:
            return {}
        keypad = self._rows[row][0]
        keys = {_KEY_NAMES.get(sign, sign): sign for sign in keypad if sign != "/"}
        keys |= {key: sign for key, sign in _NUMERIC_PAD.items() if sign in keypad}
        return keys | _ONLY_WITHIN if self.draft else keys

    def _type(self, sign: str) -> None:
        self._to_row((self._row_to_type_in or 0) - self._place[0])
        self.draft = (self.draft + sign)[:_LONGEST_DRAFT]

    def _rub_out(self) -> None:
        self.draft = self.draft[:-1]

    def _drop(self) -> None:
        self.draft = ""

    def _write(self) -> None:
        """If the table refuses it, the ledger does not change, and so the pen stays."""
        if self.link:
            draft, self.draft, self._has_written = self.draft, "", True
            self._take(Link(self.link.offer, (*self.link.answers, draft)))

    def _open(self) -> None:
        if self.link:
            self._has_written = True
            self._take(self.link)

    def _step(self, step: int) -> None:
        stops: list[Link | None] = [*self._links, None]
        self.link = stops[min(max(0, stops.index(self.link) + step), len(stops) - 1)]
        self._has_written = False

    def _to_row(self, step: int) -> None:
        row, column = self._place
        links = self._rows[max(0, row + step)][1] if row + step < len(self._rows) else []
        self.link = links[min(column, len(links) - 1)] if links else None
        self._has_written = False
