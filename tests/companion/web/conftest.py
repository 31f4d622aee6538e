import pytest

from tests.support.browser import Phone, chromium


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
