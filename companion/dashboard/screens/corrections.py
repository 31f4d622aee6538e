"""Picking an earlier move and changing or removing it, with the outcome shown first."""

from asyncio import wrap_future

from textual.dom import DOMNode

from companion.dashboard.screens.dialogs import LETTERS, ask, choose, confirm
from companion.table.runner import Runner
from companion.table.table import Table
from scoring.entry import Correction, read_move
from scoring.refusal import Refusal


async def correct_a_move(node: DOMNode, runner: Runner) -> None:
    listing = await wrap_future(runner.ask(lambda table: table.stored.match.listing()))
    options = [(f"{number:>3}  {line}", number) for number, line in enumerate(listing, 1)]
    number = await choose(node, "Which move was wrong?" if options else "No move is made yet.", options[::-1])
    if number is None:
        return
    line = listing[number - 1]
    removing = await choose(node, line, [("Change it", False), ("Remove it", True)])
    title = "What should it have been?"
    while removing is not None:
        text = None if removing else await ask(node, title, line, f"{LETTERS}:")
        if not removing and not text:
            return
        try:
            await _confirm_and_apply(node, runner, listing[:number], text)
            return
        except Refusal as refusal:
            title, line = f"{refusal.message}. Nothing has changed.", text or line
            if removing:
                await confirm(node, title, "OK")
                return


async def _confirm_and_apply(node: DOMNode, runner: Runner, listing: list[str], text: str | None) -> None:
    """`listing` runs up to the move, as it was when that was picked; taps go on meanwhile."""
    game = runner.first_snapshot.game
    correction = Correction(len(listing), read_move(game, text) if text else None)

    def outcome(table: Table) -> str:
        before, after = table.stored.pad(), table.stored.match.preview(correction.number, correction.move)
        totals = zip(game.players, before.totals, after.totals, strict=True)
        changes = [f"{name}: {old} → {new}" for name, old, new in totals if old != new] or [
            "No total changes."
        ]
        return "\n".join([*changes, *([after.result] if after.result != before.result else [])])

    def apply(table: Table) -> None:
        if table.stored.match.listing()[: len(listing)] != listing:
            raise Refusal("conflict", "The moves changed meanwhile; pick it again")
        table.referee.command(correction)

    change = f"Change it to '{text}'?" if text else f"Remove '{listing[-1]}'?"
    if await confirm(node, f"{change}\n\n{await wrap_future(runner.ask(outcome))}", "Correct"):
        runner.do(apply)
