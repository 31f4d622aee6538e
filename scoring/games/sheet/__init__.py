"""The one score sheet: the game that a file describes, and `any-game`, which is the sheet with no rows."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import Any, ClassVar

from scoring import limits
from scoring.cards import Box, Card
from scoring.demo_script import Script
from scoring.formulas import as_points
from scoring.game import LOWEST_WINS, Game
from scoring.games.sheet import controls, ledger, mends, piles, points, rules, view
from scoring.games.sheet.demo import demo_script
from scoring.games.sheet.description import Description, key_of
from scoring.games.sheet.moves import PlayTo, Score, moves_of
from scoring.games.sheet.reading import read_description
from scoring.games.sheet.reminder import as_understood, reminder
from scoring.games.sheet.state import NO_BUZZER, UNSPOKEN, State, summed
from scoring.games.sheet.toml_file import tidy_lines
from scoring.inputs import Input, Moment, Situation, Tap
from scoring.moves import Drop, Move
from scoring.pad import Pad, PadLine, rounded
from scoring.views import Viewer

_UNJUDGED_RULES = {NO_BUZZER: "play with no buzzer"}
_ANY_GAME_REMINDER = """\
A pad for whatever else is on the shelf, with a buzzer if you want one.

Write each player's points, as a number or a sum such as 2*(4+1)/2. A full
row closes the round. Any figure can be changed; start with + to add to it.

Finish when you like. The highest total wins and tied leaders all win, or you
name the result: a player, a team, everyone or nobody. The menu makes teams.

The first press wins a race. The buzzer re-arms itself after two quiet
seconds. If the winner answers wrongly, pass the win to the next presser."""


class SheetGame(Game[State]):
    """`sheet_game` makes a subclass for each file."""

    sheet: ClassVar[Description]
    takes_newcomers = True
    scene, blocks = staticmethod(view.scene), staticmethod(ledger.blocks)
    react, actions = staticmethod(controls.react), staticmethod(controls.actions)
    mends, open_round = staticmethod(mends.mends), staticmethod(controls.open_round)

    @classmethod
    def demo(cls) -> Script:
        return demo_script(cls.sheet)

    @property
    def highest_wins(self) -> bool:
        return self.sheet.wins != "lowest"

    @classmethod
    def as_understood(cls) -> str:
        return as_understood(cls.sheet)

    def setup(self) -> str:
        return ledger.setup_line(self.sheet, self.players, self.rules, 1)

    def start(self) -> State:
        return rules.start(self.sheet, self.players)

    def apply(self, state: State, move: Move) -> State:
        return rules.Rules(self.players, self.rules).apply(state, move)

    def reseated(self, state: State) -> State:
        return rules.reseated(state, self.players)

    def starting_with(self, state: State, seat: int, points: str) -> State:
        return rules.starting_with(state, seat, points)

    def cards_entered(self, state: State, seat: int) -> Sequence[tuple[str, str]]:
        return [(card.face, card.tag) for card in state.entries.cards if card.seat == seat]

    def cards_shared(self, state: State) -> Sequence[tuple[str, str]]:
        names = {pile.pile: pile.name for pile in self.sheet.piles}
        return [(f"the {names[card.pile]}", card.tag) for card in state.entries.cards if card.seat is None]

    def photo_subject(self, now: Situation[State], seat: int) -> str | None:
        is_asked = self.scene(now).tapper == seat
        return piles.pile_words(piles.open_pile(self.players, now.state, seat)) if is_asked else None

    def photographed(
        self, now: Situation[State], seat: int | None, cards: Sequence[Card], offer: str
    ) -> Sequence[Input]:
        """A photograph shows one pile, since its cards come in no order."""
        aimed_at = (
            pile for pile in self.sheet.piles if offer.rpartition(":")[0] == controls.pile_id(0, pile)[:-2]
        )
        pile = next(aimed_at, None if seat is None else piles.open_pile(self.players, now.state, seat))
        into = pile.key if pile and len(self.sheet.piles) > 1 else ""
        return [Tap(seat, card, alone=len(cards) == 1, into=into) for card in cards]

    def visible(self, state: State, viewer: Viewer) -> State:
        if not (keys := state.sealed_keys(self.players)):
            return state
        answers = state.entries.answers
        hidden = {(seat, key): UNSPOKEN for seat, key in answers if key in keys and seat != viewer}
        return replace(state, entries=replace(state.entries, answers={**answers, **hidden}))

    def sealed(self, state: State, moves: Sequence[Move]) -> Collection[int]:
        if not any(state.holds_secret(self.players, seat) for seat in self.players.seats):
            return ()
        this_round = takewhile(
            lambda index: not isinstance(moves[index], Score | Drop), reversed(range(len(moves)))
        )
        return [index for index in this_round if moves[index].masked]

    def finished(self, state: State) -> bool:
        return state.finished

    def round(self, state: State) -> int:
        return state.round

    def pad(self, state: State) -> Pad:
        scores, table = points.scores(self.players, self._so_far(state)), self._table(state)
        warnings = tuple(state.warnings)
        if not state.finished or state.named is not None:
            named = state.named is not None
            return Pad(self.name, scores, state.finished, state.named or (), warnings, table, named)
        winners, tie_break = points.leaders(self.players, state, scores)
        scores = tuple(
            replace(score, lines=(*score.lines, PadLine(state.round, tie_break, 0)))
            if tie_break and seat in winners
            else score
            for seat, score in enumerate(scores)
        )
        return Pad(self.name, scores, True, winners, warnings, table)

    def _so_far(self, state: State) -> State:
        """Where a round is played turn by turn, each answer counts as it is written."""
        return rules.Rules(self.players, self.rules).counted(state) if self.sheet.turns else state

    def _table(self, state: State) -> dict[str, Any]:
        names, contest = self.players, state.contest
        table: dict[str, Any] = {"round": state.round}
        if state.play_to:
            table["play_to"] = state.play_to
        if self.sheet.dealer:
            table["dealer"] = names[state.dealer(names)]
        if self.sheet.cards:
            table["hands"] = {name: dict(state.entries.hand((seat,))) for seat, name in enumerate(names)}
        if self.sheet.carried:
            table["carried"] = {
                each.name: {
                    name: rounded(float(state.carried_by(seat)[key_of(each.name)]))
                    for seat, name in enumerate(names)
                }
                for each in self.sheet.carried
            }
        if self.sheet.buzzer:
            table["floor"] = None if contest.caller is None else names[contest.caller]
            table["worth"] = as_points(contest.worth) if contest.is_open else None
            table["locked_out"] = [names[seat] for seat in sorted(contest.locked_out)]
        return table

    def sequel(self, state: State, moment: Moment) -> Move | None:
        return None if state.over else controls.sequel(self.situation(state, moment))

    def totals(self, state: State) -> tuple[float, ...]:
        so_far = self._so_far(state)
        return so_far.teams.totals(self.players, summed(so_far.earned, so_far.entries.figures))

    def rematch_moves(self, state: State) -> tuple[Move, ...]:
        return (*state.teams.moves(self.players), *([PlayTo(total=state.play_to)] if state.play_to else []))

    def announce(self, before: State, move: Move, after: State) -> str:
        return view.announce(self.players, before, move, after)

    def words(self, state: State) -> Collection[str]:
        return (
            *(question.name for question in self.sheet.questions),
            *self.sheet.cards,
            *state.teams.members,
        )


class AnyGame(SheetGame):
    name, title = "any-game", "Any game"
    player_counts = range(1, limits.PLAYERS + 1)
    house_rules: ClassVar[Mapping[str, str]] = {LOWEST_WINS: "the lowest total wins", **_UNJUDGED_RULES}
    sheet = Description(title, player_counts, "highest", (), Box({}))
    moves = moves_of(sheet)
    reminder = _ANY_GAME_REMINDER

    @property
    def highest_wins(self) -> bool:
        return LOWEST_WINS not in self.rules

    def start(self) -> State:
        return rules.start(
            replace(self.sheet, wins="highest" if self.highest_wins else "lowest"), self.players
        )


@lru_cache(maxsize=64)
def sheet_game(name: str, text: str, is_kept: bool) -> type[SheetGame]:
    """Raises a Refusal, with its line, for a file with a mistake in it."""
    sheet = read_description(text, is_kept)
    facts = {
        "name": name,
        "title": sheet.title,
        "player_counts": sheet.players,
        "house_rules": sheet.house_rules if sheet.buzzer else {**sheet.house_rules, **_UNJUDGED_RULES},
        "moves": moves_of(sheet),
        "box": sheet.box,
        "reminder": reminder(sheet),
        "game_file": tidy_lines(text),
        "sheet": sheet,
    }
    return type(SheetGame.__name__, (SheetGame,), facts)
