from datetime import date, timedelta

import pytest

from analytics.periods import Calendar, Period
from analytics.volume import Volume, VolumeLog, trend

MONDAY = date(2025, 9, 1)


def log(kms, today):
    """Days are numbered from a Monday, which is 0."""
    days = {MONDAY + timedelta(n): Volume(km * 1000, km * 300, 1) for n, km in kms.items()}
    return VolumeLog(days, Period(min(days), max(days)), Calendar(MONDAY + timedelta(today)))


def weeks(volume_log, number):
    return [
        (w.volume.distance_m / 1000, w.status) for w in volume_log.weeks(number, volume_log.calendar.today)
    ]


THREE_WEEKS_OF_50 = {7 * week + day: km for week in range(3) for day, km in ((1, 10), (3, 15), (6, 25))}


def test_a_week_without_training_is_a_zero_week():
    assert weeks(log({2: 30, 16: 30}, today=21), 4)[:3] == [
        (30, "complete"),
        (0, "complete"),
        (30, "complete"),
    ]


def test_the_current_week_is_partial_and_heads_for_the_usual():
    by_tuesday = log(THREE_WEEKS_OF_50 | {22: 10}, today=22)
    assert weeks(by_tuesday, 4) == [(50, "complete")] * 3 + [(10, "in_progress")]
    assert by_tuesday.heading_for().distance_m == 50_000


def test_weeks_outside_the_data_are_unknown_not_rest():
    stale = log(THREE_WEEKS_OF_50, today=36)
    statuses = ["unknown", "complete", "complete", "complete", "unknown", "unknown", "in_progress"]
    assert [status for _, status in weeks(stale, 7)] == statuses
    assert stale.heading_for() is None


def test_the_last_week_is_cut_short_if_the_data_ends_before_its_usual_long_run():
    assert weeks(log(THREE_WEEKS_OF_50 | {22: 10, 24: 15}, today=29), 2)[0] == (25, "cut_short")


def test_one_earlier_week_is_too_little_to_project_from():
    assert log({1: 10, 6: 25, 8: 10}, today=8).heading_for() is None


@pytest.mark.parametrize(
    ("amounts", "change"), [([999, 40, 40, 40, 30, 50, 70], 0.25), ([50, 40], -0.2), ([0, 30], None)]
)
def test_a_trend_compares_the_latest_weeks_with_as_many_before(amounts, change):
    assert trend(amounts).change == pytest.approx(change)


def test_one_week_has_no_trend():
    assert trend([50]) is None
