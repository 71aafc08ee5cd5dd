"""Scores one step, from 0 to 100: the product of how near its target and how near its length it was."""

import numpy as np

from analytics.compliance.alignment import SHORTEST_STOP_S, Ride
from analytics.compliance.report import Segment
from analytics.compliance.signals import Signals, rolling_mean
from analytics.compliance.targets import Aim, Course
from analytics.streams import Floats
from analytics.workouts import Target

# Nobody holds a single number, so a range is at least this share wide on each side of its middle.
LEAST_HALF_WIDTH = 0.02
# A tenth of the step, within these bounds: a long ride has hills and junctions.
SMOOTHING_S = (30, 300)
# Points lost per percent outside the range. Pace and heart rate vary about half as much as power does.
SLOPES = {"power": 3.5, "cadence": 3.5, "pace": 6.0, "heart_rate": 6.0}
HEART_RATE_LAG_S = 60
SHORT_SLACK, LONG_SLACK, SLACK_S = 0.02, 0.10, 3
DONE_LENGTH = 0.8
# Work is done unless its mean is so far under the range that it would score less than this.
DONE_INTENSITY = 0.65
ON_TARGET = 0.85
# A red light is nobody's fault, but a hard rep ridden in pieces is not that rep.
FREE_STOPS, STOP_COST = 2, 0.2


def segment(
    index: int, aim: Aim, span: tuple[int, int], course: Course, signals: Signals, ride: Ride
) -> Segment:
    planned, (start, end) = _as_planned(index, aim, course), span
    if start < 0:
        return planned
    moving = ride.at[slice(*np.searchsorted(ride.at, span))]
    done_s = _done_s(aim, span, len(moving), signals, course)
    done_m = None if signals.distance_m is None else _covered(signals.distance_m, start, end)
    readings = _readings(signals.by_metric[planned.metric], signals.recording, moving, done_s, aim, span)
    stops = int((np.diff(moving) > SHORTEST_STOP_S).sum())
    measured = {
        "stops": stops,
        "start_s": int(start),
        "end_s": int(end),
        "done_s": done_s,
        "done_m": done_m,
        "actual": _mean(readings, 3),
        "avg_hr": _mean(signals.by_metric.get("heart_rate", np.zeros(end))[moving], 1, positive=True),
        "avg_cadence": _mean(signals.by_metric.get("cadence", np.zeros(end))[moving], 1, positive=True),
    }
    done = planned.model_copy(update=measured)
    return done.model_copy(update=_judged(aim, readings, done.share_done, stops))


def _as_planned(index: int, aim: Aim, course: Course) -> Segment:
    target = aim.target
    return Segment(
        index=index,
        name=aim.step.name,
        kind=aim.kind,
        status="skipped",
        planned_s=aim.planned_s,
        planned_m=aim.step.metres,
        metric=(target and target.metric) or course.metric,
        target_low=round(target.low, 3) if target else None,
        target_high=round(target.high, 3) if target else None,
        ramp=target.ramp if target else None,
        is_hard=aim.is_hard,
        compliance_pct=0 if target or aim.planned_s else None,
    )


def _judged(aim: Aim, readings: Floats, share: float, stops: int) -> dict[str, object]:
    intensity, effort = _intensity(readings, aim.target, share) if aim.target and len(readings) else (1, None)
    too_weak = aim.kind == "work" and effort == "too_easy" and _is_weak(readings, aim.target)
    unbroken = max(1 - STOP_COST * max(stops - FREE_STOPS, 0), 0) if aim.is_hard else 1
    score = round(100 * intensity * _length(aim, share) * unbroken, 1)
    return {
        "status": "partial" if share < DONE_LENGTH or too_weak else "done",
        "effort": effort,
        "compliance_pct": float(score) if effort or aim.planned_s else None,
    }


def _done_s(aim: Aim, span: tuple[int, int], moving_s: int, signals: Signals, course: Course) -> int:
    """Stops make up a recovery's length, and dropouts any step's, but neither makes one overlong."""
    start, end = span
    dropouts = signals.recording[start:end] & np.isnan(signals.by_metric[course.metric][start:end])
    spare = end - start - moving_s if aim.kind == "recovery" else int(dropouts.sum())
    return int(max(moving_s, min(moving_s + spare, round(aim.planned_s or end - start))))


def _readings(
    values: Floats, recording: np.ndarray, moving: np.ndarray, done_s: int, aim: Aim, span: tuple[int, int]
) -> Floats:
    """The step's values without its stops, except a standstill that was counted as its recovery."""
    counted = np.zeros(span[1] - span[0], dtype=bool)
    counted[moving - span[0]] = True
    if aim.kind == "recovery":
        counted[np.flatnonzero(~counted)[: done_s - len(moving)]] = True
    readings = values[span[0] : span[1]][counted]
    if aim.target and aim.target.metric in ("power", "pace"):  # a paused timer is a standstill too
        readings = np.where(recording[span[0] : span[1]][counted], readings, 0)
    if aim.target and aim.target.metric == "heart_rate":
        readings = readings[min(HEART_RATE_LAG_S, len(readings) // 2) :]
    return readings[np.isfinite(readings)]


def _is_weak(readings: Floats, target: Target | None) -> bool:
    assert target
    least = (target.low + target.high) / 2 if target.ramp else target.low
    return bool(readings.mean() < least * (1 - (1 - DONE_INTENSITY) / SLOPES[target.metric or "power"]))


def _intensity(readings: Floats, target: Target, share_done: float) -> tuple[float, str]:
    """Judged on rolling means, so that flicker is forgiven and surging around the right mean is not."""
    middle = np.full(len(readings), (target.low + target.high) / 2)
    half_width = (target.high - target.low) / 2
    if target.ramp:
        first, last = (target.low, target.high) if target.ramp == "up" else (target.high, target.low)
        middle, half_width = np.linspace(first, first + (last - first) * min(share_done, 1), len(readings)), 0
    window = int(np.clip(len(readings) / 10, *SMOOTHING_S))
    actual, middle = rolling_mean(readings, window), rolling_mean(middle, window)
    margin = np.maximum(half_width, LEAST_HALF_WIDTH * middle)
    nearest = np.clip(actual, middle - margin, middle + margin)
    off = (actual - nearest) / np.maximum(nearest, 1e-9)
    intensity = float(np.clip(1 - SLOPES[target.metric or "power"] * np.abs(off).mean(), 0, 1))
    if intensity >= ON_TARGET:
        return intensity, "on_target"
    inside = not target.ramp and target.low <= readings.mean() <= target.high
    lean = 0 if inside else off.mean() / np.abs(off).mean()
    return intensity, "too_hard" if lean > 0.5 else "too_easy" if lean < -0.5 else "uneven"


def _length(aim: Aim, share: float) -> float:
    """A longer warm-up or cool-down costs nothing."""
    slack = SLACK_S / (aim.planned_s or 1)
    if share <= 1 or aim.kind in ("warmup", "cooldown"):
        return min(share / (1 - min(max(SHORT_SLACK, slack), 0.3)), 1)
    return min((1 + max(LONG_SLACK, slack)) / share, 1)


def _covered(distance_m: Floats, start: int, end: int) -> float:
    return round(float(distance_m[min(end, len(distance_m) - 1)] - distance_m[start]), 1)


def _mean(values: Floats, places: int, *, positive: bool = False) -> float | None:
    values = values[values > 0] if positive else values
    return round(float(values.mean()), places) if len(values) else None
