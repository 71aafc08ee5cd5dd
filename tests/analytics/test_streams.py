import numpy as np
import pytest

from analytics.streams import Streams, distance_along


@pytest.mark.parametrize("every_s", [1, 10])
def test_zero_heart_rate_is_missing(every_s):
    streams = Streams.of(np.arange(4.0) * every_s, {"heart_rate": [140, 0, 0, 140]})
    assert (streams.mean("heart_rate"), streams.coverage("heart_rate")) == (140, 0.5)


def test_zero_power_is_coasting_unless_it_is_all_there_is():
    assert Streams.of(range(4), {"power_w": [200, 0, 0, 200]}).mean("power_w") == 100
    assert Streams.of(range(2), {"power_w": [0, 0]}).mean("power_w") is None


def test_a_mean_is_weighted_by_time():
    # Five seconds at 100 W, each of them sampled, then four at 325 W in one sample.
    assert Streams.of([0, 1, 2, 3, 4, 8], {"power_w": [100] * 5 + [325]}).mean("power_w") == 200


def test_a_pause_is_neither_effort_nor_moving_time():
    streams = Streams.of([*range(1800), *range(9000, 10_800)], {"power_w": [200] * 1800 + [300] * 1800})
    assert streams.mean("power_w") == 250
    assert streams.moving_s() == pytest.approx(3600, abs=2)


def test_standing_still_is_not_moving_time():
    metres = np.cumsum([0] + [3] * 100 + [0] * 60 + [3] * 100)
    assert Streams.of(range(261), {"distance_m": metres}).moving_s() == pytest.approx(200, abs=1)


def test_a_slow_gps_fix_is_not_a_stop():
    metres = [15 * (second // 5) for second in range(101)]
    assert Streams.of(range(101), {"distance_m": metres}).moving_s() == 100


def test_a_gps_jump_does_not_shift_the_typical_speed():
    metres = [3 * second + 5000 * (second > 300) for second in range(601)]
    assert Streams.of(range(601), {"distance_m": metres}).typical_speed_mps() == pytest.approx(3)


def test_climb_counts_the_hill_and_not_the_noise():
    hill = np.interp(range(3000), [0, 300, 1300, 1600, 2600], [0, 0, 100, 100, 0])
    noise = np.random.default_rng(0).normal(0, 2, 3000)
    assert Streams.of(range(3000), {"altitude_m": hill + noise}).climb_m() == pytest.approx(100, abs=4)


def test_samples_are_put_in_time_order():
    assert list(Streams.of([2, 0, 1], {"power_w": [30, 10, 20]}).channels["power_w"]) == [10, 20, 30]


@pytest.mark.parametrize(
    ("lat", "lon", "km"),
    [([0, 90], [8, 8], 10_007.6), ([0, 0], [179.5, -179.5], 111.195), ([60, 60], [8, 8.1], 5.5598)],
    ids=["equator to pole", "a degree across the date line", "half as far at 60 degrees"],
)
def test_distance_on_the_mean_sphere(lat, lon, km):
    assert distance_along(np.array(lat), np.array(lon), np.zeros(2))[-1] == pytest.approx(km * 1000, rel=1e-5)
