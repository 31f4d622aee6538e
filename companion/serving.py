"""The front end with no screen: it prints the link, and opens the matches that the host asks for."""

import json
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from time import time

from companion.application import Application
from companion.history.store import Store
from companion.phones.addresses import causes
from companion.phones.roster import LAPSES_AFTER, Opener, Roster
from companion.qr_codes import BLACK_ON_WHITE, qr_rows
from scoring.text import Refusal

_WORRY_AFTER = 60.0  # seconds with no phone


def serve_until_stopped(application: Application, as_json: bool, warn: Callable[[str], None]) -> None:
    wishes: SimpleQueue[tuple[Opener, Future[None]]] = SimpleQueue()

    def ask(opener: Opener) -> Future[None]:
        wishes.put((opener, begun := Future[None]()))
        return begun

    try:
        _go_on_with_tonights_match(application, warn)
        phones = application.start_phones()
        phones.watch(lambda: None, ask)
        url, worry_at = "", time() + _WORRY_AFTER
        while True:
            if phones.url != url:
                _announce(url := phones.url, phones.screen_url, as_json)
            if worry_at < time() and not phones.status.visited:
                warn("\n  ".join(["No phone has got through. Perhaps:", *causes(phones.port)]))
                worry_at = float("inf")
            with suppress(Empty):  # in slices, since on Windows an endless wait cannot be interrupted
                _open(application, *wishes.get(timeout=0.5))
            if table := application.table:
                while table.warnings:
                    warn(table.warnings.pop(0))
                if table.ended.done():
                    table.ended.result()
    finally:
        application.stop_phones()
        application.close()
        for warning in application.warnings:
            warn(warning)


def _go_on_with_tonights_match(application: Application, warn: Callable[[str], None]) -> None:
    """After a power cut, what waits on the phones finds its match again."""
    with suppress(Refusal), Store(application.home, warn) as store:
        last = store.find(Roster(application.home).saved.match or None)
        if not last.finished and time() - last.touched / 1e6 < LAPSES_AFTER:
            application.reopen(store, last.id).start()


def _open(application: Application, opener: Opener, begun: Future[None]) -> None:
    try:
        application.open_next(opener).start()
    except Refusal as refusal:
        begun.set_exception(refusal)
    else:
        begun.set_result(None)


def _announce(url: str, screen_url: str, as_json: bool) -> None:
    if as_json:
        lines = [json.dumps({"event": "phones", "url": url, "screen_url": screen_url})]
    else:
        look = BLACK_ON_WHITE if sys.stdout.isatty() else "{}"
        lines = [
            *map(look.format, qr_rows(url)),
            "Scan this with a phone on the same Wi-Fi. The first phone is the host. Ctrl+C stops.",
            f"Phones:     {url}",
            f"Big screen: {screen_url}",
        ]
    print("\n".join(lines), flush=True)
