"""The longest, shortest and emptiest inputs."""

from copy import deepcopy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.compliance import align_steps
from analytics.errors import InputError
from analytics.streams import Streams
from importers.plans import plan_from_text
from tests.analytics.compliance.rides import (
    GAP,
    INTERVALS,
    PERFECT,
    STARTS,
    judged,
    recording,
    ridden,
    run,
    series,
    starts,
    statuses,
)

STEPS = [
    "1s 200%",
    "20s rest",
    "2min 50%",
    "3min 105%",
    "4min ramp 50-90%",
    "400m 90%",
    "open",
    "open 80%",
    "1min",
]
STRETCHES = st.lists(
    st.tuples(
        st.integers(1, 25) | st.integers(1, 300), st.sampled_from([GAP, np.nan, 0, 100, 160, 210, 2000])
    ),
    max_size=10,
)


def test_a_24_hour_ride():
    report = ridden([(3000, 130), (600, 170)] * 24, "24x(50min 65%, 10min 85%)")
    assert starts(report) == [hour * 3600 + second for hour in range(24) for second in (0, 3000)]
    assert report.overall_pct == 100


def test_a_short_plan_deep_in_a_24_hour_ride():
    report = ridden([(40_000, 140), *PERFECT, (44_060, 140)])
    assert starts(report) == [40_000 + start for start in STARTS]


def test_more_than_48_hours_is_refused():
    with pytest.raises(InputError, match="48 hours"):
        ridden([(10, 200), (48 * 3600, GAP), (10, 200)])


def test_500_steps():
    report = ridden([(20, 240), (10, 100)] * 250, "250x(20s 120%, 10s 50%)")
    assert starts(report) == [30 * rep + second for rep in range(250) for second in (0, 20)]
    assert report.overall_pct == 100


def test_ramps_get_coarser_rather_than_outgrow_the_table(monkeypatch):
    for module in ("alignment", "fitting"):
        monkeypatch.setattr(f"analytics.compliance.{module}.MOST_CELLS", 3000)
    ramp = [(1, watts) for watts in np.linspace(120, 240, 300)]
    assert starts(ridden([*ramp, (120, 60)], "5min ramp 60-120%, 2min 30%")) == [0, 300]


def test_a_ride_of_zeros_recorded_no_power():
    with pytest.raises(InputError, match="recorded no power"):
        ridden([(600, 0)])


@pytest.mark.parametrize("watts", [0, 3, np.nan])
def test_a_ride_at_a_standstill_skips_every_step(watts):
    report = judged(INTERVALS, Streams(np.arange(600.0), {"power_w": np.full(600, float(watts))}))
    assert (statuses(report), report.overall_pct, report.verdict) == ("s" * 10, 0, "abandoned")


def test_a_recording_without_samples_is_refused():
    with pytest.raises(InputError, match="no samples"):
        judged(INTERVALS, Streams.of([], {}))


@pytest.mark.parametrize("seconds", [1, 2, 5, 19])
def test_a_very_short_ride(seconds):
    report = ridden([(seconds, 120)])
    assert "d" not in statuses(report)
    assert (report.grade, report.verdict) == ("F", "abandoned")


@pytest.mark.parametrize(
    ("plan", "seconds", "score", "verdict"),
    [
        ("30min 70%", 1800, 100, "followed"),
        ("30min 70%", 882, 50, "abandoned"),
        ("open 70%", 1234, 100, "followed"),
        ("30min", 1800, 100, "followed"),
        ("open", 1234, None, "followed"),
    ],
)
def test_a_plan_of_one_step(plan, seconds, score, verdict):
    report = ridden([(seconds, 140)], plan)
    assert (report.segments[0].start_s, report.segments[0].end_s) == (0, seconds)
    assert (report.overall_pct, report.verdict, report.recovery_pct) == (score, verdict, None)


def test_a_run_of_one_distance():
    report = run([(1500, 1000 / 300)], "5km @ 5:00/km")
    assert (report.segments[0].done_s, report.overall_pct) == (1500, 100)


@given(st.lists(st.sampled_from(STEPS), min_size=1, max_size=5), st.integers(1, 3), STRETCHES)
def test_any_ride_on_any_plan_gives_a_sound_report(steps, times, stretches):
    ridden([(1, 100), *stretches], f"{times}x({', '.join(steps)})")


def test_nothing_is_changed():
    stretches = [*PERFECT[:3], (8, 0), (60, 0), (30, np.nan), *PERFECT[3:]]
    workout, streams = plan_from_text(INTERVALS), recording(stretches, heart_rate=stretches)
    arrays = [series(stretches) / 200, np.array([0.6, 1.1]), np.array([0.6, 1.1]), np.array([600.0, 240])]
    for array in (streams.time_s, *streams.channels.values(), *arrays):
        array.flags.writeable = False
    before = deepcopy(workout)
    align_steps(*arrays)
    assert judged(workout, streams) == judged(workout, streams)
    assert (workout, list(streams.channels)) == (before, ["power_w", "heart_rate"])
