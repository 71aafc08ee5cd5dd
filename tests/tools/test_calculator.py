"""Expected values are worked by hand: a mile is 1,609.344 m and a marathon 42,195 m."""

from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from analytics import InputError
from tools.calculator import compute_running_math as compute


@pytest.fixture
def metric(athlete):
    return athlete()


@pytest.fixture
def imperial(athlete):
    file = athlete(name="Miles", units="imperial")
    file.set_goal("Harbour Marathon", date(2026, 3, 15), 42195, 11400)
    return file


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"pace": "7:15/mi", "distance": "26.2 mi"}, "26.2 mi at 7:15/mi takes 3:09:57."),
        ({"pace": "7:15/mi", "distance": "marathon"}, "takes 3:10:05."),
        ({"distance": "10 km", "time": "2996 s"}, "is 5:00/km."),
        ({"distance": "1000 m", "time": "240 s"}, "is 4:00/km."),
        ({"distance": "400 m", "pace": "4:00/km"}, "takes 1:36."),
        ({"time": "45 min", "pace": "4:30/km"}, "covers 10.0 km."),
        ({"distance": "5 mi", "pace": "8:00"}, "takes 40:00."),
        ({"distance": "75 km", "time": "2:30:00", "to_unit": "km/h"}, "is 30.0 km/h."),
        ({"distance": "10K", "pace": "4:30/km", "time": "44:00"}, "1:00 slower than 44:00"),
        ({"operation": "subtract", "values": ["3:30:00", "7.5 minutes"]}, "is 3:22:30."),
        ({"operation": "subtract", "values": ["3:30", "7.5 minutes"]}, "3:30:00 less 7:30 is 3:22:30."),
        ({"operation": "subtract", "values": ["4:30/km", "10 s"]}, "is 4:20/km."),
        ({"operation": "add", "values": ["40 min", "45 min", "90 min"]}, "is 2:55:00."),
        ({"operation": "add", "values": ["6 x 800 m", "2 km"]}, "is 6.8 km."),
        (
            {"operation": "compare", "values": ["7:15/mi", "4:25/km"]},
            "4:25/km is 0:09/mi faster than 7:15/mi.",
        ),
        ({"operation": "compare", "values": ["4:30/km", "4:35/km"], "distance": "marathon"}, "makes 3:31."),
        ({"operation": "compare", "values": ["3:10:00", "3:25"]}, "3:10:00 is 15:00 faster than 3:25:00."),
        ({"operation": "convert", "values": ["10 mi"]}, "is 16.093 km."),
        ({"operation": "convert", "values": ["12 km/h"]}, "is 5:00/km."),
        ({"operation": "convert", "values": ["80 kg"]}, "is 176.4 lb."),
        ({"distance": "1500 m", "pace": "1:45/100m"}, "1,500 m at 1:45/100 m takes 26:15."),
        ({"time": "1:30", "pace": "5:00/km"}, "1:30:00 at 5:00/km covers 18.0 km."),
        ({"pace": "8:00", "to_unit": "km"}, "8:00/mi is 4:58/km."),
    ],
)
def test_answers(metric, arguments, said):
    assert said in compute(metric, **arguments).narrative


def test_data_is_si_and_unrounded(metric):
    data = compute(metric, pace="7:15/mi", distance="26.2 mi").data
    assert (data.distance_m, data.time_s, data.pace_s_per_km) == pytest.approx((42164.8128, 11397, 270.29647))


def test_an_imperial_athlete_is_answered_in_miles(imperial):
    assert compute(imperial, distance="8046.72 m", time="40:00").narrative == "5.0 mi in 40:00 is 8:00/mi."


def test_two_halves_of_the_goal_race(imperial):
    halves = [{"distance": "first half", "pace": "7:30"}, {"distance": "second half", "pace": "7:00"}]
    result = compute(imperial, legs=halves)
    assert result.data.time_s == pytest.approx(42195 / 1609.344 * (450 + 420) / 2)
    assert "3:10:05" in result.narrative


def test_the_pace_that_the_rest_takes(metric):
    result = compute(
        metric, distance="marathon", time="3:10:00", legs=[{"distance": "30 km", "time": "2:16:00"}]
    )
    assert result.data.legs[1].pace_s_per_km == pytest.approx(54 * 60 / 12.195)


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ({"distance": "10 km"}, "two of distance, time and pace"),
        ({"distance": 26.2, "pace": "7:15/mi"}, "Give a unit"),
        ({"distance": "goal", "pace": "5:00/km"}, "no goal race is set"),
        ({"distance": "5 km", "legs": [{"distance": "6 km", "pace": "5:00/km"}]}, "more than the whole"),
        ({"distance": "10 km", "legs": [{"distance": "5 km", "pace": "5:00/km"}]}, "has no pace"),
        ({"operation": "add", "values": ["10 km", "45:00"]}, "different kinds"),
        ({"operation": "subtract", "values": ["20:00", "25:00"]}, "more than there is"),
        ({"operation": "convert", "values": ["80 kg"], "to_unit": "mi"}, "same kind"),
        (
            {"distance": "10K", "time": "40:00", "legs": [{"distance": "9 km", "pace": "4:25/km"}]},
            "out of reach",
        ),
        ({"speed": "30 km/h"}, "takes distance, time, pace"),
    ],
)
def test_refusals_say_why(metric, arguments, why):
    with pytest.raises(InputError, match=why):
        compute(metric, **arguments)


TEXTS = st.sampled_from(
    [
        None,
        "0",
        "0:00",
        "0 km",
        "rest",
        "first half",
        "goal",
        "5 km",
        "3:10",
        "45 min",
        "4:30/km",
        "9 mph",
        "2 x 0:00",
        "8 kg",
    ]
)
STRETCH = st.fixed_dictionaries({"distance": TEXTS, "time": TEXTS, "pace": TEXTS})


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    stretch=STRETCH,
    legs=st.lists(STRETCH, max_size=2),
    operation=st.sampled_from([None, None, "add", "subtract", "compare", "convert"]),
    values=st.lists(TEXTS.filter(bool), max_size=2),
)
def test_any_arguments_give_an_answer_or_a_reason(imperial, stretch, legs, operation, values):
    try:
        said = compute(imperial, **stretch, legs=legs, operation=operation, values=values).narrative
    except InputError as error:
        said = str(error)
    assert said.endswith(".")
