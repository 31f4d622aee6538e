"""Opening a match in an application, and a home's devices, for tests that sit at the live table."""

from companion.history.store import Store
from companion.home.seating import seating_from_flags
from companion.new_matches import create_match, reopen
from scoring.games import find_game
from scoring.players import Players

THREE = ("Ana", "Ben", "Cy")


def open_match(application, game, players=THREE, rules=(), deck=None):
    """The table is not started yet."""
    return application.open(create_match(application.home, find_game(game), players, rules, deck))


def loaded_match(home, match_id):
    with Store(home, print) as store:
        return reopen(home, store, match_id)


def reopen_match(application, match_id):
    return application.open(loaded_match(application.home, match_id))


def seated(*readers):
    """What `--reader` flags give an application."""
    return seating_from_flags(Players(THREE), (), readers)
