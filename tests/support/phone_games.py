"""Whole matches by touch alone. Each yields the name of a moment worth a look, and a phone that shows it."""

import re
import time
from functools import partial
from random import Random

from companion.phones.timing import FINGER_DELAY, FINGER_ERROR
from scoring.games.sheet.answers import faces_in
from scoring.games.sheet.demo import made_up_round
from scoring.games.sheet.moves import Score
from scoring.players import Players
from tests.support.matches import enter, new_match

FOUR = ("Ana", "Ben", "Cy", "Di")
PLAYERS = FOUR[:3]
_QUEEN = {"cards": ["Q♠\ufe0e", "Done"]}


def race(winner):
    winner.wait_for_button("live.huge")
    time.sleep(FINGER_DELAY + FINGER_ERROR)  # a finger is placed before its stamp: no false start
    winner.press()


def share(tablet, names):
    tablet.sit(names[0])
    for name in names[1:]:
        tablet.touch("Menu", "Add a player on this device", name)
        tablet.see(name, ".edge")
    return tablet


def wheedle(ana, ben, cy):
    phones = [ana, ben, cy]
    for number, dealer in enumerate(phones):
        yield "dealing", dealer
        dealer.touch("The centre card is turned")
        stopper = phones[number - 1]
        stopper.wait_for_button()
        yield "race", stopper
        if stopper.page.locator("#buzzer.live").count():
            race(stopper)
        dealer.page.wait_for_selector(".question")
        yield "centre", dealer
        dealer.touch("Gold")
        for phone, good, count in ((ana, "Bricks", "5"), (ben, "Grain", "4"), (cy, "Wood", "3")):
            phone.page.wait_for_selector(".held.singled-out")
            phone.page.get_by_role("button", name=good).tap()
            phone.touch(count)
            phone.see(f"{count} cards", ".tile.own")
        yield "hand", ana
        for phone in phones:
            phone.touch("That is my hand", *["Yes, that is all"] if phone is stopper else [])
            yield "handed in", phone


def whale_tale(ana, ben, cy):
    yield "gathering", ana
    for phone in (ana, ben, cy):
        phone.touch("I am ready")
    ben.wait_for_button()
    yield "race", ben
    ben.touch("Fluke")
    ana.button("Lay cards").wait_for()
    yield "fluke", ana
    ana.touch("Lay cards", "Bird", "Bird", "Bird")
    yield "laying", ana
    ana.touch("Done")
    ben.touch("Lay cards", "Blue")
    yield "variants", ben
    ben.touch("L3", "Blue", "R4", "Done")
    cy.see("34")
    yield "areas", cy
    cy.touch("I lay nothing")
    race(cy)
    cy.see("You were first!")  # the button says so only until it re-arms, which is at once in a test
    yield "won", cy
    yield "lost", ben
    offer(cy, "Say which card it was")
    yield "choice", cy
    cy.touch("Blue")
    offer(ana, "Stop and count")
    ana.touch("Yes, count")
    yield "closing", ben
    for phone in (ana, ben, cy):
        phone.touch("My cards are right", "No Orca")


def wheels_vs_doors(ana, ben, cy):
    phones = dict(zip(PLAYERS, (ana, ben, cy), strict=True))
    yield "opening", ana
    while not ana.page.locator(".result").count():
        asked = [(name, each) for name, each in phones.items() if each.page.locator(".question").count()]
        if not asked:
            ana.page.wait_for_timeout(50)
            continue
        name, phone = asked[0]
        question = phone.page.locator(".question").last
        title, options = question.locator("h2").inner_text(), question.locator("button")
        yield title, phone
        wants_last = name == "Ana" and ("chips" in title or "wheels" in title)
        before = phone.text
        (options.last if wants_last else options.first).tap()
        phone.page.wait_for_function("text => document.getElementById('app').innerText !== text", arg=before)


def heap_of_trouble(ana, ben, cy):
    for turn in range(20):
        for phone, cards in ((ana, ["3 coins", "2 coins"]), (ben, ["2 coins"]), (cy, ["1 coin"])):
            phone.touch(*cards)
            if phone is ana:
                yield "bid", ana
            phone.touch("Bid")
            yield "bid in", phone
        ana.see("Touch the card that you pick")
        yield "picking", ana
        ana.page.locator(".card-row").get_by_role("button", name="a country").first.tap()
        ana.type(f"Land {turn}")
        ben.see("Touch the card that you pick")
        ben.page.locator(".card-row").get_by_role("button", name="a country").first.tap()
        ben.type(f"Isle {turn}")
        cy.touch("Take the rest")
        ana.see(f"Turn {turn + 2}")
        offer(ana, "Satisfy a character")
        ana.touch(f"Land {turn}, with Ana")
        ana.page.wait_for_selector(f".result, .content :text('✓ Land {turn}')")
        if ana.page.locator(".result").count():
            return


def answer(phone):
    """Whatever is asked, with the first answer that is offered, until the match is over."""
    sheet = phone.page.locator(".sheet")
    sheet.wait_for()
    while not phone.page.locator(".result").count():
        number = sheet.get_attribute("data-key")
        for place in (".sheet-body :is(.card, .button):enabled:not([aria-label])", ".sheet-foot .primary"):
            if (button := phone.page.locator(f".sheet[data-key='{number}'] {place}").first).count():
                button.tap()
                if not sheet.locator("input, .card").count():
                    break
        phone.page.wait_for_selector(f".sheet:not([data-key='{number}']), .result")


def offer(phone, label):
    """On the page, or behind its button for more."""
    phone.button(label).or_(phone.button("More…")).first.wait_for()
    phone.touch(*[label] if phone.button(label).count() else ["More…", label])


def with_a_ledger(entries, ana, ben, cy):
    """`entries` has, for each player, the keys that they touch in each row."""
    for phone, rows in zip((ana, ben, cy), entries, strict=True):
        for row, keys in rows.items():
            phone.page.get_by_role("button", name=f"{row}:").tap()
            phone.page.wait_for_selector(".sheet")
            yield "asking", phone
            typed = phone.page.locator(".sheet input").count()
            phone.touch(*keys, *["OK"] if typed else [])
            phone.page.wait_for_selector(".sheet", state="detached")
    yield "ledger", ben
    if "cards" in entries[0]:
        ana.see("Round 2", ".titles")
    offer(ana, "Finish the match")
    answer(ana)


def with_a_judge(ana, ben, cy):
    """Ana's phone is the host's."""
    ana.page.wait_for_selector(".offers .primary")
    yield "opening", ana
    for phone in (ana, ben, cy) if ana.button("I am ready").count() else (ana,):
        phone.page.locator(".offers .primary").tap()
    race(ben)
    ana.button("Right").wait_for()
    yield "judging", ana
    ana.touch("Right")
    ana.page.wait_for_selector(".tile:nth-child(2) strong:not(:text-is('0'))")
    offer(ana, "Finish the match")
    answer(ana)


def from_its_file(game, *phones):
    """One round that is made up from the file, with each entry made on its player's own phone."""
    sheet, players = game.sheet, Players(FOUR[: len(phones)])
    yield "opening", phones[1]
    for move in made_up_round(players, game(players).start(), Random(0)):
        phone = phones[move.seat or 0]
        if move.verb == "enter":
            row, _, given = move.answers[0].partition(" = ")
        else:
            row, given = getattr(move, "pile", "cards"), None
        phone.page.get_by_role("button", name=re.compile(f"^{re.escape(row)}:")).tap()
        phone.page.wait_for_selector(".sheet")
        if given is None:
            for face in faces_in(sheet, move.cards):
                phone.page.locator(f".sheet .card[data-key='{face}']").tap()
            yield "picking", phone
            phone.touch("Done")
        elif phone.page.locator(".sheet input").count():
            phone.type(given)
        else:
            phone.touch(given)
        phone.page.wait_for_selector(".sheet", state="detached")
        if not sheet.turns:
            yield f"{row} entered", phone
    host = phones[0]
    if not (sheet.turns or not sheet.questions):
        host.touch("Score the round")
    host.page.wait_for_selector(".result, .titles :text('Round 2')")
    if not host.page.locator(".result").count():
        yield "scored", phones[1]
        offer(host, "Finish the match")
        answer(host)


def totals_when_typed(game, names):
    """Of the round that `from_its_file` plays."""
    match = new_match(game, players=names)
    match.play([*made_up_round(match.game.players, match.state, Random(0)), Score()])
    return (match if match.finished else enter(match, "end")).pad().totals


SCRIPTS = {
    "any-game": partial(with_a_ledger, [{"1": "3+4"}, {"1": "5"}, {"1": "2"}]),
    "hearts": partial(with_a_ledger, [_QUEEN, {"or points": "13"}, {"or points": "0"}]),
    "crazy-eights": partial(with_a_ledger, [_QUEEN, {"cards": ["8♥\ufe0e", "Done"]}, {"cards": ["Done"]}]),
    "oh-hell": partial(with_a_ledger, [{"bid": n, "tricks": n} for n in "100"]),
    "yatzy": partial(with_a_ledger, [{"ones": n} for n in "321"]),
    **dict.fromkeys(("snap", "quiz"), with_a_judge),
    "wheedle": wheedle,
    "whale-tale": whale_tale,
    "wheels-vs-doors": wheels_vs_doors,
    "heap-of-trouble": heap_of_trouble,
}
