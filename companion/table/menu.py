"""What the table offers in every game, beside the game's own offers."""

from collections.abc import Iterator
from functools import partial

from companion.decks.questions import identify_tag
from companion.table.amending import Amending
from companion.table.events import DeviceKind
from companion.table.inputs import SeatInputs
from companion.table.referee import Referee
from companion.table.requests import Sender
from companion.table.writer import MatchWriter
from hardware.specs import usages
from scoring import limits
from scoring.actions import Action, Answers, confirmed
from scoring.inputs import Reaction, play
from scoring.moves import Arm, End, Handicap, Join, Leave


class Menu:
    """Its actions make their changes themselves, once the last answer is in."""

    def __init__(self, referee: Referee, inputs: SeatInputs, writer: MatchWriter) -> None:
        self._referee, self._inputs, self._writer = referee, inputs, writer
        self._match = writer.stored.match
        self._amending = Amending(referee, self._match)

    def actions(self, sender: Sender) -> Iterator[Action]:
        in_menu = partial(Action, place="menu")
        amending = self._amending
        if sender.may_judge and self._referee.reopened:
            yield in_menu("undo", "Undo", amending.take_back, "u", at_once=True)
        if sender.role == "spectator" or self._referee.reopened:
            return
        if sender.seat is not None:
            yield in_menu(
                "undo-own", "Take back my last entry", partial(self._undo_own, sender.seat), at_once=True
            )
        if sender.role == "player":
            return
        yield in_menu("undo", "Undo", amending.undo, "u", at_once=True)
        yield in_menu("redo", "Redo", amending.redo, "r", at_once=True)
        yield in_menu("correct", "Correct a round or a move", amending.correct, "e")
        yield in_menu("restore", "Bring back an earlier score", amending.restore)
        yield in_menu("undo-seat", "Take back one player's last entry", amending.undo_for_seat)
        yield in_menu("rule", "Switch a house rule", amending.switch_rule)
        if self._referee.in_play:
            yield in_menu("pass-win", "Pass the win to the next presser", self._pass_win, "w", at_once=True)
            yield in_menu("arm", "Arm the buzzer now", Arm())
            yield in_menu("handicap", "Give a player a handicap", self._handicap)
            yield in_menu("leave", "A player leaves", self._leave)
            if self._match.game.takes_newcomers:
                yield in_menu("join", "A player joins", self._join)
            finish = confirmed("Finish the match as it stands? Undo brings it back.", "Finish", End())
            yield in_menu("end", "Finish the match as it stands", finish)
        if self._inputs.unknown_tap:
            yield Action("enrol", "Enrol that tag", partial(self._enrol, self._inputs.unknown_tap[1]), "t")
        if sender.role == "owner":
            yield in_menu("device", "Change a player's button or reader", self._change_device)
            yield in_menu("save", "Save a copy as a record file", self._save_copy)

    def _undo_own(self, seat: int, ask: Answers) -> Reaction:
        self._referee.undo_own(seat)
        return Reaction()

    def _join(self, ask: Answers) -> Reaction:
        return play(Join.of(ask.words("Who joins?"), self._match.game.players))

    def _leave(self, ask: Answers) -> Reaction:
        return play(
            Leave(seat=ask.seat("Who leaves? Their points stay on the pad.", self._match.game.players))
        )

    def _pass_win(self, ask: Answers) -> Reaction:
        self._referee.pass_win(None)
        return Reaction()

    def _handicap(self, ask: Answers) -> Reaction:
        players = self._match.game.players
        seat = ask.seat("Who is too quick? Their presses will count later.", players)
        text = f"Milliseconds to add to {players[seat]}'s presses"
        return play(
            Handicap(
                seat=seat, milliseconds=ask.number(text, limits.HANDICAP_MS, self._match.handicaps[seat])
            )
        )

    def _enrol(self, uid: str, ask: Answers) -> Reaction:
        self._inputs.enrol(*identify_tag(self._writer.stored.deck, uid, self._inputs.seen_tags, ask))
        return Reaction()

    def _change_device(self, ask: Answers) -> Reaction:
        devices: dict[str, tuple[int | None, DeviceKind]] = {}
        for seat, name in enumerate(self._match.game.players):
            devices |= {f"{name}'s button": (seat, "button"), f"{name}'s reader": (seat, "reader")}
        owner, role = ask.choice("Which device?", devices | {"The shared reader": (None, "reader")})
        self._inputs.assign(owner, role, ask.words(f"Where is the {role}? Write {usages(role)}; or none"))
        return Reaction()

    def _save_copy(self, ask: Answers) -> Reaction:
        return Reaction(
            note=self._writer.save_copy(ask.words("Save a copy as", f"~/{self._match.game.name}.match"))
        )
