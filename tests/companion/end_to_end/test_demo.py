import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.demo.demo import narrate, prepared_demo
from scoring.games import GAMES
from tests.support.process import companion


@pytest.fixture(scope="module")
def demos(tmp_path_factory):
    """Several run at once, since most of their time is spent waiting for hands."""

    def show(game, home):
        return companion("demo", game, env=os.environ | {"COMPANION_HOME": str(home)}), home

    with ThreadPoolExecutor(6) as pool:
        return {game: pool.submit(show, game, tmp_path_factory.mktemp(game) / "home") for game in GAMES}


@pytest.mark.parametrize("game", GAMES)
def test_the_demo_plays_to_the_end_and_leaves_nothing(game, demos):
    run, home = demos[game].result()
    assert (run.returncode, run.stderr) == (0, "")
    assert f"{GAMES[game].title}: " in run.stdout
    assert "Not finished" not in run.stdout
    assert not home.exists()


def test_without_ptys_the_same_bytes_go_through_memory():
    lines = []
    with prepared_demo(GAMES["any-game"], watched=False, in_memory=True) as demo:
        narrate(demo, lines.append)
    assert lines[-4:-1] == ["FIRST! Ben was first", "  Ben scores 7.", "  Round 3 is closed."]
    assert "Any game: Ben wins\n\nAna: 0" in lines[-1]
