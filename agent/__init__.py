from agent.coach import Coach
from agent.strength.coaching_agent import CoachingAgent, get_all_exercises, get_exercise_criteria
from agent.strength.schema import CoachingState, FeedbackResponse
from analytics.form.scores import AssessmentInput, PerRepScore
from analytics.form.trends import CriterionTrend, RepTrendAnalysis

__all__ = [
    "AssessmentInput",
    "Coach",
    "CoachingAgent",
    "CoachingState",
    "CriterionTrend",
    "FeedbackResponse",
    "PerRepScore",
    "RepTrendAnalysis",
    "get_all_exercises",
    "get_exercise_criteria",
]
