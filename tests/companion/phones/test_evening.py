"""A whole evening from `companion serve`, with no terminal after the start."""

import json
import re

import pytest

from tests.support.browser import TELEVISION, join, serving
from tests.support.first_evening import first_evening
from tests.support.in_process import companion
from tests.support.process import ROOT
from tests.support.webkit import webkit_phone


def history():
    return json.loads(companion("history", "--json").stdout)


def play_a_new_title_on_one_phone(host):
    assert not host.is_secure
    join(host, "Ana").touch("Start a match")
    host.write("Which game?", "Dice")
    host.touch("New: Dice")
    for name in ("Ben", "Cy", "Di"):
        host.write("Another player", name)
        host.touch("Add")
    host.touch("Lowest wins")
    host.write("Ends at this score", "40")
    host.touch("Start")
    touches = ["Ana: Write the points"]
    for player, figure in zip(("Ana", "Ben", "Cy", "Di"), ("21", "14", "45", "30"), strict=True):
        touches += [f"{player}'s points", *figure, "OK"]
    for each in touches:
        (host.see if each.endswith("'s points") else host.touch)(each)
    assert len(touches) - 4 <= 16
    host.see("Ben wins!")
    (play,) = history()
    assert (play["title"], play["finished"], play["winners"]) == ("Dice", True, ["Ben"])
    assert play["totals"] == [21, 14, 45, 30]


def test_from_an_empty_home_to_the_history_in_chromium(phone):
    with serving() as links:
        play_a_new_title_on_one_phone(phone(links["url"]))


def test_from_an_empty_home_to_the_history_in_webkit():
    with serving() as links, webkit_phone(links["url"]) as host:
        play_a_new_title_on_one_phone(host)
        assert host.evaluate(
            "const video = document.querySelector('video'); return [video.muted, video.loop]"
        ) == [False, False]


def test_the_manuals_first_evening_names_the_buttons_that_the_page_shows(phone):
    with serving() as links:
        phones = [phone(links["url"]) for _ in range(2)]
        seen = "\n".join(showing.text for _, showing in first_evening(*phones))
    named = re.findall(r"\*\*(.+?)\*\*", (ROOT / "docs/tonight.md").read_text("utf-8"))
    assert [name for name in named if name not in seen] == []
    assert ("next presser" in seen, "7, Wild" in seen) == (False, True)
    (play,) = history()
    assert (play["title"], play["finished"], play["totals"]) == ("Uno", True, [62, 0, 0])


def test_the_host_leaves_a_match_logs_a_result_shows_the_history_and_resumes(phone):
    with serving() as links:
        ana = join(phone(links["url"]), "Ana")
        ana.see("You are the host")
        ben, screen = join(phone(links["url"]), "Ben"), phone(links["screen_url"], TELEVISION)
        ben.see("Ana starts the match")
        ana.inspect(), ana.keep_pictures("evening 1")
        ana.touch("Show the joining code")
        screen.page.get_by_role("img", name="Scan this to join").wait_for()
        screen.keep_pictures("tv evening 1")
        ana.touch("Close")
        screen.see("Waiting for a match")

        ana.touch("Start a match")
        ana.inspect(), ana.keep_pictures("evening 2")
        ana.touch("Yatzy")
        ana.inspect(), ana.keep_pictures("evening 3")
        ana.touch("Start")
        ben.touch("ones: +", "3")
        ana.see("3", ".tile:nth-child(2) strong")
        ana.touch("Menu", "Another game", "Snap", "Yes, leave it and start")
        ben.button("I am ready").wait_for()

        ana.touch("Menu", "Log only a result")
        ana.write("Which game?", "Chess")
        ana.touch("New: Chess", "Ben won")
        ana.write("Place", "Gran's")
        ana.write("Note", "<b>a long one</b>")
        ana.inspect(), ana.keep_pictures("evening 4")
        ana.touch("Save", "Menu", "History and statistics")
        ana.see("★ Ben")
        assert "Chess" not in ben.text + screen.text
        ana.touch("Show this to everyone", "Chess")
        screen.see("<b>a long one</b>")
        ben.touch("Look")
        ben.see("Gran's")
        ana.touch("Statistics")
        screen.see("win rate")
        ana.inspect(), ana.keep_pictures("evening 5"), screen.inspect(), screen.keep_pictures("tv evening 2")
        ana.touch("Close")
        ben.page.wait_for_selector(".sheet", state="detached")

        ana.touch("Menu", "Another game", "Yatzy, ")
        ben.see("3", ".tile.own strong")
    with serving() as links:
        phone(links["screen_url"], TELEVISION).see("Yatzy")


def test_the_host_adds_a_latecomer_hands_over_a_seat_and_passes_the_role_on(phone, play):
    url = play("hearts")
    ana, ben, di = phone(url).sit("Ana"), phone(url).sit("Ben"), phone(url)
    ben.see("host", ".tile:nth-child(1)")
    di.touch("I am not on the list")
    join(di, "Di").see("Ana can add you")
    ana.touch("Add Di", "4", "0", "OK")
    di.see("40", ".tile.own strong")

    other = phone(url)
    for answer, told in (("No", "The answer is no"), ("Yes", "Enter your cards")):
        other.touch("My seat is taken", "Ask for Ben's seat")
        other.see("Waiting for the host")
        other.lock(True)
        ana.touch(answer)
        other.lock(False)
        other.see(told)
    ana.touch("Menu", "Seats and the host")
    ana.inspect(), ana.keep_pictures("evening 6")
    ana.touch("Make Di host")
    ben.see("Who are you?")
    other.see("host", ".tile:nth-child(4)")


@pytest.mark.parametrize("game", ["crazy-eights", "canasta"])
def test_the_whole_pad_keeps_the_names_of_its_rows_whole(phone, play, game):
    ana = phone(play(game, ("Ana", "Ben", "Cy", "Di"))).sit("Ana")
    ana.touch("Everyone")
    ana.see("Only me")
    ana.inspect()


@pytest.mark.parametrize("game", ["hearts", "wheedle"])
def test_the_host_enters_for_whoever_has_no_phone(phone, play, owner, game):
    url = play(game, ("Ana", "Ben", "Cy", "Di"))
    ana, _ = phone(url).sit("Ana"), phone(url).sit("Ben")
    for line in ["stop", "centre: Wood"] * (game == "wheedle") + ["figure Ana: 3", "done Ana"]:
        owner.enter(line)
    ana.touch("Enter for Cy, Di")
    ana.inspect(), ana.keep_pictures(f"evening {game}")
    ana.touch(*["Cy, or points", "7", "OK"] if game == "hearts" else ["Cy, Fish", "7"])
    ana.page.wait_for_selector(".grid td:nth-child(4) strong:text-is('7')")


def test_back_closes_a_sheet_and_stays_at_the_table(phone, play):
    ana = phone(play("hearts")).sit("Ana")
    ana.touch("Menu", "The rules")
    ana.page.go_back()
    ana.page.wait_for_selector(".sheet", state="detached")
    ana.see("Enter your cards")
