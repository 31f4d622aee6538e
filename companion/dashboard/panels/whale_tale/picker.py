"""Gathering one player's cards by clicks, or by a few letters each."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Input, Static

from companion.dashboard.drawing import Rows, beside, cell, clickable, flow, wrapped
from companion.dashboard.screens.dialogs import Dialog, Sheet
from companion.dashboard.widgets.top_bar import BAD
from scoring.games.whale_tale.cards import Piece
from scoring.games.whale_tale.news import cards_in_words
from scoring.refusal import Refusal

_BACK = "back"
_SHORTHAND = re.compile(r"([1-9]?)x?([a-z]+[0-9]?)")


def meant_by(typed: str, pieces: Sequence[Piece]) -> tuple[int, list[Piece]]:
    """'3sh' is three Sharks and 'hl2' is Humpback L2: the count, and every card that the letters fit."""
    found = _SHORTHAND.fullmatch("".join(typed.lower().split()))
    if found is None:
        return 1, []

    def fits(piece: Piece) -> bool:
        tail = piece.tail.lower()
        return (
            bool(tail)
            and found[2].endswith(tail)
            and piece.name.lower().startswith(found[2][: -len(tail)] or "?")
        )

    whole = [piece for piece in pieces if not piece.side and piece.name.lower().startswith(found[2])]
    return int(found[1] or 1), whole + list(filter(fits, pieces))


class _Letters(Input):
    def on_key(self, event: events.Key) -> None:
        """Enter's own binding runs late, by when a quick typist's next letters would have joined these."""
        if event.key == "enter":
            event.stop()
            self.post_message(self.Submitted(self, self.value))
            self.clear()


class CardPicker(Dialog[list[Piece]]):
    """`check` raises the game's own Refusal for a list of cards that it would not take."""

    def __init__(
        self,
        title: str,
        pieces: Sequence[Piece],
        check: Callable[[Sequence[Piece]], object],
        style_of: Callable[[str], str],
    ) -> None:
        super().__init__()
        self._title, self._pieces, self._check, self._style_of = title, pieces, check, style_of
        self._chosen: list[Piece] = []
        self._allowed = self._still_allowed()
        self._problem = ""
        self._input = _Letters(placeholder="click, or type 2sh or sei l3 and Enter", compact=True)
        self._input.styles.margin = 0
        self._grid = Sheet(self._draw)
        self._grid.when_picked = self._clicked
        self._grid.set_rows(1)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(Text(self._title, no_wrap=True, overflow="ellipsis"), classes="title")
            yield self._input
            yield self._grid
            with Horizontal(classes="buttons"):
                yield Button("That is all (Enter)", "primary", id="ok", compact=True)
                yield Button("Cancel (Esc)", id="cancel", compact=True)

    def on_mount(self) -> None:
        for button in self.query(Button):
            button.can_focus = False

    def on_input_changed(self) -> None:
        self._grid.redraw()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if not event.value.strip():
            self._finish()
            return
        wanted = [self._meant(words) for words in _split_cards(event.value)]
        if all(piece for _, piece in wanted):
            self._take([*self._chosen, *(piece for count, piece in wanted if piece for _ in range(count))])
        else:
            self._problem = "No such card. A whale needs its side and digit, as in sei l3"
            self._grid.redraw()
        if self._problem and not self._input.value:  # or a second Enter would close the picker without it
            self._input.value = event.value
            self._input.select_all()

    def on_key(self, event: events.Key) -> None:
        if event.key == "up":
            self._clicked(_BACK)

    @on(Button.Pressed, "#ok")
    def _finish(self) -> None:
        self.answer(self._chosen)

    def _meant(self, typed: str) -> tuple[int, Piece | None]:
        count, pieces = meant_by(typed, self._pieces)
        return count, min(pieces, key=lambda piece: piece not in self._allowed, default=None)

    def _clicked(self, face: str) -> None:
        more = [piece for piece in self._pieces if piece.face == face]
        self._take(self._chosen[:-1] if face == _BACK else self._chosen + more)

    def _take(self, chosen: list[Piece]) -> None:
        try:
            self._check(chosen)
        except Refusal as refusal:
            self._problem = refusal.message
        else:
            self._chosen, self._problem = chosen, ""
            self._allowed = self._still_allowed()
        self._grid.redraw()

    def _still_allowed(self) -> set[Piece]:
        """Tried once for each species and side, since a digit never decides it."""
        kinds = {(piece.name, piece.side): piece for piece in self._pieces}
        allowed = set()
        for kind, piece in kinds.items():
            with suppress(Refusal):
                self._check([*self._chosen, piece])
                allowed.add(kind)
        return {piece for piece in self._pieces if (piece.name, piece.side) in allowed}

    def _draw(self, width: int, height: int) -> Rows:
        meant = self._meant(self._input.value)[1]

        def chip(piece: Piece) -> Text:
            style = self._style_of(piece.name) if piece in self._allowed else "dim"
            text = f" {piece.tail or piece.name} "
            return clickable(
                Text.assemble((f"▶{text[1:]}", "bold reverse") if piece == meant else (text, style)),
                piece.face,
            )

        rows = flow((chip(piece) for piece in self._pieces if not piece.side), width)
        for whale in dict.fromkeys(piece.name for piece in self._pieces if piece.side):
            sides = [[chip(p) for p in self._pieces if (p.name, p.side) == (whale, side)] for side in "LR"]
            rows += beside(
                [[Text(f" {whale}")], [Text("  ").join(map(Text().join, sides))]], [10, width - 11]
            )
        back = clickable(Text(" ↑ take back ", "reverse"), _BACK) if self._chosen else Text()
        so_far = wrapped(
            Text.assemble((cards_in_words(self._chosen) or "No card yet", "bold"), " ", back), width
        )
        problem = wrapped(Text.assemble((self._problem, BAD)), width) if self._problem else [cell("", width)]
        rows += [*problem[:2], *so_far[-2:]]
        self._grid.set_rows(len(rows))
        return rows


def _split_cards(typed: str) -> list[str]:
    """At commas, and after each tail. In 'sei l3 r2' the second tail is a Sei's too."""
    cards: list[str] = []
    for words in filter(None, map(str.strip, re.split(r",|(?<=[lr]\d)\s", typed.lower()))):
        bare_tail = cards and re.fullmatch(r"[lr]\d", words)
        cards.append(re.sub(r"[lr]\d$", words, cards[-1]) if bare_tail else words)
    return cards
