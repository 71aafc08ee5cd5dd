"""Turns a plan's steps into aims for one athlete on one activity: real units, a kind, and a length."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analytics.compliance.signals import Signals
from analytics.errors import InputError
from analytics.sports import ON_FOOT, Sport
from analytics.workouts import Metric, Step, StepKind, Target, Workout
from analytics.zones import zone_target

# As fractions of threshold: where easy riding or running ends, and where hard begins.
EASY: dict[Metric, float] = {"power": 0.76, "pace": 0.85, "heart_rate": 0.88}
HARD: dict[Metric, float] = {"power": 0.85, "pace": 0.93, "heart_rate": 0.94}
NAMES: dict[Metric, str] = {
    "power": "power",
    "pace": "pace",
    "heart_rate": "heart rate",
    "cadence": "cadence",
}
_OPTIONS: dict[Metric, str] = {"power": "--ftp", "pace": "--threshold-pace", "heart_rate": "--threshold-hr"}
_KIND_IN_NAME: dict[StepKind, str] = {
    "warmup": r"\bwarm",
    "cooldown": r"\bcool",
    "recovery": r"\b(?:recover|rest\b)",
}
LONGEST_RECOVERY_S = 900


@dataclass(frozen=True)
class Thresholds:
    ftp_w: float | None = None
    pace_mps: float | None = None
    heart_rate: float | None = None

    def of(self, metric: Metric) -> float | None:
        return {"power": self.ftp_w, "pace": self.pace_mps, "heart_rate": self.heart_rate}.get(metric)


@dataclass(frozen=True)
class Aim:
    """`target` is absolute, or None where it cannot be judged. `band` is what the alignment looks for."""

    step: Step
    kind: StepKind
    target: Target | None
    planned_s: float | None
    band: tuple[float, float]
    guided: bool  # the band comes from a target, not from a guess by kind
    is_hard: bool

    @property
    def level(self) -> float:
        return sum(self.band) / 2

    def load(self, done_s: float) -> float:
        """Its weight in a total: planned time by the square of intensity, as in training load."""
        level = self.level if self.guided else 0.9 if self.kind == "work" else 0.5
        return (self.planned_s or done_s or 1) * max(level, 0.3) ** 2

    @property
    def ramp(self) -> str | None:
        return self.target.ramp if self.target and self.guided else None


@dataclass(frozen=True)
class Course:
    """The aims, and the metric that is aligned on. Bands are fractions of `reference`."""

    aims: list[Aim]
    metric: Metric
    reference: float
    notes: list[str]


def resolve(workout: Workout, signals: Signals, sport: Sport, thresholds: Thresholds) -> Course:
    usual: Metric = "pace" if sport in (*ON_FOOT, "swim") else "power"
    stated = [_for_sport(step.target, sport, usual) for step in workout.steps]
    problems = [target and _problem(target, signals, thresholds) for target in stated]
    targets = [
        None if problem else _absolute(t, thresholds) for t, problem in zip(stated, problems, strict=True)
    ]
    if any(problems) and not any(targets):
        raise InputError(next(filter(None, problems)))
    metric = _leading_metric(targets, signals, usual)
    reference = thresholds.of(metric) or _stand_in_threshold(targets, metric, signals)
    bands = [_band(target, metric, reference) for target in targets]
    lengths = [_planned_s(step, target, signals) for step, target in zip(workout.steps, targets, strict=True)]
    kinds = _kinds(workout.steps, bands, lengths, EASY[metric])
    aims = [
        Aim(
            step,
            kind,
            target or (step.cadence if "cadence" in signals.by_metric else None),
            length,
            band or _likely_band(step, kind, bands, kinds, metric),
            guided=band is not None,
            is_hard=kind == "work" and band is not None and sum(band) / 2 >= HARD[metric],
        )
        for step, kind, target, length, band in zip(
            workout.steps, kinds, targets, lengths, bands, strict=True
        )
    ]
    notes = [
        f"{problem} Those steps are scored on length alone." for problem in dict.fromkeys(problems) if problem
    ]
    return Course(aims, metric, reference, notes)


def _for_sport(target: Target | None, sport: Sport, usual: Metric) -> Target | None:
    """A plan that names no sport leaves open what "80%" or "zone 2" is of."""
    if target is None:
        return None
    settled: dict[str, object] = {"metric": target.metric or usual}
    if target.zone and target.scale == "threshold":
        first, last = (
            zone_target(zone, target.metric, sport) for zone in (target.zone, target.zone_to or target.zone)
        )
        settled |= {"low": first.low, "high": last.high}
    return target.model_copy(update=settled)


def _problem(target: Target, signals: Signals, thresholds: Thresholds) -> str | None:
    assert target.metric
    name = NAMES[target.metric]
    if target.metric not in signals.by_metric:
        return (
            f"The plan has {name} targets, but the activity recorded no {name}. Use a recording that has it."
        )
    if target.scale == "max_hr":
        return "The plan has targets in percent of maximum heart rate. Give them in bpm instead."
    if target.scale == "threshold" and not thresholds.of(target.metric):
        option = _OPTIONS[target.metric]
        return f"The plan has targets relative to threshold {name}, which is unknown. Give it with {option}."
    return None


def _absolute(target: Target | None, thresholds: Thresholds) -> Target | None:
    if target is None or target.scale == "absolute" or target.metric is None:
        return target
    threshold = thresholds.of(target.metric) or 0
    return target.model_copy(
        update={"scale": "absolute", "low": target.low * threshold, "high": target.high * threshold}
    )


def _leading_metric(targets: Sequence[Target | None], signals: Signals, usual: Metric) -> Metric:
    """The one that most steps aim at. Heart rate lags the effort, so it leads only where it is alone."""
    counts = Counter(target.metric for target in targets if target and target.metric in EASY)
    choices: list[Metric] = [usual, "power", "pace", "heart_rate"]
    recorded = [metric for metric in choices if metric in signals.by_metric]
    if not recorded:
        raise InputError("The activity recorded no power, pace or heart rate. Use the device's own file.")
    return max(
        recorded, key=lambda metric: min(counts[metric], 0.5) if metric == "heart_rate" else counts[metric]
    )


def _stand_in_threshold(targets: Sequence[Target | None], metric: Metric, signals: Signals) -> float:
    """Alignment needs only a scale, so the hardest target will do, or else the hardest riding."""
    hardest = max(((t.low + t.high) / 2 for t in targets if t and t.metric == metric), default=0)
    return (hardest or float(np.percentile(np.nan_to_num(signals.by_metric[metric]), 90)) or 1) / 1.05


def _band(target: Target | None, metric: Metric, reference: float) -> tuple[float, float] | None:
    if target is None or target.metric != metric:
        return None
    return target.low / reference, target.high / reference


def _likely_band(
    step: Step,
    kind: StepKind,
    bands: Sequence[tuple[float, float] | None],
    kinds: Sequence[StepKind],
    metric: Metric,
) -> tuple[float, float]:
    """For a step without a target in the leading metric."""
    if kind != "work":
        work = [band[0] - 0.1 for band, each in zip(bands, kinds, strict=True) if band and each == "work"]
        return 0.2, max(min([EASY[metric], *work]), 0.4)
    is_rep = step.kind == "work" or ("recovery" in kinds and not any(bands))
    return (HARD[metric] if is_rep else 0.2), 2.0


def _planned_s(step: Step, target: Target | None, signals: Signals) -> float | None:
    """A distance takes as long as its target pace says, or else the activity's typical one."""
    if step.seconds or not step.metres:
        return step.seconds
    if target and target.metric == "pace" and target.high:
        return step.metres / ((target.low + target.high) / 2)
    speeds = signals.by_metric.get("pace", np.empty(0))
    return step.metres / float(np.median(speeds[speeds > 0.5])) if (speeds > 0.5).any() else None


def _kinds(
    steps: Sequence[Step],
    bands: Sequence[tuple[float, float] | None],
    lengths: Sequence[float | None],
    easy: float,
) -> list[StepKind]:
    """What the plan says, else what the step's name says, else what its target and place suggest."""
    levels = [sum(band) / 2 if band else None for band in bands]
    top = max(filter(None, levels), default=0)
    kinds: list[StepKind] = []
    for index, (step, level) in enumerate(zip(steps, levels, strict=True)):
        is_easy = (
            level < min(easy, top - 0.08)
            if level is not None
            else index in (0, len(steps) - 1) and len(steps) > 2
        )
        is_brief = (lengths[index] or 0) <= LONGEST_RECOVERY_S or (level or 0) < easy - 0.2
        guess = _easy_kind(kinds, len(steps), is_brief=is_brief) if is_easy else "work"
        kind = step.kind or _named_kind(step.name or "") or guess
        # The "recovery" of an over-under is work.
        kinds.append("work" if kind == "recovery" and (level or 0) > easy + 0.08 else kind)
    return kinds


def _named_kind(name: str) -> StepKind | None:
    return next((kind for kind, word in _KIND_IN_NAME.items() if re.search(word, name, re.IGNORECASE)), None)


def _easy_kind(before: Sequence[StepKind], steps: int, *, is_brief: bool) -> StepKind:
    """By its place. A long easy step is endurance work, unless it opens the plan."""
    if len(before) == steps - 1:
        return "cooldown" if is_brief else "work"
    if before and not is_brief:
        return "work"
    return "warmup" if set(before) <= {"warmup"} else "recovery"
