"""A game's deck, read from the rows of a file."""

from companion.decks.csv_file import read_deck, write_deck
from companion.decks.deck import Deck
from scoring.games import find_game


def empty(game):
    return Deck.of(find_game(game))


def deck_of_rows(game, headings, rows):
    """Each row gets a UID. The deck must survive an export, and the checks on a stored one."""
    lines = (f"04A1B2{number:02X},{row}" for number, row in enumerate(rows))
    deck = read_deck(empty(game), "\n".join([f"uid,{headings}", *lines]))
    assert read_deck(empty(game), write_deck(deck)) == deck == deck.checked()
    return deck
