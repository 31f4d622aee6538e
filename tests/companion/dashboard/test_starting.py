"""Finding a game, naming a title, logging a result, and what a match leaves in the history."""

import pytest

from tests.support.commands import (
    answer,
)
from tests.support.dashboard import dashboard, driving, piloted, playing
from tests.support.process import COMMAND, companion
from tests.support.saved import shelve
from tests.support.terminal import Terminal

ORCHARD = 'format = 2\ntitle = "Orchard"\n[asks]\napples = "points"\n'


def history():
    return answer("history")


def listed_titles(screen):
    return [row[:30].strip() for row in screen.rows[4:-1] if row.strip()]


async def seat(screen, *names):
    await screen.see("Who sits where")
    for name in (*names, ""):
        await screen.type(name)


@pytest.mark.parametrize(
    ("typed", "first"), [("uno", "Uno"), ("RUM", "Rummy"), ("7wonders", "7 Wonders"), ("whedle", "Wheedle")]
)
@piloted
async def test_a_game_is_found_by_typing(home, typed, first):
    async with driving(dashboard(home)) as screen:
        await screen.click("New match")
        await screen.type(typed)
        await screen.see(f"New match: {first}, for")


@piloted
async def test_recent_games_come_first_and_then_ones_own(home):
    shelve(home, "orchard", ORCHARD)
    companion("play", "any-game", "--title=Catan", "--players=Ana,Ben", "--headless", stdin="points Ana: 3")
    companion("play", "uno", "--players=Ana,Ben", "--headless", stdin="end")
    (home.games / "torn.toml").write_text("title = ")
    async with driving(dashboard(home)) as screen:
        await screen.click("New match")
        await screen.see("Catan")
        assert listed_titles(screen)[:4] == ["Uno", "Catan", "Orchard", "Wheedle"]
        await screen.type("torn")
        await screen.see_notice("torn.toml")


@piloted
async def test_a_new_title_is_asked_who_wins_and_to_what_score_and_remembers(home):
    async with driving(dashboard(home)) as screen:
        await screen.click("New match")
        await screen.type("[b]Dominó")
        await screen.see("Who wins in [b]Dominó?")
        await screen.press("2")
        await screen.type("lots")
        await screen.see("The score to play to")
        await screen.type("50")
        await screen.click("may stay empty", nth=0)
        await screen.press(*"Porch", "enter", *"Rain")
        await screen.click("nobody", nth=0)
        await seat(screen, "Al", "Bo")
        await screen.see("ends at 50")
        for figure in ("60", "7"):
            await screen.type(figure)
        await screen.see("Bo wins")
        await screen.press("f6")
        await screen.click("New match")
        await screen.press(*"domino")
        await screen.see("lowest wins, ends at 50")
    (play,) = history()
    assert (play.title, play.location, play.comment) == ("[b]Dominó", "Porch", "Rain")


@piloted
async def test_rubbing_out_a_stray_letter_does_not_say_who_wins(home):
    async with driving(dashboard(home)) as screen:
        await screen.click("New match")
        await screen.type("Domino")
        await screen.see("Who wins in Domino?")
        await screen.press("x", "backspace")
        await screen.see("Who wins in Domino?")
        await screen.see("The lowest total wins")


def test_a_new_title_on_the_command_line_is_asked_too(home):
    with Terminal([*COMMAND, "play", "any-game", "--title=Domino", "--players=Al,Bo"]) as screen:
        screen.written("Who wins in Domino")
        screen.send("2")
        screen.written("At what score")
        screen.send("50\r")
        screen.written("ends at 50 · rules: lowest wins")


def test_the_score_to_play_to_is_a_flag(home):
    flags = ("--play-to=10", "--players=Al,Bo,Cy", "--headless")
    companion("play", "any-game", *flags, stdin="points Al: 12\nscore")
    assert history()[0].winners == ["Al"]
    assert "ends by its own rules" in companion("play", "wheedle", *flags).stderr


@piloted
async def test_a_result_is_logged_alone(home):
    async with driving(dashboard(home)) as screen:
        await screen.click("Log a result")
        await screen.type("Golf Cards")
        await screen.press("2")
        await screen.see("Who played")
        for text in ("Al", "30+4", "Bo", "", "", "Inn", "Close"):
            await screen.type(text)
        await screen.see("Give everyone's score")
        screen.app.clear_notifications()
        await screen.click("score  ", nth=1)
        await screen.press(*"12", "ctrl+s")
        await screen.see("Bo won Golf Cards")
    (play,) = history()
    assert (play.title, play.totals, play.location, play.comment) == ("Golf Cards", [34, 12], "Inn", "Close")


@pytest.mark.parametrize(("game", "end", "winner"), [("uno", "highest", "Al"), ("hearts", "lowest", "Cy")])
@piloted
async def test_a_logged_result_is_won_as_its_game_is_and_needs_only_the_scores(home, game, end, winner):
    async with driving(dashboard(home)) as screen:
        await screen.click("New match")
        for text in ("wheedle", "Al", "Bo", "Cy"):
            await screen.type(text)
        await screen.press("f2")
        await screen.see("Round 1")
    async with driving(dashboard(home)) as screen:
        await screen.click("Log a result")
        await screen.type(game)
        await screen.see(f"The {end} score wins")
        for score in ("510", "320", "95"):
            await screen.type(score)
        await screen.press("ctrl+s")
        await screen.see(f"{winner} won")
    assert [(play.players, play.totals) for play in history()] == [(["Al", "Bo", "Cy"], [510, 320, 95])]


@piloted
async def test_a_logged_winner_needs_no_score_but_a_name(home):
    async with driving(dashboard(home)) as screen:
        await screen.click("Log a result")
        await screen.type("uno")
        await screen.click("▌ won", nth=1)
        assert screen.text.count("✓") == 1
        await screen.click("Save (")
        await screen.see("Whose result is that?")
        await screen.press(*"Bo", "ctrl+s")
        await screen.see("Bo won Uno")
    assert [(play.game, play.totals) for play in history()] == [("uno", [None])]


@pytest.mark.parametrize("game", ["any-game", "wheedle"])
@piloted
async def test_a_finished_match_gets_a_place_and_a_note_that_outlast_a_correction(home, game):
    async with playing(home, game) as screen:
        await screen.enter("end")
        await screen.press("escape")
        for text in ("place", "Porch", "Rain"):
            await screen.type(text)
        await screen.see("are kept")
    assert [(play.location, play.comment) for play in history()] == [("Porch", "Rain")]
    companion("resume", "1", "--headless", stdin="undo")
    assert [(play.finished, play.location, play.comment) for play in history()] == [(False, "Porch", "Rain")]


@piloted
async def test_a_match_that_is_only_opened_leaves_no_trace(home):
    companion("play", "uno", "--players=Ana,Ben", "--headless", stdin="figure Ana: 3")
    companion("play", "any-game", "--play-to=9", "--players=Ana,Ben", "--headless", stdin="nonsense")
    async with playing(home, "wheedle") as screen:
        assert len(history()) == 1
        await screen.press("escape")
        await screen.type("home screen")
        await screen.see("Resume Uno")
    companion("play", "any-game", "--players=Ana,Ben", "--headless", stdin="points Ana: 1\nundo")
    assert [(play.number, play.game) for play in history()] == [(2, "any-game"), (1, "uno")]


def test_an_unplayed_match_that_is_stored_already_is_not_resumed(home, tmp_path):
    companion("play", "uno", "--players=Ana,Ben", "--headless", stdin="figure Ana: 3")
    (tmp_path / "empty.match").write_text("game: wheedle\nplayers: Al, Bo, Cy\n")
    companion("import", tmp_path / "empty.match")
    assert len(history()) == 2
    assert '"game": "uno"' in companion("resume", "--headless").stdout


@pytest.mark.parametrize("on_shelf", [True, False])
@piloted
async def test_a_rematch_uses_the_mended_game_file(home, tmp_path, on_shelf):
    shelve(home, "orchard", ORCHARD)
    file = home.games / "orchard.toml" if on_shelf else tmp_path / "orchard.toml"
    file.write_text(ORCHARD)
    lines = ("enter Al: apples 2", "enter Bo: apples 1", "score", "end")
    companion(
        "play", "orchard" if on_shelf else file, "--players=Al,Bo", "--headless", stdin="\n".join(lines)
    )
    file.write_text("title = ")
    async with driving(dashboard(home)) as screen:
        await screen.click("Rematch")
        await screen.see_notice("orchard.toml")
        file.write_text(ORCHARD.replace('"points"', '"number"') + '[points]\ncrop = "3 * apples"\n')
        await screen.click("Rematch")
        await screen.see("Round 1")
        await screen.enter(*lines)
        assert screen.pad.totals == (6, 3)
        file.unlink()
        await screen.press("f2")
        await screen.see("Round 1")
        await screen.enter(*lines)
    assert [play.totals for play in history()] == [[6, 3], [6, 3], [2, 1]]
