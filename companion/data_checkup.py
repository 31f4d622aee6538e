"""For `companion doctor`: where the user's things are kept, and whether they can be read. Changes nothing."""

from companion.home import Home
from companion.store.catalogue import Catalogue
from scoring.refusal import Refusal
from scoring.words import plural


def data_report(home: Home) -> list[str]:
    warnings: list[str] = []
    with Catalogue(home, warnings.append, rehearsal=True) as catalogue:
        try:
            plays = catalogue.check()
            damaged = sum(bool(play.damage) for play in plays)
            state = plural(len(plays), "play") + (f", {damaged} damaged" if damaged else "")
        except Refusal as refusal:
            state = refusal.message
    backups = catalogue.database.backups
    latest = backups.latest()
    lines = [
        f"history: {home.database} ({state})",
        *warnings,
        f"automatic backups: {backups.folder} ({f'the latest is {latest.name}' if latest else 'none yet'})",
        f"decks: {home.decks}",
        f"game files: {home.games}",
        f"settings: {home.config}",
    ]
    return ["Your data", *(f"  {line}" for line in lines)]
