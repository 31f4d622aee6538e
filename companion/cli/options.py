"""The options and the ways of printing that the commands share."""

import json
import sys
from contextlib import suppress
from typing import Annotated

from typer import Argument, Option

from scoring.games import GAMES
from scoring.text import Refusal

GameName = Annotated[
    str, Argument(metavar="GAME", help=f"{', '.join(GAMES)}, one of your own, or FILE.toml.")
]
DeckName = Annotated[str | None, Option("--name", "--deck", metavar="NAME", help="The stored deck's name.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Buttons = Annotated[
    list[str] | None, Option("--button", metavar="NAME=SPEC", help="PORT, PORT#2 or plain:PORT[@BAUD].")
]
Readers = Annotated[
    list[str] | None,
    Option(
        "--reader",
        metavar="[NAME=]SPEC",
        help="pn532:PORT, usb:1-2.3, pcsc:READER, lines:PORT[@BAUD][#N] or keyboard.",
    ),
]
Rehearse = Annotated[bool, Option("--rehearse", help="Try it on an emulated kit. Nothing is kept.")]
Speak = Annotated[bool, Option("--speak", help="Say verdicts, prompts and scores aloud.")]
Waits = Annotated[float, Option("--waits", min=0.01, max=10, help="Scale every pause and countdown.")]
Phones = Annotated[bool, Option("--phones", help="Let phones on this network take seats.")]
Listen = Annotated[
    str | None,
    Option(metavar="HOST:PORT", help="Where phones connect; port 0 is any free one."),
]


def warn(text: str) -> None:
    with suppress(OSError):
        print(text, file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def check_rehearsal(rehearse: bool, *devices: list[str] | None) -> None:
    if rehearse and any(devices):
        raise Refusal("bad-device", "--rehearse uses only its emulated kit, so it takes no port or device")


def has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def need_terminal(instead: str = "") -> None:
    if not has_terminal():
        raise Refusal("no-terminal", f"The dashboard needs a terminal{instead and '; '}{instead}")
