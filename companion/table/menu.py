"""What the table offers in every game, beside the game's own offers."""

from collections.abc import Iterator
from functools import partial

from companion.decks.questions import identify_tag
from companion.table.events import DeviceKind
from companion.table.inputs import SeatInputs
from companion.table.referee import Referee
from companion.table.requests import Sender
from companion.table.writer import MatchWriter
from hardware.specs import usages
from scoring import limits
from scoring.actions import Action, Answers, confirmed
from scoring.entry import Command, Correction, Redo, Undo, read_move
from scoring.inputs import Reaction, play
from scoring.moves import Arm, End, Handicap
from scoring.pad import Pad
from scoring.refusal import Refusal


class Menu:
    """Its actions make their changes themselves, once the last answer is in."""

    def __init__(self, referee: Referee, inputs: SeatInputs, writer: MatchWriter) -> None:
        self._referee, self._inputs, self._writer = referee, inputs, writer
        self._match = writer.stored.match

    def actions(self, sender: Sender) -> Iterator[Action]:
        in_menu = partial(Action, place="menu")
        if sender.seat is not None and sender.role != "spectator":
            yield in_menu("undo-own", "Take back my last entry", lambda _: self._do(Undo(sender.seat)))
        if sender.role not in ("owner", "host"):
            return
        yield in_menu("undo", "Undo", lambda _: self._do(Undo()), "u")
        yield in_menu("redo", "Redo", lambda _: self._do(Redo()), "r")
        yield in_menu("correct", "Correct an earlier move", self._correct, "e")
        yield in_menu("undo-seat", "Take back one player's last entry", self._undo_for_seat)
        if self._referee.in_play:
            yield in_menu("pass-win", "Pass the win to the next presser", self._pass_win, "w")
            yield in_menu("arm", "Arm the buzzer now", Arm())
            yield in_menu("handicap", "Give a player a handicap", self._handicap)
            finish = confirmed("Finish the match as it stands? Undo brings it back.", "Finish", End())
            yield in_menu("end", "Finish the match as it stands", finish)
        if self._inputs.unknown_tap:
            yield Action("enrol", "Enrol that tag", partial(self._enrol, self._inputs.unknown_tap[1]), "t")
        if sender.role == "owner":
            yield in_menu("device", "Change a player's button or reader", self._change_device)
            yield in_menu("save", "Save a copy as a record file", self._save_copy)

    def _do(self, command: Command) -> Reaction:
        self._referee.command(command)
        return Reaction()

    def _undo_for_seat(self, ask: Answers) -> Reaction:
        return self._do(Undo(ask.seat("Whose last entry?", self._match.game.players)))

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

    def _correct(self, ask: Answers) -> Reaction:
        if not (listing := self._match.listing()):
            raise Refusal("no-such-move", "No move is made yet")
        newest_first = reversed(list(enumerate(listing, 1)))
        number = ask.choice("Which move was wrong?", {f"{n:>3}  {line}": n for n, line in newest_first})
        line, move, question = listing[number - 1], None, f"Remove '{listing[number - 1]}'?"
        if ask.choice(line, {"Change it": True, "Remove it": False}):
            text = ask.words("What should it have been?", line)
            move, question = read_move(self._match.game, text), f"Change it to '{text}'?"
        ask.confirm(
            f"{question}\n\n{_difference(self._writer.pad, self._match.preview(number, move))}", "Correct"
        )
        return self._do(Correction(number, move))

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


def _difference(before: Pad, after: Pad) -> str:
    scores = zip(before.players, after.players, strict=True)
    changes = [f"{old.name}: {old.total} → {new.total}" for old, new in scores if old.total != new.total]
    result = [after.result] if after.result != before.result else []
    return "\n".join([*(changes or ["No total changes."]), *result])
