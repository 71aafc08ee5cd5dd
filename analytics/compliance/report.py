"""The compliance report. Targets and actuals are in watts, m/s, bpm or rpm, as `metric` has it."""

from typing import Literal

from pydantic import BaseModel

from analytics.sports import Sport
from analytics.workouts import Metric, StepKind

CLICKED_THROUGH_S = 10
Status = Literal["done", "partial", "skipped"]
Verdict = Literal["followed", "abandoned", "different"]


class DataQuality(BaseModel):
    """A gap has no samples at all. A missing second has a sample, but no reading of what is judged."""

    rating: Literal["good", "fair", "poor"]
    samples: int
    sample_interval_s: float
    gaps: int
    gap_s: int
    zero_s: int
    missing_s: int


class Segment(BaseModel):
    """One planned step. `start_s` and `end_s` are elapsed seconds, pauses included."""

    index: int
    name: str | None
    kind: StepKind
    status: Status
    start_s: int | None = None
    end_s: int | None = None
    planned_s: float | None
    planned_m: float | None
    done_s: int = 0
    done_m: float | None = None
    stops: int = 0
    metric: Metric
    target_low: float | None
    target_high: float | None
    ramp: Literal["up", "down"] | None
    actual: float | None = None
    effort: Literal["on_target", "too_easy", "too_hard", "uneven"] | None = None
    avg_hr: float | None = None
    avg_cadence: float | None = None
    is_hard: bool
    compliance_pct: float | None = None

    @property
    def share_done(self) -> float:
        """Of its planned distance or time. An open step is always whole."""
        if self.planned_m and self.done_m:
            return self.done_m / self.planned_m
        return self.done_s / self.planned_s if self.planned_s else 1

    @property
    def was_begun(self) -> bool:
        """A step that was clicked through on the device has a lap, but was not attempted."""
        return self.status != "skipped" and self.done_s >= min(CLICKED_THROUGH_S, (self.planned_s or 0) / 2)


class ComplianceReport(BaseModel):
    """A percentage is None where the plan has no such steps, or none of them can be scored."""

    name: str | None
    sport: Sport
    metric: Metric
    threshold: float | None
    verdict: Verdict
    overall_pct: float | None
    grade: Literal["A", "B", "C", "D", "F"] | None
    work_pct: float | None
    recovery_pct: float | None
    hard_pct: float | None
    aligned_by: Literal["laps", "dtw"]
    extra_s: int
    data_quality: DataQuality
    notes: list[str]
    segments: list[Segment]
