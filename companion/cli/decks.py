"""`companion deck`: enrol, print, mend, import, export, list and check."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from companion.camera import need_camera
from companion.cli import faces
from companion.cli.options import (
    AsJson,
    DeckName,
    GameName,
    Readers,
    Rehearse,
    check_rehearsal,
    has_terminal,
    need_terminal,
    print_json,
    warn,
)
from companion.decks.csv_file import load_deck_file, write_deck
from companion.decks.deck import Deck
from companion.decks.enrolment import enrol_in_text
from companion.decks.mending import NeedsOther, card_with, mended
from companion.decks.stickers import PAPERS, Label, labels_of, with_stickers
from companion.decks.store import DeckStore
from companion.home import Home
from companion.home.files import about, replacing
from companion.home.seating import SavedTable, devices_from_flags
from companion.home.shelf import Shelf
from scoring import limits
from scoring.cards import Card
from scoring.games import GAMES
from scoring.text import Refusal, Vocabulary, fold, listed, plural, printable, quoted

app = Typer(help="Decks: taught faces, and which sticker is on which card.", rich_markup_mode=None)
DeckFile = Annotated[
    Path, Argument(metavar="FILE", help="CSV with the columns card, and uid or marker.", readable=False)
]
app.add_typer(faces.app)


def _state(deck: Deck) -> str:
    parts = [plural(len(deck.cards), "card")]
    if taught := DeckStore(Home.find()).faces(deck).faces:
        parts.append(plural(len({face.card for face in taught}), "taught face"))
        if deck.is_empty:
            return parts[-1]
    if deck.blanks:
        parts.append(f"{plural(len(deck.blanks), 'printed sticker')} not named yet")
    if missing := Counter(deck.missing()) - Counter(blank.kind for blank in deck.blanks):
        parts.append(f"without a sticker: {listed(f'{count} {kind}' for kind, count in missing.items())}")
    return "; ".join(parts)


def _card_json(card: Card) -> dict[str, object]:
    marker = {} if card.marker is None else {"marker": card.marker}
    return {"uid": card.uid, **marker, "card": card.face, **card.details}


@app.command()
def enrol(game: GameName, name: DeckName = None, reader: Readers = None, rehearse: Rehearse = False) -> int:
    """Tap each card's NFC sticker as it is named. It goes on where it was left."""
    home = Home.find()
    chosen = Shelf(home).find(game)
    if not chosen.box.census:
        raise Refusal("no-cards", f"{chosen.title} has no cards to enrol")
    check_rehearsal(rehearse, reader)
    if rehearse:
        need_terminal()
        from companion.dashboard.rehearsal import rehearse_enrolment

        return rehearse_enrolment(chosen)
    deck = DeckStore(home).named(chosen, name) if name else DeckStore(home).usual(chosen)
    readers = devices_from_flags((), reader or ()) or SavedTable.load(home).readers
    if not has_terminal():
        if not readers:
            raise Refusal(
                "bad-device", "No reader is set up: run 'companion setup', or name one with --reader"
            )

        enrol_in_text(DeckStore(home), deck, readers)
        return 0
    from companion.dashboard.app import run_home
    from companion.dashboard.screens.devices import EnrolScreen

    return run_home(home, first=EnrolScreen(DeckStore(home), deck, readers))


@app.command()
def labels(
    game: GameName,
    file: Annotated[Path, Argument(metavar="FILE.pdf", readable=False)],
    paper: Annotated[str, Option("--paper", metavar="|".join(PAPERS))] = "a4",
    name: DeckName = None,
    only: Annotated[
        list[str] | None, Option("--only", metavar="NUMBER|CARD", help="Print just this again.")
    ] = None,
    cards: Annotated[
        int | None,
        Option("--cards", min=1, max=limits.MARKERS, help="How many the box has, if the rules do not say."),
    ] = None,
) -> None:
    """Make a sheet of printed stickers for the camera. A deck keeps its markers."""
    need_camera()
    from companion.camera.labels import check_replaceable, stickers_pdf

    deck_store, chosen = DeckStore(Home.find()), Shelf(Home.find()).find(game)
    if not chosen.box.census:
        raise Refusal("no-cards", f"{chosen.title} has no cards to put stickers on")
    paper = Vocabulary("paper", {size: size for size in PAPERS})[paper]
    stored = deck_store.named(chosen, name) if name else deck_store.usual(chosen)
    others = deck_store.others(stored)
    deck = with_stickers(stored, others, cards)
    printed = labels_of(deck, only or ())
    title = chosen.title if deck.name == deck.game else f"{chosen.title}, deck {quoted(deck.name)}"
    spelt: list[Label] = []
    with about(file):
        check_replaceable(file)
        with replacing(file) as draft:
            draft.write_bytes(stickers_pdf(title, printed, paper, spelt.append))
    if deck != stored:
        deck_store.save_change(stored, deck)
    if sharing := [quoted(other.name) for other in others if other.markers & (deck.markers - stored.markers)]:
        warn(f"The markers have run out, so some are also on {listed(sharing)}. Keep those cards apart.")
    if spelt:
        warn("No font here has all the letters of these, so go by their numbers:")
        for face in dict.fromkeys(label.face for label in spelt):
            warn(f"  {face}: {listed(str(label.marker) for label in spelt if label.face == face)}")
    print(f"{printable(str(file))} has {plural(len(printed), 'sticker')}. Print it at 100% on label paper.")


@app.command()
def mend(
    game: GameName,
    number: Annotated[int, Argument(metavar="NUMBER", help="The number on the printed sticker.")],
    card: Annotated[str, Argument(metavar="CARD", help="The card that it is really on.")],
    other: Annotated[
        int | None, Argument(metavar="[OTHER]", help="The sticker that it has changed places with.")
    ] = None,
    name: DeckName = None,
) -> None:
    """A printed sticker is on the wrong card. For an NFC sticker, 'deck enrol' does this."""
    deck_store = DeckStore(Home.find())
    deck = deck_store.choose(game, name)
    if not deck.name:
        raise Refusal("unknown-deck", "A deck file is never written to: change its row, or import it first")
    try:
        done = mended(deck, number, Card(card), None if other is None else card_with(deck, other))
    except NeedsOther as refusal:
        raise Refusal(
            refusal.code, f"{refusal.message}. Find it, and add its number to this command"
        ) from None
    deck_store.save(done.deck)
    print(done.said)


@app.command("import")
def import_deck(
    game: GameName,
    file: DeckFile,
    name: DeckName = None,
    overwrite: Annotated[bool, Option("--replace", help="Even if the stored deck has other cards.")] = False,
) -> None:
    """Store a deck file, by default under the file's name."""
    deck_store = DeckStore(Home.find())
    cards = load_deck_file(deck_store.empty(game), file).cards
    stored = deck_store.named(game, name or file.stem)
    if not overwrite and any(card not in cards for card in stored.cards):
        raise Refusal(
            "deck-exists", f"The deck {quoted(stored.name)} has other cards: use --name, or --replace"
        )
    taken = {card.marker for card in cards}
    blanks = tuple(blank for blank in stored.blanks if blank.marker not in taken)
    deck_store.save(deck := replace(stored, cards=cards, blanks=blanks))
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
    deck = named[0] if named else deck_store.choose(game, which or name)
    if not deck.cards:
        raise Refusal("unknown-deck", f"No deck is stored for {deck.game}; 'companion deck enrol' makes one")
    print(write_deck(deck), end="")


@app.command("list")
def list_decks(
    game: Annotated[str | None, Argument(metavar="[GAME]")] = None, as_json: AsJson = False
) -> None:
    """List the stored decks."""
    decks = DeckStore(Home.find()).decks(game)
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
    deck = DeckStore(Home.find()).choose(game, file)
    if as_json:
        cards = [_card_json(card) for card in deck.cards]
        print_json({"cards": cards, "missing": deck.missing()})
    else:
        print(_state(deck))
