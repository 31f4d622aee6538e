from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.arbitration import Arbiter, Coverage, TimedPress


def press(seat, at, width=0.001, **more):
    return TimedPress(seat, at, at, at + width, **{"clock": seat, **more})


def rule(*presses, handicaps=(0, 0, 0), seed=0, **options):
    arbiter = Arbiter(10.0, handicaps, Random(seed), **options)
    for key, one in enumerate(presses):
        arbiter.press(key, one, now=11.1)
    return arbiter.rule(now=12.0)


def test_a_dead_heat_is_drawn_by_lot_in_either_order():
    for order in ((0, 1), (1, 0)):
        verdicts = [rule(*(press(seat, 11.0) for seat in order), seed=seed) for seed in range(400)]
        assert {(verdict.finish, verdict.certain) for verdict in verdicts} == {("lot", False)}
        assert 170 < Counter(verdict.first for verdict in verdicts)[0] < 230


def test_the_earlier_press_wins_though_it_arrives_second():
    verdict = rule(press(0, 11.0032), press(1, 11.0))
    assert (verdict.first, verdict.certain) == (1, True)
    assert (verdict.order[1].seat, verdict.order[1].behind) == (0, pytest.approx(0.0032))


def test_overlapping_intervals_are_a_photo_finish_won_by_the_best_estimate():
    verdict = rule(press(0, 11.0005), press(1, 11.0), press(2, 11.05))
    assert (verdict.first, verdict.finish, verdict.contenders) == (1, "photo finish", (1, 0))


def test_buttons_of_one_board_are_compared_by_their_stamps():
    verdict = rule(press(0, 11.00025, clock="b", stamp=5.00025), press(1, 11.0, clock="b", stamp=5.0))
    assert (verdict.first, verdict.certain) == (1, True)


def test_a_press_from_before_arming_never_counts():
    assert rule(press(0, 9.99)) is None
    assert [placing.seat for placing in rule(press(0, 9.99), press(1, 11.0)).order] == [1]


def test_a_press_that_may_or_may_not_have_jumped_the_start_costs_certainty():
    assert rule(press(0, 9.9995), press(1, 11.0)).finish == "unconfirmed"


def test_a_handicap_holds_the_verdict_until_the_child_has_had_their_time():
    arbiter = Arbiter(10.0, (0.2, 0.0), Random(0))
    arbiter.press("adult", press(0, 11.0), now=11.002)
    assert (arbiter.rule(11.1), arbiter.deadline(11.1)) == (None, pytest.approx(11.201))
    arbiter.press("child", press(1, 11.15), now=11.152)
    assert arbiter.rule(11.152).first == 1


def test_it_rules_once_every_board_has_answered_or_without_a_silent_one():
    arbiter = Arbiter(10.0, (0, 0), Random(0), boards=["a", "b"])
    arbiter.press(1, press(0, 11.0), now=11.002)
    arbiter.cover("a", Coverage(0, 11.003))
    assert arbiter.rule(11.2) is None
    verdict = arbiter.rule(11.21)
    assert (verdict.first, verdict.certain, verdict.unheard) == (0, False, ("b",))


def test_presses_timed_on_arrival_are_never_certain_in_a_close_race():
    assert not rule(press(0, 11.0), TimedPress.on_arrival(1, 11.04)).certain
    assert rule(press(0, 11.0), TimedPress.on_arrival(1, 11.09)).certain


def test_a_late_press_joins_the_order_once():
    arbiter = Arbiter(10.0, (0, 0), Random(0))
    arbiter.press(1, press(0, 11.0), now=11.002)
    arbiter.rule(11.002)
    assert arbiter.join(press(1, 11.3)).behind == pytest.approx(0.3)
    assert arbiter.join(press(1, 11.6)) is None
    assert [placing.seat for placing in arbiter.verdict.order] == [0, 1]


micros = st.integers(0, 3000).map(lambda count: count / 1e6)


@given(st.lists(st.tuples(micros, micros, micros, st.floats(0, 1)), min_size=1, max_size=3), st.randoms())
def test_certain_is_never_wrong_and_margins_hold_the_truth(races, chance):
    truth = [11 + at for at, *_ in races]
    presses = [
        TimedPress(
            seat,
            truth[seat] - before,
            truth[seat] - before + share * (before + after),
            truth[seat] + after,
            seat,
        )
        for seat, (_, before, after, share) in enumerate(races)
    ]
    chance.shuffle(presses)
    verdict = rule(*presses)
    assert not verdict.certain or truth[verdict.first] == min(truth)
    for placing in verdict.order[1:]:
        assert abs(truth[placing.seat] - truth[verdict.first] - placing.behind) <= placing.error + 1e-9
