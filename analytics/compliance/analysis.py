"""From a plan and a recording to a report."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Literal

import numpy as np

from analytics.compliance.alignment import Ride
from analytics.compliance.laps import Lap, spans_from_laps
from analytics.compliance.placing import place
from analytics.compliance.report import ComplianceReport, Segment
from analytics.compliance.rests import with_rests
from analytics.compliance.scoring import segment
from analytics.compliance.signals import Signals
from analytics.compliance.targets import Aim, Course, Thresholds, resolve
from analytics.compliance.verdict import verdict
from analytics.sports import Sport
from analytics.streams import Streams
from analytics.workouts import Workout

# Raise it with any change to the alignment or the scores, so that stored reports are made again.
FORMULA = 1
_GRADES: dict[int, Literal["A", "B", "C", "D"]] = {90: "A", 80: "B", 70: "C", 60: "D"}
# By about this much the heart trails a change of effort.
HEART_RATE_DELAY_S = 20


def assess(
    workout: Workout, streams: Streams, sport: Sport, thresholds: Thresholds, laps: Sequence[Lap] = ()
) -> ComplianceReport:
    signals = Signals.of(streams)
    course = resolve(workout, signals, sport, thresholds)
    intensities = signals.by_metric[course.metric] / course.reference
    ride = Ride.of(intensities)
    by_laps = spans_from_laps(workout.steps, laps, len(intensities))
    spans = (
        by_laps
        if by_laps is not None
        else with_rests(ride, course.aims, place(_led(ride, course), course.aims))
    )
    segments = [
        segment(index, aim, (start, end), course, signals, ride)
        for index, (aim, (start, end)) in enumerate(zip(course.aims, spans, strict=True))
    ]

    def score(include: Callable[[Segment], bool]) -> float | None:
        return _weighted([(each, course.aims[each.index]) for each in segments if include(each)])

    overall = score(lambda _: True)
    inside = sum(int(np.diff(np.searchsorted(ride.at, span))[0]) for span in spans)
    return ComplianceReport(
        name=workout.name,
        sport=sport,
        metric=course.metric,
        threshold=thresholds.of(course.metric),
        verdict=verdict(segments, course, ride, by_laps=by_laps is not None),
        overall_pct=overall,
        grade=None if overall is None else next((g for least, g in _GRADES.items() if overall >= least), "F"),
        work_pct=score(lambda each: each.kind == "work"),
        recovery_pct=score(lambda each: each.kind == "recovery"),
        hard_pct=score(lambda each: each.is_hard),
        aligned_by="dtw" if by_laps is None else "laps",
        extra_s=len(ride.at) - inside,
        data_quality=signals.quality(course.metric),
        notes=course.notes,
        segments=segments,
    )


def _led(ride: Ride, course: Course) -> Ride:
    if course.metric != "heart_rate" or len(ride.at) <= HEART_RATE_DELAY_S:
        return ride
    return Ride(np.pad(ride.moving[HEART_RATE_DELAY_S:], (0, HEART_RATE_DELAY_S), "edge"), ride.at)


def _weighted(steps: Sequence[tuple[Segment, Aim]]) -> float | None:
    scored = [
        (each.compliance_pct, aim.load(each.done_s)) for each, aim in steps if each.compliance_pct is not None
    ]
    return round(fmean(*zip(*scored, strict=True)), 1) if scored else None
