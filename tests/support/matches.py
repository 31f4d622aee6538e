"""Matches played by lines of notation."""

import pytest

from companion.history.matches import Result, read_result
from companion.history.packing import decode_entry, encode_entry
from scoring import Refusal
from scoring.games import GAMES, described_game, find_game
from scoring.inputs import Moment
from scoring.match.commands import carry_out, read_command
from scoring.match.log import Played
from scoring.match.match import Match
from scoring.match.record import Record, read_record, write_record
from scoring.players import Players


def new_match(game, *lines, players=("Ana", "Ben", "Cy"), rules=()):
    return enter(Match(find_game(game)(Players(players), rules)), *lines)


def match_of_file(text, *lines, players=("Ana", "Ben", "Cy"), rules=()):
    return enter(Match(described_game("test", text)(Players(players), rules)), *lines)


def match_of_record(text):
    return read_record(text).match


def record_of(match):
    return write_record(Record(match))


def said(match, line):
    """Enters the line, and returns what the table is told."""
    return carry_out(match, read_command(match.game, line))


def enter(match, *lines):
    for line in lines:
        said(match, line)
    return match


def refusal(match, line):
    """The refusal that a line meets, having checked that it changed nothing."""
    state, entries = match.state, list(match.log.entries)
    with pytest.raises(Refusal) as refused:
        enter(match, line)
    assert (match.state, match.log.entries) == (state, entries)
    return refused.value


def as_stored(pad):
    return read_result(Result(pad, []).to_json()).pad


def reloaded(match):
    """Through the text that the history keeps."""
    game = match.opening_game
    return Match(game, [decode_entry(game, encode_entry(entry)) for entry in match.log.entries])


def with_moves(match, moves):
    """The same game and players, with these moves instead."""
    return Match(match.opening_game, map(Played, moves))


def view_of(match):
    return match.game.view(match.state, Moment(), None)


def take_offer(actions, offer_id, answers):
    return next(action for action in actions if action.id == offer_id).take(answers)


def some_games():
    """For what is slow: every game with code of its own, and files that use each part of the format."""
    files = ("hearts", "oh-hell", "yatzy", "snap", "quiz", "cribbage", "spades", "skull-king", "canasta")
    return {name: game for name, game in GAMES.items() if game.game_file is None or name in files}
