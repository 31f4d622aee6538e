"""A match as the rows that are stored, and back."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import astuple, replace
from datetime import UTC, datetime
from functools import reduce
from itertools import accumulate
from sqlite3 import Connection
from typing import Any

from pydantic import BaseModel

from companion.decks.deck import Deck
from companion.history import rows
from companion.history.matches import PastPlay, Proposal, Result, StoredMatch, Waiting, read_result
from companion.history.rows import DECK, GAME_FILE, RESULT, WAITING, PackedMatch
from companion.history.summary import GENERIC_GAME, Summary, microseconds
from companion.home.settings import parse_json
from companion.home.shelf import installed_game
from scoring.cards import Card
from scoring.game import Game
from scoring.games import described_game
from scoring.match.log import (
    Author,
    Corrected,
    Entry,
    Inserted,
    Played,
    Redone,
    Restored,
    RulesSet,
    Toggled,
    Undone,
)
from scoring.match.match import Match, Position
from scoring.moves import Incomplete, Join, Move, PassWin, Points, Race, Tapped
from scoring.pad import Pad
from scoring.players import Players
from scoring.text import Refusal

_NAMES_BEFORE_FORMAT_3 = {"figure": "working", "good": "face", "kind": "face", "card": "face"}


def encode_entry(entry: Entry) -> str:
    data: dict[str, Any]
    match entry:
        case Played(move, follows, given, by):
            data = {"play": _move_data(move), "follows": follows, "given": given, "by": astuple(by)}
        case Corrected(target, replacement, part):
            data = {"correct": target, "with": replacement and _move_data(replacement), "part": part}
        case Inserted(before, moves, replacing, by):
            data = {"insert": list(map(_move_data, moves)), "before": before}
            data |= {"replacing": replacing, "by": astuple(by)}
        case RulesSet(rules, earlier):
            data = {"rules": rules, "before": earlier}
        case Restored(targets):
            data = {"restore": targets}
        case Undone(targets):
            data = {"undo": targets}
        case Toggled(targets):
            data = {"redo": targets}
    return json.dumps(data, separators=(",", ":"))


def decode_entry(game: Game[Any], text: str) -> Entry:
    """Raises ValueError, KeyError or Refusal for an entry that this release does not know."""
    match json.loads(text):
        case {"play": stored, "follows": follows, "given": given} as data:
            move = _move(game, stored)
            return Played(move, follows, given, Author(*data["by"]) if "by" in data else Author.of_line(move))
        case {"correct": target, "with": move} as data:
            return Corrected(target, move and _move(game, move), data.get("part", 0))
        case {"insert": moves, "before": before} as data:
            replacing = tuple((target, part) for target, part in data.get("replacing", ()))
            inserted = tuple(_move(game, move) for move in moves)
            return Inserted(before, inserted, replacing, Author(*data.get("by", ())))
        case {"rules": rules, "before": earlier}:
            return RulesSet(game.known_rules(rules), game.known_rules(earlier))
        case {"restore": targets}:
            return Restored(tuple(targets))
        case {"undo": targets}:
            return Undone(tuple(targets))
        case {"redo": targets}:
            return Redone(tuple(targets))
    raise ValueError(text)


def _move_data(move: Move) -> dict[str, Any]:
    return {"verb": move.verb, **move.model_dump(mode="json")}


def _move(game: Game[Any], data: dict[str, Any]) -> Move:
    verb = data.pop("verb")
    kind = game.verbs[verb]
    if issubclass(kind, Points | Tapped):
        data = {_NAMES_BEFORE_FORMAT_3.get(name, name): value for name, value in data.items()}
    return kind.model_validate_json(json.dumps(game.stored_fields(verb, data)))


def pack(stored: StoredMatch, pad: Pad) -> PackedMatch:
    parts = {DECK: stored.deck.to_json()}
    if stored.match.game.game_file is not None:
        parts[GAME_FILE] = stored.match.game.game_file
    if pad.finished:
        parts[RESULT] = Result(pad, stored.progress()).to_json()
    if stored.waiting != Waiting():
        parts[WAITING] = _waiting_text(stored.waiting)
    log = [encode_entry(entry) for entry in stored.match.log.entries]
    return PackedMatch(_with_races(stored.summary(pad), stored.match), log, parts)


def write_match(db: Connection, stored: StoredMatch, pad: Pad) -> int:
    """Append what is new; a match that this file lacks, or has in part, is written whole."""
    old, entries = rows.by_id(db, stored.id), stored.match.log.entries
    if old and stored.match.outdated:
        return old.number
    in_step = old is not None and old.entries == stored.stored_entries and not old.damage
    if old and in_step and old.entries == len(entries):
        return old.number
    # The clock may have been put back since the match began, or since another was played.
    now = datetime.now(UTC)
    stored.ended = (stored.ended or max(now, stored.started)) if pad.finished else None
    touched = max(microseconds(now), rows.last_touched(db) + 1)
    number = old.number if old else rows.next_number(db)
    if old is None or not in_step:
        packed = pack(stored, pad)
        summary = replace(packed.summary, number=number, touched=touched)
        rows.write_packed(db, replace(packed, summary=summary))
        return number
    summary = replace(_continuing(old, stored.summary(pad)), touched=touched)
    rows.append_log(db, number, old.entries, map(encode_entry, entries[old.entries :]))
    rows.update_summary(db, _with_races(summary, stored.match) if pad.finished else summary)
    if pad.finished:
        rows.write_part(db, number, RESULT, Result(pad, stored.progress()).to_json())
    elif old.finished:
        rows.delete_part(db, number, RESULT)
    return number


def write_deck(db: Connection, number: int, stored: StoredMatch) -> None:
    rows.write_part(db, number, DECK, stored.deck.to_json())


def write_description(db: Connection, number: int, stored: StoredMatch) -> None:
    if old := rows.by_number(db, number):
        rows.update_summary(db, replace(old, location=stored.location, comment=stored.note))


def write_waiting(db: Connection, number: int, stored: StoredMatch) -> None:
    rows.write_part(db, number, WAITING, _waiting_text(stored.waiting))


class _StoredWaiting(BaseModel, defer_build=True):
    taps: dict[int, tuple[Card, ...]]
    proposals: tuple[tuple[str, str], ...]


def _waiting_text(waiting: Waiting) -> str:
    proposals = tuple((each.what, encode_entry(each.change)) for each in waiting.proposals)
    return _StoredWaiting(taps=dict(waiting.taps), proposals=proposals).model_dump_json()


def _read_waiting(game: Game[Any], text: str | None) -> Waiting:
    if text is None:
        return Waiting()
    stored = _StoredWaiting.model_validate_json(text)
    changes = ((what, decode_entry(game, entry)) for what, entry in stored.proposals)
    return Waiting(
        stored.taps, tuple(Proposal(what, each) for what, each in changes if isinstance(each, Inserted))
    )


def write_races(db: Connection, number: int, match: Match) -> None:
    """This reads the whole log, so it is done when a match ends or is left, not at every move."""
    old = rows.by_number(db, number)
    if old and not match.outdated and (summary := _with_races(old, match)) != old:
        rows.update_summary(db, summary)


def _continuing(old: Summary, new: Summary) -> Summary:
    """The stored names stand, since another companion may have renamed a player meanwhile."""
    seats = [
        replace(seat, name=was.name, races_won=was.races_won, photo_finishes=was.photo_finishes)
        for was, seat in zip(old.seats, new.seats, strict=False)
    ]
    return replace(new, number=old.number, seats=(*seats, *new.seats[len(seats) :]))


def _with_races(summary: Summary, match: Match) -> Summary:
    races: list[tuple[int, str]] = []
    for move in (step.move for step in match.steps):
        if isinstance(move, Race):
            races.append((move.seat, move.finish))
        elif isinstance(move, PassWin) and races:
            races[-1] = (move.seat, races[-1][1])
    won = Counter(seat for seat, _ in races)
    close = Counter(seat for seat, finish in races if finish in {"photo finish", "lot"})
    seats = (
        replace(seat, races_won=won[index], photo_finishes=close[index])
        for index, seat in enumerate(summary.seats)
    )
    return replace(summary, seats=tuple(seats))


# What an entry can raise that format 1 let change unnoticed, or that a later release wrote.
_UNREADABLE = (Refusal, ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError)


def unpack(packed: PackedMatch) -> PastPlay:
    """Never refuses: what cannot be replayed is shown by its kept result."""
    summary = packed.summary
    if summary.source:
        return _result_alone(packed, f"it came from {summary.source} with no moves")
    try:
        game = _game(packed)
    except Refusal as refusal:
        return _result_alone(packed, _damage(summary) or f"its game cannot be opened ({refusal.message})")
    try:
        stored = _replayed(packed, game)
        stored.record()  # a move that cannot be written would fail later, on the screen
        return PastPlay(summary, stored.pad(), stored, stored.match.outdated)
    except _UNREADABLE:
        return _result_alone(packed, "it is damaged, and its moves make no sense")


def _game(packed: PackedMatch) -> Game[Any]:
    summary = packed.summary
    text = packed.parts.get(GAME_FILE)
    game = installed_game(summary.game) if text is None else described_game(summary.game, text, is_kept=True)
    return game(Players(seat.name for seat in summary.seats if not seat.joined), summary.rules)


def _result_alone(packed: PackedMatch, why: str) -> PastPlay:
    result = Result.of(packed.summary, packed.parts.get(RESULT))
    return PastPlay(packed.summary, result.pad, None, why, tuple(result.progress))


def _damage(summary: Summary) -> str | None:
    return f"it is damaged, and has lost {summary.damage}" if summary.damage else None


def _replayed(packed: PackedMatch, game: Game[Any]) -> StoredMatch:
    summary = packed.summary
    entries: list[Entry] = []
    unknown = None
    for text in packed.log:
        try:
            entries.append(decode_entry(game, text))
        except _UNREADABLE:
            unknown = f"entry {len(entries) + 1} of its log is damaged, or is from a newer release"
            break
    match = _with_names(_with_blanks_written(game, entries), summary.players)
    match.outdated = _damage(summary) or unknown or match.outdated
    deck = Deck.of(type(game))
    with suppress(KeyError, Refusal):  # moves hold faces, so a match is whole without its deck
        deck = parse_json(packed.parts[DECK], Deck).fitted_to(deck)
    title = summary.title if summary.game == GENERIC_GAME else summary.comment
    return StoredMatch(
        match,
        deck,
        tuple(seat.place for seat in summary.seats),
        summary.id,
        summary.started,
        summary.ended,
        _kept_result(packed, match),
        len(match.log.entries),
        "" if title == game.title else title,
        _read_waiting(game, packed.parts.get(WAITING)),
        summary.location,
        summary.comment,
        summary.game_path,
    )


def _with_blanks_written(game: Game[Any], entries: list[Entry]) -> Match:
    """Before format 3 a blank could earn points as a 0. Each such 0 is written into the log, where it was."""
    if not (match := Match(game, entries)).outdated:
        return match
    zeros: dict[int, tuple[Move, ...]] = {}
    position = match.positions[0]
    with suppress(Refusal):
        for step in match.steps:
            try:
                position = position.after(step.move)
            except Incomplete as blanks:
                zeros[step.id] = blanks.zeros
                position = reduce(Position.after, (*blanks.zeros, step.move), position)
    moved = list(accumulate(1 + len(zeros.get(index, ())) for index in range(len(entries))))

    def renumbered(entry: Entry) -> Entry:
        match entry:
            case Corrected(target):
                return replace(entry, target=moved[target] - 1)
            case Inserted(before):
                return replace(entry, before=moved[before] - 1)
            case Toggled(targets):
                return replace(entry, targets=tuple(moved[target] - 1 for target in targets))
        return entry

    migrated: list[Entry] = []
    for index, entry in enumerate(entries):
        migrated += [*(Played(move, given=True) for move in zeros.get(index, ())), renumbered(entry)]
    return Match(game, migrated) if zeros else match


def _with_names(match: Match, names: tuple[str, ...]) -> Match:
    """A newcomer's name is in the log, which renaming leaves alone."""
    renamed = {old: new for old, new in zip(match.game.players, names, strict=False) if old != new}

    def entry_with_name(entry: Entry) -> Entry:
        if isinstance(entry, Played) and isinstance(entry.move, Join) and entry.move.name in renamed:
            return replace(entry, move=entry.move.replaced(name=renamed[entry.move.name]))
        return entry

    return Match(match.opening_game, map(entry_with_name, match.log.entries)) if renamed else match


def _kept_result(packed: PackedMatch, match: Match) -> Result | None:
    """None where scoring the log anew is as good or better."""
    summary, text = packed.summary, packed.parts.get(RESULT)
    if not summary.finished and not match.outdated:
        return None
    if not match.outdated:
        as_stored = read_result(text) if text else None
        if as_stored is None and match.pad().totals == summary.totals:
            return None
        # Scoring anew mends the labels of a renamed player too, but it must not change the result.
        renamed = as_stored and tuple(player.name for player in as_stored.pad.players) != summary.players
        if renamed and (match.pad().totals, list(match.pad().winners)) == (summary.totals, summary.winners):
            return None
    return replace(Result.of(summary, text), entries=len(match.log.entries))
