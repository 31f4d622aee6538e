"""Drawing the turn: its steps, the cards in the middle, and a column under each player's tile."""

from dataclasses import dataclass

from rich.text import Text

from companion.dashboard import big_text
from companion.dashboard.drawing import Rows, beside, cell, clickable, shares, wrapped
from companion.dashboard.widgets.view import View
from scoring.games.heap_of_trouble.announcements import PLACES, bid_text
from scoring.games.heap_of_trouble.cards import LEADERSHIP
from scoring.games.heap_of_trouble.game import ITEM_NAMES
from scoring.games.heap_of_trouble.stakes import has_event, worth
from scoring.games.heap_of_trouble.state import COUNTRIES_A_TURN, Character, State, Turn

_STEPS = {"dealing": "Deal", "bidding": "Bid", "ordering": "Order", "picking": "Pick"}
_CARD_WIDTH = 34


def card_slots(turn: Turn) -> list[str | None]:
    """The turn's three cards, each keeping its place, and so its key, until the turn ends."""
    return [*turn.countries, *[None] * (COUNTRIES_A_TURN - len(turn.countries)), LEADERSHIP]


@dataclass(frozen=True)
class Board:
    view: View
    state: State
    typist: int  # whose bid the keys make

    def rows(self, width: int, height: int) -> Rows:
        """As grand as the height allows."""
        longest = max(len(self.state.held_by(seat)) for seat in range(len(self.state.openings)))
        spare = height - max(longest, 2)
        scale = next((s for s in (2, 1) if spare >= 12 + big_text.height(s) and s < self.view.scale), 0)
        rows = [self._steps(width)] * (spare >= 6) + self._middle(width, boxed=spare >= 9)
        if scale:
            rows = [Text(), rows[0], Text(), *rows[1:], Text()]
        widths = shares(width, len(self.state.openings))
        bids = [self._bid(seat, each, scale, spare >= 4) for seat, each in enumerate(widths)]
        held = [
            [self._character(x, each) for x in self.state.held_by(seat)] for seat, each in enumerate(widths)
        ]
        rows += [*beside(bids, widths), *[Text()] * bool(scale), *beside(held, widths)]
        if len(rows) < height:
            rows += [*[Text()] * (height - len(rows) - 1), cell(self._hint(), width, "center", "dim")]
        return rows

    def _hint(self) -> str:
        if not self.state.turn.revealed:
            return "Key each card's coins unseen, then Enter. ⌫ starts again; ←→ change player."
        return "✓ is satisfied, ○ still wants an item" if self.state.characters else ""

    def _steps(self, width: int) -> Text:
        steps = (
            Text(f" ▶ {word} ", "bold reverse") if phase == self.state.phase else Text(f" {word} ", "dim")
            for phase, word in _STEPS.items()
        )
        return cell(Text(" → ").join(steps), width, "center")

    def _middle(self, width: int, boxed: bool) -> Rows:
        turn, players = self.state.turn, self.view.snapshot.game.players
        takers, each = dict(turn.taken), min(_CARD_WIDTH, (width - 2) // 3)
        cards = []
        for index, card in enumerate(card_slots(turn)):
            face, style = card or "a country", "bold" if card else "italic"
            if card in takers:
                taker = takers[card]
                face, style = f"{card} → {'gone' if taker is None else players[taker]}", "dim"
            rule = "─" * (each - 2)
            inside = cell(face, each - 2, "center", style)
            box = [Text(f"╭{rule}╮"), Text.assemble("│", inside, "│"), Text(f"╰{rule}╯")]
            cards.append(
                [
                    clickable(row, ("card", index))
                    for row in (box if boxed else [Text.assemble("[", inside, "]")])
                ]
            )
        return [cell(row, width, "center") for row in beside(cards, [each] * len(cards))]

    def _bid(self, seat: int, width: int, scale: int, headed: bool) -> Rows:
        turn = self.state.turn
        if turn.revealed:
            stakes = turn.bid(seat)
            figure = "!" if has_event(stakes) else "-" if turn.events else str(worth(stakes))
            words = f"bid {bid_text(stakes, ITEM_NAMES in self.view.snapshot.game.rules)}"
            if len(words) > width:
                words = words.replace(" + ", "+").replace(" = ", "=")
            lines = [self._place(seat), *wrapped(words, width)]
        else:
            figure = "?" if seat in turn.ready else ""
            lines = [Text("bid is in" if figure else "no bid yet", "bold" if figure else "dim")]
            lines.append(Text(" is keying ", "bold reverse") if seat == self.typist else self._opening(seat))
        large = list(big_text.big(figure, width, scale) or ())
        large += [""] * (big_text.height(scale) - len(large))
        rows = [
            *[self.view.badge(seat, width)] * headed,
            *(cell(row, width, "center") for row in large),
            *(cell(line, width, "center") for line in lines),
        ]
        return [clickable(row, ("seat", seat)) for row in rows]

    def _opening(self, seat: int) -> Text:
        value = self.state.opening_values.get(seat)
        return Text(f"hand: {value}" if value and self.state.turn.number == 1 else "", "dim")

    def _place(self, seat: int) -> Text:
        turn = self.state.turn
        if any(seat in group for group in turn.ties):
            return Text("order?" if turn.events else "tied", "bold")
        index = turn.standing.index(seat)
        if seat == turn.chooser:
            return Text(f" ▶ {PLACES[index]} ", "bold reverse")
        if index >= turn.chosen:
            return Text(PLACES[index], "bold")
        return Text("picked" if seat in dict(turn.taken).values() else "passed", "dim")

    def _character(self, character: Character, width: int) -> Text:
        mark, style = ("✓", f"bold {self.view.ink(character.seat)}") if character.satisfied else ("○", "")
        text = Text(f"{mark} {character.name}{' (!)' * character.unliked}", style)
        return clickable(cell(text, width, "center"), ("character", character.name))
