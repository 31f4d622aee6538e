import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring import replay
from tests.support.machine import MatchMachine
from tests.support.matches import (
    as_stored,
    enter,
    new_match,
    record_of,
    refusal,
)

sums = st.recursive(
    st.integers(0, 30).map(lambda number: (str(number), number)),
    lambda inner: st.one_of(
        st.builds(lambda a, b: (f"{a[0]}+{b[0]}", a[1] + b[1]), inner, inner),
        st.builds(lambda a, b: (f"{a[0]} - ({b[0]})", a[1] - b[1]), inner, inner),
        st.builds(lambda a, b: (f"({a[0]})*({b[0]})", a[1] * b[1]), inner, inner),
    ),
    max_leaves=6,
)


def points_for(working):
    return new_match("any-game", f"points Ana: {working}").pad().totals[0]


@given(sums)
def test_a_sum_has_its_value(pair):
    assert points_for(pair[0]) == pair[1]


def test_signs_as_people_write_them():
    assert [points_for(text) for text in ("2+3×4", "−5", "2 x -3")] == [14, -5, -6]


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

    def line(self):
        others = ("score", "buzz Ana", "set Ben: round 1, 4", "team Reds: Ana, Cy", "winner: Reds")
        return self.one_of(*["points {name}: {points}"] * 12, "score", *others, points=range(-9, 10))


def test_random_play_holds_the_invariants():
    AnyGameMachine.run(matches=8, bursts=4)


def test_decimals_and_division_are_exact_and_whole_totals_stay_whole():
    lines = (
        "points Ana: 0.1",
        "points Ana: 0.2",
        "points Ben: 10/3*3",
        "points Cy: 2÷3",
        "score",
        "points Ana: .7",
    )
    assert repr(new_match("any-game", *lines).pad().totals) == "(1, 10, 0.6667)"


def test_a_figure_is_replaced_or_cleared_in_any_round():
    match = new_match("any-game", "points Ana: 3", "points Ben: 4", "score", "points Ana: 5", "set Ana: 6")
    assert enter(match, "set Ana: round 1, 2*5", "set Ben: Round 1, nothing").pad().totals == (16, 0, 0)
    assert refusal(match, "set Ana: round 3, 1").code == "no-such-round"


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("winner: ben", "Ben wins"),
        ("winner Ben", "Ben wins"),
        ("winner: Cy, Ben", "Ben and Cy share the win"),
        ("winner: reds", "Ana and Cy win as a team"),
        ("winner: everyone", "Everyone wins"),
        ("winner: nobody", "Nobody wins"),
    ],
)
def test_a_result_can_be_named_whatever_the_totals(line, result):
    match = new_match("any-game", "team Reds: Ana, Cy", "points Ana: 9", line)
    assert (match.pad().result, match.pad().totals) == (result, (9, 0, 9))
    assert replay(record_of(match)) == match.pad() == as_stored(match.pad())


def test_a_winner_must_be_known_and_at_the_table():
    match = new_match("any-game", "team Reds: Ana, Cy", "leave Cy")
    assert refusal(match, "winner: Rads").message == "unknown player 'Rads'; the nearest is 'Reds'"
    assert [refusal(match, line).code for line in ("winner: Cy", "winner", "team Ben: Ana")] == [
        "left",
        "syntax",
        "bad-name",
    ]
    assert enter(match, "winner: Reds").pad().winners == ("Ana",)


def test_a_player_may_be_called_nobody():
    players = ("Nobody", "Everyone")
    assert new_match("any-game", "winner: nobody", players=players).pad().winners == ("Nobody",)
    match = new_match("any-game", "winner: no one", players=players)
    assert replay(record_of(match)).result == "Nobody wins"
    assert match.pad().winners == ()


def test_a_newcomer_gets_a_column():
    match = new_match("any-game", "points Ana: 1", "score", "join Di", "points Di: 2", "end")
    assert (match.pad().totals, match.pad().winners) == ((1, 0, 0, 2), ("Di",))
