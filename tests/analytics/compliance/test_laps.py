"""When a device's laps are believed."""

import pytest

from analytics.compliance import Thresholds
from importers.plans import read_plan
from importers.records import Lap
from importers.samples import read_activity
from tests.analytics.compliance.rides import (
    INTERVALS,
    PERFECT,
    STARTS,
    judged,
    recording,
    starts,
    statuses,
    work,
)

NUMBERS = [0, 1, 2, 1, 2, 1, 2, 1, 2, 4]
LENGTHS = [seconds for seconds, _ in PERFECT]


def laps_of(numbers, lengths):
    return [
        Lap(start_s=sum(lengths[:at]), moving_s=seconds, step=number)
        for at, (number, seconds) in enumerate(zip(numbers, lengths, strict=True))
    ]


def test_laps_place_steps_that_the_power_does_not_show():
    report = judged(INTERVALS, recording([(2340, 150)]), laps=laps_of(NUMBERS, LENGTHS))
    assert (report.aligned_by, starts(report)) == ("laps", STARTS)
    assert {(each.status, each.effort) for each in work(report)} == {("partial", "too_easy")}


def test_automatic_laps_within_a_step_are_joined():
    report = judged(INTERVALS, recording(PERFECT), laps=laps_of([0, *NUMBERS], [250, 350, *LENGTHS[1:]]))
    assert (report.aligned_by, starts(report)) == ("laps", STARTS)


def test_steps_after_the_last_lap_are_skipped():
    report = judged(INTERVALS, recording(PERFECT[:4]), laps=laps_of(NUMBERS[:4], LENGTHS[:4]))
    assert (report.aligned_by, statuses(report), report.verdict) == ("laps", "ddddssssss", "abandoned")


@pytest.mark.parametrize(
    ("numbers", "lengths"),
    [
        ([None] * 3, [780] * 3),
        ([0, 1, 7], [600, 240, 1500]),
        (NUMBERS, [600, *[300, 60] * 4, 300]),
        (NUMBERS, [60] * 10),
    ],
    ids=["unnamed", "unknown step", "longer steps", "shorter steps"],
)
def test_laps_of_another_plan_are_ignored(numbers, lengths):
    report = judged(INTERVALS, recording(PERFECT), laps=laps_of(numbers, lengths))
    assert (report.aligned_by, starts(report)) == ("dtw", STARTS)


def test_a_real_ride_is_placed_by_its_laps(corpus):
    content = (corpus / "executions/garmin-edge530-hiit-abandoned.fit").read_bytes()
    ride = read_activity(content)
    report = judged(read_plan(content), ride.streams, ride.sport, Thresholds(248), ride.laps)
    assert (report.aligned_by, report.verdict) == ("laps", "abandoned")
    assert [each.start_s for each in work(report) if each.status == "done"] == [700, 745, 790]


def test_a_real_runs_laps_serve_only_the_plan_that_the_watch_led(corpus):
    run = read_activity((corpus / "executions/garmin-fenix5x-run-intervals-laps-only.fit").read_bytes())
    own, other = (
        judged(plan, run.streams, run.sport, Thresholds(), run.laps)
        for plan in (
            "warm up, 6x(1km @ 4:20-4:40/km, 1min rest), cool down",
            "warm up, 6x(400m @ 4:20-4:40/km, 3min rest), cool down",
        )
    )
    assert (own.aligned_by, other.aligned_by) == ("laps", "dtw")
    assert [each.start_s for each in work(own) if each.status == "done"] == [1, 340, 662, 990]
