"""The phone's camera in real Chromium. Its photographs are synthetic."""

import io
import json
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from PIL import Image

from companion.table.events import Moved, Scanned
from scoring import replay
from scoring.cards import Card
from tests.support.browser import phone_table
from tests.support.photos import markers_of, photo_of, printed_deck, save_printed
from tests.support.saved import save_deck, saved_deck

WHEEDLE = printed_deck("wheedle")


def as_a_phone_saves_it(data):
    """12 megapixels, on its side, with the turn in its EXIF."""
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    picture = Image.open(io.BytesIO(data)).resize((4000, 3000)).transpose(Image.Transpose.ROTATE_90)
    picture.save(file, "JPEG", quality=98, exif=exif)
    assert file.tell() > 1_000_000
    return file.getvalue()


def test_a_wheedle_round_by_photographs_alone(home, phone, play, owner):
    save_printed(home, WHEEDLE)
    hands = {
        "Ana": {"Grain": 5, "Fish": 7, "Gold": 8},
        "Ben": {"Sheep": 7, "Coffee": 4, "Herbs": 9},
        "Cy": {"Wood": 5, "Piglets": 7, "Bricks": 4},
    }
    url = play("wheedle")
    phones = {name: phone(url).sit(name) for name in hands}
    owner.enter("stop Ana")
    phones["Ana"].photograph("Photograph the centre card", photo_of(markers_of(WHEEDLE, Bricks=5)[-1:]))
    phones["Ana"].touch("Count 1 card")
    for seed, (name, hand) in enumerate(hands.items()):
        data, count = photo_of(markers_of(WHEEDLE, **hand), seed, 2000), sum(hand.values())
        phones[name].photograph("Photograph your hand", as_a_phone_saves_it(data) if name == "Ben" else data)
        phones[name].see(f"{count} cards. Is that all?")
        named = phones[name].page.locator(".mark text").all_text_contents()
        assert {face: named.count(face) for face in named} == hand
        phones[name].touch(f"Count {count} cards", "That is my hand")
    phones["Cy"].see("Round 2 of 3")
    while not any((scored := owner.expect(Moved).pad).totals):
        pass
    lines = [
        f"hand {name}: {', '.join(f'{n} {good}' for good, n in hand.items())}" for name, hand in hands.items()
    ]
    typed = replay(
        "\n".join(["game: wheedle\nplayers: Ana, Ben, Cy\nstop Ana\ncentre: Bricks", *lines, "score"])
    )
    assert scored.totals == typed.totals == (37, 36, 20)
    assert [path for path in home.data.rglob("*") if path.is_file() and b"JFIF" in path.read_bytes()] == []


@pytest.mark.parametrize("stray", [0, 1])
@pytest.mark.parametrize("is_by_number", [True, False])
def test_the_player_says_which_of_two_like_stickers_is_left_out(
    home, phone, play, owner, stray, is_by_number
):
    save_printed(home, WHEEDLE)
    sheep, ben = markers_of(WHEEDLE, Sheep=2), phone(play("wheedle")).sit("Ben")
    owner.enter("stop Ana")
    ben.photograph("Photograph your hand", photo_of(sheep))
    if is_by_number:
        ben.touch("Remove one of 2 × Sheep", f"Sticker {sheep[stray]}")
    else:
        ben.page.locator(".mark path").nth(stray).tap()
    ben.touch("Count 1 card")
    ben.see("Sheep")
    ben.photograph("Photograph your hand", photo_of([sheep[1 - stray], *markers_of(WHEEDLE, Gold=1)]))
    ben.touch("Count 2 cards")
    while "Gold" not in (hand := owner.expect(Moved).pad.table["hands"]["Ben"]):
        pass
    assert hand == {"Sheep": 1, "Gold": 1}


def test_cards_of_a_new_fluke_do_not_join_a_review_that_was_left_open(home, phone, play, owner):
    save_printed(home, deck := printed_deck("whale-tale"))
    ben = phone(play("whale-tale")).sit("Ben")
    owner.enter("fluke")
    ben.photograph("Photograph your laid cards", photo_of(markers_of(deck, Shark=1)))
    ben.see("1 card. Is that all?")
    for line in ("net: Krill", "fluke"):
        owner.enter(line)
    ben.see("Fluke 2")
    ben.photograph("Another photograph", krill := photo_of(markers_of(deck, Krill=2)))
    ben.touch("No, they are new")
    ben.see("First count or drop the earlier cards")
    ben.touch("Drop this photograph")
    ben.photograph("Another photograph", krill)
    ben.touch("No, they are new", "Count 2 cards")
    while not (laid := owner.expect(Moved).pad.table["areas"]["Ben"]):
        pass
    assert laid == ["Krill", "Krill"]


def test_retakes_missed_cards_and_slips_make_one_entry(home, phone, play, owner):
    save_printed(home, WHEEDLE)
    save_printed(home, printed_deck("whale-tale", [WHEEDLE]))
    sheep, gold = markers_of(WHEEDLE, Sheep=4), markers_of(WHEEDLE, Gold=1)
    url = play("wheedle")
    ben = phone(url).sit("Ben")
    owner.enter("stop Ana")
    ben.photograph("Photograph your hand", photo_of(sheep)[:5000])
    ben.see("This JPEG file is cut short")
    ben.see("No cards yet")
    ben.photograph("Another photograph", b"GIF89a".ljust(2_000_000), "image/gif")
    ben.see("not a JPEG, PNG or WebP")
    ben.photograph("Another photograph", photo_of([*sheep[:3], *gold, 61]))
    ben.see("Sticker 61 is not counted: a card from another deck, 'whale-tale'")
    ben.touch("Add a missed card", "Sheep", "Add a missed card", "Fish", "Remove one of 1 × Gold")
    ben.see("5 cards. Is that all?")
    ben.photograph("Another photograph", photo_of(sheep[1:]))
    ben.see("3 × Sheep came up before")
    ben.touch("Yes, the same cards", "Count 5 cards")
    owner.expect(Scanned)
    assert owner.expect(Moved).pad.as_json()["table"]["hands"]["Ben"] == {"Sheep": 4, "Fish": 1}
    ben.touch("Undo", "Yes, take it back")
    assert owner.expect(Moved).pad.as_json()["table"]["hands"]["Ben"] == {}


def test_a_bid_is_named_once_and_stays_secret(home, phone, scripted):
    save_printed(home, printed_deck("heap-of-trouble"))
    with phone_table("heap-of-trouble") as (table, links):
        ana, ben = phone(links["url"]).sit("Ana"), scripted(links["url"]).sit("Ben")
        ana.photograph("Photograph your bid", photo_of([47]))
        ana.see("Which card has sticker 47?")
        assert ana.page.locator(".card-picture").evaluate("image => image.decode().then(() => image.width)")
        ana.touch("Item", "3")
        ana.page.get_by_label("What is it called?").last.fill("<b>Sword")
        ana.touch("OK")
        ana.see("1 × <b>Sword")
        ana.touch("Count 1 card")
        ben.until(lambda: "ready" in ben.table["scene"]["notes"].get("0", ""))
        assert "Sword" not in json.dumps([ben.heard, table.events])
        assert table.all("scan") == []
        table.enter("bid Ben: 1")
        assert "3" in json.dumps(table.enter("bid Cy: 1")["table"]["bids"])
    assert saved_deck(home, "heap-of-trouble").faces[47] == "<b>Sword"


def test_a_sheet_that_asks_for_cards_offers_the_camera_too(home, phone, play, owner):
    save_deck(home, "heap-of-trouble", [Card("2", marker=marker) for marker in range(1, 6)])
    url = play("heap-of-trouble")
    ben = phone(url).sit("Ben")
    ben.touch("Menu", "Compare our opening hands")
    ben.photograph("Photograph them", photo_of(range(1, 6)))
    ben.touch("Count 5 cards")
    owner.expect(Moved)
    owner.enter("undo")
    assert owner.expect(Moved).said == "Took back: Ben's opening: 2, 2, 2, 2, 2"


def test_only_a_seated_phone_may_send_a_photograph_and_none_too_large(home, play, scripted):
    save_printed(home, WHEEDLE)
    url = play("wheedle")
    secret = scripted(url).sit("Ana").secret

    def refusal(secret, size):
        headers = {"X-Phone": secret, "Content-Length": str(size)}
        request = Request(url.rstrip("/") + "/photo", b"text", headers)
        with build_opener(ProxyHandler({})).open(request, timeout=15) as response:
            return json.load(response)["refusal"]["code"]

    assert [refusal("x" * 32, 4), refusal(secret, 9_000_000), refusal(secret, 4)] == [
        "not-allowed",
        "limit",
        "not-a-photo",
    ]
