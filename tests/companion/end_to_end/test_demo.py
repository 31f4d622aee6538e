import pytest

from companion.demo.demo import narrate, prepared_demo
from scoring.games import GAMES
from tests.support.process import companion


@pytest.mark.parametrize("game", GAMES)
def test_the_demo_plays_to_the_end_and_leaves_nothing(game, home):
    run = companion("demo", game)
    assert (run.returncode, run.stderr) == (0, "")
    assert f"{GAMES[game].title}: " in run.stdout
    assert "Not finished" not in run.stdout
    assert not home.data.exists()


def test_without_ptys_the_same_bytes_go_through_memory():
    lines = []
    with prepared_demo(GAMES["wheedle"], watched=False, in_memory=True) as demo:
        narrate(demo, lines.append)
    assert [line.split()[1].rstrip(",") for line in lines if line.startswith("STOP!")][::2] == ["Ana", "Ben"]
    assert "Wheedle: Cy wins\n\nAna: 66" in lines[-1]
