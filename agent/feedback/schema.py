"""Feedback on a workout, and the reply that carries it."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from agent.gate import without_markup
from analytics.compliance import ComplianceReport
from store.names import storable


def _readable(text: str) -> str:
    if not (clean := without_markup(storable(text)).strip()):
        raise ValueError("it is empty")
    return clean


Text = Annotated[str, Field(max_length=1200), AfterValidator(_readable)]


class SegmentNote(BaseModel):
    segment_index: int
    note: Text


class Advice(BaseModel):
    """Feedback on one workout."""

    summary: Text
    strengths: list[Text] = Field(max_length=8)
    improvements: list[Text] = Field(max_length=8)
    action_items: list[Text] = Field(max_length=8)
    segment_notes: list[SegmentNote] = Field(max_length=12)


class WorkoutFeedback(Advice):
    schema_version: Literal["1.3"] = "1.3"


class Coaching(BaseModel):
    """`notice` says why, whenever the feedback is not a model's."""

    system_prompt: str
    user_prompt: str
    response_text: str
    response_json: WorkoutFeedback
    model: str
    provider: str
    generated_at: datetime
    prompt_version: str
    source: Literal["model", "rules"]
    notice: str | None
    cached: bool = False
    report: ComplianceReport
