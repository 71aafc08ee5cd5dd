import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.errors import InputError
from analytics.streams import Streams
from store.packing import pack, unpack

# Each channel's extreme, and the step that docs/importing.md promises.
KEPT = {
    "distance_m": (2e6, 0.01),
    "speed_mps": (60, 0.001),
    "power_w": (3000, 1),
    "altitude_m": (9000, 0.1),
    "lon": (180, 1e-6),
}


@pytest.mark.parametrize("channel", KEPT)
@given(shares=st.lists(st.none() | st.floats(-1, 1), min_size=1, max_size=50))
def test_values_come_back_within_half_a_step_and_gaps_stay_gaps(channel, shares):
    extreme, step = KEPT[channel]
    values = np.array(shares, dtype=float) * extreme
    times = np.arange(len(values)) * 1.5
    back = unpack(pack(Streams(times, {channel: values})))
    np.testing.assert_array_equal(back.time_s, times)
    np.testing.assert_allclose(back.channels[channel], values, rtol=0, atol=step * 0.5001)


def test_a_value_too_large_to_store_is_missing_and_spoils_no_other():
    back = unpack(pack(Streams.of([0, 1, 2], {"distance_m": [5, 1e12, 7]})))
    np.testing.assert_array_equal(back.channels["distance_m"], [5, np.nan, 7])


def test_a_noisy_hour_takes_under_two_bytes_a_value():
    noise = np.random.default_rng(0).normal(size=(3, 3600))
    channels = {
        "distance_m": np.cumsum(3 + noise[0] / 5),
        "heart_rate": 150 + noise[1],
        "power_w": 200 + 20 * noise[2],
    }
    assert len(pack(Streams.of(np.arange(3600.0), channels))) < 2 * 3 * 3600


@pytest.mark.parametrize(
    "packed",
    [
        b"",
        pack(Streams.of([0, 1], {"power_w": [1, 2]}))[:-30],
        pack(Streams(np.arange(3.0), {"power_w": np.ones(2)})),
        pack(Streams(np.empty(0), {})),
    ],
    ids=["empty", "cut", "uneven", "no samples"],
)
def test_damaged_bytes_are_refused(packed):
    with pytest.raises(InputError, match="streams are damaged"):
        unpack(packed)
