"""What the table offers in every game, beside the game's own offers."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce

from companion.decks.enrolment import identify_tag
from companion.table.corrections import Corrections
from companion.table.events import DeviceKind
from companion.table.inputs import SeatInputs
from companion.table.referee import Referee
from companion.table.requests import Sender
from companion.table.writer import MatchWriter
from hardware.specs import usages
from scoring import limits
from scoring.actions import Action, Answers
from scoring.formulas import SUM_KEYS
from scoring.inputs import Reaction, play
from scoring.match.log import Author
from scoring.match.match import Position
from scoring.match.occasions import Occasion
from scoring.moves import Arm, End, Handicap, Join, Leave
from scoring.players import checked_name
from scoring.text import Refusal


class Menu:
    """Its actions make their changes themselves, once the last answer is in."""

    def __init__(
        self, referee: Referee, inputs: SeatInputs, writer: MatchWriter, corrections: Corrections
    ) -> None:
        self._referee, self._inputs, self._writer, self._corrections = referee, inputs, writer, corrections
        self._match = writer.stored.match

    def actions(self, sender: Sender, by: Author, seen: Occasion) -> Iterator[Action]:
        in_menu = partial(Action, place="menu")
        if sender.role != "spectator":
            yield from self._corrections.actions(sender, by, seen)
        unready = self._referee.unready
        if sender.seat is not None and sender.seat in unready:
            yield Action(
                "get-ready",
                "I am ready",
                partial(self._get_ready, [sender.seat]),
                seat=sender.seat,
                is_main=True,
            )
        if not sender.may_judge:
            return
        if unready:
            is_main = sender.seat not in unready
            yield Action(
                "begin", "Everyone is ready", partial(self._get_ready, unready), "enter", is_main=is_main
            )
        if self._referee.in_play:
            game, scene = self._match.game, self._referee.scene
            yield in_menu(
                "pass-win",
                "Pass the win to the next presser",
                self._pass_win,
                "w",
                at_once=True,
                is_idle=self._referee.next_presser is None,
            )
            if game.has_races:
                yield in_menu("arm", "Arm the buzzer now", Arm(), is_idle=scene.race_aside)
                is_off = scene.race_aside and scene.race is None
                yield in_menu("handicap", "Give a player a handicap", self._handicap, is_idle=is_off)
            yield in_menu("leave", "A player leaves", self._leave)
            if game.takes_newcomers:
                yield in_menu("join", "A player joins", self._join)
            yield in_menu("end", "Finish the match as it stands", self._finish)
        if not self._match.outdated:
            yield in_menu("describe", "Give the match a place and a note", self._describe)
        if self._inputs.unknown_tap:
            yield Action("enrol", "Enrol that tag", partial(self._enrol, self._inputs.unknown_tap[1]), "t")
        if sender.role == "owner":
            yield in_menu("device", "Change a player's button or reader", self._change_device)
            yield in_menu("save", "Save a copy as a record file", self._save_copy)

    def _get_ready(self, seats: Sequence[int], ask: Answers) -> Reaction:
        self._referee.get_ready(seats)
        return Reaction()

    def _finish(self, ask: Answers) -> Reaction:
        game, position = self._match.game, self._match.positions[-1]
        if (unscored := game.open_round(game.seen_by(position.state, self._referee.moment(), None))) is None:
            ask.confirm("Finish the match as it stands? Undo brings it back.", "Finish")
            return play(End())
        moves = unscored.settle(ask)
        return play(*moves) if reduce(Position.after, moves, position).finished else play(*moves, End())

    def _join(self, ask: Answers) -> Reaction:
        players = self._match.game.players
        name = checked_name(ask.words("Who joins?"))
        if name in players:
            return play(Join.of(name, players))
        totals = self._match.pad().totals
        others = ", ".join(f"{players[seat]} has {totals[seat]}" for seat in players.present)
        if not (start := ask.words(f"What score does {name} start with?\n{others}.", keypad=SUM_KEYS)):
            raise Refusal("incomplete", "Give a starting score, even if it is 0")
        return play(Join.of(name, players, start))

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

    def _describe(self, ask: Answers) -> Reaction:
        stored = self._writer.stored
        location = ask.words("Where is it played? This may stay empty", stored.location)
        self._writer.describe(location, ask.words("A note for the history? This may stay empty", stored.note))
        return Reaction(note="The place and the note are kept with the match.")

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
