import pytest

from analytics.errors import InputError
from analytics.figures import clock
from analytics.running_math import Stretch, remainder, solve, total

MILE_M = 1609.344


@pytest.mark.parametrize(
    ("metres", "s_per_km", "time"),
    [(26.2 * MILE_M, 435 / 1.609344, "3:09:57"), (42_195, 435 / 1.609344, "3:10:05"), (400, 240, "1:36")],
)
def test_time_from_distance_and_pace(metres, s_per_km, time):
    assert clock(solve(distance_m=metres, pace_s_per_km=s_per_km).time_s) == time


def test_pace_and_distance_from_the_other_two():
    assert solve(distance_m=10_000, time_s=2700).pace_s_per_km == 270
    assert solve(time_s=2700, pace_s_per_km=270).distance_m == 10_000
    with pytest.raises(InputError, match="two of distance, time and pace"):
        solve(distance_m=10_000)


def test_the_pace_of_several_parts_is_weighted_by_distance():
    assert total([Stretch(9000, 2700), Stretch(1000, 200)]).pace_s_per_km == 290


def test_what_remains_of_a_race():
    assert remainder(10_000, 2400, [Stretch(6000, 1500)]) == (4000, 900)
    with pytest.raises(InputError, match="whole distance"):
        remainder(10_000, None, [Stretch(10_000, 1500)])
    with pytest.raises(InputError, match="whole time"):
        remainder(10_000, 1500, [Stretch(6000, 1500)])
