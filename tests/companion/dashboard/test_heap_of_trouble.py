import pytest

from companion.home import Home
from tests.support.dashboard import piloted, playing
from tests.support.heap_of_trouble import FOUR, GAME, Cards

TWO = ("Ana", "Ben")


@pytest.fixture
def deck(tmp_path):
    path = tmp_path / "deck.csv"
    rows = (
        f"{card.uid},{card.face},{card.details.get('coins', '')},{card.details.get('likes', '')}"
        for card in Cards().deck
    )
    path.write_text("\n".join(["uid,card,coins,likes", *rows]), encoding="utf-8")
    return str(path)


@piloted
async def test_a_whole_match_by_keys_alone(home):
    async with playing(home, GAME, TWO) as screen:
        await screen.press("o")
        await screen.type("33115")
        await screen.type("11122")
        await screen.see("Ben leads")
        await screen.press("3", "0", "1", "enter", "1", "enter")  # Ben thinks again, and so they tie
        await screen.press("1", "3", "enter")  # Ana goes first and takes Leadership; Ben Take the rest
        await screen.type("Peru")
        await screen.type("Chad")
        await screen.press("f", "enter", "f", "enter", "5", "enter", "0", "enter", "2", "1")
        await screen.type("Fiji")
        await screen.press("f", "enter")
        await screen.see("Ben wins")
        assert screen.pad.table["bids"] == {"Ana": ["event"], "Ben": ["nothing"]}


@piloted
async def test_a_whole_match_by_mouse_alone(home, deck):
    async with playing(home, GAME, TWO, deck=deck) as screen:
        for text in ("Countries", "Peru", "Chad", " 3  coins", "Enter  Bid", "Nothing", "Enter  Bid"):
            await screen.click(text)
        await screen.click("Peru", nth=0)
        for text in ("Take the rest", "○ Peru", "It is satisfied", "○ Chad", "It goes to Ana"):
            await screen.click(text)
        for text in ("Satisfy", "Chad, with Ana", "Ability", "A new character", "Another one", " x ", "OK"):
            await screen.click(text)
        for text in ("│ Ana", "○ X", "It is satisfied"):
            await screen.click(text)
        assert (screen.pad.totals, screen.pad.winners) == ((3, 0), ("Ana",))


@piloted
async def test_bids_are_keyed_in_any_order_and_one_is_mended(home):
    async with playing(home, GAME) as screen:
        await screen.press("left", "3", "enter", "2", "backspace", "1", "enter", "2", "enter")
        assert screen.pad.table["order"] == ["Cy", "Ben", "Ana"]
        await screen.press("b", "enter")
        await screen.type("13")
        assert screen.pad.table["bids"] == {"Ana": ["1", "3"], "Ben": ["2"], "Cy": ["3"]}


@piloted
async def test_the_screen_tells_no_sealed_bid_from_another(tmp_path):
    async def screens(keys, typed, refused):
        async with playing(Home.at(tmp_path / keys), GAME) as screen:
            seen = [screen.text]
            for key in keys:
                await screen.press(key)
                assert screen.text == seen[0]
            for step in (
                "enter",
                "/",
                f"bid Ben: {typed}",
                "u",
                "r",
                "e",
                "escape",
                "/",
                f"bid Cy: {refused}",
            ):
                await (screen.type(step) if step.startswith("bid") else screen.press(step))
                await screen.settle()
                seen.append(screen.text)
            await screen.enter("bid Cy: 2")
            return seen, screen.text

    one, other = await screens("3325", "1", "4"), await screens("0", "event", "nothing, 1")
    assert one[0] == other[0]
    assert one[1] != other[1]


@pytest.mark.parametrize(
    ("name", "players", "size"),
    [("80x24", (*FOUR, "Bartholomew Maximilian", "山田太郎花子さん"), (80, 24)), ("120x36", FOUR, (120, 36))],
)
@piloted
async def test_snapshot_of_the_picking(home, name, players, size):
    bids = ("3, 2", "3, 3, 2, 1", "nothing", "2", "1", "3")
    async with playing(home, GAME, players, size=size) as screen:
        await screen.enter(
            "give Ana: Peru", "satisfy Ana: Peru", "give Ana: Faroe Islands", "reveal: Chad, Fiji"
        )
        await screen.enter(*map("bid {}: {}".format, players, bids), "pick Ben: Fiji")
        screen.check_snapshot(f"heap-of-trouble-picking-{name}")
