"""Recordings built from stretches of (seconds, value), so that the right answer can be read off them."""

import json

import numpy as np

from analytics.compliance import Thresholds, assess
from analytics.streams import Streams
from importers.plans import plan_from_text

GAP = None
# At this FTP a percent is 2 W. The steps start at 0, 600, 840, 960, 1200, 1320, 1560, 1680 and 1920.
FTP = Thresholds(ftp_w=200)
INTERVALS = "10min 60%, 4x(4min 110%, 2min 50%), 5min 60%"
WARM_UP, REP, REST, COOL_DOWN = (600, 120), (240, 220), (120, 100), (300, 120)
PERFECT = [WARM_UP, *[REP, REST] * 4, COOL_DOWN]
STARTS = [0, 600, 840, 960, 1200, 1320, 1560, 1680, 1920, 2040]


def series(stretches):
    return np.concatenate([np.full(seconds, value or 0, dtype=float) for seconds, value in stretches])


def recording(stretches, channel="power_w", *, every=1, **others):
    """A GAP has no samples, and a NaN has samples without a reading."""
    channels = {name: series(each) for name, each in {channel: stretches, **others}.items()}
    if "speed_mps" in channels:
        channels["distance_m"] = np.r_[0, np.cumsum(channels["speed_mps"])[:-1]]
    kept = np.flatnonzero(series([(seconds, value is not GAP) for seconds, value in stretches]))[::every]
    return Streams.of(kept * 1.0, {name: values[kept] for name, values in channels.items()})


def judged(plan, streams, sport="ride", thresholds=FTP, laps=()):
    """Every report in these tests is also checked for what holds of all reports."""
    workout = plan_from_text(plan) if isinstance(plan, str) else plan
    report = assess(workout, streams, sport, thresholds, laps)
    json.dumps(report.model_dump(), allow_nan=False)
    assert [each.index for each in report.segments] == list(range(len(workout.steps)))
    assert all((each.start_s is None) == (each.status == "skipped") for each in report.segments)
    placed = [each for each in report.segments if each.status != "skipped"]
    edges = [0, *(edge for each in placed for edge in (each.start_s, each.end_s)), streams.time_s[-1] + 1]
    assert edges == sorted(edges)
    assert all(each.start_s < each.end_s for each in placed)
    assert all(0 <= (each.compliance_pct or 0) <= 100 for each in report.segments)
    assert report.extra_s >= 0
    return report


def ridden(stretches, plan=INTERVALS, **options):
    return judged(plan, recording(stretches, **options))


def run(stretches, plan, thresholds=FTP, **others):
    return judged(plan, recording(stretches, "speed_mps", **others), "run", thresholds)


def starts(report):
    return [each.start_s for each in report.segments]


def statuses(report):
    """A letter a step: done, partial or skipped."""
    return "".join(each.status[0] for each in report.segments)


def work(report):
    return [each for each in report.segments if each.kind == "work"]
