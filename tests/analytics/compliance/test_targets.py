"""Pace, heart rate, cadence and distance, and what kind each step is taken for."""

import numpy as np
import pytest

from analytics.compliance import Thresholds
from analytics.errors import InputError
from analytics.streams import Streams
from tests.analytics.compliance.rides import (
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
    work,
)

UNKNOWN = Thresholds()
JOG, FAST = 1000 / 360, 1000 / 240
TRACK = "10min 6:00/km, 4x(400m @ 4:00/km, 2min 6:00/km), 5min 6:00/km"


def track(rep=(96, FAST), easy=JOG):
    return [(600, easy), *[rep, (120, easy)] * 4, (300, easy)]


@pytest.mark.parametrize("thresholds", [UNKNOWN, Thresholds(pace_mps=4)])
def test_400_metres_at_four_minutes_a_kilometre_is_96_seconds(thresholds):
    report = run(track(), TRACK, thresholds)
    assert [(each.planned_s, each.done_s, each.done_m) for each in work(report)] == [(96, 96, 400)] * 4
    assert [each.start_s for each in work(report)] == [600, 816, 1032, 1248]
    assert (report.metric, report.threshold, report.overall_pct) == ("pace", thresholds.pace_mps, 100)


def test_a_slow_rep_of_the_right_distance_loses_only_for_pace():
    # 3.846 m/s is 5.81% under 4.083, at 6 points each.
    report = run(track((104, 400 / 104)), TRACK)
    assert [(each.done_m, each.compliance_pct, each.effort) for each in work(report)] == [
        (400, 65.1, "too_easy")
    ] * 4


def test_a_rep_of_half_the_distance_is_partial():
    assert statuses(run(track((48, FAST)), TRACK)) == "d" + "pd" * 4 + "d"


def test_pace_comes_from_distance_where_no_speed_was_recorded():
    full = recording(track(), "speed_mps")
    report = judged(TRACK, Streams.of(full.time_s, {"distance_m": full.channels["distance_m"]}), "run")
    assert [each.start_s for each in work(report)] == pytest.approx([600, 816, 1032, 1248], abs=1)
    assert report.grade == "A"


def test_percentages_on_a_run_are_of_threshold_pace():
    report = run([(600, 3), (300, 4.2), (300, 3)], "10min 75%, 5min 105%, 5min 75%", Thresholds(pace_mps=4))
    assert [each.target_low for each in report.segments] == [3, 4.2, 3]
    assert report.overall_pct == 100


def test_reps_without_targets_are_found_by_contrast():
    report = run(track(), "wu 10min, 4x(400m hard, 2min rest), cd 5min")
    assert [(each.start_s, each.done_m) for each in work(report)] == [
        (s, 400) for s in (600, 816, 1032, 1248)
    ]


def test_reps_are_judged_on_their_own_cadence():
    report = run(track(), TRACK, cadence=track((96, 177), easy=152))
    assert [each.avg_cadence for each in report.segments] == [152, *[177, 152] * 4, 152]


def test_a_step_with_only_a_cadence_is_scored_on_it():
    cadence = [(600, 85), (300, 110), (300, 85)]
    step = ridden(
        [(600, 120), (300, 180), (300, 120)], "10min 60%, 5min 90-100rpm, 5min 60%", cadence=cadence
    ).segments[1]
    assert (step.metric, step.actual, step.compliance_pct, step.effort) == ("cadence", 110, 65, "too_hard")


@pytest.mark.parametrize(
    ("plan", "thresholds"),
    [
        ("10min 120-135bpm, 3x(8min 160-170bpm, 4min 120-135bpm)", UNKNOWN),
        ("10min 120-135bpm, 3x(8min 160-170bpm, 4min 120-135bpm)", Thresholds(heart_rate=170)),
        ("10min 70-80% LTHR, 3x(8min 94-100% LTHR, 4min 70-80% LTHR)", Thresholds(heart_rate=170)),
    ],
)
def test_a_heart_that_trails_the_effort(plan, thresholds):
    effort = series([(640, 128), *[(480, 165), (240, 128)] * 3])
    heart = np.convolve(effort, np.ones(41) / 41, "valid")
    report = judged(plan, Streams.of(np.arange(2760.0), {"heart_rate": heart}), "run", thresholds)
    assert starts(report) == pytest.approx([0, 600, 1080, 1320, 1800, 2040, 2520], abs=10)
    assert (report.metric, report.work_pct, report.recovery_pct) == ("heart_rate", 100, 100)


def test_watts_need_no_threshold():
    report = judged("10min 120W, 4x(4min 220W, 2min 100W), 5min 120W", recording(PERFECT), thresholds=UNKNOWN)
    assert (starts(report), report.overall_pct, report.threshold) == (STARTS, 100, None)


@pytest.mark.parametrize(
    ("plan", "channel", "sport", "reason"),
    [
        (INTERVALS, "power_w", "ride", "--ftp"),
        ("10min 90%", "speed_mps", "run", "--threshold-pace"),
        ("10min 90% LTHR", "heart_rate", "run", "--threshold-hr"),
        ("10min 75% max HR", "heart_rate", "run", "in bpm"),
        ("10min 200W", "heart_rate", "ride", "recorded no power"),
        ("warm up", "cadence", "ride", "no power, pace or heart rate"),
    ],
)
def test_what_cannot_be_judged_is_refused_with_the_remedy(plan, channel, sport, reason):
    with pytest.raises(InputError, match=reason):
        judged(plan, recording([(600, 100)], channel), sport, UNKNOWN)


def test_a_target_that_was_not_recorded_leaves_its_steps_to_be_scored_on_length():
    report = ridden(PERFECT, "wu 10min 120-130bpm, 4x(4min 110%, 2min 50%), 5min 60%")
    (note,) = report.notes
    assert "no heart rate" in note
    assert (report.segments[0].target_low, report.segments[0].compliance_pct) == (None, 100)


@pytest.mark.parametrize(
    ("plan", "kinds"),
    [
        ("10min 55%, 5min 100%, 2min 50%, 5min 100%, 5min 50%", "warmup work recovery work cooldown"),
        ("5min 50%, 5min 65%, 5min 100%", "warmup warmup work"),
        ("10min 50%, 2h 68%, 10min 50%", "warmup work cooldown"),
        ("1h 60%", "work"),
        ("10min 100%, 40min 68%, 10min 100%", "work work work"),
        ("2x(1min 108%, 2min recovery 90%)", "work work work work"),
        ("wu 5min 90%, 5min 100%, cd 5min 90%", "warmup work cooldown"),
    ],
)
def test_kinds(plan, kinds):
    assert [each.kind for each in ridden([(60, 100)], plan).segments] == kinds.split()
