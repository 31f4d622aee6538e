import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.arithmetic import evaluate
from tests.support.machine import MatchMachine, names
from tests.support.matches import new_match, refusal

sums = st.recursive(
    st.integers(0, 30).map(lambda number: (str(number), number)),
    lambda inner: st.one_of(
        st.builds(lambda a, b: (f"{a[0]}+{b[0]}", a[1] + b[1]), inner, inner),
        st.builds(lambda a, b: (f"{a[0]} - ({b[0]})", a[1] - b[1]), inner, inner),
        st.builds(lambda a, b: (f"({a[0]})*({b[0]})", a[1] * b[1]), inner, inner),
    ),
    max_leaves=6,
)


@given(sums)
def test_a_sum_has_its_value(pair):
    assert evaluate(pair[0]) == pair[1]


def test_signs_as_people_write_them():
    assert [evaluate(text) for text in ("2+3×4", "−5", "2 x -3")] == [14, -5, -6]


@pytest.mark.parametrize(
    "text", ["__import__('os')", "9**9**9", "1 2", "1.", "1/0", "1,5", "1,000", "(1", "3+", "1e9"]
)
def test_what_is_no_sum_is_refused(text):
    assert refusal(new_match("any-game"), f"points Ana: {text}").code == "bad-number"


@pytest.mark.parametrize("text", ["99999*99999*99999", "(" * 900 + "1" + ")" * 900, "9" * 1900])
def test_a_sum_past_the_limits_is_refused(text):
    assert refusal(new_match("any-game"), f"points Ana: {text}").code == "limit"


def test_totals_are_live_and_lines_show_their_working():
    pad = new_match("any-game", "points Ana: 3+6-2", "points Ana: -1", "score", "points Ana: 4").pad()
    assert [(line.round, line.label, line.points) for line in pad.players[0].lines] == [
        (1, "3+6-2 -1", 6),
        (2, "4", 4),
    ]


def test_lowest_wins():
    assert new_match("any-game", "points Ben: 1", "end", rules=["lowest-wins"]).pad().winners == ("Ana", "Cy")


class AnyGameMachine(MatchMachine):
    game = "any-game"

    def lines(self):
        return st.builds("points {}: {}".format, names, st.integers(-9, 9)) | st.sampled_from(
            ["score", "buzz Ana"]
        )


TestRandomPlay = AnyGameMachine.TestCase
TestRandomPlay.settings = settings(max_examples=15, stateful_step_count=20)
