"""The rows around the scoring areas: the Flukes, the actions, a Net's catch and the Bowhead."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from companion.dashboard.drawing import Rows, cell, clickable, flow, wrapped
from companion.dashboard.panels.whale_tale.area_drawing import SAFE
from companion.dashboard.panels.whale_tale.paint import paint
from companion.dashboard.widgets.top_bar import CAUTION
from scoring.games.whale_tale import WhaleTale, explain
from scoring.games.whale_tale.cards import FLUKE
from scoring.games.whale_tale.previews import Loss
from scoring.games.whale_tale.prompts import HAND_RULES, action_name
from scoring.games.whale_tale.scorer import TableScore
from scoring.games.whale_tale.state import State
from scoring.players import Players


def fluke_row(state: State, width: int) -> Text:
    marks = " ".join("◉" * state.flukes + "○" * (state.stock(FLUKE) - state.flukes))
    left = Text.assemble(" Flukes ", (marks, "bold"))
    hints = [] if state.over else [HAND_RULES]
    if any(state.areas) and left.cell_len + len("".join(hints)) + 30 <= width:
        hints.append(f"{SAFE} safe from Steal and Net")
    return left + cell("  ".join(hints) + " ", width - left.cell_len, "right", "dim")


def action_rows(players: Players, state: State, width: int) -> Rows:
    """From the one that is waiting, or else the last few."""
    first = state.actions.index(state.waiting) if state.waiting else max(0, len(state.actions) - 4)
    chips = []
    for action in state.actions[first:]:
        chain = " ← Block" * len(action.blocks)
        fate = (": stands" if action.stands else ": stopped") if chain else ""
        style = "bold reverse" if action is (state.waiting or state.actions[-1]) else ""
        chips.append(Text.assemble((f" {action_name(players, action)}{chain}{fate} ", style)))
    return flow(chips, width, gap=" then ")


def losses_in_words(players: Players, losses: Sequence[Loss]) -> str:
    def words(loss: Loss) -> str:
        name, points = players[loss.seat], f" ({loss.change:+})" if loss.change else ""
        lost = " ".join(card.tail for card in loss.cards).strip() or len(loss.cards)
        return f"{name} loses {lost}{points}" if loss.cards else f"{name}'s Bowhead{points}"

    return ", ".join(map(words, losses))


def net_rows(
    players: Players, state: State, catch: Mapping[str, Sequence[Loss]], width: int, dark: bool
) -> Rows:
    chips = [
        clickable(
            Text.assemble(
                (f" {species} ", f"bold {paint(state.colours, species, dark)}"),
                f" {losses_in_words(players, losses)}",
            ),
            ("cards", losses[0].seat, species),
        )
        for species, losses in catch.items()
    ]
    title = Text(" If the Net names" if chips else " No laid card is in the Net's reach.", "bold")
    return [part for row in flow([title, *chips], width, "  ") for part in wrapped(row, width)]


def footnote_rows(
    game: WhaleTale, state: State, score: TableScore, warnings: Sequence[str], width: int
) -> Rows:
    notes = []
    for seat, area in enumerate(score.areas):
        copying = [group for group in area.groups if group.kind in ("bowhead", "wild")]
        labels = [
            f"{'*' * (g.kind == 'wild')}{explain.label(game.players, g, score.mirror)}" for g in copying
        ]
        if labels:
            remark = explain.other_reading(game.rules, state, score, seat)
            notes.append(
                Text.assemble((" · ".join(labels), "bold"), (f"; {remark}" if remark else "", "dim"))
            )
    notes += [Text.assemble((" ! ", CAUTION), f" {warning}") for warning in warnings]
    return [Text(" ") + row for note in notes for row in wrapped(note, width - 1)]
