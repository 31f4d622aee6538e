"""Virtual devices for a script's players, and a headless `companion` on them."""

from contextlib import contextmanager

from companion.demo import EmulatedDevices, ScriptPlayer
from scoring.games import GAMES
from scoring.notation import write_items
from tests.support.deck_files import empty
from tests.support.process import Headless


def emulated_devices(folder, game):
    """A board and a reader for each player of the game's demo."""
    return EmulatedDevices(folder, empty(game), GAMES[game].demo())


@contextmanager
def emulated_process(folder, game, script, waits=0.1, leisure=0.0, **options):
    """Yields the process, a player for the script, and the devices."""
    with EmulatedDevices(folder, empty(game), script) as emulated:
        flags = [
            f"--players={write_items(script.players)}",
            f"--deck={emulated.deck_file}",
            *(f"--button={flag}" for flag in emulated.button_flags),
            *(f"--reader={flag}" for flag in emulated.reader_flags),
        ]
        with Headless("play", game, *flags, "--all-events", f"--waits={waits}", **options) as table:
            player = ScriptPlayer(emulated, table.send, waits, leisure)
            table.listen(player.hear)
            yield table, player, emulated
