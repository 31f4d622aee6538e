"""Whale Tale: call BREACH, lay a colour at each Fluke, and watch the Bowhead change."""

from collections.abc import Collection, Mapping, Sequence
from typing import ClassVar

from scoring.cards import Card
from scoring.game import Game
from scoring.games.whale_tale import announcements, controls, pad, rules, view
from scoring.games.whale_tale.cards import (
    BLOCK,
    COPIES,
    FLUKE,
    ORCA,
    PAIRED_WHALES,
    WHALES,
    Colours,
    WhaleBox,
    colours_in,
)
from scoring.games.whale_tale.moves import MOVES, Pair, Palette
from scoring.games.whale_tale.pad import KINGMAKER, LOOSE_TAILS, MONOPOLY, WILD_BOWHEAD, score_table
from scoring.games.whale_tale.state import State
from scoring.inputs import Moment
from scoring.moves import End, Move
from scoring.pad import Pad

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
    scene, blocks = staticmethod(view.scene), staticmethod(view.blocks)
    react, actions = staticmethod(controls.react), staticmethod(controls.actions)

    @classmethod
    def deck_moves(cls, deck: Sequence[Card]) -> tuple[Move, ...]:
        known = colours_in(deck)
        partners, published = Colours(names=tuple(known.items())).partners, Colours().partners
        new = (whale for whale in PAIRED_WHALES if whale in partners and whale not in published)
        pairs = [Pair(whale=whale, other=partners[whale]) for whale in new]
        return (Palette(colours=tuple(known.items())), *pairs) if known else ()

    def start(self) -> State:
        return State(areas=((),) * len(self.players))

    def apply(self, state: State, move: Move) -> State:
        return rules.apply(self.players, self.rules, state, move)

    def finished(self, state: State) -> bool:
        return state.finished

    def round(self, state: State) -> int:
        """Each Fluke after the first marks the totals that the one before it left."""
        return max(0, state.windows - 1)

    def pad(self, state: State) -> Pad:
        players, score = self.players, score_table(state.areas, state.colours.partners, self.rules)
        lines = [pad.lines(players, self.rules, state, score, seat) for seat in players.seats]
        winners, tie_break = pad.winners(state, score) if state.finished else ((), "")
        for seat in winners if tie_break else ():
            lines[seat].append(pad.tie_break(tie_break))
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
        warnings = pad.warnings(players, self.rules, state, score)
        return Pad(self.name, self.scores(lines), state.finished, winners, warnings, table)

    def sequel(self, state: State, moment: Moment) -> Move | None:
        return End() if rules.phase_of(self.situation(state, Moment())).name == "counted" else None

    def announce(self, before: State, move: Move, after: State) -> str:
        return announcements.announce(self.players, self.rules, before, move, after)

    def words(self, state: State) -> Collection[str]:
        return (*(name for name in COPIES if state.stock(name)), "again")
