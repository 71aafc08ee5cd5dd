"""A set's scores, as they arrive."""

from collections import Counter
from statistics import fmean
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, StringConstraints, field_validator

from analytics.exercises import criterion_key

MOST_REPS = 200
MOST_CRITERIA = 20
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200, pattern=r"^[^\x00-\x1f]*$")]


class PerRepScore(BaseModel):
    """A criterion that is absent or null was not scored in this rep."""

    rep_number: int = Field(ge=1, le=10_000)
    scores: dict[Name, float] = Field(max_length=MOST_CRITERIA)

    @field_validator("scores", mode="before")
    @classmethod
    def _scored_only(cls, scores: Any) -> Any:
        if not isinstance(scores, dict):
            return scores
        if any(isinstance(score, bool) for score in scores.values()):
            raise ValueError("a score is true or false. Give a number from 0 to 10")
        return {name: score for name, score in scores.items() if score is not None}

    @field_validator("scores")
    @classmethod
    def _in_range(cls, scores: dict[str, float]) -> dict[str, float]:
        for name, score in scores.items():
            if not 0 <= score <= 10:
                raise ValueError(f"{name} is scored {score}. Give a number from 0 to 10, or leave it out")
        if "" in scores or len({criterion_key(name) for name in scores}) < len(scores):
            raise ValueError("a criterion has no name, or is scored twice. Give each once")
        return scores

    @property
    def average(self) -> float:
        return fmean(self.scores.values()) if self.scores else 0.0


class AssessmentInput(BaseModel):
    exercise_name: Name
    exercise_id: int
    view_type: Literal["front", "side"] = "front"
    recognition_confidence: float = Field(ge=0, le=1)
    rep_scores: list[PerRepScore] = Field(max_length=MOST_REPS)

    @field_validator("rep_scores")
    @classmethod
    def _in_order_and_spelt_alike(cls, reps: list[PerRepScore]) -> list[PerRepScore]:
        if repeated := [
            number for number, times in Counter(rep.rep_number for rep in reps).items() if times > 1
        ]:
            raise ValueError(f"rep number {repeated[0]} is repeated. Give each rep its own number")
        spellings: dict[str, str] = {}
        ordered = [
            PerRepScore(
                rep_number=rep.rep_number,
                scores={
                    spellings.setdefault(criterion_key(name), name): each for name, each in rep.scores.items()
                },
            )
            for rep in sorted(reps, key=lambda rep: rep.rep_number)
        ]
        if len(spellings) > MOST_CRITERIA:
            raise ValueError(f"there are more than {MOST_CRITERIA} criteria. Use the same ones in every rep")
        return ordered

    @property
    def rep_count(self) -> int:
        return len(self.rep_scores)

    @property
    def by_criterion(self) -> dict[str, dict[int, float]]:
        """Each criterion's scores by rep number."""
        found: dict[str, dict[int, float]] = {}
        for rep in self.rep_scores:
            for name, score in rep.scores.items():
                found.setdefault(name, {})[rep.rep_number] = score
        return found

    @property
    def aggregated_scores(self) -> dict[str, float]:
        return {name: fmean(scores.values()) for name, scores in self.by_criterion.items()}

    @property
    def overall_score(self) -> float:
        """The mean of the criteria's means."""
        return fmean(means.values()) if (means := self.aggregated_scores) else 0.0
