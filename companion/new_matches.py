"""A match that is ready to be opened: a new one, a rematch, or a stored one."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from typing import Any

from companion.decks.deck import Deck
from companion.decks.store import DeckStore
from companion.history.matches import StoredMatch
from companion.history.store import Store
from companion.history.summary import GENERIC_GAME, Summary, Title, earlier_titles, key_of
from companion.home import Home
from companion.home.seating import SavedTable
from companion.home.shelf import Shelf, read_game_file
from companion.table.writer import begin_match
from scoring import limits
from scoring.game import Game
from scoring.games import GAMES
from scoring.match.commands import read_move
from scoring.match.match import Match
from scoring.match.record import checked_title
from scoring.players import Players
from scoring.text import Refusal, fold


def create_match(
    home: Home,
    game: type[Game[Any]],
    seated: Sequence[str],
    rules: Sequence[str],
    deck: str | None,
    first: int = 0,
    title: str = "",
    play_to: int = 0,
) -> StoredMatch:
    """`seated` has a name for each seat of the table, empty for an empty seat. Seat `first` starts."""
    places = sorted((place for place, name in enumerate(seated) if name), key=lambda place: place < first)
    match = Match(game(Players(seated[place] for place in places), rules))
    if len(seated) > limits.PLAYERS:
        raise Refusal("player-count", f"A table has {limits.PLAYERS} seats at most")
    if play_to:
        if "play-to" not in match.game.verbs:
            raise Refusal("bad-number", f"{game.title} ends by its own rules, and not at a score of yours")
        match.play([read_move(match.game, f"play-to: {play_to}")], given=True)
    stored = begin_match(home, match, DeckStore(home).choose(game, deck), tuple(places))
    return replace(stored, title=checked_title(title))


def seated_as_before(home: Home, players: Sequence[str]) -> list[str]:
    """Last time's players keep their places, and so their buttons, if they sit in the same order."""
    table = SavedTable.load(home)
    places = {fold(name): place for place, name in enumerate(table.last_players) if name}
    seated: list[str] = []
    for name in players:
        gap = places.get(fold(name), 0) - len(seated)
        seated += [*[""] * max(0, gap), name]
    return seated if len(seated) <= limits.PLAYERS else list(players)


def earlier_title(home: Home, game: type[Game[Any]], title: str) -> Title | None:
    """As it was spelt and played last time. A history that cannot be read keeps no match from starting."""
    if game.name == GENERIC_GAME:
        with suppress(Refusal), Store(home, lambda _: None) as store:
            return earlier_titles(store.history()).get(key_of(checked_title(title)))
    return None


def rematch(home: Home, last: StoredMatch) -> StoredMatch:
    game, places = last.match.game, last.all_places()
    if len(game.players.present) not in game.player_counts:
        raise Refusal("player-count", f"Too few are left for another match of {game.title}")
    today = _as_it_is_now(home, last)
    rules = [rule for rule in game.rules if rule in today.offered_rules()]
    match = Match(today(Players(game.players[seat] for seat in game.players.present), rules))
    for move in game.rematch_moves(last.match.state):
        match.play([move], given=True)
    deck = _fresh(home, last).deck.fitted_to(Deck.of(today))
    stored = begin_match(home, match, deck, tuple(places[seat] for seat in game.players.present))
    title = last.title if game.name == GENERIC_GAME else ""
    return replace(stored, title=title, location=last.location, game_path=last.game_path)


def _as_it_is_now(home: Home, last: StoredMatch) -> type[Game[Any]]:
    """Its file may have been mended since. A broken one is refused; for one that is gone, the copy serves."""
    kept = type(last.match.game)
    if kept.game_file is None:
        return kept
    if last.game_path:
        path = Path(last.game_path)
        return read_game_file(path) if os.path.isfile(path) else kept
    shelf = Shelf(home)
    return shelf.find(kept.name) if kept.name in GAMES or shelf.path_for(kept.name).exists() else kept


def latest_unfinished(store: Store) -> Summary | None:
    """Earlier releases also stored the matches in which nothing was entered. Secret taps are no entries."""
    if (latest := store.latest(unfinished=True)) is None or latest.entries:
        return latest
    if (stored := store.view(latest.id).stored) and stored.is_played:
        return latest
    open_ones = (play for play in store.history() if not (play.finished or play.source or play.damage))
    return max((play for play in open_ones if play.entries), key=attrgetter("touched"), default=None)


def reopen(home: Home, store: Store, reference: str | None = None) -> StoredMatch:
    """A stored match; by default the latest unfinished one."""
    if reference is None:
        if (latest := latest_unfinished(store)) is None:
            raise Refusal("no-match", "There is no unfinished match to resume")
        reference = latest.id
    return _fresh(home, store.load(reference))


def remember_players(home: Home, stored: StoredMatch) -> None:
    """Only an offer for next time, so it never keeps a match from starting."""
    names = dict(zip(stored.all_places(), stored.match.game.players, strict=True))
    seated = tuple(names.get(place, "") for place in range(max(names) + 1))
    with suppress(Refusal):
        replace(SavedTable.load(home), last_players=seated).save(home)


def _fresh(home: Home, stored: StoredMatch) -> StoredMatch:
    """A stored deck may have gained stickers since; if it is gone, the match's own copy serves."""
    if stored.deck.name:
        with suppress(Refusal):
            deck = DeckStore(home).named(type(stored.match.game), stored.deck.name)
            stored.deck = deck if deck.lasting or not deck.is_empty else stored.deck
    return stored
