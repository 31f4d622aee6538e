"""Scores and dates, as people write them in a cell."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.history.formats.cells import read_date, read_score


@pytest.mark.parametrize(
    ("text", "total"),
    [
        *[("007", 7), ("−5", -5), ("13,5", 13.5), ("1 250", 1250), ("1,250.5", 1250.5), ("1.250,5", 1250.5)],
        *[
            ("0.1+0.2", 0.3),
            ("2*(4+1)-3", 7),
            ("5--3", 8),
            ("9/2", 4.5),
            ("3x-2", -6),
            ("=4+4", 8),
            ("12.0", 12),
            ("-3.1E+01", -31),
            ("(10/3)*3", 10),
            ("1'250", 1250),
            ("２８．５", 28.5),
        ],
        *[
            (junk, None)
            for junk in (
                "--",
                "1,250",
                "12.450",
                "17, 22",
                "1 2",
                "1/0",
                "9**9",
                "nan",
                "1e9",
                "2(3)",
                "(3)",
                "1.2.3",
                "9" * 500,
            )
        ],
    ],
)
def test_scores_as_they_are_written(text, total):
    score = read_score(text)
    assert (score.total, type(score.total), bool(score.doubt)) == (total, type(total), total is None)


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-05 19:30",
        "2024/3/5 7:30 PM",
        "5.3.2024, 19:30:00",
        "Tuesday, March 5th, 2024 19:30",
        "45356.8125",
        "5. März 2024, 19:30 Uhr",
        "mar. 5 mars 2024 à 19h30",
        "05/03/2024 19h30",
        "Tue Mar 05 19:30:00 2024",
    ],
)
def test_dates_as_they_are_written(text):
    assert f"{read_date(text).started:%Y-%m-%d %H:%M}" == "2024-03-05 19:30"


@pytest.mark.parametrize(
    "text", ["31 February 2024", "13/13/2024", "March 2024", "5 March", "yesterday", "0 May 2024"]
)
def test_no_part_of_a_date_is_made_up(text):
    assert read_date(text) is None


@given(st.text("0123456789+-*/().,: TZx", max_size=24) | st.text(max_size=8))
def test_any_score_is_a_number_or_is_kept(text):
    score, when = read_score(text), read_date(text)
    assert score.total is not None or (score.written and score.doubt) or not score.written
    assert score.total is None or abs(score.total) <= 10**9
    assert when is None or 1970 <= when.started.year <= 3000
