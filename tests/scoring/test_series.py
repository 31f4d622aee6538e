import pytest

from scoring.series import Series


def test_a_series_acts_as_a_list_and_leaves_the_shorter_ones_alone():
    grown = [Series()]
    for number in range(100):
        grown.append(grown[-1].plus(number))
    for length, series in enumerate(grown):
        assert list(series) == [series[index] for index in range(len(series))] == list(range(length))
    for index in (0, 31, 32, 95, 96, -1):
        changed = list(range(100))
        changed[index] = "new"
        assert list(grown[-1].with_item(index, "new")) == changed
    with pytest.raises(IndexError):
        grown[64][64]
