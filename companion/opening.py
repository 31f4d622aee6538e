"""Beginning or reopening a match, the same way for every view."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from companion.decks.shelf import DeckShelf
from companion.home import Home
from companion.seating import MOST_SEATS, SavedTable
from companion.store.sitting import Sitting
from companion.store.store import Store
from companion.table.keeper import begin_sitting
from scoring.game import Game
from scoring.match import Match
from scoring.players import Players
from scoring.refusal import Refusal
from scoring.words import fold, tidy


def new_sitting(
    home: Home,
    game: type[Game[Any]],
    seated: Sequence[str],
    rules: Sequence[str],
    deck: str | None,
    first: int = 0,
) -> Sitting:
    """`seated` has a name for each seat of the table, empty for an empty seat. Seat `first` starts."""
    places = sorted((place for place, name in enumerate(seated) if name), key=lambda place: place < first)
    match = Match(game(Players(seated[place] for place in places), rules))
    if len(seated) > MOST_SEATS:
        raise Refusal("player-count", f"A table has {MOST_SEATS} seats at most")
    return begin_sitting(home, match, DeckShelf(home).choose(game.name, deck), tuple(places))


def rematch(home: Home, last: Sitting) -> Sitting:
    game = last.match.game
    return begin_sitting(
        home, Match(type(game)(game.players, game.rules)), _fresh(home, last).deck, last.places
    )


def reopen(home: Home, store: Store, reference: str | None = None) -> Sitting:
    """A stored match; by default the latest unfinished one."""
    if reference is None:
        if (latest := store.latest(unfinished=True)) is None:
            raise Refusal("no-match", "There is no unfinished match to resume")
        reference = latest.id
    return _fresh(home, store.load(reference))


def remember_players(home: Home, sitting: Sitting) -> None:
    """Only an offer for next time, so it never keeps a match from starting."""
    names = dict(zip(sitting.places, sitting.match.game.players, strict=True))
    seated = tuple(names.get(place, "") for place in range(max(names) + 1))
    with suppress(Refusal):
        SavedTable.load(home).model_copy(update={"last_players": seated}).save(home)


def rename_player(home: Home, store: Store, old: str, new: str, merge: bool) -> None:
    store.rename(old, new, merge)
    table = SavedTable.load(home)
    seated = tuple(tidy(new) if fold(name) == fold(old) else name for name in table.last_players)
    if seated != table.last_players:
        table.model_copy(update={"last_players": seated}).save(home)


def _fresh(home: Home, sitting: Sitting) -> Sitting:
    """A stored deck may have gained stickers since; if it is gone, the match's own copy serves."""
    if sitting.deck.name:
        with suppress(Refusal):
            stored = DeckShelf(home).named(sitting.deck.game, sitting.deck.name)
            sitting.deck = stored if stored.cards or stored.lasting else sitting.deck
    return sitting
