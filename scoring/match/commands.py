"""Carrying out one line of notation on a match, and completing one that is half typed."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Self

from scoring import limits
from scoring.game import Game
from scoring.match.deeds import undoing
from scoring.match.log import Change
from scoring.match.match import Match
from scoring.moves import Move
from scoring.notation import Line, parse_line, protect
from scoring.text import Refusal, Vocabulary, fold, rule_in_words, whole_number

_LOG_VERBS = {
    "undo": "undo, or undo Ana",
    "redo": "redo",
    "restore": "restore",
    "rule-on": "rule-on: the house rule",
    "rule-off": "rule-off: the house rule",
    "correct": "correct 12: the line that move 12 should have been",
    "remove": "remove 12",
}


@dataclass(frozen=True)
class Undo:
    seat: int | None = None


@dataclass(frozen=True)
class Redo:
    pass


@dataclass(frozen=True)
class Correction:
    number: int
    move: Move | None


@dataclass(frozen=True)
class Restore:
    mark: int | None = None


@dataclass(frozen=True)
class SwitchRule:
    rule: str
    on: bool


Amendment = Undo | Redo | Correction | Restore | SwitchRule
Command = Move | Amendment


def usages(game: Game[Any]) -> dict[str, str]:
    return {verb: move.usage for verb, move in game.verbs.items()} | _LOG_VERBS


def read_command(game: Game[Any], text: str) -> Command | None:
    """What a line asks for, or None for a blank line or a comment."""
    try:
        return _read_command(game, text)
    except Refusal as refusal:
        if refusal.code in {"syntax", "unknown-player"} and is_masked(game.masked_verbs, text):
            # The usual message would quote the secret.
            usage = game.verbs[_first_word(text)].usage
            raise Refusal(refusal.code, f"check the player's name, and write it like this: {usage}") from None
        raise


def _read_command(game: Game[Any], text: str) -> Command | None:
    line = parse_line(text)
    if line is None:
        return None
    verb = _verb(game, line)
    if verb in game.verbs:
        return game.verbs[verb].read(line, game.players)
    if verb == "undo" and not line.items:
        return Undo(None if line.player is None else game.players.seat(line.player))
    if verb in {"redo", "restore"} and not line.items and line.player is None:
        return Redo() if verb == "redo" else Restore()
    if verb in {"rule-on", "rule-off"} and len(line.items) == 1 and line.player is None:
        return SwitchRule(line.items[0], verb == "rule-on")
    if verb in {"correct", "remove"} and line.player is not None and bool(line.items) == (verb == "correct"):
        number = whole_number(line.player, "a move's number", limits.LOG_ENTRIES)
        return Correction(number, read_move(game, text.partition(":")[2]) if line.items else None)
    raise Refusal("syntax", f"write it like this: {_LOG_VERBS[verb]}")


def read_move(game: Game[Any], text: str) -> Move:
    line = parse_line(text)
    if line is None or (verb := _verb(game, line)) not in game.verbs:
        raise Refusal("syntax", "a move can only be replaced by another move")
    return game.verbs[verb].read(line, game.players)


def _verb(game: Game[Any], line: Line) -> str:
    verb = fold(line.verb)
    if verb in game.verbs or verb in _LOG_VERBS:
        return verb
    return Vocabulary("verb", {verb: verb for verb in usages(game)})[line.verb]


def carry_out(match: Match, command: Command) -> str:
    """Returns a sentence on what happened, which may be empty."""
    if isinstance(command, Move):
        return " ".join(match.play([command]))
    change, said = change_for(match, command)
    match.change(change)
    return said


def change_for(match: Match, command: Amendment) -> tuple[Change, str]:
    """And a sentence on it."""
    change: Change
    match command:
        case Undo(seat):
            found = undoing(match, seat)
            change, said = found.change, f"Took back: {found.what}"
        case Redo():
            change, said = match.redoing(), "Restored what was taken back"
        case Restore(mark):
            change, said = match.restoring(mark), "The match is back as it stood"
        case Correction(number, move):
            change = match.correcting(number, move)
            said = f"{'Corrected' if move else 'Removed'} move {number}"
        case SwitchRule(rule, on):
            change = match.switching(rule, on)
            said = f"The house rule “{rule_in_words(fold(rule))}” is {'on' if on else 'off'}"
    return change, said


def _first_word(text: str) -> str:
    return re.split(r"[\s:]", fold(text), maxsplit=1)[0]


def is_amendment(text: str) -> bool:
    return _first_word(text) in _LOG_VERBS


def is_masked(masked_verbs: Collection[str], text: str) -> bool:
    """Whether what is being typed has reached the items of a secret move."""
    return bool(re.search(r":|\s\d", text)) and _first_word(text) in masked_verbs


@dataclass(frozen=True)
class EntryHints:
    """What an entry line needs to know of a game, with no state in it."""

    verbs: tuple[str, ...]
    masked_verbs: tuple[str, ...]
    names: tuple[str, ...]
    words: tuple[str, ...]
    example: str

    @classmethod
    def of(cls, game: Game[Any], state: Any) -> Self:
        example = next((move.usage for move in game.moves if ":" in move.usage), "undo")
        names = tuple(map(protect, game.players))
        return cls(tuple(usages(game)), game.masked_verbs, names, tuple(game.words(state)), example)

    def complete(self, text: str) -> str | None:
        """`text` with its last word finished: a verb, a player, or one of the game's words."""
        if is_masked(self.masked_verbs, text):
            return None
        if ":" in text:
            head, candidates = re.match(r".*[:,]\s*(?:\d+x?\s+)?", text), (*self.words, *self.names)
        else:
            head = re.match(r"\s*\S+\s+", text)
            candidates = self.names if head else self.verbs
        typed = text[head.end() :] if head else text
        longer = (word for word in candidates if typed and word.casefold().startswith(typed.casefold()))
        return next((text + word[len(typed) :] for word in longer), None)
