"""The dialogs that stand in for a reader. Each returns the moves to play: none, if it was cancelled."""

from collections.abc import Sequence

from rich.text import Text

from companion.dashboard.panels.base import Panel
from companion.dashboard.panels.whale_tale.paint import paint
from companion.dashboard.panels.whale_tale.picker import CardPicker
from companion.dashboard.panels.whale_tale.remarks import losses_in_words
from companion.dashboard.screens.dialogs import choose, confirm
from scoring.games.whale_tale import WhaleTale, cards, moves
from scoring.games.whale_tale.cards import BLOCK, FLUKE, NET, ORCA, Piece
from scoring.games.whale_tale.closing import possible_meals
from scoring.games.whale_tale.explain import open_pairs
from scoring.games.whale_tale.gestures import exposing
from scoring.games.whale_tale.previews import net_losses, stealable
from scoring.games.whale_tale.state import State
from scoring.moves import Move

Moves = Sequence[Move]


class Questions:
    def __init__(self, panel: Panel, game: WhaleTale, state: State) -> None:
        self._panel, self._game, self._state = panel, game, state
        self._players = game.players

    async def _card(self, title: str, names: Sequence[str]) -> str | None:
        return await choose(self._panel, title, [(name, name) for name in names if self._state.stock(name)])

    async def exposed(self) -> Moves:
        card = await self._card("Which card was shown?", (*cards.SPECIES, *cards.ACTIONS, ORCA))
        return exposing(Piece(card)) if card else ()

    async def action(self) -> Moves:
        options = [(name, name) for name in cards.ACTIONS if name != FLUKE and self._state.stock(name)]
        scavenged = [("Fluke, scavenged", FLUKE)] if self._state.flukes else []
        card = await choose(self._panel, "Which action card?", [*options, *scavenged])
        if card is None or card == FLUKE:
            return [moves.Fluke(again=True)] if card else ()
        seat = await self._panel.choose_seat(f"Who plays {card}?")
        return () if seat is None else [moves.Act(seat=seat, card=card)]

    async def orca(self) -> Moves:
        seat = await self._panel.choose_seat("An Orca is shown, and ends play. Who holds it?")
        return () if seat is None else [moves.Orca(seat=seat)]

    async def final_count(self) -> Moves:
        agreed = await confirm(self._panel, "Stop playing, and count what lies on the table?", "Count")
        return [moves.Close()] if agreed else ()

    async def target(self) -> Moves:
        state, players = self._state, self._players
        options: list[tuple[str | Text, Move]]
        if state.waiting and state.waiting.card == NET:
            title = "What does the Net name?"
            options = [
                (
                    Text.assemble((species, "bold"), f": {losses_in_words(players, losses)}"),
                    moves.Net(species=species),
                )
                for species, losses in net_losses(self._game.rules, state).items()
            ]
            options.append(("Another animal", moves.Miss()))
        else:
            title = "What does the Steal take?"
            options = [
                (f"{face} from {players[s]}", moves.StealFrom(seat=s, card=face))
                for s, face in stealable(state)
            ]
            options.append(("A card from a hand", moves.Miss()))
        move = await choose(self._panel, title, options)
        return [move] if move else ()

    async def meal(self, eater: int) -> Moves:
        options = [
            (
                f"{species} of {self._players[victim]}",
                moves.Consume(seat=eater, victim=victim, species=species),
            )
            for seat, victim, species in possible_meals(self._players, self._game.rules, self._state)
            if seat == eater
        ]
        move = await choose(self._panel, f"What does {self._players[eater]}'s Orca eat?", options)
        return [move] if move else ()

    async def pair(self) -> Moves:
        """The pair that a score waits for, or else any pair, to add it or to put it right."""
        state, partners = self._state, self._state.colours.partners
        herd = next(open_pairs(self._game.rules, state, self._game.score(state)), None)
        if herd:
            whales = [whale for whale in cards.PAIRED_WHALES if not state.colours.differ(whale, herd)]
        else:
            known = [(f"{name}: {partners.get(name, 'not known')}", name) for name in cards.NON_WHALES]
            herd = await choose(
                self._panel, "Each of these has the colour of one whale. Which to set?", known
            )
            whales = sorted(cards.PAIRED_WHALES, key=partners.__contains__)
        if herd is None:
            return ()
        whale = await choose(self._panel, f"Which whale has the {herd}'s colour?", [(w, w) for w in whales])
        return [moves.Pair.of(whale, herd)] if whale else ()

    async def cards_of(self, seat: int | None = None) -> Moves:
        """Cards to lay, and at the close the Orcas and Blocks in the hand too."""
        if seat is None and (seat := await self._panel.choose_seat("Who lays cards?")) is None:
            return ()
        state, owner = self._state, seat
        held = (ORCA, BLOCK) if state.over else ()
        pieces = [piece for name in (*cards.NON_WHALES, *cards.WHALES) for piece in cards.faces_of(name)]

        def entry(chosen: Sequence[Piece]) -> Moves:
            laid = tuple(piece.face for piece in chosen if piece.name not in held)
            shown = [moves.Shows(seat=owner, card=piece.name) for piece in chosen if piece.name in held]
            return [moves.Lay(seat=owner, cards=laid), *shown] if laid else shown

        def check(chosen: Sequence[Piece]) -> None:
            trial = state
            for move in entry(chosen):
                trial = self._game.apply(trial, move)

        picker = CardPicker(
            f"{'More cards of' if held else 'Cards laid by'} {self._players[owner]}",
            [piece for piece in (*pieces, *map(Piece, held)) if state.stock(piece.name)],
            check,
            lambda name: paint(state.colours, name, self._panel.dark),
        )
        chosen = await self._panel.app.push_screen_wait(picker)
        return entry(chosen or ())
