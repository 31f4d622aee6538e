"""A sticker on the wrong card, printed or NFC."""

from scoring.cards import Card
from scoring.games import GAMES
from tests.support.commands import printed, refused
from tests.support.dashboard import piloted
from tests.support.in_process import companion
from tests.support.photos import printed_deck
from tests.support.rehearsal import enrolling
from tests.support.saved import save_deck, saved_deck

TAGGED = GAMES["wheedle"].demo().deck
SHEEP, GOLD = ([card.uid for card in TAGGED if card.face == face] for face in ("Sheep", "Gold"))


def faces(cards):
    return {card.uid or card.marker: card.face for card in cards}


def test_two_printed_stickers_that_changed_places_are_mended_in_two_commands(home):
    save_deck(home, "wheedle", cards := printed_deck("wheedle").cards)
    first = companion("deck", "mend", "wheedle", 15, "gold")
    assert (first.returncode, "59 or 60. Find it, and add its number" in first.stderr) == (1, True)
    assert companion("deck", "mend", "wheedle", 15, "gold", 3).stderr.endswith("on Bricks, not Gold\n")
    assert saved_deck(home, "wheedle").cards == cards
    second = companion("deck", "mend", "wheedle", 15, "gold", 57)
    assert second.stdout == "The deck now has sticker 15 on Gold, and sticker 57 on Sheep.\n"
    assert saved_deck(home, "wheedle").faces == faces(cards) | {15: "Gold", 57: "Sheep"}


def test_where_a_card_is_the_only_one_of_its_face_the_other_sticker_is_not_asked_for(home):
    save_deck(home, "standard", [Card("QS", marker=0), Card("KH", marker=1)])
    naming = companion("play", "hearts", "--players=A,B,C", "--headless", stdin="sticker 0: KH")
    assert "companion deck mend" in naming.stdout  # naming one card never renames another
    printed("deck", "mend", "hearts", 0, "king of hearts")
    assert saved_deck(home, "standard").faces == {0: "KH", 1: "QS"}


def test_a_card_keeps_its_tag_when_its_printed_sticker_is_exchanged(home):
    save_deck(home, "standard", [Card("QS", marker=0).with_uid("04000001"), Card("KH", marker=1)])
    printed("deck", "mend", "hearts", 0, "KH")
    cards = saved_deck(home, "standard").cards
    assert cards == (Card("QS", "04000001", marker=1), Card("KH", marker=0))
    assert len({card.tag for card in cards}) == 2


def test_a_sticker_that_the_deck_lacks_is_refused(home):
    save_deck(home, "wheedle", TAGGED)
    assert "No card of this deck has sticker 7" in refused("deck", "mend", "wheedle", 7, "Gold")


@piloted
async def test_a_tag_on_the_wrong_card_is_mended_by_a_tap_and_a_choice():
    async with enrolling("wheedle", [card for card in TAGGED if card.uid != GOLD[0]]) as (kit, screen):
        await screen.see("The reader is ready")
        kit.tap(SHEEP[0])
        await screen.see("enrolled already, as Sheep")
        await screen.press("w")
        await screen.type("gold")
        await screen.see("Sheep, 7 of 7")
        assert saved_deck(kit.home, "wheedle").faces[SHEEP[0]] == "Gold"


@piloted
async def test_in_a_whole_deck_the_tag_that_it_changed_places_with_is_found_by_tapping():
    async with enrolling("wheedle", TAGGED) as (kit, screen):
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
        after = saved_deck(kit.home, "wheedle").faces
        await screen.press("u")
        assert after == faces(TAGGED) | {SHEEP[0]: "Gold", GOLD[4]: "Sheep"}
        assert saved_deck(kit.home, "wheedle").cards == TAGGED


@piloted
async def test_the_same_screen_mends_a_printed_sticker():
    async with enrolling("wheedle", printed_deck("wheedle").cards) as (_, screen):
        await screen.press("w")
        for answer in ("15 Sheep", "gold", "sticker 57"):
            await screen.type(answer)
        await screen.see("sticker 15 on Gold, and sticker 57 on Sheep")
