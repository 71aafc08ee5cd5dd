import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.figures import Formatter, clock

TODAY = date(2025, 10, 22)
METRIC, IMPERIAL = Formatter("metric", TODAY), Formatter("imperial", TODAY)


@pytest.mark.parametrize(
    ("figure", "text"),
    [
        (METRIC.rate(10_000 / 2996, "run"), "5:00/km"),
        (METRIC.rate(1000 / 240, "run"), "4:00/km"),
        (METRIC.duration(3.5 * 3600 - 7.5 * 60), "3:22:30"),
        (METRIC.duration(3599.5), "1:00:00"),
        (IMPERIAL.distance(8046.72), "5.0 mi"),
        (IMPERIAL.rate(8046.72 / 2400, "run"), "8:00/mi"),
        (METRIC.distance(6_970_810), "6,970.8 km"),
        (METRIC.distance(1250), "1.3 km"),
        (METRIC.distance(1250, "swim"), "1,250 m"),
        (IMPERIAL.distance(914.4, "swim"), "1,000 yd"),
        (METRIC.length(42_195), "42.195 km"),
        (IMPERIAL.length(42_195), "26.22 mi"),
        (IMPERIAL.length(400), "400 m"),
        (METRIC.rate(10, "ride"), "36.0 km/h"),
        (IMPERIAL.rate(8.9408, "ride"), "20.0 mph"),
        (METRIC.rate(1500 / 1800, "swim"), "2:00/100 m"),
        (IMPERIAL.elevation(304.8), "1,000 ft"),
        (IMPERIAL.weight(100), "220.5 lb"),
        (METRIC.weight(80), "80 kg"),
        (METRIC.hours(7190), "2 h 00 min"),
        (METRIC.gap(59.4), "59 s"),
        (METRIC.gap(59.6), "1:00"),
        (METRIC.heart_rate(140.5), "141 bpm"),
        (METRIC.count(1, "run"), "1 run"),
        (METRIC.count(1040, "activity", "activities"), "1,040 activities"),
        (METRIC.day(date(2025, 1, 5)), "Sunday 5 January"),
        (METRIC.day(date(2024, 12, 30)), "Monday 30 December 2024"),
        (METRIC.from_today(date(2025, 10, 21)), "yesterday"),
        (METRIC.from_today(date(2025, 10, 19)), "3 days ago"),
        (METRIC.from_today(date(2025, 11, 28)), "in 37 days"),
    ],
    ids=lambda value: value if isinstance(value, str) else value.kind,
)
def test_text(figure, text):
    assert figure.text == text


def test_a_figure_keeps_its_unrounded_value_in_the_unit_shown():
    figure = IMPERIAL.distance(10_000)
    assert (figure.value, figure.unit) == (pytest.approx(6.213712), "mi")


@given(st.floats(0, 1e6) | st.integers(1, 600).map(lambda minutes: minutes * 60 - 0.3))
def test_a_clock_time_is_well_formed_and_within_half_a_second(seconds):
    hours, minutes, rest = re.fullmatch(r"(?:(\d+):(?=\d\d))?([0-5]?\d):([0-5]\d)", clock(seconds)).groups(0)
    assert abs(int(hours) * 3600 + int(minutes) * 60 + int(rest) - seconds) <= 0.500001
