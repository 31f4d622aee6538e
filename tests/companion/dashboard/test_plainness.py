"""Only what applies is shown, a small question looks small, and the pad and the finish read at a glance."""

import re

import pytest
from textual.widgets import Input

from companion.table.requests import Sender, Take
from scoring.views import MEND
from tests.support.dashboard import piloted, playing

SIXTEEN = [f"Kid{letter}" for letter in "ABCDEFGHIJKLMNOP"]


@piloted
async def test_the_footer_has_only_the_keys_that_would_do_something(home):
    async with playing(home, "any-game", waits=10) as screen:
        assert screen.rows[-1].split() == ["Esc", "Menu", "?", "Rules", "/", "Type"]
        await screen.press("u")
        await screen.see("nothing to undo")
        await screen.press("a")
        await screen.see("u Undo")
        assert "Next presser" not in screen.text
        await screen.press("l")
        await screen.see("w Next presser")
        await screen.enter("undo")
        await screen.until(lambda: screen.rows[-1].split()[6:] == ["r", "Redo"])


@pytest.mark.parametrize("game", ["wheels-vs-doors", "heap-of-trouble"])
@piloted
async def test_a_game_with_no_buzzer_never_speaks_of_one(home, game):
    async with playing(home, game, size=(100, 40)) as screen:
        for key in ("escape", "escape", "?"):
            await screen.press(key)
            assert not re.search("presser|buzzer|handicap|photo.finish", screen.text)


@piloted
async def test_a_yes_or_no_has_no_search_box_and_a_short_list_shows_none(home):
    async with playing(home, "gin-rummy", ["Ana", "Ben"]) as screen:
        await screen.press("enter", "x")
        await screen.see("Ana: knocked?")
        assert not screen.app.screen.query(Input)
        await screen.press("y")
        await screen.see("yes")
        await screen.press("f")
        await screen.see("Leave it out")
        assert "type to narrow" not in screen.text


@pytest.mark.parametrize(
    ("count", "size"), [(3, (100, 30)), (12, (100, 30)), (16, (80, 24)), (16, (160, 50))]
)
@piloted
async def test_the_plain_pad_fills_the_screen_and_holds_everyone(home, count, size):
    async with playing(home, "any-game", SIXTEEN[:count], size=size) as screen:
        await screen.enter("points KidA: 5", "score", "points KidB: 7")
        pad = screen.text.partition("Write down the points")[2]
        assert all(name in pad for name in SIXTEEN[:count])
        assert "\n\n\n\n" not in pad
        assert (pad.count("1st"), pad.count("2nd"), pad.count("3rd")) == (1, 1, count - 2)


def ranking(screen):
    return re.findall(r"(\d+(?:st|nd|rd|th)|won|lost) \S (\w+)", screen.text)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["end"], "1st Ben, 2nd Cy, 2nd Di, 4th Ana"),
        (["rule-on: lowest-wins", "end"], "1st Ana, 2nd Cy, 2nd Di, 4th Ben"),
        (["team Red: Ana, Cy", "team Blue: Ben, Di", "end"], "1st Ben, 1st Di, 2nd Ana, 2nd Cy"),
        (["winner: nobody"], "lost Ben, lost Cy, lost Di, lost Ana"),
    ],
)
@piloted
async def test_the_finish_is_a_ranking(home, lines, expected):
    async with playing(home, "any-game", ["Ana", "Ben", "Cy", "Di"]) as screen:
        await screen.enter("points Ana: 1", "points Ben: 9", "score", "points Cy: 5", "points Di: 5", *lines)
        assert ", ".join(map(" ".join, ranking(screen))) == expected
        assert "#" not in screen.text
        await screen.press("n")
        assert screen.pad.finished


@piloted
async def test_all_sixteen_are_ranked_on_a_small_screen(home):
    async with playing(home, "any-game", SIXTEEN) as screen:
        await screen.enter(*(f"points {name}: {99 - n}" for n, name in enumerate(SIXTEEN)), "end")
        assert sorted(ranking(screen), key=lambda each: int(each[0][:-2]))[-1] == ("16th", "KidP")
        assert len(ranking(screen)) == 16


@piloted
async def test_a_result_says_that_a_correction_is_pending(home):
    async with playing(home, "any-game", waits=0.001) as screen:
        await screen.enter("points Ana: 5", "points Cy: 2", "score", "end")
        phone = screen.app.application.table.subscribe(Sender("Cy's phone", "player", 2, "phone"))
        phone.listen(lambda _: None)
        phone.submit(Take(MEND, ("1", "Cy", "9", "yes")))
        await screen.see("This result may still change")
        await screen.press("f4", "enter")
        await screen.see("Cy wins")
        assert "may still change" not in screen.text
