"""The `companion` command. Each command imports what it needs, so that all of them start quickly."""

import io
import os
import signal
import sys
from collections.abc import Callable

import typer

from companion.cli import decks, devices, history, playing, records
from companion.cli.common import warn
from scoring.refusal import Refusal, printable

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(playing.dashboard)
_COMMANDS: tuple[Callable[..., object], ...] = (
    *(playing.demo, playing.play, playing.resume, playing.rules, records.replay, records.export),
    *(history.history, history.stats, history.delete, history.rename),
    *(devices.setup, devices.doctor, devices.flash),
)
for command in _COMMANDS:
    app.command()(command)
app.command("import")(records.import_record)
app.add_typer(decks.app, name="deck")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):  # leave through every `finally`, so that devices are released
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    try:
        status = app(prog_name="companion", standalone_mode=False)
    except Refusal as refusal:
        warn(refusal.message)
        status = 1
    except typer.TyperException as misuse:
        warn(f"{printable(misuse.format_message())} See 'companion --help'.")
        status = 1
    except (typer.Abort, KeyboardInterrupt):
        status = 130
    try:
        sys.stdout.flush()
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            warn(f"cannot write the output: {error.strerror}")
            status = 1
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status or 0)
