"""A resting card is one tap, whatever the reader makes of it."""

import pytest

from hardware.reader import LIFT_SECONDS, LearningPresence, Presence
from tests.support.pace import PCSC_SETTLES

POLL_SECONDS = 0.03
CARDS = {"A": "04A10BC3", "a": "C30BA104", "B": "14A10BC3"}


def polled(sightings):
    """One poll every 30 ms; a letter is a card in the field, and a dot is none."""
    field = Presence(LIFT_SECONDS)
    return "".join(
        u for poll, seen in enumerate(sightings) for u in field.taps(seen.strip("."), poll * POLL_SECONDS)
    )


def printed(prints, field=None):
    """Each print is a time and a card. Returns the times of the taps."""
    field, by_poll = (
        field or LearningPresence(),
        {round(at / POLL_SECONDS): (at, card) for at, card in prints},
    )
    taps = []
    for poll in range(max(by_poll) + 1):
        at, card = by_poll.get(poll, (None, ""))
        taps += [at for _ in field.taps([CARDS[letter] for letter in card], poll * POLL_SECONDS)]
    return taps


def test_a_card_that_rests_for_fifteen_seconds_is_one_tap():
    assert polled("F" * 500 + "." * 14 + "F") == "FF"


def test_a_card_that_is_missed_for_275_ms_is_one_tap():
    assert polled("AA" + "." * 10 + "A..A.A") == "A"


def test_two_cards_that_take_turns_in_the_field_are_one_tap_each():
    assert polled("ABABAABBA") == "AB"


def test_a_stalled_host_doubles_nothing():
    field = Presence(LIFT_SECONDS)
    assert [field.taps(["A"], now) for now in (0, 5)] == [["A"], []]


def test_a_resting_card_that_a_reopened_reader_reports_late_is_no_tap():
    field = Presence(LIFT_SECONDS)
    field.taps(["A"], 0)
    field.reopened([], 10, PCSC_SETTLES)
    assert [field.taps(seen, now) for seen, now in (([], 10.1), ([], 10.8), (["A"], 11))] == [[], [], []]


@pytest.mark.parametrize("period", [0.06, 0.5, 1, 2, 3, 5])
def test_a_sketch_that_reprints_a_resting_card_makes_one_tap(period):
    assert printed([(turn * period, "A") for turn in range(12)]) == [0]


@pytest.mark.parametrize(("period", "enough"), [(0.06, 1.3), (1, 1.9), (3, 4.9)])
def test_the_time_that_a_card_must_be_away_is_learned(period, enough):
    again = 9 * period + enough
    assert printed([*((turn * period, "A") for turn in range(10)), (again, "A")]) == [0, again]


def test_several_lines_about_one_reading_teach_nothing_about_the_pause_after_them():
    prints = [(turn * 3 + line * 0.03, card) for turn in range(5) for line, card in enumerate("AaA")]
    assert printed(prints) == [0]


def test_another_card_in_between_is_as_good_as_a_lift():
    assert printed([(0, "A"), (1, "B"), (2, "A")]) == [0, 1, 2]


def test_a_repeat_that_could_be_a_second_tap_is_doubted():
    field = LearningPresence()
    assert (printed([(0, "A"), (2, "A")], field), field.doubted) == ([0], True)


def test_the_time_can_be_set():
    assert printed([(0, "A"), (0.3, "A"), (1, "A")], Presence(0.5)) == [0, 1]
