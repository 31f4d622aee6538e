"""Whale Tale: the scoring areas, and a key for everything that a tap or a press can do."""

import math
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from rich.text import Text

from companion.dashboard.drawing import Rows, cell
from companion.dashboard.panels.base import Panel
from companion.dashboard.panels.whale_tale import remarks, variants
from companion.dashboard.panels.whale_tale.area_drawing import area_rows, looks_of
from companion.dashboard.panels.whale_tale.questions import Moves, Questions
from companion.dashboard.widgets.action_bar import Action
from companion.table.events import Snapshot
from scoring.games.whale_tale import WhaleTale, moves
from scoring.games.whale_tale.cards import BLOCK, NET, ORCA, WHALES, read_piece
from scoring.games.whale_tale.explain import open_pairs
from scoring.games.whale_tale.previews import net_losses
from scoring.games.whale_tale.stages import Stage
from scoring.games.whale_tale.state import State
from scoring.moves import Arm, End

_Ask = Callable[[Questions], Awaitable[Moves]]


class GamePanel(Panel):
    _cursor = WHALES[0]
    _under_way = False
    _drawn: tuple[object, Rows] = (None, [])

    @property
    def _game(self) -> WhaleTale:
        assert isinstance(self.snapshot.game, WhaleTale)
        return self.snapshot.game

    @property
    def _state(self) -> State:
        state: State = self.snapshot.state
        return state

    @property
    def _stage(self) -> Stage:
        """A scene with no deadline is one whose waits have all run out."""
        return self._game.stage(self._state, 0 if self.snapshot.scene.deadline else math.inf)

    @property
    def _choosing_variants(self) -> bool:
        return (
            self._stage.name == "drawing"
            and not self._under_way
            and not self._state.windows
            and not any(self._state.areas)
        )

    def show(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._under_way = self._under_way or self._stage.name in ("breach", "action", "target", "sighting")
        super().show(snapshot)

    def actions(self) -> Sequence[Action]:
        state, stage, seats = self._state, self._stage, self._game.players.seats
        fluke = Action("f", "Fluke", partial(self.play, moves.Fluke()))
        herd = self._open_pair()
        colours = self._asking("i", f"{herd}'s colour?" if herd else "Colours", Questions.pair)
        block = [Action("b", BLOCK, partial(self.play, moves.Act(card=BLOCK)))] * bool(
            state.actions and state.stock(BLOCK)
        )
        orca = [self._asking("o", ORCA, Questions.orca)] * bool(state.stock(ORCA))
        playing = [*block, fluke, self._asking("c", "Action", Questions.action), *orca]
        match stage.name:
            case "breach":
                return [self._asking("enter", "Say which card it was", Questions.exposed), *playing]
            case "target":
                miss = Action("n", "No laid card", partial(self.play, moves.Miss()))
                return [self._asking("enter", "Choose", Questions.target), miss, *playing]
            case "sighting":
                holders = self._by_seat(
                    "Held by",
                    lambda seat: partial(self.play, moves.Orca(seat=seat, tag=state.sighting or "")),
                )
                return [*holders, Action("n", "No Orca", partial(self.play, moves.NoOrca()))]
            case "scoring":
                done = Action("enter", "All have laid", partial(self.play, Arm()))
                return [
                    *self._by_seat("Lay for", self._laying),
                    done,
                    *[fluke] * (not state.over),
                    *[colours] * bool(herd),
                ]
            case "declaring":
                ready = [moves.Ready(seat=seat) for seat in seats if seat not in state.ready]
                return [
                    *self._by_seat("Cards of", self._laying),
                    Action("enter", "Finish", partial(self.play, *ready)),
                ]
            case "eating":
                meal = self._asking("enter", "Choose what it eats", lambda ask: ask.meal(stage.eater))
                return [
                    meal,
                    Action("n", "It eats nothing", partial(self.play, moves.Spare(seat=stage.eater))),
                ]
            case "asking":
                choice = self._asking("enter", "Choose the whale", Questions.pair)
                return [choice, Action("n", "Finish without it", partial(self.play, End()))]
            case "counted":
                return [Action("enter", "Finish", partial(self.play, End()))]
        lay = self._asking("d", "Lay", Questions.cards_of)
        return [*playing, lay, colours, self._asking("n", "Final count", Questions.final_count)]

    def _open_pair(self) -> str | None:
        """An open pair always comes with a warning, so most tables need no scoring here."""
        game, state = self._game, self._state
        return (
            next(open_pairs(game.rules, state, game.score(state)), None)
            if self.snapshot.pad.warnings
            else None
        )

    def _asking(self, key: str, label: str, ask: _Ask) -> Action:
        return Action(key, label, partial(self._ask, ask))

    async def _ask(self, ask: _Ask) -> None:
        if made := await ask(Questions(self, self._game, self._state)):
            self.play(*made)

    def _laying(self, seat: int) -> Callable[[], Awaitable[None]]:
        return partial(self._ask, lambda ask: ask.cards_of(seat))

    def _by_seat(self, verb: str, run: Callable[[int], Callable[[], Awaitable[None] | None]]) -> list[Action]:
        names = map(self.short_name, self._game.players.seats)
        return [
            Action(str(seat + 1), name if seat else f"{verb} {name}", run(seat))
            for seat, name in enumerate(names)
        ]

    def take_key(self, key: str) -> bool:
        if key in [str(seat + 1) for seat in self._game.players.seats]:
            # The scoring window may run out while one player's cards after another's are keyed in.
            self.picked(("area", int(key) - 1, ""))
        elif self._choosing_variants and key == "space":
            self.picked(("variant", 0, self._cursor))
        elif self._choosing_variants and key in ("left", "right", "up", "down"):
            self._cursor = variants.moved_cursor(self._cursor, key)
            self.redraw()
        else:
            return False
        return True

    def picked(self, value: tuple[str, int, str]) -> None:
        (kind, seat, face), state, stage = value, self._state, self._stage
        if kind == "variant":
            self._cursor = face
            self.play(variants.next_choice(state, face))
        elif kind == "cards" and stage.name == "target" and state.waiting:
            netting = state.waiting.card == NET
            self.play(
                moves.Net(species=read_piece(face).name) if netting else moves.StealFrom(seat=seat, card=face)
            )
        elif kind == "cards" and stage.name == "eating":
            self.play(moves.Consume(seat=stage.eater, victim=seat, species=read_piece(face).name))
        else:
            self.run_worker(self._laying(seat)())

    def draw(self, width: int, height: int) -> Rows:
        """Most snapshots are of a touch or a verdict, and change nothing here."""
        key = (self._state, self._stage, self._under_way, self._cursor, width, height, self.dark)
        if key != self._drawn[0]:
            self._drawn = (key, self._rows_for(width, height))
        return self._drawn[1]

    def _rows_for(self, width: int, height: int) -> Rows:
        game, state, stage = self._game, self._state, self._stage
        above = [remarks.fluke_row(state, width)]
        if self._choosing_variants:
            return [*above, Text(), *variants.variant_rows(state, self._cursor, width, height)]
        if stage.name in ("action", "target"):
            above += remarks.action_rows(game.players, state, width)
        if stage.name == "target" and state.waiting and state.waiting.card == NET:
            above += remarks.net_rows(game.players, state, net_losses(game.rules, state), width, self.dark)
        score = game.score(state)
        below = remarks.footnote_rows(game, state, score, self.snapshot.pad.warnings, width)
        looks = [looks_of(state, score, seat, self.dark) for seat in game.players.seats]
        room = height - len(above) - len(below)
        areas = area_rows(looks, partial(self.badge, align="left"), width, room)
        if not any(looks):
            areas = [cell("No card is laid yet.", width, "center", "dim")]
        gap = [Text()] * (room - len(areas) >= 2)
        return [*above, *gap, *areas, *gap, *below]
