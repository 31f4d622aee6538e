"""A sticker on the wrong card, printed or NFC."""

import pytest

from companion.dashboard.rehearsal import RehearsalApp
from companion.dashboard.screens.devices import EnrolScreen
from companion.decks.deck import Deck
from companion.decks.enrolment import Enrolment
from companion.decks.mending import mended
from companion.decks.stickers import with_named
from companion.decks.store import DeckStore
from companion.devices.rehearsal import emulated_kit
from scoring.actions import Answers
from scoring.cards import Card
from scoring.games.wheedle.demo import demo_script
from scoring.text import Refusal
from tests.support.dashboard import driving, piloted
from tests.support.in_process import companion
from tests.support.photos import printed_deck

TAGGED = Deck(game="wheedle", name="wheedle", cards=demo_script().deck)
SHEEP, GOLD = ([card.uid for card in TAGGED.cards if card.face == face] for face in ("Sheep", "Gold"))


def faces(deck):
    return {card.uid or card.marker: card.face for card in deck.cards}


def test_two_printed_stickers_that_changed_places_are_mended_in_two_commands(home):
    DeckStore(home).save(deck := printed_deck("wheedle"))
    first = companion("deck", "mend", "wheedle", 15, "gold")
    assert (first.returncode, "59 or 60. Find it, and add its number" in first.stderr) == (1, True)
    assert companion("deck", "mend", "wheedle", 15, "gold", 3).stderr.endswith("on Bricks, not Gold\n")
    assert DeckStore(home).usual("wheedle") == deck
    second = companion("deck", "mend", "wheedle", 15, "gold", 57)
    assert second.stdout == "The deck now has sticker 15 on Gold, and sticker 57 on Sheep.\n"
    assert faces(DeckStore(home).usual("wheedle")) == faces(deck) | {15: "Gold", 57: "Sheep"}


def test_where_a_card_is_the_only_one_of_its_face_the_other_sticker_is_not_asked_for():
    deck = Deck(game="standard", cards=(Card("QS", marker=0), Card("KH", marker=1)))
    assert faces(mended(deck, 0, Card("king of hearts")).deck) == {0: "KH", 1: "QS"}
    with pytest.raises(Refusal, match="companion deck mend"):  # naming one card never renames another
        with_named(deck, 0, Card("KH"))


def test_a_card_keeps_its_tag_when_its_printed_sticker_is_exchanged():
    cards = (Card("QS", marker=0).with_uid("04000001"), Card("KH", marker=1))
    deck = mended(Deck(game="standard", cards=cards), 0, Card("KH")).deck
    assert deck.cards == (Card("QS", "04000001", marker=1), Card("KH", marker=0))
    assert len({card.tag for card in deck.cards}) == 2


def test_a_wrong_digit_is_put_right_though_every_tail_has_its_sticker(home):
    enrolment = Enrolment(DeckStore(home), Deck(game="whale-tale", name="whale-tale"))
    while enrolment.wanted == "Fin L":
        enrolment.add(Card("Fin L1"), f"0400000{len(enrolment.deck.cards)}")
    right = enrolment.ask_right_card("04000000", Answers(["Fin L", "3"]))
    assert enrolment.mend("04000000", *right) == "The deck now has tag 04000000 on Fin L3."


def test_a_sticker_that_the_deck_lacks_is_refused():
    with pytest.raises(Refusal, match="No card of this deck has sticker 7"):
        mended(TAGGED, 7, Card("Gold"))


def enrolling(kit, deck):
    screen = EnrolScreen(DeckStore(kit.home), deck, kit.table().readers)
    return driving(RehearsalApp(kit, screen))


@piloted
async def test_a_tag_on_the_wrong_card_is_mended_by_a_tap_and_a_choice():
    with emulated_kit(is_set_up=True) as kit:
        async with enrolling(kit, TAGGED.without(GOLD[0])) as screen:
            await screen.see("The reader is ready")
            kit.tap(SHEEP[0])
            await screen.see("enrolled already, as Sheep")
            await screen.press("w")
            await screen.type("gold")
            await screen.see("Sheep, 7 of 7")
        assert DeckStore(kit.home).usual("wheedle").find(SHEEP[0]).face == "Gold"


@piloted
async def test_in_a_whole_deck_the_tag_that_it_changed_places_with_is_found_by_tapping():
    with emulated_kit(is_set_up=True) as kit:
        async with enrolling(kit, TAGGED) as screen:
            await screen.see("The reader is ready")
            kit.tap(SHEEP[0])
            await screen.see("enrolled already")
            await screen.press("w")
            await screen.type("gold")
            await screen.see("Tap each Sheep until one shows as Gold")
            kit.tap(SHEEP[1])
            await screen.see("Tap the next")
            kit.tap(GOLD[4])
            await screen.see("The deck is complete")
            after = faces(DeckStore(kit.home).usual("wheedle"))
            await screen.press("u")
        assert after == faces(TAGGED) | {SHEEP[0]: "Gold", GOLD[4]: "Sheep"}
        assert DeckStore(kit.home).usual("wheedle") == TAGGED


@piloted
async def test_the_same_screen_mends_a_printed_sticker():
    with emulated_kit(is_set_up=True) as kit:
        async with enrolling(kit, printed_deck("wheedle")) as screen:
            await screen.press("w")
            for answer in ("15 Sheep", "gold", "sticker 57"):
                await screen.type(answer)
            await screen.see("sticker 15 on Gold, and sticker 57 on Sheep")
