"""How form moved through a set."""

from collections.abc import Sequence
from statistics import fmean, stdev
from typing import Literal

from pydantic import BaseModel, Field

from analytics.form.scores import AssessmentInput

Direction = Literal["improving", "declining", "stable"]
Category = Literal["excellent", "good", "needs_improvement", "poor"]

SHIFT = 0.5  # points by which a score must move to have changed
WINDOW = 3
FATIGUED_CRITERIA = 2
WEAK = 5.0
_CATEGORIES: dict[float, Category] = {8.5: "excellent", 7.0: "good", WEAK: "needs_improvement"}


class CriterionTrend(BaseModel):
    criterion: str
    mean: float
    std: float
    min_score: float
    max_score: float
    trend: Direction
    trend_magnitude: float
    weakest_reps: list[int]


class RepTrendAnalysis(BaseModel):
    """`breakdown_rep` is where form began to go for good. A rep with no scores has no average."""

    rep_count: int = Field(ge=1)
    criterion_trends: list[CriterionTrend]
    fatigue_detected: bool
    fatigue_details: str | None = None
    consistency_score: float = Field(ge=0, le=10)
    strongest_criterion: str
    weakest_criterion: str
    per_rep_averages: list[float | None]
    overall_score: float | None = None
    category: Category | None = None
    breakdown_rep: int | None = None


def category_of(score: float) -> Category:
    return next((name for least, name in _CATEGORIES.items() if exact(score) >= least), "poor")


def exact(value: float) -> float:
    """Without floating-point dust, so that a drop of exactly half a point is not more than that."""
    return round(value, 9)


def analyze(assessment: AssessmentInput) -> RepTrendAnalysis | None:
    """None if nothing was scored."""
    scores = assessment.by_criterion
    if not scores:
        return None
    trends = [_trend(name, by_rep) for name, by_rep in scores.items()]
    declining = [each.criterion for each in trends if each.trend == "declining"]
    fatigued = len(declining) >= FATIGUED_CRITERIA
    deviations = [each.std for each in trends if len(scores[each.criterion]) > 1]
    return RepTrendAnalysis(
        rep_count=assessment.rep_count,
        criterion_trends=trends,
        fatigue_detected=fatigued,
        fatigue_details=f"These declined through the set: {', '.join(declining)}." if fatigued else None,
        consistency_score=max(10 - 3 * fmean(deviations or [0]), 0),
        strongest_criterion=max(trends, key=lambda each: exact(each.mean)).criterion,
        weakest_criterion=min(trends, key=lambda each: exact(each.mean)).criterion,
        per_rep_averages=[rep.average if rep.scores else None for rep in assessment.rep_scores],
        overall_score=assessment.overall_score,
        category=category_of(assessment.overall_score),
        breakdown_rep=_breakdown([scores[name] for name in declining]),
    )


def ends(values: Sequence[float]) -> tuple[float, float]:
    """The means of the first three and the last three; of the two halves, if those would overlap."""
    size = max(min(WINDOW, len(values) // 2), 1)
    return fmean(values[:size]), fmean(values[-size:])


def _trend(name: str, by_rep: dict[int, float]) -> CriterionTrend:
    values = list(by_rep.values())
    mean, std = fmean(values), stdev(values) if len(values) > 1 else 0.0
    early, late = ends(values)
    change = exact(late - early)
    weak = [rep for rep, score in by_rep.items() if score < exact(max(mean - std, WEAK))]
    return CriterionTrend(
        criterion=name,
        mean=mean,
        std=std,
        min_score=min(values),
        max_score=max(values),
        trend="improving" if change > SHIFT else "declining" if change < -SHIFT else "stable",
        trend_magnitude=abs(change),
        weakest_reps=sorted(sorted(weak, key=by_rep.__getitem__)[:3]),
    )


def _breakdown(declining: Sequence[dict[int, float]]) -> int | None:
    """The first rep of the last stretch in which the declining criteria lay below their opening level."""
    drops: dict[int, list[float]] = {}
    for by_rep in declining:
        opening, _ = ends(list(by_rep.values()))
        for rep, score in by_rep.items():
            drops.setdefault(rep, []).append(opening - score)
    began = None
    for rep in sorted(drops, reverse=True):
        if exact(fmean(drops[rep])) > SHIFT:
            began = rep
        elif began:
            break
    return began
