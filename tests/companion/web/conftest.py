import pytest

from companion.application import Application
from companion.opening import create_match
from companion.table.options import Options
from scoring.games import GAMES
from tests.support.browser import Phone, chromium
from tests.support.scripted_phone import scripted_phones


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def phone(browser):
    """Opens a link on a phone of its own. No page may throw, or break its content security policy."""
    opened = []

    def open_phone(url, *arguments, **options):
        opened.append(Phone(browser, url, *arguments, **options))
        return opened[-1]

    yield open_phone
    for each in opened:
        each.close()
    assert [fault for each in opened for fault in each.faults] == []


@pytest.fixture
def scripted():
    with scripted_phones() as open_phone:
        yield open_phone


@pytest.fixture
def application(home):
    """With phones on, on loopback, and no match yet."""
    application = Application(home, Options(waits=0.05), listen="127.0.0.1:0")
    application.start_phones()
    yield application
    application.stop_phones()
    application.close()


@pytest.fixture
def play(application):
    """Opens a match, and returns the phones' link."""

    def open_match(game, players=("Ana", "Ben", "Cy")):
        application.open(create_match(application.home, GAMES[game], players, (), None)).start()
        return application.phones.url

    return open_match
