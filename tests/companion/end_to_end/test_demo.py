from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.dashboard.app import demo_app
from companion.demo import narrate, prepared_demo
from scoring.games import GAMES
from tests.support.commands import (
    plays,
)
from tests.support.dashboard import driving, piloted
from tests.support.in_process import companion


def narrated(game, in_memory=False):
    lines = []
    with prepared_demo(game, watched=False, in_memory=in_memory) as demo:
        narrate(demo, lines.append)
    return "\n".join(lines)


@pytest.fixture(scope="module")
def demos():
    """Several run at once, since most of their time is spent waiting for hands."""
    with ThreadPoolExecutor(6) as pool:
        return {name: pool.submit(narrated, game) for name, game in GAMES.items()}


@pytest.mark.parametrize("game", GAMES)
def test_each_demo_plays_to_the_end(game, demos):
    told = demos[game].result()
    assert f"\n\n{GAMES[game].title}: " in told
    assert "Not finished" not in told


def test_without_ptys_the_same_bytes_go_through_memory():
    ending = "FIRST! Ben was first\n  Ben scores 7.\n  Round 3 is closed.\n\nAny game: Ben wins\n"
    assert ending in narrated(GAMES["any-game"], in_memory=True)


def test_the_command_leaves_nothing(home):
    run = companion("demo", "crazy-eights")
    assert (run.returncode, run.stderr, "Crazy Eights: " in run.stdout) == (0, "", True)
    assert not home.data.exists()


@piloted
async def test_a_match_begun_after_the_demo_is_kept_in_the_users_own_home():
    with prepared_demo(GAMES["any-game"], watched=False) as demo:
        async with driving(demo_app(demo, speak=False)) as screen:
            await screen.click("Rematch")
            await screen.click("New match")
            await screen.see("which game?")
            await screen.press("enter")
            for name in ("Di", "Ed", "Flo", ""):
                await screen.type(name)
            await screen.see("Round 1 of 3")
            await screen.enter("stop Di")
    assert [match.players for match in plays()] == [["Di", "Ed", "Flo"]]
