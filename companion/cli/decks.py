"""`companion deck`: enrol, import, export, list and check."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from companion.cli.common import AsJson, GameName, Readers, has_terminal, print_json
from companion.decks.csv_file import load_deck_file, write_deck
from companion.decks.deck import Deck
from companion.decks.store import DeckStore
from companion.home import Home
from companion.seating import SavedTable, devices_from_flags
from scoring.games import GAMES, find_game
from scoring.refusal import Refusal, quoted
from scoring.words import fold, listed, plural

app = Typer(help="Decks: which sticker is on which card.", rich_markup_mode=None)
DeckFile = Annotated[
    Path, Argument(metavar="FILE", help="CSV with the columns uid and card.", readable=False)
]
DeckName = Annotated[str | None, Option("--name", "--deck", metavar="NAME", help="The stored deck's name.")]


def _state(deck: Deck) -> str:
    missing = listed(f"{count} {kind}" for kind, count in deck.missing().items())
    return plural(len(deck.cards), "card") + (f"; without a sticker: {missing}" if missing else "")


@app.command()
def enrol(game: GameName, name: DeckName = None, reader: Readers = None) -> int:
    """Tap each card as it is named. It goes on where it was left."""
    home, chosen = Home.find(), find_game(game)
    if not chosen.box.census:
        raise Refusal("no-cards", f"{chosen.title} has no cards to enrol")
    deck = DeckStore(home).named(chosen.name, name) if name else DeckStore(home).usual(chosen.name)
    readers = devices_from_flags((), reader or ()) or SavedTable.load(home).readers
    if not has_terminal():
        if not readers:
            raise Refusal(
                "bad-device", "No reader is set up: run 'companion setup', or name one with --reader"
            )
        from companion.decks.plain_enrolment import enrol_in_text

        enrol_in_text(DeckStore(home), deck, readers)
        return 0
    from companion.dashboard import launch

    return launch.run_enrolment(home, deck, readers)


@app.command("import")
def import_deck(
    game: GameName,
    file: DeckFile,
    name: DeckName = None,
    replace: Annotated[bool, Option("--replace", help="Even if the stored deck has other cards.")] = False,
) -> None:
    """Store a deck file, by default under the file's name."""
    deck_store, game = DeckStore(Home.find()), find_game(game).name
    cards, stored = load_deck_file(game, file).cards, deck_store.named(game, name or file.stem)
    if not replace and any(card not in cards for card in stored.cards):
        raise Refusal(
            "deck-exists", f"The deck {quoted(stored.name)} has other cards: use --name, or --replace"
        )
    deck_store.save(deck := stored.model_copy(update={"cards": cards}))
    print(f"Stored the deck {quoted(deck.name)}: {_state(deck)}")


@app.command()
def export(
    game: Annotated[str, Argument(metavar="GAME|NAME")],
    which: Annotated[str | None, Argument(metavar="[NAME]")] = None,
    name: DeckName = None,
) -> None:
    """Write a stored deck to stdout, as CSV."""
    deck_store = DeckStore(Home.find())
    named = [] if game in GAMES else [deck for deck in deck_store.decks() if fold(deck.name) == fold(game)]
    deck = named[0] if named else deck_store.choose(find_game(game).name, which or name)
    if not deck.cards:
        raise Refusal("unknown-deck", f"No deck is stored for {deck.game}; 'companion deck enrol' makes one")
    print(write_deck(deck), end="")


@app.command("list")
def list_decks(
    game: Annotated[str | None, Argument(metavar="[GAME]")] = None, as_json: AsJson = False
) -> None:
    """List the stored decks."""
    decks = DeckStore(Home.find()).decks(game and find_game(game).name)
    if as_json:
        print_json(
            [{"name": d.name, "game": d.game, "cards": len(d.cards), "missing": d.missing()} for d in decks]
        )
    else:
        print(
            "\n".join(f"{deck.name} ({deck.game}): {_state(deck)}" for deck in decks)
            or "No deck is stored yet."
        )


@app.command()
def check(
    game: GameName, file: Annotated[str | None, Argument(metavar="FILE|NAME")] = None, as_json: AsJson = False
) -> None:
    """Read a deck, and say which cards have no sticker."""
    deck = DeckStore(Home.find()).choose(find_game(game).name, file)
    if as_json:
        cards = [{"uid": card.uid, "card": card.face, **card.details} for card in deck.cards]
        print_json({"cards": cards, "missing": deck.missing()})
    else:
        print(_state(deck))
