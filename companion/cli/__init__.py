"""The `companion` command."""

import io
import os
import signal
import sys
from importlib import import_module

import typer

from companion.cli.options import Listen, Phones, Speak, Waits, need_terminal, warn
from companion.home import Home
from scoring.text import Refusal, printable

# By module, each command and its function. Only the command that is given gets imported and built.
_COMMANDS = {
    "play": {name: name for name in ("demo", "play", "serve", "resume", "rules")},
    "history": {
        name: name for name in ("history", "stats", "replay", "export", "backup", "delete", "rename")
    },
    "importing": {"import": "import_files"},
    "devices": {name: name for name in ("setup", "doctor", "flash")},
    "games": {"games": "app"},
    "decks": {"deck": "app"},
}


def _dashboard(
    context: typer.Context,
    speak: Speak = False,
    waits: Waits = 1.0,
    phones: Phones = False,
    listen: Listen = None,
) -> int:
    """A referee and score pad for card games. With no command, the dashboard opens."""
    if context.invoked_subcommand:
        given = {"speak": speak, "waits": waits, "phones": phones, "listen": listen}
        context.default_map = {context.invoked_subcommand: given}
        return 0
    need_terminal("try 'companion demo' or 'companion --help'")
    from companion.dashboard.app import run_home

    return run_home(Home.find(), waits, speak, phones=phones, listen=listen)


def _build(arguments: list[str]) -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(_dashboard)
    known = [(module, *command) for module, commands in _COMMANDS.items() for command in commands.items()]
    given = [command for command in known if command[1] in arguments[:1]]
    for module, name, attribute in (given or known) if arguments else ():
        command = getattr(import_module(f"{__name__}.{module}"), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):  # leave through every `finally`, so that devices are released
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    try:
        status = _build(sys.argv[1:])(prog_name="companion", standalone_mode=False)
    except Refusal as refusal:
        warn(refusal.message)
        status = 1
    except typer.TyperException as misuse:
        warn(f"{printable(misuse.format_message())} See 'companion --help'.")
        status = 1
    except (typer.Abort, KeyboardInterrupt):
        status = 130
    except OSError as error:
        # Files are opened under `about`, which names them, so an error with no name is the output's.
        if error.filename is None:
            status = _give_up_output(error)
        else:
            warn(printable(f"{error.filename}: {error.strerror}"))
            status = 1
    try:
        sys.stdout.flush()
    except OSError as error:
        status = _give_up_output(error) or status
    sys.exit(status or 0)


def _give_up_output(error: OSError) -> int:
    """Returns the exit status. A reader that hangs up has had all that it wants."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if isinstance(error, BrokenPipeError):
        return 0
    warn(f"cannot write the output: {error.strerror}")
    return 1
