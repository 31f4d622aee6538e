"""Beginning or reopening a match, the same way for every view."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from companion.decks.store import DeckStore
from companion.home import Home
from companion.seating import MOST_SEATS, SavedTable
from companion.store.store import Store
from companion.store.stored_match import StoredMatch
from companion.table.writer import begin_match
from scoring.game import Game
from scoring.match import Match
from scoring.players import Players
from scoring.refusal import Refusal


def create_match(
    home: Home,
    game: type[Game[Any]],
    seated: Sequence[str],
    rules: Sequence[str],
    deck: str | None,
    first: int = 0,
) -> StoredMatch:
    """`seated` has a name for each seat of the table, empty for an empty seat. Seat `first` starts."""
    places = sorted((place for place, name in enumerate(seated) if name), key=lambda place: place < first)
    match = Match(game(Players(seated[place] for place in places), rules))
    if len(seated) > MOST_SEATS:
        raise Refusal("player-count", f"A table has {MOST_SEATS} seats at most")
    return begin_match(home, match, DeckStore(home).choose(game.name, deck), tuple(places))


def rematch(home: Home, last: StoredMatch) -> StoredMatch:
    game, places = last.match.game, last.all_places()
    match = Match(game.with_players(Players(game.players[seat] for seat in game.players.present)))
    if len(match.game.players) not in game.player_counts:
        raise Refusal("player-count", f"Too few are left for another match of {game.title}")
    return begin_match(
        home, match, _fresh(home, last).deck, tuple(places[seat] for seat in game.players.present)
    )


def reopen(home: Home, store: Store, reference: str | None = None) -> StoredMatch:
    """A stored match; by default the latest unfinished one."""
    if reference is None:
        if (latest := store.latest(unfinished=True)) is None:
            raise Refusal("no-match", "There is no unfinished match to resume")
        reference = latest.id
    return _fresh(home, store.load(reference))


def remember_players(home: Home, stored: StoredMatch) -> None:
    """Only an offer for next time, so it never keeps a match from starting."""
    names = dict(zip(stored.all_places(), stored.match.game.players, strict=True))
    seated = tuple(names.get(place, "") for place in range(max(names) + 1))
    with suppress(Refusal):
        SavedTable.load(home).model_copy(update={"last_players": seated}).save(home)


def _fresh(home: Home, stored: StoredMatch) -> StoredMatch:
    """A stored deck may have gained stickers since; if it is gone, the match's own copy serves."""
    if stored.deck.name:
        with suppress(Refusal):
            deck = DeckStore(home).named(stored.deck.game, stored.deck.name)
            stored.deck = deck if deck.lasting or not deck.is_empty else stored.deck
    return stored
