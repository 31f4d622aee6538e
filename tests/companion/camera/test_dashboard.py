"""A `photo` line at the dashboard."""

from tests.support.dashboard import piloted, playing
from tests.support.photos import (
    GOODS,
    hand_of,
    markers_of,
    photo_of,
    printed_deck,
    save_printed,
    sticker,
    teach,
)
from tests.support.scenes import photograph


async def type_line(screen, line):
    await screen.press("slash")
    await screen.type(line)


async def say_how_many(screen, count):
    await screen.see("how many cards do you count")
    await screen.press(str(count), "enter")


@piloted
async def test_a_new_sticker_is_asked_for_beside_its_card_and_then_counted(home, tmp_path, monkeypatch):
    save_printed(home, printed_deck("whale-tale"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.jpg").write_bytes(photo_of([20, 22]))
    async with playing(home, "whale-tale") as screen:
        await screen.enter("fluke")
        await type_line(screen, "photo Ana: a.jpg")
        for question, digit in (("Sei L: which digit", "3"), ("Sei R: which digit", "4")):
            await screen.see(question)
            assert "▀" * 27 in screen.text
            await screen.type(digit)
        await say_how_many(screen, 2)
        await screen.see("Ana: 2 cards counted")
        assert screen.pad.totals == (34, 0, 0)


@piloted
async def test_a_bids_new_cards_are_shown_only_after_a_warning(home, tmp_path, monkeypatch):
    save_printed(home, printed_deck("heap-of-trouble"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.jpg").write_bytes(photo_of([47]))
    async with playing(home, "heap-of-trouble") as screen:
        await type_line(screen, "photo Ana: a.jpg")
        await screen.see("look away")
        await screen.press("escape")
        await screen.see("Nothing is counted")
        assert "47" not in screen.text


@piloted
async def test_an_untaught_card_is_asked_for_once_and_its_copies_follow(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.jpg").write_bytes(hand_of(GOODS, ["Gold"] * 3))
    async with playing(home, "wheedle") as screen:
        await screen.enter("stop Ana")
        await type_line(screen, "photo Ben: a.jpg")
        await screen.see("Which card is this?")
        await screen.type("gold")
        await say_how_many(screen, 4)
        await screen.see("3 cards found: if that is wrong")
        assert not screen.pad.table["hands"]["Ben"]
        await screen.press("3", "enter")
        await screen.see("Ben: 3 cards counted")
        assert screen.pad.table["hands"]["Ben"] == {"Gold": 3}


@piloted
async def test_a_deck_that_is_partly_taught_asks_for_the_number_of_sure_cards_too(
    home, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    teach(tmp_path, "wheedle", {"Gold": GOODS["Gold"]}).check_returncode()
    (tmp_path / "a.jpg").write_bytes(hand_of(GOODS, ["Gold"] * 2))
    async with playing(home, "wheedle") as screen:
        await screen.enter("stop Ana")
        await type_line(screen, "photo Ben: a.jpg")
        await screen.see("how many cards do you count")
        assert not screen.pad.table["hands"]["Ben"]
        await screen.press("2", "enter")
        await screen.see("Ben: 2 cards counted")


@piloted
async def test_a_card_whose_sticker_is_missing_does_not_go_unnoticed(home, tmp_path, monkeypatch):
    save_printed(home, deck := printed_deck("wheedle"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.jpg").write_bytes(photograph(1, [*map(sticker, markers_of(deck, Wood=2)), None]))
    async with playing(home, "wheedle") as screen:
        await screen.enter("stop Ana")
        await type_line(screen, "photo Ben: a.jpg")
        await say_how_many(screen, 3)
        await screen.see("2 cards found")
        assert not screen.pad.table["hands"]["Ben"]


@piloted
async def test_a_neighbours_card_in_the_picture_is_asked_about(home, tmp_path, monkeypatch):
    save_printed(home, deck := printed_deck("whale-tale"))
    monkeypatch.chdir(tmp_path)
    sharks = markers_of(deck, Shark=4)
    (tmp_path / "a.jpg").write_bytes(photo_of(sharks[:3]))
    (tmp_path / "b.jpg").write_bytes(photo_of(sharks[2:]))
    async with playing(home, "whale-tale") as screen:
        await screen.enter("fluke")
        await type_line(screen, "photo Ana: a.jpg")
        await say_how_many(screen, 3)
        await screen.see("Ana: 3 cards counted")
        await type_line(screen, "photo Ben: b.jpg")
        await say_how_many(screen, 2)
        await screen.see("1 × Shark for Ana")
        await screen.press("enter")
        await screen.see("Ben: 1 card counted")
        assert screen.pad.totals == (25, 5, 0)
