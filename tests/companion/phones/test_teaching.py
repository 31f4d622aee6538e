"""Teaching cards and counting them by their faces, in real Chromium. The photographs are composed."""

import json

import cv2
import numpy as np
import pytest

from companion.table.events import Moved
from scoring import replay
from tests.support.browser import phone_table
from tests.support.card_art import picture_deck
from tests.support.photos import (
    GOODS,
    hand_of,
    laid_out,
    markers_of,
    printed_deck,
    save_printed,
    stickered,
    teach,
)
from tests.support.scenes import fans, scattered


def names_shown(phone):
    return sorted(phone.page.locator(".mark text").all_text_contents())


def name_two_cards(phone, first, second):
    """Both in the one outline that is being asked about."""
    phone.touch("Several cards", first)
    phone.see("And card 2?")
    phone.touch(second)
    phone.see("And card 3?")
    phone.touch("No more")


def say_how_many(phone, count):
    phone.see("how many cards do you count in th")
    phone.touch(*str(count), "OK")


def remembered(home):
    (stored,) = home.data.rglob("*.faces")
    return [face["card"] for face in json.loads(stored.read_text())["faces"]]


def hand(owner, player):
    while not (cards := owner.expect(Moved).pad.table["hands"][player]):
        pass
    return cards


def test_nine_goods_are_taught_at_once_and_a_round_is_scored_from_photographs(home, phone, play, owner):
    url = play("wheedle")
    hands = {
        "Ana": ["Gold"] * 5 + ["Fish"] * 2,
        "Ben": ["Sheep"] * 4 + ["Herbs", "Gold"],
        "Cy": ["Wood"] * 3 + ["Bricks"] * 2,
    }
    phones = {name: phone(url).sit(name) for name in hands}
    ana = phones["Ana"]
    ana.touch("Menu", "Teach the cards")
    assert ana.page.locator(".wanted .card").all_inner_texts() == list(GOODS)
    ana.inspect()
    ana.keep_pictures("teaching")
    ana.photograph("Photograph these", laid_out(GOODS.values()))
    ana.see("Is every name right?")
    ana.keep_pictures("teaching in order")
    ana.touch("Yes, learn them")
    ana.see("9 learnt")
    ana.see("The cards are taught")
    ana.keep_pictures("taught")
    ana.touch("Close")
    owner.enter("stop Ana")
    ana.photograph("Photograph the centre card", hand_of(GOODS, ["Bricks"]))
    ana.touch("Count 1 card")
    for seed, (name, cards) in enumerate(hands.items()):
        phones[name].photograph("Photograph your hand", hand_of(GOODS, cards, seed, scattered))
        phones[name].see(f"{len(cards)} cards. Is that all?")
        assert names_shown(phones[name]) == sorted(cards)
        phones[name].keep_pictures("review")
        phones[name].touch(f"Count {len(cards)} cards")
        shown = phones[name].page.locator(".hand .picture img").first
        assert shown.evaluate("image => image.decode().then(() => image.naturalHeight)") == 360
        phones[name].keep_pictures("own pictures")
        phones[name].touch("That is my hand")
    ana.touch("Yes, that is all")
    while not any((scored := owner.expect(Moved).pad).totals):
        pass
    lines = [f"hand {name}: {', '.join(cards)}" for name, cards in hands.items()]
    typed = replay(
        "\n".join(["game: wheedle\nplayers: Ana, Ben, Cy\nstop Ana\ncentre: Bricks", *lines, "score"])
    )
    assert scored.totals == typed.totals
    assert sorted(path.suffix for path in home.data.glob("decks/*/*")) == [".faces", ".json"]


def test_a_deck_whose_copies_differ_is_never_called_taught(tmp_path, phone, play):
    teach(tmp_path, "heap-of-trouble", picture_deck(["Leadership", "Nothing", "Event"])).check_returncode()
    ana = phone(play("heap-of-trouble")).sit("Ana")
    ana.touch("Menu", "Teach the cards")
    ana.see("Teach the other cards, such as each Country")
    assert ana.page.locator(".wanted").count() == 0
    assert "The cards are taught" not in ana.text


def test_an_untaught_deck_asks_and_remembers_and_nothing_counts_until_all_is_answered(phone, play, owner):
    ben = phone(play("wheedle")).sit("Ben")
    owner.enter("stop Ana")
    ben.photograph("Photograph your hand", hand_of(GOODS, ["Gold"] * 3))
    ben.see("Which card is this?")
    ben.inspect()
    ben.keep_pictures("which card")
    ben.touch("Back")
    ben.see("Some cards are not sure")
    assert "Count" not in ben.page.inner_text(".sheet-foot")
    ben.touch("Answer the questions", "Gold")
    say_how_many(ben, 3)
    ben.see("3 cards. Is that all?")
    ben.photograph("Another photograph", laid_out([GOODS["Gold"]] * 4, seed=2))
    ben.see("Gold came up before")
    ben.keep_pictures("again")
    ben.touch("Yes, the same cards")
    say_how_many(ben, 6)
    ben.see("4 cards here, but you counted 6")
    ben.touch("Change my number")
    say_how_many(ben, 5)
    ben.photograph("Another photograph", hand_of(GOODS, ["Gold"], seed=3))
    ben.touch("No, other cards", "Count 5 cards")
    assert hand(owner, "Ben") == {"Gold": 5}


def test_two_photographs_of_a_hand_may_share_only_some_copies(phone, play, owner):
    ben = phone(play("wheedle")).sit("Ben")
    owner.enter("stop Ana")
    ben.photograph("Photograph your hand", hand_of(GOODS, ["Gold"] * 3))
    ben.touch("Gold")
    say_how_many(ben, 5)
    ben.photograph("Another photograph", laid_out([GOODS["Gold"]] * 3, seed=2))
    ben.touch("Only some of them")
    ben.see("How many Gold cards here were in an earlier photograph?")
    ben.touch("1", "Count 5 cards")
    assert hand(owner, "Ben") == {"Gold": 5}


@pytest.mark.parametrize("order", [1, -1])
def test_a_card_whose_sticker_shows_in_one_photograph_of_two_counts_once(
    home, tmp_path, phone, play, owner, order
):
    save_printed(home, deck := printed_deck("wheedle"))
    teach(tmp_path, "wheedle", GOODS).check_returncode()
    first, second = (stickered("Grain", marker) for marker in markers_of(deck, Grain=2))
    photos = [laid_out([first, second]), laid_out([first, GOODS["Grain"]])][::order]
    ben = phone(play("wheedle")).sit("Ben")
    owner.enter("stop Ana")
    ben.photograph("Photograph your hand", photos[0])
    if order == -1:
        say_how_many(ben, 2)
    ben.see("2 cards. Is that all?")
    ben.photograph("Another photograph", photos[1])
    ben.see("2 × Grain came up before")
    ben.touch("Yes, the same cards")
    if order == 1:
        say_how_many(ben, 2)
    ben.touch("Count 2 cards")
    assert hand(owner, "Ben") == {"Grain": 2}


def test_two_cards_in_one_outline_are_not_learnt_as_one_and_the_page_says_so(home, phone, play, owner):
    table = np.full((1100, 2000, 3), 60, np.uint8)
    table[200:904, 100:604], table[200:904, 220:724] = GOODS["Wood"], GOODS["Gold"]
    table[200:904, 1100:1604] = GOODS["Fish"]
    ben = phone(play("wheedle")).sit("Ben")
    owner.enter("stop Ana")
    ben.photograph("Photograph your hand", cv2.imencode(".jpg", table)[1].tobytes())
    ben.see("1 more to name after this one.")
    ben.touch("Gold", "Fish")
    say_how_many(ben, 3)
    ben.see("2 cards here, but you counted 3")
    ben.see("Not remembered for next time: Gold (not shaped like one card).")
    assert remembered(home) == ["Fish"]


def test_an_untaught_fan_does_not_count_until_its_hidden_cards_are_added(phone, play, owner):
    ben = phone(play("wheedle")).sit("Ben")
    owner.enter("stop Ana")
    ben.photograph("Photograph your hand", hand_of(GOODS, ["Wood", "Sheep", "Gold"], 2, fans))
    ben.touch("Gold")
    say_how_many(ben, 3)
    ben.see("1 card here, but you counted 3")
    ben.inspect()
    ben.keep_pictures("miscounted")
    assert "Count" not in ben.page.inner_text(".sheet-foot")
    ben.touch("Add a missed card", "Wood", "Add a missed card", "Sheep", "Count 3 cards")
    assert hand(owner, "Ben") == {"Wood": 1, "Sheep": 1, "Gold": 1}


def test_a_correction_mends_a_face_that_was_taught_wrongly(tmp_path, phone, play, owner):
    teach(tmp_path, "wheedle", {"Fish": GOODS["Gold"], "Wood": GOODS["Wood"]}).check_returncode()
    ben = phone(play("wheedle")).sit("Ben")
    owner.enter("stop Ana")
    ben.photograph("Photograph your hand", hand_of(GOODS, ["Gold", "Gold", "Wood"]))
    say_how_many(ben, 2)
    ben.touch("Change Fish", "Gold", "Yes, rename that picture")
    ben.see("2 × Gold")
    ben.touch("Remove one of 1 × Wood", "Leave it out", "Count 2 cards")
    assert hand(owner, "Ben") == {"Gold": 2}


def test_a_card_that_is_taken_for_a_half_hidden_other_is_remembered_once_it_is_named(
    tmp_path, phone, play, owner
):
    teach(tmp_path, "wheedle", {"Gold": GOODS["Gold"]}).check_returncode()
    deck = {"Fish": np.vstack([GOODS["Gold"][:400], GOODS["Fish"][400:]])}
    ben = phone(play("wheedle")).sit("Ben")
    owner.enter("stop Ana")
    ben.photograph("Photograph your hand", hand_of(deck, ["Fish"]))
    ben.touch("No, it is another card", "Fish")
    say_how_many(ben, 2)
    ben.photograph("Another photograph", hand_of(deck, ["Fish", "Fish"], seed=2))
    ben.touch("Yes, the same cards", "Count 2 cards")
    assert hand(owner, "Ben") == {"Fish": 2}


@pytest.mark.parametrize(
    ("touches", "kept"),
    [
        (["Drop this photograph"], []),
        (["Change Wood", "Leave it out"], []),
        (["Change Wood", "Gold"], ["Gold"]),
        (["Change Wood", "Wood"], ["Wood"]),
    ],
)
def test_an_answer_that_is_taken_back_is_not_remembered(home, phone, play, owner, touches, kept):
    ben = phone(play("wheedle")).sit("Ben")
    owner.enter("stop Ana")
    ben.photograph("Photograph your hand", laid_out([GOODS["Gold"]]))
    ben.touch("Wood")
    say_how_many(ben, 1)
    ben.touch(*touches)
    ben.page.locator("button:enabled", has_text="Another photograph").wait_for()
    assert remembered(home) == kept


def test_cards_in_any_order_are_named_one_by_one_and_can_be_renamed_and_forgotten(phone, play):
    ana = phone(play("wheedle")).sit("Ana")
    ana.touch("Menu", "Teach the cards")
    ana.photograph("Photograph these", laid_out([GOODS["Wood"], GOODS["Gold"]]))
    ana.see("This shows 2 cards, and not 9")
    ana.touch("Name them one by one", "Wood")
    ana.page.locator(".cards .picture img").first.wait_for()
    ana.touch("Fish")
    ana.see("2 learnt")
    ana.touch("Fish", "Give it another name", "Gold")
    ana.page.locator(".taught").get_by_text("Gold").wait_for()
    ana.touch("Wood", "Forget it")
    ana.see("Forget this picture?")
    ana.touch("Yes, forget it")
    ana.see("1 learnt")
    assert ana.page.locator(".taught .card").all_inner_texts() == ["Gold"]


def test_a_face_that_is_learnt_from_a_sealed_bid_tells_nobody(phone, scripted):
    with phone_table("heap-of-trouble") as (table, links):
        ana, ben = phone(links["url"]).sit("Ana"), scripted(links["url"]).sit("Ben")
        ana.photograph("Photograph your bid", hand_of(picture_deck(["Sword"]), ["Sword"]))
        ana.touch("Item", "3")
        ana.page.get_by_label("What is it called?").last.fill("Sword")
        ana.touch("OK")
        say_how_many(ana, 1)
        ana.touch("Count 1 card")
        ben.until(lambda: "ready" in ben.table["scene"]["notes"].get("0", ""))
        assert "Sword" not in json.dumps([ben.heard, table.events])


def test_with_no_extra_the_page_says_how_to_get_it(phone, play, owner, monkeypatch):
    monkeypatch.setattr("companion.camera.find_spec", lambda _: None)
    ben = phone(play("wheedle")).sit("Ben")
    owner.enter("stop Ana")
    ben.touch("Photograph your hand")
    ben.see("[camera]")


@pytest.mark.parametrize(
    ("answer", "cards"),
    [("No, take it back", ["Gold", "Wood"]), ("Yes, keep it", ["Gold", "Wood", "Fish"])],
)
def test_a_retake_asks_about_what_it_no_longer_shows(tmp_path, phone, play, owner, answer, cards):
    teach(tmp_path, "wheedle", GOODS).check_returncode()
    ben = phone(play("wheedle")).sit("Ben")
    owner.enter("stop Ana")
    for shown in (["Gold", "Fish"], ["Gold", "Wood"]):
        ben.photograph("Photograph your hand", laid_out(GOODS[name] for name in shown))
        ben.touch("Count 2 cards")
    ben.touch("Yes, they are the same cards")
    ben.see("counted before: 1 × Fish")
    ben.touch(answer)
    while "Wood" not in (held := hand(owner, "Ben")):
        pass
    assert held == dict.fromkeys(cards, 1)


def test_the_host_photographs_for_a_player_with_no_phone_and_one_outline_may_be_two_cards(
    home, phone, play, owner
):
    ana = phone(play("wheedle")).sit("Ana")
    owner.enter("stop Ana")
    owner.enter("centre: Bricks")
    ana.touch("Everyone")
    ana.keep_pictures("for others")
    ana.photograph("Photograph Ben's hand", laid_out([GOODS["Gold"]]))
    name_two_cards(ana, "Gold", "Fish")
    say_how_many(ana, 2)
    ana.touch("Count 2 cards")
    assert hand(owner, "Ben") == {"Gold": 1, "Fish": 1}
    assert not list(home.data.rglob("*.faces"))


def test_a_card_that_is_named_twice_at_one_spot_counts_once(phone, play, owner):
    ben = phone(play("wheedle")).sit("Ben")
    owner.enter("stop Ana")
    ben.photograph("Photograph your hand", laid_out([GOODS["Gold"]]))
    name_two_cards(ben, "Gold", "Fish")
    say_how_many(ben, 1)
    ben.touch("Remove one of 1 × Fish", "Gold", "Yes, count it once", "Count 1 card")
    assert hand(owner, "Ben") == {"Gold": 1}


def test_one_of_several_cards_that_is_counted_already_counts_once(phone, play, owner):
    ben = phone(play("wheedle")).sit("Ben")
    owner.enter("stop Ana")
    ben.photograph("Photograph your hand", laid_out([GOODS["Gold"]]))
    name_two_cards(ben, "Gold", "Fish")
    say_how_many(ben, 2)
    ben.touch("Remove one of 1 × Fish")
    name_two_cards(ben, "Wood", "Gold")
    ben.touch("Yes, count it once", "Count 2 cards")
    assert hand(owner, "Ben") == {"Gold": 1, "Wood": 1}


def test_correcting_a_card_that_is_partly_hidden_mends_its_lesson_too(tmp_path, phone, play, owner):
    teach(tmp_path, "wheedle", {"Fish": GOODS["Gold"], "Wood": GOODS["Wood"]}).check_returncode()
    ben = phone(play("wheedle")).sit("Ben")
    owner.enter("stop Ana")
    ben.photograph("Photograph your hand", hand_of(GOODS, ["Gold", "Gold", "Wood"], 3, fans))
    say_how_many(ben, 3)
    ben.touch("Remove one of 2 × Fish", "Gold", "Yes, rename that picture")
    ben.see("2 × Gold")
    ben.touch("Count 3 cards")
    assert hand(owner, "Ben") == {"Gold": 2, "Wood": 1}


def test_a_sure_card_that_is_corrected_is_never_taken_for_its_neighbour(tmp_path, phone, play, owner):
    teach(tmp_path, "wheedle", {"Fish": GOODS["Gold"], "Wood": GOODS["Wood"]}).check_returncode()
    ben = phone(play("wheedle")).sit("Ben")
    owner.enter("stop Ana")
    ben.photograph("Photograph your hand", hand_of(GOODS, ["Gold", "Wood"], 3, fans))
    say_how_many(ben, 2)
    ben.touch("Remove one of 1 × Fish", "Wood", "Yes, rename that picture", "Count 2 cards")
    assert hand(owner, "Ben") == {"Wood": 2}


def test_a_hand_that_the_host_photographs_is_handed_in(tmp_path, phone, play, owner):
    deck = picture_deck(["8S", "KH"])
    teach(tmp_path, "crazy-eights", deck).check_returncode()
    ana = phone(play("crazy-eights")).sit("Ana")
    ana.keep_pictures("crowded")
    ana.touch("Everyone")
    ana.photograph("Photograph Ben's cards", laid_out(deck.values()))
    say_how_many(ana, 2)
    ana.touch("Count 2 cards")
    ana.see("2 cards counted")
    assert owner.moves[-1] == "done Ben"
