"""A quiz and a game file's ledger, on phones in real Chromium."""

import pytest

from companion.application import Application
from companion.opening import create_match
from companion.table.options import Options
from scoring.games import GAMES


@pytest.fixture
def table(home):
    """Opens a match with phones on. The phone called Host is made the host, and has no seat."""
    application = Application(home, Options(waits=0.05), listen="127.0.0.1:0")
    phones = application.start_phones()

    def open_match(game, host):
        host.page.get_by_label("Your name").fill("Host")
        host.touch("Join")
        host.see("You are in!")
        phones.make_host("Host")
        application.open(stored := create_match(home, GAMES[game], ("Ana", "Ben", "Cy"), (), None)).start()
        return stored

    yield phones.url, open_match
    application.stop_phones()
    application.close()


def test_a_host_with_no_seat_runs_a_quiz_from_a_phone(table, phone):
    url, open_match = table
    stored = open_match("quiz", host := phone(url))
    ana, ben = (phone(url).sit(name) for name in ("Ana", "Ben"))
    host.touch("Another worth")
    host.type("200")
    ana.wait_for_button()
    ana.press()
    host.see("is Ana right?")
    assert ana.button("Right").count() == 0
    host.touch("Wrong")
    ben.wait_for_button()
    ben.press()
    host.see("is Ben right?")
    host.touch("Right")
    host.see("ask question 2")
    assert stored.pad().totals == (0, 200, 0)


def test_players_give_their_own_cards_and_the_host_anyones(table, phone):
    url, open_match = table
    stored = open_match("crazy-eights", host := phone(url))
    ana = phone(url).sit("Ana")
    ana.touch("cards: +", "8♠\ufe0e", "K♥\ufe0e", "Done")
    host.see("8S KH")
    host.touch("cards: +", "A♦\ufe0e", "Done")
    host.see("AD")
    host.touch("Score the round")
    ana.see("Round 2")
    assert stored.pad().totals == (0, 0, 61)
