from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.figures import Formatter
from analytics.periods import Calendar, Period, age_on, describe, steps

TODAY = date(2025, 10, 22)


def period(text):
    return Period(*map(date.fromisoformat, text.split("..")))


@pytest.mark.parametrize(
    ("start", "week"), [("monday", "2024-12-30..2025-01-05"), ("sunday", "2025-01-05..2025-01-11")]
)
def test_a_sundays_week(start, week):
    assert Calendar(TODAY, start).around(date(2025, 1, 5), "week") == period(week)


@given(st.dates(date(1990, 1, 1), date(2100, 1, 1)))
def test_monday_weeks_are_iso_weeks(day):
    year, number, _ = day.isocalendar()
    ends = (date.fromisocalendar(year, number, weekday) for weekday in (1, 7))
    assert Calendar(TODAY).around(day, "week") == Period(*ends)


def test_months_keep_their_own_lengths():
    february = Calendar(date(2024, 3, 31)).ago(1, "month")
    assert february == period("2024-02-01..2024-02-29")
    assert february.shifted(steps("month")) == period("2024-03-01..2024-03-31")


@pytest.mark.parametrize(
    ("born", "day", "age"),
    [("1968-10-22", "2025-10-22", 57), ("1968-10-23", "2025-10-22", 56), ("2000-02-29", "2025-02-28", 24)],
)
def test_age(born, day, age):
    assert age_on(date.fromisoformat(born), date.fromisoformat(day)) == age


@pytest.mark.parametrize(
    ("days", "words"),
    [
        ("2025-10-21..2025-10-21", "on Tuesday 21 October (yesterday)"),
        ("2025-10-13..2025-10-19", "last week (Monday 13 October to Sunday 19 October)"),
        ("2025-10-20..2025-10-26", "this week so far (since Monday 20 October)"),
        ("2025-03-01..2025-03-31", "in March 2025"),
        ("2025-01-01..2025-12-31", "in 2025 so far"),
        ("2025-10-13..2025-10-22", "in the last 10 days (since Monday 13 October)"),
    ],
)
def test_a_period_in_words(days, words):
    assert describe(period(days), Calendar(TODAY), Formatter("metric", TODAY)).text == words
