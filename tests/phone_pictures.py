"""For `make screenshots`: the page in Chromium, at moments of the matches that the tests play."""

import base64
import os
import tempfile
import time
from contextlib import contextmanager

from tests.support import phone_games
from tests.support.browser import TABLET, TELEVISION, Phone, chromium, phone_table, serving
from tests.support.first_evening import first_evening
from tests.support.photos import GOODS, hand_of, laid_out
from tests.support.process import ROOT

PICTURES = ROOT / "docs" / "pictures"
_TALL = (360, 720)
_FRAME = "margin:10px;border:9px solid #2b3038;border-radius:26px"


@contextmanager
def match(game, players="Ana,Ben,Cy"):
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "COMPANION_HOME": home}
        with phone_table(game, players, "--waits=0.7", env=environment) as opened:
            yield opened


def picture(phone):
    phone.page.wait_for_timeout(300)
    return phone.page.screenshot(animations="disabled")


def save(browser, name, pictures):
    """Side by side, each in a frame."""
    sources = (f"data:image/png;base64,{base64.b64encode(each).decode()}" for each in pictures)
    images = "".join(f'<img style="{_FRAME}" src="{source}">' for source in sources)
    page = browser.new_page()
    page.set_content(f'<div style="display:flex;width:max-content">{images}</div>')
    page.locator("div").screenshot(path=PICTURES / f"{name}.png", omit_background=True)
    page.close()


def wheedle(browser):
    with match("wheedle") as (_, links):
        phones = [Phone(browser, links["url"], _TALL, dark=name == "Cy") for name in phone_games.PLAYERS]
        phones[0].button("Ana").wait_for()
        taken = {"lobby": picture(phones[0])}
        for phone, name in zip(phones, phone_games.PLAYERS, strict=True):
            phone.sit(name)
        for moment, showing in phone_games.wheedle(*phones):
            if moment == "race" and "won" not in taken:
                time.sleep(1)  # the dealer's button rests a moment
                phone_games.race(showing)
                showing.wait_for_button("won")
                taken["won"] = picture(showing)
            elif moment == "hand":
                taken.setdefault("hand", picture(showing))
        screen = Phone(browser, links["screen_url"], TELEVISION, dark=True)
        screen.page.wait_for_selector(".code")
        save(browser, "phones-screen", [picture(screen)])
        for each in (*phones, screen):
            each.close()
    return [taken[moment] for moment in ("lobby", "won", "hand")]


def secret_bid(browser):
    with match("heap-of-trouble") as (_, links):
        cy = Phone(browser, links["url"], _TALL, dark=True).sit("Cy")
        cy.touch("3 coins", "1 coin")
        return picture(cy)


def tablet(browser):
    with match("whale-tale", "Ana,Ben,Cy,Di") as (_, links):
        middle = phone_games.share(Phone(browser, links["url"], TABLET), ("Ana", "Ben", "Cy", "Di"))
        save(browser, "phones-tablet", [picture(middle)])


def tonight(browser):
    with tempfile.TemporaryDirectory() as home, serving(env={**os.environ, "COMPANION_HOME": home}) as links:
        phones = [Phone(browser, links["url"], _TALL) for _ in range(2)]
        taken = {moment: picture(showing) for moment, showing in first_evening(*phones)}
    save(browser, "tonight-start", [taken[moment] for moment in ("name", "host", "players")])
    save(browser, "tonight-play", [taken[moment] for moment in ("cards", "round", "end")])


def photographs(browser):
    """The cards are made up, and the photographs composed."""
    hand = ["Gold", "Sheep", "Gold", "Fish", "Gold", "Sheep", "Wood"]
    with match("wheedle") as (table, links):
        ana = Phone(browser, links["url"], _TALL).sit("Ana")
        ana.touch("Menu", "Teach the cards")
        taken = [picture(ana)]
        ana.photograph("Photograph these", laid_out(GOODS.values()))
        ana.see("Is every name right?")
        taken.append(picture(ana))
        ana.touch("Yes, learn them")
        ana.see("9 learnt")
        ana.touch("Close")
        table.enter("stop Ben")
        table.enter("centre: Bricks")
        ana.photograph("Photograph your hand", hand_of(GOODS, hand))
        ana.see("7 cards. Is that all?")
        save(browser, "photographs", [*taken, picture(ana)])


if __name__ == "__main__":
    with chromium() as browser:
        tonight(browser)
        photographs(browser)
        tablet(browser)
        save(browser, "phones", [*wheedle(browser), secret_bid(browser)])
