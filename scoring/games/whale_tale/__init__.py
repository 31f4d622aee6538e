"""Whale Tale: call BREACH, lay a colour at each Fluke, and watch the Bowhead change."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from scoring.cards import Card, is_by_hand
from scoring.game import Game
from scoring.games.whale_tale import controls, mends, points, rules, view
from scoring.games.whale_tale.cards import (
    BLOCK,
    COPIES,
    FLUKE,
    ORCA,
    PAIRED_WHALES,
    SPECIES,
    WHALES,
    Colours,
    WhaleBox,
    colours_in,
    read_piece,
)
from scoring.games.whale_tale.demo import demo_script
from scoring.games.whale_tale.moves import MOVES, Holds, Learn, Net, Pair, Palette, Unlay
from scoring.games.whale_tale.pictures import PICTURES
from scoring.games.whale_tale.points import KINGMAKER, LOOSE_TAILS, MONOPOLY, WILD_BOWHEAD, score_of
from scoring.games.whale_tale.rules import phase_of
from scoring.games.whale_tale.state import State
from scoring.inputs import Moment, Situation
from scoring.moves import End, Move, Points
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
    round_word = ""  # every card is scored anew as the table changes
    takes_newcomers = True
    rules_version = 2
    box, pictures = WhaleBox(), PICTURES
    reminder = REMINDER
    scene, blocks = staticmethod(view.scene), staticmethod(view.blocks)
    react, actions = staticmethod(controls.react), staticmethod(controls.actions)
    mends, open_round = staticmethod(mends.mends), staticmethod(controls.open_round)
    demo = staticmethod(demo_script)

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
        return max(1, state.windows)

    def setup(self) -> str:
        return "Deal 4 each from the deck without its Flukes, then shuffle the Flukes in."

    def reseated(self, state: State) -> State:
        return rules.reseated(self.players, state)

    def starting_with(self, state: State, seat: int, points: str) -> State:
        return replace(state, starts=Points(seat=seat, working=points).after(state.starts))

    def open_deeds(self, state: State) -> Collection[Hashable]:
        return [(action.card, action.seat) for action in state.actions if action.needs_target]

    def cards_entered(self, state: State, seat: int) -> Sequence[tuple[str, str]]:
        """Once the last Fluke is scored, a retake replaces nothing: the cards were laid at several."""
        return (
            [] if state.lays_are_over else [(piece.face, piece.tag) for piece in state.trusted.last_lay(seat)]
        )

    def cards_lying(self, state: State, seat: int) -> Sequence[tuple[str, str]]:
        retaken = Counter((face, tag) for face, tag in self.cards_entered(state, seat) if is_by_hand(tag))
        laid = Counter((piece.face, piece.tag) for piece in state.trusted.areas[seat]) - retaken
        return [*laid.elements(), *((each.card, each.tag) for each in state.kept if each.seat == seat)]

    def holders_of_old_cards(self, state: State, seat: int) -> Collection[int]:
        """The seat's own too: a card that was stolen from it may lie next door by now."""
        return self.players.present

    def faces_retaken(self, state: State, seat: int) -> Sequence[str]:
        kept = [each for each in state.kept if each.seat == seat and state.counting]
        declared = {each.card for each in kept if not each.exposed}
        laid = [face for face, _ in self.cards_entered(state, seat)]
        laid += [face for owner, face in state.added if owner == seat]
        return [*laid, *(each.card for each in kept if each.card in declared)]

    def taking_back(
        self, state: State, seat: int, faces: Counter[str], staying: Collection[str]
    ) -> Sequence[Move]:
        held = Counter(kept.card for kept in state.kept if kept.seat == seat)
        unseen = [
            each for each in state.trusted.areas[seat] if not (is_by_hand(each.tag) or each.tag in staying)
        ]
        unlaid = []
        for face in (face for face in faces if face not in held):
            tags = [piece.tag for piece in unseen if piece.face == face]
            are_known = len(tags) == faces[face]
            unlaid += [
                Unlay(seat=seat, card=face, tag=tag) for tag in (tags if are_known else [""] * faces[face])
            ]
        rest = held - faces
        return unlaid if rest == held else [*unlaid, Holds(seat=seat, cards=tuple(rest.elements()))]

    def faces_unplayed(self, state: State, faces: Sequence[str], is_a_hand: bool) -> Sequence[str]:
        """A table that entered no Fluke counts all at the end, so there only an action betrays a hand."""
        animals = [face for face in faces if read_piece(face).name in SPECIES]
        may_be_held = is_a_hand or (state.counting and (state.windows > 0 or len(animals) < len(faces)))
        return animals if may_be_held else ()

    def photo_subject(self, now: Situation[State], seat: int) -> str | None:
        is_all_entered = now.state.lays_are_over and any(now.state.areas)
        subject = "your Orcas and Blocks" if is_all_entered else "your laid cards"
        return super().photo_subject(now, seat) and subject

    def stored_fields(self, verb: str, fields: dict[str, Any]) -> dict[str, Any]:
        return {"wild_too": WILD_BOWHEAD in self.rules, **fields} if verb == Net.verb else fields

    def pad(self, state: State) -> Pad:
        players, score = self.players, score_of(self.rules, state)
        lines = [points.lines(players, self.rules, state, score, seat) for seat in players.seats]
        winners, tie_break = points.winners(players, state, score) if state.finished else ((), "")
        for seat in winners if tie_break else ():
            lines[seat].append(points.tie_break(tie_break))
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
        warnings = points.warnings(players, self.rules, state, score)
        return Pad(self.name, self.scores(lines), state.finished, winners, warnings, table)

    def sequel(self, state: State, moment: Moment) -> Move | None:
        known = state.colours.partners.keys()
        for _, whale, other in state.laid_together:
            if known.isdisjoint((whale, other)):
                return Learn(whale=whale, other=other)
        return End() if phase_of(self.situation(state, Moment())).name == "counted" else None

    def announce(self, before: State, move: Move, after: State) -> str:
        return view.announce(self.players, self.rules, before, move, after)

    def words(self, state: State) -> Collection[str]:
        return (*(name for name in COPIES if state.stock(name)), "again")
