"""Whale Tale: call BREACH, lay a colour at each Fluke, and watch the Bowhead change."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from scoring.game import Game
from scoring.games.whale_tale import actions, closing, explain, gestures, laying, moves, news, prompts, stock
from scoring.games.whale_tale.box import WhaleBox
from scoring.games.whale_tale.cards import BLOCK, COPIES, FLUKE, ORCA, WHALES, read_piece
from scoring.games.whale_tale.moves import MOVES
from scoring.games.whale_tale.scorer import (
    KINGMAKER,
    LOOSE_TAILS,
    MONOPOLY,
    WILD_BOWHEAD,
    TableScore,
    score_table,
)
from scoring.games.whale_tale.stages import Stage, stage_of
from scoring.games.whale_tale.state import Meal, State
from scoring.inputs import Input, Moment, Reaction, Scene
from scoring.moves import Arm, End, Move
from scoring.pad import Pad
from scoring.refusal import Refusal

if TYPE_CHECKING:
    from scoring.script import Script

REMINDER = """\
Draw in turn. Think another's card is a whale? BREACH! A whale is yours. For
another animal the drawer takes one of your cards, unseen. An action is played
by the drawer. Over 10 cards: discard to 10. No cards: draw 3. At a Fluke all
lay one colour. The last Fluke ends the game, and so does an exposed Orca.

  a whale       its left and right digits: L3 and R0 make 30; one tail, 0
  other animals 5, 10, 25 and 30 for one to four of a kind
  the Bowhead   the highest left and right digits that anyone has laid

Our rulings: Steal and Net spare a whole whale and three of a kind, but not a
spare tail or a fourth card. Each Block reverses the one before; none stops a
Fluke. A scavenged Fluke does not count toward the end. A tie goes to those
who hold an Orca, then to the highest single species, and then is shared."""

_PLAY = (moves.Breach, moves.Act, moves.Fluke, moves.StealFrom, moves.Net, moves.Sighting, moves.Orca)


class WhaleTale(Game[State]):
    name, title = "whale-tale", "Whale Tale"
    player_counts = range(2, 9)
    house_rules: ClassVar[Mapping[str, str]] = {
        KINGMAKER: "at the end each Orca eats one species of another player",
        WILD_BOWHEAD: "a Bowhead half can complete any other whale",
        MONOPOLY: "all four of a non-whale double their colour",
        LOOSE_TAILS: "the Bowhead copies only unpaired tails",
    }
    moves = MOVES
    box = WhaleBox()
    reminder = REMINDER

    @classmethod
    def demo(cls) -> "Script":
        from scoring.games.whale_tale.demo import demo_script

        return demo_script()

    def start(self) -> State:
        return State(areas=((),) * len(self.players))

    def apply(self, state: State, move: Move) -> State:
        if state.over and isinstance(move, _PLAY):
            raise Refusal("play-over", "Play is over: only laid cards, Orcas and Blocks are still entered")
        if state.meals and isinstance(move, (*_PLAY, moves.Lay, moves.LayCard)):
            raise Refusal("play-over", "An Orca has eaten, so the table is final: undo that first")
        state = replace(state, calling=False, sighting=None)
        return self._play(state, move) or self._close(state, move)

    def _play(self, state: State, move: Move) -> State | None:
        match move:
            case moves.Pair():
                return replace(state, colours=state.colours.pairing(move.whale, move.other))
            case moves.Palette():
                names = dict(state.colours.names) | dict(move.colours)
                return replace(state, colours=replace(state.colours, names=tuple(names.items())))
            case moves.Boxed():
                return stock.rebox(state, move)
            case moves.Breach() | Arm():
                calling = move.seat is not None
                return replace(state, breacher=move.seat, calling=calling, scoring=False, actions=())
            case moves.Expose():
                stock.in_play(state, read_piece(move.card).name)
                return replace(state, breacher=None)
            case moves.Fluke():
                return laying.play_fluke(state, move.again, move.tag)
            case moves.Act() if move.card == FLUKE:
                return laying.play_fluke(state, False, move.tag)
            case moves.Act():
                return actions.play(state, move.seat, move.card, move.tag)
            case moves.StealFrom():
                return actions.steal(
                    self.players, state, move.seat, read_piece(move.card)._replace(tag=move.tag)
                )
            case moves.Net():
                return actions.net(state, move.species)
            case moves.Miss():
                return actions.miss(state)
            case moves.Lay():
                return laying.lay(self.players, state, move.seat, [read_piece(face) for face in move.cards])
            case moves.LayCard():
                state = replace(state, done=state.done - {move.seat}, ready=state.ready - {move.seat})
                return laying.lay(
                    self.players, state, move.seat, [read_piece(move.card)._replace(tag=move.tag)]
                )
            case moves.Done():
                return laying.finish_laying(state, move.seat)
        return None

    def _close(self, state: State, move: Move) -> State:
        match move:
            case moves.Sighting():
                stock.in_play(state, ORCA)
                return replace(state, sighting=move.tag, scoring=False)
            case moves.NoOrca():
                return state
            case moves.Orca():
                return closing.expose_orca(self.players, state, move.seat, move.tag)
            case moves.Close():
                return closing.stop_play(state)
            case moves.Holds():
                return closing.declare(self.players, state, move.seat, move.cards)
            case moves.Shows():
                return closing.show(self.players, state, move.seat, move.card, move.tag)
            case moves.Consume():
                return closing.consume(
                    self.players, self.rules, state, Meal(move.seat, move.victim, move.species)
                )
            case moves.Ready() | moves.Spare() if not state.over:
                raise Refusal("out-of-phase", "Play is not over yet")
            case moves.Ready():
                return replace(state, ready=state.ready | {move.seat}, scoring=False)
            case moves.Spare():
                return replace(state, sparing=state.sparing | {move.seat})
            case _:
                assert isinstance(move, End)
                return replace(state, finished=True)

    def finished(self, state: State) -> bool:
        return state.finished

    def round(self, state: State) -> int:
        """Each Fluke after the first marks the totals that the one before it left."""
        return max(0, state.windows - 1)

    def score(self, state: State) -> TableScore:
        return score_table(state.areas, state.colours.partners, self.rules)

    def stage(self, state: State, quiet: float) -> Stage:
        return stage_of(self.players, self.rules, state, quiet)

    def pad(self, state: State) -> Pad:
        players, score = self.players, self.score(state)
        lines = [explain.lines(players, self.rules, state, score, seat) for seat in players.seats]
        winners, tie_break = closing.winners(state, score) if state.finished else ((), "")
        for seat in winners if tie_break else ():
            lines[seat].append(explain.tie_break(tie_break))
        table = {
            "flukes": state.flukes,
            "flukes_in_deck": state.stock(FLUKE),
            "play_over": state.over,
            "areas": {name: [piece.face for piece in state.areas[seat]] for seat, name in enumerate(players)},
            "holds": {
                name: {card: state.holding(seat, card) for card in (ORCA, BLOCK)}
                for seat, name in enumerate(players)
            },
            "actions": [
                {"card": a.card, "player": None if a.seat is None else players[a.seat], "stands": a.stands}
                for a in state.actions
            ],
            "pairs": {w: other for w, other in state.colours.partners.items() if w in WHALES},
            "without": dict(state.boxed),
        }
        warnings = explain.warnings(players, self.rules, state, score)
        return Pad(self.name, self.scores(lines), state.finished, winners, warnings, table)

    def scene(self, state: State, moment: Moment) -> Scene:
        return prompts.scene(self.players, self.rules, state, self.stage(state, moment.quiet), moment)

    def react(self, state: State, happened: Input, moment: Moment) -> Reaction:
        return gestures.react(self.players, state, self.stage(state, moment.quiet), happened)

    def sequel(self, state: State, moment: Moment) -> Move | None:
        return End() if self.stage(state, 0).name == "counted" else None

    def announce(self, before: State, move: Move, after: State) -> str:
        return news.announce(self.players, self.rules, before, move, after)

    def words(self, state: State) -> Collection[str]:
        return (*(name for name in COPIES if state.stock(name)), "again")
