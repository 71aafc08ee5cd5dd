"""What compute_running_math takes and returns."""

from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from tools.definition import Arguments
from tools.goal import Split

GOAL = "goal"


class Leg(Arguments):
    distance: str | None = None
    """A distance, "first half", "second half" or "rest"."""
    time: str | None = None
    pace: str | None = None


class Problem(Arguments):
    distance: str | None = None
    """With its unit or by name: 26.2 mi, 400 m, marathon, or "goal" for the goal race's."""
    time: str | None = None
    """3:10:00, 45:30, 90 min."""
    pace: str | None = None
    """7:15/mi, 4:30/km, 30 km/h, or "goal" for the goal race's."""
    legs: list[Leg] = Field(default=[], max_length=50)
    """Parts of `distance`, in order. A leg with no time or pace gets what it needs to finish in `time`."""
    operation: Literal["add", "subtract", "compare", "convert"] | None = None
    values: list[str] = Field(default=[], max_length=50)
    """Times, paces, distances or weights, each with its unit. "6 x 800 m" multiplies."""
    to_unit: str | None = None
    """For the result: km, mi, m, km/h, mph, kg, lb; or with a distance and a time, "speed"."""

    @property
    def knowns(self) -> list[str]:
        return [text for text in (self.pace, self.time, self.distance) if text]

    @property
    def is_arithmetic(self) -> bool:
        lone_conversion = self.to_unit and len(self.knowns) == 1 and not self.legs
        return bool(self.operation or self.values or lone_conversion)

    @model_validator(mode="after")
    def _is_posed(self) -> Self:
        if not (self.values or self.legs or len(self.knowns) >= (1 if self.is_arithmetic else 2)):
            raise ValueError(
                "Give two of distance, time and pace, such as 10 km in 45:00; or legs; or values"
            )
        return self


class Calculation(BaseModel):
    """The result, in the fields of its kind. For a comparison, the difference."""

    distance_m: float | None = None
    time_s: float | None = None
    pace_s_per_km: float | None = None
    weight_kg: float | None = None
    legs: list[Split] = []
