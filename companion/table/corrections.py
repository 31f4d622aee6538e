"""The offers that change the past: undo, putting a cell of the pad right, and the host's say in both."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import TypeVar

from companion.history.matches import Proposal
from companion.table.events import Event, Noted
from companion.table.referee import Referee
from companion.table.requests import Sender
from companion.table.writer import MatchWriter
from scoring import limits
from scoring.actions import Action, Answers
from scoring.inputs import Reaction
from scoring.match.commands import Command, Redo, Restore, SwitchRule, Undo
from scoring.match.corrections import RestorePoint, mends_of, restore_points, rounds_of
from scoring.match.deeds import (
    UNDO_FOR_SEAT,
    Undoing,
    as_announced,
    for_the_host,
    in_words,
    undoing,
    undoing_own,
)
from scoring.match.log import Author, Change, Inserted, Played, Toggled
from scoring.match.match import Match, Position
from scoring.match.occasions import Occasion, counted_already, entered_by_others, is_repeat, stale
from scoring.moves import Move, NotDone
from scoring.pad import NO_CHANGE, difference
from scoring.text import Refusal, rule_in_words
from scoring.views import MEND

T = TypeVar("T")
_WHOLE_TABLE = "The whole table"


class Corrections:
    """Whatever could cost points asks first, and shows what becomes of the totals."""

    def __init__(self, referee: Referee, writer: MatchWriter, tell: Callable[[Event], None]) -> None:
        self._referee, self._writer, self._tell = referee, writer, tell
        self._match = writer.stored.match

    def actions(self, sender: Sender, by: Author, seen: Occasion) -> Iterator[Action]:
        in_menu = partial(Action, place="menu")
        if sender.seat is not None:
            yield in_menu("undo-own", "Take back my last entry", partial(self._undo_own, sender, seen))
        yield Action(MEND, "Correct", partial(self._mend, sender, by, seen, True), place="block")
        if not sender.may_judge:
            return
        for proposal in self.proposals[:1]:
            decide = partial(self._decide, proposal)
            yield Action(offer_to_decide(proposal), "A player asks for a change", decide, "f4", is_main=True)
        match, log = self._match, self._match.log
        is_blank = all(step.given for step in match.steps)
        has_nothing = is_blank and log.latest_amendment() < 0 and not self._referee.deciding
        undo, redo = partial(self._undo, sender, seen, None), partial(self._redo, seen)
        yield in_menu("undo", "Undo", undo, "u", at_once=True, is_idle=has_nothing)
        yield in_menu("redo", "Redo", redo, "r", at_once=True, is_idle=not log.redoable)
        mend = partial(self._mend, sender, by, seen, False)
        yield in_menu("correct", "Correct the pad", mend, "e", is_idle=is_blank)
        is_unplayed = not self._writer.stored.is_played
        yield in_menu("restore", "Bring back an earlier score", self._restore, is_idle=is_unplayed)
        yield in_menu(
            "undo-seat", UNDO_FOR_SEAT, partial(self._undo_for_seat, sender, seen), is_idle=is_blank
        )
        yield in_menu(
            "rule", "Switch a house rule", self._switch_rule, is_idle=not match.game.offered_rules()
        )

    @property
    def proposals(self) -> tuple[Proposal, ...]:
        return self._writer.stored.waiting.proposals

    def enter_late(
        self, index: int, moves: Sequence[Move], sender: Sender, by: Author, seen: Occasion
    ) -> None:
        """Into the round that it was for. If that is long past, or it touches others, the host must agree."""
        match, word = self._match, self._match.game.round_word
        if is_repeat(match, seen, moves):
            raise counted_already()
        who = match.game.players[by.who] if isinstance(by.who, int) else f"The {by.who}"
        what = f"{who}'s late entry for {word} {seen.round}" if word else f"{who}'s late entry"
        is_recent = match.positions[-1].round - seen.round <= 1 or not word
        is_own = all(move.seat == by.who for move in moves)
        # One player's entries for one round go to the host together, and none overtakes another.
        if earlier := next((each.change for each in self.proposals if each.what == what), None):
            moves = (*earlier.moves, *moves)
        moot, remark = self._at_odds(index, moves, by, seen)
        may_keep = not (earlier or remark) and (sender.may_judge or (is_recent and is_own))
        self._make(Proposal(what + remark, match.inserting(index, moves, by, moot)), may_keep)

    def _at_odds(
        self, index: int, moves: Sequence[Move], by: Author, seen: Occasion
    ) -> tuple[Sequence[int], str]:
        """The later moves that a late entry would put out of the match, and why the host must look at it."""
        match, entry = self._match, moves[0]
        later = [each for each in entered_by_others(match, seen, entry.seat, by.device) if each >= index]
        is_rival = index in later and type(match.steps[index].move) is type(entry)
        if is_rival and list(moves) == [match.steps[index].move]:
            raise counted_already()
        if reduce(Position.after, moves, match.positions[index]).finished:
            return range(index, len(match.steps)), ", which ends the match there"
        if is_rival:
            return [index], f", in place of '{in_words(match, [match.steps[index]])}'"
        if later and self._outcome(match.inserting(index, moves, by)) != NO_CHANGE:
            theirs = in_words(match, [match.steps[each] for each in later])
            return (), f", as well as '{theirs}'. If those are the same cards, drop it"
        warnings = (step.move.warning_if_overtaken for step in match.steps[index:])
        return (), next((f". {warning}" for warning in warnings if warning), "")

    def _undo_own(self, sender: Sender, seen: Occasion, ask: Answers) -> Reaction:
        assert sender.seat is not None
        entries = self._match.log.entries
        for entry in entries[seen.mark :]:
            touched = [entries[target] for target in entry.targets] if isinstance(entry, Toggled) else [entry]
            if any(isinstance(each, Played | Inserted) and each.by.who == sender.seat for each in touched):
                raise Refusal("stale", "Nothing is taken back: your last entry has changed meanwhile")
        found = (undoing if sender.may_judge else undoing_own)(self._match, sender.seat)
        return self._take_back(ask, found, sender.seat, sender)

    def _take_back(self, ask: Answers, found: Undoing, seat: int | None, sender: Sender) -> Reaction:
        """Where others have built on a deed, the host can go back to before it."""
        match = self._match
        question = f"Take this back?\n{as_announced(match, found)}"
        deed = [match.steps[index] for index in found.indexes]
        since = [
            step
            for step in match.steps
            if deed and step.id > deed[0].id and step not in deed and not step.given
        ]
        try:
            outcome = self._outcome(found.change)
        except Refusal:
            if not since:
                raise
            if not sender.may_judge:
                raise for_the_host("Others have played on since") from None
            question += f"\n\nWhat came after it goes too: {in_words(match, since)}"
            self._confirm(ask, question, match.restoring(deed[0].id), "Take all that back")
            return self._do(Restore(deed[0].id))
        if since and not found.voids_others and any(step.move.nature == "event" for step in deed):
            ways: dict[str, Command] = {
                "Yes, only that": Undo(seat),
                "Yes, and all that came after": Restore(deed[0].id),
            }
            return self._do(ask.choice(f"{question}\n\nAfter it came: {in_words(match, since)}", ways))
        ask.confirm(f"{question}\n\n{outcome}", "Take it back")
        return self._do(Undo(seat))

    def _undo(self, sender: Sender, seen: Occasion, seat: int | None, ask: Answers) -> Reaction:
        """The computer's own key asks only before it opens a round again, or voids the bids."""
        match = self._unchanged_since(seen)
        if not self._referee.deciding and not match.outdated:
            found, now = undoing(match, seat), match.positions[-1]
            if seat is not None:
                return self._take_back(ask, found, seat, sender)
            then = match.preview(found.change)
            if now.game.round_word and then.round < now.round:
                question = f"{now.game.round_word.capitalize()} {then.round} is over. Go back into it?"
                self._confirm(ask, question, found.change, "Go back")
            elif found.voids_others or sender.role != "owner":
                return self._take_back(ask, found, None, sender)
        return self._do(Undo(seat))

    def _undo_for_seat(self, sender: Sender, seen: Occasion, ask: Answers) -> Reaction:
        return self._undo(sender, seen, ask.seat("Whose last entry?", self._match.game.players), ask)

    def _redo(self, seen: Occasion, ask: Answers) -> Reaction:
        """Once later moves have ended the redo, what was undone is in the list."""
        log = self._unchanged_since(seen).log
        return self._restore(ask) if not log.redoable and log.undo_runs() else self._do(Redo())

    def _restore(self, ask: Answers) -> Reaction:
        found = [] if self._match.outdated else restore_points(self._match)
        if not (points := _told_apart((_label(point), point) for point in found)):
            raise Refusal("nothing-to-restore", "There is no earlier score to bring back")
        undos_first = dict(sorted(points.items(), key=lambda item: (not item[1].before_undo, -item[1].mark)))
        return self._do(Restore(ask.choice("Bring back the match as it stood when?", undos_first).mark))

    def _switch_rule(self, ask: Answers) -> Reaction:
        game = self._match.game
        rules = {
            f"Switch {rule_in_words(name)} {'off' if name in game.rules else 'on'}: {meaning}": name
            for name, meaning in game.offered_rules().items()
        }
        name = ask.choice("Which house rule? It holds for the whole match.", rules)
        on = name not in game.rules
        self._confirm(
            ask,
            f"Switch {rule_in_words(name)} {'on' if on else 'off'}?",
            self._match.switching(name, on),
            "Switch",
        )
        return self._do(SwitchRule(name, on))

    def _mend(self, sender: Sender, by: Author, seen: Occasion, by_cell: bool, ask: Answers) -> Reaction:
        """A cell opens as it was entered. A player changes their own open round, and asks for the rest."""
        match, players, word = self._match, self._match.game.players, self._match.game.round_word
        match.check_open()
        rounds = {str(number): number for number in rounds_of(match)}
        number = ask.choice(f"Which {word}?", rounds) if by_cell or len(rounds) > 1 else rounds.popitem()[1]
        cells: dict[str, int | None] = {players[seat]: seat for seat in players.seats}
        of_table = mends_of(match, number, None)
        seat = ask.choice("Whose entry is wrong?", cells | {_WHOLE_TABLE: None} if of_table else cells)
        mends = mends_of(match, number, seat)
        where = f"{_WHOLE_TABLE if seat is None else players[seat]}{f', {word} {number}' if word else ''}"
        if not mends:
            raise Refusal("no-such-move", f"{where}: nothing is entered there that could be changed")
        mend = mends[0]
        if len(mends) > 1:
            mend = ask.choice(
                f"{where}: what is wrong?",
                _told_apart((each.label, each) for each in (mends if seat is None else [*mends, *of_table])),
            )
        moves = mend.ask(ask)
        if is_repeat(match, seen, moves):
            raise counted_already()
        if not (moves or mend.replaces):
            return Reaction(note="Nothing has changed.")
        change = match.inserting(mend.at, moves, by, mend.replaces)
        is_open = not match.finished and mend.at == len(match.steps)
        may_keep = sender.may_judge or (seat == sender.seat and is_open and mend not in of_table)
        new = (
            "; ".join(move.in_words(players) for move in moves if not isinstance(move, NotDone)) or mend.label
        )
        self._confirm(
            ask, f"{where}. {mend.label}: keep the change?", change, "Keep it" if may_keep else "Ask the host"
        )
        self._make(Proposal(f"{where}: {new}", change), may_keep)
        return Reaction()

    def _make(self, proposal: Proposal, may_keep: bool) -> None:
        outcome = self._outcome(proposal.change).replace("\n", ", ")
        if may_keep:
            # A late entry comes in parts, and its last would deny what the others have changed.
            said = f"{proposal.what}." if outcome == NO_CHANGE else f"{proposal.what}. {outcome}"
            self._referee.change(proposal.change, said)
            return
        others = tuple(each for each in self.proposals if each.what != proposal.what)
        if len(others) >= limits.PLAYERS:
            raise Refusal("limit", "The host has too many changes to look at already")
        self._wait_for((*others, proposal))
        self._tell(Noted(f"The host is asked to keep a change. {proposal.what}"))

    def _decide(self, proposal: Proposal, ask: Answers) -> Reaction:
        who = proposal.change.by.who
        asker = (
            self._match.game.players[who]
            if who in self._match.game.players.seats and isinstance(who, int)
            else "A player"
        )
        ways = {"No, drop it": False}
        try:
            outcome, ways = self._outcome(proposal.change), {"Yes, keep it": True, **ways}
        except Refusal as refusal:
            outcome = refusal.message
        lines = (move.in_words(self._match.game.players) for move in proposal.change.moves if not move.masked)
        details = "".join(f"\n{line}" for line in lines if line not in proposal.what)
        if ask.choice(f"{asker} asks for a change. {proposal.what}{details}\n\n{outcome}", ways):
            hosts = replace(proposal.change, by=replace(proposal.change.by, who="host"))  # also to take back
            self._make(replace(proposal, change=hosts), may_keep=True)
        else:
            self._tell(Noted(f"The host has dropped the change. {proposal.what}"))
        self._wait_for(tuple(each for each in self.proposals if each != proposal))
        return Reaction()

    def _wait_for(self, proposals: tuple[Proposal, ...]) -> None:
        self._writer.keep_waiting(replace(self._writer.stored.waiting, proposals=proposals))

    def _unchanged_since(self, seen: Occasion) -> Match:
        if seen.mark != len(self._match.log.entries):
            raise stale(self._match, seen)
        return self._match

    def _outcome(self, change: Change) -> str:
        return difference(self._match.pad(), self._match.preview(change).pad())

    def _confirm(self, ask: Answers, question: str, change: Change, yes: str) -> None:
        ask.confirm(f"{question}\n\n{self._outcome(change)}", yes)

    def _do(self, command: Command) -> Reaction:
        self._referee.command(command)
        return Reaction()


def offer_to_decide(proposal: Proposal) -> str:
    return f"proposal:{zlib.crc32(proposal.what.encode())}"


def _label(point: RestorePoint) -> str:
    totals = ", ".join(f"{player.name} {player.total}" for player in point.pad.players)
    when = f"after {point.last_move}" if point.moves else "at the start"
    return f"{totals} ({'before an undo, ' if point.before_undo else ''}{when})"


def _told_apart(options: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Equal labels get a number."""
    seen: Counter[str] = Counter()
    labelled = {}
    for label, option in options:
        seen[label] += 1
        labelled[label + (f" ({seen[label]})" if seen[label] > 1 else "")] = option
    return labelled
