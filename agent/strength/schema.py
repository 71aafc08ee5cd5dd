"""What goes into set feedback, what is worked out on the way, and what comes out."""

from typing import Any, Literal

from pydantic import BaseModel

from analytics.form.scores import AssessmentInput
from analytics.form.trends import Category, Direction, RepTrendAnalysis


class FeedbackResponse(BaseModel):
    """With no scores, `overall_score` and `consistency_score` are 0 and `category` is None.

    `notice` says why, whenever `feedback_summary` is not a model's.
    """

    exercise_name: str
    exercise_id: int
    recognition_confidence: float
    rep_count: int
    aggregated_scores: dict[str, float]
    overall_score: float
    rep_scores: list[dict[str, Any]]
    consistency_score: float
    fatigue_detected: bool
    trends: dict[str, Direction]
    feedback_summary: str
    warnings: list[str]
    category: Category | None = None
    breakdown_rep: int | None = None
    source: Literal["model", "rules"] = "rules"
    model: str = "rule-based"
    notice: str | None = None


class CoachingState(BaseModel):
    """Everything that was worked out for one set. `rep_analysis` needs two reps."""

    input: AssessmentInput
    exercise_criteria: list[str] = []
    rep_analysis: RepTrendAnalysis | None = None
    llm_feedback: str = ""
    warnings: list[str] = []
    final_response: dict[str, Any] | None = None
    error: str | None = None
