from queue import SimpleQueue

import pytest

from companion.application import Application
from companion.table.requests import Enter, Export, Options, Sender
from scoring import Refusal
from tests.support.browser import PHONE, Phone, chromium
from tests.support.scripted_phone import scripted_phones
from tests.support.tables import open_match


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def spare_phones(browser):
    """A new one takes a second. To the next test's server, on another port, a used one is a stranger too."""
    return []


@pytest.fixture
def phone(browser, spare_phones):
    """Opens a link on a phone of its own. No page may throw, or break its content security policy."""
    opened = []

    def open_phone(url, size=PHONE, dark=False, media=False):
        if spare_phones and not media:
            (taken := spare_phones.pop()).resize(size)
            taken.page.emulate_media(color_scheme="dark" if dark else "light")
            taken.open(url)
        else:
            taken = Phone(browser, url, size, dark, media)
        opened.append((taken, media))
        return taken

    yield open_phone
    faults = [fault for each, _ in opened for fault in each.faults]
    for each, media in opened:
        if media or faults:
            each.close()
        else:
            each.page.goto("about:blank")
            spare_phones.append(each)
    assert faults == []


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


class Owner:
    """The owner's side of the open match. It reads the table's events in their order."""

    def follow(self, table):
        self._waiting = waiting = SimpleQueue()
        self._subscription = table.subscribe(Sender("the test"))
        self._subscription.listen(lambda batch: [waiting.put(event) for event in batch])

    def expect(self, kind):
        while not isinstance(event := self._waiting.get(timeout=15), kind):
            pass
        return event

    @property
    def pad(self):
        return self._subscription.snapshot.pad

    @property
    def moves(self):
        return self._subscription.submit(Export("record")).result().text.split("format: 2\n")[1].splitlines()

    def enter(self, line):
        reply = self._subscription.submit(Enter(line)).result()
        assert not isinstance(reply, Refusal), reply


@pytest.fixture
def owner():
    return Owner()


@pytest.fixture
def play(application, owner):
    """Opens a match, and returns the phones' link."""

    def open_table(game, players=("Ana", "Ben", "Cy")):
        table = open_match(application, game, players)
        owner.follow(table)
        table.start()
        return application.phones.url

    return open_table
