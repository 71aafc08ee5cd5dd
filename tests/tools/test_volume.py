import pytest

from tests.support import activity
from tools.volume import get_weekly_volume


def kilometres(result):
    return [week.distance_m / 1000 for week in result.data.weeks]


def test_a_week_off_is_a_zero_week(athlete):
    file = athlete(activity("2025-09-29", 30), activity("2025-10-13", 30), activity("2025-10-21", 5))
    result = get_weekly_volume(file, weeks=4)
    assert kilometres(result) == [30, 0, 30, 5]
    assert "Mean of the 3 complete weeks: 20.0 km." in result.narrative


def test_a_partial_week_is_not_a_drop(athlete):
    weeks = [activity(day, 50) for day in ("2025-10-04", "2025-10-11", "2025-10-18")]
    result = get_weekly_volume(athlete(*weeks, activity("2025-10-21", 10), now="2025-10-21T20:00Z"), weeks=4)
    assert [week.is_partial for week in result.data.weeks] == [False, False, False, True]
    assert result.data.trend_pct == 0
    assert "steady" in result.narrative
    assert "heading for about 60.0 km" in result.narrative


@pytest.mark.parametrize(("week_start", "begins"), [("monday", "2024-12-30"), ("sunday", "2025-01-05")])
def test_sunday_belongs_to_the_athletes_week(athlete, week_start, begins):
    file = athlete(activity("2025-01-05", 10), week_start=week_start, now="2025-01-08T12:00Z")
    assert [str(week.week_start) for week in get_weekly_volume(file).data.weeks if week.count] == [begins]


def test_weeks_after_the_data_ends_are_not_rest(athlete):
    result = get_weekly_volume(athlete(activity("2025-09-21", 40), activity("2025-09-28", 40)), weeks=6)
    assert [week.status for week in result.data.weeks] == [*["complete"] * 2, *["unknown"] * 3, "in_progress"]
    assert "down" not in result.narrative
    assert "The data ends on Sunday 28 September (24 days ago)" in result.narrative


def test_the_default_sport_is_the_athletes_main_one(athlete):
    file = athlete(activity("2025-10-14", 5), activity("2025-10-15", 90, 180, "ride"))
    assert get_weekly_volume(file).data.sport == "ride"
    assert kilometres(get_weekly_volume(file, weeks=2, sport="run")) == [5, 0]


def test_the_peak_is_of_all_history(athlete):
    file = athlete(activity("2023-05-03", 80), activity("2025-10-19", 40))
    assert "50% of that peak" in get_weekly_volume(file).narrative


@pytest.mark.parametrize(("period", "weeks"), [("last 4 weeks", 4), ("March", 6)])
def test_a_period_gives_its_weeks(athlete, period, weeks):
    assert len(get_weekly_volume(athlete(activity("2025-03-05", 5)), period=period).data.weeks) == weeks
