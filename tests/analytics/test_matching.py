import pytest

from analytics.matching import impossibly_fast, recorded_twice, same_session
from tests.support import activity


def at(time, km=None, minutes=None, sport="run"):
    return activity("2025-10-01", km, minutes, sport, time)


RUN = at("08:00", 10)
PAIRS = {
    # In one source, and in two.
    "second watch": (RUN, at("08:00:20", 10.2), True, True),
    "started late": (RUN, at("08:08", 8.5), True, True),
    "cropped": (RUN, at("08:00", 6), False, True),
    "wrong sport": (RUN, at("08:00", 10, sport="ride"), False, True),
    "unnamed sport": (RUN, at("08:00", minutes=50, sport="other"), False, True),
    "relabelled gym session": (at("08:00", None, 30, "yoga"), at("08:00", None, 30, "strength"), False, True),
    "treadmill without distance": (RUN, at("08:03", minutes=48), True, True),
    "an hour later": (RUN, at("09:00", 10), False, False),
    "one rep after another": (at("08:00", 1), at("08:06", 1), False, False),
    "transition before the ride": (
        at("08:00", 0.1, 0.8, "transition"),
        at("08:00:50", 40, 70, "ride"),
        False,
        False,
    ),
}


@pytest.mark.parametrize("case", PAIRS)
def test_whether_two_recordings_are_one_session(case):
    one, other, twice, same = PAIRS[case]
    assert recorded_twice(one, other) == recorded_twice(other, one) == twice
    assert same_session(one, other) == same_session(other, one) == same


@pytest.mark.parametrize(
    ("sport", "km", "seconds", "impossible"),
    [
        ("run", 1.609, 223, False),  # about the world record
        ("run", 0.1, 10, False),
        ("ride", 57, 3600, False),  # about the hour record
        ("run", 18, 22, True),
        ("run", 30, 3600, True),
        ("swim", 5, 1500, True),
    ],
)
def test_speeds_that_no_one_sustains(sport, km, seconds, impossible):
    assert impossibly_fast(at("08:00", km, seconds / 60, sport)) == impossible
