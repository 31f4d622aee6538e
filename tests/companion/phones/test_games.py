"""Every game, played to its end by touch alone, on phones of three shapes beside a big screen."""

import os
import re
from functools import partial
from typing import get_args

import pytest

from companion.application import Application
from companion.home import Home
from companion.table.requests import Options, Sender
from scoring.games import GAMES
from scoring.views import Block, Field
from tests.support.browser import PHONE, SIDEWAYS, SMALL, TELEVISION, Phone
from tests.support.matches import some_games
from tests.support.pace import set_countdowns
from tests.support.phone_games import FOUR, PLAYERS, SCRIPTS, from_its_file, totals_when_typed
from tests.support.process import ROOT
from tests.support.tables import open_match

WITH_AXE = SCRIPTS.keys() - {"crazy-eights", "yatzy", "snap"} | {
    "cribbage"
}  # to axe-core, the rest are alike
PLAYED = (
    GAMES if "PICTURES" in os.environ else {**SCRIPTS, **some_games()}
)  # the others are of the same parts
WINNERS = {"whale-tale": "Ben", "hearts": "Cy", "crazy-eights": "Cy", "snap": "Ben", "quiz": "Ben"}  # or Ana


@pytest.fixture(scope="module")
def evening(browser, tmp_path_factory):
    """Everyone sits down once, before the first match. Ana is the first, and so the host."""
    application = Application(
        Home.at(tmp_path_factory.mktemp("home")), Options(waits=0.05, gathers=True), listen="127.0.0.1:0"
    )
    server = application.start_phones()
    shapes = ((PHONE, False), (SMALL, True), (SIDEWAYS, False), (SMALL, False))
    phones = [Phone(browser, server.url, size, dark, media=False) for size, dark in shapes]
    for phone, name in zip(phones, FOUR, strict=True):
        phone.page.get_by_label("Your name").fill(name)
        phone.touch("Join")
        phone.see("You are in!")
    yield application, phones, Phone(browser, server.screen_url, TELEVISION, dark=True)
    application.stop_phones()
    application.close()


@pytest.mark.timeout(300)
@pytest.mark.parametrize("game", PLAYED)
def test_a_game_is_played_to_its_end_with_every_target_in_reach(game, evening, monkeypatch):
    set_countdowns(monkeypatch)
    application, phones, screen = evening
    counts = GAMES[game].player_counts
    names = FOUR[: max(counts[0], min(len(PLAYERS), counts[-1]))]
    phones = phones[: len(names)]
    table = open_match(application, game, names)
    table.start()
    for each in (*phones, screen):
        each.see(GAMES[game].title, ".titles")
        assert each.page.locator(".notice span").all_inner_texts() == []  # of the match before
    seen = set()
    for moment, showing in SCRIPTS.get(game, partial(from_its_file, GAMES[game]))(*phones):
        if moment not in seen:
            seen.add(moment)
            showing.inspect(with_axe=game in WITH_AXE)
            showing.keep_pictures(f"{game} {len(seen)}"), screen.keep_pictures(f"tv {game} {len(seen)}")
    for each in (*phones, screen):
        each.see(f"{WINNERS.get(game, 'Ana')} wins!" if game in SCRIPTS else " win", ".result")
    phones[1].see("Ana is the host, and chooses what comes next.")
    screen.page.get_by_role("img", name="QR code: Scan for BG Stats").wait_for()
    for each in (phones[1], screen):
        each.inspect(with_axe=game == "wheedle")  # every game ends on the same screens
    phones[0].keep_pictures(f"{game} end"), screen.keep_pictures(f"tv {game} end")
    pad = table.subscribe(Sender("the test")).snapshot.pad
    assert pad.finished
    if game not in SCRIPTS:
        assert pad.totals == totals_when_typed(game, names)
    assert [fault for each in (*phones, screen) for fault in each.faults] == []


@pytest.mark.parametrize(("kinds", "module"), [(Block, "blocks.js"), (Field, "fields.js")])
def test_the_page_draws_every_kind(kinds, module):
    drawn = re.findall(
        r'case "([a-z-]+)":', (ROOT / "companion/phones/page" / module).read_text(encoding="utf-8")
    )
    assert sorted(drawn) == sorted(kind.kind for kind in get_args(kinds))
