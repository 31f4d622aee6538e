"""What a tap and a press mean in each part of a question."""

from dataclasses import dataclass

from scoring.cards import Card
from scoring.games.wheels_vs_doors import moves
from scoring.games.wheels_vs_doors.cards import BOX, SIDES, VS, other
from scoring.games.wheels_vs_doors.prompts import Prompter, host_of
from scoring.inputs import Input, Press, Reaction, Tap
from scoring.moves import Move


def _play(move: Move) -> Reaction:
    return Reaction((move,))


@dataclass(frozen=True)
class Gestures(Prompter):
    def react(self, happened: Input) -> Reaction:
        match happened:
            case Press(seat):
                return self._light_press(seat) if self.light else self._chip(seat)
            case Tap(seat, card) if BOX.kind(card) != VS:
                return self._wheel_or_door(seat, card)
            case Tap(seat, _) if self.light:
                # Having no cards cannot be shown with wheels and doors.
                empty = seat is not None and not self.state.opening
                return _play(moves.Holds(seat=seat, wheels=0, doors=0)) if empty else self._not_now()
            case Tap(seat, card):
                return self._vs_card(seat, card)
        return Reaction()

    def _not_now(self) -> Reaction:
        return Reaction(note=f"Not now. {self.scene().prompt}")

    def _light_press(self, seat: int) -> Reaction:
        state = self.state
        if state.opening:
            may_start = seat == state.dealer or not state.to_open
            return _play(moves.Start(seat=seat)) if may_start else self._not_now()
        if seat == state.dealer or not self.moment.sharing:
            return _play(moves.Next(seat=seat))
        return _play(moves.Done(seat=seat)) if seat == self.scene().tapper else self._not_now()

    def _chip(self, seat: int) -> Reaction:
        state, team = self.state, self.state.teams[seat]
        taps = seat in self.moment.tapping
        if state.answer or state.to_open or (taps and team.side is None):
            return self._not_now()
        side, chips = team.side or "A", team.chips + 1
        if chips > state.limit(seat):
            # With no reader, wrapping round is the button's only way to the other card.
            side, chips = side if taps else other(side), 1
        return _play(moves.Bet(seat=seat, chips=chips, side=side))

    def _wheel_or_door(self, seat: int | None, card: Card) -> Reaction:
        state = self.state
        if not (state.opening or state.answer or self.light):
            return Reaction()
        if seat is None:
            return self._not_now()
        if state.who_showed(card.uid) == seat:
            return Reaction(note=f"{self.players[seat]}: that {card.face.lower()} is already counted.")
        settling = moves.DrawCard if state.right(seat) else moves.ReturnCard
        return _play((settling if state.answer else moves.CountCard)(seat=seat, kind=card.face, tag=card.uid))

    def _vs_card(self, seat: int | None, card: Card) -> Reaction:
        state, host = self.state, host_of(self.state, self.moment)
        side = state.side_of(card.uid)
        hosting = seat in (None, host) or self.moment.sharing.issuperset((seat, host))
        if state.answer:
            equal = hosting and side == other(state.answer) and not state.cards_moved
            return _play(moves.Both(seat=host)) if equal else self._not_now()
        if free := [each for each in SIDES if state.vs_card(each) is None]:
            if side or not hosting:
                return self._not_now()
            return _play(moves.Versus(seat=host, side=free[0], face=card.face, tag=card.uid))
        if side is None:
            return Reaction(note="That VS card is not one of this question's two.")
        if hosting and not state.to_bet:
            return _play(moves.Answer(seat=host, outcome=side))
        if seat is None:
            return self._not_now()
        return Reaction() if state.teams[seat].side == side else _play(moves.Back(seat=seat, side=side))
