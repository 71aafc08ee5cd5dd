"""What a set's scores call for: warnings, the reps at fault, and the load for the next set."""

from collections.abc import Iterator
from typing import Literal

from analytics.form.scores import AssessmentInput
from analytics.form.trends import WEAK, RepTrendAnalysis, ends, exact

LoadAdvice = Literal["drop_a_lot", "drop", "stop_sooner", "keep", "may_add"]

LOW_CONFIDENCE = 0.7
CRITICAL = 3.0
GOOD = 7.0
EXCELLENT = 8.5
# Form that goes within this share of a set is about the load. Later than that, it is about the reps.
EARLY = 2 / 3
DROPS: dict[LoadAdvice, float] = {"drop_a_lot": 0.2, "drop": 0.1}


def critical_criteria(assessment: AssessmentInput) -> dict[str, float]:
    return {name: mean for name, mean in assessment.aggregated_scores.items() if exact(mean) < CRITICAL}


def is_below_par(assessment: AssessmentInput) -> bool:
    return bool(assessment.aggregated_scores) and exact(assessment.overall_score) < WEAK


def gaps(assessment: AssessmentInput) -> Iterator[tuple[str, list[int]]]:
    """Criteria that only some reps have, with the reps that lack them."""
    for name, by_rep in assessment.by_criterion.items():
        if missing := [rep.rep_number for rep in assessment.rep_scores if rep.rep_number not in by_rep]:
            yield name, missing


def load_advice(
    assessment: AssessmentInput, analysis: RepTrendAnalysis, *, complete: bool = True
) -> LoadAdvice:
    """More weight is advised only on `complete` scores: of every criterion that the exercise has."""
    if is_below_par(assessment) or critical_criteria(assessment):
        return "drop_a_lot"
    _, finish = ends([average for average in analysis.per_rep_averages if average is not None])
    if analysis.fatigue_detected:
        sound = sum(rep.rep_number < (analysis.breakdown_rep or 0) for rep in assessment.rep_scores)
        return "drop" if exact(finish) < GOOD and sound < EARLY * assessment.rep_count else "stop_sooner"
    if exact(assessment.overall_score) < GOOD:
        return "drop" if exact(finish) < GOOD else "keep"
    flawless = (
        all(exact(each.min_score) >= GOOD for each in analysis.criterion_trends)
        and not analysis.breakdown_rep
    )
    sure = complete and assessment.rep_count >= 3 and assessment.recognition_confidence >= LOW_CONFIDENCE
    return "may_add" if flawless and sure and exact(assessment.overall_score) >= EXCELLENT else "keep"
