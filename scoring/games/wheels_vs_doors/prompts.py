"""Who should do what now, and whose card the shared reader takes."""

from dataclasses import dataclass, replace

from scoring.games.wheels_vs_doors.cards import SIDES
from scoring.games.wheels_vs_doors.rules import duty_of
from scoring.games.wheels_vs_doors.state import OPENING_CARDS, State
from scoring.inputs import Moment, Scene
from scoring.players import Players
from scoring.words import plural


def host_of(state: State, moment: Moment) -> int | None:
    """Who taps the VS cards and the answer: the dealer, or the next team clockwise that has a reader."""
    return min(moment.tapping, key=lambda seat: (seat < state.dealer, seat), default=None)


@dataclass(frozen=True)
class Prompter:
    players: Players
    light: bool
    state: State
    moment: Moment

    def scene(self) -> Scene:
        state = self.state
        if state.to_open:
            scene = self._opening()
        elif self.light:
            scene = self._recounting()
        elif state.answer:
            scene = self._settling()
        else:
            scene = self._betting() if state.to_bet else self._answering()
        notes = {seat: note for seat in self.players.seats if (note := self._note(seat))}
        return replace(scene, stage=f"Question {state.question}", notes=notes)

    def _note(self, seat: int) -> str:
        state, team = self.state, self.state.teams[seat]
        if seat in state.to_open:
            return f"{len(team.shown)} of {OPENING_CARDS}"
        if state.answer:
            return f"{duty_of(state, seat)} {state.owed(seat)}" if state.owed(seat) else "✓ done"
        if team.side:
            return f"{team.chips or '?'} on {team.side}"
        return "✓ done" if team.done else "deals" if seat == state.dealer else ""

    def _ask(self, seats: list[int], what: str, tapper: int | None = None) -> Scene:
        who = "Everyone" if len(seats) == len(self.players) else self.players.listed(seats)
        return Scene(f"{who}: {what}", waiting_for=frozenset(seats), tapper=tapper)

    def _sharer(self, seats: list[int]) -> int | None:
        return next((seat for seat in seats if seat in self.moment.sharing), None)

    def _opening(self) -> Scene:
        waiting = self.state.to_open
        if (tapper := self._sharer(waiting)) is not None:
            return self._ask([tapper], "your turn to tap your three cards on the shared reader", tapper)
        if self.moment.tapping.issuperset(waiting):
            return self._ask(waiting, "take three cards, and tap each one")
        return self._ask(waiting[:1], "take three cards. How many are wheels?")

    def _recounting(self) -> Scene:
        state, dealer = self.state, [self.state.dealer]
        if state.opening:
            return self._ask(dealer, "press to start the first question")
        if (tapper := self._sharer([seat for seat in state.order if not state.teams[seat].done])) is not None:
            then = "for the next question" if tapper == state.dealer else "to pass the reader on"
            return self._ask([tapper], f"after the answer, tap all your cards. Press {then}", tapper)
        how = "tap all their cards" if self.moment.tapping else "count their cards"
        return self._ask(dealer, f"ask a question. Teams {how}, then you press")

    def _betting(self) -> Scene:
        state, host = self.state, host_of(self.state, self.moment)
        known = len(state.versus) == len(SIDES)
        if host is not None and not known and not any(team.side for team in state.teams):
            what = "tap the other VS card" if state.versus else "turn over two VS cards, and tap them"
            return self._ask([host], what, self._sharer([host]))
        seat = state.to_bet[0]
        taps, chips = known and seat in self.moment.tapping, f"1 to {state.limit(seat)}"
        if side := state.teams[seat].side:
            what = f"press once for each chip, {chips}" if taps else f"how many chips on {side}, {chips}?"
        elif taps:
            what = "which has more? Tap that VS card, then press once for each chip"
        else:
            what = "which has more, A or B?" + ("" if known else " A is the left VS card")
        if known:
            return self._ask([seat], what, self._sharer(state.to_bet))
        return self._ask([seat], what, None if host is None else self._sharer([host]))

    def _answering(self) -> Scene:
        host = host_of(self.state, self.moment)
        if host is None or len(self.state.versus) < len(SIDES):
            return self._ask([self.state.dealer], "read out the answer. Which has more, A or B?")
        what = "when all chips are down, tap the VS card that has more (equal: both)"
        return self._ask([host], what, self._sharer([host]))

    def _settling(self) -> Scene:
        state, waiting = self.state, self.state.to_settle
        if (tapper := self._sharer(waiting)) is not None:
            return self._ask([tapper], f"your turn to {self._debt(tapper)} on the shared reader", tapper)
        if not self.moment.tapping.issuperset(waiting):
            seat = waiting[0]
            duty = f"{duty_of(state, seat)} {plural(state.due(seat), 'card')}"
            return self._ask([seat], f"{duty}. How many are wheels?")
        if len(waiting) == 1:
            return self._ask(waiting, self._debt(waiting[0]))
        return self._ask(waiting, "tap each card that you draw or give back")

    def _debt(self, seat: int) -> str:
        owed = self.state.owed(seat)
        more = "more " if self.state.teams[seat].shown else ""
        them = "it" if owed == 1 else "them"
        return f"{duty_of(self.state, seat)} {plural(owed, f'{more}card')} and tap {them}"
