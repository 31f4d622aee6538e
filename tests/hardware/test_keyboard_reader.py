"""A reader's burst among a person's keys."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.bursts import KEY_GAP, Burst, BurstDetector, could_be_typed_uid
from hardware.device import Connected, TagArrived, TagUnusable
from tests.support.signals import reader_at, watching

NUMBER = "0563537490"


def timed(text, gap, start=0.0):
    return [(start + index * gap, key) for index, key in enumerate(text)]


def passed(keys, seat_keys="", expects_reader=False):
    """What comes out, each with its time."""
    detector, out = BurstDetector(), []
    for at, key in [*sorted(keys, key=lambda typed: typed[0]), (float("inf"), None)]:
        if (deadline := detector.deadline) is not None and deadline < at:
            out += [(deadline, held) for held in detector.release()]
        if key:
            out += [(at, ready) for ready in detector.feed(key, key, at, key in seat_keys, expects_reader)]
    return out


def what_passed(keys, **options):
    return [what for _, what in passed(keys, **options)]


@pytest.mark.parametrize("gap", [0, 0.001, 0.008, 0.016, 0.032])
@pytest.mark.parametrize("number", [NUMBER, "04A10BC3", "04a10bc3d4e580", "36280536914436356"])
def test_a_burst_is_taken_whole_and_no_key_of_it_gets_through(number, gap):
    assert what_passed(timed(f"{number}\n", gap), seat_keys="alzm") == [Burst(number)]


def test_a_reader_may_end_with_cr_lf_and_tap_again_at_once():
    assert what_passed(timed(f"{NUMBER}\n\n{NUMBER}\n", 0.004)) == [Burst(NUMBER)] * 2


@given(st.lists(st.tuples(st.floats(0.005, 0.4), st.sampled_from("0123456789af \n-x")), max_size=40))
def test_a_typists_keys_all_pass_in_order_and_none_noticeably_late(strokes):
    keys, at = [], 0.0
    for index, (gap, key) in enumerate(strokes):
        at += gap if index % 2 else max(gap, 0.06)  # two keys may be rolled
        keys.append((at, key))
    out = passed(keys)
    assert [key for _, key in out] == [key for _, key in keys]
    assert all(late - at <= 2 * KEY_GAP + 1e-9 for (late, _), (at, _) in zip(out, keys, strict=True))


def test_a_seats_key_is_never_held_and_breaks_no_burst():
    keys = [
        *timed(f"{NUMBER}\n", 0, start=-1),
        (0, "a"),
        (0.001, "a"),
        *timed(f"{NUMBER}\n", 0.008, start=1),
        (1.02, "l"),
    ]
    assert passed(keys, seat_keys="al", expects_reader=True) == [
        (-1, Burst(NUMBER)),
        (0, "a"),
        (0.001, "a"),
        (1.02, "l"),
        (1.08, Burst(NUMBER)),
    ]


@pytest.mark.parametrize(("typed", "number"), [("a4a10bc3", "a4a10bc3"), ("q'q&àbc\"", "a4a10bc3")])
def test_a_uid_that_begins_with_a_seats_key_presses_nothing(typed, number):
    keys = [*timed(f"{typed}\n", 0.008), *timed(f"{typed}\n", 0.008, start=1)]
    assert what_passed(keys, seat_keys="alzmq", expects_reader=True) == [Burst(number)] * 2


def test_a_seats_key_that_could_begin_a_uid_is_never_overtaken_by_another_seats():
    assert passed([(0, "a"), (0.005, "l"), (1, "a")], seat_keys="al", expects_reader=True) == [
        (0.005, "a"),
        (0.005, "l"),
        (1 + KEY_GAP, "a"),
    ]


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ('à(-"("è\'çà', NUMBER),  # French
        ('à(§"("è\'çà', NUMBER),  # Belgian
        ('À(-"("È\'ÇÀ', NUMBER),  # with Caps Lock
        ("éřžšřšýčíé", NUMBER),  # Czech
        ("à'Q&àBC\"D'E(_à", "04A10BC3D4E580"),
    ],
)
def test_a_reader_is_understood_on_azerty_and_its_like(typed, number):
    assert what_passed(timed(f"{typed}\n", 0.008), seat_keys="alzmq") == [Burst(number)]
    with watching(reader_at("keyboard")) as signals:  # as from stdin
        signals.pool.type_in(typed)
    assert (could_be_typed_uid(typed), signals.all(TagArrived)) == (
        True,
        [TagArrived("52E69621" if number == NUMBER else number)],
    )


def test_a_sum_is_no_burst_though_azerty_has_its_signs_for_digits():
    assert "".join(what_passed(timed("10-2-(3-4\n", 0.001), expects_reader=True)) == "10-2-(3-4\n"


def test_with_no_reader_about_a_seats_key_overtakes_nothing():
    assert passed(timed("12l", 0.001), seat_keys="l") == [(0.002, key) for key in "12l"]


def test_a_burst_survives_a_host_that_stalls_in_its_midst():
    assert what_passed([*timed(NUMBER[:6], 0.004), *timed(f"{NUMBER[6:]}\n", 0, start=0.12)]) == [
        Burst(NUMBER)
    ]


def test_a_seats_key_that_is_a_hex_digit_is_picked_out_of_a_decimal_burst():
    assert what_passed([*timed(f"{NUMBER}\n", 0.008), (0.02, "a")], seat_keys="a") == ["a", Burst(NUMBER)]


@pytest.mark.parametrize("slap", ["a", "l", "7", "x"])
def test_a_key_just_before_a_burst_is_no_part_of_it(slap):
    keys = [(0.98, slap), *timed(f"{NUMBER}\n", 0.008, start=1)]
    assert what_passed(keys, seat_keys="al") == [slap, Burst(NUMBER)]


@pytest.mark.parametrize(
    "text",
    ["1060\n", "10600230\n", "points Ana: 1000000000\n", "0" * 10 + "\n", "123456789" * 4 + "\n", NUMBER],
)
def test_a_paste_or_a_held_key_is_typing(text):
    assert "".join(what_passed(timed(text, 0.001))) == text


def test_once_a_reader_is_expected_even_an_odd_number_stays_out_of_the_grid():
    for number in ("10600230", "4006381333931"):
        assert what_passed(timed(f"{number}\n", 0.004), expects_reader=True) == [Burst(number)]


def test_the_driver_makes_taps_of_what_is_typed():
    with watching(reader_at("keyboard,lift=60")) as signals:
        for text in (NUMBER, NUMBER, "04A10BC3D4E580", "36280536914436356", "3685287048", "4006381333931"):
            signals.pool.type_in(text)
    assert signals.all(Connected) == [Connected()]
    assert [tap.uid for tap in signals.all(TagArrived)] == ["52E69621", "04A10BC3D4E580", "04A10BC3F4E480"]
    cut_short, odd = signals.all(TagUnusable)
    assert ("cut short" in cut_short.reason, "'4006381333931', which is no UID" in odd.reason) == (True, True)
