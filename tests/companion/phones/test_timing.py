"""A phone's clock and its races, in virtual time."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.phones.timing import FINGER_DELAY, MOST_DRIFT, PhoneClock, PhoneTiming
from tests.benchmarks import phones
from tests.support.pace import PHONE_GIVEN_UP
from tests.support.wifi import PhoneSimulation

delays = st.floats(0, 0.3)


@given(
    st.lists(st.tuples(delays, delays), min_size=1, max_size=40), st.floats(-MOST_DRIFT, MOST_DRIFT), delays
)
def test_a_stamp_lies_within_its_interval_whatever_the_network_does(trips, drift, later):
    clock, now = PhoneClock(), 0.0
    for outward, inward in trips:
        clock.add(500 + (now + outward) / (1 + drift), now, now + outward + inward)
        now += outward + inward + 0.1
    found = clock.locate(500 + (now + later) / (1 + drift))
    assert found.earliest <= now + later <= found.latest
    assert found.earliest <= found.best <= found.latest


def synced():
    """A phone whose clock reads 100 more than the host's, 2 ms away each way, at host time 1."""
    timing = PhoneTiming(Random(0))
    for tenth in range(10):
        timing.pong(timing.ping(tenth / 10), 100.002 + tenth / 10, tenth / 10 + 0.004)
    return timing


def test_the_finger_is_placed_before_its_stamp_however_late_the_press_arrives():
    assert synced().press(0, 101.0, 1.2).press.best == pytest.approx(1 - FINGER_DELAY, abs=1e-3)


@pytest.mark.parametrize("stamp", [0, 100.3, 101.5])
def test_a_stamp_that_cannot_be_true_counts_on_arrival(stamp):
    press = synced().press(0, stamp, 1.0).press
    assert (press.best, press.clock) == (1.0, None)


def test_a_touch_just_after_a_sleep_does_not_win_by_the_time_slept():
    timing = synced()
    timing.press(0, 101.0, 3.0)
    timing.race(3.0)
    (again,) = timing.pong(timing.ping(3.1), 101.102, 3.104).retimed
    assert again.press.best == 3.0


def test_a_silent_phone_is_waited_for_and_then_named():
    table = PhoneSimulation(2, seed=1)
    table.run(3)
    table.phones[1].outward = 5
    verdict = table.race({0: 0})
    assert (verdict.finish, table.buzzer.unheard_seats(verdict)) == ("unconfirmed", (1,))
    assert table.ruled_at - table.started_at > PHONE_GIVEN_UP


@pytest.mark.parametrize(("kind", "gap"), [(phones.STAMPS, 5), (phones.FINGERS, 30), (phones.BOARD, 20)])
def test_races_are_judged_better_than_by_arrival(kind, gap):
    tables = [phones.one_table(kind, seed) for seed in range(6)]
    ours, arrival, races = (sum(t[what, gap] for t in tables) for what in ("ours", "arrival order", "races"))
    assert arrival < ours == races
    assert not any(table["certain and wrong"] for table in tables)
